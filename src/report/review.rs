//! A review's positions, as all its forms name them.

use crate::model::{Figure, Loss};
use crate::study::Reviewed;
use crate::{Cell, cells};

/// The strategy's result, and its gap.
pub fn figures(reviewed: &Reviewed) -> [Figure; 2] {
    reviewed.sample.as_ref().map_or([reviewed.result, reviewed.gap].map(Figure::exactly), |it| [it.result, it.gap])
}

pub fn columns(reviewed: &Reviewed) -> Vec<&str> {
    reviewed.losses.columns.iter().map(String::as_str).chain(["choice", "best", "visits", "cost", "loss"]).collect()
}

/// The position, and then what is lost there.
pub fn row(Loss { position: mut row, choice, best, weight, .. }: Loss) -> Vec<Cell> {
    row.extend(cells![choice, best, weight.visits, weight.cost, weight.loss()]);
    row
}

/// Each habit with its loss, the costliest first.
pub fn habits(reviewed: &Reviewed) -> Vec<(&str, f64)> {
    let mut habits: Vec<(&str, f64)> = Vec::new();
    for finding in &reviewed.losses.findings {
        match habits.iter_mut().find(|(known, _)| *known == finding.habit) {
            Some((_, sum)) => *sum += finding.loss,
            None => habits.push((&finding.habit, finding.loss)),
        }
    }
    habits.sort_by(|a, b| b.1.total_cmp(&a.1));
    habits
}
