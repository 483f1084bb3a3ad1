//! From a strategy's name to its policy.

mod files;
mod notes;
mod programs;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::notes::Notes;
use super::options::Reading;
use super::{Contender, Game, Name, Options, Role, names, needs_an_opponent};
use crate::family::{AnyPolicy, AnyStrategy, BestPlay, BuiltIn, OPTIMAL, Player, Plays, RANDOM, Rules, Solutions};
use crate::words::printable;
use crate::{Aim, Error, Notice, Result, Task, Watcher};

/// Loads the strategies of one request, and gathers what there is to say about them.
pub struct Loader<'a> {
    reading: Reading,
    pub watcher: &'a dyn Watcher,
    pub solutions: Solutions,
    notes: Mutex<Notes>,
}

impl<'a> Loader<'a> {
    pub fn new(game: &Game, options: &Options, watcher: &'a dyn Watcher) -> Self {
        let solutions = game.solutions().cloned().unwrap_or_default();
        let mut reading = Reading::new(options);
        reading.leave_to(game);
        Self { reading, watcher, solutions, notes: Mutex::default() }
    }

    /// Another loader with notices of its own, and with these constants set too.
    pub fn with_constants(&self, constants: &[(String, String)]) -> Self {
        self.reading_by(self.reading.clone().with_constants(constants))
    }

    fn reading_by(&self, reading: Reading) -> Self {
        Self { reading, watcher: self.watcher, solutions: self.solutions.clone(), notes: Mutex::default() }
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a notice for the result, once however often it is given.
    pub fn notify(&self, notice: Notice) {
        self.notes().add(notice);
    }

    /// Leaves out what files have printed, which in a large comparison would bury everything else.
    pub fn hush(&self) {
        self.notes().hush();
    }

    /// The notices, of the game and then of its strategies. It is an error if a constant was set that no script has.
    pub fn finish(&self, game: &Game) -> Result<Vec<Notice>> {
        Ok([game.doubts(), std::mem::take(&mut *self.notes()).finish(&self.reading)?].concat())
    }

    /// Perfect play, shared with the `optimal` strategy so that a request solves its game once.
    pub fn perfect(&self, rules: &Rules, aim: Aim) -> Result<Arc<dyn BestPlay>> {
        self.solutions.perfect(rules, aim, self.watcher)
    }

    /// `optimal`, unless the game proves too large to solve. Then it is the `stand_in`, with a notice of that.
    pub fn optimal_or<'n>(&self, rules: &Rules, stand_in: &'n str) -> Result<&'n str> {
        match self.perfect(rules, rules.facts.aim()) {
            Err(Error::TooLarge(reason)) => {
                self.notify(Notice::StandIn { name: stand_in.into(), reason });
                Ok(stand_in)
            }
            solved => solved.map(|_| OPTIMAL),
        }
    }

    /// What plays where a request names nothing.
    pub fn usual<'n>(&self, rules: &'n Rules) -> Result<&'n str> {
        match rules.facts.usual_strategy.as_str() {
            OPTIMAL => self.optimal_or(rules, RANDOM),
            name => Ok(name),
        }
    }

    /// The best play against a known opponent.
    pub fn response(&self, rules: &Rules, opponent: Option<&AnyPolicy>) -> Result<Arc<dyn BestPlay>> {
        let (responder, opponent) =
            rules.responder().zip(opponent).ok_or_else(|| Error::setting(needs_an_opponent()))?;
        responder.respond(opponent, self.watcher)
    }

    pub fn built_in(&self, rules: &Rules, name: &str) -> Result<Player> {
        self.load(rules, &Name::parse(rules.family, name)?, None)
    }

    /// Whether any constant is set, so that one file may play in two ways.
    pub fn sets_constants(&self) -> bool {
        !self.reading.constants.is_empty()
    }

    /// Loads an opponent, after any strategy that it is to play. A constant's bare name is that strategy's, if it has it.
    pub fn load_opponent(&self, rules: &Rules, name: &Name) -> Result<Player> {
        let mut reading = Reading { role: Role::Opponent, ..self.reading.clone() };
        reading.constants.retain(|(name, _)| !self.notes().constants.contains(name));
        let inner = self.reading_by(reading);
        let loaded = inner.load(rules, name, None);
        self.absorb(&inner);
        loaded
    }

    /// Tells the watcher, and blames any error on the file. Only `best-response` needs to know its `opponent`.
    pub fn load(&self, rules: &Rules, name: &Name, opponent: Option<&AnyPolicy>) -> Result<Player> {
        if self.watcher.should_stop() {
            return Err(Error::Stopped);
        }
        let entry = name.entry();
        self.watcher.begin(Task::Preparing(&entry.name));
        let strategy = match name {
            Name::BuiltIn { built_in, number, hides } => {
                if let Some(file) = hides {
                    let file = printable(&file.to_string_lossy());
                    let text =
                        format!("the built-in strategy plays, and not your {file}. To play the file, give its path");
                    self.notify(Notice::Doubt { subject: entry.label.clone(), text });
                }
                self.make(rules, built_in, *number, opponent)?
            }
            Name::Own { contender: Contender::Guest(_, guest), .. } => {
                self.apply(|option| option.key == "as_written" && rules.race().is_some());
                self.with_fallback(rules, rules.guest(guest.clone(), self.reading.as_written != Some(false)))?.0
            }
            Name::Own { contender: Contender::Own(_, strategy), .. } if strategy.family == rules.family => {
                strategy.clone()
            }
            Name::Own { .. } => return Err(names::foreign(rules.family, &entry.label, "another family of games")),
            Name::File { source, typed } => {
                if source.hides_an_example() && typed.eq_ignore_ascii_case(&source.name()) {
                    let text = format!(
                        "this file plays, and not the built-in {}. To play that, rename the file",
                        source.name()
                    );
                    self.notify(Notice::Doubt { subject: source.shown(), text });
                }
                let mut player = self.file(rules, source, entry).map_err(|error| error.about(source.shown()))?;
                if rules.family.strategies.iter().any(|it| matches!(it.read(&player.entry.name), Some(Ok(_)))) {
                    player.entry.name = player.entry.label.clone();
                }
                return Ok(player);
            }
        };
        let policy = rules.policy(&strategy, &entry.label, self.watcher)?;
        if matches!(name, Name::Own { .. }) {
            self.check_winning_totals(rules, &policy, &entry.label);
        }
        Ok(Player { policy, entry, strategy })
    }

    fn make(
        &self,
        rules: &Rules,
        built_in: &BuiltIn,
        number: u32,
        opponent: Option<&AnyPolicy>,
    ) -> Result<AnyStrategy> {
        match built_in.plays {
            Plays::ByRule(make) => Ok(make(&**rules, number)),
            Plays::InResponse => Ok(self.response(rules, opponent)?.strategy()),
            Plays::BySolving(solve) => solve(&**rules, self.watcher),
            Plays::Perfectly(aim) => Ok(self.perfect(rules, aim)?.strategy()),
            Plays::Best => {
                if rules.facts.is_solved_for_two() {
                    self.notify(Notice::BestKnown);
                }
                Ok(self.perfect(rules, rules.facts.aim())?.strategy())
            }
        }
    }
}
