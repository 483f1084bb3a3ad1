//! From a strategy file to its policy, and what there is to say about it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use sim_engine::{Code, Holes, NoRow, Quiet, excerpt};

use super::{Loaded, Loader};
use crate::family::{Family, Filled, Program, Tabled};
use crate::load::{Applied, Contender, Entry, Language, Name, Options, Source};
use crate::words::{counted, printable};
use crate::{Columns, Error, Fault, Key, Notice, Remark, Task, message};

impl Loader<'_> {
    pub(super) fn file<F: Family>(&self, rules: &F, source: &Source, entry: Entry) -> Result<Loaded<F>, Fault> {
        match source.code() {
            Some(code) => self.program(rules, code, source, entry),
            None => self.table(rules, source, entry),
        }
    }

    fn program<F: Family>(&self, rules: &F, code: Code, source: &Source, entry: Entry) -> Result<Loaded<F>, Fault> {
        // The shipped scripts are built-in strategies: they hold on a win, and are known to be right.
        let is_shipped = source.is_shipped();
        let options = self.options.scripts.clone();
        let options = if is_shipped { options.as_written(false) } else { options };
        let Program { strategy, guest } = rules.program(code, &options)?;
        let applied = self.apply(|Applied { key, value }| match *key {
            "set" => value.split_once('=').is_some_and(|(name, _)| guest.constants().iter().any(|it| it == name)),
            "call" => source.language == Language::Python,
            key => key == "as_written" && !is_shipped && !F::KIND.asks_as_it_plays,
        });
        self.findings().constants.extend_from_slice(guest.constants());
        let policy = rules.policy(&strategy).map_err(|fault| explained(fault, guest.remarks()))?;
        // Only now has it read all the files that it will.
        let label = source.label(&applied, guest.imports().as_deref());
        if !is_shipped {
            self.pass_on(source, guest.remarks());
            if let Some(position) = F::overruled(&policy, &strategy) {
                self.notify(Notice::Overruled { files: vec![source.shown()], position });
            }
        }
        Ok(Loaded { entry: Entry { label, applied, ..entry }, strategy, policy: F::named(policy, source.shown()) })
    }

    fn table<F: Family>(&self, rules: &F, source: &Source, entry: Entry) -> Result<Loaded<F>, Fault> {
        let fallback = self.options.fallback.as_ref();
        let fallback = fallback.map(|it| Name::of_key(F::KIND, "fallback", Some(it), "")).transpose()?;
        let columns = &self.options.columns;
        // The columns may be meant for another table of the same run.
        let (Tabled { strategy, remarks, fill }, uses_columns) = match rules.table(&source.bytes, columns) {
            Err(fault) if *columns != Columns::default() => {
                (rules.table(&source.bytes, &Columns::default()).map_err(|_| fault)?, false)
            }
            read => (read?, true),
        };
        let mut applied = self.apply(|option| option.key == "columns" && uses_columns);
        self.pass_on(source, remarks);
        let labelled = |applied: Vec<Applied>| Entry { label: source.label(&applied, None), applied, ..entry };

        let policy = rules.policy(&strategy);
        let first_hole = match policy.as_ref().map_err(Fault::root) {
            Err(Error::Strategy { position, cause, .. }) if cause.is::<NoRow>() => position,
            _ => return Ok(Loaded { entry: labelled(applied), strategy, policy: policy? }),
        };
        let Some(fallback) = fallback else { return Err(incomplete(fill(None)?.holes, first_hole)) };
        let options = Options { scripts: self.options.scripts.clone(), ..Options::default() };
        let inner = self.with_options(&options);
        let fallback = inner.load(rules, &fallback, None).map_err(|fault| fault.about(Key::Option("fallback")))?;
        self.absorb(&inner);
        let Filled { strategy, policy, holes } = fill(Some(fallback.strategy))?;
        self.notify(Notice::Note { subject: source.shown(), text: stands_in(&fallback.entry, holes) });
        applied.extend(self.apply(|option| option.key == "fallback").into_iter().chain(fallback.entry.applied));
        Ok(Loaded { entry: labelled(applied), strategy, policy })
    }

    /// The options that `bear` on a file.
    fn apply(&self, bear: impl Fn(&Applied) -> bool) -> Vec<Applied> {
        let applied: Vec<Applied> = self.options.given().into_iter().filter(bear).collect();
        self.findings().applied.extend(applied.clone());
        applied
    }

    fn absorb(&self, other: &Loader) {
        self.findings().absorb(std::mem::take(&mut other.findings()));
    }

    fn pass_on(&self, source: &Source, remarks: Vec<Remark>) {
        let (subject, mut lines) = (source.shown(), Vec::new());
        let mut notices = Vec::new();
        for remark in remarks {
            match remark {
                Remark::Printed(line) => lines.push(printable(&line.replace('\t', " "))),
                Remark::Reading(text) => notices.push(Notice::Note { subject: subject.clone(), text }),
                Remark::Warning(text) => notices.push(Notice::Doubt { subject: subject.clone(), text }),
                _ => {}
            }
        }
        let printed = (!lines.is_empty()).then_some(Notice::Printed { subject, lines });
        printed.into_iter().chain(notices).for_each(|notice| self.notify(notice));
    }

    /// The top-level constants of a script or a Python file, without asking it anything.
    pub fn constants<F: Family>(&self, rules: &F, contender: &Contender) -> Result<Vec<String>, Fault> {
        let Name::File { source, .. } = Name::of(F::KIND, contender)? else { return Ok(Vec::new()) };
        let Some(code) = source.code() else { return Ok(Vec::new()) };
        let program = rules.program(code, &self.options.scripts).map_err(|fault| fault.about(source.shown()))?;
        Ok(program.guest.constants().to_vec())
    }

    /// Loads many strategies and keeps only their policies, so that no Python process stays.
    pub fn policies<F: Family>(&self, rules: &F, names: &[Name]) -> Vec<Result<(Entry, F::Policy), Fault>> {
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
                let mut loader = self.with_options(self.options);
                loader.watcher = &quiet;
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

fn incomplete(holes: Holes, first_hole: &str) -> Fault {
    let holes = counted(holes.missing as u64, "position");
    let fact = format!("the table has no row for {holes} that play can reach, such as {first_hole}");
    Fault::in_text(None, message!("{fact}: add them, or name a strategy to play there with ", Key::Option("fallback")))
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
fn explained(fault: Fault, remarks: Vec<Remark>) -> Fault {
    let lines =
        remarks.into_iter().filter_map(|remark| if let Remark::Printed(line) = remark { Some(line) } else { None });
    let lines: Vec<String> = lines.take(5).map(|line| excerpt(&line)).collect();
    // A limit is about the whole file, and not the position in hand.
    if let Some(limit) = Fault::limit_in(fault.root()) {
        return Fault::in_text(None, limit);
    }
    match fault.root() {
        Error::Strategy { .. } if !lines.is_empty() => {
            Fault::in_text(None, message!(fault.message(), ". It began by printing ", lines.join(", ")))
        }
        _ => fault,
    }
}
