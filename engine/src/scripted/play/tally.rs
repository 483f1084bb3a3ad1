//! From the outcomes of games to estimates.

use std::collections::BTreeMap;

use super::Ending;
use crate::guest::rhai::compiled::MOST_POINTS;
use crate::scripted::Rules;
use crate::scripted::events::WHOLE_WIN;
use crate::stats::Sample;
use crate::{Distribution, Estimate, Figures, Gaps, Measure};

const MEASURES: [Measure; 5] =
    [Measure::WinRate, Measure::WinRateFirst, Measure::WinRateSecond, Measure::TieRate, Measure::MeanScore];

/// What came of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Outcome {
    /// The player's number. The opponent has all the others.
    pub seat: usize,
    /// How it ended.
    pub ending: Ending,
    /// The questions that all the players answered.
    pub choices: u32,
}

/// What the games of one match gave.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// Fewer than asked for, if the run was stopped.
    pub games: u64,
    /// Those that were cut off, and for one who plays alone those that never end.
    pub unfinished: u64,
    /// The player's.
    pub figures: Figures<Estimate>,
    /// The player's, in the games that finished.
    pub scores: Distribution<u64>,
    /// Each seat's share of the wins, whoever had it. One who plays alone has none.
    pub seats: Vec<Estimate>,
    /// The questions that one player answers in a game.
    pub choices: Option<Estimate>,
    /// For one who plays alone, the first game with the best score.
    pub best_game: Option<u64>,
}

/// What a comparison gave.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// Those of each match.
    pub games: u64,
    /// Those of all the matches.
    pub unfinished: u64,
    /// Each strategy's figures over all its opponents.
    pub rows: Vec<Figures<Estimate>>,
    /// Each strategy's scores, in a game for one.
    pub scores: Vec<Distribution<u64>>,
    /// The figures of the player and of the opponent in each match.
    pub matches: Vec<[Figures<Estimate>; 2]>,
    /// The differences between the rows' win rates, or their mean scores.
    pub gaps: Gaps,
}

/// For each of the [`MEASURES`], a total and what it is out of.
type Totals = [(i64, u32); MEASURES.len()];

fn totals(rules: &Rules, ending: Ending, seat: usize) -> Totals {
    let score = ending.scores().map_or((0, 0), |scores| (scores.of(seat), 1));
    if rules.players() == 1 {
        return [(0, 0), (0, 0), (0, 0), (0, 0), score];
    }
    let win = (ending.parts(rules, seat).into(), WHOLE_WIN);
    let from = |place| if seat == place { win } else { (0, 0) };
    let is_tie = ending.scores().is_none_or(|scores| scores.winners(rules).count() > 1);
    [win, from(0), from(1), (is_tie.into(), 1), score]
}

#[derive(Clone, Copy, Default)]
struct Samples([Sample; MEASURES.len()]);

impl Samples {
    /// Each of these is the total of one game number.
    fn add(&mut self, all: &[Totals]) {
        for (measure, sample) in self.0.iter_mut().enumerate() {
            *sample += Sample::of_clusters(all.iter().map(|totals| totals[measure]));
        }
    }

    fn figures(&self) -> Figures<Estimate> {
        Sample::figures(MEASURES.into_iter().zip(self.0))
    }
}

fn is_unfinished(rules: &Rules, ending: Ending) -> bool {
    ending == Ending::CutOff || ending == Ending::Endless && rules.players() == 1
}

pub(super) struct Tally<'a> {
    rules: &'a Rules,
    games: u64,
    unfinished: u64,
    samples: Samples,
    seats: Vec<Sample>,
    choices: Sample,
    /// How often each score came, and in which game first.
    scores: BTreeMap<i64, (u64, u64)>,
}

impl<'a> Tally<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let seats = vec![Sample::default(); if rules.players() > 1 { rules.players() } else { 0 }];
        Self {
            rules,
            games: 0,
            unfinished: 0,
            samples: Samples::default(),
            seats,
            choices: Sample::default(),
            scores: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, first: u64, outcomes: &[Outcome]) {
        let rules = self.rules;
        self.games += outcomes.len() as u64;
        self.unfinished += outcomes.iter().filter(|it| is_unfinished(rules, it.ending)).count() as u64;
        self.samples.add(&outcomes.iter().map(|it| totals(rules, it.ending, it.seat)).collect::<Vec<_>>());
        for (seat, sample) in self.seats.iter_mut().enumerate() {
            *sample += Sample::of_clusters(outcomes.iter().map(|it| (it.ending.parts(rules, seat).into(), WHOLE_WIN)));
        }
        let finished = outcomes.iter().filter(|it| it.ending.scores().is_some());
        self.choices += Sample::of_clusters(finished.map(|it| (it.choices.into(), rules.players() as u32)));
        for (number, outcome) in (first..).zip(outcomes) {
            if let Some(scores) = outcome.ending.scores() {
                self.scores.entry(scores.of(outcome.seat)).or_insert((0, number)).0 += 1;
            }
        }
    }

    pub fn simulation(&self) -> Simulation {
        let best = self.scores.iter().max_by_key(|&(score, _)| score * self.rules.direction());
        Simulation {
            games: self.games,
            unfinished: self.unfinished,
            figures: self.samples.figures(),
            scores: Distribution::new(self.scores.iter().map(|(&score, &(count, _))| (score, count))),
            seats: self.seats.iter().filter_map(|seat| seat.estimate(Measure::WinRate)).collect(),
            choices: self.choices.estimate(Measure::Choices),
            best_game: best.filter(|_| self.rules.players() == 1).map(|(_, &(_, number))| number),
        }
    }
}

/// The sums of a comparison.
pub(super) struct Rivals<'a> {
    rules: &'a Rules,
    matches: &'a [([usize; 2], bool)],
    by_match: Vec<[Samples; 2]>,
    rows: Vec<Samples>,
    /// Only in a game for one.
    tallies: Vec<Tally<'a>>,
    unfinished: u64,
    gaps: Gaps,
}

impl<'a> Rivals<'a> {
    pub fn new(rules: &'a Rules, strategies: usize, matches: &'a [([usize; 2], bool)]) -> Self {
        let is_alone = rules.players() == 1;
        let matches_each =
            matches.iter().map(|&(_, is_mutual)| 1 + u32::from(is_mutual)).sum::<u32>() / strategies as u32;
        Self {
            rules,
            matches,
            by_match: vec![Default::default(); matches.len()],
            rows: vec![Samples::default(); strategies],
            tallies: (0..strategies).filter(|_| is_alone).map(|_| Tally::new(rules)).collect(),
            unfinished: 0,
            gaps: Gaps::new(strategies, if is_alone { 1 } else { WHOLE_WIN * matches_each }),
        }
    }

    pub fn add(&mut self, first: u64, played: &[Vec<Outcome>]) {
        let rules = self.rules;
        let mut rows = vec![vec![Totals::default(); played[0].len()]; self.rows.len()];
        for ((outcomes, &(places, is_mutual)), samples) in played.iter().zip(self.matches).zip(&mut self.by_match) {
            self.unfinished += outcomes.iter().filter(|it| is_unfinished(rules, it.ending)).count() as u64;
            for side in 0..1 + usize::from(is_mutual) {
                let own: Vec<Totals> = outcomes.iter().map(|it| totals(rules, it.ending, it.seat ^ side)).collect();
                samples[side].add(&own);
                for (sum, more) in rows[places[side]].as_flattened_mut().iter_mut().zip(own.as_flattened()) {
                    *sum = (sum.0 + more.0, sum.1 + more.1);
                }
            }
        }
        self.rows.iter_mut().zip(&rows).for_each(|(samples, row)| samples.add(row));
        self.tallies.iter_mut().zip(played).for_each(|(tally, outcomes)| tally.add(first, outcomes));
        // No gap changes when all the scores are lifted above 0.
        let ranked = |totals: &Totals| (totals[self.ranked_by()].0 + 2 * MOST_POINTS).cast_unsigned();
        self.gaps.add(&rows.iter().map(|row| row.iter().map(ranked).collect()).collect::<Vec<_>>());
    }

    /// Its place in the [`MEASURES`].
    fn ranked_by(&self) -> usize {
        if self.rules.players() == 1 { MEASURES.len() - 1 } else { 0 }
    }

    pub fn comparison(mut self, games: u64) -> Comparison {
        if self.unfinished > 0 && self.rules.players() == 1 {
            self.gaps.unpair(self.rows.iter().map(|row| row.0[self.ranked_by()]).collect());
        }
        Comparison {
            games,
            unfinished: self.unfinished,
            rows: self.rows.iter().map(Samples::figures).collect(),
            scores: self.tallies.iter().map(|tally| tally.simulation().scores).collect(),
            matches: self.by_match.iter().map(|sides| sides.map(|samples| samples.figures())).collect(),
            gaps: self.gaps,
        }
    }
}
