//! The plain game: one throw at a time, for any player.

use super::{Board, DiceCount, Pick, Rules, Throw, Tiles};
use crate::{Dice, Result};

/// Something that happens in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The dice are about to be thrown at this board.
    Facing(Board),
    /// The dice were thrown.
    Thrown(Throw),
    /// These tiles were removed.
    Took(Tiles),
}

/// Whoever makes the choices as a game goes on: a [`Policy`](super::Policy), or a person.
pub trait Player {
    /// Chooses how many dice to throw, where the rules leave that open.
    fn dice(&mut self, board: Board) -> Result<DiceCount>;

    /// Chooses a move. There is at least one.
    fn pick(&mut self, board: Board, throw: Throw) -> Result<Pick>;

    /// Hears of each event. An error ends the game.
    fn observe(&mut self, _event: Event) -> Result<()> {
        Ok(())
    }
}

/// Plays a whole game, and returns the board that it ends on.
pub fn loop_game(rules: &Rules, player: &mut impl Player, dice: &mut Dice) -> Result<Board> {
    let mut board = rules.board();
    while !board.open().is_empty() {
        player.observe(Event::Facing(board))?;
        let count = rules.forced_dice(board.open()).map_or_else(|| player.dice(board), Ok)?;
        let throw = throw(rules, count, dice)?;
        player.observe(Event::Thrown(throw))?;

        if rules.moves(board.open(), throw).next().is_none() {
            break;
        }
        let tiles = player.pick(board, throw)?.among(rules, board, throw, dice);
        board = rules.apply(board, throw, tiles)?;
        player.observe(Event::Took(tiles))?;
    }
    Ok(board)
}

impl Pick {
    /// The tiles that it stands for, where the throw has a move.
    #[inline]
    pub(super) fn among(self, rules: &Rules, board: Board, throw: Throw, dice: &Dice) -> Tiles {
        let moves = || rules.moves(board.open(), throw);
        match self {
            Self::Move(tiles) => tiles,
            Self::Any => moves().nth(dice.pick(moves().count())).unwrap_or_default(),
        }
    }
}

#[inline]
pub(super) fn throw(rules: &Rules, count: DiceCount, dice: &mut Dice) -> Result<Throw> {
    let first = dice.roll(rules.die())?;
    Ok(match count {
        DiceCount::Two => Throw::Two(first, dice.roll(rules.die())?),
        DiceCount::One => {
            // So that choosing one die shifts no later throw.
            dice.set_aside(rules.die());
            Throw::One(first)
        }
    })
}
