//! From integer tallies to estimates, intervals and paired differences.

mod distribution;
mod gaps;
mod payoff;
mod sample;

use std::collections::BTreeMap;

pub use distribution::Distribution;
pub use gaps::{Gap, Gaps};
pub use payoff::{Better, Payoff};
pub(crate) use sample::Sample;

use crate::macros::named;

/// Something measured about a strategy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The chance of winning, where a shared win counts by its share.
    WinRate,
    /// The same, when moving first.
    WinRateFirst,
    /// The same, when moving second.
    WinRateSecond,
    /// The chance that the best score is shared, or that a game never ends.
    TieRate,
    /// The chance of finishing with the target or better.
    TargetRate,
    /// The mean final score.
    MeanScore,
    /// The mean number of turns in a jeopardy game, both players' together.
    MeanTurns,
    /// The chance of removing every tile.
    ClearRate,
    /// The mean gain of a jeopardy game's opening turn.
    MeanGain,
    /// The chance that a turn busts or wipes: the opening turn, or in a report on balance any.
    BustRate,
    /// The chance of gaining the bonus of a scorecard game.
    BonusRate,
    /// The chance that one box of a scorecard holds 0.
    ZeroRate,
    /// The mean number of turns that the first mover takes.
    Rounds,
    /// How often in a game a turn ends with a sole leader who is not the last sole leader.
    LeadChanges,
    /// The chance that a game is not won by whoever first ended a turn halfway to the goal.
    ComebackRate,
    /// The winner's final score less the best of the others, on average.
    Margin,
    /// The mean number of real choices that a player has in a game.
    Choices,
    /// The share of those in which the best two are within one percentage point of win rate.
    CloseCalls,
}

impl Measure {
    /// The name used in CSV and JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::WinRate => "win_rate",
            Self::WinRateFirst => "win_rate_first",
            Self::WinRateSecond => "win_rate_second",
            Self::TieRate => "tie_rate",
            Self::TargetRate => "target_rate",
            Self::MeanScore => "mean_score",
            Self::MeanTurns => "mean_turns",
            Self::ClearRate => "clear_rate",
            Self::MeanGain => "mean_gain",
            Self::BustRate => "bust_rate",
            Self::BonusRate => "bonus_rate",
            Self::ZeroRate => "zero_rate",
            Self::Rounds => "rounds",
            Self::LeadChanges => "lead_changes",
            Self::ComebackRate => "comeback_rate",
            Self::Margin => "margin",
            Self::Choices => "choices",
            Self::CloseCalls => "close_calls",
        }
    }

    /// Whether this is a chance, from 0 to 1.
    pub fn is_rate(self) -> bool {
        use Measure::*;
        !matches!(self, MeanScore | MeanTurns | MeanGain | Rounds | LeadChanges | Margin | Choices)
    }
}

impl serde::Serialize for Measure {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.key())
    }
}

/// What "best" means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aim {
    /// The best mean score.
    Mean,
    /// The best chance of clearing the board, and then the least mean score.
    Clear,
    /// The best chance of reaching the target, and then the best mean score.
    Target,
}

named! { Aim { Mean = "mean", Clear = "clear", Target = "target" } }

impl Aim {
    /// The measure that it is after.
    pub fn measure(self) -> Measure {
        match self {
            Self::Mean => Measure::MeanScore,
            Self::Clear => Measure::ClearRate,
            Self::Target => Measure::TargetRate,
        }
    }
}

/// A value for each measure that has one.
pub type Figures<T> = BTreeMap<Measure, T>;

/// A simulated value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What the games gave.
    pub value: f64,
    /// Its 95% interval. The mean of a single game has none.
    pub interval: Option<Interval>,
}

impl Estimate {
    /// A value with its interval.
    pub fn new(value: f64, interval: Option<Interval>) -> Self {
        Self { value, interval }
    }

    /// A chance that so many games have shown.
    pub fn of_rate(value: f64, games: u64) -> Self {
        let hits = (value * games as f64).round() as u64;
        let estimate = Sample::of_hits(games, hits).estimate(Measure::WinRate);
        let around = |Interval { low, high }| Interval { low: low.min(value), high: high.max(value) };
        Self::new(value, estimate.and_then(|it| it.interval).map(around))
    }

    /// The chance that a game of the first sample has a better score than one of the second. A tie counts half.
    ///
    /// The two may have met the same dice. However that ties them together, their errors can do no worse than add.
    pub fn of_outscoring(samples: [&Distribution<u64>; 2], better: Better) -> Self {
        let [own, other] = samples.map(Distribution::frequencies);
        let mean_and_variance = |own: &Distribution<f64>, other: &Distribution<f64>| {
            let payoff = Payoff::against(std::slice::from_ref(other), better);
            let mean = payoff.mean(own);
            (mean, own.iter().map(|(score, share)| share * (payoff.at(score) - mean).powi(2)).sum::<f64>())
        };
        let (value, variance) = mean_and_variance(&own, &other);
        let games = samples[0].total();
        let error = (variance.sqrt() + mean_and_variance(&other, &own).1.sqrt()) / (games as f64).sqrt();
        // No run rules out what comes up only three times in as many games.
        let margin = (normal_quantile(MISS / 2.0) * error).max(3.0 / games as f64);
        Self::new(value, Some(Interval { low: (value - margin).max(0.0), high: (value + margin).min(1.0) }))
    }

    /// The mean of one count from each of some games. `None` with no game.
    pub fn of_counts(counts: &[u32]) -> Option<Self> {
        Sample::of_counts(counts.iter().map(|&count| (count.into(), 1))).estimate(Measure::MeanScore)
    }
}

/// The range in which a true value probably lies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Interval {
    fn around(centre: f64, margin: f64) -> Self {
        Self { low: centre - margin, high: centre + margin }
    }

    /// Whether `value` is inside.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Half the width.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// The share of intervals that may miss.
const MISS: f64 = 0.05;

/// The point that a standard normal variable exceeds with chance `tail`.
fn normal_quantile(tail: f64) -> f64 {
    std::f64::consts::SQRT_2 * statrs::function::erf::erfc_inv(2.0 * tail)
}

/// The same for Student's t, for the mean of `games` games.
fn student_quantile(tail: f64, games: u64) -> f64 {
    use statrs::distribution::{ContinuousCDF, StudentsT};

    let (z, freedom) = (normal_quantile(tail), (games - 1) as f64);
    match StudentsT::new(0.0, 1.0, freedom) {
        Ok(student) if games <= 1000 => -student.inverse_cdf(tail),
        // Inverting the beta function is slow and inexact out here, where Fisher's series is good.
        _ => z + (z * z * z + z) / (4.0 * freedom),
    }
}
