//! Reading a table's sets of tiles in every way that they could be meant.

use super::arrangement::{Arrangement, Moves, throw};
use super::notation::Notation;
use super::{BEFORE, Decisions, Question};
use crate::guest::sheet::{Column, Refusal, Role, Row, Sheet, excerpt, is_void};
use crate::tiles::policy::illegal;
use crate::tiles::{Decision, Game, Removal, Rules, Throw, Tiles};
use crate::{Columns, Message, message};

/// One way to understand a table.
#[derive(Clone, Copy)]
pub(super) struct Reading<'a> {
    rules: &'a Rules,
    layout: &'a Arrangement,
    /// `Open` or `Shut`.
    side: Role,
    boards: Notation,
    moves: Notation,
}

/// What a reading makes of a table.
#[derive(Default)]
pub(super) struct Read {
    pub decisions: Decisions,
    pub passed_over: usize,
    /// The cells that were understood. Of readings that fail, the one that got furthest is reported.
    progress: usize,
}

impl<'a> Reading<'a> {
    /// The reading under which every move is legal, if there is just one.
    pub fn find(
        rules: &'a Rules,
        layout: &'a Arrangement,
        sheet: &Sheet,
        columns: &Columns,
        notation: Option<Notation>,
    ) -> Result<(Self, Read), Refusal> {
        let sides =
            [Role::OPEN, Role::SHUT].into_iter().filter(|&side| [side, Role::BOARD].contains(&layout.board.role));
        let notations = || Notation::ALL.iter().copied();
        let boards = || notations().filter(|&boards| notation.is_none_or(|notation| boards == notation));
        let ways =
            sides.flat_map(|side| boards().flat_map(move |boards| notations().map(move |moves| (side, boards, moves))));

        let mut legal: Vec<(Self, Read)> = Vec::new();
        let mut furthest: Option<(usize, Refusal)> = None;
        for (side, boards, moves) in ways {
            let reading = Self { rules, layout, side, boards, moves };
            let mut read = Read::default();
            match reading.read(sheet, &mut read) {
                Ok(()) if layout.is_own() && [boards, moves] == [Notation::List; 2] => return Ok((reading, read)),
                Ok(()) if legal.iter().all(|(_, other)| other.decisions != read.decisions) => {
                    legal.push((reading, read))
                }
                Err(error) if furthest.as_ref().is_none_or(|(most, _)| read.progress > *most) => {
                    furthest = Some((read.progress, error))
                }
                _ => {}
            }
        }
        let mut legal = legal.into_iter();
        match (legal.next(), legal.next(), furthest) {
            (Some((a, _)), Some((b, _)), _) => Err(Refusal::at(None, a.doubt(&b, columns))),
            (Some(only), ..) => Ok(only),
            (None, _, furthest) => Err(furthest.expect("there is always a reading to try").1),
        }
    }

    /// Goes on a little past the first fault, so that one slip does not hide which reading was meant.
    fn read(&self, sheet: &Sheet, read: &mut Read) -> Result<(), Refusal> {
        let mut faults = Vec::new();
        let ended = sheet.read(self.rules.game().name(), &self.rules.for_a_table(), &mut |row| {
            let fault = self.add_row(row, read).err().filter(|_| !row.is_decoration());
            faults.extend(fault.map(|reason| Refusal::at(Some(row.line), reason)));
            if faults.len() < 10 { Ok(()) } else { Err(Message::default()) }
        });
        faults.into_iter().next().map_or(ended, Err)
    }

    pub fn describe(&self) -> String {
        let moves = if self.moves == self.boards {
            String::new()
        } else {
            format!(", and the moves as {}", self.moves.describe())
        };
        format!("the {} tiles in {} as {}{moves}", self.side, self.layout.board.name, self.boards.describe())
    }

    fn doubt(&self, other: &Self, given: &Columns) -> Message {
        let [first, second] = [self, other].map(|reading| {
            let columns = given.without(Role::BOARD).with(reading.side, self.layout.board.place + 1);
            columns.with(Role::NOTATION, reading.boards)
        });
        let remedy = match first == second {
            true => "write the moves as lists, such as 1+2".into(),
            false => message!("say ", first.hint(), " for the first, or ", second.hint(), " for the second"),
        };
        message!("every move is legal both with ", self.describe(), ", and with ", other.describe(), ": ", remedy)
    }

    fn add_row(&self, row: &Row, read: &mut Read) -> Result<(), String> {
        let rules = self.rules;
        let listed = self.tiles(row, &self.layout.board, self.boards)?;
        read.progress += 1;
        rules.board().take(listed).map_err(|why| format!("the table is for other rules, or mistyped: {why}"))?;
        let open = if self.side == Role::SHUT { rules.board().open().without(listed) } else { listed };
        let mut questions = Vec::new();
        match &self.layout.moves {
            Moves::Rows { throw, choice } if row.text(throw).eq_ignore_ascii_case(BEFORE) => {
                let count = row.text(choice).parse().map_err(|_| row.wrong(choice, "one die or two dice"))?;
                if !rules.dice_counts(open).any(|allowed| allowed == count) {
                    return Err(format!("throwing {count} is illegal with {open} open"));
                }
                questions.push(((open, Vec::new()), Decision::Throw(count)));
            }
            Moves::Rows { throw: column, choice } => {
                let thrown = throw(rules, row.text(column)).ok_or_else(|| {
                    let sides = rules.die().sides();
                    let example = rules.name_throw(Throw::Two(1, 2));
                    format!("{} is no throw of {sides}-sided dice, such as {example}", excerpt(row.text(column)))
                })?;
                questions.extend(self.take(row, choice, open, thrown, read)?);
            }
            Moves::Columns(throws) => {
                for (thrown, column) in throws {
                    questions.extend(self.take(row, column, open, *thrown, read)?);
                }
            }
        }
        read.passed_over += usize::from(questions.is_empty());
        for (question, decision) in questions {
            let (earlier, line) = *read.decisions.entry(question).or_insert((decision, row.line));
            if earlier != decision {
                return Err(format!(
                    "this says {decision} with {open} open, but line {line} says {earlier} among the same moves"
                ));
            }
        }
        Ok(())
    }

    /// The move in a cell, where there was a choice to make.
    fn take(
        &self,
        row: &Row,
        column: &Column,
        open: Tiles,
        throw: Throw,
        read: &mut Read,
    ) -> Result<Option<(Question, Decision)>, String> {
        let rules = self.rules;
        let cell = row.text(column);
        let taken = match cell.parse::<Removal>().ok().filter(|_| rules.game() == Game::Elimination) {
            Some(removal) => rules.removal(open, throw, removal).map_err(|why| format!("illegal move: {why}"))?,
            None if is_void(cell) => return Ok(None),
            None => self.tiles(row, column, self.moves)?,
        };
        let moves: Vec<Tiles> = rules.moves(open, throw).collect();
        if !taken.is_empty() && !moves.contains(&taken) {
            return Err(format!(
                "with {open} open and a throw of {}, {}",
                rules.name_throw(throw),
                illegal(taken, &moves)
            ));
        }
        read.progress += 1;
        Ok((!taken.is_empty() && moves.len() > 1).then_some(((open, moves), Decision::Take(taken))))
    }

    fn tiles(&self, row: &Row, column: &Column, notation: Notation) -> Result<Tiles, String> {
        let wanted =
            if notation == Notation::List { "different tiles joined by +, such as 2+3" } else { notation.describe() };
        notation.read(row.text(column), self.rules.board().size()).ok_or_else(|| row.wrong(column, wanted))
    }
}
