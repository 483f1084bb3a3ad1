//! Differences between strategies that met the same dice.

use ethnum::I256;

use super::{Interval, MISS, Sample, normal_quantile, student_quantile};

/// With fewer games than this, a difference's spread is too rough a guess to judge by.
const FEWEST_GAMES: u64 = 30;

/// The paired differences between all the strategies of a comparison, in the measure it ranks by.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Gaps {
    numbers: u64,
    /// The games that each strategy plays with one game number.
    games_each: u32,
    sums: Vec<I256>,
    /// Sums of products, for each strategy with itself and those before it.
    products: Vec<I256>,
    /// Each strategy's own sample, where unfinished games have broken the pairing.
    unpaired: Option<Vec<Sample>>,
}

/// One strategy's figure less another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The simulated difference.
    pub value: f64,
    /// Wide enough that all the comparison's gaps are in theirs 95% of the time (Bonferroni).
    /// There is none below 30 games.
    pub interval: Option<Interval>,
    /// The spread of the difference in one game.
    spread: f64,
    tail: f64,
}

impl Gap {
    /// Whether the simulation shows that the two differ.
    pub fn is_real(&self) -> bool {
        self.interval.is_some_and(|interval| !interval.contains(0.0))
    }

    /// About how many games would show a true gap of this size, four times in five.
    pub fn games_to_show(&self, gap: f64) -> Option<f64> {
        let games = ((normal_quantile(self.tail) + normal_quantile(0.2)) * self.spread / gap).powi(2);
        (self.interval.is_some() && games.is_normal()).then_some(games)
    }
}

impl Gaps {
    pub(crate) fn new(strategies: usize, games_each: u32) -> Self {
        let (sums, products) = (vec![I256::ZERO; strategies], vec![I256::ZERO; triangle(strategies)]);
        Self { numbers: 0, games_each, sums, products, unpaired: None }
    }

    /// Adds one batch: for each strategy, its total with each game number.
    pub(crate) fn add(&mut self, columns: &[Vec<u64>]) {
        self.numbers += columns[0].len() as u64;
        for (a, column) in columns.iter().enumerate() {
            self.sums[a] += I256::from(column.iter().sum::<u64>());
            for (b, other) in columns[..=a].iter().enumerate() {
                let product: u128 = column.iter().zip(other).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum();
                self.products[triangle(a) + b] += I256::from(product);
            }
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.numbers += other.numbers;
        let mine = self.sums.iter_mut().chain(&mut self.products);
        mine.zip(other.sums.iter().chain(&other.products)).for_each(|(mine, other)| *mine += other);
    }

    pub(crate) fn unpair(&mut self, samples: Vec<Sample>) {
        self.unpaired = Some(samples);
    }

    /// Strategy `a` less strategy `b`, by their places in the list that was compared.
    /// There is none for a strategy that is not in the list, or finished no game.
    pub fn between(&self, a: usize, b: usize) -> Option<Gap> {
        let (value, variance) = match &self.unpaired {
            None => {
                let product = |a: usize, b: usize| self.products[triangle(a.max(b)) + a.min(b)];
                let sum = self.sums.get(a)? - self.sums.get(b)?;
                let squares = product(a, a) - 2 * product(a, b) + product(b, b);
                let (sample, each) = (Sample::of_sums(self.numbers, sum, squares), f64::from(self.games_each));
                (sample.value() / each, sample.variance() / (each * each))
            }
            // However the two are correlated, their errors can do no worse than add.
            Some(samples) => {
                let (a, b) = (samples.get(a)?, samples.get(b)?);
                (a.value() - b.value(), (a.variance().sqrt() + b.variance().sqrt()).powi(2))
            }
        };
        // The data picks the leader, so every pair counts as a comparison.
        let tail = MISS / 2.0 / triangle(self.sums.len() - 1).max(1) as f64;
        let numbers = self.numbers as f64;
        let interval = (self.numbers >= FEWEST_GAMES).then(|| {
            let error = (variance * numbers / (numbers - 1.0)).sqrt();
            Interval::around(value, student_quantile(tail, self.numbers) * error)
        });
        value.is_finite().then(|| Gap { value, interval, spread: (variance * numbers).sqrt(), tail })
    }
}

fn triangle(side: usize) -> usize {
    side * (side + 1) / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairing_sees_a_small_gap_under_large_shared_noise() {
        let noise: Vec<u64> = (0..100).map(|game| game * 37 % 101 * 1000).collect();
        let better: Vec<u64> = noise.iter().zip(0..).map(|(noise, game)| noise + game % 2).collect();
        let mut gaps = Gaps::new(2, 1);
        gaps.add(&[better, noise]);
        let gap = gaps.between(0, 1).unwrap();
        // The differences are fifty 0s and fifty 1s, and t = 1.9842 on 99 degrees of freedom.
        assert_eq!(gap.value, 0.5);
        assert!((gap.interval.unwrap().margin() - 1.9842 * (0.25_f64 / 99.0).sqrt()).abs() < 1e-5);
        assert!(gap.is_real() && gaps.between(0, 2).is_none());
    }
}
