//! Policy tables: a strategy's choices as CSV, for people and spreadsheets.

use std::io;

use super::positions::{MAX_PIG_SPAN, MAX_PIG_SPAN_FOR_FILES};
use super::{Choice, Position, Rules, Strategy, Turn};
use crate::error::if_answered;
use crate::run::try_map;
use crate::sheet::{self, Column, Row};
use crate::{Answer, Error, Result};

const SCORE: Column = &["score"];
const OPPONENT: Column = &["opponent", "opponent_score"];
// A single `total` column serves as both ends.
const FROM: Column = &["total_from", "total"];
const TO: Column = &["total_to", "total"];
const CHOICE: Column = &["choice"];
const COLUMNS: [Column; 5] = [SCORE, OPPONENT, FROM, TO, CHOICE];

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
    /// By position, in rising order with no overlap.
    spans: Vec<Vec<Span>>,
}

impl Table {
    /// Reads a table for these rules from the bytes of a CSV file.
    pub fn read(rules: &Rules, csv: impl AsRef<[u8]>) -> Result<Self> {
        rules.check_size("a policy table", MAX_PIG_SPAN_FOR_FILES)?;
        let mut table = Self { rules: *rules, spans: vec![Vec::new(); rules.positions().len()] };
        sheet::read(csv.as_ref(), &COLUMNS, (rules.game().name(), &rules.settings()), |row| table.add(row))?;
        Ok(table)
    }

    /// Writes the choices of `strategy` in every position, even those that its own play avoids, so
    /// that the table can be edited. Those that it fails to answer are left out. It is an error if
    /// it counts rolls or leaves a choice to chance.
    pub fn write(rules: &Rules, strategy: &dyn Strategy, out: impl io::Write) -> Result<()> {
        rules.check_size("a policy table", MAX_PIG_SPAN)?;
        let mut csv = csv::Writer::from_writer(out);
        let (game, settings) = (rules.game().name(), rules.settings());
        csv.write_record(COLUMNS.map(|column| column[0]).iter().chain(&["game", "rules"])).map_err(io::Error::from)?;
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

    fn add(&mut self, row: &Row) -> Result<(), String> {
        let position = Position { score: row.number(SCORE)?, opponent: row.number(OPPONENT)? };
        self.rules.check_scores(position).map_err(|why| format!("the table is for other rules, or mistyped: {why}"))?;
        let (from, to) = (row.number(FROM)?, row.number(TO)?);
        if from < 0 || from > to {
            return Err(format!("the totals {from} to {to} are no range: they must rise, from 0 or more"));
        }
        let choice = match row.text(CHOICE).to_lowercase().as_str() {
            "roll" | "r" => Choice::Roll,
            "hold" | "h" => Choice::Hold,
            _ => return Err(format!("`choice` must be roll or hold, not {}", sheet::excerpt(row.text(CHOICE)))),
        };

        // A total of 0 and those that win are no real choice, whatever the row says of them.
        let mut new = Span {
            from: (from as u32).max(1),
            to: (to as u32).min(self.rules.need(position) - 1),
            choice,
            line: row.line,
        };
        if new.from > new.to {
            return Ok(());
        }
        let spans = &mut self.spans[self.rules.index(position)];
        let met = spans.partition_point(|span| span.to < new.from)..spans.partition_point(|span| span.from <= new.to);
        for old in &spans[met.clone()] {
            if old.choice != choice {
                let (Position { score, opponent }, total) = (position, old.from.max(from as u32));
                let place = format!("score {score}, opponent {opponent}, total {total}");
                return Err(format!("this says {choice} at {place}, but line {} says {}", old.line, old.choice));
            }
            new = Span { from: new.from.min(old.from), to: new.to.max(old.to), ..*old };
        }
        spans.splice(met, [new]);
        Ok(())
    }
}

fn spans(rules: &Rules, strategy: &dyn Strategy, position: Position) -> Result<Vec<Span>> {
    let mut spans: Vec<Span> = Vec::new();
    for total in 1..rules.need(position) {
        let turn = Turn::new(rules, position, total, 1);
        let Some(choice) = if_answered(turn.ask(strategy))? else { continue };
        if turn.read_rolls.get() || matches!(choice, Choice::HoldWith(_)) {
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

impl Strategy for Table {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        self.rules.check_scores(turn.position())?;
        let spans = &self.spans[self.rules.index(turn.position())];
        let span =
            spans.get(spans.partition_point(|span| span.to < turn.total())).filter(|span| span.from <= turn.total());
        Ok(span.ok_or("the table has no row for a position that play can reach")?.choice)
    }
}
