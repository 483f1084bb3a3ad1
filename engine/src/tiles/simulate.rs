//! Many games of one strategy.

use super::kernel::{Kernel, Scratch};
use super::{Policy, Rules};
use crate::run::batches;
use crate::simd::BATCH;
use crate::stats::Sample;
use crate::{Distribution, Estimate, Figures, Measure, Payoff, Result, Run};

/// About half a millisecond of games, so that threads seldom meet.
pub(super) const CHUNK: usize = 16 * BATCH;

/// What a run of games gave.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// The games played: fewer than asked for if the run was stopped.
    pub games: u64,
    /// How many ended on each score.
    pub scores: Distribution<u64>,
    /// The number of the first game with the lowest score.
    pub best_game: Option<u64>,
    target: Option<Payoff>,
}

impl Simulation {
    /// The mean score, and the chances of clearing the board and of reaching any target.
    pub fn figures(&self) -> Figures<Estimate> {
        let mean = (Measure::MeanScore, Sample::of_counts(self.scores.iter()));
        let clear = (Measure::ClearRate, Sample::of_hits(self.games, self.scores.weight(0)));
        let target = self.target.iter().map(|target| (Measure::TargetRate, Sample::of_target(&self.scores, target)));
        Sample::figures([mean, clear].into_iter().chain(target))
    }
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(super) struct Tally {
    counts: Vec<u64>,
    /// The lowest outcome, and the first game that had it.
    best: Option<(usize, u64)>,
}

impl Tally {
    pub fn new(scores: &[u64]) -> Self {
        Self { counts: vec![0; scores.len()], best: None }
    }

    pub fn add(&mut self, first: u64, outcomes: &[u32]) {
        for &outcome in outcomes {
            self.counts[outcome as usize] += 1;
        }
        let to_beat = self.best.map_or(self.counts.len(), |(outcome, _)| outcome);
        if let Some(lowest) = self.counts[..to_beat].iter().position(|&count| count > 0) {
            let place = outcomes.iter().position(|&outcome| outcome as usize == lowest);
            self.best = place.map(|place| (lowest, first + place as u64));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.counts.iter_mut().zip(&other.counts).for_each(|(mine, other)| *mine += other);
        self.best = self.best.into_iter().chain(other.best).min();
    }

    pub fn finish(self, rules: &Rules, scores: &[u64]) -> Simulation {
        let scores = Distribution::new(scores.iter().map(|&score| score as i64).zip(self.counts));
        Simulation { games: scores.total(), scores, best_game: self.best.map(|(_, game)| game), target: rules.target() }
    }
}

/// Plays the run's games.
pub fn simulate(policy: &Policy, run: &Run) -> Result<Simulation> {
    play(policy, run, None)
}

/// Like [`simulate`], and gives `each` the number and score of every game, in order.
pub fn simulate_each(
    policy: &Policy,
    run: &Run,
    mut each: impl FnMut(u64, u64) -> Result<()> + Send,
) -> Result<Simulation> {
    play(policy, run, Some(&mut each))
}

fn play(
    policy: &Policy,
    run: &Run,
    mut each: Option<&mut (dyn FnMut(u64, u64) -> Result<()> + Send)>,
) -> Result<Simulation> {
    let kernel = Kernel::new(policy, run);
    let (mut total, keep) = (Tally::new(&kernel.scores), each.is_some());
    run.execute_with_team(
        CHUNK,
        Scratch::default,
        |scratch, games| {
            let (mut tally, mut kept) = (Tally::new(&kernel.scores), Vec::new());
            for (first, size) in batches(games) {
                let outcomes = kernel.play(scratch, first, size);
                tally.add(first, outcomes);
                if keep {
                    kept.extend_from_slice(outcomes);
                }
            }
            Some(Ok((tally, kept)))
        },
        |games, (tally, kept)| {
            total.merge(&tally);
            let Some(each) = &mut each else { return Ok(()) };
            games.zip(kept).try_for_each(|(game, outcome)| each(game, kernel.scores[outcome as usize]))
        },
    )?;
    Ok(total.finish(policy.rules(), &kernel.scores))
}
