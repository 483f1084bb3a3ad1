//! A move as scripts and Python files return it.

use super::{Pick, Tiles};
use crate::Answer;

/// The move that takes the tiles with these numbers.
pub(super) fn take_numbers(numbers: &[i64]) -> Answer<Pick> {
    let tiles = numbers.iter().map(|&tile| u8::try_from(tile).map_err(|_| format!("there is no tile {tile}")));
    let tiles =
        tiles.collect::<Result<Vec<u8>, _>>().and_then(|tiles| Tiles::new(tiles).map_err(|why| why.to_string()));
    Ok(Pick::Move(tiles.map_err(|why| format!("{numbers:?} is an illegal move: {why}"))?))
}
