//! Sums from which a mean or a rate, and its interval, follow.

use std::ops::AddAssign;

use ethnum::I256;

use super::{Distribution, Estimate, Figures, Interval, MISS, Measure, Payoff, normal_quantile, student_quantile};

/// Each game number gives a total `y` over `x` games: one game in a plain run, several in a round
/// robin. Game numbers are independent, while games with the same number are not. The estimate is
/// the ratio of the sums, with its usual variance (Cochran, "Sampling Techniques", chapter 6).
///
/// The sums are exact, so the order of merging cannot change a bit of the result.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sample {
    numbers: u64,
    x: I256,
    y: I256,
    xx: I256,
    xy: I256,
    yy: I256,
}

impl Sample {
    /// One game for each number.
    pub fn of_sums(games: u64, sum: impl Into<I256>, squares: impl Into<I256>) -> Self {
        let (x, y) = (games.into(), sum.into());
        Self { numbers: games, x, y, xx: x, xy: y, yy: squares.into() }
    }

    pub fn of_hits(games: u64, hits: u64) -> Self {
        Self::of_sums(games, hits, hits)
    }

    /// Whether each game has reached a target.
    pub fn of_target(scores: &Distribution<u64>, target: &Payoff) -> Self {
        let hits = scores.iter().filter(|&(score, _)| target.at(score) > 0.0).map(|(_, count)| count);
        Self::of_hits(scores.total(), hits.sum())
    }

    /// Values, each with the number of games that gave it.
    pub fn of_counts(counts: impl Iterator<Item = (i64, u64)>) -> Self {
        counts.fold(Self::default(), |mut sample, (value, count)| {
            let sum = I256::from(value) * I256::from(count);
            sample += Self::of_sums(count, sum, sum * I256::from(value));
            sample
        })
    }

    /// `(y, x)` for each game number of one batch.
    pub fn of_clusters(clusters: impl Iterator<Item = (i64, u32)>) -> Self {
        let (mut numbers, mut xs, mut ys, mut xx, mut xy, mut yy) = (0, 0, 0, 0, 0, 0);
        for (y, x) in clusters {
            let x = i64::from(x);
            numbers += u64::from(x > 0);
            (xs, ys, xx, xy) = (xs + x, ys + y, xx + x * x, xy + x * y);
            yy += i128::from(y) * i128::from(y);
        }
        Self { numbers, x: xs.into(), y: ys.into(), xx: xx.into(), xy: xy.into(), yy: yy.into() }
    }

    pub fn value(&self) -> f64 {
        self.y.as_f64() / self.x.as_f64()
    }

    /// The variance of [`Sample::value`], with no correction for a small sample.
    pub fn variance(&self) -> f64 {
        let Self { x, y, xx, xy, yy, .. } = *self;
        let squared = x.as_f64() * x.as_f64();
        (yy * x * x - 2 * xy * x * y + xx * y * y).as_f64() / (squared * squared)
    }

    /// An estimate for each sample that holds a game.
    pub fn figures(samples: impl IntoIterator<Item = (Measure, Self)>) -> Figures<Estimate> {
        samples.into_iter().filter_map(|(measure, sample)| Some((measure, sample.estimate(measure)?))).collect()
    }

    /// `None` if it holds no game.
    pub fn estimate(&self, measure: Measure) -> Option<Estimate> {
        let interval = || if measure.is_rate() { Some(self.wilson()) } else { self.student() };
        (self.numbers > 0).then(|| Estimate { value: self.value(), interval: interval() })
    }

    /// One game number, whose total is `y` over `x`.
    pub fn of_ratio(y: i64, x: u64) -> Self {
        let product = |a: i128, b: i128| I256::from(a * b);
        let (x, y) = (i128::from(x), i128::from(y));
        Self {
            numbers: (x > 0).into(),
            x: x.into(),
            y: y.into(),
            xx: product(x, x),
            xy: product(x, y),
            yy: product(y, y),
        }
    }

    fn student(&self) -> Option<Interval> {
        let numbers = self.numbers as f64;
        (self.numbers > 1).then(|| {
            let error = (self.variance() * numbers / (numbers - 1.0)).sqrt();
            Interval::around(self.value(), student_quantile(MISS / 2.0, self.numbers) * error)
        })
    }

    /// Wilson's score interval (1927), at the number of independent games that would give this
    /// variance (Kish's effective sample size).
    fn wilson(&self) -> Interval {
        let (rate, variance, least) = (self.value(), self.variance(), self.numbers as f64);
        // Games in opposite seats cancel out, and so can be worth more than their count. But no run
        // rules out what comes up only three times in as many game numbers.
        let most = self.x.as_f64().max(least * least / 9.0);
        let games = if variance > 0.0 { (rate * (1.0 - rate) / variance).clamp(least, most) } else { least };
        let z = normal_quantile(MISS / 2.0);
        let weight = games + z * z;
        let margin = z * (games * rate * (1.0 - rate) + z * z / 4.0).sqrt() / weight;
        let Interval { low, high } = Interval::around((games * rate + z * z / 2.0) / weight, margin);
        // At the ends, rounding must not push the interval off the rate.
        Interval { low: if self.y == 0 { 0.0 } else { low }, high: if self.y == self.x { 1.0 } else { high } }
    }
}

impl AddAssign for Sample {
    fn add_assign(&mut self, other: Self) {
        self.numbers += other.numbers;
        self.x += other.x;
        self.y += other.y;
        self.xx += other.xx;
        self.xy += other.xy;
        self.yy += other.yy;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(interval: Interval, low: f64, high: f64) {
        assert!((interval.low - low).abs() < 1e-4 && (interval.high - high).abs() < 1e-4, "{interval:?}");
    }

    #[test]
    fn wilson_intervals_match_worked_values() {
        assert_near(Sample::of_hits(263, 81).wilson(), 0.2553, 0.3662);
        assert_near(Sample::of_hits(20, 0).wilson(), 0.0, 0.1611);
    }

    #[test]
    fn a_mean_uses_students_t() {
        // Mean 3, standard error √0.5, and t = 2.7764 on four degrees of freedom.
        let sample = Sample::of_counts((1..=5).map(|value| (value, 1)));
        assert_near(sample.student().unwrap(), 1.0368, 4.9632);
        assert_eq!(Sample::of_counts([(7, 1)].into_iter()).student(), None);
    }

    #[test]
    fn games_that_always_agree_count_as_one() {
        let tripled = Sample::of_clusters((0..263).map(|number| (if number < 81 { 3 } else { 0 }, 3)));
        assert_near(tripled.wilson(), 0.2553, 0.3662);
    }

    #[test]
    fn the_largest_scores_in_the_longest_run_do_not_overflow() {
        let (score, half) = (123_456_789_101_112, crate::Run::MAX_GAMES / 2);
        let sample = Sample::of_counts([(score, half), (0, half)].into_iter());
        let spread = (sample.variance() * crate::Run::MAX_GAMES as f64).sqrt();
        assert!((spread / (score as f64 / 2.0) - 1.0).abs() < 1e-12);
    }
}
