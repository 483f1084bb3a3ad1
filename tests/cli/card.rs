//! `sim card`.

use crate::support::{Folder, assert_says, exact, json, sim};

/// Checks that the card's script gives the card's figures, and returns them.
fn card_and_script(game: &str, flags: &str, figures: &[&str]) -> serde_json::Value {
    let folder = Folder::new();
    let card = folder.json(&format!("card {game} {flags} --script card.rhai"));
    let played = folder.json(&format!("solve {game} --strategy card.rhai"));
    figures.iter().for_each(|figure| assert_eq!(exact(&card, figure), exact(&played, figure), "{game}: {figure}"));
    card
}

#[test]
fn a_tile_card_beats_or_ties_every_simple_strategy() {
    for game in ["elimination --tiles 9 --face-move one", "shut-the-box --one-die high-shut"] {
        let simple = json(&format!("compare {game} greedy-sum prefer-double highest-tile random --exact"));
        let figures = ["mean_score", "clear_rate"];
        let [low, clear] = ["", "--rank-by clear"].map(|flags| card_and_script(game, flags, &figures));
        assert_eq!(low["card"]["weights"].as_array().unwrap().len(), 9);
        for row in simple["rows"].as_array().unwrap() {
            assert!(exact(&low, "mean_score") <= exact(row, "mean_score"), "{game}");
            assert!(exact(&clear, "clear_rate") >= exact(row, "clear_rate"), "{game}");
        }
    }
}

#[test]
fn a_card_states_its_cost_and_does_not_claim_to_be_best() {
    let gap = exact(&json("card shut-the-box"), "gap");
    assert_says(&sim("card shut-the-box"), &[&format!("gives up {gap:.3} points a game"), "not proved best"]);
}
