//! `sim review`, and the line on how far a strategy is from perfect.

use serde_json::Value;

use crate::support::{Folder, assert_says, exact, json, rows, sim};

/// Checks that the positions and the findings both add up to the gap, and that it is the true one.
fn review(arguments: &str) -> Value {
    let folder = Folder::new();
    folder.write(
        "keep.toml",
        r#"goal = 15
        dice = 2
        sides = 4
        keep = [{ with = "1", points = 3 }, { with = "2", points = 1 }]"#,
    );
    let review = folder.json(&format!("review {arguments} -o losses.csv"));
    let number = |row: &std::collections::HashMap<String, String>, column: &str| row[column].parse::<f64>().unwrap();
    let (positions, gap) = (rows(&folder.read("losses.csv")), exact(&review, "gap"));
    assert!(positions.iter().all(|row| number(row, "visits") * number(row, "cost") == number(row, "loss")));
    assert!(positions.iter().map(|row| -number(row, "loss")).is_sorted());

    let own = exact(&review, review["ranked_by"].as_str().unwrap());
    let findings = review["findings"].as_array().unwrap().iter().map(|it| it["loss"].as_f64().unwrap());
    for sum in [
        positions.iter().map(|row| number(row, "loss")).sum(),
        findings.sum(),
        (own - exact(&review, "yardstick")).abs(),
    ] {
        assert!((sum - gap).abs() <= 1e-9 * gap + 1e-13, "{arguments}: {sum} is not {gap}");
    }
    review
}

#[test]
fn a_tile_strategys_losses_add_up_to_its_gap() {
    let greedy = review("elimination -s greedy");
    let best = exact(&json("solve elimination"), "mean_score");
    assert!((exact(&greedy, "gap") - (exact(&greedy, "mean_score") - best)).abs() < 1e-11);
    let first = &greedy["positions"][0];
    assert!(["open", "throw", "choice", "best"].iter().all(|key| first[key].is_string()), "{first}");
    assert!(exact(&review("shut-the-box -s random --one-die high-shut --rank-by clear"), "gap") > 0.05);
}

#[test]
fn perfect_play_loses_nothing() {
    assert_eq!(exact(&review("shut-the-box -s optimal"), "gap"), 0.0);
    assert_says(&sim("review shut-the-box -s optimal"), &["It loses nothing"]);
}

#[test]
fn a_users_strategy_is_told_how_far_it_is_from_perfect() {
    let folder = Folder::new();
    folder.write("tiles.rhai", "fn choose(open, moves) { moves[0] }");
    folder.write("pig.rhai", "fn hold(turn) { turn.total >= min(25, turn.goal - turn.score) }");
    assert_says(&folder.sim("elimination -s tiles.rhai -n 100"), &["it gives up 0.0125 points a game"]);
    assert_says(&folder.sim("pig -s pig.rhai -n 100"), &["it gives up 4.32% of all games"]);
    let solved = folder.json("solve pig -s pig.rhai --opponent hold-at-20");
    assert!((exact(&solved, "gap_to_perfect") - 0.0431505436925).abs() < 1e-12);
    assert!(!sim("elimination -n 100").contains("perfect"));
}

#[test]
fn pigs_gaps_match_a_separate_solver() {
    let bold = review("pig -s hold-at-25 --opponent hold-at-20");
    assert!((exact(&bold, "gap") - 0.0431505436925).abs() < 1e-12);
    assert_says(
        bold["findings"][0]["finding"].as_str().unwrap(),
        &["holds too early once the opponent has 80 or more"],
    );
    assert!((exact(&review("pig -s hold-at-20"), "exploitability") - 0.0548747968142).abs() < 1e-12);
}

#[test]
fn losses_add_up_under_every_kind_of_rule() {
    for arguments in [
        "dirty-dice --goal 140 -s roll-3 --first opponent --head-start 3",
        "pig --goal 30 -s random --opponent roll-2",
        "pig --goal 40 --players 1 -s hold-at-9",
        "pig --goal 30 --ending last-turn -s hold-at-12",
        "two-dice-pig --goal 30 -s hold-at-12 --opponent hold-at-25",
        "two-dice-pig --goal 30 --players 1 -s roll-2",
        "great-rolled-ones --goal 20 -s hold-at-10",
        "farkle --goal 800 -s random",
        "keep.toml --ending last-turn --opening 4 -s best-turn --opponent hold-at-6",
    ] {
        assert!(exact(&review(arguments), "gap") > 1e-3, "{arguments}");
    }
    assert_eq!(exact(&review("great-rolled-ones --goal 20 -s optimal"), "gap"), 0.0);
}

#[test]
fn a_positions_cost_is_the_one_that_advise_gives() {
    let worst = &json("review pig --goal 40 -s hold-at-10")["positions"][0];
    let place = format!("--score {} --opponent-score {} --total {}", worst["score"], worst["opponent"], worst["total"]);
    let choices = &json(&format!("advise pig --goal 40 {place}"))["choices"];
    assert_eq!([&choices[0]["choice"], &choices[1]["choice"]], [&worst["best"], &worst["choice"]]);
    assert!((exact(&choices[1], "cost") - worst["cost"].as_f64().unwrap()).abs() < 1e-14);
}
