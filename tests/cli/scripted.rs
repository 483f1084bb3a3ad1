//! Scripted games on the command line.

use crate::support::{Folder, assert_says, exact, rows};

const COIN: &str = "// Call it, or stand.\nconst SIDES = 2;\nlet seen = roll(SIDES);\nsay(`It shows ${seen}.`);\n\
                    finish(if ask(\"again\") { roll(SIDES) } else { seen });\n";

#[test]
fn a_constant_is_a_setting_and_part_of_the_hash() {
    let folder = Folder::new();
    folder.write("games/coin.rhai", COIN);
    folder.write("laid-out.rhai", format!("\u{feff}{}", COIN.replace('\n', " // Twice.\r\n\r\n")));
    let [usual, six, again] =
        ["coin", "coin --set SIDES=6", "laid-out.rhai"].map(|game| folder.json(&format!("solve {game}")));
    assert_eq!([&usual, &six, &again].map(|it| exact(it, "mean_score")), [1.75, 4.25, 1.75]);
    let hash = |result: &serde_json::Value| result["game"].as_str().unwrap().split_once('@').unwrap().1.to_owned();
    assert!(hash(&usual) == hash(&again) && hash(&usual) != hash(&six));
    assert_says(&folder.sim("list"), &["coin", "Call it, or stand"]);
    assert_says(&folder.sim("sweep coin --vary SIDES=2,6"), &["1.75", "4.25"]);
    assert_says(&folder.run("solve coin --set SIDE=6").err, &["did you mean `SIDES`"]);
    assert_says(&folder.run("sweep coin --vary faces.1.weight=1,2").err, &["constants are SIDES"]);
}

#[test]
fn a_sweep_varies_an_array_and_says_what_skill_is_measured_against() {
    let folder = Folder::new();
    let game =
        "const LOW_WINS = true; const DIE = [1]; let a = roll(DIE); finish(if ask(\"a\") { roll(DIE) } else { a });";
    folder.write("low.rhai", game);
    assert_says(&folder.sim("sweep low.rhai --vary DIE=[1,2],[1,5]"), &["1.25", "[1,5]", "scores below random"]);
}

#[test]
fn a_name_that_the_game_shares_with_a_strategy_must_say_whose_it_is() {
    let folder = Folder::new();
    folder.write("coin.rhai", COIN);
    folder.write("mine.rhai", "const SIDES = 0; fn again(turn) { turn.seen <= SIDES }");
    for command in ["solve coin.rhai -s mine.rhai --set SIDES=6", "sweep coin.rhai -s mine.rhai --vary SIDES=2,6"] {
        assert_says(&folder.run(command).err, &["game.SIDES or strategy.SIDES"]);
    }
    let both = folder.json("solve coin.rhai -s mine.rhai --set game.SIDES=6 --set strategy.SIDES=3");
    assert_eq!(exact(&both, "mean_score"), 4.25);
}

#[test]
fn a_python_file_answers_some_questions_and_a_fallback_the_others() {
    let folder = Folder::new();
    folder.write("two.rhai", "let first = roll(6); let kept = choose(\"add\", [[1], [2, 3]]); finish(if ask(\"pass\") { 0 } else { sum(kept) });");
    folder.write("bot.py", "def add(turn, options):\n    return options[getattr(turn, 'first', 0) > 2]\n");
    folder.write("all.py", "def add(turn, options):\n    return (2, 3)\ndef pass_(turn):\n    return 0.2\n");
    assert_says(&folder.run("solve two.rhai -s bot.py").err, &["pass(turn)", "--fallback"]);
    assert!(
        (exact(&folder.json("solve two.rhai -s bot.py --fallback optimal"), "mean_score") - 11.0 / 3.0).abs() < 1e-12
    );
    assert!((exact(&folder.json("solve two.rhai -s all.py"), "mean_score") - 4.0).abs() < 1e-8);
}

#[test]
fn a_game_that_never_ends_is_a_tie_at_once() {
    let folder = Folder::new();
    folder.write("stand-off.rhai", include_str!("../../games/scripted/stand-off.rhai"));
    let result = folder.json("stand-off.rhai -n 50k --log log.csv");
    assert_eq!((exact(&result, "tie_rate"), &result["tie_rate"]["estimate"]), (1.0, &1.0.into()));
    assert!(rows(&folder.read("log.csv")).iter().all(|row| row["result"] == "tied"));
    assert_says(&folder.sim("replay stand-off.rhai"), &["for ever"]);
    let cut_off = folder.run("hog --set GOAL=20 -n 100 --max-turns 3");
    assert_says(&cut_off.err, &["count them as ties"]);
}

#[test]
fn values_have_a_column_for_each_variable() {
    let folder = Folder::new();
    folder.write("coin.rhai", COIN);
    folder.sim("solve coin.rhai --values values.csv");
    let mut lines: Vec<String> = folder.read("values.csv").lines().map(String::from).collect();
    lines[1..].sort();
    let wanted = [
        "seen,question,choice,mean_score",
        "1,again,false,1.0",
        "1,again,true,1.5",
        "2,again,false,2.0",
        "2,again,true,1.5",
    ];
    assert_eq!(lines, wanted);
    assert_says(&folder.run("solve coin.rhai --policy policy.csv").err, &["policy table"]);
    assert_says(&folder.run("solve coin.rhai --values coin.rhai").err, &["coin.rhai"]);
    assert_eq!(folder.read("coin.rhai"), COIN);
}

#[test]
fn a_draw_may_name_its_results() {
    let folder = Folder::new();
    folder.write("cup.rhai", "finish(draw([0, 3], [\"green\", \"red\"]));");
    assert_eq!(exact(&folder.json("solve cup.rhai"), "mean_score"), 1.0);
    assert_says(&folder.sim("replay cup.rhai"), &["Drawn: red."]);
    folder.write("cup.rhai", "finish(draw([0, 3], [\"red\", \"red\"]));");
    assert_says(&folder.run("replay cup.rhai").err, &["line 1", "a different name for each weight"]);
}

#[test]
fn a_person_hears_what_the_game_says_and_is_told_a_mistake() {
    let folder = Folder::new();
    folder.write("coin.rhai", COIN);
    let told = folder.typing("play coin.rhai --dice 2,1", "?\nmaybe\ny\nn\n").out;
    assert_says(
        &told,
        &["It shows 2.", "seen=2", "again? [y/n]", "worse by 0.5", "Type y or n", "Score: 1", "one mistake"],
    );
    let told = folder.typing("play threes --set PLAYERS=1 --set DICE=2 --dice 3,1", "3 1\nn\n").out;
    assert_says(&told, &["Keeping [1, 3] ends the turn at 1.", "no mistakes"]);
}
