//! Two strategies at one table, and what can be known of them before any game is played.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sim_engine::{Quiet, try_map};

use super::NoExact;
use crate::family::{Exact, Family, Seats};
use crate::load::{Contender, Entry, Loaded, Loader, Name, check_opponent};
use crate::words::{Scale, grouped, roughly};
use crate::{Error, Fault, Key, Measure, Notice, Result, Run, Task, Watcher, message};

/// In the units of [`Family::evaluation_cost`]: about a second, and for each match about as long as
/// its usual simulation takes.
const BUDGET: u64 = 2_000_000_000;
const BUDGET_PER_MATCH: u64 = 100_000_000;
const PILOT_GAMES: u64 = 32;

const ASKED: &str = "in this game a user's strategy is asked as the games go, so it has no exact figures. Simulate it, \
                     or review it for its gap to perfect play";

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
        let mut second = loader.load(rules, opponent, None)?;
        if player == opponent {
            let only = Arc::new(second);
            return Ok(Self { rules: rules.clone(), seats: [only.clone(), only] });
        }
        let mut first = loader.load(rules, player, Some(&second.policy))?;
        Entry::tell_apart([&mut first.entry, &mut second.entry]);
        Ok(Self { rules: rules.clone(), seats: [first.into(), second.into()] })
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
        let exact = solve(&[self.only_match()], watcher)?.remove(0);
        exact.ending().map_err(|endless| self.only_match().blame(endless.into()))
    }
}

pub struct Match<'a, F: Family> {
    pub rules: &'a F,
    pub entries: [&'a Entry; 2],
    pub policies: Seats<'a, F>,
}

impl<F: Family> Match<'_, F> {
    fn name(&self) -> String {
        let [player, opponent] = self.entries.map(|entry| &entry.name);
        if self.rules.players() == 1 { player.clone() } else { format!("{player} against {opponent}") }
    }

    fn blame(&self, fault: Fault) -> Fault {
        fault.about(self.name())
    }

    /// A warning, if its games may never end.
    pub fn doubt(&self, exact: &Exact) -> Option<Notice> {
        let share = Scale::brief(Measure::WinRate, exact.endless);
        let effect = if self.rules.players() == 1 { "it has no figures" } else { "each counts as half a win for both" };
        (exact.endless > 0.0).then(|| Notice::Doubt {
            subject: self.name(),
            text: format!("{share} of the games never end, and {effect}"),
        })
    }

    fn too_long(&self, reason: &str) -> Fault {
        self.blame(Fault::setting(message!("{reason}. Set ", Key::Option("max_turns"), " to play it anyway")))
    }

    /// Refuses a match whose games mostly outlast the usual cap, going by a few of them.
    pub fn check_by_pilot(&self, watcher: &dyn Watcher) -> Result<(), Fault> {
        if !F::KIND.takes("max_turns") {
            return Ok(());
        }
        let pilot = self.rules.simulate(self.policies, &Run::new(PILOT_GAMES).watcher(&Quiet(watcher)), None)?;
        if 2 * pilot.unfinished > PILOT_GAMES {
            let cap = grouped(Run::DEFAULT_MAX_TURNS);
            let evidence = format!("{} of {PILOT_GAMES} trial games had no winner after {cap} turns", pilot.unfinished);
            return Err(self.too_long(&format!("the match would practically never end: {evidence}")));
        }
        Ok(())
    }

    fn check_by_solution(&self, solved: &Result<Exact>) -> Result<(), Fault> {
        match solved {
            Ok(exact) if exact.endless > 0.0 => Err(self.too_long(&Error::Endless.to_string())),
            Ok(exact) => match exact.figures[0].get(&Measure::MeanTurns) {
                Some(&turns) if turns > Run::DEFAULT_MAX_TURNS.into() => {
                    let length = format!("a game lasts {} turns on average", roughly(turns));
                    Err(self.too_long(&format!("the match would practically never end: {length}")))
                }
                _ => Ok(()),
            },
            Err(Error::BeyondPrecision) => {
                Err(self.too_long("the match would practically never end: a win is too unlikely"))
            }
            Err(error) => Err(self.too_long(&error.to_string())),
        }
    }
}

/// Solves every match, whatever it costs.
pub fn solve<F: Family>(matches: &[Match<F>], watcher: &dyn Watcher) -> Result<Vec<Exact>, Fault> {
    matches[0].rules.check_exact().map_err(|fault| matches[0].blame(fault))?;
    let solved = matches.iter().zip(evaluate(matches, watcher)?);
    let checked = |(it, solved): (&Match<F>, Result<Exact>)| match solved {
        Ok(Exact { scores: Err(NoExact::Asked), .. }) => Err(it.blame(Fault::too_large(ASKED))),
        solved => solved.map_err(|error| it.blame(error.into())),
    };
    solved.map(checked).collect()
}

/// What is quickly known of some matches.
pub struct Forecast {
    pub exact: Result<Vec<Exact>, NoExact>,
    /// Why they cannot all be played to their ends. There is no such reason where the user has capped the turns.
    pub too_long: Option<Fault>,
}

/// Solves the matches if their size makes that quick, and otherwise plays a few games of each.
pub fn forecast<F: Family>(matches: &[Match<F>], max_turns: Option<u32>, watcher: &dyn Watcher) -> Result<Forecast> {
    let mut checked = matches.iter().filter(|_| max_turns.is_none());
    let cost: Result<u64, NoExact> = matches.iter().map(|it| it.rules.evaluation_cost(it.policies)).sum();
    let budget = BUDGET + BUDGET_PER_MATCH * matches.len() as u64;
    if let Some(reason) = cost.map_or_else(Some, |cost| (cost > budget).then_some(NoExact::Slow)) {
        return Ok(Forecast { exact: Err(reason), too_long: checked.find_map(|it| it.check_by_pilot(watcher).err()) });
    }
    let solved = evaluate(matches, watcher)?;
    let too_long = checked.zip(&solved).find_map(|(it, solved)| it.check_by_solution(solved).err());
    Ok(Forecast { exact: solved.into_iter().collect::<Result<_>>().map_err(NoExact::unsolvable), too_long })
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
