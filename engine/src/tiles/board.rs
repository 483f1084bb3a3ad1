//! Tiles, and the board that they stand on.

use std::fmt;

use super::IllegalMove;
use crate::Result;
use crate::error::within;

/// A set of tiles numbered 1 to 16. Sets are ordered by their highest tile, then the next highest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiles(pub(super) u16);

impl Tiles {
    /// The set of these tiles. A tile that cannot exist, or is named twice, is an error.
    pub fn new(tiles: impl IntoIterator<Item = u8>) -> Result<Self, IllegalMove> {
        tiles.into_iter().try_fold(Self::default(), |set, tile| match tile {
            0 | 17.. => Err(IllegalMove::NoSuchTile(tile)),
            _ if set.contains(tile) => Err(IllegalMove::Repeated(tile)),
            _ => Ok(Self(set.0 | 1 << (tile - 1))),
        })
    }

    /// The tiles, in rising order.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = u8> {
        (1..=16).filter(move |&tile| self.contains(tile))
    }

    /// Whether `tile` is in the set.
    pub fn contains(self, tile: u8) -> bool {
        (1..=16).contains(&tile) && self.0 >> (tile - 1) & 1 == 1
    }

    /// The number of tiles.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no tile.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The tiles' numbers, added up.
    pub fn sum(self) -> u32 {
        // Each mask picks the tiles that have one binary digit in their number.
        let digits = [0x5555, 0x6666, 0x7878, 0x7f80, 0x8000_u16];
        digits.iter().zip(0..).map(|(mask, digit)| (self.0 & mask).count_ones() << digit).sum()
    }

    /// The tiles of this set that are not in `other`.
    #[must_use]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The tiles that are in both sets.
    pub(super) fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn includes(self, other: Self) -> bool {
        other.without(self).is_empty()
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Tiles {
    /// Writes `2+3`, or `none`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles: Vec<String> = self.iter().map(|tile| tile.to_string()).collect();
        if tiles.is_empty() { f.pad("none") } else { f.pad(&tiles.join("+")) }
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The two kinds of move in Elimination.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Removal {
    /// D: the tile of each die.
    Double,
    /// S: the tile of their sum.
    Sum,
}

impl Removal {
    /// The tiles that this move takes for a throw of `a` and `b`, under the usual rules.
    /// [`Rules::removal`](super::Rules::removal) knows the others.
    pub fn tiles(self, a: u8, b: u8) -> Result<Tiles, IllegalMove> {
        match self {
            _ if a == 0 || b == 0 => Err(IllegalMove::BlankDie),
            Self::Double if a == b => Err(IllegalMove::Doubles),
            Self::Double => Tiles::new([a, b]),
            Self::Sum => Tiles::new([a.saturating_add(b)]),
        }
    }
}

impl std::str::FromStr for Removal {
    type Err = crate::Error;

    /// Reads `D`, `S` or a word for either, in any case.
    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "d" | "double" | "doubles" | "dice" | "both" | "faces" => Ok(Self::Double),
            "s" | "sum" | "single" => Ok(Self::Sum),
            _ => Err(crate::Error::setting(format!("`{text}` is neither D nor S"))),
        }
    }
}

/// A row of tiles, each open or removed.
///
/// ```
/// # use sim_engine as sim;
/// use sim::tiles::{Board, Removal};
///
/// let mut board = Board::new(6)?;
/// board.remove(Removal::Double, 2, 3)?;
/// assert!(board.remove(Removal::Sum, 1, 2).is_err());
/// assert_eq!(board.to_string(), " 1  2  3  4  5  6\n E  X  X  E  E  E");
/// assert_eq!(board.score(), 16);
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: u8,
    open: Tiles,
}

impl Default for Board {
    /// Elimination's twelve tiles.
    fn default() -> Self {
        Self::full(12)
    }
}

impl Board {
    pub(super) const MOST_TILES: u32 = u16::BITS;

    /// A board of 1 to 16 tiles, all open.
    pub fn new(tiles: u32) -> Result<Self> {
        Ok(Self::full(within("`tiles`", tiles, 1..=Self::MOST_TILES)? as u8))
    }

    fn full(size: u8) -> Self {
        Self { size, open: Tiles(u16::MAX >> (16 - size)) }
    }

    /// The number of tiles, open or not.
    pub fn size(self) -> u8 {
        self.size
    }

    /// The tiles still open.
    pub fn open(self) -> Tiles {
        self.open
    }

    /// The sum of the open tiles. [`Rules::score`](super::Rules::score) knows the other scorings.
    pub fn score(self) -> u32 {
        self.open.sum()
    }

    /// Makes an Elimination move for a throw of `a` and `b`. An illegal one changes nothing.
    pub fn remove(&mut self, removal: Removal, a: u8, b: u8) -> Result<(), IllegalMove> {
        self.take(removal.tiles(a, b)?)
    }

    /// Removes these tiles if all are open, whatever was thrown. Otherwise it changes nothing.
    pub fn take(&mut self, tiles: Tiles) -> Result<(), IllegalMove> {
        if !self.open.includes(tiles) {
            let tile = tiles.without(self.open).0.trailing_zeros() as u8 + 1;
            return Err(if tile > self.size { IllegalMove::NoSuchTile(tile) } else { IllegalMove::Gone(tile) });
        }
        self.open = self.open.without(tiles);
        Ok(())
    }
}

impl fmt::Display for Board {
    /// Writes the tile numbers, and under each `E` if it is open or `X` if it is gone.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |cell: &dyn Fn(u8) -> String| (1..=self.size).map(cell).collect::<Vec<_>>().join(" ");
        let marks = row(&|tile| if self.open.contains(tile) { " E" } else { " X" }.to_owned());
        write!(f, "{}\n{marks}", row(&|tile| format!("{tile:2}")))
    }
}
