//! `sim card`.

use crate::support::{Folder, assert_says, exact, json, rows, sim};

/// Checks that the card's script gives the card's figures, and returns them.
fn card_and_script(game: &str, flags: &str, figures: &[&str]) -> serde_json::Value {
    let folder = Folder::new();
    let card = folder.json(&format!("card {game} {flags} --script card.rhai"));
    let played = folder.json(&format!("solve {game} --strategy card.rhai"));
    figures.iter().for_each(|figure| {
        assert!((exact(&card, figure) / exact(&played, figure) - 1.0).abs() < 1e-13, "{game}: {figure}")
    });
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

#[test]
fn pigs_cards_come_close_to_perfect_play() {
    let usual = card_and_script("pig", "", &["win_rate", "mean_turns"]);
    assert!(exact(&usual, "win_rate") >= 0.4935);
    assert!((exact(&usual, "win_rate") + exact(&usual, "gap") - 0.5).abs() < 1e-12);
    assert!(["score_bands", "opponent_bands"].iter().all(|it| usual["card"][it].as_array().unwrap().len() <= 4));
    assert!(exact(&json("card pig --size 6"), "win_rate") >= 0.498);
}

#[test]
fn a_card_of_one_cell_is_the_best_fixed_threshold() {
    assert_eq!(json("card pig --size 1")["card"]["thresholds"], serde_json::json!([[25]]));
}

#[test]
fn every_kind_of_card_is_a_script_with_the_same_figures() {
    for (game, columns) in [
        ("dirty-dice --goal 160", 1),
        ("pig --players 1", 1),
        ("two-dice-pig --goal 30 --opponent hold-at-20", 2),
        ("great-rolled-ones --goal 30", 3),
        ("farkle --goal 1000", 6),
    ] {
        let card = card_and_script(game, "--size 2", &["mean_turns", "mean_score"]);
        let rows = card["card"]["thresholds"].as_array().unwrap();
        assert!(rows.len() <= 2 && rows.iter().all(|row| row.as_array().unwrap().len() <= columns), "{game}");
    }
}

#[test]
fn a_card_is_the_same_on_any_number_of_threads() {
    assert_eq!(sim("card pig --goal 50 --threads 1"), sim("card pig --goal 50 --threads 3"));
}

#[test]
fn a_card_has_no_threshold_where_hot_dice_must_be_thrown() {
    let game = "farkle --goal 600 --hot-dice must";
    let card = card_and_script(game, "", &["win_rate", "mean_turns"]);
    assert!(card["card"]["bonuses"].as_array().unwrap().iter().any(|it| it["bonus"] != 0), "{card}");
    let folder = Folder::new();
    assert_says(&folder.sim(&format!("card {game} -o card.csv")), &["Once you have kept every die, you must roll."]);
    let table = rows(&folder.read("card.csv"));
    assert_eq!(table.iter().find(|row| row["dice"] == "6").unwrap()["hold_at"], "");
}

#[test]
fn three_players_get_the_card_for_two_and_are_told_so() {
    let game = "card pig --goal 30 --size 2";
    let [two, three] = ["", "--players 3 --head-start 0,1,2"].map(|flags| json(&format!("{game} {flags}")));
    assert_eq!((&three["card"], &three["win_rate"]), (&two["card"], &two["win_rate"]));
    assert!(three["figures_for_players"] == 2 && two.get("figures_for_players").is_none());
    assert_says(&sim(&format!("{game} --players 3")), &["This is the card for two players"]);
}
