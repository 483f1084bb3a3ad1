//! Every hint that is printed can be pasted, and then gives the right figure.

use crate::support::{Folder, assert_says, exact, json};

const SOLVE: &str = "solve pig --goal 30 --opponent hold-at-9 --as-written=false";

/// The flag that ends an error, with its value.
fn pasted<'a>(error: &'a str, flag: &str) -> &'a str {
    &error[error.rfind(flag).unwrap_or_else(|| panic!("no {flag} in {error}"))..]
}

#[track_caller]
fn assert_hint_holds_at_12(name: &str, text: &str, flag: &str) {
    let folder = Folder::new();
    folder.write(name, text);
    let command = format!("{SOLVE} -s {name}");
    let hinted = folder.json(&format!("{command} {}", pasted(&folder.run(&command).err, flag).trim()));
    assert_eq!(exact(&hinted, "win_rate"), exact(&json(&format!("{SOLVE} -s hold-at-12")), "win_rate"), "{text}");
}

#[test]
fn a_call_fits_the_files_own_function() {
    for function in [
        "choice(my_score, opp_score, turn_total):\n    return turn_total < 12",
        "choice(round_score, my_score, opponent_score):\n    return round_score < 12",
        "should_hold(turn_total, *, score):\n    return turn_total >= 12",
        "decide(score, opponent, turn_total, verbose=False):\n    return 'roll' if turn_total < 12 else 'hold'",
    ] {
        assert_hint_holds_at_12("bot.py", &format!("def {function}\n"), "--call");
    }
}

#[test]
fn a_call_is_not_guessed_where_the_names_say_nothing() {
    let folder = Folder::new();
    folder.write("bot.py", "def choice(a, b, c):\n    return c < 12\n");
    let error = folder.run("solve pig -s bot.py").err;
    assert_says(&error, &["`choice(a, b, c)`", "--call", "turn.total"]);
    assert!(!error.contains("choice(turn"), "{error}");
}

fn table(line: impl Fn(i32, i32) -> String) -> String {
    (0..30).flat_map(|score| (0..30).map(move |opponent| (score, opponent))).map(|(a, b)| line(a, b)).collect()
}

#[test]
fn columns_fit_the_tables_own_cells() {
    let by_total = |a, b| (0..30).map(|total| format!("{a},{b},{total},{}\n", u8::from(total < 12))).collect();
    for text in
        [table(|a, b| format!("{a} {b} 12\n")), table(|a, b| format!("{},{a},{b},12\n", 30 * a + b)), table(by_total)]
    {
        assert_hint_holds_at_12("table.txt", &text, "--columns");
    }
}

#[test]
fn a_table_of_chances_gets_no_hint() {
    let folder = Folder::new();
    folder.write("chances.txt", table(|a, b| format!("{a} {b} {:.2}\n", 0.55 + 0.015 * f64::from(a - b))));
    for flags in ["", "--columns score=1,opponent=2,hold_at=3"] {
        let error = folder.run(&format!("{SOLVE} -s chances.txt {flags}")).err;
        assert!(error.contains("no choices") && !error.contains("--columns"), "{error}");
    }
    let error = folder.run(&format!("{SOLVE} -s chances.txt --columns score=1,total=2,hold=3,roll=4")).err;
    assert_says(&error, &["names a column `4`", "`0.55`"]);
}

/// The commands that stand on lines of their own, without the program's name.
fn suggested(text: &str) -> Vec<&str> {
    text.lines().filter_map(|line| line.strip_prefix("  sim ")).collect()
}

#[test]
fn every_suggested_command_runs() {
    let folder = Folder::new();
    folder.write("my bot.py", "AT = 5\ndef choice(total): return total < AT\n");
    folder.write("short game.toml", "base = 'two-dice-pig'\ngoal = 20");
    for command in [
        "elimination -n 100 --tiles 9 --seed 4",
        "solve shut-the-box --tiles 6",
        "solve 'short game.toml' --head-start 2",
        "pig --goal 20 -n 100 -s 'my bot.py' --set AT=7 --call 'not choice(turn.total)'",
        "solve dirty-dice --goal 120",
    ] {
        let text = folder.sim(command);
        assert!(!suggested(&text).is_empty(), "sim {command} suggests nothing");
        for suggestion in suggested(&text) {
            folder.sim(&format!("{suggestion}{}", if suggestion.starts_with("compare") { " -n 100" } else { "" }));
        }
    }
}

#[test]
fn the_suggested_review_has_the_same_gap() {
    let folder = Folder::new();
    folder.write("bot.py", "def hold(turn): return turn.total >= 9");
    let command = "dirty-dice --goal 130 -n 100 -s bot.py";
    let review = folder.json(suggested(&folder.sim(command))[0]);
    let gap = exact(&folder.json(command), "gap_to_perfect");
    assert!((exact(&review, "gap") - gap).abs() < 1e-12);
}
