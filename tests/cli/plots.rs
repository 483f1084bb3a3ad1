//! `--plot`.

use crate::support::{Folder, assert_says, exact, json};

/// The words in the picture of a command.
fn words(arguments: &str) -> String {
    words_of(&format!("{arguments} --plot picture.svg"))
}

fn words_of(arguments: &str) -> String {
    words_in(&Folder::new(), arguments)
}

fn words_in(folder: &Folder, arguments: &str) -> String {
    folder.sim(arguments);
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
        ("dirty-dice -n 1000", ["hold-at-21 against hold-at-21", "share of games", "last, simulated", "seat, exact"]),
        ("compare pig hold-at-15..25 --opponent optimal -n 1000", ["optimal", "win rate", "95% interval", "exact"]),
        ("compare dirty-dice hold-at-1..40 --exact", ["round robin", "win rate", "opponent", "hold-at-40"]),
        ("compare shut-the-box -n 1000", ["Shut the Box", "share of games", "greedy-sum", "optimal-clear"]),
        ("review shut-the-box", ["where greedy-sum loses", "share of the gap", "tiles open", "too high a tile"]),
        ("sweep dirty-dice --vary goal=120,140", ["seat 1 wins", "mean turns", "exact", "fairest: goal=140"]),
        ("card shut-the-box", ["Shut the Box", "tile", "worth", "not proved best"]),
        ("solve dirty-dice", ["Dirty Dice", "turn total", "roll", "hold"]),
        ("solve pig", ["Pig", "your score", "opponent", "hold"]),
        ("solve elimination", ["Elimination: optimal", "score", "share of games", "exact"]),
    ] {
        assert_says(&words(arguments).to_lowercase(), &phrases.map(str::to_lowercase).each_ref().map(String::as_str));
    }
}

#[test]
fn exact_and_simulated_values_are_told_apart() {
    assert_says(&words("elimination -n 1000"), &["exact mean score 44.6", "simulated: 1,000 games"]);
    assert_says(&words("compare elimination -n 1000"), &["share of games, simulated", "exact mean score 44.59"]);
    assert_says(&words("pig --goal 5000 -n 10"), &["Who wins from each seat, simulated"]);
    let solved = words("compare pig hold-at-20 hold-at-25 --opponent optimal --exact");
    assert_says(&solved, &["exact", "47.89%", "46.01%"]);
    assert!(!solved.contains("simulated"));
}

#[test]
fn pigs_map_has_a_label_on_each_contour() {
    let words = words("solve pig");
    let (_, labels) = words.split_once("The opponent's score").unwrap();
    for level in (10..=45).step_by(5) {
        assert!(labels.split_whitespace().any(|label| label == level.to_string()), "{level} is not among {labels}");
    }
}

#[test]
fn the_estimate_is_followed_to_the_last_game() {
    let words = words_of("elimination -n 20000 --convergence picture.svg");
    let estimate = json("elimination -n 20000")["mean_score"]["estimate"].as_f64().unwrap();
    assert_says(&words, &[&format!("ending on {estimate:.2}"), "exact: 44.6", "95% interval", "100 1,000 10,000"]);
}

#[test]
fn the_smallest_and_oddest_results_can_be_drawn() {
    for (arguments, phrases) in [
        ("elimination --tiles 1 -n 1", ["simulated: 1 game,", "exact mean score 1;"]),
        ("elimination --scoring digits -n 100", ["Digits in the score", "simulated: 100 games"]),
        ("pig --max-turns 1 -n 10", ["No game was finished", "10 games, seed 1"]),
        ("solve pig --goal 1", ["how optimal plays", "a win"]),
        ("solve dirty-dice --goal 101", ["Turn total", "hold, and win"]),
        ("solve farkle --goal 600", ["6 dice", "1 die"]),
        ("solve pig --players 1 --goal 30", ["Turn total", "Your score"]),
        ("review pig --goal 30", ["The opponent's score", "Holds too early"]),
        ("card pig --goal 30", ["Your score", "against optimal"]),
        ("solve pig -s random --turn", ["Gain", "Share of turns"]),
        ("compare elimination greedy -n 1", ["greedy-sum", "exact mean score 44.60"]),
        ("compare pig roll-3 --opponent random -n 1", ["roll-3", "Win rate against random"]),
        ("compare pig hold-at-200..202 --max-turns 1 -n 1", ["hold-at-202", "Win rate over the field"]),
        ("review elimination -s optimal", ["It loses nowhere", "0 points a game"]),
        ("sweep elimination --vary tiles=1", ["by tiles", "Mean score"]),
        ("sweep pig --vary goal=1 --vary sides=1,2", ["Seat 1 wins, exact", "fairest: goal=1 sides=2"]),
        ("card elimination --tiles 1", ["Worth", "as good as perfect play"]),
    ] {
        assert_says(&words(arguments), &phrases);
    }
    assert_says(&words_of("elimination -n 1 --convergence picture.svg"), &["1 game, seed 1", "Games played"]);
}

#[test]
fn a_match_shows_who_wins_from_each_seat_and_how_long_it_lasts() {
    let game = "dirty-dice --goal 130 -s hold-at-21 --opponent hold-at-9 -n 1000";
    let (figures, drawn) = (json(game), words(game));
    assert_says(&drawn, &["Who wins from each seat, exact", "How long games last, simulated"]);
    for (figure, names) in [
        ("win_rate_first", ["hold-at-21, first", "hold-at-9, second"]),
        ("win_rate_second", ["hold-at-21, second", "hold-at-9, first"]),
    ] {
        let percent = 100.0 * exact(&figures, figure);
        assert_says(&drawn, &[names[0], names[1], &format!("{percent:.2}%"), &format!("{:.2}%", 100.0 - percent)]);
    }
    assert_says(&words("pig --players 3 -n 100"), &["Who wins from each seat, simulated", "Seat 1", "Seat 3"]);
}

#[test]
fn balance_is_drawn_in_one_picture() {
    assert_says(&words("balance pig --goal 30 -n 500"), &["Pig", "Seat 1", "Seat 2", "Rounds", "random", "optimal"]);
    assert_says(&words("balance elimination -n 1"), &["Elimination", "random", "optimal"]);
}

#[cfg(unix)]
#[test]
fn a_leaderboard_has_each_rank_and_keeps_names_as_text() {
    let folder = Folder::new();
    folder.write("class/<b>Al&Jo.rhai", "fn hold(turn) { turn.total >= min(12, turn.goal - turn.score) }");
    folder.write("class/ben.rhai", "fn hold(turn) { turn.total >= min(3, turn.goal - turn.score) }");
    folder.write("class/cy.rhai", "fn hold(");
    assert_says(
        &words_in(&folder, "compare pig class --goal 30 --exact --leaderboard picture.svg"),
        &["Pig: leaderboard", "1. <b>Al&Jo", "91.74%", "2. ben", "8.26%", "1 file could not play"],
    );
}
