//! What a position is worth, in a form that keeps its digits.

use super::chain::Pair;
use crate::jeopardy::policy::NEGLIGIBLE;
use crate::simd::Floats;

/// The mover's chance to win, and to lose. Both are kept, since the smaller has the digits.
///
/// One who plays alone is sure to win, and "loses" the turns that this takes.
pub(super) type Odds = Pair;

pub(super) const WON: Odds = [1.0, 0.0];
pub(super) const LOST: Odds = [0.0, 1.0];

/// The half of its [`Odds`] by which a turn is played. Either makes one number, a *worth*, of which more is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Wins,
    Losses,
}

impl Side {
    #[inline]
    pub fn worth(self, [wins, losses]: Odds) -> f64 {
        if self == Self::Wins { wins } else { -losses }
    }
}

/// Worths closer than this, relatively, differ by rounding alone.
const TIE: f64 = 5e-14;

/// The least difference that counts between two worths near 0, where terms of this size cancel in them.
pub(super) fn noise(cancelling: f64) -> f64 {
    TIE * cancelling + NEGLIGIBLE
}

/// What a worth must pass to beat this one.
#[inline(always)]
pub(super) fn bar(worth: f64, noise: f64) -> f64 {
    worth + worth.abs() * TIE + noise
}

/// [`bar`] in every lane.
#[inline(always)]
pub(super) fn bars(worths: Floats, noise: Floats) -> Floats {
    worths + worths.abs() * TIE + noise
}
