//! `sim sweep`.

use serde_json::json as object;

use crate::support::{Folder, assert_says, exact, json, rows, sim};

#[test]
fn a_grid_has_the_figures_that_solve_gives_in_the_order_of_the_values() {
    let swept = json("sweep dirty-dice --vary goal=130..150:20 --vary bust_points=3,0");
    let points = [(130, 3), (130, 0), (150, 3), (150, 0)];
    assert_eq!(swept["rows"].as_array().unwrap().len(), points.len());
    for (row, (goal, bust_points)) in swept["rows"].as_array().unwrap().iter().zip(points) {
        assert_eq!(row["values"], object!({ "goal": goal, "bust_points": bust_points }));
        let solved = json(&format!("solve dirty-dice --goal {goal} --bust-points {bust_points}"));
        ["win_rate_first", "mean_turns"].iter().for_each(|it| assert_eq!(exact(row, it), exact(&solved, it)));
    }
    assert_eq!(swept["best"], object!({ "goal": 150, "bust_points": 0 }));
}

#[test]
fn skill_in_a_tile_game_is_the_gap_between_best_and_worst() {
    let row = &json("sweep elimination --vary face_move=both,one")["rows"][0];
    assert!((exact(row, "skill") - (50.8716168349 - exact(row, "mean_score"))).abs() < 1e-9);
    assert!(exact(row, "mean_turns") > exact(row, "turn_spread"));
}

#[test]
fn a_point_that_the_rules_refuse_does_not_end_the_sweep() {
    let table = rows(&sim("sweep dirty-dice --vary goal=90,120 -o -"));
    assert_says(&table[0]["error"], &["goal", "start"]);
    assert!(table[1..].iter().all(|row| row["goal"] == "120" && row["error"].is_empty() && !row["exact"].is_empty()));
    assert_says(&sim("sweep shut-the-box --vary tiles=0,5"), &["No figures for tiles=0", "1 to 16"]);
}

#[test]
fn a_number_of_games_simulates_every_point() {
    let row = &json("sweep pig --vary goal=20,30 -n 2000 --seed 5")["rows"][1];
    let played = json("pig --goal 30 -s optimal --opponent optimal -n 2000 --seed 5");
    assert_eq!((&row["games"], &row["win_rate"]), (&played["games"], &played["win_rate"]));
}

#[test]
fn a_sweep_that_cannot_work_says_why() {
    for (arguments, phrases) in [
        ("pig --vary gaol=50,60", ["--vary", "goal"]),
        ("pig --vary goal", ["--vary", "NAME=VALUES"]),
        ("pig --vary goal=9..5", ["9..5", "must rise"]),
        ("pig --vary goal=5 --vary goal=6", ["--vary", "twice"]),
        ("pig --vary goal=5 --vary sides=6 --vary start=1", ["--vary", "one variable or two"]),
        ("pig --vary goal=1..200 --vary start=1..200", ["10,000 points", "step"]),
        ("pig --vary sides=0,1", ["sides=0", "2 to"]),
    ] {
        let ran = Folder::new().run(&format!("sweep {arguments}"));
        assert_ne!(ran.status, Some(0), "{arguments}");
        assert_says(&ran.err, &phrases);
    }
}

#[test]
fn pigs_fairest_head_start_is_four() {
    let swept = json("sweep pig --vary head_start=0..8");
    assert_eq!(swept["best"], object!({ "head_start": 4 }));
    assert!((exact(&swept["rows"][4], "win_rate_first") - 0.501594743047).abs() < 1e-11);
    assert_says(swept["verdict"].as_str().unwrap(), &["head_start=4", "50.159%"]);
    let against_best_turn = exact(&json("solve pig --opponent best-turn"), "win_rate");
    assert!((exact(&swept["rows"][0], "skill") - (against_best_turn - 0.5)).abs() < 1e-14);
}

#[test]
fn the_spread_of_length_is_that_of_the_exact_lengths() {
    for game in ["dirty-dice --start 0", "two-dice-pig", "pig --ending equal-turns", "pig --players 1"] {
        let lengths = rows(&sim(&format!("solve {game} --goal 25 --lengths -")));
        let moment = |power| {
            lengths
                .iter()
                .zip(1..)
                .map(|(row, turns)| f64::from(turns).powi(power) * row["exact"].parse::<f64>().unwrap())
                .sum::<f64>()
        };
        let row = &json(&format!("sweep {game} --vary goal=25"))["rows"][0];
        assert!((exact(row, "mean_turns") - moment(1)).abs() < 1e-8, "{game}");
        assert!((exact(row, "turn_spread") - (moment(2) - moment(1).powi(2)).sqrt()).abs() < 1e-7, "{game}");
    }
}

#[test]
fn a_point_that_cannot_be_solved_is_simulated() {
    let rows = &json("sweep pig --goal 10 --vary players=1..3")["rows"];
    assert!(rows[0]["mean_turns"]["exact"].is_f64() && rows[1]["first_wins"]["exact"].is_f64());
    assert_eq!((&rows[2]["first_wins"], &rows[2]["games"]), (&rows[2]["seats"][0], &object!(1_000_000)));
}

#[test]
fn a_scripts_best_constant_is_found() {
    let folder = Folder::new();
    folder.write("mine.rhai", "const STOP = 20;\nfn hold(turn) { turn.total >= min(STOP, turn.goal - turn.score) }");
    let swept = folder.json("sweep pig -s mine.rhai --vary STOP=23..26");
    assert_eq!(swept["best"], object!({ "STOP": 25 }));
    assert_eq!(exact(&swept["rows"][0], "win_rate"), exact(&json("solve pig -s hold-at-23"), "win_rate"));
    assert_says(&folder.run("sweep pig -s mine.rhai --vary STPO=1,2").err, &["constants are STOP"]);
}

#[test]
fn a_fixed_first_move_counts_for_the_first_player_and_not_as_skill() {
    let rows = &json("sweep pig --goal 30 -s hold-at-5 --vary first=player,opponent,random")["rows"];
    assert_eq!(exact(&rows[0], "first_wins"), exact(&rows[0], "win_rate"));
    assert!((exact(&rows[1], "first_wins") + exact(&rows[1], "win_rate") - 1.0).abs() < 1e-14);
    assert_eq!([&rows[0]["skill"], &rows[1]["skill"]], [&rows[2]["skill"]; 2]);
}

#[test]
fn scores_of_different_kinds_are_shown_but_not_compared() {
    assert_says(&sim("sweep elimination --vary scoring=sum,digits"), &["sum 44.6 ", "cannot be compared"]);
}

#[test]
fn a_path_varies_a_number_as_editing_the_file_would() {
    let folder = Folder::new();
    let sharks = "goal = 8\ndice = 2\nfaces = [{ name = 'shark', weight = A }, { name = 'fish', weight = 4, points = 1 }]\n\
                  strikes = { face = 'shark', limit = B }";
    let farkle = "goal = 12\ndice = 3\nkeep = [{ with = '1', points = 2 }, { with = '5', points = A }]";
    let pocket = include_str!("../../games/pocket-card.toml").replace("points = 10", "points = A");
    for (text, path, letter, figure) in [
        (sharks, "faces.shark.weight", "A", "win_rate_first"),
        (sharks, "faces.1.weight", "A", "win_rate_first"),
        (sharks, "strikes.limit", "B", "win_rate_first"),
        (farkle, "keep.2.points", "A", "win_rate_first"),
        (&pocket, "boxes.run.points", "A", "mean_score"),
    ] {
        let with = |number: &str| {
            text.replace(&format!("= {letter}"), &format!("= {number}")).replace("= A", "= 1").replace("= B", "= 1")
        };
        folder.write("game.toml", with("1"));
        folder.write("edited.toml", with("3"));
        let rows = &folder.json(&format!("sweep game.toml --vary {path}=2,3"))["rows"];
        assert_eq!(rows[1]["values"], object!({ path: 3 }));
        assert!((exact(&rows[1], figure) - exact(&folder.json("solve edited.toml"), figure)).abs() < 1e-12, "{path}");
        assert_ne!(exact(&rows[0], figure), exact(&rows[1], figure), "{path}");
    }
}

#[test]
fn the_table_shows_every_seat_and_says_whose_play_it_is() {
    let game = "great-rolled-ones --goal 10 --players 4 -s hold-at-5 --opponent hold-at-5 -n 2000";
    let seats = &json(game)["seats"];
    assert_eq!(&json(&format!("sweep {game} --vary strikes.limit=2,3"))["rows"][1]["seats"], seats);
    let last = format!("{:.1}%", 100.0 * seats[3]["estimate"].as_f64().unwrap());
    assert_says(
        &sim(&format!("sweep {game} --vary strikes.limit=2,3")),
        &["strikes.limit seat 1 wins seat 2 seat 3 seat 4", &last, "for hold-at-5 in every seat"],
    );
}

#[test]
fn a_path_that_leads_to_no_number_says_what_would() {
    for (vary, why) in [
        ("strikes.limt=2,3", "did you mean `limit`?"),
        ("faces.shark.weight=1,2", "no item `shark`"),
        ("faces.0.weight=1,2", "a place from 1 to 2"),
        ("faces.3.weight=1,2", "a place from 1 to 2"),
        ("faces.other=1,2", "it has name, weight, points"),
        ("faces.one.weight=a,b", "must be a whole number"),
        ("keep.1.points=1,2", "has no `keep`"),
    ] {
        let ran = Folder::new().run(&format!("sweep great-rolled-ones --vary {vary}"));
        assert_ne!(ran.status, Some(0), "{vary}");
        assert_says(&ran.err, &[why]);
    }
}
