//! Playing games, and charging each choice its exact cost against the best play.
//!
//! The mean of a game's costs is the gap between the two mean scores. What the dice do after a choice does not
//! enter its cost, so for a fair strategy it has far less noise than a score has.

use std::ops::Range;

use super::batch::{self, ASKED_GAMES, Batch};
use super::mistakes::{Mistake, MistakeGroup, Mistakes, UNITS};
use super::{Simulation, Tally, unless_stopped};
use crate::scorecard::solver::LANES;
use crate::scorecard::{Policy, Solution};
use crate::stats::Sample;
use crate::{Error, Estimate, Interval, Measure, Result, Run};

/// Where a policy lost in some games.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// What the games gave.
    pub simulation: Simulation,
    /// The mean of a game's costs. There is none if no game was played.
    pub gap: Option<Estimate>,
    /// The thousand costliest mistakes, in order.
    pub costliest: Vec<Mistake>,
    /// All the mistakes, by kind.
    pub groups: Vec<MistakeGroup>,
}

struct Charged {
    tally: Tally,
    costs: Sample,
    mistakes: Mistakes,
}

/// Plays the run's games, and compares each choice with those of `best`.
pub fn review(policy: &Policy, best: &Solution, run: &Run) -> Result<Review> {
    let rules = policy.rules();
    best.check_whole(rules)?;
    let mut total = Charged { tally: Tally::new(rules), costs: Sample::default(), mistakes: Mistakes::default() };
    let play = |_: &mut (), games| unless_stopped(charge(policy, best, run, games));
    run.execute(batch::largest(policy).min(ASKED_GAMES), <()>::default, play, |_, charged| {
        let Charged { tally, costs, mistakes } = charged?;
        total.tally.merge(&tally);
        total.costs += costs;
        total.mistakes.merge(mistakes);
        Ok(())
    })?;
    let in_points = |Estimate { value, interval }| Estimate {
        value: value / UNITS,
        interval: interval.map(|Interval { low, high }| Interval { low: low / UNITS, high: high / UNITS }),
    };
    let gap = Sample::figures([(Measure::MeanScore, total.costs)]).into_values().next().map(in_points);
    let (costliest, groups) = total.mistakes.finish();
    Ok(Review { simulation: total.tally.finish(rules), gap, costliest, groups })
}

fn charge(policy: &Policy, best: &Solution, run: &Run, games: Range<u64>) -> Result<Charged> {
    let rules = policy.rules();
    let mut planner = best.planner(run.backend);
    let mut batch = Batch::new(policy, run, games.clone());
    let mut tally = Tally::new(rules);
    let mut mistakes = Mistakes::default();
    let mut costs = vec![0_u64; batch.cards().len()];
    let mut choices = vec![Vec::new(); costs.len()];
    for _ in 0..rules.boxes() {
        if run.watcher.should_stop() {
            return Err(Error::Stopped);
        }
        let cards = batch.cards();
        batch.play_turn(&mut |game, state, choice| choices[game].push((state, choice)))?;
        for (first, cards) in (0..).step_by(LANES).zip(cards.chunks(LANES)) {
            let ratings = planner.rate(cards);
            for lane in 0..cards.len() {
                for (state, made) in choices[first + lane].drain(..) {
                    tally.add_choice(rules, state, made);
                    let (best, worth) = ratings.best(lane, state);
                    let mistake = Mistake { state, made, best, cost: ratings.cost(lane, state, made, worth), count: 1 };
                    if mistake.units() > 0 {
                        costs[first + lane] += mistake.units();
                        mistakes.add(rules, mistake);
                    }
                }
            }
        }
    }
    tally.add_games(rules, games.start, &batch.cards());
    Ok(Charged { tally, costs: Sample::of_counts(costs.into_iter().map(|cost| (cost as i64, 1))), mistakes })
}
