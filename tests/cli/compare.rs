//! `sim compare`.

use serde_json::Value;

use crate::support::{Folder, assert_says, exact, json, sim};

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
    for rules in ["dirty-dice", "dirty-dice --goal 101", "pig --sides 20", "pig --sides 2 --first opponent"] {
        assert!(ranked(&json(&format!("compare {rules} -n 100"))).len() >= 6, "{rules}");
    }
}

#[test]
fn a_strategy_named_twice_plays_once() {
    let ran = Folder::new().run("compare pig hold-at-19..21 hold-at-20 --exact --json");
    assert_eq!(ranked(&serde_json::from_str(&ran.out).unwrap()).len(), 3);
    assert_says(&ran.err, &["hold-at-20 is named again"]);
}
