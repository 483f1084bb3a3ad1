//! What can be known of jeopardy matches before any game is played: their exact values, and whether they end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::NoExact;
use crate::jeopardy::{self, Exact, Policy};
use crate::load::{Entry, JeopardyName, Loaded, Quiet};
use crate::run::try_map;
use crate::words::{grouped, roughly};
use crate::{Error, Measure, Result, Run, Task, Watcher};

/// In the units of [`jeopardy::evaluation_cost`]: about a second, and for each match about as long as
/// its usual simulation takes.
const BUDGET: u64 = 2_000_000_000;
const BUDGET_PER_MATCH: u64 = 100_000_000;

const PILOT_GAMES: u64 = 32;

#[derive(Clone, Copy)]
pub struct Match<'a> {
    pub entries: [&'a Entry; 2],
    pub policies: [&'a Policy; 2],
}

impl<'a> Match<'a> {
    pub fn of(players: &'a [Arc<Loaded<JeopardyName>>; 2]) -> Self {
        Self { entries: players.each_ref().map(|it| &it.entry), policies: players.each_ref().map(|it| &it.policy) }
    }

    /// The second entry, unless the game is for one player.
    pub fn opponent(&self) -> Option<Entry> {
        (!self.is_alone()).then(|| self.entries[1].clone())
    }

    fn is_alone(&self) -> bool {
        self.policies[0].rules().players() == 1
    }

    fn blame(&self, error: Error) -> Error {
        let [player, opponent] = self.entries.map(|entry| &entry.label);
        error.about(if self.is_alone() { player.clone() } else { format!("{player} against {opponent}") })
    }

    fn too_long(&self, reason: &str) -> Error {
        self.blame(Error::Setting(format!("{reason}. Set `max_turns` to play it all the same")))
    }

    /// Refuses a match whose games mostly outlast the usual cap, going by a few of them.
    pub fn check_by_pilot(&self, watcher: &dyn Watcher) -> Result<()> {
        let unfinished = jeopardy::simulate(self.policies, &Run::new(PILOT_GAMES).watcher(&Quiet(watcher)))?.unfinished;
        if 2 * unfinished > PILOT_GAMES {
            let cap = grouped(Run::DEFAULT_MAX_TURNS);
            let evidence = format!("{unfinished} of {PILOT_GAMES} trial games had no winner after {cap} turns");
            return Err(self.too_long(&format!("the match as good as never ends: {evidence}")));
        }
        Ok(())
    }

    fn check_by_solution(&self, solved: &Result<Exact>) -> Result<()> {
        match solved.as_ref().map(|exact| exact.figures()[&Measure::MeanTurns]) {
            Ok(turns) if turns <= Run::DEFAULT_MAX_TURNS.into() => Ok(()),
            Ok(turns) => Err(self.too_long(&format!(
                "the match as good as never ends: a game lasts {} turns on average",
                roughly(turns)
            ))),
            Err(Error::BeyondPrecision) => Err(self.too_long("the match as good as never ends: a win is too unlikely")),
            Err(error) => Err(self.too_long(&error.to_string())),
        }
    }
}

/// Solves every match, whatever it costs.
pub fn solve(matches: &[Match], watcher: &dyn Watcher) -> Result<Vec<Exact>> {
    matches
        .iter()
        .zip(evaluate(matches, watcher)?)
        .map(|(it, solved)| solved.map_err(|error| it.blame(error)))
        .collect()
}

/// Solves the matches if their size makes that quick. Unless the user has capped the turns, it
/// refuses any that would not end.
pub fn forecast(
    matches: &[Match],
    max_turns: Option<u32>,
    watcher: &dyn Watcher,
) -> Result<Result<Vec<Exact>, NoExact>> {
    let cost: Option<u64> = matches.iter().map(|it| jeopardy::evaluation_cost(it.policies)).sum();
    if cost.is_none_or(|cost| cost > BUDGET + BUDGET_PER_MATCH * matches.len() as u64) {
        matches.iter().filter(|_| max_turns.is_none()).try_for_each(|it| it.check_by_pilot(watcher))?;
        return Ok(Err(match cost {
            Some(_) => NoExact::Slow,
            None if matches.iter().any(|it| it.policies[0].rules().players() > 2) => NoExact::ManyPlayers,
            None => NoExact::TooLarge,
        }));
    }
    let solved = evaluate(matches, watcher)?;
    if max_turns.is_none() {
        matches.iter().zip(&solved).try_for_each(|(it, solved)| it.check_by_solution(solved))?;
    }
    Ok(solved.into_iter().collect::<Result<_>>().map_err(|error| NoExact::Unsolvable(error.to_string())))
}

fn evaluate(matches: &[Match], watcher: &dyn Watcher) -> Result<Vec<Result<Exact>>> {
    watcher.begin(Task::Solving);
    let done = AtomicU64::new(0);
    let one_of_many = |it: &Match| {
        if watcher.should_stop() {
            return Err(Error::Stopped);
        }
        let solved = jeopardy::evaluate(it.policies, &Quiet(watcher));
        watcher.progress(done.fetch_add(1, Relaxed) + 1, matches.len() as u64);
        Ok(solved)
    };
    let solved = match matches {
        [only] => vec![jeopardy::evaluate(only.policies, watcher)],
        _ => try_map(matches, one_of_many)?,
    };
    if watcher.should_stop() { Err(Error::Stopped) } else { Ok(solved) }
}
