//! `sim solve` and `sim advise`.

use crate::support::{Folder, assert_says, exact, json, rows, sim};

#[test]
fn every_figure_of_a_separate_solver_holds() {
    for row in rows(include_str!("../data/exact.csv")) {
        let (ours, theirs) = (exact(&json(&format!("solve {}", row["arguments"])), &row["figure"]), &row["exact"]);
        assert!((ours / theirs.parse::<f64>().unwrap() - 1.0).abs() < 1e-9, "{row:?} gave {ours}");
    }
}

#[test]
fn the_chance_of_clearing_is_given_as_odds_and_as_a_fraction() {
    let summary = sim("solve shut-the-box --one-die low-total --strategy optimal-clear");
    assert_says(&summary, &["1 in 10.2", "956177159/9795520512"]);
}

#[test]
fn one_turn_has_its_own_distribution() {
    let turn = json("solve pig --strategy hold-at-20 --turn");
    assert_eq!(format!("{:.6} {:.6}", exact(&turn, "bust_rate"), exact(&turn, "mean_gain")), "0.624541 8.141795");
    let gains = rows(&sim("solve pig --strategy hold-at-20 --turn -o -"));
    assert_eq!(gains.iter().map(|row| &row["score"]).collect::<Vec<_>>(), ["0", "20", "21", "22", "23", "24", "25"]);
}

#[test]
fn a_guide_fits_a_screen_and_ends_with_a_command_that_works() {
    for game in ["elimination", "shut-the-box --one-die high-shut", "dirty-dice", "dirty-dice --goal 400", "pig"] {
        let guide = sim(&format!("solve {game}"));
        assert!(guide.contains("How to play") && guide.lines().count() <= 40, "{guide}");
        let command = guide.lines().last().unwrap().trim().strip_prefix("sim compare ").unwrap();
        assert_says(&sim(&format!("compare {command} --exact")), &["Verdict"]);
    }
}

#[test]
fn advice_puts_the_best_choice_first() {
    let choices = |arguments| {
        let advice = json(&format!("advise {arguments}"));
        advice["choices"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["choice"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(choices("elimination --open 1,2,3,5,9 --dice 2,3"), ["2+3", "5"]);
    assert_eq!(choices("elimination --dice 1,1"), ["2"]);
    assert!(choices("elimination --open 1,12 --dice 3,3").is_empty());
    assert_eq!(choices("shut-the-box --one-die high-shut --open 1"), ["one die", "two dice"]);
    assert_eq!(choices("dirty-dice --score 170 --total 19"), ["hold", "roll"]);
    assert_eq!(choices("dirty-dice --score 170 --total 20"), ["roll", "hold"]);
    assert_eq!(choices("pig --score 95 --opponent-score 99 --total 6"), ["hold", "roll"]);
}

#[test]
fn advice_at_the_start_is_the_value_of_the_game() {
    let best = |arguments: &str, figure| exact(&json(&format!("advise {arguments}"))["choices"][0], figure);
    assert!((best("pig", "win_rate") - 0.530592725274).abs() < 1e-11);
    assert!((best("shut-the-box", "mean_score") - 11.1575084442).abs() < 1e-9);
    assert!((best("shut-the-box --rank-by clear", "clear_rate") - 0.0714316223056).abs() < 1e-12);
}

#[test]
fn solving_writes_no_file_unasked() {
    let folder = Folder::new();
    folder.sim("solve elimination");
    assert!(folder.list(".").is_empty());
}

#[test]
fn pigs_guide_owns_up_to_its_rounding_and_exceptions_and_their_cost() {
    let (folder, guide) = (Folder::new(), sim("solve pig"));
    let rows = guide.lines().skip_while(|line| !line.starts_with("you \\")).skip(1).take(10);
    let rows: Vec<Vec<u32>> =
        rows.map(|row| row.split_whitespace().skip(1).map(|it| it.parse().unwrap_or(100)).collect()).collect();
    let holds = "turn.total >= table[min((turn.score + 5) / 10, 9)][min((turn.opponent + 5) / 10, 9)]";
    folder.write("guide.rhai", format!("fn hold(turn) {{ let table = {rows:?}; {holds} }}"));
    let rate = 100.0 * exact(&folder.json("solve pig -s guide.rhai --as-written=false"), "win_rate");
    assert_says(&guide, &["Round both scores to the nearest", "111 pairs of scores", &format!("you win {rate:.2}%")]);
}
