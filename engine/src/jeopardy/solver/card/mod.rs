//! A strategy that a person can remember, and the search for a good one.
//!
//! A card loses to perfect play just what each of its turns loses, times how often it comes to that
//! turn. With those visits taken as fixed, every cell of a card can be rated by itself (`worth`), and
//! the best bands follow by dynamic programming (`bands`). The new card has new visits, so `search`
//! repeats that, rates each card exactly, and ends by trying small changes. Nothing in it is random.
//!
//! Where there are dice to choose from, `bonuses` tunes a card of another form in the same way.

mod bands;
mod bonuses;
mod draft;
mod search;
mod worth;

use std::cmp::Reverse;

use self::draft::Form;
use self::search::Search;
use super::Solution;
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::policy::Policy;
use crate::jeopardy::rules::Keep;
use crate::jeopardy::strategy::Strategy;
use crate::{Answer, Key, Result, Watcher};

/// Thresholds for a few bands of the scores. It takes the first option of every throw, unless it has
/// [`bonuses`](Card::bonuses).
///
/// A game has bands of the opponent's score, or a threshold for each number of dice and strikes, or neither.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    scores: Vec<i32>,
    opponents: Vec<i32>,
    stages: Vec<(u8, u8)>,
    thresholds: Vec<Vec<Option<u32>>>,
    bonuses: Vec<(u8, u32)>,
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
        let size = crate::within(Key::Option("size"), size, 1..=Self::MOST_BANDS)?;
        let search = Search { form: Form::new(yardstick.rules()), yardstick, opponent, size: size as usize, watcher };
        if !yardstick.rules().has_options() {
            return search.within_size();
        }
        let by_dice = bonuses::search(&search)?;
        let merit = search.merit_of(&by_dice)?;
        let of_bonuses = merit - search.merit_of(&Self { bonuses: Vec::new(), ..by_dice.clone() })?;
        let still_lost = search.merit(Some(&search.flow(&yardstick.policy)?)) - merit;
        if of_bonuses > still_lost {
            return Ok(by_dice);
        }
        // Here, as in a short game, bands of the score may be worth more than the bonuses are.
        let by_score = search.within_size()?;
        Ok(if merit > search.merit_of(&by_score)? { by_dice } else { by_score })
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

    /// Each number of dice left with its bonus, or none. A card that has them has one band. It takes the option whose
    /// points and bonus add up highest, and the first in a tie. An option after which it would hold gets no bonus.
    pub fn bonuses(&self) -> &[(u8, u32)] {
        &self.bonuses
    }

    fn worth(&self, total: u32, option: &Keep) -> u32 {
        let threshold = self.stages.iter().zip(&self.thresholds[0]).find(|(stage, _)| stage.0 == option.dice);
        let holds = threshold.and_then(|(_, &it)| it).is_some_and(|threshold| total + option.points >= threshold);
        let bonus = self.bonuses.iter().find(|&&(dice, _)| dice == option.dice && !holds);
        option.points + bonus.map_or(0, |&(_, bonus)| bonus)
    }
}

impl Strategy for Card {
    fn past_goal(&self) -> PastGoal {
        PastGoal::Holds
    }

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

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        if self.bonuses.is_empty() {
            return Ok(Pick::FIRST);
        }
        let total = turn.total();
        let best = (0..options.len()).min_by_key(|&place| Reverse(self.worth(total, &options[place])));
        Ok(best.map_or(Pick::FIRST, Pick::Option))
    }
}
