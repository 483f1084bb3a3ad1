//! The scorecard games, through the commands.

use crate::support::{Folder, assert_says, exact, rows};

const POCKET: &str = include_str!("../../games/pocket-card.toml");

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("games/pocket-card.toml", POCKET);
    folder
}

#[track_caller]
fn assert_fails(folder: &Folder, command: &str, phrases: &[&str]) {
    let ran = folder.run(command);
    assert!(matches!(ran.status, Some(1 | 2)) && ran.out.is_empty(), "{command}: {}", ran.out);
    assert_says(&ran.err, phrases);
}

/// Advice on an empty card has the mean of `solve`, which would take longer.
#[test]
fn the_figures_of_a_separate_solver() {
    let folder = folder();
    for row in rows(include_str!("../data/scorecard.csv")) {
        let command = ["yahtzee", "yatzy", "yacht"].iter().fold(row["command"].clone(), |command, game| {
            command
                .replace(&format!("solve games/{game}.toml"), &format!("advise {game}"))
                .replace(&format!("games/{game}.toml"), game)
        });
        let found = exact(&folder.json(&command), &row["figure"]);
        assert!((found / row["exact"].parse::<f64>().unwrap() - 1.0).abs() < 1e-10, "{command}: {found}");
    }
}

#[test]
fn a_solution_has_its_boxes_and_its_distribution() {
    let folder = folder();
    let solved = folder.json("solve pocket-card --joker-points 0 -o scores.csv");
    let in_boxes: f64 = solved["boxes"].as_array().unwrap().iter().map(|it| exact(it, "mean_score")).sum();
    assert!((in_boxes + 12.0 * exact(&solved, "bonus_rate") - exact(&solved, "mean_score")).abs() < 1e-9);
    assert_eq!((solved["boxes"][6]["name"].as_str(), exact(&solved["boxes"][6], "zero_rate")), (Some("chance"), 0.0));
    let chances: f64 = rows(&folder.read("scores.csv")).iter().map(|row| row["exact"].parse::<f64>().unwrap()).sum();
    assert!((chances - 1.0).abs() < 1e-9 && solved["score_quantiles"]["median"].is_i64());
}

#[test]
fn advice_names_each_choice() {
    let advice = folder().json("advise pocket-card --filled triple=18,twos=4 --throw 4 4 4 --rolls-left 1");
    let choices = advice["choices"].as_array().unwrap();
    let mut names: Vec<&str> = choices.iter().map(|it| it["choice"].as_str().unwrap()).collect();
    assert_eq!((names[0], exact(&choices[0], "cost")), ("fours", 0.0));
    names.sort();
    // The joker is forced into its upper box.
    assert_eq!(names, ["fours", "keep 4", "keep 4 4", "keep nothing"]);
}

#[test]
fn the_high_score_is_the_better() {
    let folder = folder();
    let ranking = folder.json("compare pocket-card -n 2000");
    let order: Vec<_> = ranking["rows"].as_array().unwrap().iter().map(|it| it["strategy"].as_str().unwrap()).collect();
    assert_eq!(order, ["optimal", "best-turn", "random"]);

    let run = folder.json("pocket-card -n 500 -o scores.csv");
    assert_eq!(
        folder.json(&format!("replay pocket-card --game {}", run["best_game"]))["score"],
        run["score_quantiles"]["max"]
    );

    folder.write("bot.rhai", "const LEAST = 1;\nfn keep(turn) { turn.dice.filter(|d| d >= LEAST) }");
    assert_says(&folder.sim("sweep pocket-card -s bot.rhai --vary LEAST=1,4 -n 1000"), &["The best is LEAST=4"]);
    assert_says(&folder.sim("sweep pocket-card --vary rolls=1..3"), &["Skill matters most with rolls=3", "bonus rate"]);
}

#[test]
fn a_users_strategy_plays_ten_thousand_games_and_has_an_exact_value_on_a_small_card() {
    let folder = folder();
    folder.write("class/ann.py", "def keep(turn): return turn.dice");
    folder.write("class/bob.py", "def keep(turn): return [9]");
    let run = folder.json("pocket-card --rolls 1 -s class/ann.py");
    assert_eq!(run["games"], 10_000);
    let solved = folder.json("solve pocket-card --rolls 1 -s class/ann.py");
    let [low, high] = ["low", "high"].map(|end| run["mean_score"][end].as_f64().unwrap());
    assert!((low..high).contains(&exact(&solved, "mean_score")));
    let ranking = folder.json("compare yacht class best-turn -n 200");
    assert!(exact(&ranking["rows"][0], "against_optimal") < 0.0);
    assert!(ranking["rows"][1]["against_optimal"]["estimate"].as_f64() < Some(-20.0));
    assert_says(ranking["skipped"][0]["error"].as_str().unwrap(), &["kept [9]"]);
    assert_says(
        &folder.sim("review pocket-card -s class/ann.py -n 200"),
        &["stops where it should throw again", "it chose `keep"],
    );
    assert_fails(&folder, "solve yacht -s class/ann.py", &["no exact figures", "review"]);
}

#[test]
fn an_illegal_choice_gets_its_position_and_what_was_allowed() {
    let folder = folder();
    for (name, text, phrases) in [
        ("a.py", "def keep(turn): return [4, 4, 4]", &["a.py", "kept [4, 4, 4]", "only some of [", "rolls_left 1"][..]),
        ("b.py", "def keep(turn): return []\ndef box(turn, options): return 'twos'", &["`twos`", "only among", "open"]),
        ("c.py", "def keep(turn): return turn.total", &["line 1", "dice, rolls_left, open, upper, score"]),
        ("d.py", "import random\ndef keep(turn): return turn.dice[:random.randrange(4)]", &["two ways"]),
        ("e.py", "def keep(turn): pass", &["must return a list of faces", "`return`"]),
        ("f.rhai", "fn keep(turn) { 6 }", &["must return an array of faces", "while deciding at dice"]),
        ("g.py", "def keep(turn): return [9] if turn.score > 100 else []", &["g.py", "kept [9]"]),
        ("h.csv", "a,b\n1,2", &["too many positions", "keep(turn)"]),
    ] {
        folder.write(name, text);
        assert_fails(&folder, &format!("pocket-card -s {name}"), phrases);
    }
}

#[test]
fn a_fault_in_a_file_gets_its_line() {
    let folder = Folder::new();
    for (old, new, phrases) in [
        ("face = 3", "fase = 3", &["line 13", "`face`"][..]),
        ("face = 3", "face = 5", &["line 13", "1 to 4"]),
        ("face = 3", "face = 3, points = 2", &["line 13", "neither"]),
        ("\"threes\"", "\"Twos\"", &["line 13", "two boxes"]),
        ("\"threes\"", "\"the threes\"", &["line 13", "one word"]),
        ("\"matched\"", "\"mached\"", &["line 15", "`matched`"]),
        ("\"a a\"", "\"a a b b\"", &["line 15", "4 dice"]),
        ("[\"1 2 3\", \"2 3 4\"]", "[1, 2, 3]", &["line 16", "in quotes"]),
        ("joker_box = \"triple\"", "joker_box = \"tripel\"", &["line 9", "\"triple\""]),
        ("joker_box = \"triple\"", "joker_box = \"pair\"", &["line 9", "all 3 dice alike"]),
        ("joker_box = \"triple\"", "", &["line 8", "needs a `joker_box`"]),
        ("rolls = 2", "rolls = 6", &["line 5", "1 to 5"]),
        ("rolls = 2", "goal = 6", &["line 5", "roll or hold"]),
    ] {
        folder.write("game.toml", POCKET.replace(old, new));
        assert_fails(&folder, "solve game.toml", phrases);
    }
}

#[test]
fn what_cannot_be_done_is_refused_at_once() {
    let folder = Folder::new();
    let boxes: String = (0..20).map(|it| format!("{{ name = 'b{it}', face = 6 }},")).collect();
    folder.write(
        "huge.toml",
        format!("bonus_at = 300\nbonus_points = 9\njoker_box = 'none'\ndice = 6\nboxes = [{boxes}]"),
    );
    folder.write("maxi.toml", include_str!("../../games/maxi-yatzy.toml"));
    for (command, phrases) in [
        ("solve maxi.toml -o scores.csv", &["GB of memory"][..]),
        ("solve maxi.toml --policy table.csv", &["too many positions", "sim advise"]),
        ("card maxi.toml", &["too many positions for a card"]),
        ("advise maxi.toml --filled sixes=20", &["--filled", "0, 6, 12, 18, 24, 30 or 36, not 20"]),
        ("advise yahtzee --filled chance=0", &["5 to 30"]),
        ("advise yahtzee --filled sixs=6", &["\"sixes\""]),
        ("advise yahtzee --filled ones=1,ones=2", &["twice"]),
        ("advise yahtzee --in-order true --filled twos=2", &["`ones` is open"]),
        ("advise yahtzee --throw 1 2 3", &["--throw", "all 5 dice"]),
        ("advise yahtzee --throw 12345 --rolls-left 3", &["--rolls-left", "0 to 2"]),
        ("advise pig --filled ones=1", &["--filled is for yahtzee"]),
        ("yahtzee --opponent random", &["--opponent is for"]),
    ] {
        assert_fails(&folder, command, phrases);
    }
    assert!(folder.json("huge.toml -s random -n 50")["mean_score"]["estimate"].is_f64());
}

#[test]
fn a_person_keeps_scores_undoes_and_is_reviewed() {
    let folder = Folder::new();
    folder.write(
        "two.toml",
        "dice = 2\nrolls = 2\nbonus_at = 12\nbonus_points = 5\nboxes = [{ name = 'sixes', face = 6 }, { name = 'sum' }]",
    );
    let told = folder.typing("play two.toml --dice 6,1,6,2,3", "?\n5\ns\nsum\nu\n6\nsix\nsixes\nsum\nn\n").out;
    assert_says(
        &told,
        &["keep 6", "only some of 1 6", "Which of sixes, sum?", "taken back", "The bonus adds 5", "That box is filled"],
    );
    assert_says(
        &told,
        &["│ sixes ┆ 12 ┆ sum ┆ 5 │", "Score: 22", "Review: one mistake", "keep nothing was better than sum"],
    );
}

#[test]
fn an_exact_review_says_that_it_plays_no_games() {
    assert_says(&Folder::new().run("review pig --goal 9 -n 10").err, &["warning: --games changes nothing"]);
}

#[test]
fn a_file_that_fails_late_costs_a_class_nothing() {
    let folder = folder();
    folder.write("class/ann.py", "def keep(turn): return [9] if turn.score > 100 else []");
    folder.write("class/bob.py", "def keep(turn): return [d for d in turn.dice if d == 4]");
    assert!(folder.json("compare pocket-card class -n 30")["skipped"].as_array().unwrap().is_empty());
    let ranking = folder.json("compare pocket-card class optimal -n 10000");
    assert_eq!(ranking["skipped"][0]["path"], "class/ann.py");
    assert_says(ranking["skipped"][0]["error"].as_str().unwrap(), &["kept [9]"]);
    assert_eq!(ranking["rows"][1]["mean_score"], folder.json("pocket-card -s class/bob.py")["mean_score"]);
    assert_eq!(ranking["rows"].as_array().unwrap().len(), 2);
}
