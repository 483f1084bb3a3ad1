//! Many games: of one policy, of several on the same dice, or of one whose every choice is charged its cost.

mod batch;
mod mistakes;
mod review;
mod tally;

use std::ops::Range;

use self::batch::Batch;
pub use self::mistakes::{Gist, Mistake, MistakeGroup};
pub use self::review::{Review, review};
pub use self::tally::Simulation;
use self::tally::Tally;
use super::Policy;
use crate::{Aim, Error, Gaps, Result, Run};

/// What a comparison gave.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The games that each policy played: fewer than asked for if the run was stopped.
    pub games: u64,
    /// Each policy's games, in the order given.
    pub rows: Vec<Simulation>,
    /// The differences in the measure of the comparison's [`Aim`].
    pub gaps: Gaps,
}

/// Plays the run's games.
pub fn simulate(policy: &Policy, run: &Run) -> Result<Simulation> {
    simulate_each(policy, run, &mut |_, _| Ok(()))
}

/// Like [`simulate`], and gives `each` the number and score of every game, in order.
pub fn simulate_each(
    policy: &Policy,
    run: &Run,
    each: &mut (dyn FnMut(u64, u64) -> Result<()> + Send),
) -> Result<Simulation> {
    let mut total = Tally::new(policy.rules());
    let play = |_: &mut (), games| unless_stopped(play(policy, run, games));
    run.execute_with_team(batch::largest(policy), <()>::default, play, |games, (tally, scores)| {
        total.merge(&tally);
        games.zip(scores).try_for_each(|(game, score)| each(game, score))
    })?;
    Ok(total.finish(policy.rules()))
}

/// Has every policy of `field` play the run's games. They must share their rules.
pub fn compare(field: &[Policy], aim: Aim, run: &Run) -> Result<Comparison> {
    let Some(rules) = field.first().map(Policy::rules).filter(|&rules| field.iter().all(|it| it.rules() == rules))
    else {
        return Err(Error::setting("a comparison needs one policy or more, all for the same rules"));
    };
    let least = field.iter().map(batch::largest).min().unwrap_or(1);
    let largest = (least / field.len()).max(least.min(batch::ASKED_GAMES));
    let mut totals = vec![Tally::new(rules); field.len()];
    let target = rules.target().filter(|_| aim == Aim::Target);
    let mut gaps = Gaps::new(field.len(), 1);
    let play_all = |_: &mut (), games: Range<u64>| {
        unless_stopped(field.iter().map(|policy| play(policy, run, games.clone())).collect::<Result<Vec<_>>>())
    };
    let games = run.execute_with_team(largest, <()>::default, play_all, |_, played| {
        let (tallies, mut columns): (Vec<Tally>, Vec<Vec<u64>>) = played.into_iter().unzip();
        totals.iter_mut().zip(&tallies).for_each(|(total, tally)| total.merge(tally));
        if let Some(target) = &target {
            columns.iter_mut().flatten().for_each(|score| *score = target.at(*score as i64) as u64);
        }
        gaps.add(&columns);
        Ok(())
    })?;
    Ok(Comparison { games, rows: totals.into_iter().map(|tally| tally.finish(rules)).collect(), gaps })
}

/// The tally of these games, and each one's score.
fn play(policy: &Policy, run: &Run, games: Range<u64>) -> Result<(Tally, Vec<u64>)> {
    let rules = policy.rules();
    let mut tally = Tally::new(rules);
    let mut batch = Batch::new(policy, run, games.clone());
    for _ in 0..rules.boxes() {
        if run.watcher.should_stop() {
            return Err(Error::Stopped);
        }
        batch.play_turn(&mut |_, state, choice| tally.add_choice(rules, state, choice))?;
    }
    let cards = batch.cards();
    tally.add_games(rules, games.start, &cards);
    Ok((tally, cards.iter().map(|card| card.score.into()).collect()))
}

/// A stop leaves a shorter run, while a strategy's failure ends the run with an error.
fn unless_stopped<T>(played: Result<T>) -> Option<Result<T>> {
    Some(played).filter(|played| !matches!(played, Err(Error::Stopped)))
}
