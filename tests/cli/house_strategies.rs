//! Scripts, Python files and tables in games with several dice, strikes and replies.

use crate::support::{Folder, assert_says, exact};

const FARKLE: &str = "solve farkle --goal 1500 --opponent hold-at-300 --as-written=false";

/// The win rate of one strategy, which must be the same in both languages.
fn both(folder: &Folder, game: &str, [rhai, python]: [&str; 2]) -> f64 {
    folder.write("bot.rhai", rhai);
    folder.write("bot.py", python);
    let [rhai, python] = ["rhai", "py"].map(|it| exact(&folder.json(&format!("{game} -s bot.{it}")), "win_rate"));
    assert_eq!(rhai, python, "{game}");
    rhai
}

fn holding(folder: &Folder, game: &str, test: &str) -> f64 {
    let python = format!("def hold(turn): return {}", test.replace("||", "or").replace("&&", "and"));
    both(folder, game, [&format!("fn hold(turn) {{ {test} }}"), &python])
}

#[test]
fn a_script_plays_as_written_on_a_winning_total() {
    let (folder, pig) = (Folder::new(), "solve pig --opponent hold-at-20");
    let held = format!("{pig} --as-written=false");
    assert!((holding(&folder, pig, "turn.total >= 20") - 0.457996777109).abs() < 1e-11);
    assert!((holding(&folder, &held, "turn.total >= 20") - 0.5).abs() < 1e-12);
    let said = folder.run("solve pig -s bot.py --opponent bot.rhai").err;
    assert_says(&said, &["rolls on a won game", "1 other file", "To mend it", "--as-written=false"]);
    assert_eq!(said.lines().count(), 1);
    assert_eq!(folder.run(&format!("{pig} -s bot.py --as-written")).err, "");
    assert_says(&folder.run(&format!("{pig} -s bot.py --policy p.csv")).err, &["rolls on after it has won"]);
    let label = |command: &str| folder.json(&format!("{command} -s bot.rhai"))["strategy"].clone();
    assert_ne!(label(pig), label(&held));

    holding(&folder, pig, "turn.total >= 20 || turn.score + turn.total >= turn.goal");
    assert_eq!(label(pig), label(&held));
    for careful in ["bot.py", "bot.rhai", "keep-pace", "sprint"] {
        assert_eq!(folder.run(&format!("{pig} -s {careful}")).err, "");
        assert_eq!(folder.json(&format!("{pig} -s {careful}")), folder.json(&format!("{held} -s {careful}")));
    }
}

#[test]
fn dice_strikes_and_replies_reach_scripts_and_their_tables() {
    let folder = Folder::new();
    for (game, test, column) in [
        (FARKLE, "turn.total >= 1000 || turn.dice <= 3 && turn.total >= 300 + turn.opponent - turn.score", "dice"),
        (
            "solve great-rolled-ones --goal 20 --opponent hold-at-5 --as-written=false",
            "turn.total >= 12 - 4 * turn.strikes",
            "strikes",
        ),
        (
            "solve pig --goal 30 --ending equal-turns --as-written=false",
            "turn.total >= 15 || turn.reply && turn.total >= 9",
            "reply",
        ),
        ("solve pig --goal 30 --ending last-turn --as-written", "turn.total >= 15", "reply"),
    ] {
        let win_rate = holding(&folder, game, test);
        folder.sim(&format!("{game} -s bot.rhai --policy table.csv"));
        assert!(folder.read("table.csv").lines().next().unwrap().contains(column));
        let read_back = exact(&folder.json(&format!("{game} -s table.csv")), "win_rate");
        assert!((read_back - win_rate).abs() < 1e-12, "{game}");
    }
}

#[test]
fn perfect_play_reads_back_where_it_throws_on_past_the_goal() {
    let folder = Folder::new();
    for (game, figure) in [
        ("great-rolled-ones --goal 20", "win_rate"),
        ("pig --goal 30 --ending last-turn --opening 8", "win_rate"),
        ("big-pig --goal 40", "win_rate"),
        ("pig --players 1", "mean_turns"),
    ] {
        let best = exact(&folder.json(&format!("solve {game} --policy table.csv")), figure);
        assert!((exact(&folder.json(&format!("solve {game} -s table.csv")), figure) - best).abs() < 1e-12, "{game}");
    }
}

#[test]
fn a_file_of_values_plays_perfectly() {
    let folder = Folder::new();
    for (game, figure) in [("pig", "win_rate"), ("great-rolled-ones", "win_rate"), ("pig --players 1", "mean_turns")] {
        let best = exact(&folder.json(&format!("solve {game} --goal 15 --values values.csv")), figure);
        let read_back = exact(&folder.json(&format!("solve {game} --goal 15 -s values.csv")), figure);
        assert!((read_back - best).abs() < 1e-9, "{game}");
    }
}

#[test]
fn a_table_for_a_long_game_reads_back() {
    let folder = Folder::new();
    folder.sim("solve pig --goal 251 --sides 3 -s hold-at-5 --opponent hold-at-5 --policy table.csv");
    let [table, rule] =
        ["table.csv", "hold-at-5"].map(|it| folder.json(&format!("replay pig --goal 251 --sides 3 -s {it}")));
    assert_eq!(table["events"], rule["events"]);
    assert!(table["events"].is_array());
}

#[test]
fn a_script_may_choose_its_dice() {
    let folder = Folder::new();
    let keeping = |[rhai, python]: [&str; 2]| {
        let rhai = format!("fn hold(turn) {{ turn.total >= 300 }} fn keep(turn, options) {{ {rhai} }}");
        let python = format!("def hold(turn): return turn.total >= 300\ndef keep(turn, options): return {python}");
        both(&folder, FARKLE, [&rhai, &python])
    };
    assert!((keeping(["options[0]"; 2]) - 0.5).abs() < 1e-12);
    let most_dice = keeping([
        "options.reduce(|best, it| if it.dice > best.dice && turn.total < 200 { it } else { best }, options[0])",
        "max(options, key=lambda it: it.dice) if turn.total < 200 else options[0]",
    ]);
    assert!((most_dice - 0.5).abs() > 1e-3);
    assert_says(&folder.run(&format!("{FARKLE} -s bot.py --policy p.csv")).err, &["which dice to keep"]);

    folder.write("bot.rhai", "fn hold(turn) { true } fn keep(turn, options) { 0 }");
    assert_says(&folder.run(&format!("{FARKLE} -s bot.rhai")).err, &["`keep` must return one of `options`"]);
}

#[test]
fn a_table_may_go_by_the_dice_alone() {
    let folder = Folder::new();
    folder.write("card.csv", "Dice left,Hold at\n1,300\n2,300\n3,400\n4,1000\n5,1000\n6,1000\n");
    let test = "turn.total >= 1000 || turn.dice == 3 && turn.total >= 400 || turn.dice < 3 && turn.total >= 300";
    assert_eq!(exact(&folder.json(&format!("{FARKLE} -s card.csv")), "win_rate"), holding(&folder, FARKLE, test));
}

#[test]
fn a_script_that_would_be_asked_too_often_is_refused() {
    let folder = Folder::new();
    let keep = "fn keep(turn, options) { options[(turn.score + turn.opponent + turn.total + turn.rolls) % 2] }";
    folder.write("bot.rhai", format!("fn hold(turn) {{ turn.total >= 3000 }} {keep}"));
    assert_says(&folder.run("farkle -s bot.rhai").err, &["would be asked more than", "lower --goal"]);
}
