//! Why a move is not allowed.

use crate::Error;

/// Why a move in a tile game is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The tile has been removed already.
    #[error("tile {0} is gone")]
    Gone(u8),
    /// The board never had this tile.
    #[error("there is no tile {0}")]
    NoSuchTile(u8),
    /// The move names a tile twice.
    #[error("tile {0} is named twice")]
    Repeated(u8),
    /// A die was said to show 0.
    #[error("a die cannot show 0")]
    BlankDie,
    /// D was chosen on equal faces.
    #[error("doubles allow only the sum")]
    Doubles,
    /// In Elimination, the tiles are neither the sum nor the two faces.
    #[error("a move takes the sum's tile, or the tiles of both faces")]
    NeitherSumNorFaces,
    /// In Jackpot, the tile is neither the sum nor a face.
    #[error("a move takes one tile: the sum's, or that of either face")]
    NeitherSumNorOneFace,
    /// A move took one face's tile and left the other's, where it must take all that are open.
    #[error("tile {0} is open too, and must go with it")]
    FaceLeft(u8),
    /// The tiles do not add up to the throw.
    #[error("that adds up to {tiles}, and the throw is {throw}")]
    WrongTotal {
        /// What the tiles add up to.
        tiles: u32,
        /// What the dice add up to.
        throw: u32,
    },
    /// The move has more tiles than the rules allow.
    #[error("a move may take at most {0} of the tiles")]
    TooMany(u8),
}

impl From<IllegalMove> for Error {
    fn from(why: IllegalMove) -> Self {
        Self::IllegalMove(why.to_string())
    }
}
