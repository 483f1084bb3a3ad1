//! What a final score is worth to a player who wants to reach a target, or to beat some rivals.

use super::{Distribution, Measure};

/// A chance for each final score, which never falls as the score gets better.
#[derive(Clone, Debug, PartialEq)]
pub struct Payoff {
    measure: Measure,
    better: Better,
    /// By rising merit. Anything short of the first is worth nothing.
    steps: Vec<Step>,
}

/// Which of two scores is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Better {
    /// The higher one.
    Higher,
    /// The lower one.
    Lower,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    merit: i64,
    /// The worth of just this merit, and of any between it and the next step.
    at: f64,
    above: f64,
}

impl Better {
    /// The better of two scores has the greater merit.
    pub fn merit(self, score: i64) -> i64 {
        if self == Self::Higher { score } else { -score }
    }
}

impl Payoff {
    /// It is 1 for `target` or better.
    pub fn of_target(target: i64, better: Better) -> Self {
        let step = Step { merit: better.merit(target), at: 1.0, above: 1.0 };
        Self { measure: Measure::TargetRate, better, steps: vec![step] }
    }

    /// The share of the win against rivals whose final scores are independent. Those who tie share it evenly.
    pub fn against(rivals: &[Distribution<f64>], better: Better) -> Self {
        let mut scores: Vec<i64> = rivals.iter().flat_map(Distribution::iter).map(|(score, _)| score).collect();
        scores.sort_unstable_by_key(|&score| better.merit(score));
        scores.dedup();
        let mut behind = vec![0.0; rivals.len()];
        let mut steps = Vec::new();
        for score in scores {
            let level: Vec<f64> = rivals.iter().map(|rival| rival.weight(score)).collect();
            let at = share(&behind, &level).min(1.0);
            behind.iter_mut().zip(level).for_each(|(behind, level)| *behind += level);
            let above = behind.iter().product::<f64>().min(1.0);
            steps.extend((at > 0.0).then(|| Step { merit: better.merit(score), at, above }));
        }
        if let Some(last) = steps.last_mut() {
            last.above = 1.0;
        }
        Self { measure: Measure::WinRate, better, steps }
    }

    /// What its mean is called.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The worth of one final score.
    #[inline]
    pub fn at(&self, score: i64) -> f64 {
        let merit = self.better.merit(score);
        match self.steps[..self.steps.partition_point(|step| step.merit <= merit)].last() {
            None => 0.0,
            Some(step) if step.merit == merit => step.at,
            Some(step) => step.above,
        }
    }

    /// Its mean over these scores.
    pub fn mean(&self, scores: &Distribution<f64>) -> f64 {
        scores.iter().fold(0.0, |sum, (score, chance)| sum + chance * self.at(score)).min(1.0)
    }

    /// The least merit that is worth anything, and the least that is worth 1.
    pub(crate) fn ends(&self) -> [i64; 2] {
        let least = self.steps.first().map_or(0, |step| step.merit);
        [least, self.steps.last().map_or(0, |step| step.merit + i64::from(step.at < 1.0))]
    }
}

/// The share of the win, given each rival's chance of being behind, and of being level.
fn share(behind: &[f64], level: &[f64]) -> f64 {
    // By the number of rivals who are level, the chance that none is ahead.
    let mut chances = vec![1.0];
    for (behind, level) in behind.iter().zip(level) {
        chances.push(0.0);
        for tied in (1..chances.len()).rev() {
            chances[tied] = chances[tied] * behind + chances[tied - 1] * level;
        }
        chances[0] *= behind;
    }
    chances.iter().zip(1..).map(|(chance, winners)| chance / f64::from(winners)).sum()
}

#[test]
fn a_tie_is_shared_by_all_who_have_the_best_score() {
    let coin = Distribution::new([(3, 0.5), (5, 0.5)]);
    let payoff = Payoff::against(&[Distribution::certain(5), coin.clone()], Better::Higher);
    assert_eq!([4, 5, 6].map(|score| payoff.at(score)), [0.0, 0.5 / 2.0 + 0.5 / 3.0, 1.0]);
    let payoff = Payoff::against(&[coin], Better::Lower);
    assert_eq!([2, 3, 4, 5, 6].map(|score| payoff.at(score)), [1.0, 0.75, 0.5, 0.25, 0.0]);
}
