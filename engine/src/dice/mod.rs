//! Seeded dice: from a seed and a game number to the faces of that game.
//!
//! What a seed gives is frozen. `docs/contributing/method.md` describes the layout, and tests pin it.

mod die;
mod generator;
pub(crate) mod lanes;
pub(crate) mod pattern;

use rand::Rng;
use rand_pcg::Pcg32;

pub use die::Die;
pub(crate) use generator::{Branch, SeedKey};

use crate::{Error, Result};

/// The dice of one game. They depend on the seed and the game's number alone.
///
/// ```
/// # use sim_engine as sim;
/// use sim::{Dice, Die};
///
/// let (mut dice, mut again) = (Dice::new(7, 123), Dice::new(7, 123));
/// assert_eq!(dice.roll(Die::D6)?, again.roll(Die::D6)?);
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dice {
    /// Gives the coin, and the first word of each turn.
    turns: Pcg32,
    /// Gives a word whenever the current one is spent.
    words: Pcg32,
    /// Decides a strategy's gambles in a turn, so that they never shift a face.
    luck: Pcg32,
    hand: die::Hand,
    supplied: Option<std::vec::IntoIter<u8>>,
}

impl Dice {
    /// The dice of game number `game`, counted from 0, in the run with this seed.
    pub fn new(seed: u64, game: u64) -> Self {
        Self::from_generator(SeedKey::new(seed).generator(game))
    }

    #[inline]
    pub(crate) fn from_generator(generator: Pcg32) -> Self {
        Self {
            luck: Branch::Luck.of(&generator),
            words: generator.clone(),
            turns: generator,
            hand: die::Hand::Spent,
            supplied: None,
        }
    }

    /// All that is needed of them between turns.
    #[inline]
    pub(crate) fn into_generator(self) -> Pcg32 {
        self.turns
    }

    /// Shows these faces, in order, in place of random ones. Coins still come from the seed.
    #[must_use]
    pub fn with_faces(self, faces: impl IntoIterator<Item = u8>) -> Self {
        Self { supplied: Some(faces.into_iter().collect::<Vec<_>>().into_iter()), ..self }
    }

    /// The supplied faces not yet rolled, or `None` for random dice.
    #[inline]
    pub fn faces_left(&self) -> Option<&[u8]> {
        self.supplied.as_ref().map(|faces| faces.as_slice())
    }

    /// Rolls one die. Only supplied faces can fail: by running out, or by not being on the die.
    #[inline(always)]
    pub fn roll(&mut self, die: Die) -> Result<u8> {
        let face = self.hand.next_face(die, &mut self.words);
        self.supplied_face().map_or(Ok(face), |supplied| die.check_face(supplied?))
    }

    /// The next of the supplied faces, or `None` for random dice.
    #[inline]
    pub(crate) fn supplied_face(&mut self) -> Option<Result<u8>> {
        Some(self.supplied.as_mut()?.next().ok_or(Error::OutOfDice))
    }

    /// Spends a word on one of `0..outcomes`, all exactly as likely.
    #[inline]
    pub(crate) fn draw(&mut self, outcomes: u32) -> u32 {
        self.hand.draw(outcomes, &mut self.words)
    }

    /// Passes over a random face, where a throw leaves one of its two dice aside.
    pub(crate) fn set_aside(&mut self, die: Die) {
        self.hand.next_face(die, &mut self.words);
    }

    /// Draws the player's place in the order of play. Between two it is a coin: the word's top bit.
    pub(crate) fn draw_place(&mut self, players: usize) -> u32 {
        scaled(self.turns.next_u32(), players) as u32
    }

    /// Moves on to the next turn's dice, which no choice in an earlier turn can shift.
    #[inline]
    pub(crate) fn start_turn(&mut self) {
        self.words = Branch::Words.of(&self.turns);
        self.luck = Branch::Luck.of(&self.turns);
        self.hand = die::Hand::Fresh(self.turns.next_u32());
    }

    /// Whether an event with this chance comes about.
    pub(crate) fn happens(&mut self, chance: Chance) -> bool {
        self.luck.next_u32() >> 1 < chance.0
    }

    /// One of `0..count` for the throw just made, each with the same chance to within 2⁻³².
    pub(crate) fn pick(&self, count: usize) -> usize {
        scaled(Branch::Pick { faces_left: self.hand.faces_left() }.of(&self.words).next_u32(), count)
    }

    /// The same, from the luck of a turn.
    pub(crate) fn pick_in_turn(&mut self, count: usize) -> usize {
        scaled(self.luck.next_u32(), count)
    }
}

/// A word read as a fraction of `count`, and rounded down.
fn scaled(word: u32, count: usize) -> usize {
    ((u64::from(word) * count as u64) >> 32) as usize
}

/// A probability, held in steps of 2⁻³¹ so that the simulator and the solver use the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chance(u32);

impl Chance {
    const CERTAIN: f64 = (1_u32 << 31) as f64;

    /// One in two.
    pub const HALF: Self = Self(1 << 30);

    /// The nearest chance to `probability`, which must be from 0 to 1.
    pub fn new(probability: f64) -> Result<Self> {
        if !(0.0..=1.0).contains(&probability) {
            return Err(Error::setting(format!("a chance must be from 0 to 1, not {probability}")));
        }
        Ok(Self((probability * Self::CERTAIN).round() as u32))
    }

    /// The chance as a number from 0 to 1.
    pub fn probability(self) -> f64 {
        f64::from(self.0) / Self::CERTAIN
    }
}
