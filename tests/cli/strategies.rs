//! Scripts and policy tables, named on the command line.

use crate::support::{Folder, assert_says, exact, json, project_files, rows, sim};

#[test]
fn every_example_is_listed_and_runs_the_command_in_its_comment() {
    for (path, text) in project_files("strategies", "rhai") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert_says(&sim("list"), &[&format!("{name} {}", text.lines().next().unwrap()[3..].trim_end_matches('.'))]);
        let command = text.lines().find_map(|line| line.strip_prefix("//     sim ")).unwrap();
        assert_says(&json(command).to_string(), &[&format!("\"{name}@")]);
    }
}

#[test]
fn the_examples_are_as_good_as_they_say() {
    assert_eq!(format!("{:.4}", exact(&json("solve pig -s keep-pace"), "win_rate")), "0.4954");
    assert_eq!(format!("{:.2}", exact(&json("solve shut-the-box -s stay-alive"), "mean_score")), "11.27");
    let best = &json("compare dirty-dice sprint hold-at-1..199 --opponent optimal --exact")["rows"][0];
    assert!(best["strategy"].as_str().unwrap().starts_with("sprint@"));
    assert_eq!(format!("{:.4}", exact(best, "win_rate")), "0.4987");
}

#[test]
fn a_script_goes_by_its_path_or_name_and_an_edit_changes_its_label() {
    let folder = Folder::new();
    folder.write(
        "strategies/mine.rhai",
        "// Holds at 18.\nfn hold(turn) { turn.total >= min(18, turn.goal - turn.score) }",
    );
    let [by_name, by_path, built_in] = ["mine", "strategies/mine.rhai", "hold-at-18"]
        .map(|name| folder.json(&format!("dirty-dice -n 1000 -s {name}")));
    assert!(by_name == by_path && by_name["win_rate"] == built_in["win_rate"]);
    assert_says(&folder.sim("list"), &["mine Holds at 18"]);

    folder.write("strategies/mine.rhai", "fn hold(turn) { turn.total >= 19 }");
    assert_ne!(folder.json("dirty-dice -n 1000 -s mine")["strategy"], by_name["strategy"]);
}

#[test]
fn a_written_policy_plays_as_the_strategy_did() {
    let folder = Folder::new();
    for game in ["elimination", "shut-the-box --one-die high-shut", "dirty-dice", "pig"] {
        folder.sim(&format!("solve {game} --policy table.csv"));
        let [table, optimal] = ["table.csv", "optimal"].map(|name| folder.json(&format!("{game} -n 5000 -s {name}")));
        assert_eq!(table["mean_score"], optimal["mean_score"], "{game}");
    }
}

#[test]
fn a_fault_in_a_file_names_the_file() {
    let folder = Folder::new();
    folder.write("bad.rhai", "fn hold(turn) {\n    turn.totl > 3\n}");
    folder.sim("solve dirty-dice --policy table.csv");
    for (arguments, phrases) in [
        ("pig -s bad.rhai", ["bad.rhai: line 2", "score 0, opponent 0"]),
        ("dirty-dice --goal 150 --opponent table.csv", ["table.csv: line 2", "other rules"]),
    ] {
        let ran = folder.run(arguments);
        assert_eq!(ran.status, Some(1));
        assert_says(&ran.err, &phrases);
    }
}

#[test]
fn what_a_script_prints_goes_to_standard_error() {
    let folder = Folder::new();
    folder.write("loud.rhai", "fn hold(turn) { print(\"noise\"); debug(\"noise\"); true }");
    let ran = folder.run("solve dirty-dice -s loud.rhai");
    assert!(
        ran.status == Some(0) && !ran.out.contains("noise") && ran.err.starts_with("loud.rhai: noise"),
        "{}",
        ran.err
    );
}

#[test]
#[cfg(unix)]
fn a_name_stays_text_in_every_format() {
    let (folder, name) = (Folder::new(), "=1+1,<b>&\"x\"");
    folder.write(&format!("{name}.rhai"), "fn hold(turn) { turn.total >= min(18, turn.goal - turn.score) }");
    for command in ["dirty-dice -s", "compare dirty-dice roll-5"] {
        let json = folder.sim(&format!("{command} '{name}.rhai' -n 100 -o out.csv --plot out.svg --json"));
        assert!(json.contains(r#""=1+1,<b>&\"x\"@"#));
        assert!(rows(&folder.read("out.csv")).iter().any(|row| row["strategy"].starts_with(&format!("'{name}@"))));
        let svg = folder.read("out.svg");
        let svg = roxmltree::Document::parse(&svg).unwrap();
        assert!(svg.descendants().filter_map(|node| node.text()).any(|text| text.contains(name)));
    }
}

const CHOICE: &str = "AT = 20\ndef choice(round_score, mine, theirs):\n    return round_score < AT\n";
const CALL: &str = "--call 'not choice(turn.total, turn.score, turn.opponent)' --as-written=false";

#[test]
fn options_reach_a_file_and_change_its_label() {
    let folder = Folder::new();
    folder.write("1st bot.py", CHOICE);
    folder.write("at.rhai", "const AT = 20; fn hold(turn) { turn.total >= min(AT, turn.goal - turn.score) }");
    let solve = |strategy: &str| folder.json(&format!("solve pig --goal 40 --opponent hold-at-20 -s {strategy}"));
    for file in ["at.rhai".to_owned(), format!("'1st bot.py' {CALL}")] {
        let (plain, changed) = (solve(&file), solve(&format!("{file} --set AT=12")));
        assert_eq!(
            [&plain["win_rate"], &changed["win_rate"]],
            [&solve("hold-at-20")["win_rate"], &solve("hold-at-12")["win_rate"]]
        );
        assert_ne!(plain["strategy"], changed["strategy"]);
    }
    let typo = folder.run("solve pig -s at.rhai --set ATT=12");
    assert_eq!(typo.status, Some(2));
    assert_says(&typo.err, &["--set", "`ATT`", "did you mean `AT`"]);
    assert_says(&folder.run("solve pig -s at.rhai --fallback optimal").err, &["--fallback changes nothing"]);
    assert_says(&folder.run("solve pig -s '1st bot.py' --python nowhere").err, &["1st bot.py", "nowhere", "--python"]);
}

#[test]
fn a_table_says_how_it_was_read_and_what_it_lacks() {
    let folder = Folder::new();
    let rows: String = (0..50).map(|score| format!("{score} 25\n")).collect();
    folder.write("Pig_100.txt", format!("a b\n{rows}"));
    let solve = "solve pig --opponent hold-at-20 -s Pig_100.txt";
    assert_says(&folder.run(solve).err, &["Pig_100.txt", "--columns"]);

    let holed = folder.run(&format!("{solve} --columns score=a,hold_at=b"));
    assert_eq!(holed.status, Some(1));
    // The scores from 50 to 97. Above that, any throw that scores wins.
    assert_says(&holed.err, &["no row for 48 positions", "--fallback"]);

    let filled = folder.run(&format!("{solve} --columns score=a,hold_at=b --fallback hold-at-18 --json"));
    assert!((exact(&serde_json::from_str(&filled.out).unwrap(), "win_rate") - 0.480521678149).abs() < 1e-11);
    assert_says(&filled.err, &["read as a threshold in each row", "hold-at-18 plays the", "% of the choices"]);

    folder.write("tiles.csv", "open,throw,choice\n1+2+3+4+5+6+7+8+9,3,3\n");
    let [filled, greedy] =
        ["tiles.csv --fallback greedy", "greedy"].map(|it| folder.json(&format!("solve shut-the-box -s {it}")));
    assert_eq!(filled["mean_score"], greedy["mean_score"]);
}

#[test]
fn a_file_that_exists_is_never_an_unknown_strategy() {
    let folder = Folder::new();
    for (name, phrase) in
        [("Pig_100.npy", "few lines of Python"), ("Pig_100.xlsx", "not a strategy file"), ("bots/a.py", "")]
    {
        folder.write(name, "");
        let name = name.trim_end_matches("/a.py");
        assert_says(&folder.run(&format!("pig -s {name}")).err, &[&format!("`{name}` is"), phrase]);
    }
}

#[test]
fn no_python_file_runs_unasked() {
    let folder = Folder::new();
    let trap = "open('ran', 'w')\ndef hold(turn): return True";
    ["random.py", "json.py", "strategies/other.py", "bots/inner/bot.py"]
        .iter()
        .for_each(|name| folder.write(name, trap));
    folder.write("bots/a.py", "def hold(turn): return turn.total >= 20");
    folder.sim("list");
    folder.sim("compare pig bots hold-at-5 --exact --goal 20");
    assert!(!folder.path("ran").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn python_does_not_outlive_the_program() {
    let folder = Folder::new();
    let source = "import os, subprocess, time\nchild = subprocess.Popen(['sleep', '60'])\n\
        open('new', 'w').write(f'{os.getpid()} {child.pid}')\nos.rename('new', 'ids')\ndef hold(turn): time.sleep(60)";
    folder.write("stuck.py", source);
    let eventually = |holds: &dyn Fn() -> bool| {
        (0..3000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            holds()
        })
    };
    let mut program = folder.command("solve pig -s stuck.py --trust --time-limit 600").spawn().unwrap();
    assert!(eventually(&|| folder.path("ids").exists()));
    program.kill().unwrap();
    program.wait().unwrap();
    let ids = folder.read("ids");
    let has_ended = |id| std::fs::read_to_string(format!("/proc/{id}/stat")).map_or(true, |stat| stat.contains(") Z "));
    assert!(eventually(&|| ids.split(' ').all(has_ended)));
}
