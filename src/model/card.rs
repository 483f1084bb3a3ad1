//! A strategy that is short enough to remember.

use super::Rows;

/// A card, in each of its forms.
#[derive(Clone, Debug)]
pub struct Card {
    pub face: CardFace,
    /// The functions of a Rhai script that plays by it.
    pub script: String,
    /// A row for each number on it.
    pub rows: Rows,
    pub json: serde_json::Value,
}

/// What is printed on a card: a grid of numbers, or else lines.
#[derive(Clone, Debug, Default)]
pub struct CardFace {
    /// How to use it.
    pub rule: String,
    pub lines: Vec<String>,
    /// What the columns' labels are, unless they say that themselves, and the rows' where there are several.
    pub across: String,
    pub down: Option<String>,
    pub columns: Vec<String>,
    /// Each with its label. A cell without a number goes for the win.
    pub rows: Vec<(String, Vec<Option<u32>>)>,
}
