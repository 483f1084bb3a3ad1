//! Policy tables: a strategy's choices as CSV, for people and spreadsheets.

mod grid;
mod layout;
mod patched;
mod write;

use std::collections::HashMap;

use self::layout::{Layout, Ruling};
pub(crate) use self::patched::Patched;
use super::{Choice, Position, Rules, Strategy, Turn};
use crate::guest::{Field, FieldSet, TurnView};
use crate::sheet::{self, NoRow, Sheet};
use crate::{Answer, Columns, Remark, Result};

/// A run of turn totals with one choice.
#[derive(Clone, Copy, Debug)]
struct Span {
    from: u32,
    to: u32,
    choice: Choice,
    line: u64,
}

/// A strategy read from a policy table. It fails where the table is silent.
#[derive(Clone, Debug)]
pub struct Table {
    rules: Rules,
    /// The fields that it has columns for, besides the total.
    fields: FieldSet,
    /// By those fields, in rising order with no overlap.
    spans: HashMap<TurnView, Vec<Span>>,
    remarks: Vec<Remark>,
}

impl Table {
    /// Reads a table for these rules from the bytes of a file, in any layout that its header makes plain.
    pub fn read(rules: &Rules, csv: impl AsRef<[u8]>) -> Result<Self> {
        Self::with_columns(rules, csv, &Columns::default())
    }

    /// The same, for a table whose header leaves a doubt, or that has none.
    pub fn with_columns(rules: &Rules, csv: impl AsRef<[u8]>, columns: &Columns) -> Result<Self> {
        let (sheet, layout) = Sheet::open(csv.as_ref(), columns, |header| Layout::recognise(rules, header))?;
        let mut table = Self { rules: *rules, fields: layout.fields(), spans: HashMap::new(), remarks: Vec::new() };
        let (mut rulings, mut unlabelled, mut passed_over, mut highest) = (Vec::new(), rules.start(), 0, rules.goal());
        sheet.read((rules.game().name(), &rules.settings()), |row| {
            layout.read(row, unlabelled, &mut rulings)?;
            unlabelled += 1;
            let mut is_used = false;
            for ruling in rulings.drain(..) {
                highest = highest.max(ruling.0.get(Field::Score));
                match table.check_scores(ruling.0) {
                    Ok(()) => is_used |= table.add(ruling, row.line)?,
                    Err(why) if layout.is_ranges() => {
                        return Err(format!("the table is for other rules, or mistyped: {why}"));
                    }
                    Err(_) => {}
                }
            }
            passed_over += usize::from(!is_used);
            Ok(())
        })?;
        table.remarks.push(Remark::Reading(format!(
            "read as {}{}",
            layout.describe(),
            sheet::passed_over(passed_over)
        )));
        if highest > rules.goal() {
            let warning =
                format!("it has scores up to {highest}, so it may be for a higher goal than {}", rules.goal());
            table.remarks.push(Remark::Warning(warning));
        }
        Ok(table)
    }

    /// How it was read, and any warnings.
    pub fn remarks(&self) -> Vec<Remark> {
        self.remarks.clone()
    }

    fn check_scores(&self, at: TurnView) -> Result<(), String> {
        let (rules, score) = (&self.rules, at.get(Field::Score));
        let score = if self.fields.contains(Field::Score) { score } else { rules.start() };
        let any_opponent = if rules.steals() { (2 * rules.start()).saturating_sub(score) } else { rules.start() };
        let opponent = if self.fields.contains(Field::Opponent) { at.get(Field::Opponent) } else { any_opponent };
        rules.check_scores(Position { score, opponent })
    }

    /// Says whether the ruling covers any real choice.
    fn add(&mut self, (at, totals, choice): Ruling, line: u64) -> Result<bool, String> {
        // A total of 0 and those that win are no real choice, whatever the row says of them.
        let score = if self.fields.contains(Field::Score) { at.get(Field::Score) } else { i32::MIN };
        let highest = self.rules.need(Position { score, opponent: 0 }) - 1;
        let mut new = Span { from: (*totals.start()).max(1), to: highest.min(*totals.end()), choice, line };
        if new.from > new.to {
            return Ok(false);
        }
        let spans = self.spans.entry(at).or_default();
        let met = spans.partition_point(|span| span.to < new.from)..spans.partition_point(|span| span.from <= new.to);
        for old in &spans[met.clone()] {
            if old.choice != choice {
                let place: String =
                    self.fields.iter().map(|field| format!("{} {}, ", field.name(), at.get(field))).collect();
                let hint = if self.fields.contains(Field::Opponent) {
                    ""
                } else {
                    ". If a column has the opponent's score, name it: --columns opponent=NAME"
                };
                let total = old.from.max(*totals.start());
                return Err(format!(
                    "this says {choice} at {place}total {total}, but line {} says {}{hint}",
                    old.line, old.choice
                ));
            }
            new = Span { from: new.from.min(old.from), to: new.to.max(old.to), ..*old };
        }
        spans.splice(met, [new]);
        Ok(true)
    }

    /// The last span that starts at or below the turn's total.
    fn span_below(&self, turn: &Turn) -> Option<&Span> {
        turn.note_read(self.fields);
        let spans = self.spans.get(&turn.view().only(self.fields))?;
        spans[..spans.partition_point(|span| span.from <= turn.total())].last()
    }

    fn look_up(&self, turn: &Turn) -> Option<Choice> {
        self.span_below(turn).filter(|span| turn.total() <= span.to).map(|span| span.choice)
    }
}

impl Strategy for Table {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(self.look_up(turn).ok_or(NoRow)?)
    }
}
