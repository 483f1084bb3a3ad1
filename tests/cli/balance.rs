//! `sim balance`, and the head starts that it proposes.

use serde_json::{Value, json as object};

use crate::support::{Folder, assert_says, exact, json, rows, sim};

fn each(figures: &Value, key: &str) -> Vec<f64> {
    figures.as_array().unwrap().iter().map(|figure| figure[key].as_f64().unwrap()).collect()
}

fn ladder(report: &Value) -> Vec<&str> {
    report["ladder"].as_array().unwrap().iter().map(|rung| rung["strategy"].as_str().unwrap()).collect()
}

#[test]
fn pigs_seats_and_ladder_are_the_known_ones() {
    let report = json("balance pig -n 500");
    assert!((report["seats"][0]["exact"].as_f64().unwrap() - 0.530592725274).abs() < 1e-10);
    assert_eq!(ladder(&report), ["random", "hold-at-25", "best-turn", "optimal"]);
    assert!((exact(&report["ladder"][1], "win_rate") - 0.4789).abs() < 1e-4);
    assert!((exact(&report["ladder"][3], "win_rate") - 0.5).abs() < 1e-12);
    assert_eq!(report["head_starts"]["points"], object!([0, 4]));
    assert!((report["head_starts"]["seats"][0]["exact"].as_f64().unwrap() - 0.501594743047).abs() < 1e-10);
    assert_ne!(report["for_scale"]["game"], report["game"]);
    assert!(report["for_scale"].get("verdict").is_none());
}

#[test]
fn the_head_starts_that_a_game_has_are_not_proposed_again() {
    let game = "balance pig --goal 15 -n 200";
    let proposed = &json(game)["head_starts"];
    assert!((each(&proposed["seats"], "exact")[0] - 0.5).abs() > 0.005, "the best head starts leave it uneven");
    let again = json(&format!("{game} --head-start 0,{}", proposed["points"][1]));
    assert!(again.get("head_starts").is_none());
    assert_says(again["verdict"].as_str().unwrap(), &["No head starts were found"]);
}

#[test]
fn the_proposed_head_starts_even_three_seats_in_other_games_too() {
    let game = "pig --goal 40 --players 3 -s hold-at-10";
    let report = json(&format!("balance {game} -n 10000"));
    assert!(each(&report["seats"], "estimate")[0] > 0.37);
    let points: Vec<String> =
        report["head_starts"]["points"].as_array().unwrap().iter().map(Value::to_string).collect();
    let played = json(&format!("{game} --opponent hold-at-10 --head-start {} -n 100000 --seed 2", points.join(",")));
    let seats = each(&played["seats"], "estimate");
    assert!(seats.len() == 3 && seats.iter().all(|seat| (seat - 1.0 / 3.0).abs() < 0.015), "{points:?}: {seats:?}");
}

#[test]
fn a_game_for_one_has_the_figures_that_have_a_meaning_there() {
    let folder = Folder::new();
    folder.write("pocket.toml", include_str!("../../games/pocket-card.toml"));
    for (game, measure, steps) in [
        ("shut-the-box", "mean_score", &["random", "greedy-sum", "optimal"][..]),
        ("pocket.toml", "mean_score", &["random", "best-turn", "optimal"]),
        ("pig --players 1 --goal 30", "mean_turns", &["random", "hold-at-15", "best-turn", "optimal"]),
    ] {
        let report = folder.json(&format!("balance {game} -n 100"));
        assert_eq!(ladder(&report), steps, "{game}");
        assert!(["seats", "lead_changes", "margin", "head_starts"].iter().all(|key| report.get(key).is_none()));
        let solved = exact(&folder.json(&format!("solve {game}")), measure);
        let own = exact(&report, if measure == "mean_turns" { "rounds" } else { measure });
        assert!((own - solved).abs() < 1e-9, "{game}");
        assert!((exact(&report["ladder"][steps.len() - 1], measure) - solved).abs() < 1e-9, "{game}");
        assert!(report["choices"]["estimate"].as_f64().unwrap() > 2.0, "{game}");
    }
}

#[test]
fn the_text_and_the_csv_read_out_the_same_figures() {
    let folder = Folder::new();
    let throws = "throws = [{ with = 'tail', then = 'bust' }]";
    folder.write("coin.toml", format!("goal = 2\nfaces = ['tail', {{ name = 'head', points = 1 }}]\n{throws}"));
    assert_says(
        &folder.sim("balance coin.toml -s hold-at-1 -n 500 -o figures.csv"),
        &[
            "every seat plays hold-at-1, 500 games",
            "seat 1 wins 59.3% of the games, and seat 2 wins 40.7%",
            "2.96 rounds on average (Pig: ",
            "lose 22.2% of the games",
            "hold-at-2 wins 58%, best-turn wins 50% and optimal wins 58%",
        ],
    );
    let table = rows(&folder.read("figures.csv"));
    let margin = table.iter().find(|row| row["figure"] == "margin").unwrap();
    assert!((margin["exact"].parse::<f64>().unwrap() - 4.0 / 3.0).abs() < 1e-12);
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let on = |threads| sim(&format!("balance pig --goal 20 -n 2000 --json --threads {threads}"));
    assert_eq!(on(1), on(3));
}

#[test]
fn a_list_of_two_head_starts_is_the_single_number() {
    let first_wins = |points| exact(&json(&format!("solve pig --goal 30 --head-start={points}")), "win_rate_first");
    assert_eq!([first_wins("0,4"), first_wins("4,0")], [first_wins("4"), first_wins("-4")]);
    let shorter = exact(&json("solve pig --goal 25"), "win_rate_first");
    assert!((first_wins("5,5") - shorter).abs() < 1e-12);
}

#[test]
fn head_starts_that_do_not_fit_are_refused() {
    for (points, why) in [
        ("0,3", "a number for each seat"),
        ("3", "does not fit --players 3"),
        ("0,3,100", "would reach --goal 100"),
        ("0,-3,1", "0 or more for each seat"),
    ] {
        let ran = Folder::new().run(&format!("pig --players 3 --head-start {points}"));
        assert_ne!(ran.status, Some(0));
        assert_says(&ran.err, &["--head-start", why]);
    }
}
