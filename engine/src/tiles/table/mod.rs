//! Policy tables: a strategy's choices as CSV, for people and spreadsheets.

mod layout;
mod notation;
mod patched;
mod reading;
mod write;

use std::collections::HashMap;

use self::layout::Layout;
pub use self::patched::Patched;
use self::reading::Reading;
use super::{Decision, DiceCount, Pick, Rules, Strategy, Tiles};
use crate::guest::sheet::{self, NoRow, Sheet};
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
