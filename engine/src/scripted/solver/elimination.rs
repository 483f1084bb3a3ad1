//! Solving a chain directly, where a game stays in a loop for too long for iteration.
//!
//! Gaussian elimination would find each pivot as 1 less a chance that is nearly 1. Here it is the sum of the chances of
//! going anywhere else, so nothing is subtracted and no digit is lost (Grassmann, Taksar and Heyman, "Regenerative
//! Analysis and Steady State Distributions for Markov Chains", 1985).

use super::fixed_point::add;
use crate::{Error, Result, Watcher};

/// The factors of `1 - G`, where `G` has the chance of going from each anchor to each.
pub struct Elimination {
    /// The multipliers are below the diagonal, and the pivots on it.
    rows: Vec<Vec<f64>>,
}

impl Elimination {
    /// `leaks` has each anchor's chance of going to none.
    pub fn new(mut rows: Vec<Vec<f64>>, mut leaks: Vec<f64>, watcher: &dyn Watcher) -> Result<Self> {
        for place in 0..rows.len() {
            let (done, below) = rows.split_at_mut(place + 1);
            let pivot = &mut done[place];
            pivot[place] = leaks[place] + pivot[place + 1..].iter().sum::<f64>();
            if !pivot[place].is_normal() {
                return Err(Error::too_large(
                    "the game's chance of leaving one of its loops is too small to compute with",
                ));
            } else if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            for (row, number) in below.iter_mut().zip(place + 1..).filter(|(row, _)| row[place] > 0.0) {
                let factor = row[place] / pivot[place];
                row[place] = factor;
                add(&mut row[place + 1..], factor, &pivot[place + 1..]);
                leaks[number] += factor * leaks[place];
            }
        }
        Ok(Self { rows })
    }

    /// Turns `b` into the `x` with `x = b + G x`.
    pub fn values(&self, x: &mut [f64]) {
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        for (place, row) in self.rows.iter().enumerate() {
            x[place] += dot(&row[..place], x);
        }
        for (place, row) in self.rows.iter().enumerate().rev() {
            x[place] = (x[place] + dot(&row[place + 1..], &x[place + 1..])) / row[place];
        }
    }

    /// Turns `b` into the `x` with `x = b + x G`.
    pub fn visits(&self, x: &mut [f64]) {
        for (place, row) in self.rows.iter().enumerate() {
            x[place] /= row[place];
            let own = x[place];
            add(&mut x[place + 1..], own, &row[place + 1..]);
        }
        for (place, row) in self.rows.iter().enumerate().rev() {
            let own = x[place];
            add(&mut x[..place], own, &row[..place]);
        }
    }
}
