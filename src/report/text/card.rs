//! The card of `sim card`, and what it is worth.

use super::against;
use crate::model::{Block, CardFace, blocks};
use crate::report::card::{cell, worth};
use crate::study::FoundCard;
use crate::words::{Scale, measure_name};

pub fn card(found: &FoundCard) -> Vec<Block> {
    let face = &found.card.face;
    let opponent = against(found.opponent.as_ref());
    let caveat = if found.shortfall.gap > 0.0 {
        " This is the best card that the search found; it is not proved best."
    } else {
        ""
    };
    blocks![
        found.setup.heading(&format!("a card{opponent}")),
        Block::paragraph(&face.rule),
        (!face.columns.is_empty()).then(|| grid(face)),
        (!face.lines.is_empty()).then(|| rules(face)),
        results(found),
        Block::paragraph(format!("{}{caveat}", worth(found)[1])),
    ]
}

fn rules(face: &CardFace) -> Block {
    Block::List { title: "The rules".into(), items: face.lines.iter().cloned().map(Into::into).collect() }
}

fn grid(grid: &CardFace) -> Block {
    let names: Vec<&str> =
        grid.down.as_deref().into_iter().chain([grid.across.as_str()]).filter(|name| !name.is_empty()).collect();
    let corner = format!("<{}", names.join(" \\ "));
    let header: Vec<String> = [corner].into_iter().chain(grid.columns.iter().cloned()).collect();
    let rows = grid
        .rows
        .iter()
        .map(|(label, cells)| [label.clone()].into_iter().chain(cells.iter().copied().map(cell)).collect());
    Block::table(&header, rows)
}

fn results(found: &FoundCard) -> Block {
    let (measure, perfect, (rival, its)) = (found.shortfall.measure, found.shortfall.perfect, &found.rival);
    let own = found.figures[&measure].exact.unwrap_or_default();
    let scale = Scale::of_digits(measure, perfect, 6);
    let rows = [("perfect play", perfect), ("this card", own), (&rival.name, *its)];
    Block::table(
        &["<", &format!("exact {}", measure_name(measure))],
        rows.map(|(name, value)| vec![name.into(), scale.show(value)]),
    )
}
