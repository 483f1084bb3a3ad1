//! The plain game, paused wherever the player has a real choice.
//!
//! A game is a few moves long, so each step plays it again from the start, and leaves it at the first
//! question that has no answer yet.

use std::{fmt, slice};

use super::{Board, DiceCount, Pick, Player, Rules, Throw, Tiles, loop_game};
use crate::words::sort_by_key;
use crate::{Dice, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Take(Tiles),
    Throw(DiceCount),
}

const THROWS: [Action; 2] = [Action::Throw(DiceCount::Two), Action::Throw(DiceCount::One)];

/// Where a game waits. It is over if there is no action.
pub(crate) struct Pause {
    pub open: Tiles,
    /// The throw that a move must fit.
    pub throw: Option<Throw>,
    pub actions: Vec<Action>,
}

#[derive(Clone)]
pub(crate) struct Stepped {
    dice: Dice,
    answers: Vec<Action>,
}

impl Action {
    /// All that these rules ever offer: the moves by size and then by tile, and any choice of dice.
    pub fn all(rules: &Rules) -> Vec<Self> {
        let mut moves: Vec<Tiles> = rules.kinds().iter().flat_map(|kind| &kind.candidates).map(|it| it.tiles).collect();
        sort_by_key(&mut moves, |&tiles| (tiles.len(), tiles));
        moves.dedup();
        let chooses_dice = rules.all_boards().any(|open| !open.is_empty() && rules.forced_dice(open).is_none());
        moves.into_iter().map(Self::Take).chain(THROWS.into_iter().filter(|_| chooses_dice)).collect()
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Take(tiles) => write!(f, "take {tiles}"),
            Self::Throw(DiceCount::One) => f.write_str("throw one die"),
            Self::Throw(DiceCount::Two) => f.write_str("throw two dice"),
        }
    }
}

impl Stepped {
    pub fn new(dice: Dice) -> Self {
        Self { dice, answers: Vec::new() }
    }

    /// Answers the last pause with one of its actions, and plays on to the next.
    pub fn advance(&mut self, rules: &Rules, answer: Option<Action>) -> Result<Pause> {
        self.answers.extend(answer);
        let mut player = Answering { rules, answers: self.answers.iter(), pause: None };
        match loop_game(rules, &mut player, &mut self.dice.clone()) {
            Ok(board) => Ok(Pause { open: board.open(), throw: None, actions: Vec::new() }),
            Err(error) => player.pause.ok_or(error),
        }
    }
}

struct Answering<'a> {
    rules: &'a Rules,
    answers: slice::Iter<'a, Action>,
    pause: Option<Pause>,
}

impl Answering<'_> {
    fn wait<T>(&mut self, board: Board, throw: Option<Throw>, actions: Vec<Action>) -> Result<T> {
        self.pause = Some(Pause { open: board.open(), throw, actions });
        Err(Error::Stopped)
    }
}

impl Player for Answering<'_> {
    fn dice(&mut self, board: Board) -> Result<DiceCount> {
        match self.answers.next() {
            Some(&Action::Throw(count)) => Ok(count),
            _ => self.wait(board, None, THROWS.into()),
        }
    }

    fn pick(&mut self, board: Board, throw: Throw) -> Result<Pick> {
        let moves: Vec<Action> = self.rules.moves(board.open(), throw).map(Action::Take).collect();
        match if moves.len() == 1 { moves.first() } else { self.answers.next() } {
            Some(&Action::Take(tiles)) => Ok(Pick::Move(tiles)),
            _ => self.wait(board, Some(throw), moves),
        }
    }
}
