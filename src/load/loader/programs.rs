//! From scripts and Python files to their policies.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use sim_engine::{Code, Guest, Quiet, Remark, can_confine, excerpt};

use super::Loader;
use crate::family::{AnyPolicy, Player, Rules};
use crate::load::{Contender, Language, Name, Source, stored};
use crate::model::{Applied, Entry};
use crate::{Error, Key, Notice, Result, Task, Watcher, message};

const BETWEEN_REPORTS: Duration = Duration::from_millis(200);

impl Loader<'_> {
    pub(super) fn program(&self, rules: &Rules, code: Code, source: &Source, entry: Entry) -> Result<Player> {
        let scripts = self.reading.own_scripts();
        let guest = rules.start_program(code, &scripts)?;
        let has = |name: &str| guest.constants().iter().any(|it| it == name);
        self.reading.check_shared(&has)?;
        let is_python = source.language == Language::Python;
        let mut applied = self.apply(|Applied { key, value }| match *key {
            "set" => self.reading.own_name(name_in(value)).is_some_and(has),
            "call" | "trust" => is_python,
            key => key == "as_written" && rules.race().is_some(),
        });
        self.notes().constants.extend_from_slice(guest.constants());

        let is_old = stored::leaves_the_goal_to_sim(&source.bytes);
        let as_written = self.reading.as_written != Some(false) && !is_old;
        let (strategy, of_fallback) = self.with_fallback(rules, rules.guest(guest.clone(), as_written))?;
        applied.extend(of_fallback.clone());
        let ask = || {
            rules.policy(&strategy, &source.shown(), self.watcher).map_err(|error| explained(error, guest.remarks()))
        };
        let policy = match if is_python { self.following(&*guest, ask) } else { ask() } {
            Err(error) if as_written && fails_only_past_the_goal(&error, rules, &guest) => {
                let remedy = message!(
                    ". It is asked on a total that reaches the goal too, unless you set ",
                    Key::Option("as_written"),
                    "=false"
                );
                return Err(Error::in_text(None, error.message().and(remedy)));
            }
            policy => policy?,
        };
        if !source.is_shipped() && !is_old {
            self.pass_on(source, guest.remarks());
        }

        let mut hashed = scripts.given();
        hashed.retain(|(key, value)| if *key == "set" { has(name_in(value)) } else { is_python });
        if self.check_winning_totals(rules, &policy, &source.shown()) {
            hashed.push(("as_written", String::new()));
        }
        let hashed: Vec<Applied> =
            hashed.into_iter().map(|(key, value)| Applied { key, value }).chain(of_fallback).collect();
        // Only now has it read all the files that it will.
        let label = source.label(&hashed, guest.imports().as_deref());
        Ok(Player { entry: Entry { label, applied, hashed, ..entry }, strategy, policy })
    }

    /// Says whether a policy rolls on a total that reaches the goal, and warns of that unless it was asked for.
    pub(super) fn check_winning_totals(&self, rules: &Rules, policy: &AnyPolicy, name: &str) -> bool {
        let Some(roll) = rules.race().and_then(|race| race.roll_past_goal(policy)) else { return false };
        if self.reading.as_written.is_none() {
            self.notify(Notice::RollsOn { files: vec![name.into()], roll });
        }
        true
    }

    /// Keeps the watcher and a slow program in touch while that is asked.
    fn following<T>(&self, guest: &dyn Guest, ask: impl FnOnce() -> Result<T>) -> Result<T> {
        let (asking, ended) = mpsc::channel::<()>();
        let report = move || {
            while ended.recv_timeout(BETWEEN_REPORTS) == Err(RecvTimeoutError::Timeout) {
                guest.report_to(self.watcher);
            }
        };
        let asked = thread::scope(|scope| {
            let _asking = asking;
            _ = thread::Builder::new().spawn_scoped(scope, report);
            ask()
        });
        if self.watcher.should_stop() { Err(Error::Stopped) } else { asked }
    }

    /// Refuses to run several Python files where they cannot be kept from each other.
    pub fn admit<'n>(&self, names: impl IntoIterator<Item = &'n Name>) -> Result<()> {
        let mut files: Vec<_> = names.into_iter().filter(|name| is_python(name)).map(Name::path).collect();
        files.dedup();
        if files.len() > 1 && !self.reading.trust && !can_confine() {
            let fact =
                "this system cannot confine Python files, so each could change your files or the others' results";
            return Err(Error::setting(message!("{fact}. To run several at once, set ", Key::Option("trust"))));
        }
        Ok(())
    }

    /// The top-level constants of a script or a Python file, without asking it anything.
    pub fn constants(&self, rules: &Rules, contender: &Contender) -> Result<Vec<String>> {
        let Name::File { source, .. } = Name::of(rules.family, contender)? else { return Ok(Vec::new()) };
        let Some(code) = source.code() else { return Ok(Vec::new()) };
        let guest =
            rules.start_program(code, &self.reading.own_scripts()).map_err(|error| error.about(source.shown()))?;
        Ok(guest.constants().to_vec())
    }

    /// Loads many strategies and keeps only their policies, so that no Python process stays. A file that `is_timed`
    /// is held to the time limit in a run of so many `games`.
    pub fn policies(
        &self,
        rules: &Rules,
        names: &[Name],
        games: u64,
        is_timed: &(dyn Fn(&Name) -> bool + Sync),
    ) -> Vec<Result<(Entry, AnyPolicy)>> {
        let quiet = Quiet(self.watcher);
        let load = |name, watcher| {
            let mut loader = Loader { watcher, ..self.with_constants(&[]) };
            if is_timed(name) {
                loader.reading.scripts = loader.reading.scripts.timed(games);
            }
            (loader.load(rules, name, None).map(|loaded| (loaded.entry, loaded.policy)), loader)
        };
        let python: Vec<usize> = (0..names.len()).filter(|&place| is_python(&names[place])).collect();
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let ready: Vec<Mutex<Option<_>>> = names.iter().map(|_| Mutex::default()).collect();
        // A Python file answers on one core and may stall, so several load at once, each apart from the shared pool.
        let work = || {
            while let Some(&place) = python.get(next.fetch_add(1, Relaxed)) {
                *ready[place].lock().unwrap_or_else(PoisonError::into_inner) =
                    Some(load(&names[place], &quiet as &dyn Watcher));
                self.watcher.progress(done.fetch_add(1, Relaxed) as u64 + 1, python.len() as u64);
            }
        };
        if python.len() > 1 {
            self.watcher.begin(Task::Working("Asking the Python files"));
            let alone = || rayon::ThreadPoolBuilder::new().num_threads(1).build().map(|pool| pool.install(work));
            let threads = (rayon::current_num_threads() + 1).min(python.len());
            thread::scope(|scope| (0..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, alone)));
        }
        let ready = ready.into_iter().map(|ready| ready.into_inner().unwrap_or_else(PoisonError::into_inner));
        let finish = |(name, ready): (_, Option<_>)| {
            let (loaded, loader) = ready.unwrap_or_else(|| load(name, self.watcher));
            self.absorb(&loader);
            loaded
        };
        names.iter().zip(ready).map(finish).collect()
    }
}

fn fails_only_past_the_goal(error: &Error, rules: &Rules, guest: &Arc<dyn Guest>) -> bool {
    let is_of_one_answer = matches!(error.root(), Error::Strategy { .. });
    is_of_one_answer && rules.race().is_some() && rules.policy(&rules.guest(guest.clone(), false), "", &()).is_ok()
}

fn is_python(name: &Name) -> bool {
    matches!(name, Name::File { source, .. } if source.language == Language::Python)
}

/// The name in `NAME=VALUE`.
pub(super) fn name_in(constant: &str) -> &str {
    constant.split_once('=').map_or(constant, |(name, _)| name)
}

/// What a file printed is most wanted when it fails, and a failed request has no notices.
fn explained(error: Error, remarks: Vec<Remark>) -> Error {
    let lines =
        remarks.into_iter().filter_map(|remark| if let Remark::Printed(line) = remark { Some(line) } else { None });
    let lines: Vec<String> = lines.take(5).map(|line| excerpt(&line)).collect();
    // A limit is about the whole file, and not the position in hand.
    if let Some(limit) = error.limit() {
        return Error::in_text(None, limit.clone());
    }
    match error.root() {
        Error::Strategy { .. } if !lines.is_empty() => {
            Error::in_text(None, message!(error.message(), ". It began by printing ", lines.join(", ")))
        }
        _ => error,
    }
}
