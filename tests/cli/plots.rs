//! `--plot`.

use crate::support::{Folder, assert_says};

/// The words in the picture of a command.
fn words(arguments: &str) -> String {
    let folder = Folder::new();
    folder.sim(&format!("{arguments} --plot picture.svg"));
    let svg = folder.read("picture.svg");
    assert!(!svg.contains("NaN") && !svg.contains("2147483647"), "{arguments}");
    let svg = roxmltree::Document::parse(&svg).unwrap();
    svg.descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_picture_has_a_title_axes_and_a_legend() {
    for (arguments, phrases) in [
        ("elimination -n 1000", ["Elimination: greedy-sum", "share of games", "simulated", "exact"]),
        ("dirty-dice -n 1000", ["hold-at-21 against hold-at-21", "share of games", "simulated", "exact"]),
        ("compare pig hold-at-15..25 --opponent optimal -n 1000", ["optimal", "win rate", "95% interval", "exact"]),
        ("compare dirty-dice hold-at-1..40 --exact", ["round robin", "win rate", "opponent", "hold-at-40"]),
        ("compare shut-the-box -n 1000", ["Shut the Box", "share of games", "greedy-sum", "optimal-clear"]),
        ("solve dirty-dice", ["Dirty Dice", "turn total", "roll", "hold"]),
        ("solve pig", ["Pig", "your score", "opponent", "hold"]),
        ("solve elimination", ["Elimination: optimal", "score", "share of games", "exact"]),
    ] {
        assert_says(&words(arguments).to_lowercase(), &phrases.map(str::to_lowercase).each_ref().map(String::as_str));
    }
}

#[test]
fn the_smallest_and_oddest_results_can_be_drawn() {
    for arguments in [
        "elimination --tiles 1 -n 1",
        "elimination --scoring digits -n 100",
        "pig --max-turns 1 -n 10",
        "solve pig --goal 1",
        "solve dirty-dice --goal 101",
        "solve pig -s random --turn",
        "compare elimination greedy -n 1",
        "compare pig roll-3 --opponent random -n 1",
        "compare pig hold-at-200..202 --max-turns 1 -n 1",
    ] {
        assert_says(&words(arguments), &["sides=6"]);
    }
}
