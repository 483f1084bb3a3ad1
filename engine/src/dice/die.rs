//! From 32-bit words to faces, with no bias.
//!
//! A word is read as a fraction, and its leading digits in base `sides` are the faces. The few
//! words that would make some faces likelier are passed over (Lemire, "Fast Random Integer
//! Generation in an Interval", 2019).

use rand::Rng;
use rand_pcg::Pcg32;

use crate::{Error, Result};

/// A fair die, with faces from 1 to its number of sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    sides: u8,
    /// Half the faces that one word gives.
    pairs: u8,
    /// `sides` to the power `pairs`. At most 8,000, so 16 bits can hold half a word's faces.
    half_outcomes: u16,
    surplus: u32,
}

impl Die {
    /// The usual die.
    pub const D6: Self = Self::with_sides(6);

    /// A die with 2 to 20 sides.
    pub fn new(sides: u32) -> Result<Self> {
        Ok(Self::with_sides(crate::error::within("`sides`", sides, 2..=20)? as u8))
    }

    const fn with_sides(sides: u8) -> Self {
        let pairs = match sides {
            ..=6 => 5,
            7..=9 => 4,
            10.. => 3,
        };
        let half_outcomes = (sides as u16).pow(pairs as u32);
        Self { sides, pairs, half_outcomes, surplus: surplus((half_outcomes as u32).pow(2)) }
    }

    /// The number of sides.
    #[inline]
    pub fn sides(self) -> u8 {
        self.sides
    }

    /// Returns `face` if this die has it.
    pub fn check_face(self, face: u8) -> Result<u8> {
        if !(1..=self.sides).contains(&face) {
            return Err(Error::setting(format!("a die has faces 1 to {}, not {face}", self.sides)));
        }
        Ok(face)
    }

    #[inline]
    pub(crate) fn pairs_per_word(self) -> u32 {
        self.pairs.into()
    }

    #[inline]
    pub(super) fn half_outcomes(self) -> u32 {
        self.half_outcomes.into()
    }

    /// A word is passed over if less than this is left of it once its faces are read.
    #[inline]
    pub(super) fn surplus(self) -> u32 {
        self.surplus
    }
}

/// How many words are left over when all 2³² are shared equally among `outcomes`.
const fn surplus(outcomes: u32) -> u32 {
    outcomes.wrapping_neg() % outcomes
}

/// The word that faces are being read from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hand {
    Fresh(u32),
    Open { die: Die, rest: u32, faces: u8 },
    Spent,
}

impl Hand {
    pub fn faces_left(self) -> u32 {
        if let Self::Open { faces, .. } = self { faces.into() } else { 0 }
    }

    /// Reads a whole word as one digit in base `outcomes`.
    #[inline]
    pub fn draw(&mut self, outcomes: u32, words: &mut Pcg32) -> u32 {
        loop {
            let word = if let Self::Fresh(word) = *self { word } else { words.next_u32() };
            let product = u64::from(word) * u64::from(outcomes);
            *self = Self::Spent;
            // The surplus is below `outcomes`, which spares nearly every word the division.
            if product as u32 >= outcomes || product as u32 >= surplus(outcomes) {
                return (product >> 32) as u32;
            }
        }
    }

    #[inline]
    pub fn next_face(&mut self, wanted: Die, words: &mut Pcg32) -> u8 {
        loop {
            *self = match self {
                Self::Open { die, rest, faces: faces @ 1.. } if die.sides == wanted.sides => {
                    let product = u64::from(*rest) * u64::from(wanted.sides);
                    (*rest, *faces) = (product as u32, *faces - 1);
                    return (product >> 32) as u8 + 1;
                }
                Self::Fresh(word) if word.wrapping_mul(wanted.half_outcomes().pow(2)) >= wanted.surplus => {
                    Self::Open { die: wanted, rest: *word, faces: 2 * wanted.pairs }
                }
                _ => Self::Fresh(words.next_u32()),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_of_faces_has_the_same_number_of_words() {
        for sides in 2..=20 {
            let die = Die::new(sides).unwrap();
            let outcomes = u64::from(die.half_outcomes()).pow(2);
            for outcome in [0, 1, outcomes / 3, outcomes / 2 + 1, outcomes - 1] {
                let words = (outcome << 32).div_ceil(outcomes)..((outcome + 1) << 32).div_ceil(outcomes);
                let fair = words.filter(|&word| {
                    let mut spare = Pcg32::new(0, 0);
                    Hand::Fresh(word as u32).next_face(die, &mut spare);
                    spare == Pcg32::new(0, 0)
                });
                assert_eq!(fair.count() as u64, (1 << 32) / outcomes, "{sides} sides");
            }
        }
    }
}
