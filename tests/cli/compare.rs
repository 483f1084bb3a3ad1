//! `sim compare`.

use serde_json::Value;

use crate::support::{Folder, assert_says, exact, json, rows, sim};

fn ranked(comparison: &Value) -> Vec<&str> {
    comparison["rows"].as_array().unwrap().iter().map(|row| row["strategy"].as_str().unwrap()).collect()
}

#[test]
fn a_round_robin_ranks_by_average_and_names_the_unbeaten() {
    let comparison = json("compare dirty-dice hold-at-15..25 --exact");
    assert_eq!(ranked(&comparison)[..3], ["hold-at-21", "hold-at-22", "hold-at-20"]);
    assert_eq!(comparison["unbeaten"], serde_json::json!(["hold-at-22"]));
    assert_eq!(comparison["rows"][0]["worst_opponent"], "hold-at-22");
    let pairings = comparison["pairings"].as_array().unwrap();
    assert!(pairings.len() == 55 && pairings.iter().all(|pairing| pairing["strategy"] != pairing["opponent"]));
    assert!(comparison["rows"][0]["win_rate"]["estimate"].is_null());
}

#[test]
fn a_common_opponent_gives_each_row_its_own_match() {
    let comparison = json("compare dirty-dice hold-at-11..31:10 roll-6 --opponent optimal -n 2000");
    assert_eq!(ranked(&comparison), ["hold-at-21", "roll-6", "hold-at-31", "hold-at-11"]);
    assert!((exact(&comparison["rows"][0], "win_rate") - 0.49660951999).abs() < 1e-10);
    assert_eq!(comparison["rows"][1]["win_rate"], json("dirty-dice -s roll-6 --opponent optimal -n 2000")["win_rate"]);
}

#[test]
fn the_verdict_tells_a_real_gap_from_noise() {
    assert_says(&sim("compare elimination greedy prefer-double -n 1000"), &["real, not noise"]);
    let close = sim("compare elimination greedy optimal -n 1000");
    assert_says(&close, &["cannot separate", "games would", "By the exact values, optimal has the best mean score"]);
    assert_says(
        &sim("compare elimination greedy highest-tile -n 1000"),
        &["greedy-sum and highest-tile play identically"],
    );
}

#[test]
fn best_can_mean_the_chance_of_clearing() {
    assert_eq!(ranked(&json("compare shut-the-box --exact"))[0], "optimal");
    assert_eq!(ranked(&json("compare shut-the-box --exact --rank-by clear"))[0], "optimal-clear");
}

#[test]
fn the_usual_field_suits_the_rules() {
    for (rules, thresholds) in [
        ("dirty-dice", (16..=26).step_by(1)),
        ("dirty-dice --goal 101", (1..=6).step_by(1)),
        ("pig --sides 20", (80..=120).step_by(4)),
        ("pig --sides 2 --first opponent", (1..=7).step_by(1)),
    ] {
        let comparison = json(&format!("compare {rules} -n 100"));
        let mut field: Vec<u32> =
            ranked(&comparison).iter().map(|name| name["hold-at-".len()..].parse().unwrap()).collect();
        field.sort_unstable();
        assert_eq!(field, thresholds.collect::<Vec<_>>(), "{rules}");
    }
}

#[test]
fn a_strategy_named_twice_plays_once() {
    let ran = Folder::new().run("compare pig hold-at-19..21 hold-at-20 --exact --json");
    assert_eq!(ranked(&serde_json::from_str(&ran.out).unwrap()).len(), 3);
    assert_says(&ran.err, &["hold-at-20 is named again"]);
}

#[test]
fn a_folder_is_ranked_without_its_broken_files() {
    let folder = Folder::new();
    let at_12 = "def hold(turn):\n    print('thinking')\n    return turn.total >= min(12, turn.goal - turn.score)";
    for (name, text) in [
        ("ann/bot.py", at_12),
        ("ben/bot.py", at_12),
        ("ben/bot.rhai", "fn hold(turn) { turn.total >= min(3, turn.goal - turn.score) }"),
        ("ben/cut.py", "def hold(turn):\n    return 1 / 0"),
        ("ben/notes.txt", "Due on Friday"),
        ("ben/photo.png", ""),
    ] {
        folder.write(name, text);
    }
    let ran = folder.run("compare pig ann ben/ --goal 30 --exact --json");
    let comparison: Value = serde_json::from_str(&ran.out).unwrap();
    let (rows, labels) = (&comparison["rows"], ranked(&comparison));
    let names: Vec<&str> = labels.iter().map(|label| label.split('@').next().unwrap()).collect();
    assert_eq!(names, ["ann/bot.py", "ben/bot.py", "ben/bot.rhai"]);
    assert_eq!(rows[1]["identical_to"], rows[0]["strategy"]);
    assert_eq!(rows[0]["against_optimal"], json("solve pig --goal 30 -s hold-at-12")["win_rate"]);
    let skipped = comparison["skipped"].as_array().unwrap();
    assert_eq!(
        skipped.iter().map(|file| file["path"].as_str().unwrap()).collect::<Vec<_>>(),
        ["ben/cut.py", "ben/notes.txt"]
    );
    assert_says(skipped[0]["error"].as_str().unwrap(), &["line 2", "ZeroDivisionError"]);
    assert!(!ran.err.contains("thinking"));

    assert_says(&folder.sim("compare pig ann ben --goal 30 --exact"), &["Skipped: 2 files", "v optimal", "of 1"]);
    assert_eq!(folder.run("compare pig ben ben/cut.py --goal 30 --exact").status, Some(1));
}

#[test]
fn any_comparison_can_show_perfect_play() {
    let row = &json("compare elimination greedy --exact --against-optimal")["rows"][0];
    let gap = exact(row, "mean_score") - exact(&json("solve elimination"), "mean_score");
    assert!(gap > 0.0 && (exact(row, "against_optimal") - gap).abs() < 1e-12);
    assert!(json("compare elimination greedy --exact")["rows"][0]["against_optimal"].is_null());
}

#[test]
fn the_standings_have_a_row_for_each_pupil_whose_file_works_or_not() {
    let folder = Folder::new();
    folder.write("class/ann.rhai", "fn hold(turn) { turn.total >= min(3, turn.goal - turn.score) }");
    folder.write("class/ben.rhai", "fn hold(turn) { turn.total >= min(12, turn.goal - turn.score) }");
    folder.write("class/cy.rhai", "fn hold(turn) { turn.total >= ");
    folder.sim("compare pig class --goal 30 --exact --standings marks.csv");
    let text = folder.read("marks.csv");
    assert!(text.starts_with("file,strategy,rank,result,against_optimal,error,finding\n"));
    let [ben, ann, cy] = &rows(&text)[..] else { panic!("{text}") };
    for (row, file, rank, own, other) in [(ben, "ben", "1", 12, 3), (ann, "ann", "2", 3, 12)] {
        assert_eq!([&row["file"], &row["rank"], &row["error"]], [&format!("class/{file}.rhai"), rank, ""]);
        for (column, opponent) in [("result", format!("hold-at-{other}")), ("against_optimal", "optimal".into())] {
            let solved = json(&format!("solve pig --goal 30 -s hold-at-{own} --opponent {opponent}"));
            assert!((row[column].parse::<f64>().unwrap() - exact(&solved, "win_rate")).abs() < 1e-12, "{column}");
        }
        assert!(row["finding"].contains("too early"), "{text}");
        assert_says(&sim(&format!("review pig --goal 30 -s hold-at-{own}")).to_lowercase(), &[&row["finding"]]);
    }
    assert_eq!(cy["file"], "class/cy.rhai");
    assert_says(&cy["error"], &["line 1", "syntax error"]);
    assert!(["strategy", "rank", "result", "against_optimal", "finding"].iter().all(|&it| cy[it].is_empty()));
}

#[test]
fn a_hash_is_shown_only_where_two_names_clash() {
    let folder = Folder::new();
    for (name, total) in [("old/jo", 5), ("new/jo", 9), ("new/al", 12)] {
        folder.write(&format!("{name}.rhai"), format!("fn hold(turn) {{ turn.total >= {total} }}"));
    }
    let game = "two-dice-pig --goal 20";
    let shown =
        |arguments: &str| [folder.sim(&format!("{arguments} -o x.csv --plot x.svg")), folder.read("x.svg")].concat();
    let apart = shown(&format!("{game} -s old/jo.rhai --opponent new/al.rhai -n 10"));
    assert!(apart.contains("jo against al") && !apart.contains('@') && !apart.contains("throws="), "{apart}");
    assert_says(&folder.read("x.csv"), &["jo@", "al@", "throws="]);

    let clash = format!("{game} -s old/jo.rhai --opponent new/jo.rhai -n 10");
    let labels = folder.json(&clash);
    let [old, new] = ["strategy", "opponent"].map(|key| labels[key].as_str().unwrap());
    assert_eq!(shown(&clash).matches(&format!("{old} against {new}")).count(), 2);

    let ranked = shown(&format!("compare {game} old/jo.rhai new/al.rhai --opponent new/jo.rhai --exact"));
    assert!(ranked.contains(old) && ranked.contains(new) && !ranked.contains("al@"), "{ranked}");
}
