//! Several strategies on the same dice.

use super::kernel::{Kernel, Scratch};
use super::simulate::{CHUNK, Tally};
use super::{Policy, Simulation};
use crate::run::batches;
use crate::simd::BATCH;
use crate::{Aim, Error, Gaps, Result, Run};

/// The most strategies in one comparison.
const MOST_STRATEGIES: usize = 250;

/// What a comparison gave.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The games that each strategy played: fewer than asked for if the run was stopped.
    pub games: u64,
    /// Each strategy's games, in the order given.
    pub rows: Vec<Simulation>,
    /// The differences in the measure of the comparison's [`Aim`].
    pub gaps: Gaps,
}

/// Has every policy of `field` play the run's games. They must share their rules.
pub fn compare(field: &[&Policy], aim: Aim, run: &Run) -> Result<Comparison> {
    crate::error::within("the number of strategies", field.len(), 1..=MOST_STRATEGIES)?;
    if field.iter().any(|policy| policy.rules() != field[0].rules()) {
        return Err(Error::setting("the policies were made for different rules"));
    }
    let kernels: Vec<Kernel> = field.iter().map(|policy| Kernel::new(policy, run)).collect();
    let scores = &kernels[0].scores;
    let rules = field[0].rules();
    let goal = rules.payoff(aim);
    let ranked = |&score: &u64| goal.as_ref().map_or(score, |goal| goal.at(score as i64) as u64);
    let ranked: Vec<u64> = scores.iter().map(ranked).collect();
    let empty = || (vec![Tally::new(scores); field.len()], Gaps::new(field.len(), 1));

    let (mut totals, mut all_gaps) = empty();
    let games = run.execute_with_team(
        (CHUNK / field.len()).next_multiple_of(BATCH),
        || (Scratch::default(), vec![Vec::new(); field.len()]),
        |(scratch, columns), games| {
            let (mut tallies, mut gaps) = empty();
            for (first, size) in batches(games) {
                for ((kernel, tally), column) in kernels.iter().zip(&mut tallies).zip(&mut *columns) {
                    let outcomes = kernel.play(scratch, first, size);
                    tally.add(first, outcomes);
                    column.clear();
                    column.extend(outcomes.iter().map(|&outcome| ranked[outcome as usize]));
                }
                gaps.add(columns);
            }
            Some(Ok((tallies, gaps)))
        },
        |_, (tallies, gaps)| {
            totals.iter_mut().zip(&tallies).for_each(|(total, tally)| total.merge(tally));
            all_gaps.merge(&gaps);
            Ok(())
        },
    )?;
    Ok(Comparison {
        games,
        rows: totals.into_iter().map(|tally| tally.finish(rules, scores)).collect(),
        gaps: all_gaps,
    })
}
