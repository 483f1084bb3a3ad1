//! Writing a strategy as a table.

use std::io;

use super::{Span, Table};
use crate::error::if_answered;
use crate::jeopardy::positions::MAX_PIG_SPAN;
use crate::jeopardy::{Choice, Position, Rules, Strategy, Turn};
use crate::run::try_map;
use crate::{Error, Result};

impl Table {
    /// Writes the choices of `strategy` in every position, even those that its own play avoids, so
    /// that the table can be edited. Those that it fails to answer are left out. It is an error if
    /// it counts rolls or leaves a choice to chance.
    pub fn write(rules: &Rules, strategy: &dyn Strategy, out: impl io::Write) -> Result<()> {
        rules.check_size("a policy table", MAX_PIG_SPAN)?;
        let mut csv = csv::Writer::from_writer(out);
        let (game, settings) = (rules.game().name(), rules.settings());
        csv.write_record(["score", "opponent", "total_from", "total_to", "choice", "game", "rules"])
            .map_err(io::Error::from)?;
        for positions in rules.positions().collect::<Vec<_>>().chunks(4096) {
            for (position, spans) in
                positions.iter().zip(try_map(positions, |&position| spans(rules, strategy, position))?)
            {
                for Span { from, to, choice, .. } in spans {
                    let row = (position.score, position.opponent, from, to, choice.to_string(), game, &settings);
                    csv.serialize(row).map_err(io::Error::from)?;
                }
            }
        }
        Ok(csv.flush()?)
    }
}

fn spans(rules: &Rules, strategy: &dyn Strategy, position: Position) -> Result<Vec<Span>> {
    let mut spans: Vec<Span> = Vec::new();
    for total in 1..rules.need(position) {
        let turn = Turn::new(rules, position, total, 1);
        let Some(choice) = if_answered(turn.ask(strategy))? else { continue };
        if turn.take_read().meets(crate::jeopardy::turn::Fields::ROLLS) || matches!(choice, Choice::HoldWith(_)) {
            return Err(Error::Setting(
                "a policy table cannot hold a strategy that counts rolls or plays by chance".into(),
            ));
        }
        match spans.last_mut() {
            Some(last) if last.choice == choice && last.to + 1 == total => last.to = total,
            _ => spans.push(Span { from: total, to: total, choice, line: 0 }),
        }
    }
    Ok(spans)
}
