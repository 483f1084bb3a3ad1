//! What other programs rely on: a seed's results, the CSV columns and the JSON keys.
//!
//! A later release may add a key, or a column at the end. Nothing here may change.

use serde_json::Value;

use crate::support::{json, rows, sim};

#[track_caller]
fn assert_keys(object: &Value, keys: &str) {
    for key in keys.split_whitespace() {
        assert!(key.split('.').try_fold(object, |object, part| object.get(part)).is_some(), "no {key} in {object}");
    }
}

#[test]
fn a_seed_gives_the_games_that_it_always_has() {
    assert_eq!(sim("elimination -n 5 --log -"), "game,score\n0,40\n1,45\n2,32\n3,35\n4,68\n");
    let log = "game,score,result,first,turns\n0,104,won,opponent,40\n1,101,won,player,13\n2,61,lost,opponent,15\n";
    let opponent_scores = log.lines().zip(["opponent_score", "84", "63", "101"]);
    assert_eq!(
        sim("pig -n 3 --log -"),
        opponent_scores.map(|(row, last)| format!("{row},{last}\n")).collect::<String>()
    );

    for (run, sum_of_scores) in [
        ("elimination", 4_459_795),
        ("elimination -s random --sides 8", 4_821_763),
        ("shut-the-box -s optimal --one-die high-shut", 1_100_467),
        ("shut-the-box -s optimal-clear --scoring digits", 1_908_113_656),
        ("dirty-dice --opponent hold-at-15", 13_032_670),
        ("dirty-dice -s optimal --opponent random", 20_170_134),
        ("pig -s best-response --opponent roll-5", 7_797_948),
        ("pig -s hold-at-150 --sides 20 --goal 300", 30_573_700),
    ] {
        let scores = rows(&sim(&format!("{run} -n 100000 --seed 7 -o -")));
        let sum = scores.iter().map(|row| row["score"].parse::<i64>().unwrap() * row["count"].parse::<i64>().unwrap());
        assert_eq!(sum.sum::<i64>(), sum_of_scores, "{run}");
    }
}

#[test]
fn the_score_csv() {
    let header = "score,count,frequency,exact,game,rules,strategy,opponent,seed,games,max_turns\n";
    let run = "elimination,tiles=2 sides=2 scoring=sum,greedy-sum,";
    let played = format!("{header}0,5,0.625,0.5,{run},1,8,\n1,0,0.0,0.25,{run},1,8,\n3,3,0.375,0.25,{run},1,8,\n");
    assert_eq!(sim("elimination --tiles 2 --sides 2 -n 8 -o -"), played);
    let solved = format!("{header}0,,,0.5,{run},,,\n1,,,0.25,{run},,,\n3,,,0.25,{run},,,\n");
    assert_eq!(sim("solve elimination --tiles 2 --sides 2 -s greedy -o -"), solved);

    let scores = sim("dirty-dice --opponent roll-6 -n 8 -o -");
    let run =
        "dirty-dice,start=100 goal=200 sides=6 bust-face=3 bust-points=3 first=random,hold-at-21,roll-6,1,8,1000000";
    assert!(scores.starts_with(header) && scores.lines().skip(1).all(|row| row.ends_with(run)), "{scores}");
    assert_eq!(rows(&scores).len(), 12, "a score with an exact chance has a row, even if no game ended on it");
}

#[test]
fn the_comparison_csv() {
    let csv = sim("compare pig hold-at-19..20 -n 100 -o -");
    assert!(csv.starts_with("strategy,opponent,figure,estimate,low,high,exact,game,rules,seed,games,max_turns\n"));
    let labels: Vec<String> =
        rows(&csv).iter().map(|row| [&*row["strategy"], &row["opponent"], &row["figure"]].join(" ")).collect();
    let pairs = ["hold-at-20 field", "hold-at-20 hold-at-19", "hold-at-19 field", "hold-at-19 hold-at-20"];
    let figures = ["win_rate", "win_rate_first", "win_rate_second", "mean_score", "mean_turns"];
    assert_eq!(labels, pairs.map(|pair| figures.map(|figure| format!("{pair} {figure}"))).concat());
}

#[test]
fn the_policy_csv() {
    let run = "shut-the-box,tiles=3 sides=2 scoring=sum one-die=high-shut";
    let table = sim("solve shut-the-box --tiles 3 --sides 2 --one-die high-shut -s greedy --policy -");
    assert!(table.starts_with(&format!("open,throw,choice,game,rules\n1+2+3,3,3,{run}\n")), "{table}");
    assert!(table.ends_with(&format!("\n1,before,one die,{run}\n")), "{table}");

    let run = "pig,start=0 goal=100 sides=6 bust-face=1 bust-points=0";
    let start =
        format!("score,opponent,total_from,total_to,choice,game,rules\n0,0,1,19,roll,{run}\n0,0,20,99,hold,{run}\n");
    assert!(sim("solve pig -s hold-at-20 --policy -").starts_with(&start));
}

#[test]
fn the_json_of_a_run_and_of_a_solution() {
    let run = "game rules strategy games seed unfinished output mean_score.estimate mean_score.low mean_score.high
        mean_score.exact score_spread.estimate score_spread.exact score_quantiles.min score_quantiles.p5
        score_quantiles.p25 score_quantiles.median score_quantiles.p75 score_quantiles.p95 score_quantiles.p99
        score_quantiles.max";
    assert_keys(&json("elimination -n 10"), &format!("{run} clear_rate.estimate clear_fraction best_game"));
    let jeopardy = "opponent win_rate.exact win_rate_first.exact win_rate_second.exact mean_turns.exact";
    assert_keys(&json("pig -n 10"), &format!("{run} {jeopardy} max_turns turn_quantiles.median"));
    assert_keys(&json("solve elimination"), "game rules strategy mean_score.exact clear_rate.exact clear_fraction");
    assert_keys(&json("solve dirty-dice"), &format!("strategy mean_score.exact {jeopardy}"));
    assert_keys(&json("solve dirty-dice --turn"), "mean_gain.exact bust_rate.exact");
}

#[test]
fn the_json_of_a_comparison() {
    let (tiles, pig) = (json("compare elimination -n 100"), json("compare pig hold-at-19..20 -n 100"));
    for comparison in [&tiles, &pig] {
        assert_keys(comparison, "game rules games seed unfinished ranked_by rows verdict output");
        assert_keys(
            &comparison["rows"][1],
            "strategy mean_score.estimate gap.estimate gap.low gap.high gap.exact gap_is_real",
        );
    }
    assert_keys(&tiles["rows"][2], "clear_rate.exact identical_to");
    assert_keys(&pig, "pairings unbeaten max_turns");
    assert_keys(&pig["rows"][0], "win_rate win_rate_first win_rate_second mean_turns worst_opponent");
    assert_keys(&pig["pairings"][0], "strategy opponent win_rate.estimate win_rate.exact");
}

#[test]
fn the_json_of_advice_and_of_a_replay() {
    assert_keys(
        &json("advise elimination --dice 2,3")["choices"][1],
        "choice mean_score.exact clear_rate.exact cost.exact",
    );
    assert_keys(&json("advise dirty-dice --total 10")["choices"][1], "choice win_rate.exact cost.exact");
    assert_keys(&json("replay pig"), "game rules strategy opponent seed number score result first turns");
}
