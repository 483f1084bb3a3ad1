//! A strategy that a person can remember, and the search for a good one.
//!
//! A card loses to perfect play just what each of its turns loses, times how often it comes to that
//! turn. With those visits taken as fixed, every cell of a card can be rated by itself (`worth`), and
//! the best bands follow by dynamic programming (`bands`). The new card has new visits, so `search`
//! repeats that, rates each card exactly, and ends by trying small changes. Nothing in it is random.

mod bands;
mod draft;
mod search;
mod worth;

use super::Solution;
use crate::jeopardy::play::{Choice, Turn};
use crate::jeopardy::policy::Policy;
use crate::jeopardy::strategy::Strategy;
use crate::{Answer, Result, Watcher};

/// Thresholds for a few bands of the scores. It takes the first option of every throw.
///
/// A game has bands of the opponent's score, or a threshold for each number of dice and strikes, or neither.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    scores: Vec<i32>,
    opponents: Vec<i32>,
    stages: Vec<(u8, u8)>,
    thresholds: Vec<Vec<Option<u32>>>,
}

impl Card {
    /// The most bands of a score.
    pub const MOST_BANDS: u32 = 12;

    /// The best card with at most `size` bands of each score that the search finds, which is the same
    /// on every run. It is not proved best. Where more is needed to hold at the start, even a card of size 1 has a band
    /// for that.
    ///
    /// `yardstick` is the best play against `opponent`. One who plays alone has no opponent.
    pub fn search(yardstick: &Solution, opponent: Option<&Policy>, size: u32, watcher: &dyn Watcher) -> Result<Self> {
        let size = crate::within_option("size", size, 1..=Self::MOST_BANDS)?;
        let card = search::search(yardstick, opponent, size as usize, watcher)?;
        match card.scores.len().checked_sub(size as usize) {
            // The start has taken a band of its own, since more is needed there to hold.
            Some(extra @ 1..) if size > 1 => {
                search::search(yardstick, opponent, (size as usize).saturating_sub(extra).max(1), watcher)
            }
            _ => Ok(card),
        }
    }

    /// The least score of each band, rising.
    pub fn scores(&self) -> &[i32] {
        &self.scores
    }

    /// The same for the opponent's score.
    pub fn opponents(&self) -> &[i32] {
        &self.opponents
    }

    /// Each number of dice to throw and of strikes that has its own threshold.
    pub fn stages(&self) -> &[(u8, u8)] {
        &self.stages
    }

    /// A row for each band of score, by the opponent's bands or else by stage. `None` throws on to the goal.
    pub fn thresholds(&self) -> &[Vec<Option<u32>>] {
        &self.thresholds
    }
}

impl Strategy for Card {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        let band = |starts: &[i32], score: &dyn Fn() -> i32| starts[1..].partition_point(|&start| start <= score());
        let column = match self.stages.len() {
            1 => Some(band(&self.opponents, &|| turn.opponent())),
            _ => self.stages.iter().position(|&stage| stage == (turn.dice(), turn.strikes())),
        };
        let row = &self.thresholds[band(&self.scores, &|| turn.score())];
        let threshold = row[column.ok_or("the card was made for other dice")?];
        Ok(Choice::hold_if(threshold.is_some_and(|threshold| turn.total() >= threshold)))
    }
}
