//! What the games of one policy gave.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::scorecard::{Choice, Mark, Rules, Scorecard, State};
use crate::stats::Sample;
use crate::{Distribution, Estimate, Figures, Measure};

/// What a run of games gave.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// The games played: fewer than asked for if the run was stopped.
    pub games: u64,
    /// How many ended on each score.
    pub scores: Distribution<u64>,
    /// The number of the first game with the highest score.
    pub best_game: Option<u64>,
    /// The mean final score, and the chances of gaining any bonus and of reaching any target.
    pub figures: Figures<Estimate>,
    /// For each box, its mean score and the chance that it holds 0.
    pub boxes: Vec<Figures<Estimate>>,
}

#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
struct BoxTally {
    points: u128,
    squares: u128,
    zeros: u64,
}

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    scores: BTreeMap<u32, u64>,
    best: Option<(u32, Reverse<u64>)>,
    bonuses: u64,
    boxes: Vec<BoxTally>,
}

impl Tally {
    pub fn new(rules: &Rules) -> Self {
        Self { scores: BTreeMap::new(), best: None, bonuses: 0, boxes: vec![BoxTally::default(); rules.boxes()] }
    }

    #[inline(always)]
    pub fn add_choice(&mut self, rules: &Rules, state: State, choice: Choice) {
        let Choice::Fill(place) = choice else { return };
        let Mark { points, .. } = rules.mark(state.card, state.dice, place);
        let tally = &mut self.boxes[place];
        tally.points += u128::from(points);
        tally.squares += u128::from(points * points);
        tally.zeros += u64::from(points == 0);
    }

    /// The full cards of the games from number `first` on.
    pub fn add_games(&mut self, rules: &Rules, first: u64, cards: &[Scorecard]) {
        for (&card, number) in cards.iter().zip(first..) {
            *self.scores.entry(card.score).or_default() += 1;
            self.best = self.best.max(Some((card.score, Reverse(number))));
            self.bonuses += u64::from(rules.has_bonus(card));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        other.scores.iter().for_each(|(&score, count)| *self.scores.entry(score).or_default() += count);
        self.best = self.best.max(other.best);
        self.bonuses += other.bonuses;
        for (mine, other) in self.boxes.iter_mut().zip(&other.boxes) {
            mine.points += other.points;
            mine.squares += other.squares;
            mine.zeros += other.zeros;
        }
    }

    pub fn finish(self, rules: &Rules) -> Simulation {
        let scores = Distribution::new(self.scores.into_iter().map(|(score, count)| (score.into(), count)));
        let games = scores.total();
        let mean = (Measure::MeanScore, Sample::of_counts(scores.iter()));
        let bonus_rate = rules.bonus().map(|_| (Measure::BonusRate, Sample::of_hits(games, self.bonuses)));
        let target_rate = rules.target().map(|target| (Measure::TargetRate, Sample::of_target(&scores, &target)));
        let of_box = |BoxTally { points, squares, zeros }| {
            let mean = (Measure::MeanScore, Sample::of_sums(games, points, squares));
            Sample::figures([mean, (Measure::ZeroRate, Sample::of_hits(games, zeros))])
        };
        Simulation {
            games,
            scores,
            best_game: self.best.map(|(_, Reverse(number))| number),
            figures: Sample::figures([mean].into_iter().chain(bonus_rate).chain(target_rate)),
            boxes: self.boxes.into_iter().map(of_box).collect(),
        }
    }
}
