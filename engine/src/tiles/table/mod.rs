//! Policy tables: a strategy's choices as CSV, for people and spreadsheets.

mod arrangement;
mod notation;
mod patched;
mod proposals;
mod reading;
mod write;

use std::collections::HashMap;

use self::arrangement::{Arrangement, Moves};
use self::notation::Notation;
pub use self::patched::Patched;
use self::reading::Reading;
use super::{Decision, DiceCount, Pick, Rules, Strategy, Tiles};
use crate::guest::sheet::{COLUMNS, NoRow, Refusal, Role, Sheet};
use crate::{Answer, Columns, Error, Remark, Result, message};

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
    remarks: Vec<Remark>,
}

impl Table {
    /// Reads a table for these rules from the bytes of a file, in any layout that its header makes plain.
    pub fn read(rules: &Rules, csv: &[u8], columns: &Columns) -> Result<Self> {
        let notation = columns.get(Role::NOTATION).map(str::parse).transpose();
        let notation = notation.map_err(|why: Error| why.about(message!(COLUMNS, " notation")))?;
        let read_as = |columns: &Columns| Self::read_as(rules, csv, columns, notation);
        let reads_well = &mut |proposed: &Columns| read_as(proposed).is_ok_and(|table| !table.decisions.is_empty());
        read_as(columns).map_err(|refusal| refusal.explain(reads_well))
    }

    fn read_as(rules: &Rules, csv: &[u8], columns: &Columns, notation: Option<Notation>) -> Result<Self, Refusal> {
        let (sheet, layout) = Sheet::open(csv, columns, &|header| Arrangement::recognise(rules, header))?;
        let (reading, read) = Reading::find(rules, &layout, &sheet, columns, notation)?;
        let left_out = sheet.left_out(read.passed_over);
        let account = format!("read as {}, with {}{left_out}", layout.describe(rules), reading.describe());
        let mut remarks = vec![Remark::Reading(account)];
        if let Moves::Columns(_) = layout.moves {
            remarks.extend(arrangement::other_dice(rules, &sheet.header(columns)).map(Remark::Warning));
        }
        Ok(Self { decisions: read.decisions, remarks })
    }

    /// How it was read, and any warnings.
    pub fn remarks(&self) -> Vec<Remark> {
        self.remarks.clone()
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
