//! Writing a strategy as a table.

use super::{BEFORE, Table};
use crate::error::if_answered;
use crate::tiles::policy::{ask_dice, ask_move};
use crate::tiles::{Decision, Pick, Rules, Strategy, Tiles};
use crate::{Cell, Error, Result, RowSink};

impl Table {
    /// Writes the choices of `strategy` in every position, even those that its own play avoids, so
    /// that the table can be edited. Those that it fails to answer are left out. It is an error if
    /// it leaves a choice to chance.
    pub fn write(rules: &Rules, strategy: &dyn Strategy, out: &mut dyn RowSink) -> Result<()> {
        let made_for = crate::cells![rules.game().name(), rules.for_a_table()];
        let reachable = rules.reachable();
        out.header(&["open", "throw", "choice", "game", "rules"])?;
        for open in rules.all_boards().rev().filter(|open| !open.is_empty() && reachable[open.index()]) {
            let mut write = |throw: &str, decision: Decision| {
                let names = [&open.to_string(), throw, &decision.to_string()].map(Cell::of_name);
                out.row(&[&names[..], &made_for].concat())
            };
            if let (None, Some(count)) = (rules.forced_dice(open), if_answered(ask_dice(rules, strategy, open))?) {
                write(BEFORE, Decision::Throw(count))?;
            }
            for kind in rules.kinds().iter().filter(|kind| rules.dice_counts(open).any(|count| kind.ways(count) > 0)) {
                let moves: Vec<Tiles> = kind.moves(open).collect();
                if moves.len() < 2 {
                    continue;
                }
                match if_answered(ask_move(rules, strategy, open, kind, &moves))? {
                    Some(Pick::Move(tiles)) => write(&rules.name_throw(kind.example), Decision::Take(tiles))?,
                    Some(Pick::Any) => {
                        return Err(Error::setting("a policy table cannot hold a strategy that plays by chance"));
                    }
                    None => {}
                }
            }
        }
        Ok(())
    }
}
