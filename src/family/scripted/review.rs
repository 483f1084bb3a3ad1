//! Where a strategy for a scripted game loses, in words.

use std::sync::Arc;

use sim_engine::scripted::{Mistake, Review};

use super::story::situation;
use crate::model::{LazyList, Loss, LossMap, Losses, MapAxis, MapPoint, Weight};
use crate::words::printable;

pub fn losses(mut review: Review) -> Losses {
    let mistakes = Arc::new(std::mem::take(&mut review.mistakes));
    let zones: Vec<String> = review
        .zones
        .iter()
        .map(|zone| if zone.is_empty() { String::new() } else { printable(&format!(" at {zone}")) })
        .collect();
    let axes = review.axes.each_ref().map(|name| MapAxis { name: printable(name), at_least: vec![0], step: 1 });
    let columns = review.columns.names(&["choice", "best", "visits", "cost", "loss"]);
    let columns = columns[..columns.len() - 5].to_vec();
    let positions = LazyList::new(&mistakes, move |mistake| {
        let (cells, position, options) = review.describe(mistake);
        let [choice, best] = options.map(|option| printable(&option));
        Loss { position: cells, situation: Some(situation(&position)), choice, best, weight: weight(mistake) }
    });
    let points = LazyList::new(&mistakes, |it| MapPoint { at: it.at, habit: it.habit, loss: weight(it).loss() });
    Losses::by_zone(columns, positions, LossMap { axes, points }, mistakes.iter().map(|mistake| &zones[mistake.zone]))
}

fn weight(mistake: &Mistake) -> Weight {
    Weight { visits: mistake.visits, cost: mistake.cost }
}
