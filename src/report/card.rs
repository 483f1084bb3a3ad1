//! A card as people read it, and as a script.

use crate::Measure;
use crate::load::stored::sealed_card;
use crate::study::FoundCard;
use crate::words::{Scale, gap_words, grouped};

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
        (Measure::TargetRate, _) => format!("It reaches the target in {own} of its games."),
        (Measure::MeanTurns, _) => format!("It takes {own} turns on average."),
        _ => format!("Its mean score is {own}."),
    };
    match gap > 0.0 {
        true => [result, format!("Compared with perfect play, it gives up {}.", gap_words(measure, gap))],
        false => [result, "That is as good as perfect play.".into()],
    }
}

/// The card as a Rhai script, which gives these very figures.
pub fn script(found: &FoundCard) -> String {
    let FoundCard { setup, card, .. } = found;
    sealed_card(&format!("{}. {}\n// {}", setup.title, worth(found)[0], setup.rules), &card.script)
}
