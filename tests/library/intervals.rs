//! A 95% interval holds the exact value about 95% of the time.

use sim_engine::jeopardy::{self, Game, Matches, Policy};
use sim_engine::{Estimate, Gaps, Measure, Run, tiles};

use crate::support::{Style, assert_close};
use crate::tile_support::tile_policy;

const SEEDS: u64 = 1000;

/// The share of seeds for which `covers` holds. At 95%, its standard error is 0.7%.
fn coverage(covers: impl Fn(Run<'static>) -> bool) -> f64 {
    (0..SEEDS).filter(|&seed| covers(Run::new(400).seed(seed))).count() as f64 / SEEDS as f64
}

#[track_caller]
fn assert_about_95(coverage: f64) {
    assert!((0.928..=0.972).contains(&coverage), "{coverage}");
}

fn holds(estimate: Estimate, exact: f64) -> bool {
    estimate.interval.unwrap().contains(exact)
}

fn all_gaps_hold(gaps: &Gaps, exact: &[f64]) -> bool {
    let holds = |a, b| gaps.between(a, b).unwrap().interval.unwrap().contains(exact[a] - exact[b]);
    (0..exact.len()).all(|a| (0..a).all(|b| holds(a, b)))
}

fn thresholds(first: jeopardy::First) -> Vec<Policy> {
    let rules = Game::Pig.rules().goal(40).first(first).build().unwrap();
    (14..=24).step_by(2).map(|total| Style::HoldAt(total).policy(&rules)).collect()
}

#[test]
fn for_one_tile_strategy() {
    let policy = tile_policy(&tiles::Rules::shut_the_box(), 0);
    for (measure, exact) in tiles::evaluate(&policy).figures() {
        assert_about_95(coverage(|run| holds(tiles::simulate(&policy, &run).unwrap().figures()[&measure], exact)));
    }
}

#[test]
fn for_one_match() {
    let policies = thresholds(jeopardy::First::Random);
    let policies = [&policies[0], &policies[5]];
    for (measure, exact) in jeopardy::evaluate(policies, &()).unwrap().figures() {
        assert_about_95(coverage(|run| holds(jeopardy::simulate(policies, &run).unwrap().figures()[&measure], exact)));
    }
}

#[test]
fn for_a_round_robins_averages_and_gaps() {
    for first in [jeopardy::First::Random, jeopardy::First::Player] {
        let policies = thresholds(first);
        let average = |player: &Policy| {
            let wins = |opponent| jeopardy::evaluate([player, opponent], &()).unwrap().figures()[&Measure::WinRate];
            policies.iter().filter(|&opponent| opponent != player).map(wins).sum::<f64>() / 5.0
        };
        let exact: Vec<f64> = policies.iter().map(average).collect();
        let field = Matches::round_robin(&policies.iter().collect::<Vec<_>>()).unwrap();
        let compare = |run| jeopardy::compare(&field, &run).unwrap();
        assert_about_95(coverage(|run| holds(compare(run).rows[2][&Measure::WinRate], exact[2])));
        assert!(coverage(|run| all_gaps_hold(&compare(run).gaps, &exact)) >= 0.94);
    }
}

#[test]
fn for_the_gap_between_tile_strategies() {
    let policies = [0, 1].map(|which| tile_policy(&tiles::Rules::shut_the_box(), which));
    let exact = policies.each_ref().map(|policy| tiles::evaluate(policy).scores.mean());
    let gaps = |run| tiles::compare(&policies.each_ref(), sim_engine::Aim::Mean, &run).unwrap().gaps;
    assert_about_95(coverage(|run| all_gaps_hold(&gaps(run), &exact)));
}

#[test]
fn shared_dice_narrow_the_gap_between_close_strategies() {
    let [a, b] = [21, 22].map(|total| Style::HoldAt(total).policy(&jeopardy::Rules::dirty_dice()));
    let played = jeopardy::compare(&Matches::against(&[&a, &b], &a).unwrap(), &Run::new(20_000)).unwrap();
    let (gap, [first, second]) =
        (played.gaps.between(0, 1).unwrap(), [0, 1].map(|at| played.rows[at][&Measure::WinRate]));
    assert_close(gap.value, first.value - second.value, 1e-9);
    // On separate dice it would be 1.41 times one strategy's margin.
    assert!(gap.interval.unwrap().margin() < 0.6 * first.interval.unwrap().margin());
}
