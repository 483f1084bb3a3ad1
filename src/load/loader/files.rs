//! From a strategy file to its policy, and what there is to say about it.

use sim_engine::{Columns, Holes, NoRow, Remark};

use super::Loader;
use crate::family::{AnyStrategy, Filled, Player, ReadTable, Rules};
use crate::load::options::Reading;
use crate::load::{Name, Source};
use crate::model::{Applied, Entry};
use crate::words::{counted, printable};
use crate::{Error, Key, Notice, Result, message};

impl Loader<'_> {
    pub(super) fn file(&self, rules: &Rules, source: &Source, entry: Entry) -> Result<Player> {
        match source.code() {
            Some(code) => self.program(rules, code, source, entry),
            None => self.table(rules, source, entry),
        }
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
        let applied = self.apply(|option| option.key == "columns" && uses_columns);
        self.pass_on(source, remarks);
        let labelled =
            |applied, hashed: Vec<Applied>| Entry { label: source.label(&hashed, None), applied, hashed, ..entry };

        let policy = rules.policy(&strategy, &source.shown(), self.watcher);
        let first_hole = match policy.as_ref().map_err(Error::root) {
            Err(Error::Strategy { position, cause, .. }) if cause.is::<NoRow>() => position,
            _ => return Ok(Player { entry: labelled(applied.clone(), applied), strategy, policy: policy? }),
        };
        let Some(fallback) = fallback else { return Err(incomplete(fill(None)?.holes, first_hole)) };
        let fallback = self.load_fallback(rules, &fallback)?;
        let Filled { strategy, policy, holes } = fill(Some(&fallback.strategy))?;
        self.notify(Notice::Note { subject: source.shown(), text: stands_in(&fallback.entry, holes) });
        let own = [applied, self.apply(|option| option.key == "fallback")].concat();
        let Entry { applied, hashed, .. } = fallback.entry;
        Ok(Player { entry: labelled([own.clone(), applied].concat(), [own, hashed].concat()), strategy, policy })
    }

    fn load_fallback(&self, rules: &Rules, name: &Name) -> Result<Player> {
        let inner = self.reading_by(Reading { columns: Columns::default(), fallback: None, ..self.reading.clone() });
        let fallback = inner.load(rules, name, None).map_err(|error| error.about(Key::Option("fallback")))?;
        self.absorb(&inner);
        Ok(fallback)
    }

    /// A program with any fallback for the questions that it has no function for, and the options that this adds to it.
    pub(super) fn with_fallback(&self, rules: &Rules, strategy: AnyStrategy) -> Result<(AnyStrategy, Vec<Applied>)> {
        let Some((fallbacks, given)) = rules.fallbacks().zip(self.reading.fallback.as_ref()) else {
            return Ok((strategy, Vec::new()));
        };
        let fallback = self.load_fallback(rules, &Name::of_key(rules.family, "fallback", Some(given), "")?)?;
        let applied = [self.apply(|option| option.key == "fallback"), fallback.entry.applied].concat();
        Ok((fallbacks.with_fallback(&strategy, &fallback.strategy), applied))
    }

    /// The options that `bear` on a file.
    pub(super) fn apply(&self, bear: impl Fn(&Applied) -> bool) -> Vec<Applied> {
        let applied: Vec<Applied> = self.reading.given().into_iter().filter(bear).collect();
        self.notes().applied.extend(applied.clone());
        applied
    }

    pub(super) fn absorb(&self, other: &Loader) {
        self.notes().absorb(std::mem::take(&mut other.notes()));
    }

    pub(super) fn pass_on(&self, source: &Source, remarks: Vec<Remark>) {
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
