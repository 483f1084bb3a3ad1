//! A policy's exact means and rates.

use super::expense;
use super::walk::{Step, Walk};
use crate::scorecard::Policy;
use crate::{Backend, Figures, Measure, Result, Watcher};

/// What a policy gives, exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct Exact {
    /// The mean final score, and in a game with a bonus the chance of gaining it.
    pub figures: Figures<f64>,
    /// The standard deviation of the final score.
    pub spread: f64,
    /// For each box, its mean score and the chance that it holds 0.
    pub boxes: Vec<Figures<f64>>,
}

/// Sums over steps, each weighed by its chance in a game.
#[derive(Clone)]
struct Sums {
    /// What the steps add to the square of the score.
    squares: f64,
    bonuses: f64,
    points: Vec<f64>,
    zeros: Vec<f64>,
}

/// Works out a policy's figures. One that is asked as the games go has them only on a small card.
pub fn evaluate(policy: &Policy, watcher: &dyn Watcher) -> Result<Exact> {
    if policy.is_asked() {
        return Ok(policy.asked_everywhere(watcher)?.exact.clone());
    }
    let rules = policy.rules();
    let mut walk = Walk::new(policy, rules.blank(), Backend::fastest());
    watcher.expect(expense::of_evaluating(rules, &walk.layout)?);
    let none = Sums { squares: 0.0, bonuses: 0.0, points: vec![0.0; rules.boxes()], zeros: vec![0.0; rules.boxes()] };
    let mut total = none.clone();
    // For each card, its chance times the mean of what was gained on the way to it.
    let mut gained = vec![0.0; walk.reached.len()];
    while let Some(cards) = walk.cards_ahead() {
        let mut next = vec![0.0; cards];
        walk.advance(watcher, &mut |steps, reached| {
            // Added straight to the total, the least likely steps would be lost in rounding.
            let mut sums = none.clone();
            for step in steps {
                let chance = reached[step.from as usize] * step.chance;
                let before = gained[step.from as usize] * step.chance;
                next[step.to as usize] += before + chance * f64::from(step.gain);
                sums.add_step(step, chance, before);
            }
            total.add(&sums);
        })?;
        gained = next;
    }

    let mean: f64 = gained.iter().sum();
    let mut figures = Figures::from([(Measure::MeanScore, f64::from(rules.blank().score) + mean)]);
    let bonus_rate = if rules.has_bonus(rules.blank()) { 1.0 } else { total.bonuses.min(1.0) };
    figures.extend(rules.bonus().map(|_| (Measure::BonusRate, bonus_rate)));
    let of_box = |(&mean, &zeros): (_, &f64)| [(Measure::MeanScore, mean), (Measure::ZeroRate, zeros.min(1.0))].into();
    let boxes = total.points.iter().zip(&total.zeros).map(of_box).collect();
    Ok(Exact { figures, spread: (total.squares - mean * mean).max(0.0).sqrt(), boxes })
}

impl Sums {
    #[inline]
    fn add_step(&mut self, step: &Step, chance: f64, gained_before: f64) {
        let gain = f64::from(step.gain);
        self.squares += gain * (2.0 * gained_before + chance * gain);
        self.bonuses += if step.gains_bonus { chance } else { 0.0 };
        self.points[usize::from(step.place)] += chance * f64::from(step.points);
        self.zeros[usize::from(step.place)] += if step.points == 0 { chance } else { 0.0 };
    }

    fn add(&mut self, other: &Self) {
        self.squares += other.squares;
        self.bonuses += other.bonuses;
        self.points.iter_mut().zip(&other.points).for_each(|(sum, part)| *sum += part);
        self.zeros.iter_mut().zip(&other.zeros).for_each(|(sum, part)| *sum += part);
    }
}
