//! From a strategy file to its policy, and what there is to say about it.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::reader::{Filled, Reader};
use super::{Loader, Quiet};
use crate::load::source::{Kind, Source};
use crate::load::{Applied, Contender, Entry, JeopardyName, Name, Options, Rules, TileName};
use crate::sheet::{Holes, NoRow};
use crate::words::{counted, printable};
use crate::{Columns, Error, Notice, Remark, Result, Task};

/// What a file became.
pub(super) struct Built<B: Reader> {
    pub strategy: Arc<B::Strategy>,
    pub policy: B::Policy,
    pub applied: Vec<Applied>,
    pub imports: Option<String>,
}

impl Loader<'_> {
    pub(super) fn file<B: Reader>(&self, rules: &B::Rules, source: &Source) -> Result<Built<B>> {
        if source.kind == Kind::Table { self.table(rules, source) } else { self.code(rules, source) }
    }

    fn code<B: Reader>(&self, rules: &B::Rules, source: &Source) -> Result<Built<B>> {
        // The shipped scripts are built-in strategies: they hold on a win, and are known to be right.
        let (mut options, is_shipped) = (self.options.scripts.clone(), source.is_shipped());
        options.as_written &= !is_shipped;
        let code = B::code(rules, source, &options)?;
        let applied = self.apply(|Applied { key, value }| match *key {
            "set" => {
                code.constants.iter().any(|name| value.strip_prefix(name).is_some_and(|rest| rest.starts_with('=')))
            }
            "call" => source.kind == Kind::Python,
            key => key == "as_written" && options.as_written,
        });
        self.findings().constants.extend(code.constants);
        let policy = B::policy(rules, &code.strategy).map_err(|error| explained(error, (code.remarks)()))?;
        if !is_shipped {
            self.pass_on(source, (code.remarks)());
            if let Some(position) = B::overruled(&policy, &code.strategy) {
                self.notify(Notice::Overruled { files: vec![source.shown()], position });
            }
        }
        Ok(Built { strategy: code.strategy, policy, applied, imports: code.imports })
    }

    fn table<B: Reader>(&self, rules: &B::Rules, source: &Source) -> Result<Built<B>> {
        let fallback =
            self.options.fallback.as_ref().map(|it| Name::<B>::of(it).map_err(|error| error.about("`fallback`")));
        let (fallback, columns) = (fallback.transpose()?, &self.options.columns);
        // The columns may be meant for another table of the same run.
        let ((table, remarks), uses_columns) = match B::table(rules, &source.bytes, columns) {
            Err(error) if *columns != Columns::default() => {
                (B::table(rules, &source.bytes, &Columns::default()).map_err(|_| error)?, false)
            }
            read => (read?, true),
        };
        let mut applied = self.apply(|option| option.key == "columns" && uses_columns);
        self.pass_on(source, remarks);

        let strategy = B::as_strategy(table.clone());
        let first_hole = match B::policy(rules, &strategy) {
            Err(Error::Strategy { position, cause }) if cause.is::<NoRow>() => position,
            policy => return Ok(Built { strategy, policy: policy?, applied, imports: None }),
        };
        let Some(fallback) = fallback else {
            return Err(incomplete(B::fill(rules, table, None)?.holes, &first_hole));
        };
        let options = Options { scripts: self.options.scripts.clone(), ..Options::default() };
        let inner = self.with_options(&options);
        let fallback = B::load(&inner, rules, &fallback).map_err(|error| error.about("`fallback`"))?;
        self.absorb(&inner);
        let Filled { strategy, policy, holes } = B::fill(rules, table, Some(fallback.strategy))?;
        self.notify(Notice::Note { subject: source.shown(), text: stands_in(&fallback.entry, holes) });
        applied.extend(self.apply(|option| option.key == "fallback").into_iter().chain(fallback.entry.applied));
        Ok(Built { strategy, policy, applied, imports: None })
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
            }
        }
        let printed = (!lines.is_empty()).then_some(Notice::Printed { subject, lines });
        printed.into_iter().chain(notices).for_each(|notice| self.notify(notice));
    }

    /// The top-level constants of a script or a Python file, without asking it anything.
    pub fn constants(&self, rules: &Rules, contender: &Contender) -> Result<Vec<String>> {
        fn of<B: Reader>(rules: &B::Rules, contender: &Contender, options: &Options) -> Result<Vec<String>> {
            match Name::<B>::of(contender)? {
                Name::File { source, .. } if source.kind != Kind::Table => {
                    Ok(B::code(rules, &source, &options.scripts)
                        .map_err(|error| error.about(source.shown()))?
                        .constants)
                }
                _ => Ok(Vec::new()),
            }
        }
        match rules {
            Rules::Tiles(rules) => of::<TileName>(rules, contender, self.options),
            Rules::Jeopardy(rules) => of::<JeopardyName>(rules, contender, self.options),
        }
    }

    /// Loads many strategies and keeps only their policies, so that no Python process stays.
    pub fn policies<B: Reader>(&self, rules: &B::Rules, names: &[Name<B>]) -> Vec<Result<(Entry, B::Policy)>>
    where
        B::Strategy: Send + Sync,
    {
        let load =
            |loader: &Loader, name: &Name<B>| B::load(loader, rules, name).map(|loaded| (loaded.entry, loaded.policy));
        let is_python =
            |place: &usize| matches!(&names[*place], Name::File { source, .. } if source.kind == Kind::Python);
        let python: Vec<usize> = (0..names.len()).filter(is_python).collect();
        let (next, quiet) = (AtomicUsize::new(0), Quiet(self.watcher));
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
        let finish = |(name, ready): (&Name<B>, Option<_>)| match ready {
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
    let reason = format!(
        "the table has no row for {holes} that play can reach, such as {first_hole}: \
         add them, or name a strategy to play there with --fallback"
    );
    Error::Text { line: None, reason }
}

fn stands_in(fallback: &Entry, holes: Holes) -> String {
    format!(
        "{} plays the {} that the table has no row for: about {:.2}% of the choices in play",
        fallback.label,
        counted(holes.missing as u64, "position"),
        100.0 * holes.share
    )
}

/// What a file printed is most wanted when it fails, and a failed request has no notices.
fn explained(error: Error, remarks: Vec<Remark>) -> Error {
    let lines =
        remarks.into_iter().filter_map(|remark| if let Remark::Printed(line) = remark { Some(line) } else { None });
    let lines: Vec<String> = lines.take(5).map(|line| crate::sheet::excerpt(&line)).collect();
    match error {
        // A limit is about the whole file, and not the position in hand.
        Error::Strategy { cause, .. } if matches!(cause.downcast_ref(), Some(Error::TooLarge(_))) => {
            Error::Text { line: None, reason: cause.to_string() }
        }
        Error::Strategy { .. } if !lines.is_empty() => {
            Error::Text { line: None, reason: format!("{error}. It began by printing {}", lines.join(", ")) }
        }
        error => error,
    }
}
