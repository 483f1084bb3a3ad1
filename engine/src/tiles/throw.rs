//! What the dice show.

use std::fmt;

use super::Tiles;
use crate::Die;

/// How many dice are thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DiceCount {
    /// One die.
    One,
    /// Two dice.
    Two,
}

impl DiceCount {
    /// The throw for two faces. One die is the first of them.
    pub(super) fn throw(self, a: u8, b: u8) -> Throw {
        match self {
            Self::One => Throw::One(a),
            Self::Two => Throw::Two(a, b),
        }
    }

    /// The throw for each pair of faces, the first face changing slowest. All are equally likely.
    pub(super) fn throws(self, die: Die) -> impl Iterator<Item = Throw> {
        (1..=die.sides()).flat_map(move |a| (1..=die.sides()).map(move |b| self.throw(a, b)))
    }
}

impl fmt::Display for DiceCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::One => "one die",
            Self::Two => "two dice",
        })
    }
}

impl std::str::FromStr for DiceCount {
    type Err = crate::Error;

    /// Reads `1`, `one` or `one die`, and the same for two, in any case.
    fn from_str(text: &str) -> crate::Result<Self> {
        match crate::guest::sheet::plain_name(text).trim_end_matches("_die").trim_end_matches("_dice") {
            "1" | "one" => Ok(Self::One),
            "2" | "two" => Ok(Self::Two),
            _ => Err(crate::Error::setting(format!("`{text}` is neither one die nor two dice"))),
        }
    }
}

/// The faces thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Throw {
    /// One die.
    One(u8),
    /// Two dice.
    Two(u8, u8),
}

impl Throw {
    /// The faces added up.
    pub fn total(self) -> u32 {
        self.faces().map(u32::from).sum()
    }

    /// The faces, in the order thrown.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        let (first, second) = match self {
            Self::One(a) => (a, None),
            Self::Two(a, b) => (a, Some(b)),
        };
        std::iter::once(first).chain(second)
    }

    /// How many dice were thrown.
    pub fn count(self) -> DiceCount {
        match self {
            Self::One(_) => DiceCount::One,
            Self::Two(..) => DiceCount::Two,
        }
    }
}

impl fmt::Display for Throw {
    /// Writes `2 and 3`, or `5`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(a) => write!(f, "{a}"),
            Self::Two(a, b) => write!(f, "{a} and {b}"),
        }
    }
}

/// A move, with the boards on which it is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    /// What it takes, all of which must be open.
    pub tiles: Tiles,
    /// Those tiles, and any that must be gone.
    pub depends_on: Tiles,
}

impl Candidate {
    #[inline]
    pub fn fits(self, open: Tiles) -> bool {
        open.among(self.depends_on) == self.tiles
    }
}

/// All the throws that allow the same moves. Tables have a column for each such kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct ThrowKind {
    /// The first throw of this kind.
    pub example: Throw,
    /// Every move that it allows on some board, in greedy-sum's order.
    pub candidates: Vec<Candidate>,
    /// The pairs of faces that give it, with one die and with two.
    pub ways: [u32; 2],
}

impl ThrowKind {
    pub fn moves(&self, open: Tiles) -> impl Iterator<Item = Tiles> + Clone {
        self.candidates.iter().filter(move |candidate| candidate.fits(open)).map(|candidate| candidate.tiles)
    }

    pub fn ways(&self, count: DiceCount) -> u32 {
        self.ways[count as usize]
    }
}
