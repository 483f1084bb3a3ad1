//! The exact chance of each final score.

use super::walk::{Step, Walk};
use super::{Solution, expense};
use crate::scorecard::{Policy, Rules, Scorecard};
use crate::{Backend, Distribution, Quiet, Result, Watcher, map};

/// For one card, the chance of reaching it with each score from `least` up.
#[derive(Clone, Default)]
struct Scores {
    least: u32,
    chances: Vec<f64>,
}

impl Scores {
    /// Where these steps, which all lead to one card, put the scores of the turn `before`.
    fn after(steps: &[Step], before: &[Self]) -> Self {
        let least_by = |step: &Step| before[step.from as usize].least + step.gain;
        let least = steps.iter().map(least_by).min().unwrap_or(0);
        let ends =
            steps.iter().map(|step| (least_by(step) - least) as usize + before[step.from as usize].chances.len());
        let mut chances = vec![0.0; ends.max().unwrap_or(0)];
        Backend::fastest().vectorised(
            #[inline(always)]
            || {
                for step in steps {
                    let sums = &mut chances[(least_by(step) - least) as usize..];
                    for (sum, chance) in sums.iter_mut().zip(&before[step.from as usize].chances) {
                        *sum += chance * step.chance;
                    }
                }
            },
        );
        Self { least, chances }
    }
}

/// Works out a policy's distribution of final scores. That takes far more memory than its means do.
pub fn distribution(policy: &Policy, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
    if policy.is_asked() {
        return Ok(policy.asked_everywhere(watcher)?.scores.clone());
    }
    scores_from(policy, policy.rules().blank(), watcher)
}

/// The same from a card between turns, for one who plays for the greatest mean.
pub fn final_scores(rules: &Rules, card: Scorecard, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
    expense::final_scores_expense(rules, card)?;
    scores_from(&Policy::of_part(Solution::optimal_from(rules, card, &Quiet(watcher))?), card, watcher)
}

fn scores_from(policy: &Policy, card: Scorecard, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
    let mut walk = Walk::new(policy, card, Backend::fastest());
    watcher.expect(expense::of_distribution(policy.rules(), &walk.layout)?);
    let start = |&chance: &f64| Scores { least: card.score, chances: vec![chance] };
    let mut scores: Vec<Scores> = walk.reached.iter().map(start).collect();
    while let Some(cards) = walk.cards_ahead() {
        let mut arrivals = vec![Vec::new(); cards];
        walk.advance(watcher, &mut |steps, _| steps.iter().for_each(|&step| arrivals[step.to as usize].push(step)))?;
        scores = map(&arrivals, |steps| Scores::after(steps, &scores));
    }
    let reached = (0..).zip(&walk.reached).filter(|&(_, &chance)| chance > 0.0);
    let stay = |(from, _)| Step { from, to: 0, chance: 1.0, gain: 0, points: 0, place: 0, gains_bonus: false };
    let Scores { least, chances } = Scores::after(&reached.map(stay).collect::<Vec<_>>(), &scores);
    Ok(Distribution::new((i64::from(least)..).zip(chances)))
}
