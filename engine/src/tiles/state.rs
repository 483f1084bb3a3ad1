//! A game in progress, as a value.

use super::game::{Event, throw};
use super::{Board, DiceCount, Pick, Rules, Throw, Tiles};
use crate::{Dice, Error, Result};

/// What a [`State`] waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// Nobody's choice: [`State::advance`] gives the next event.
    Event,
    /// [`State::throw`], with one die or two.
    Dice,
    /// [`State::take`], for a throw that has at least one move.
    Move(Throw),
    /// Nothing, since the game has ended.
    Over,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    Facing,
    Throwing(DiceCount),
    Taken(Tiles),
    Waiting(Due),
}

/// A game that goes on one choice or one event at a time. With the same dice and choices, it is the game that
/// [`loop_game`](super::loop_game) plays.
#[derive(Clone, Copy, Debug)]
pub struct State {
    board: Board,
    phase: Phase,
    turn_number: u32,
}

impl State {
    /// A game with every tile open.
    pub fn new(rules: &Rules) -> Self {
        Self::at(rules.board())
    }

    /// A game that has come to this board, before a throw.
    pub fn at(board: Board) -> Self {
        let phase = if board.open().is_empty() { Phase::Waiting(Due::Over) } else { Phase::Facing };
        Self { board, phase, turn_number: 0 }
    }

    /// The same moment on another board. A throw that waits still does, and a game that has ended stays so.
    #[must_use]
    pub fn on(self, rules: &Rules, board: Board) -> Self {
        match self.due() {
            Due::Move(throw) if rules.moves(board.open(), throw).next().is_some() => Self { board, ..self },
            Due::Move(_) | Due::Over => Self { board, phase: Phase::Waiting(Due::Over), ..self },
            _ => Self::at(board),
        }
    }

    /// How many dice are thrown, if that is the next event.
    pub fn dice_to_throw(&self) -> Option<DiceCount> {
        if let Phase::Throwing(count) = self.phase { Some(count) } else { None }
    }

    /// What comes next.
    pub fn due(&self) -> Due {
        if let Phase::Waiting(due) = self.phase { due } else { Due::Event }
    }

    /// The board as it stands.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The number of the throw under way, from 1.
    pub fn turn_number(&self) -> u32 {
        self.turn_number
    }

    /// Chooses how many dice the next throw has.
    pub fn throw(&mut self, count: DiceCount) -> Result<()> {
        let Due::Dice = self.due() else { return Err(not_due("a number of dice")) };
        self.phase = Phase::Throwing(count);
        Ok(())
    }

    /// Makes a move. The `dice` decide one that is left to chance.
    pub fn take(&mut self, rules: &Rules, pick: Pick, dice: &Dice) -> Result<()> {
        let Due::Move(throw) = self.due() else { return Err(not_due("a move")) };
        let tiles = pick.among(rules, self.board, throw, dice);
        self.board = rules.apply(self.board, throw, tiles)?;
        self.phase = Phase::Taken(tiles);
        Ok(())
    }

    /// Plays on by one event. For a throw of real dice, give `dice` [with those faces](Dice::with_faces).
    pub fn advance(&mut self, rules: &Rules, dice: &mut Dice) -> Result<Event> {
        let open = self.board.open();
        match self.phase {
            Phase::Facing => {
                self.turn_number += 1;
                self.phase = rules.forced_dice(open).map_or(Phase::Waiting(Due::Dice), Phase::Throwing);
                Ok(Event::Facing(self.board))
            }
            Phase::Throwing(count) => {
                let throw = throw(rules, count, dice)?;
                let has_a_move = rules.moves(open, throw).next().is_some();
                self.phase = Phase::Waiting(if has_a_move { Due::Move(throw) } else { Due::Over });
                Ok(Event::Thrown(throw))
            }
            Phase::Taken(tiles) => {
                self.phase = if open.is_empty() { Phase::Waiting(Due::Over) } else { Phase::Facing };
                Ok(Event::Took(tiles))
            }
            Phase::Waiting(_) => Err(not_due("an event")),
        }
    }
}

fn not_due(what: &str) -> Error {
    Error::setting(format!("the game is not waiting for {what}"))
}
