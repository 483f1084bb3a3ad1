//! A strategy of the caller's own.

use std::time::Duration;

use super::{Rules, State};
use crate::Answer;

/// What a strategy sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// The faces, in rising order.
    pub dice: Vec<u8>,
    /// How many more throws this turn may have.
    pub rolls_left: u8,
    /// The names of the boxes that are not filled, in the card's order.
    pub open: Vec<&'static str>,
    /// The total of the upper boxes, without the bonus.
    pub upper: u32,
    /// All the points so far.
    pub score: u32,
    /// Whether the joker box holds more than 0.
    pub earns_joker_points: bool,
}

/// A box that the dice may go into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxOption {
    /// Its name.
    pub name: &'static str,
    /// What the dice would score there.
    pub points: u32,
}

impl Turn {
    pub(super) fn of(rules: &Rules, State { card, dice, rolls_left }: State) -> Self {
        let open = rules.open_names(card);
        Self {
            dice: rules.faces(dice).to_vec(),
            rolls_left,
            open,
            upper: card.upper(),
            score: card.score(),
            earns_joker_points: card.earns_joker_points(),
        }
    }
}

/// A way to play. It is asked as the games go, from any thread, and must decide from its arguments alone.
pub trait Strategy: Send + Sync {
    /// The faces to keep. Keeping all of them ends the throwing.
    fn keep(&self, turn: &Turn) -> Answer<Vec<u8>>;

    /// The name of one of the `options`, which are two or more. By default it is the first with the most points.
    fn choose_box(&self, _turn: &Turn, options: &[BoxOption]) -> Answer<String> {
        Ok(richest(options))
    }

    /// About how long an answer takes, where that is known. No simulated figure depends on it.
    #[doc(hidden)]
    fn time_per_answer(&self) -> Duration {
        Duration::ZERO
    }

    /// [`Strategy::keep`] for many games at once. It may leave off after a failure.
    fn keep_in_each(&self, turns: &[Turn]) -> Vec<Answer<Vec<u8>>> {
        turns.iter().map(|turn| self.keep(turn)).collect()
    }

    /// The same for [`Strategy::choose_box`].
    fn choose_box_in_each(&self, turns: &[(Turn, Vec<BoxOption>)]) -> Vec<Answer<String>> {
        turns.iter().map(|(turn, options)| self.choose_box(turn, options)).collect()
    }
}

pub(super) fn richest(options: &[BoxOption]) -> String {
    options.iter().rev().max_by_key(|option| option.points).map_or("", |option| option.name).into()
}
