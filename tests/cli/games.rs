//! House rules, through every command.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;
use sim::load::Game;
use sim::study::{FindCard, Simulate, Solve};
use sim_engine::{Measure, Result};

use crate::support::{Folder, assert_says, exact, json, project_files, rows, sim};

const FARKLE: &str = "games/farkle.toml";

fn with_the_samples() -> Folder {
    let folder = Folder::new();
    for (path, text) in project_files("games", "toml") {
        folder.write(&format!("games/{}", path.file_name().unwrap().to_str().unwrap()), text);
    }
    folder
}

/// The figures of a separate solver, by the arguments that give them.
fn reference() -> BTreeMap<String, HashMap<String, f64>> {
    let mut figures: BTreeMap<String, HashMap<String, f64>> = BTreeMap::new();
    for row in rows(include_str!("../data/house-rules.csv")) {
        figures
            .entry(row["arguments"].clone())
            .or_default()
            .insert(row["figure"].clone(), row["exact"].parse().unwrap());
    }
    figures
}

/// Whether `value` is within four standard errors.
fn is_near(figure: &Value, value: f64) -> bool {
    let [estimate, low, high] = ["estimate", "low", "high"].map(|key| figure[key].as_f64().unwrap());
    (estimate - value).abs() <= high - low
}

#[test]
fn every_figure_of_a_separate_solver_holds_and_the_simulator_agrees() {
    let folder = with_the_samples();
    for (arguments, figures) in reference().iter().filter(|(arguments, _)| *arguments != FARKLE) {
        let players = if arguments.contains("--strategy") { "" } else { "--strategy optimal --opponent optimal" };
        let played = (!arguments.contains("--turn")).then(|| folder.json(&format!("{arguments} {players} -n 30000")));
        let solved = match &played {
            // A game for three is only simulated.
            _ if arguments.contains("--players 3") => None,
            Some(played) if played["mean_score"]["exact"].is_number() => Some(played.clone()),
            _ => Some(folder.json(&format!("solve {arguments}"))),
        };
        for (figure, &theirs) in figures {
            let ours = solved.as_ref().map(|solved| exact(solved, figure));
            assert!(ours.is_none_or(|ours| (ours / theirs - 1.0).abs() < 1e-9), "{arguments}: {figure} is {ours:?}");
            assert!(played.as_ref().is_none_or(|played| is_near(&played[figure], theirs)), "{arguments}: {figure}");
        }
    }
}

/// Through the library, which need solve it only once for all three.
#[test]
fn so_does_the_whole_of_farkle_and_its_card_wins_47_percent() -> Result<()> {
    let (game, theirs) = (Game::find("farkle")?.sharing(Default::default()), reference()[FARKLE]["win_rate_first"]);
    let mut solve = Solve::new(game.clone());
    solve.skips_guide = true;
    let solved = solve.run(&())?.summary.figures;
    let ours = solved[&Measure::WinRateFirst].exact.unwrap();
    assert!((ours / theirs - 1.0).abs() < 1e-9, "{ours}");

    let mut simulate = Simulate::new(game.clone());
    simulate.strategy = Some("optimal".into());
    simulate.opponent = Some("optimal".into());
    simulate.trials.games = 30_000;
    let played = simulate.run(&())?.figures;
    for measure in [Measure::WinRateFirst, Measure::MeanScore] {
        let (estimate, exact) = (played[&measure].estimate.unwrap(), solved[&measure].exact.unwrap());
        assert!((estimate.value - exact).abs() < 2.0 * estimate.interval.unwrap().margin(), "{estimate:?}");
    }

    let card = FindCard::new(game);
    let win_rate = card.run(&())?.figures[&Measure::WinRate].exact.unwrap();
    assert!(win_rate >= 0.47, "{win_rate}");
    Ok(())
}

#[test]
fn every_listed_game_is_shown_as_a_file_that_plays_the_same_games() {
    let (folder, list) = (Folder::new(), sim("list"));
    for game in Game::all_built_in() {
        assert_says(&list, &[&format!("{} {}", game.name(), game.about())]);
        let file = if game.file().is_program() { "copy.rhai" } else { "copy.toml" };
        let short = if game.name() == "zombie-dice" { "--set GOAL=3" } else { "" };
        folder.write(file, sim(&format!("show {}", game.name())));
        let log = |game: &str| folder.sim(&format!("{game} {short} -n 200 --log -"));
        assert!(log(file) == log(game.name()), "{}", game.name());
        // A replay has every rule and every move.
        let [mut copy, original] = [file, game.name()].map(|game| folder.json(&format!("replay {game} {short}")));
        copy["game"] = game.name().into();
        assert!(copy == original && copy["rules"].is_string() && copy["events"].is_array(), "{}", game.name());
    }
}

#[test]
fn a_file_goes_by_its_path_or_its_name_and_results_carry_a_hash_of_its_rules() {
    let folder = Folder::new();
    let name = |text: &str, game: &str| {
        folder.write("games/mine.toml", text);
        folder.json(&format!("{game} -n 50"))["game"].as_str().unwrap().to_owned()
    };
    let first = name("goal = 20\nbust_face = 2\nabout = 'Mind the 2'", "mine");
    assert!(first.starts_with("mine@") && first.len() == "mine@".len() + 8);
    assert_says(&folder.sim("list"), &["mine Mind the 2"]);
    assert_eq!(name("# A comment\nbust_face = 2\ngoal = 20", "games/mine.toml"), first);
    assert_ne!(name("goal = 20\nbust_face = 3", "mine"), first);
    assert_says(folder.json("mine --goal 30 -n 50")["rules"].as_str().unwrap(), &["goal=30"]);

    assert_says(&folder.run("mine -o games/mine.toml").err, &["also the game of this run"]);
    folder.write("games/pig.toml", "goal = 5\nbust_face = 1");
    assert_eq!(folder.json("solve pig --turn")["game"], "pig");
    folder.write("games/broken.toml", "goal =");
    assert_says(&folder.sim("list"), &["broken Cannot be read"]);
}

#[test]
fn names_from_a_file_stay_text() {
    let folder = Folder::new();
    let game = "name = \"=1+1 <b>&\\u001b[2J/..\"\nabout = \"\\u001b[2J\"\ngoal = 5\n\
                faces = [{ name = '<i>', points = 1 }, { name = 'x' }]\nthrows = [{ with = 'x', then = 'bust' }]";
    folder.write("games/odd.toml", game);
    for command in ["odd -n 50 --plot odd.svg", "solve odd", "replay odd", "play odd", "list", "odd --help"] {
        let ran = folder.command(command).env("CLICOLOR_FORCE", "1").output().unwrap();
        assert!(ran.status.success() && !String::from_utf8_lossy(&ran.stdout).contains("\u{1b}[2J"), "{command}");
    }
    assert!(rows(&folder.read(&format!("results/{}", folder.list("results")[0])))[0]["game"].starts_with("'=1+1 <b>&"));
    let svg = folder.read("odd.svg");
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .any(|it| it.text().is_some_and(|it| it.contains("<b>&")))
    );
}

#[test]
fn every_command_takes_every_kind_of_game() {
    let folder = with_the_samples();
    for game in [
        "two-dice-pig --goal 25",
        "farkle --goal 600",
        "kitchen-farkle --goal 600",
        "great-rolled-ones --goal 12",
        "yellow-zombies --goal 4",
        "lucky-doubles --goal 30 --steal --start 10",
        "farkle --goal 600 --players 1",
        "pig --goal 20 --players 1",
    ] {
        let guide = folder.sim(&format!("solve {game} --plot map.svg"));
        assert!(guide.contains("How to play") && guide.lines().count() <= 40, "{guide}");
        let compare = guide.lines().find_map(|line| line.strip_prefix("  sim ")).unwrap();
        assert_says(&folder.sim(&format!("{compare} -n 200 --plot ranks.svg")), &["Verdict"]);

        folder.sim(&format!("solve {game} -s roll-2 --turn"));
        let log = rows(&folder.sim(&format!("{game} -s optimal -n 3 --log -")));
        let replay = folder.json(&format!("replay {game} -s optimal --game 2"));
        assert_eq!(
            [&replay["score"], &replay["turns"]].map(Value::to_string),
            ["score", "turns"].map(|it| log[2][it].clone())
        );
        assert_eq!(folder.json(&format!("advise {game}"))["choices"][0]["choice"], "roll", "{game}");
        let played = folder.typing(&format!("play {game} --seed 1"), "?\n1\n5\nh\nr\n".repeat(30));
        assert_says(&played.out, &["Turn 1", "best", "Goodbye"]);
    }
}

#[test]
fn the_default_strategy_is_best_turn_unless_the_game_is_based_on_pig_or_dirty_dice() {
    let players = |game: &str| ["strategy", "opponent"].map(|key| json(&format!("{game} -n 1"))[key].clone());
    assert_eq!(players("big-pig --goal 20"), ["best-turn"; 2]);
    assert_eq!(players("pig --dice-count 2 --goal 20"), ["hold-at-20"; 2]);
}

#[test]
fn one_player_has_turns_and_no_win_rate_or_opponent() {
    let alone = json("pig --players 1 -n 1000");
    assert!(alone["win_rate"].is_null() && alone["opponent"].is_null() && alone["mean_turns"]["exact"].is_number());
    assert_eq!(rows(&sim("pig --players 1 -n 1 --log -"))[0]["opponent_score"], "");
    let ranking = json("compare pig --players 1 hold-at-10 optimal hold-at-20 -n 1000");
    let ranked: Vec<&Value> = ranking["rows"].as_array().unwrap().iter().map(|row| &row["strategy"]).collect();
    assert!(ranking["ranked_by"] == "mean_turns" && ranking["pairings"].is_null());
    assert_eq!(ranked, ["optimal", "hold-at-20", "hold-at-10"]);
    assert_says(&Folder::new().run("pig --players 1 --opponent optimal").err, &["--players 1", "no --opponent"]);
}

#[test]
fn three_players_or_more_are_simulated_seat_by_seat() {
    let (folder, game) = (Folder::new(), "pig --goal 30 --players 4");
    let seats = folder.json(&format!("{game} -n 20000"))["seats"].as_array().unwrap().clone();
    let rates: Vec<f64> = seats.iter().map(|seat| seat["estimate"].as_f64().unwrap()).collect();
    assert!(rates.len() == 4 && rates.is_sorted_by(|a, b| a > b) && (rates.iter().sum::<f64>() - 1.0).abs() < 1e-12);
    assert!(json("pig -n 50")["seats"].is_null());

    assert_says(&folder.sim(&format!("{game} -s optimal -n 50")), &["best play known", "only simulated", "seat 4"]);
    assert_says(&folder.sim(&format!("compare {game} optimal roll-4 -n 50")), &["best play known", "Verdict"]);
    assert_says(&folder.sim(&format!("replay {game}")), &["The order of play", "Turn 3"]);
    for refused in [format!("{game} -s best-response"), format!("solve {game}")] {
        assert_eq!(folder.run(&refused).status, Some(2), "{refused}");
    }
}

#[test]
fn a_game_too_large_to_solve_is_still_simulated_and_played() {
    assert_says(&sim("farkle --goal 100000 -n 50"), &["too large", "win rate"]);
    assert_says(&sim("play farkle --goal 100000"), &["which plays best-turn"]);
    assert_says(&Folder::new().run("solve farkle --goal 100000").err, &["--goal at most 50000"]);
}

#[test]
fn advice_takes_dice_as_people_say_them() {
    let advise =
        |flags: &str| json(&format!("advise farkle --goal 1000 {flags}"))["choices"].as_array().unwrap().clone();
    let keeps = advise("--throw 1 1 5 2 3 4");
    let mut names: Vec<&str> = keeps.iter().map(|it| it["choice"].as_str().unwrap()).collect();
    names.sort_unstable();
    assert_eq!(names, ["1", "1 1", "1 1 5", "1 5", "5"]);
    assert_eq!(advise("--dice 1,1,5,2,3,4"), keeps);

    let kept = advise("--throw '1 1 5 2 3 4' --keep 151");
    assert_eq!(kept, advise("--total 250 --dice 3"));
    assert_eq!(kept[0]["win_rate"], keeps.iter().find(|it| it["choice"] == "1 1 5").unwrap()["win_rate"]);
    assert!(advise("--throw 2 2 3 3 4 6").is_empty());

    for (flags, why) in [
        ("farkle --throw 1 1 5 2 3 4 --keep 2", "must score"),
        ("farkle --keep 1", "needs the --throw"),
        ("farkle --total 50 --dice 7", "7 dice"),
        ("farkle --total 75", "75"),
        ("pig --reply", "--reply"),
        ("great-rolled-ones --total 3 --strikes 3", "3 strikes"),
    ] {
        assert_says(&Folder::new().run(&format!("advise {flags}")).err, &[why]);
    }
}

#[test]
fn a_comparison_can_rank_by_the_opening_turn() {
    let ranking = json("compare big-pig hold-at-10 best-turn roll-3 --turn");
    assert!(ranking["ranked_by"] == "mean_gain" && ranking["rows"][0]["strategy"] == "best-turn");
    assert_eq!(ranking["rows"][0]["mean_gain"], json("solve big-pig -s best-turn --turn")["mean_gain"]);
}

#[test]
fn rules_that_are_unlikely_to_be_meant_get_a_warning() {
    let folder = Folder::new();
    let cases = |first, second| format!("goal = 30\ndice = 2\nthrows = [{first}, {second}]");
    let (bust, wipe) = ("{ with = '1', then = 'bust' }", "{ with = '1 1', then = 'wipe' }");
    folder.write("right.toml", cases(wipe, bust));
    folder.write("hidden.toml", cases(bust, wipe));
    folder.write("safe.toml", "base = 'pig'\ngoal = 30\ndice = 2\nthrows = [{ with = 'a a', times = 2 }]");
    for command in ["solve GAME", "GAME -n 10k", "compare GAME hold-at-9 hold-at-20", "advise GAME --total 4"] {
        let warnings = |game| folder.run(&command.replace("GAME", game)).err;
        assert!(!warnings("right.toml").contains("right.toml:"), "{command}");
        assert_says(&warnings("hidden.toml"), &["warning", "hidden.toml: case 2", "before case 1"]);
        assert_says(&warnings("safe.toml"), &["warning", "safe.toml: no throw busts"]);
        assert_says(&warnings("right.toml --bust-face 2"), &["warning", "drops all of its `throws`"]);
    }
}

#[test]
fn any_face_can_be_the_one_that_busts() {
    let (folder, pig) = (Folder::new(), exact(&json("solve pig --goal 30"), "win_rate_first"));
    let numbered = "{ name = 'b', points = 2 }, 3, 4, 5, 6";
    for (faces, goal, bust_face) in [
        ("0, 2, 3, 4, 5, 6", 30, "0"),
        ("99, 20, 30, 40, 50, 60", 300, "99"),
        (&format!("'skull', {numbered}"), 30, "'skull'"),
    ] {
        folder.write("mine.toml", format!("goal = {goal}\nfaces = [{faces}]\nbust_face = {bust_face}"));
        assert!((exact(&folder.json("solve mine.toml"), "win_rate_first") - pig).abs() < 1e-12, "{faces}");
    }
    folder.write("typo.toml", "goal = 30\nfaces = ['skull', 2, 3]\nbust_face = 'scull'");
    assert_says(&folder.run("solve typo.toml").err, &["line 3", "`bust_face`", "did you mean \"skull\""]);
}

#[test]
fn hot_dice_that_must_be_thrown_cannot_be_held_even_to_win() {
    let choices = |rule: &str, dice: u8| -> Vec<String> {
        let advice = json(&format!("advise farkle --goal 500 --hot-dice {rule} --total 600 --dice {dice}"));
        advice["choices"].as_array().unwrap().iter().map(|it| it["choice"].as_str().unwrap().into()).collect()
    };
    assert_eq!(choices("must", 6), ["roll"]);
    assert_eq!([choices("may", 6), choices("must", 2)], [["hold", "roll"]; 2]);
    assert_says(&Folder::new().run("pig --hot-dice must").err, &["--hot-dice", "needs `keep`"]);

    let folder = Folder::new();
    let game = "solve farkle --goal 500 --hot-dice must";
    let perfect = exact(&folder.json(&format!("{game} --values values.csv")), "win_rate_first");
    let values = rows(&folder.read("values.csv"));
    assert!(values.iter().filter(|row| row["dice"] == "6").all(|row| row["hold"].is_empty()));
    assert!(values.iter().any(|row| row["dice"] == "6" && row["total"] != "0"));
    assert_ne!(perfect, exact(&json("solve farkle --goal 500"), "win_rate_first"));

    // A table that would hold on hot dice is overruled, and one that is written out plays as before.
    let win_rate = |flags: &str| exact(&folder.json(&format!("{game} --opponent best-turn {flags}")), "win_rate");
    folder.write("card.csv", "dice,hold_at\n1,300\n2,300\n3,300\n4,300\n5,300\n6,50\n");
    let written = win_rate("-s hold-at-300 --policy policy.csv");
    assert!(["-s card.csv", "-s policy.csv"].iter().all(|table| (win_rate(table) - written).abs() < 1e-12));
}

#[test]
fn the_help_starts_with_examples_and_lists_the_games_apart_from_the_commands() {
    let help = sim("--help");
    let (start, rest) = help.split_once("Commands:").unwrap();
    let (commands, games) = rest.split_once("Games:").unwrap();
    assert_says(start, &["Examples: sim elimination"]);
    assert!(games.trim_start().starts_with("elimination") && commands.contains("balance"));
    for game in Game::all_built_in() {
        assert!(games.contains(game.name()) && !commands.contains(game.name()), "{}", game.name());
    }
}
