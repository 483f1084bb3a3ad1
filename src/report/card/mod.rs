//! A card as people read it, and as a script.

mod face;
mod script;

pub use face::{Face, cell};

use crate::Measure;
use crate::study::{Card, FoundCard};
use crate::words::{Scale, gap_words};

/// Its result and its cost, in two sentences.
pub fn worth(found: &FoundCard) -> [String; 2] {
    let (measure, gap) = (found.shortfall.measure, found.shortfall.gap);
    let own = found.figures[&measure].exact.unwrap_or_default();
    let own = Scale::of_digits(measure, own, 5).trimmed(own);
    let result = match (measure, &found.opponent) {
        (Measure::WinRate, Some(opponent)) => format!("It wins {own} of its games against {}.", opponent.label),
        (Measure::ClearRate, _) => format!("It clears the board in {own} of its games."),
        (Measure::MeanTurns, _) => format!("It takes {own} turns on average."),
        _ => format!("Its mean score is {own}."),
    };
    match gap > 0.0 {
        true => [result, format!("Beside perfect play it gives up {}.", gap_words(measure, gap))],
        false => [result, "That is as good as perfect play.".into()],
    }
}

impl FoundCard {
    /// The card as a Rhai script, which gives these very figures.
    pub fn script(&self) -> String {
        let body = match &self.card {
            Card::Tiles(card, _) => script::of_tiles(card),
            Card::Thresholds(card, _) => script::of_thresholds(card),
        };
        format!("// A card for {}. {}\n// {}\n{body}", self.setup.title, worth(self)[0], self.setup.rules)
    }
}
