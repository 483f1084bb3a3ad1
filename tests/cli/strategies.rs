//! Scripts and policy tables, named on the command line.

use crate::support::{Folder, assert_says, exact, json, project_files, rows, sim};

#[test]
fn every_example_is_listed_and_runs_the_command_in_its_comment() {
    for (path, text) in project_files("strategies", "rhai") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert_says(&sim("list"), &[&format!("{name} {}", text.lines().next().unwrap()[3..].trim_end_matches('.'))]);
        let command = text.lines().find_map(|line| line.strip_prefix("//     sim ")).unwrap();
        assert_says(&sim(command), &[&format!("{name}@")]);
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
    folder.write("strategies/mine.rhai", "// Holds at 18.\nfn hold(turn) { turn.total >= 18 }");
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
fn a_script_cannot_print() {
    let folder = Folder::new();
    folder.write("loud.rhai", "fn hold(turn) { print(\"noise\"); debug(\"noise\"); true }");
    let ran = folder.run("solve dirty-dice -s loud.rhai");
    assert!(ran.status == Some(0) && !ran.out.contains("noise") && ran.err.is_empty(), "{}", ran.err);
}

#[test]
#[cfg(unix)]
fn a_name_stays_text_in_every_format() {
    let (folder, name) = (Folder::new(), "=1+1,<b>&\"x\"");
    folder.write(&format!("{name}.rhai"), "fn hold(turn) { turn.total >= 18 }");
    for command in ["dirty-dice -s", "compare dirty-dice roll-5"] {
        let json = folder.sim(&format!("{command} '{name}.rhai' -n 100 -o out.csv --plot out.svg --json"));
        assert!(json.contains(r#""=1+1,<b>&\"x\"@"#));
        assert!(rows(&folder.read("out.csv")).iter().any(|row| row["strategy"].starts_with(&format!("'{name}@"))));
        let svg = folder.read("out.svg");
        let svg = roxmltree::Document::parse(&svg).unwrap();
        assert!(svg.descendants().filter_map(|node| node.text()).any(|text| text.contains(name)));
    }
}
