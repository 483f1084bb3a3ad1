//! A card as people read it, as rows, and as a script.

mod face;
mod script;

pub use face::{Face, cell};

use super::table::cells;
use super::text::{self, gap_words};
use super::{Report, Rows};
use crate::study::{Card, FoundCard};
use crate::words::Scale;
use crate::{Measure, Notice, jeopardy};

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

impl Report for FoundCard {
    fn styled(&self) -> String {
        text::card(self)
    }

    /// A row for each number on the card.
    fn rows(&self) -> Rows {
        match &self.card {
            Card::Tiles(card, _) => {
                let mut rows = Rows::new(["tile", "weight"]);
                (1_u32..).zip(card.weights()).for_each(|(tile, &weight)| rows.push(cells![tile, weight]));
                rows
            }
            Card::Thresholds(card, _) => thresholds(card),
        }
    }

    fn notices(&self) -> &[Notice] {
        &self.notices
    }
}

fn thresholds(card: &jeopardy::Card) -> Rows {
    let mut rows = Rows::new(["score_from", "opponent_from", "dice", "strikes", "hold_at"]);
    for (&score, thresholds) in card.scores().iter().zip(card.thresholds()) {
        let columns =
            card.opponents().iter().flat_map(|&opponent| card.stages().iter().map(move |&stage| (opponent, stage)));
        for ((opponent, (dice, strikes)), &threshold) in columns.zip(thresholds) {
            rows.push(cells![score, opponent, dice, strikes, threshold]);
        }
    }
    rows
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
