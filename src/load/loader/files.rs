//! From a strategy file to its policy, and what there is to say about it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use sim_engine::{Code, Columns, Holes, NoRow, Quiet, Remark, excerpt};

use super::Loader;
use crate::family::{AnyPolicy, Filled, Player, ReadTable, Rules};
use crate::load::options::Reading;
use crate::load::{Contender, Language, Name, Source};
use crate::model::{Applied, Asking, Entry};
use crate::words::{counted, printable};
use crate::{Error, Key, Notice, Result, Task, message};

impl Loader<'_> {
    pub(super) fn file(&self, rules: &Rules, source: &Source, entry: Entry) -> Result<Player> {
        match source.code() {
            Some(code) => self.program(rules, code, source, entry),
            None => self.table(rules, source, entry),
        }
    }

    fn program(&self, rules: &Rules, code: Code, source: &Source, entry: Entry) -> Result<Player> {
        // The shipped scripts are built-in strategies: they hold on a win, and are known to be right.
        let is_shipped = source.is_shipped();
        let scripts = self.reading.scripts.clone();
        let guest = rules.start_program(code, &if is_shipped { scripts.as_written(false) } else { scripts })?;
        let applied = self.apply(|Applied { key, value }| match *key {
            "set" => value.split_once('=').is_some_and(|(name, _)| guest.constants().iter().any(|it| it == name)),
            "call" => source.language == Language::Python,
            key => key == "as_written" && !is_shipped && rules.facts.asking == Asking::Beforehand,
        });
        self.notes().constants.extend_from_slice(guest.constants());
        let strategy = rules.guest(guest.clone(), applied.iter().any(|option| option.key == "as_written"));
        let policy = rules.policy(&strategy, &source.shown()).map_err(|error| explained(error, guest.remarks()))?;
        // Only now has it read all the files that it will.
        let label = source.label(&applied, guest.imports().as_deref());
        if !is_shipped {
            self.pass_on(source, guest.remarks());
            if let Some(position) = rules.overruled(&strategy, &policy) {
                self.notify(Notice::Overruled { files: vec![source.shown()], position });
            }
        }
        Ok(Player { entry: Entry { label, applied, ..entry }, strategy, policy })
    }

    fn table(&self, rules: &Rules, source: &Source, entry: Entry) -> Result<Player> {
        let tables = rules.tables().ok_or_else(|| rules.family.too_many_positions("a policy table"))?;
        let fallback = self.reading.fallback.as_ref();
        let fallback = fallback.map(|it| Name::of_key(rules.family, "fallback", Some(it), "")).transpose()?;
        let columns = &self.reading.columns;
        // The columns may be meant for another table of the same run.
        let (ReadTable { strategy, remarks, fill }, uses_columns) = match tables.read_table(&source.bytes, columns) {
            Err(error) if *columns != Columns::default() => {
                (tables.read_table(&source.bytes, &Columns::default()).map_err(|_| error)?, false)
            }
            read => (read?, true),
        };
        let mut applied = self.apply(|option| option.key == "columns" && uses_columns);
        self.pass_on(source, remarks);
        let labelled = |applied: Vec<Applied>| Entry { label: source.label(&applied, None), applied, ..entry };

        let policy = rules.policy(&strategy, &source.shown());
        let first_hole = match policy.as_ref().map_err(Error::root) {
            Err(Error::Strategy { position, cause, .. }) if cause.is::<NoRow>() => position,
            _ => return Ok(Player { entry: labelled(applied), strategy, policy: policy? }),
        };
        let Some(fallback) = fallback else { return Err(incomplete(fill(None)?.holes, first_hole)) };
        let reading = Reading { scripts: self.reading.scripts.clone(), ..Reading::default() };
        let inner = Self { reading, ..self.with_constants(&[]) };
        let fallback = inner.load(rules, &fallback, None).map_err(|error| error.about(Key::Option("fallback")))?;
        self.absorb(&inner);
        let Filled { strategy, policy, holes } = fill(Some(&fallback.strategy))?;
        self.notify(Notice::Note { subject: source.shown(), text: stands_in(&fallback.entry, holes) });
        applied.extend(self.apply(|option| option.key == "fallback").into_iter().chain(fallback.entry.applied));
        Ok(Player { entry: labelled(applied), strategy, policy })
    }

    /// The options that `bear` on a file.
    pub(super) fn apply(&self, bear: impl Fn(&Applied) -> bool) -> Vec<Applied> {
        let applied: Vec<Applied> = self.reading.given().into_iter().filter(bear).collect();
        self.notes().applied.extend(applied.clone());
        applied
    }

    fn absorb(&self, other: &Loader) {
        self.notes().absorb(std::mem::take(&mut other.notes()));
    }

    fn pass_on(&self, source: &Source, remarks: Vec<Remark>) {
        let (subject, mut lines) = (source.shown(), Vec::new());
        let mut notices = Vec::new();
        for remark in remarks {
            match remark {
                Remark::Printed(line) => lines.push(printable(&line.replace('\t', " "))),
                Remark::Reading(text) => notices.push(Notice::Note { subject: subject.clone(), text }),
                Remark::Warning(text) => notices.push(Notice::Doubt { subject: subject.clone(), text }),
            }
        }
        let printed = (!lines.is_empty()).then_some(Notice::Printed { subject, lines });
        printed.into_iter().chain(notices).for_each(|notice| self.notify(notice));
    }

    /// The top-level constants of a script or a Python file, without asking it anything.
    pub fn constants(&self, rules: &Rules, contender: &Contender) -> Result<Vec<String>> {
        let Name::File { source, .. } = Name::of(rules.family, contender)? else { return Ok(Vec::new()) };
        let Some(code) = source.code() else { return Ok(Vec::new()) };
        let guest = rules.start_program(code, &self.reading.scripts).map_err(|error| error.about(source.shown()))?;
        Ok(guest.constants().to_vec())
    }

    /// Loads many strategies and keeps only their policies, so that no Python process stays.
    pub fn policies(&self, rules: &Rules, names: &[Name]) -> Vec<Result<(Entry, AnyPolicy)>> {
        let load = |loader: &Loader, name| loader.load(rules, name, None).map(|loaded| (loaded.entry, loaded.policy));
        let is_python =
            |place: &usize| matches!(&names[*place], Name::File { source, .. } if source.language == Language::Python);
        let python: Vec<usize> = (0..names.len()).filter(is_python).collect();
        let next = AtomicUsize::new(0);
        let quiet = Quiet(self.watcher);
        let ready: Vec<Mutex<Option<_>>> = names.iter().map(|_| Mutex::default()).collect();
        // A Python file answers on one core and may stall, so several load at once, each apart from the shared pool.
        let work = || {
            while let Some(&place) = python.get(next.fetch_add(1, Relaxed)) {
                let loader = Loader { watcher: &quiet, ..self.with_constants(&[]) };
                *ready[place].lock().unwrap_or_else(PoisonError::into_inner) =
                    Some((load(&loader, &names[place]), loader));
                self.watcher.progress(next.load(Relaxed).min(python.len()) as u64, python.len() as u64);
            }
        };
        if python.len() > 1 {
            self.watcher.begin(Task::Working("Asking the Python files"));
            let alone = || rayon::ThreadPoolBuilder::new().num_threads(1).build().map(|pool| pool.install(work));
            let threads = (rayon::current_num_threads() + 1).min(python.len());
            std::thread::scope(|scope| {
                (0..threads).for_each(|_| _ = std::thread::Builder::new().spawn_scoped(scope, alone))
            });
        }
        let ready = ready.into_iter().map(|ready| ready.into_inner().unwrap_or_else(PoisonError::into_inner));
        let finish = |(name, ready): (_, Option<_>)| match ready {
            Some((loaded, loader)) => {
                self.absorb(&loader);
                loaded
            }
            None => load(self, name),
        };
        names.iter().zip(ready).map(finish).collect()
    }
}

fn incomplete(holes: Holes, first_hole: &str) -> Error {
    let holes = counted(holes.missing as u64, "position");
    let fact = format!("the table has no row for {holes} that play can reach, such as {first_hole}");
    Error::in_text(None, message!("{fact}: add them, or name a strategy to play there with ", Key::Option("fallback")))
}

fn stands_in(fallback: &Entry, holes: Holes) -> String {
    format!(
        "{} plays the {} that the table has no row for: about {:.2}% of the choices in play",
        fallback,
        counted(holes.missing as u64, "position"),
        100.0 * holes.share
    )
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
