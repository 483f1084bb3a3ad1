//! A card for a tile game, in each of its forms.

use sim_engine::tiles::{Card, Policy, Rules};

use super::strategies::GREEDY;
use crate::family::{AnyPolicy, CardSearch, Cards, RANDOM};
use crate::model::{self, CardFace, Rows};
use crate::{Result, cells};

impl Cards for Rules {
    fn search_card(&self, search: CardSearch) -> Result<(model::Card, AnyPolicy)> {
        let card = Card::search(self, search.aim, search.watcher)?;
        let policy = AnyPolicy::new(Policy::new(self, &card)?);
        let mut rows = Rows::new(["tile", "weight"]);
        for (tile, &weight) in (1_u32..).zip(card.weights()) {
            rows.push(cells![tile, weight]);
        }
        let json = serde_json::json!({ "weights": card.weights() });
        Ok((model::Card { face: face(&card, self), script: script(&card), rows, json }, policy))
    }

    fn card_rivals(&self) -> Vec<&'static str> {
        vec![GREEDY, "highest-tile", "prefer-double", RANDOM]
    }
}

fn face(card: &Card, rules: &Rules) -> CardFace {
    let mut rule = String::from(match card.weights().iter().all(|&weight| weight == 0) {
        true => "No numbers were found that help. Take the fewest tiles, and of those the highest.",
        false => "Make the move whose tiles are worth most. In a tie take the fewest tiles, and of those the highest.",
    });
    if rules.positions().any(|open| rules.forced_dice(open).is_none()) {
        rule += &format!(" Throw one die once the open tiles add up to {} or less.", rules.die().sides());
    }
    let columns = (1..=card.weights().len()).map(|tile| tile.to_string()).collect();
    let rows = vec![("worth".into(), card.weights().iter().copied().map(Some).collect())];
    CardFace { rule, across: "tile".into(), columns, rows, ..CardFace::default() }
}

fn script(card: &Card) -> String {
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
