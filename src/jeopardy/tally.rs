//! Integer sums over games, which merge in any order.

use std::ops::AddAssign;

use super::{Outcome, Seat};
use crate::stats::Sample;
use crate::{Distribution, Measure};

/// What the figures of both seats follow from. Only `unfinished` counts games with no winner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    /// By who moved first, and then by who won.
    games: [[u64; 2]; 2],
    pub unfinished: u64,
    /// Sums and sums of squares: of each seat's score, and of the turns.
    sums: [(i128, i128); 3],
}

impl Tally {
    /// Tallies at most a batch, whose sums fit narrower integers.
    pub fn of(outcomes: &[Outcome]) -> Self {
        let (mut tally, mut sums, mut squares, mut turn_squares) = (Self::default(), [0_i64; 3], [0_i64; 2], 0);
        for &Outcome { winner, first, turns, scores } in outcomes {
            let Some(winner) = winner else {
                tally.unfinished += 1;
                continue;
            };
            tally.games[first as usize][winner as usize] += 1;
            let [mine, theirs, turns] = [scores[0].into(), scores[1].into(), i64::from(turns)];
            sums = [sums[0] + mine, sums[1] + theirs, sums[2] + turns];
            squares = [squares[0] + mine * mine, squares[1] + theirs * theirs];
            turn_squares += i128::from(turns * turns);
        }
        tally.sums =
            [(sums[0].into(), squares[0].into()), (sums[1].into(), squares[1].into()), (sums[2].into(), turn_squares)];
        tally
    }

    pub fn samples(&self, seat: Seat) -> [(Measure, Sample); 5] {
        let wins_when = |first: Seat| {
            let games = self.games[first as usize];
            Sample::of_hits(games[0] + games[1], games[seat as usize])
        };
        let (first, second) = (wins_when(seat), wins_when(seat.other()));
        let mut either = first;
        either += second;
        let finished = self.games.as_flattened().iter().sum();
        let mean = |(sum, squares): (i128, i128)| Sample::of_sums(finished, sum, squares);
        [
            (Measure::WinRate, either),
            (Measure::WinRateFirst, first),
            (Measure::WinRateSecond, second),
            (Measure::MeanScore, mean(self.sums[seat as usize])),
            (Measure::MeanTurns, mean(self.sums[2])),
        ]
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.unfinished += other.unfinished;
        for (mine, other) in self.games.as_flattened_mut().iter_mut().zip(other.games.as_flattened()) {
            *mine += other;
        }
        for (mine, other) in self.sums.iter_mut().zip(other.sums) {
            *mine = (mine.0 + other.0, mine.1 + other.1);
        }
    }
}

/// Counts by a small whole number, with room made as it is needed.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts(Vec<u64>);

impl Counts {
    #[inline]
    pub fn add(&mut self, place: usize) {
        if place >= self.0.len() {
            self.0.resize(place + 1, 0);
        }
        self.0[place] += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()), 0);
        self.0.iter_mut().zip(&other.0).for_each(|(mine, other)| *mine += other);
    }

    pub fn distribution(&self, value: impl Fn(usize) -> i64) -> Distribution<u64> {
        Distribution::new(self.0.iter().enumerate().map(|(place, &count)| (value(place), count)))
    }
}

/// Game lengths below this are counted exactly. Longer ones keep four significant digits.
const EXACT_LENGTHS: u32 = 10_000;

/// A place in [`Counts`] for a game's length, of which there are few however long games run.
#[inline]
pub(super) fn length_place(mut turns: u32) -> usize {
    let mut decades = 0;
    while turns >= EXACT_LENGTHS {
        (turns, decades) = (turns / 10, decades + 1);
    }
    (decades * EXACT_LENGTHS + turns) as usize
}

/// The least length with this place.
pub(super) fn length_at(place: usize) -> i64 {
    i64::from(place as u32 % EXACT_LENGTHS) * 10_i64.pow(place as u32 / EXACT_LENGTHS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_games_keep_four_digits() {
        let lengths = [1, 9_999, 10_000, 123_456, 1_000_000_000];
        assert_eq!(lengths.map(|turns| length_at(length_place(turns))), [1, 9_999, 10_000, 123_400, 1_000_000_000]);
        assert!(lengths.map(length_place).is_sorted());
    }
}
