//! Policy tables: a strategy's choices as CSV, for people and spreadsheets.

mod layout;
mod notation;
mod reading;
mod write;

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use self::layout::Layout;
use self::reading::Reading;
use super::{Decision, DiceCount, Greedy, Pick, Policy, Rules, Strategy, Tiles};
use crate::sheet::{self, Holes, NoRow, Sheet};
use crate::{Answer, Columns, Remark, Result};

/// The `throw` of a row that chooses the number of dice.
const BEFORE: &str = "before";

/// The open tiles and the legal moves. There are none before the throw.
type Question = (Tiles, Vec<Tiles>);

/// Each with its line.
type Decisions = HashMap<Question, (Decision, u64)>;

/// A strategy read from a policy table. It fails where the table is silent.
#[derive(Clone, Debug)]
pub struct Table {
    decisions: Decisions,
    account: String,
}

impl Table {
    /// Reads a table for these rules from the bytes of a file, in any layout that its header makes plain.
    pub fn read(rules: &Rules, csv: impl AsRef<[u8]>) -> Result<Self> {
        Self::with_columns(rules, csv, &Columns::default())
    }

    /// The same, for a table whose header leaves a doubt, or that has none.
    pub fn with_columns(rules: &Rules, csv: impl AsRef<[u8]>, columns: &Columns) -> Result<Self> {
        let (sheet, layout) = Sheet::open(csv.as_ref(), columns, |header| Layout::recognise(rules, header))?;
        let (reading, read) = Reading::find(rules, &layout, &sheet, columns)?;
        let passed_over = sheet::passed_over(read.passed_over);
        let account = format!("read as {}, with {}{passed_over}", layout.describe(rules), reading.describe());
        Ok(Self { decisions: read.decisions, account })
    }

    /// How it was read.
    pub fn remarks(&self) -> Vec<Remark> {
        vec![Remark::Reading(self.account.clone())]
    }

    /// The table, with `fallback` playing wherever it has no row.
    pub(crate) fn or(self, fallback: Box<dyn Strategy + Send>) -> impl Strategy + Send {
        Patched { table: self, fallback }
    }

    /// Counts what it lacks, among the choices that play reaches when `fallback`, or else [`Greedy`], fills in.
    pub(crate) fn holes(&self, rules: &Rules, fallback: Option<&dyn Strategy>) -> Result<Holes> {
        let survey = Survey { table: self, fallback: fallback.unwrap_or(&Greedy), has_row: Mutex::default() };
        Policy::new(rules, &survey)?;
        let has_row = survey.has_row.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok(Holes { missing: has_row.values().filter(|&&has_row| !has_row).count(), choices: has_row.len() })
    }

    fn look_up(&self, open: Tiles, moves: &[Tiles]) -> Option<Decision> {
        self.decisions.get(&(open, moves.to_vec())).map(|&(decision, _)| decision)
    }
}

impl Strategy for Table {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        let Some(Decision::Take(tiles)) = self.look_up(open, moves) else { return Err(NoRow.into()) };
        Ok(Pick::Move(tiles))
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        let Some(Decision::Throw(count)) = self.look_up(open, &[]) else { return Err(NoRow.into()) };
        Ok(Some(count))
    }
}

struct Patched {
    table: Table,
    fallback: Box<dyn Strategy + Send>,
}

impl Strategy for Patched {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        self.table.choose(open, moves).or_else(|_| self.fallback.choose(open, moves))
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        self.table.dice(open).or_else(|_| self.fallback.dice(open))
    }
}

/// Plays as a table does, and notes for each choice whether it has a row.
struct Survey<'a> {
    table: &'a Table,
    fallback: &'a dyn Strategy,
    has_row: Mutex<HashMap<Question, bool>>,
}

impl Survey<'_> {
    fn player(&self, open: Tiles, moves: &[Tiles]) -> &dyn Strategy {
        let has_row = self.table.look_up(open, moves).is_some();
        self.has_row.lock().unwrap_or_else(PoisonError::into_inner).insert((open, moves.to_vec()), has_row);
        if has_row { self.table } else { self.fallback }
    }
}

impl Strategy for Survey<'_> {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        self.player(open, moves).choose(open, moves)
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        self.player(open, &[]).dice(open)
    }
}
