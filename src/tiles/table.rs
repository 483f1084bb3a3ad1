//! Policy tables: a strategy's choices as CSV, for people and spreadsheets.

use std::collections::HashMap;
use std::io;

use super::policy::{ask_dice, ask_move, illegal};
use super::{Decision, DiceCount, Game, Pick, Removal, Rules, Strategy, Throw, Tiles};
use crate::error::if_answered;
use crate::sheet::{self, Column, Row};
use crate::{Answer, Error, Result};

const OPEN: Column = &["open"];
const THROW: Column = &["throw"];
const CHOICE: Column = &["choice"];
const COLUMNS: [Column; 3] = [OPEN, THROW, CHOICE];

/// The `throw` of a row that chooses the number of dice.
const BEFORE: &str = "before";

/// The open tiles, and the first two legal moves, which tell one throw's choice from another's.
/// There are none before the throw.
type Question = (Tiles, Option<[Tiles; 2]>);

/// A strategy read from a policy table. It fails where the table is silent.
#[derive(Clone, Debug)]
pub struct Table {
    /// Each with its line.
    decisions: HashMap<Question, (Decision, u64)>,
}

impl Table {
    /// Reads a table for these rules from the bytes of a CSV file.
    pub fn read(rules: &Rules, csv: impl AsRef<[u8]>) -> Result<Self> {
        let mut table = Self { decisions: HashMap::new() };
        sheet::read(csv.as_ref(), &COLUMNS, (rules.game().name(), &rules.to_string()), |row| table.add(rules, row))?;
        Ok(table)
    }

    /// Writes the choices of `strategy` in every position, even those that its own play avoids, so
    /// that the table can be edited. Those that it fails to answer are left out. It is an error if
    /// it leaves a choice to chance.
    pub fn write(rules: &Rules, strategy: &dyn Strategy, out: impl io::Write) -> Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        let (game, settings, reachable) = (rules.game().name(), rules.to_string(), rules.reachable());
        csv.write_record(COLUMNS.map(|column| column[0]).iter().chain(&["game", "rules"])).map_err(io::Error::from)?;
        for open in rules.all_boards().rev().filter(|open| !open.is_empty() && reachable[open.index()]) {
            let mut write = |throw: &str, decision: Decision| {
                csv.write_record([&open.to_string(), throw, &decision.to_string(), game, &settings])
                    .map_err(io::Error::from)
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
                        return Err(Error::Setting(
                            "a policy table cannot hold a strategy that plays by chance".into(),
                        ));
                    }
                    None => {}
                }
            }
        }
        Ok(csv.flush()?)
    }

    fn add(&mut self, rules: &Rules, row: &Row) -> Result<(), String> {
        let open = tiles(row, OPEN)?;
        rules.board().take(open).map_err(|why| format!("the table is for other rules, or mistyped: {why}"))?;
        let (question, decision) = if row.text(THROW).eq_ignore_ascii_case(BEFORE) {
            let count = dice_count(row)?;
            if !rules.dice_counts(open).any(|allowed| allowed == count) {
                return Err(format!("throwing {count} is illegal with {open} open"));
            }
            ((open, None), Decision::Throw(count))
        } else {
            let throw = throw(rules, row)?;
            let (taken, moves) = (taken(rules, row, throw)?, rules.moves(open, throw).collect::<Vec<_>>());
            if !moves.contains(&taken) {
                return Err(format!(
                    "with {open} open and a throw of {}, {}",
                    rules.name_throw(throw),
                    illegal(taken, &moves)
                ));
            }
            let Some(&first_two) = moves.first_chunk() else { return Ok(()) };
            ((open, Some(first_two)), Decision::Take(taken))
        };
        match *self.decisions.entry(question).or_insert((decision, row.line)) {
            (earlier, line) if earlier != decision => {
                Err(format!("this says {decision} with {open} open, but line {line} says {earlier} for the same throw"))
            }
            _ => Ok(()),
        }
    }

    fn look_up(&self, question: Question) -> Option<Decision> {
        self.decisions.get(&question).map(|&(decision, _)| decision)
    }
}

/// Reads `2+3`, `2 3`, `[2, 3]` or `5.0`.
fn numbers(row: &Row, column: Column) -> Result<Vec<u8>, String> {
    let cell = row.text(column);
    let number = |part: &str| {
        sheet::whole_number(part).and_then(|number| u8::try_from(number).ok()).filter(|&number| number > 0)
    };
    let parts =
        cell.split(|letter: char| letter.is_whitespace() || "+,;[]()".contains(letter)).filter(|part| !part.is_empty());
    let numbers: Option<Vec<u8>> = number(cell).map(|only| vec![only]).or_else(|| parts.map(number).collect());
    let wrong = || format!("`{}` must be numbers joined by +, such as 2+3, not {}", column[0], sheet::excerpt(cell));
    numbers.filter(|numbers| !numbers.is_empty()).ok_or_else(wrong)
}

fn tiles(row: &Row, column: Column) -> Result<Tiles, String> {
    Tiles::new(numbers(row, column)?).map_err(|why| format!("in `{}`, {why}", column[0]))
}

fn throw(rules: &Rules, row: &Row) -> Result<Throw, String> {
    let sides = rules.die().sides();
    let throw = match (rules.game(), &numbers(row, THROW)?[..]) {
        (_, &[a, b]) => Some(Throw::Two(a, b)),
        (Game::ShutTheBox, &[total]) if total <= sides => Some(Throw::One(total)),
        (Game::ShutTheBox, &[total]) => Some(Throw::Two(sides, total - sides)),
        _ => None,
    };
    let example = rules.name_throw(Throw::Two(1, 2));
    let wrong = || format!("{} is no throw of {sides}-sided dice, such as {example}", sheet::excerpt(row.text(THROW)));
    throw.filter(|&throw| rules.kind_of(throw).is_some()).ok_or_else(wrong)
}

fn taken(rules: &Rules, row: &Row, throw: Throw) -> Result<Tiles, String> {
    match (rules.game(), throw, row.text(CHOICE).parse::<Removal>()) {
        (Game::Elimination, Throw::Two(a, b), Ok(removal)) => {
            removal.tiles(a, b).map_err(|why| format!("illegal move: {why}"))
        }
        _ => tiles(row, CHOICE),
    }
}

fn dice_count(row: &Row) -> Result<DiceCount, String> {
    row.text(CHOICE)
        .parse()
        .map_err(|_| format!("`choice` must be one die or two dice, not {}", sheet::excerpt(row.text(CHOICE))))
}

const MISSING: &str = "the table has no row for a position that play can reach";

impl Strategy for Table {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        let Some(Decision::Take(tiles)) = self.look_up((open, moves.first_chunk().copied())) else {
            return Err(MISSING.into());
        };
        Ok(Pick::Move(tiles))
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        let Some(Decision::Throw(count)) = self.look_up((open, None)) else { return Err(MISSING.into()) };
        Ok(Some(count))
    }
}
