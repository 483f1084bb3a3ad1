//! From a strategy's name to its policy.

mod files;
mod findings;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use self::findings::Findings;
use super::{Entry, Game, Name, Options, names};
use crate::family::{Aim, Family, Making, Solutions};
use crate::words::printable;
use crate::{Error, Fault, Notice, Task, Watcher};

/// A strategy, ready to play.
pub struct Loaded<F: Family> {
    pub entry: Entry,
    pub strategy: Arc<F::Strategy>,
    pub policy: F::Policy,
}

/// Loads the strategies of one request, and gathers what there is to say about them.
pub struct Loader<'a> {
    options: &'a Options,
    pub watcher: &'a dyn Watcher,
    pub solutions: Solutions,
    findings: Mutex<Findings>,
}

impl<'a> Loader<'a> {
    pub fn new(options: &'a Options, watcher: &'a dyn Watcher) -> Self {
        Self { options, watcher, solutions: options.solutions.clone().unwrap_or_default(), findings: Mutex::default() }
    }

    /// Another loader, with its own notices, that shares this one's solved games.
    pub fn with_options<'b>(&'b self, options: &'b Options) -> Loader<'b> {
        Loader { solutions: self.solutions.clone(), ..Loader::new(options, self.watcher) }
    }

    /// Another loader that shares only this one's watcher.
    pub fn apart<'b>(&'b self, options: &'b Options) -> Loader<'b> {
        Loader { solutions: Solutions::default(), ..Loader::new(options, self.watcher) }
    }

    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a notice for the result, once however often it is given.
    pub fn notify(&self, notice: Notice) {
        self.findings().add(notice);
    }

    /// Leaves out what files have printed, which in a large field would bury everything else.
    pub fn hush(&self) {
        self.findings().hush();
    }

    /// The notices, of the game and then of its strategies. It is an error if a constant was set that no script has.
    pub fn finish(&self, game: &Game) -> Result<Vec<Notice>, Fault> {
        Ok([game.doubts(), std::mem::take(&mut *self.findings()).finish(self.options)?].concat())
    }

    /// Perfect play, shared with the `optimal` strategy so that a request solves its game once.
    pub fn perfect<F: Family>(&self, rules: &F, aim: Aim) -> Result<Arc<F::Solution>, Fault> {
        self.solutions.perfect(rules, aim, self.watcher)
    }

    pub fn built_in<F: Family>(&self, rules: &F, name: &str) -> Result<Loaded<F>, Fault> {
        self.load(rules, &Name::parse(F::KIND, name)?, None)
    }

    /// Tells the watcher, and blames any error on the file. Only `best-response` needs to know its `opponent`.
    pub fn load<F: Family>(&self, rules: &F, name: &Name, opponent: Option<&F::Policy>) -> Result<Loaded<F>, Fault> {
        if self.watcher.should_stop() {
            return Err(Error::Stopped.into());
        }
        let entry = name.entry();
        self.watcher.begin(Task::Preparing(&entry.name));
        let foreign = || names::foreign(F::KIND, &entry.label, "another family of games");
        let strategy = match name {
            &Name::BuiltIn { stock, number, ref hides } => {
                if let Some(file) = hides {
                    let file = printable(&file.to_string_lossy());
                    let text =
                        format!("the built-in strategy plays, and not your {file}. To play the file, give its path");
                    self.notify(Notice::Doubt { subject: entry.label.clone(), text });
                }
                let (_, make) = F::STRATEGIES.iter().find(|(known, _)| *known == stock).ok_or_else(foreign)?;
                make(Making { rules, number, opponent, loader: self })?
            }
            Name::Own { contender, .. } => F::own(contender).ok_or_else(foreign)?,
            Name::File { source, .. } => {
                let mut loaded = self.file(rules, source, entry).map_err(|fault| fault.about(source.shown()))?;
                if F::STRATEGIES.iter().any(|(stock, _)| stock.read(&loaded.entry.name).is_some_and(|it| it.is_ok())) {
                    loaded.entry.name = loaded.entry.label.clone();
                }
                return Ok(loaded);
            }
        };
        Ok(Loaded { policy: F::named(rules.policy(&strategy)?, entry.label.clone()), entry, strategy })
    }
}
