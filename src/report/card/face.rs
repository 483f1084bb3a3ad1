//! What is printed on a card.

use crate::study::Card;
use crate::words::{counted, grouped};
use crate::{jeopardy, tiles};

pub struct Face {
    /// How to use it.
    pub rule: String,
    /// What the columns' labels are, and the rows' where there are several.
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
            Card::Thresholds(card, rules) => Self::of_thresholds(card, rules),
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
        Self { rule, across: "tile", down: None, columns, rows }
    }

    fn of_thresholds(card: &jeopardy::Card, rules: &jeopardy::Rules) -> Self {
        let keeps = if rules.has_options() { "Set aside the dice that score most. " } else { "" };
        let goes_for_the_win = card.thresholds().iter().flatten().any(Option::is_none);
        let win = if goes_for_the_win { " Where it says win, roll on until you reach the goal." } else { "" };
        let rule =
            format!("{keeps}Hold once your turn total reaches the number on the card, or you reach the goal.{win}");

        let scores = bands(card.scores(), rules);
        if card.opponents().len() > 1 {
            let (columns, rows) =
                (bands(card.opponents(), rules), scores.into_iter().zip(card.thresholds().to_vec()).collect());
            return Self { rule, across: "opponent's score", down: Some("your score"), columns, rows };
        }
        let stages = card.stages();
        let (by_dice, by_strikes) =
            (stages.iter().any(|it| it.0 != stages[0].0), stages.iter().any(|it| it.1 != stages[0].1));
        let name = |&(dice, strikes): &(u8, u8)| match (by_dice, by_strikes) {
            (false, false) => "hold at".into(),
            (true, false) => dice.to_string(),
            (false, true) => strikes.to_string(),
            (true, true) => format!("{dice}, with {}", counted(strikes.into(), "strike")),
        };
        let row = |(column, stage)| (name(stage), card.thresholds().iter().map(|row: &Vec<_>| row[column]).collect());
        let down = if by_dice { Some("dice to throw") } else { by_strikes.then_some("strikes") };
        Self { rule, across: "your score", down, columns: scores, rows: stages.iter().enumerate().map(row).collect() }
    }

    #[cfg(feature = "plot")]
    pub fn numbers(&self) -> impl Iterator<Item = Option<u32>> {
        self.rows.iter().flat_map(|(_, cells)| cells).copied()
    }
}

/// `0–19`, `20–59`, `60+`. Where points are stolen, the first band has no floor worth naming.
fn bands(starts: &[i32], rules: &jeopardy::Rules) -> Vec<String> {
    let label =
        |(place, &start): (usize, &i32)| match starts.get(place + 1).map(|next| (next, next - rules.unit() as i32)) {
            None if place == 0 => "any".into(),
            None => format!("{}+", grouped(start)),
            Some((&next, _)) if place == 0 && rules.steals() => format!("under {}", grouped(next)),
            Some((_, last)) if last == start => grouped(start),
            Some((_, last)) => format!("{}{}{}", grouped(start), if start < 0 { " to " } else { "–" }, grouped(last)),
        };
    starts.iter().enumerate().map(label).collect()
}

pub fn cell(number: Option<u32>) -> String {
    number.map_or("win".into(), grouped)
}
