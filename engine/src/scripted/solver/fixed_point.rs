//! Finding the `x` at which `sweep(x)` is `x`, by Anderson's method.
//!
//! Plain iteration needs as many sweeps as a game has rounds, for each digit. This instead mixes the latest results so
//! that their residuals nearly cancel, which for a linear sweep is GMRES (Walker and Ni, "Anderson Acceleration for
//! Fixed-Point Iterations", 2011). With one anchor it is the secant method.

use crate::{Error, Result, Watcher};

/// The changes that are remembered: at most so many, and so many numbers in all.
const MOST_CHANGES: usize = 40;
const MOST_NUMBERS: usize = 1 << 22;

/// When to stop.
#[derive(Clone, Copy)]
pub struct Goal {
    /// The size of a residual that is small enough, given the result of the sweep.
    pub is_met: fn(Residual) -> bool,
    /// It gives up after so many sweeps that have not halved the least residual.
    pub patience: usize,
}

/// The size of `sweep(x) - x`, and that of `sweep(x)`: by the greatest item, and by their sum.
#[derive(Clone, Copy, Default)]
pub struct Residual {
    pub most: f64,
    pub sum: f64,
    pub most_value: f64,
    pub sum_of_values: f64,
}

/// A change of the residual, of length 1 and at right angles to the others, with the change of the result that goes with it.
struct Change {
    residual: Vec<f64>,
    result: Vec<f64>,
}

/// `sweep` works in place. `x` ends as what it gave last, whose residual is returned.
pub fn settle(x: &mut [f64], goal: Goal, sweep: &mut dyn FnMut(&mut [f64]), watcher: &dyn Watcher) -> Result<Residual> {
    let room = (MOST_NUMBERS / x.len().max(1)).clamp(3, MOST_CHANGES);
    let mut changes: Vec<Change> = Vec::new();
    let mut last: Option<Change> = None;
    let (mut least, mut idle) = (f64::INFINITY, 0);
    loop {
        let mut residual = x.to_vec();
        sweep(x);
        let mut size = Residual::default();
        for (residual, &value) in residual.iter_mut().zip(&*x) {
            *residual = value - *residual;
            (size.most, size.sum) = (size.most.max(residual.abs()), size.sum + residual.abs());
            (size.most_value, size.sum_of_values) =
                (size.most_value.max(value.abs()), size.sum_of_values + value.abs());
        }
        if !size.sum.is_finite() {
            return Ok(Residual { most: f64::INFINITY, sum: f64::INFINITY, ..Residual::default() });
        }
        (least, idle) = if size.sum < least / 2.0 { (size.sum, 0) } else { (least, idle + 1) };
        if (goal.is_met)(size) || idle > goal.patience {
            return Ok(size);
        } else if watcher.should_stop() {
            return Err(Error::Stopped);
        }
        if let Some(mut change) = last.replace(Change { residual: residual.clone(), result: x.to_vec() }) {
            add(&mut change.residual, -1.0, &residual);
            add(&mut change.result, -1.0, x);
            remember(&mut changes, change, room);
        }
        for change in &changes {
            add(x, -dot(&residual, &change.residual), &change.result);
        }
    }
}

/// Starts afresh where there is no room, or where the change is nearly a mix of the others.
fn remember(changes: &mut Vec<Change>, change: Change, room: usize) {
    let length = dot(&change.residual, &change.residual).sqrt();
    let mut own = Change { residual: change.residual.clone(), result: change.result.clone() };
    for other in changes.iter() {
        let share = dot(&own.residual, &other.residual);
        add(&mut own.residual, -share, &other.residual);
        add(&mut own.result, -share, &other.result);
    }
    let mut own_length = dot(&own.residual, &own.residual).sqrt();
    if changes.len() == room || own_length < 1e-6 * length {
        changes.clear();
        (own, own_length) = (change, length);
    }
    if own_length > f64::MIN_POSITIVE {
        own.residual.iter_mut().chain(&mut own.result).for_each(|item| *item /= own_length);
        changes.push(own);
    }
}

/// Several sums side by side are quicker than one, and as repeatable.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

pub fn add(to: &mut [f64], factor: f64, from: &[f64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}
