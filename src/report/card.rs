//! A card as people read it, as rows, and as a script.

use super::table::cells;
use super::text::{self, gap_words};
use super::{Report, Rows};
use crate::study::{Card, FoundCard};
use crate::words::Scale;
use crate::{Measure, Notice, tiles};

/// What is printed on a card.
pub struct Face {
    /// How to use it.
    pub rule: String,
    pub grids: Vec<Grid>,
}

pub struct Grid {
    /// When it applies, where there are several.
    pub heading: Option<String>,
    /// What the columns' labels are, and the rows'.
    pub across: &'static str,
    pub down: Option<&'static str>,
    pub columns: Vec<String>,
    /// Each with its label. A cell without a number goes for the win.
    pub rows: Vec<(String, Vec<Option<u32>>)>,
}

impl Face {
    pub fn of(card: &Card) -> Self {
        match card {
            Card::Tiles(card, rules) => Self::of_tiles(card, rules),
        }
    }

    fn of_tiles(card: &tiles::Card, rules: &tiles::Rules) -> Self {
        let mut rule = String::from(match card.weights().iter().all(|&weight| weight == 0) {
            true => "No numbers were found that help. Take the fewest tiles, and of those the highest.",
            false => {
                "Make the move whose tiles are worth most. In a tie take the fewest tiles, and of those the highest."
            }
        });
        if rules.positions().any(|open| rules.forced_dice(open).is_none()) {
            rule += &format!(" Throw one die once the open tiles add up to {} or less.", rules.die().sides());
        }
        let columns = (1..=card.weights().len()).map(|tile| tile.to_string()).collect();
        let rows = vec![("worth".into(), card.weights().iter().copied().map(Some).collect())];
        Self { rule, grids: vec![Grid { heading: None, across: "tile", down: None, columns, rows }] }
    }
}

pub fn cell(number: Option<u32>) -> String {
    number.map_or("win".into(), |number| number.to_string())
}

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
        }
    }

    fn notices(&self) -> &[Notice] {
        &self.notices
    }
}

impl FoundCard {
    /// The card as a Rhai script, which gives these very figures.
    pub fn script(&self) -> String {
        let head = format!("// A card for {}. {}\n// {}\n", self.setup.title, worth(self)[0], self.setup.rules);
        match &self.card {
            Card::Tiles(card, _) => head + tile_script(card).as_str(),
        }
    }
}

fn tile_script(card: &tiles::Card) -> String {
    format!(
        "
// Makes the move whose tiles are worth most, and the earliest in a tie.
fn choose(open, moves) {{
    let worth = {:?};
    let best = moves[0];
    let most = -1;
    for tiles in moves {{
        let sum = 0;
        for tile in tiles {{
            sum += worth[tile - 1];
        }}
        if sum > most {{
            best = tiles;
            most = sum;
        }}
    }}
    best
}}
",
        card.weights()
    )
}
