//! The ways to write a set of tiles.

use crate::guest::sheet::{is_void, whole_number};
use crate::macros::named;
use crate::tiles::Tiles;

/// Each example is for tiles 1, 2 and 5, on a board of six.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notation {
    /// `1+2+5`, `1 2 5`, `[1, 2, 5]` or `{1, 2, 5}`.
    List,
    /// `125`.
    Digits,
    /// `110010`.
    Bits,
    /// `010011`.
    BitsReversed,
    /// `19`.
    Mask,
    /// `50`.
    MaskReversed,
    /// `38`: tile n is the bit 2ⁿ.
    MaskShifted,
}

named! {
    Notation {
        List = "list", Digits = "digits", Bits = "bits", BitsReversed = "bits-reversed", Mask = "mask",
        MaskReversed = "mask-reversed", MaskShifted = "mask-shifted"
    }
}

impl Notation {
    pub fn describe(self) -> &'static str {
        match self {
            Self::List => "lists",
            Self::Digits => "a digit for each tile",
            Self::Bits => "0s and 1s with tile 1 first",
            Self::BitsReversed => "0s and 1s with tile 1 last",
            Self::Mask => "a bit mask with tile 1 lowest",
            Self::MaskReversed => "a bit mask with tile 1 highest",
            Self::MaskShifted => "a bit mask with tile n at bit n",
        }
    }

    /// The tiles that a cell stands for on a board of `size`, which only a list may go beyond.
    pub fn read(self, cell: &str, size: u8) -> Option<Tiles> {
        if is_void(cell) || cell == "set()" {
            return Some(Tiles::default());
        }
        let mask = || whole_number(cell).and_then(|mask| u32::try_from(mask).ok());
        let reversed = |bits: u32| (bits >> size == 0).then(|| bits.reverse_bits() >> (32 - size));
        let bits = match self {
            Self::List => {
                return Tiles::new(numbers(cell)?.into_iter().filter(|&tile| tile > 0 || mask() != Some(0))).ok();
            }
            Self::Digits => {
                // `1-3--6` and `103006` keep each tile in its place.
                let digits = mask().map_or(cell.replace(['-', '_', '.'], "0"), |number| number.to_string());
                let tiles = digits.chars().filter(|&digit| digit != '0').map(|digit| Some(digit.to_digit(10)? as u8));
                return Tiles::new(tiles.collect::<Option<Vec<u8>>>().filter(|_| size <= 9)?).ok();
            }
            Self::Bits => reversed(binary(cell)?)?,
            Self::BitsReversed => binary(cell)?,
            Self::Mask => mask()?,
            Self::MaskReversed => reversed(mask()?)?,
            Self::MaskShifted => mask().filter(|mask| mask % 2 == 0)? / 2,
        };
        (bits >> size == 0).then_some(Tiles(bits as u16))
    }
}

const PUNCTUATION: &str = "+,;&[](){}' ";

/// A spreadsheet may have dropped the leading zeros, or added `.0`.
fn binary(cell: &str) -> Option<u32> {
    let digits =
        cell.trim_start_matches("0b").trim_end_matches(".0").replace(|letter| PUNCTUATION.contains(letter), "");
    u32::from_str_radix(&digits, 2).ok()
}

/// Reads `2+3`, `2 3`, `[2, 3]` or `5.0`.
pub(super) fn numbers(cell: &str) -> Option<Vec<u8>> {
    let number = |part: &str| u8::try_from(whole_number(part)?).ok();
    let parts = cell.split(|letter: char| letter.is_whitespace() || PUNCTUATION.contains(letter));
    number(cell).map(|only| vec![only]).or_else(|| parts.filter(|part| !part.is_empty()).map(number).collect())
}
