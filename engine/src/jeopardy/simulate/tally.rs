//! Integer sums over games, which merge in any order.

use std::ops::AddAssign;

use crate::jeopardy::play::Outcome;
use crate::jeopardy::rules::{MOST_PLAYERS, Rules, Seat};
use crate::stats::Sample;
use crate::{Distribution, Estimate, Figures, Measure};

/// What the figures of both seats follow from. Only `unfinished` counts games with no winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Tally {
    /// By the player's place in the order of play, and then by the winner's.
    games: [[u64; MOST_PLAYERS]; MOST_PLAYERS],
    pub unfinished: u64,
    /// Sums and sums of squares: of each seat's score, and of the turns.
    sums: [(i128, i128); 3],
}

impl Tally {
    /// Adds at most a batch, whose sums fit narrower integers.
    #[inline(always)]
    pub fn add(&mut self, outcomes: &[Outcome]) {
        let mut sums = [(0_i64, 0_u128); 3];
        for &Outcome { winner, turns, scores, place, best_place, .. } in outcomes {
            if winner.is_none() {
                self.unfinished += 1;
                continue;
            }
            self.games[usize::from(place)][usize::from(best_place)] += 1;
            for ((sum, squares), value) in sums.iter_mut().zip([scores[0].into(), scores[1].into(), i64::from(turns)]) {
                *sum += value;
                *squares += u128::from((value * value) as u64);
            }
        }
        for (all, (sum, squares)) in self.sums.iter_mut().zip(sums) {
            all.0 += i128::from(sum);
            all.1 += squares as i128;
        }
    }

    pub fn figures(&self, rules: &Rules, seat: Seat) -> Figures<Estimate> {
        // The wins of `seat` when the player has these places.
        let wins = |places: std::ops::Range<usize>| {
            let (games, won) = places.fold((0, 0), |(games, won), at| {
                (games + self.games[at].iter().sum::<u64>(), won + self.games[at][at])
            });
            Sample::of_hits(games, if seat == Seat::Player { won } else { games - won })
        };
        let [first, second] = seat.orient([0..1, 1..2]).map(wins);
        let mean = |(sum, squares): (i128, i128)| Sample::of_sums(self.finished(), sum, squares);
        let samples = [
            (Measure::WinRate, wins(0..MOST_PLAYERS)),
            (Measure::WinRateFirst, first),
            (Measure::WinRateSecond, second),
            (Measure::MeanScore, mean(self.sums[seat as usize])),
            (Measure::MeanTurns, mean(self.sums[2])),
        ];
        figures(rules, samples)
    }

    /// The share of the games won from each place in the order of play, by whoever had it.
    pub fn places(&self, rules: &Rules) -> Vec<Estimate> {
        let wins = |place: usize| Sample::of_hits(self.finished(), self.games.iter().map(|games| games[place]).sum());
        let places = 0..if rules.players() > 1 { rules.players() } else { 0 };
        places.filter_map(|place| wins(place).estimate(Measure::WinRate)).collect()
    }

    fn finished(&self) -> u64 {
        self.games.as_flattened().iter().sum()
    }
}

/// A player who is alone has no win rates.
pub(crate) fn figures(rules: &Rules, samples: impl IntoIterator<Item = (Measure, Sample)>) -> Figures<Estimate> {
    Sample::figures(samples.into_iter().filter(|(measure, _)| rules.players() > 1 || !measure.is_rate()))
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

/// A sum for each of some small whole numbers, with room made as it is needed.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Counts<T> {
    lowest: i32,
    cells: Vec<T>,
}

impl<T: Clone + Default> Counts<T> {
    #[inline]
    pub fn at(&mut self, number: i32) -> &mut T {
        let place = number.wrapping_sub(self.lowest) as u32 as usize;
        if place < self.cells.len() { &mut self.cells[place] } else { self.make_room(number) }
    }

    #[cold]
    fn make_room(&mut self, number: i32) -> &mut T {
        let lowest = number.min(self.lowest);
        self.cells.splice(..0, std::iter::repeat_n(T::default(), (self.lowest - lowest) as usize));
        self.cells.resize(self.cells.len().max((number - lowest) as usize + 1), T::default());
        self.lowest = lowest;
        &mut self.cells[(number - lowest) as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = (i32, &T)> {
        (self.lowest..).zip(&self.cells)
    }
}

impl Counts<u64> {
    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(number, count)| *self.at(number) += count);
    }

    pub fn distribution(&self, value: impl Fn(i32) -> i64) -> Distribution<u64> {
        Distribution::new(self.iter().map(|(number, &count)| (value(number), count)))
    }
}

/// Game lengths below this are counted exactly. Longer ones keep four significant digits.
const EXACT_LENGTHS: u32 = 10_000;

/// A place in [`Counts`] for a game's length, of which there are few however long games run.
#[inline]
pub(crate) fn length_place(mut turns: u32) -> i32 {
    let mut decades = 0;
    while turns >= EXACT_LENGTHS {
        (turns, decades) = (turns / 10, decades + 1);
    }
    (decades * EXACT_LENGTHS + turns) as i32
}

/// The least length with this place.
pub(crate) fn length_at(place: i32) -> i64 {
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
