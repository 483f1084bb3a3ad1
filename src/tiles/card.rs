//! A card for a tile game, in each of its forms.

use serde::Serialize;

use super::{Card, Policy, Rules};
use crate::family::CardSearch;
use crate::report::{Face, Print, Rows, cells};
use crate::study::{self, FindCard};
use crate::{Fault, Notice};

pub(super) fn search(rules: &Rules, search: CardSearch<Rules>) -> Result<(study::Card, Policy, Print), Fault> {
    if search.size != FindCard::USUAL_SIZE {
        let text = "a tile card has one number for each tile, whatever its size".into();
        search.loader.notify(Notice::Note { subject: "`size`".into(), text });
    }
    let card = Card::search(rules, search.aim, search.loader.watcher)?;
    let policy = Policy::new(rules, &card)?;
    let mut rows = Rows::new(["tile", "weight"]);
    (1_u32..).zip(card.weights()).for_each(|(tile, &weight)| rows.push(cells![tile, weight]));
    let print = Print { face: face(&card, rules), script: script(&card), rows };
    Ok((study::Card::Tiles(card, rules.clone().into()), policy, print))
}

#[derive(Serialize)]
struct Keys<'a> {
    weights: &'a [u32],
}

pub fn keys(card: &Card) -> impl Serialize {
    Keys { weights: card.weights() }
}

fn face(card: &Card, rules: &Rules) -> Face {
    let mut rule = String::from(match card.weights().iter().all(|&weight| weight == 0) {
        true => "No numbers were found that help. Take the fewest tiles, and of those the highest.",
        false => "Make the move whose tiles are worth most. In a tie take the fewest tiles, and of those the highest.",
    });
    if rules.positions().any(|open| rules.forced_dice(open).is_none()) {
        rule += &format!(" Throw one die once the open tiles add up to {} or less.", rules.die().sides());
    }
    let columns = (1..=card.weights().len()).map(|tile| tile.to_string()).collect();
    let rows = vec![("worth".into(), card.weights().iter().copied().map(Some).collect())];
    Face { rule, across: "tile", down: None, columns, rows }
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
