//! The head starts that give every seat the same chance, as nearly as whole steps can.

use crate::Result;
use crate::jeopardy::policy::Policy;
use crate::jeopardy::rules::Rules;
use crate::jeopardy::solver::opening_turn;

/// Searches from the guess that each seat is behind by its share of one turn's gain. `seats` gives the win rates under
/// some rules. Returns the head starts in points, with the rules that have them.
pub fn even_head_starts(policy: &Policy, seats: &dyn Fn(&Rules) -> Result<Vec<f64>>) -> Result<(Vec<u32>, Rules)> {
    let rules = policy.rules();
    let players = rules.players();
    let gain = opening_turn(policy).0.mean().max(0.0) / f64::from(rules.unit());
    let guess = (0..players).map(|seat| ((gain * seat as f64 / players as f64) as i32).min(rules.grid.span - 1));
    let mut tried: Vec<Vec<i32>> = Vec::new();
    let mut rate = |mut units: Vec<i32>| -> Result<Option<Trial>> {
        let least = units.iter().copied().min().unwrap_or(0);
        units.iter_mut().for_each(|units| *units -= least);
        let Some(rules) = rules.with_head_starts(&units).filter(|_| !tried.contains(&units)) else { return Ok(None) };
        tried.push(units.clone());
        Ok(Some(Trial { seats: seats(&rules)?, units, rules }))
    };

    let mut best = rate(guess.collect())?.expect("the guess is short of the goal");
    let mut stride = (gain / 8.0).ceil().max(1.0) as i32;
    while stride > 0 {
        let mut better = None;
        for units in best.neighbours(stride) {
            better = rate(units)?.filter(|trial| trial.unevenness() < best.unevenness());
            if better.is_some() {
                break;
            }
        }
        match better {
            Some(better) => best = better,
            None => stride /= 2,
        }
    }
    Ok((best.units.iter().map(|&units| units as u32 * rules.unit()).collect(), best.rules))
}

struct Trial {
    units: Vec<i32>,
    rules: Rules,
    seats: Vec<f64>,
}

impl Trial {
    fn excess(&self, seat: usize) -> f64 {
        self.seats[seat] - 1.0 / self.seats.len() as f64
    }

    fn unevenness(&self) -> f64 {
        (0..self.seats.len()).map(|seat| self.excess(seat).powi(2)).sum()
    }

    /// Each moves one seat towards an even share, the furthest from it first. The last moves all that are behind.
    fn neighbours(&self, stride: i32) -> Vec<Vec<i32>> {
        let mut seats: Vec<usize> = (0..self.seats.len()).collect();
        seats.sort_by(|&a, &b| self.excess(b).abs().total_cmp(&self.excess(a).abs()));
        let behind: Vec<usize> = seats.iter().copied().filter(|&seat| self.excess(seat) < 0.0).collect();
        let moved = |seats: &[usize]| {
            let mut units = self.units.clone();
            seats.iter().for_each(|&seat| units[seat] += if self.excess(seat) < 0.0 { stride } else { -stride });
            units
        };
        seats.chunks(1).chain([&behind[..]]).map(moved).collect()
    }
}
