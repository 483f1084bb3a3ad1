//! Two strategies at one table, and what can be known of them before any game is played.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sim_engine::{Quiet, try_map};

use crate::family::{BEST_RESPONSE, EachGame, Player, Rules, Seats};
use crate::load::{Contender, Game, Loader, Name, check_opponent};
use crate::model::{Entry, Exact, NoExact, Sampled};
use crate::words::{Scale, grouped, roughly};
use crate::{Error, Key, Measure, Notice, Result, Run, Task, Watcher, message};

/// In nanoseconds: about a second, and for each match about as long as
/// its usual simulation takes.
const BUDGET: u64 = 2_000_000_000;
const BUDGET_PER_MATCH: u64 = 100_000_000;
const PILOT_GAMES: u64 = 32;
/// In seconds.
const SLOW_GAME: f64 = 0.02;

/// The player and the opponent, loaded. One who plays alone has both seats.
pub struct Players {
    pub rules: Rules,
    pub seats: [Player; 2],
}

impl Players {
    /// Finds the `strategy` and the `opponent` of a request, each or else its default.
    pub fn names(game: &Game, given: [&Option<Contender>; 2], defaults: [&str; 2]) -> Result<[Name; 2]> {
        let rules = game.rules()?;
        let [strategy, opponent] = given.map(Option::as_ref);
        game.check_options([("opponent", opponent.is_some())])?;
        check_opponent(rules, opponent.is_some())?;
        let player = Name::of_key(rules.family, "strategy", strategy, defaults[0])?;
        let other =
            if rules.players() == 1 { player.clone() } else { Name::opponent(rules.family, opponent, defaults[1])? };
        Ok([player, other])
    }

    /// The same, where each default is the game's usual strategy.
    pub fn usual_names(game: &Game, given: [&Option<Contender>; 2], loader: &Loader) -> Result<[Name; 2]> {
        let rules = game.rules()?;
        let names = Self::names(game, given, [&rules.facts.usual_strategy; 2])?;
        if given.iter().take(rules.players()).all(|it| it.is_some()) {
            return Ok(names);
        }
        Self::names(game, given, [loader.usual(rules)?; 2])
    }

    /// A strategy that plays itself is loaded once, unless a constant may set the two apart.
    pub fn load(rules: &Rules, names @ [player, opponent]: &[Name; 2], loader: &Loader) -> Result<Self> {
        loader.admit(names)?;
        let [mut first, mut second] = if player.is(BEST_RESPONSE) {
            let second = loader.load_opponent(rules, opponent)?;
            [loader.load(rules, player, Some(&second.policy))?, second]
        } else {
            let first = loader.load(rules, player, None)?;
            let is_same =
                player == opponent && (rules.players() == 1 || !loader.sets_constants() || player.path().is_none());
            let second = if is_same { first.clone() } else { loader.load_opponent(rules, opponent)? };
            [first, second]
        };
        Entry::tell_apart([&mut first.entry, &mut second.entry]);
        Ok(Self { rules: rules.clone(), seats: [first, second] })
    }

    pub fn policies(&self) -> Seats<'_> {
        self.seats.each_ref().map(|seat| &seat.policy)
    }

    pub fn only_match(&self) -> Match<'_> {
        Match { rules: &self.rules, entries: self.seats.each_ref().map(|seat| &seat.entry), policies: self.policies() }
    }

    pub fn strategy(&self) -> Entry {
        self.seats[0].entry.clone()
    }

    pub fn opponent(&self) -> Option<Entry> {
        (self.rules.players() > 1).then(|| self.seats[1].entry.clone())
    }

    pub fn simulate(&self, run: &Run, each: Option<EachGame>) -> Result<Sampled> {
        self.rules.simulate(self.policies(), run, each)
    }

    /// Solves the match, whatever it costs.
    pub fn solve(&self, watcher: &dyn Watcher) -> Result<Exact> {
        let exact = solve(&[self.only_match()], watcher)?.remove(0);
        exact.ending().map_err(|endless| self.only_match().blame(endless))
    }
}

pub struct Match<'a> {
    pub rules: &'a Rules,
    pub entries: [&'a Entry; 2],
    pub policies: Seats<'a>,
}

impl Match<'_> {
    fn name(&self) -> String {
        let [player, opponent] = self.entries.map(|entry| &entry.name);
        if self.rules.players() == 1 { player.clone() } else { format!("{player} against {opponent}") }
    }

    fn is_asked(&self) -> bool {
        self.rules.evaluation_cost(self.policies) == Err(NoExact::Asked)
    }

    /// A failed request has no warnings, so this says if a strategy rolls on a won game, which may be why it never ends.
    fn blame(&self, error: Error) -> Error {
        let rolls_on = self.entries.iter().find(|entry| entry.hashed.iter().any(|option| option.key == "as_written"));
        let Some(entry) = rolls_on else { return error.about(self.name()) };
        error.about(message!(
            self.name(),
            " (where {entry} rolls on past the goal, unless you set ",
            Key::Option("as_written"),
            "=false)"
        ))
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

    fn too_long(&self, reason: &str) -> Error {
        self.blame(Error::setting(message!("{reason}. Set ", Key::Option("max_turns"), " to play it anyway")))
    }

    /// Refuses a match whose games mostly outlast the usual cap, going by a few of them.
    pub fn check_by_pilot(&self, watcher: &dyn Watcher) -> Result<()> {
        // Working choices out is slow enough without playing the games twice.
        if !self.rules.family.takes("max_turns")
            || self.rules.seconds_a_game(self.policies, watcher)? > SLOW_GAME && self.ends(watcher)?
        {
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

    /// Whether its first game does.
    fn ends(&self, watcher: &dyn Watcher) -> Result<bool> {
        Ok(self.rules.simulate(self.policies, &Run::new(1).watcher(&Quiet(watcher)), None)?.unfinished == 0)
    }

    fn check_by_solution(&self, solved: &Result<Exact>) -> Result<()> {
        match solved {
            // A game that has no turns is known to be endless as soon as it is.
            _ if self.rules.facts.turns.is_none() => Ok(()),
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

/// Refuses rules under which no match has exact figures.
pub fn check_exact(rules: &Rules) -> Result<()> {
    rules.exact_refusal().map_or(Ok(()), Err)
}

/// Solves every match, whatever it costs.
pub fn solve(matches: &[Match], watcher: &dyn Watcher) -> Result<Vec<Exact>> {
    check_exact(matches[0].rules).map_err(|error| matches[0].blame(error))?;

    let solved = matches.iter().zip(evaluate(&matches.iter().collect::<Vec<_>>(), watcher)?);
    solved.map(|(it, solved)| solved.map_err(|error| it.blame(error))).collect()
}

/// What is quickly known of some matches.
pub struct Forecast {
    /// A match has `None` if its strategy is asked as the games go.
    pub exact: Result<Vec<Option<Exact>>, NoExact>,
    /// Why they cannot all be played to their ends. There is no such reason where the user has capped the turns.
    pub too_long: Option<Error>,
}

impl Forecast {
    /// Solves the matches if their size makes that quick, and otherwise plays a few games of each.
    pub fn of(matches: &[Match], max_turns: Option<u32>, watcher: &dyn Watcher) -> Result<Self> {
        let solvable: Vec<&Match> = matches.iter().filter(|it| !it.is_asked()).collect();
        let cost: Result<u64, NoExact> = solvable.iter().map(|it| it.rules.evaluation_cost(it.policies)).sum();
        let budget = BUDGET + BUDGET_PER_MATCH * matches.len() as u64;
        match cost {
            Ok(cost) if cost <= budget => Self::by_solving(matches, &solvable, max_turns, watcher),
            Ok(_) => Ok(Self::by_pilots(matches, NoExact::Slow, max_turns, watcher)),
            Err(reason) => Ok(Self::by_pilots(matches, reason, max_turns, watcher)),
        }
    }

    fn by_pilots(matches: &[Match], reason: NoExact, max_turns: Option<u32>, watcher: &dyn Watcher) -> Self {
        let too_long = match max_turns {
            Some(_) => None,
            None => matches.iter().find_map(|it| it.check_by_pilot(watcher).err()),
        };
        Self { exact: Err(reason), too_long }
    }

    fn by_solving(all: &[Match], solvable: &[&Match], max_turns: Option<u32>, watcher: &dyn Watcher) -> Result<Self> {
        let solved = evaluate(solvable, watcher)?;
        let too_long = match max_turns {
            Some(_) => None,
            None => solvable.iter().zip(&solved).find_map(|(it, solved)| it.check_by_solution(solved).err()),
        };
        let mut solved = solved.into_iter();
        let exact = all.iter().map(|it| if it.is_asked() { Ok(None) } else { solved.next().transpose() });
        Ok(Self { exact: exact.collect::<Result<_>>().map_err(|error| NoExact::unsolvable(&error)), too_long })
    }

    /// The exact results of its one match.
    pub fn only(self) -> Result<Exact, NoExact> {
        let exact = self.exact?.pop().flatten().ok_or(NoExact::Asked)?;
        exact.ending().map_err(|error| NoExact::unsolvable(&error))
    }
}

fn evaluate(matches: &[&Match], watcher: &dyn Watcher) -> Result<Vec<Result<Exact>>> {
    watcher.begin(Task::Solving);
    let done = AtomicU64::new(0);
    let one_of_many = |it: &&Match| {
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
