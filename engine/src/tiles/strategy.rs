//! The strategy trait, and the simple strategies.

use super::{DiceCount, Tiles};
use crate::Answer;

/// A choice among the legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// Take these tiles.
    Move(Tiles),
    /// Make any legal move, each with the same chance.
    Any,
}

/// A way to play a tile game. It is asked once for each real choice, so it must always answer alike.
///
/// A closure from the open tiles and the moves to a move is a strategy too.
pub trait Strategy: Sync {
    /// Chooses among two or more `moves`, which come in [`Greedy`]'s order of preference.
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick>;

    /// Chooses how many dice to throw under [`OneDie::HighShut`](super::OneDie::HighShut).
    /// `None` throws one die when the open tiles add up to no more than its sides.
    fn dice(&self, _open: Tiles) -> Answer<Option<DiceCount>> {
        Ok(None)
    }
}

impl<F: Fn(Tiles, &[Tiles]) -> Tiles + Sync> Strategy for F {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        Ok(Pick::Move(self(open, moves)))
    }
}

/// Takes the fewest tiles, and of those the highest.
#[derive(Clone, Copy, Debug)]
pub struct Greedy;

impl Strategy for Greedy {
    fn choose(&self, _open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        take(moves.first())
    }
}

/// Takes two tiles where it can, and otherwise plays as [`Greedy`].
#[derive(Clone, Copy, Debug)]
pub struct PreferDouble;

impl Strategy for PreferDouble {
    fn choose(&self, _open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        take(moves.iter().find(|tiles| tiles.len() == 2).or(moves.first()))
    }
}

/// Takes the highest tile, then the next highest, and so on.
#[derive(Clone, Copy, Debug)]
pub struct HighestTile;

impl Strategy for HighestTile {
    fn choose(&self, _open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        take(moves.iter().max())
    }
}

/// Makes any legal move, each with the same chance.
#[derive(Clone, Copy, Debug)]
pub struct Random;

impl Strategy for Random {
    fn choose(&self, _open: Tiles, _moves: &[Tiles]) -> Answer<Pick> {
        Ok(Pick::Any)
    }
}

pub(super) fn take(tiles: Option<&Tiles>) -> Answer<Pick> {
    Ok(Pick::Move(*tiles.ok_or("there is no move to choose")?))
}
