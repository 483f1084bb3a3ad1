//! A review's positions, as all its forms name them.

use super::{Cell, cells};
use crate::family::{Family, with_rules};
use crate::study::{Figure, Habit, Loss, Reviewed};

/// The strategy's result, and its gap.
pub fn figures(reviewed: &Reviewed) -> [Figure; 2] {
    reviewed.sample.as_ref().map_or([reviewed.result, reviewed.gap].map(Figure::exactly), |it| [it.result, it.gap])
}

/// The fields of a position, by the names of a policy table's columns.
pub fn fields(reviewed: &Reviewed) -> Vec<&'static str> {
    with_rules!(reviewed.rules, |rules| rules.columns())
}

pub fn position(reviewed: &Reviewed, loss: &Loss) -> Vec<Cell> {
    with_rules!(reviewed.rules, |rules| rules.cells(loss.place))
}

pub fn columns(reviewed: &Reviewed) -> Vec<&'static str> {
    [&fields(reviewed)[..], &["choice", "best", "visits", "cost", "loss"]].concat()
}

/// The position, and then what is lost there.
pub fn row(reviewed: &Reviewed, loss: &Loss) -> Vec<Cell> {
    let mut row = position(reviewed, loss);
    row.extend(cells![loss.choice.to_string(), loss.best.to_string(), loss.visits, loss.cost, loss.loss()]);
    row
}

/// Each habit with its loss, the costliest first.
pub fn habits(reviewed: &Reviewed) -> Vec<(Habit, f64)> {
    let mut habits: Vec<(Habit, f64)> = Vec::new();
    for finding in &reviewed.findings {
        match habits.iter_mut().find(|(known, _)| *known == finding.worst.habit) {
            Some((_, sum)) => *sum += finding.loss,
            None => habits.push((finding.worst.habit, finding.loss)),
        }
    }
    habits.sort_by(|a, b| b.1.total_cmp(&a.1));
    habits
}
