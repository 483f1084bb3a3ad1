//! How often each value comes up.

/// Values in rising order, each with a weight above zero: a count of games, or an exact chance.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Distribution<W> {
    weights: Vec<(i64, W)>,
}

impl<W: Copy + Default + PartialOrd> Distribution<W> {
    /// `weights` must be in rising order of value.
    pub(crate) fn new(weights: impl IntoIterator<Item = (i64, W)>) -> Self {
        Self { weights: weights.into_iter().filter(|&(_, weight)| weight > W::default()).collect() }
    }

    /// Each value with its weight.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, W)> + Clone + '_ {
        self.weights.iter().copied()
    }

    /// The weight of one value.
    pub fn weight(&self, value: i64) -> W {
        let found = self.weights.binary_search_by_key(&value, |&(value, _)| value);
        found.map_or(W::default(), |at| self.weights[at].1)
    }
}

impl Distribution<u64> {
    /// The number of games.
    pub fn total(&self) -> u64 {
        self.iter().map(|(_, count)| count).sum()
    }

    /// Each value's share of the games.
    pub fn frequencies(&self) -> Distribution<f64> {
        let total = self.total() as f64;
        Distribution::new(self.iter().map(|(value, count)| (value, count as f64 / total)))
    }
}

impl Distribution<f64> {
    /// One value that always comes up.
    pub fn certain(value: i64) -> Self {
        Self::new([(value, 1.0)])
    }

    /// The mean.
    pub fn mean(&self) -> f64 {
        self.expect(|value| value)
    }

    /// The standard deviation.
    pub fn spread(&self) -> f64 {
        let mean = self.mean();
        self.expect(|value| (value - mean) * (value - mean)).sqrt()
    }

    /// The third standardised moment, or 0 where there is no spread.
    pub fn skewness(&self) -> f64 {
        let (mean, spread) = (self.mean(), self.spread());
        if spread > 0.0 { self.expect(|value| ((value - mean) / spread).powi(3)) } else { 0.0 }
    }

    /// The lowest value that at least `share` of the weight does not exceed.
    pub fn quantile(&self, share: f64) -> Option<i64> {
        let mut below = 0.0;
        let reached = self.iter().find(|&(_, chance)| {
            below += chance;
            // Rounding in the sum must not step over a value that reaches the share exactly.
            below >= share * (1.0 - 1e-13)
        });
        reached.or(self.iter().next_back()).map(|(value, _)| value)
    }

    fn expect(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.iter().fold(0.0, |sum, (value, chance)| sum + of(value as f64) * chance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summarises_a_fair_die() {
        let die = Distribution::new((1..=6).map(|face| (face, 10_u64))).frequencies();
        assert!((die.mean() - 3.5).abs() < 1e-12 && die.skewness().abs() < 1e-12);
        assert!((die.spread() - (35.0_f64 / 12.0).sqrt()).abs() < 1e-12);
        assert_eq!([0.0, 0.5, 0.51, 1.0].map(|share| die.quantile(share).unwrap()), [1, 3, 4, 6]);
    }
}
