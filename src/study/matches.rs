//! Two strategies at one table, and what can be known of them before any game is played.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sim_engine::{Quiet, try_map};

use super::NoExact;
use crate::family::{Exact, Family, Seats};
use crate::load::{Contender, Entry, Loaded, Loader, Name, check_opponent};
use crate::words::{grouped, roughly};
use crate::{Error, Fault, Key, Measure, Result, Run, Task, Watcher, message};

/// In the units of [`Family::evaluation_cost`]: about a second, and for each match about as long as
/// its usual simulation takes.
const BUDGET: u64 = 2_000_000_000;
const BUDGET_PER_MATCH: u64 = 100_000_000;
const PILOT_GAMES: u64 = 32;

/// The player and the opponent, loaded. One who plays alone has both seats.
pub struct Players<F: Family> {
    pub rules: F,
    pub seats: [Arc<Loaded<F>>; 2],
}

impl<F: Family> Players<F> {
    /// Finds the `strategy` and the `opponent` of a request, each or else its default.
    pub fn names(rules: &F, given: [&Option<Contender>; 2], defaults: [&str; 2]) -> Result<[Name; 2], Fault> {
        let [strategy, opponent] = given.map(Option::as_ref);
        check_opponent(rules.players(), opponent.is_some())?;
        let player = Name::of_key(F::KIND, "strategy", strategy, defaults[0])?;
        let other = if rules.players() == 1 { player.clone() } else { Name::opponent(F::KIND, opponent, defaults[1])? };
        Ok([player, other])
    }

    /// A strategy that plays itself is loaded once.
    pub fn load(rules: &F, [player, opponent]: &[Name; 2], loader: &Loader) -> Result<Self, Fault> {
        let second = Arc::new(loader.load(rules, opponent, None)?);
        let first =
            if player == opponent { second.clone() } else { loader.load(rules, player, Some(&second.policy))?.into() };
        Ok(Self { rules: rules.clone(), seats: [first, second] })
    }

    pub fn policies(&self) -> Seats<'_, F> {
        self.seats.each_ref().map(|seat| &seat.policy)
    }

    pub fn only_match(&self) -> Match<'_, F> {
        Match { rules: &self.rules, entries: self.seats.each_ref().map(|seat| &seat.entry), policies: self.policies() }
    }

    pub fn strategy(&self) -> Entry {
        self.seats[0].entry.clone()
    }

    pub fn opponent(&self) -> Option<Entry> {
        (self.rules.players() > 1).then(|| self.seats[1].entry.clone())
    }

    /// Solves the match, whatever it costs.
    pub fn solve(&self, watcher: &dyn Watcher) -> Result<Exact, Fault> {
        Ok(solve(&[self.only_match()], watcher)?.remove(0))
    }
}

pub struct Match<'a, F: Family> {
    pub rules: &'a F,
    pub entries: [&'a Entry; 2],
    pub policies: Seats<'a, F>,
}

impl<F: Family> Match<'_, F> {
    fn blame(&self, fault: Fault) -> Fault {
        let [player, opponent] = self.entries.map(|entry| &entry.label);
        fault.about(if self.rules.players() == 1 { player.clone() } else { format!("{player} against {opponent}") })
    }

    fn too_long(&self, reason: &str) -> Fault {
        self.blame(Fault::setting(message!("{reason}. Set ", Key::Option("max_turns"), " to play it all the same")))
    }

    /// Refuses a match whose games mostly outlast the usual cap, going by a few of them.
    pub fn check_by_pilot(&self, watcher: &dyn Watcher) -> Result<(), Fault> {
        let pilot = self.rules.simulate(self.policies, &Run::new(PILOT_GAMES).watcher(&Quiet(watcher)), None)?;
        if 2 * pilot.unfinished > PILOT_GAMES {
            let cap = grouped(Run::DEFAULT_MAX_TURNS);
            let evidence = format!("{} of {PILOT_GAMES} trial games had no winner after {cap} turns", pilot.unfinished);
            return Err(self.too_long(&format!("the match as good as never ends: {evidence}")));
        }
        Ok(())
    }

    fn check_by_solution(&self, solved: &Result<Exact>) -> Result<(), Fault> {
        match solved.as_ref().map(|exact| exact.figures[0].get(&Measure::MeanTurns)) {
            Ok(Some(&turns)) if turns > Run::DEFAULT_MAX_TURNS.into() => {
                let length = format!("a game lasts {} turns on average", roughly(turns));
                Err(self.too_long(&format!("the match as good as never ends: {length}")))
            }
            Ok(_) => Ok(()),
            Err(Error::BeyondPrecision) => Err(self.too_long("the match as good as never ends: a win is too unlikely")),
            Err(error) => Err(self.too_long(&error.to_string())),
        }
    }
}

/// Solves every match, whatever it costs.
pub fn solve<F: Family>(matches: &[Match<F>], watcher: &dyn Watcher) -> Result<Vec<Exact>, Fault> {
    matches[0].rules.check_exact().map_err(|fault| matches[0].blame(fault))?;
    let solved = matches.iter().zip(evaluate(matches, watcher)?);
    solved.map(|(it, solved)| solved.map_err(|error| it.blame(error.into()))).collect()
}

/// Solves the matches if their size makes that quick. Unless the user has capped the turns, it
/// refuses any that would not end.
pub fn forecast<F: Family>(
    matches: &[Match<F>],
    max_turns: Option<u32>,
    watcher: &dyn Watcher,
) -> Result<Result<Vec<Exact>, NoExact>, Fault> {
    let checked = matches.iter().filter(|_| max_turns.is_none());
    let cost: Result<u64, NoExact> = matches.iter().map(|it| it.rules.evaluation_cost(it.policies)).sum();
    let budget = BUDGET + BUDGET_PER_MATCH * matches.len() as u64;
    if let Some(reason) = cost.map_or_else(Some, |cost| (cost > budget).then_some(NoExact::Slow)) {
        checked.clone().try_for_each(|it| it.check_by_pilot(watcher))?;
        return Ok(Err(reason));
    }
    let solved = evaluate(matches, watcher)?;
    checked.zip(&solved).try_for_each(|(it, solved)| it.check_by_solution(solved))?;
    Ok(solved.into_iter().collect::<Result<_>>().map_err(|error| NoExact::Unsolvable(error.to_string())))
}

fn evaluate<F: Family>(matches: &[Match<F>], watcher: &dyn Watcher) -> Result<Vec<Result<Exact>>> {
    watcher.begin(Task::Solving);
    let done = AtomicU64::new(0);
    let one_of_many = |it: &Match<F>| {
        if watcher.should_stop() {
            return Err(Error::Stopped);
        }
        let solved = it.rules.evaluate(it.policies, &Quiet(watcher));
        watcher.progress(done.fetch_add(1, Relaxed) + 1, matches.len() as u64);
        Ok(solved)
    };
    let solved = match matches {
        [only] => vec![only.rules.evaluate(only.policies, watcher)],
        _ => try_map(matches, one_of_many)?,
    };
    if watcher.should_stop() { Err(Error::Stopped) } else { Ok(solved) }
}
