//! An estimate and an exact value, side by side.

use crate::{Error, Estimate, Figures, Interval, Measure};

/// Exact values closer than this, relatively, differ by rounding alone.
pub const TIE: f64 = 1e-12;

/// What is known of one measure.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    /// What the games gave, if any were played.
    pub estimate: Option<Estimate>,
    /// The true value, if it was worked out.
    pub exact: Option<f64>,
}

impl Figure {
    /// The exact value, or else the estimate.
    pub fn best(self) -> Option<f64> {
        self.exact.or(self.estimate.map(|estimate| estimate.value))
    }

    pub(crate) fn exactly(value: f64) -> Self {
        Self { estimate: None, exact: Some(value) }
    }

    pub(crate) fn estimated(estimate: Estimate) -> Self {
        Self { estimate: Some(estimate), exact: None }
    }

    /// Half the width of its interval, or 0 where it is exact.
    pub(crate) fn margin(self) -> f64 {
        let interval = self.estimate.and_then(|estimate| estimate.interval).filter(|_| self.exact.is_none());
        interval.map_or(0.0, |interval| interval.margin())
    }

    /// The chance that what this is the chance of does not happen.
    pub(crate) fn complement(self) -> Self {
        let interval = |Interval { low, high }| Interval { low: 1.0 - high, high: 1.0 - low };
        let estimate = self.estimate.map(|it| Estimate::new(1.0 - it.value, it.interval.map(interval)));
        Self { estimate, exact: self.exact.map(|exact| 1.0 - exact) }
    }

    /// The greatest of these figures less the least.
    pub(crate) fn range(figures: &[Self]) -> f64 {
        let values = || figures.iter().filter_map(|figure| figure.best());
        values().reduce(f64::max).zip(values().reduce(f64::min)).map_or(0.0, |(greatest, least)| greatest - least)
    }

    /// The win rates of both seats, from the exact figures of a strategy against itself.
    pub(crate) fn of_two_seats(figures: &Figures<f64>) -> [Self; 2] {
        [Measure::WinRateFirst, Measure::WinRateSecond]
            .map(|seat| Self { estimate: None, exact: figures.get(&seat).copied() })
    }

    pub(crate) fn all_exact(values: impl IntoIterator<Item = (Measure, f64)>) -> Figures<Self> {
        // `collect` would compile a sort for each kind of iterator.
        let mut figures = Figures::new();
        figures.extend(values.into_iter().map(|(measure, value)| (measure, Self::exactly(value))));
        figures
    }

    pub(crate) fn add_estimates(figures: &mut Figures<Self>, estimates: Figures<Estimate>) {
        estimates.into_iter().for_each(|(measure, it)| figures.entry(measure).or_default().estimate = Some(it));
    }
}

/// Why a result has no exact values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoExact {
    /// They would take much longer than the games. `solve` waits for them.
    Slow,
    /// The rules are past the solver's limits.
    TooLarge,
    /// The game has three players or more.
    ManyPlayers,
    /// The solver gave this reason.
    Unsolvable(String),
    /// The strategy is asked as the games go.
    Asked,
    /// The figures are exact, but the distribution was not asked for.
    FiguresOnly,
}

impl NoExact {
    pub(crate) fn unsolvable(error: &Error) -> Self {
        Self::Unsolvable(error.to_string())
    }
}
