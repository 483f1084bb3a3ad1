//! A card as people read it, and as a script.

use super::Rows;
use crate::Measure;
use crate::study::FoundCard;
use crate::words::{Scale, gap_words, grouped};

/// A card in the forms that its family gives it.
#[derive(Clone, Debug)]
pub struct Print {
    pub face: Face,
    /// The functions of a Rhai script that plays by it.
    pub script: String,
    /// A row for each number on it.
    pub rows: Rows,
}

/// What is printed on a card.
#[derive(Clone, Debug)]
pub struct Face {
    /// How to use it.
    pub rule: String,
    /// What the columns' labels are, unless they say that themselves, and the rows' where there are several.
    pub across: &'static str,
    pub down: Option<&'static str>,
    pub columns: Vec<String>,
    /// Each with its label. A cell without a number goes for the win.
    pub rows: Vec<(String, Vec<Option<u32>>)>,
}

impl Face {
    #[cfg(feature = "plot")]
    pub fn numbers(&self) -> impl Iterator<Item = Option<u32>> {
        self.rows.iter().flat_map(|(_, cells)| cells).copied()
    }
}

pub fn cell(number: Option<u32>) -> String {
    number.map_or("win".into(), grouped)
}

/// Its result and its cost, in two sentences.
pub fn worth(found: &FoundCard) -> [String; 2] {
    let (measure, gap) = (found.shortfall.measure, found.shortfall.gap);
    let own = found.figures[&measure].exact.unwrap_or_default();
    let own = Scale::of_digits(measure, own, 5).trimmed(own);
    let result = match (measure, &found.opponent) {
        (Measure::WinRate, Some(opponent)) => format!("It wins {own} of its games against {}.", opponent.name),
        (Measure::ClearRate, _) => format!("It clears the board in {own} of its games."),
        (Measure::MeanTurns, _) => format!("It takes {own} turns on average."),
        _ => format!("Its mean score is {own}."),
    };
    match gap > 0.0 {
        true => [result, format!("Compared with perfect play, it gives up {}.", gap_words(measure, gap))],
        false => [result, "That is as good as perfect play.".into()],
    }
}

impl FoundCard {
    /// The card as a Rhai script, which gives these very figures.
    pub fn script(&self) -> String {
        let body = &self.print.script;
        format!("// A card for {}. {}\n// {}\n{body}", self.setup.title, worth(self)[0], self.setup.rules)
    }
}
