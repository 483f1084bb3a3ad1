//! The card of `sim card`, and what it is worth.

use super::{against, heading, paragraphs, table, wrapped};
use crate::report::card::{Face, cell, worth};
use crate::study::FoundCard;
use crate::words::{Scale, measure_name};

pub fn card(found: &FoundCard) -> String {
    let face = &found.print.face;
    let opponent = against(found.opponent.as_ref());
    let top = [heading(&found.setup, &format!("a card{opponent}")), wrapped(&face.rule)];
    let caveat = if found.shortfall.gap > 0.0 {
        " This is the best card that the search found; it is not proved best."
    } else {
        ""
    };
    let bottom = [results(found), wrapped(&format!("{}{caveat}", worth(found)[1]))];
    paragraphs(top.into_iter().chain([grid(face)]).chain(bottom).map(Some))
}

fn grid(grid: &Face) -> String {
    let names: Vec<&str> = grid.down.into_iter().chain([grid.across]).filter(|name| !name.is_empty()).collect();
    let corner = format!("<{}", names.join(" \\ "));
    let header: Vec<String> = [corner].into_iter().chain(grid.columns.iter().cloned()).collect();
    let rows = grid
        .rows
        .iter()
        .map(|(label, cells)| [label.clone()].into_iter().chain(cells.iter().copied().map(cell)).collect());
    table(&header, rows)
}

fn results(found: &FoundCard) -> String {
    let (measure, perfect, (rival, its)) = (found.shortfall.measure, found.shortfall.perfect, &found.rival);
    let own = found.figures[&measure].exact.unwrap_or_default();
    let scale = Scale::of_digits(measure, perfect, 6);
    let rows = [("perfect play", perfect), ("this card", own), (&rival.label, *its)];
    table(
        &["<", &format!("exact {}", measure_name(measure))],
        rows.map(|(name, value)| vec![name.into(), scale.show(value)]),
    )
}
