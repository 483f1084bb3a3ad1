//! When the interval of a mean cannot be trusted.
//!
//! The interval takes the mean for normal, and its width from the games played. Both fail where a few rare
//! games carry the mean, as the underdog's wins do in a lopsided match. Rates need no such care: Wilson's
//! interval holds even where no game was won.

use crate::model::{Figure, Sampling};
use crate::{Distribution, Figures, Measure, Notice};

const FEWEST_GAMES: u64 = 30;

/// Cochran's rule ("Sampling Techniques", section 2.15): games needed for each unit of squared skewness.
const GAMES_FOR_SKEW: f64 = 25.0;

/// Twice the margin is four standard errors, which luck alone passes once in 10,000 runs.
const FAR: f64 = 2.0;

/// One strategy's figures, and its scores: the exact ones, or else those that came up.
pub type Evidence<'a> = (&'a Figures<Figure>, Option<&'a Distribution<f64>>);

/// The one warning that best says why these means' intervals mislead, if they do.
pub fn doubt<'a>(sampling: Sampling, rows: impl Iterator<Item = Evidence<'a>> + Clone) -> Option<Notice> {
    let skewness = rows.clone().filter_map(|(_, scores)| scores).map(|it| it.skewness().abs()).fold(0.0, f64::max);
    let needed = GAMES_FOR_SKEW * skewness * skewness;
    // Unfinished games bias the estimates, and have a warning of their own.
    let missed = || rows.flat_map(|(figures, _)| figures).find_map(miss).filter(|_| sampling.unfinished == 0);
    match sampling.games {
        1 => None,
        games if (games.max(FEWEST_GAMES) as f64) < needed => Some(Notice::Skewed { needed }),
        ..FEWEST_GAMES => Some(Notice::FewGames),
        _ => missed(),
    }
}

fn miss((&measure, figure): (&Measure, &Figure)) -> Option<Notice> {
    let (estimate, exact) = (figure.estimate?, figure.exact?);
    let rounding = 1e-9 * exact.abs();
    let is_far = (estimate.value - exact).abs() > FAR * estimate.interval?.margin() + rounding;
    (is_far && !measure.is_rate()).then_some(Notice::Missed { measure, exact })
}
