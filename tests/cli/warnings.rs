//! Where a figure could mislead, or a file is passed over, the program says so.

use crate::support::{Folder, assert_says, exact, json, sim};

fn endless_class() -> Folder {
    let folder = Folder::new();
    folder.write("class/never.rhai", "fn hold(turn) { false }");
    folder.write("class/stalls.rhai", "fn hold(turn) { turn.score < 10 && turn.total >= 5 }");
    folder.write("class/steady.rhai", "fn hold(turn) { turn.total >= 20 }");
    folder
}

#[test]
fn players_who_can_never_finish_have_no_win_rate() {
    let ran = endless_class().run("solve pig --goal 40 -s class/stalls.rhai --opponent class/never.rhai --as-written");
    assert_eq!(ran.status, Some(2));
    assert_says(&ran.err, &["for ever"]);
}

#[test]
fn an_endless_pairing_counts_half_and_the_class_is_ranked() {
    let folder = endless_class();
    for flags in ["", "--exact", "--max-turns 100 -n 100"] {
        let command = format!("compare pig --goal 40 class --as-written {flags}");
        assert_says(
            &folder.run(&format!("{command} --plot class.svg")).err,
            &["warning: never against stalls:", "half a win"],
        );
        let rates: Vec<f64> =
            folder.json(&command)["rows"].as_array().unwrap().iter().map(|row| exact(row, "win_rate")).collect();
        assert_eq!(rates, [1.0, 0.25, 0.25], "{flags}");
    }
}

#[test]
fn a_file_with_no_known_ending_is_listed_as_skipped() {
    let folder = endless_class();
    for name in ["bot", "bot.ipynb", "README.md"] {
        folder.write(&format!("class/{name}"), "def hold(turn): return True");
    }
    let skipped = folder.json("compare pig --goal 40 class --exact")["skipped"].clone();
    assert_eq!(skipped.as_array().unwrap().len(), 2);
    assert_says(&skipped.to_string(), &["class/bot", "rename it", "class/bot.ipynb"]);
}

#[test]
fn advice_for_many_is_for_that_many() {
    let command = "advise pig --goal 30 --total 2";
    assert_eq!(json(&format!("{command} --players 6"))["figures_for_players"], 6);
    assert!(json(command).get("figures_for_players").is_none());
    assert_says(&sim(&format!("{command} --players 6")), &["best play known", "±"]);
}

#[test]
fn advice_offers_only_what_the_rules_do() {
    assert_eq!(json("advise pig --goal 30")["choices"].as_array().unwrap().len(), 1);
    let best = &json("advise farkle --goal 1000 --throw 1 1 5 2 3 4")["choices"][0];
    assert_eq!((&best["choice"], &best["points"], &best["then"]), (&"1".into(), &100.into(), &"roll".into()));
}

#[test]
fn more_seats_are_not_fairer_for_their_smaller_gaps() {
    assert_says(
        &sim("sweep pig --vary players=2,6 -s hold-at-20 --opponent hold-at-20 -n 50k"),
        &["The fairest is players=2"],
    );
}

#[test]
fn a_review_of_very_long_games_adds_up() {
    let folder = Folder::new();
    folder.write(
        "long.toml",
        "dice = 2\nstart = 20\ngoal = 50\nending = 'equal-turns'\nfirst = 'player'\nhead_start = 1\n\
         faces = [{ name = 'x', points = 2 }, { name = 'y', weight = 3 }, { name = 'z', points = 1 }]\n\
         throws = [{ with = 'a y', then = 'wipe' }, { with = 'z a', then = 'bust' }, { with = 'x', then = 'bust' }]",
    );
    let review = folder.json("review long.toml -s random");
    let difference = exact(&review, "yardstick") - exact(&review, "win_rate");
    assert!(difference > 0.2 && (exact(&review, "gap") - difference).abs() < 1e-9);
}

#[test]
fn a_card_never_holds_where_that_is_forbidden() {
    for (rules, at_the_start, later) in [("--opening 12", 12, 1), ("--least-hold 25 --opening 30", 30, 25)] {
        let card = &json(&format!("card pig --goal 50 --bust-face 6 --size 3 {rules}"))["card"];
        let bands = card["score_bands"].as_array().unwrap();
        assert!(bands.len() <= 3);
        for (band, thresholds) in bands.iter().zip(card["thresholds"].as_array().unwrap()) {
            let least = if band == 0 { at_the_start } else { later };
            assert!(thresholds.as_array().unwrap().iter().filter_map(|it| it.as_u64()).all(|it| it >= least), "{card}");
        }
    }
}

#[test]
fn a_name_that_promises_something_else() {
    let folder = Folder::new();
    folder.write("strategies/optimal.py", "def hold(turn): return True");
    folder.write("strategies/sprint.rhai", "fn hold(turn) { true }");
    folder.write("games/big-pig.toml", "base = 'pig'");
    for (command, phrases) in [
        ("pig -n 100 -s sprint", ["warning", "built-in", "strategies/sprint.rhai"]),
        ("pig -n 100 -s optimal", ["warning", "built-in", "strategies/optimal.py"]),
        ("big-pig -n 100", ["warning", "built-in", "games/big-pig.toml"]),
    ] {
        assert_says(&folder.run(command).err, &phrases);
    }
    assert_eq!(folder.run("solve pig --goal 9 -o x.txt").err, "");
}

#[test]
fn a_game_file_is_shown_only_if_it_works() {
    let folder = Folder::new();
    folder
        .write("games/two.toml", "about = '''Two\nlines.'''\ngoal = 20\n\n  [[throws]]\n  with = '1'\n  then = 'bust'");
    assert!(!folder.sim("show two").contains("# start"));
    assert_says(&folder.sim("list"), &["Two lines."]);

    folder.write(
        "twice.toml",
        "goal = 500\ndice = 2\nkeep = [{ with = '1 5', points = 9 }, { with = '5 1', points = 5 }]",
    );
    assert_says(&folder.run("show twice.toml").err, &["warning", "groups 1 and 2"]);
    for (text, phrase) in
        [("goal = 20\nbust_face = 9", "line 2"), ("goal = 9\nfaces = [{ name = 'a', weight = 26.7 }]", "multiply")]
    {
        folder.write("bad.toml", text);
        let ran = folder.run("show bad.toml");
        assert!(ran.status != Some(0) && ran.out.is_empty() && ran.err.contains(phrase), "{}", ran.err);
    }
}

#[test]
fn errors_and_help_name_what_is_really_there() {
    let folder = Folder::new();
    folder.write("a.rhai", "const A = 5; fn hold(turn) { turn.total >= A }");
    assert!(!folder.run("pig -s a.rhai --set A=goal").err.contains("--goal"));
    assert!(!folder.run("solve farkle --sides 5").err.contains("--keep"));
    assert_says(&sim("pig --help"), &["in place of the turn total, 0 to 100 steps"]);
    assert_says(&sim("compare --help"), &["best-turn plans as if there were none"]);
}

#[test]
fn a_long_wait_is_announced_before_it_begins() {
    let folder = Folder::new();
    folder.write("wipes.toml", "goal = 175\nthrows = [{ with = '1', then = 'wipe' }]");
    let mut child = folder.command("wipes.toml -n 1e14").spawn().unwrap();
    let mut lines = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap()));
    // With no announcement, there would be no line for years.
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || sender.send(lines.next()));
    let first = receiver.recv_timeout(std::time::Duration::from_secs(60));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_says(&first.unwrap().unwrap().unwrap(), &["will take about", "years", "--games"]);
}
