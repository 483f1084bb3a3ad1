//! How several strategies compare.

use std::path::{Path, PathBuf};

use sim_engine::{Gap, Gaps, Payoff};

use super::entrants::Lineup;
use crate::load::Setup;
use crate::model::{Compared, Entry, Exact, Figure, NoExact, Pairing, Sampling, TIE};
use crate::{Aim, Distribution, Error, Estimate, Figures, Interval, Measure, Message, Notice};

/// The result of a [`Compare`](super::Compare).
#[derive(Clone, Debug)]
pub struct Ranking {
    /// The game.
    pub setup: Setup,
    /// What is ranked by.
    pub measure: Measure,
    /// The games that were played, if any.
    pub sampling: Option<Sampling>,
    /// In the order given. A strategy's place is its index here.
    pub rows: Vec<Standing>,
    /// Whom they all played, unless it was a round robin.
    pub opponent: Option<Entry>,
    /// Why there are no exact values.
    pub no_exact: Option<NoExact>,
    /// The files of a folder that could not be loaded, or failed as they played. `None` where no folder was named.
    pub skipped: Option<Vec<Skipped>>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
    /// The matches of a round robin, each with the figures of both seats.
    pub(crate) pairings: Vec<(Pairing, [Figures<Figure>; 2])>,
    gaps: Option<Gaps>,
    /// The ranked figure of perfect play, if each row is to be set against it.
    pub(crate) perfect: Option<f64>,
}

/// How one strategy did in a comparison.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The strategy.
    pub entry: Entry,
    /// The first place whose strategy plays just as this one does.
    pub twin: usize,
    /// Its figures, over all its opponents.
    pub figures: Figures<Figure>,
    /// Its simulated scores, in a tile game.
    pub counts: Option<Distribution<u64>>,
    /// Its exact scores, in a tile game or against a common opponent.
    pub exact_scores: Option<Distribution<f64>>,
    /// Its exact win rate against perfect play. In a game for one, its ranked figure less that of perfect play.
    pub against_optimal: Option<f64>,
    /// The costliest finding of its review, if findings were asked for and it has one.
    pub finding: Option<String>,
}

/// A file that was left out of a comparison.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// Its path, starting with the folder as it was named.
    pub path: PathBuf,
    /// Why it could not be loaded.
    pub error: Message,
}

impl Skipped {
    pub(super) fn new(path: &Path, error: Error) -> Self {
        let cause = if let Error::About { cause, .. } = error { *cause } else { error };
        Self { path: path.into(), error: cause.message() }
    }
}

/// Each strategy's win rate against each other one, by their places.
pub(crate) type HeadToHead = Vec<Vec<Figure>>;

impl Ranking {
    pub(super) fn new(setup: Setup, measure: Measure, Lineup { entries, policies, skipped, .. }: &Lineup) -> Self {
        let row = |(entry, policy)| {
            let twin = policies.iter().take_while(|&other| other != policy).count();
            Standing {
                entry,
                twin,
                figures: Figures::new(),
                counts: None,
                exact_scores: None,
                against_optimal: None,
                finding: None,
            }
        };
        let rows = entries.iter().cloned().zip(policies).map(row).collect();
        Self {
            setup,
            measure,
            sampling: None,
            rows,
            opponent: None,
            pairings: Vec::new(),
            no_exact: None,
            skipped: skipped.clone(),
            notices: Vec::new(),
            gaps: None,
            perfect: None,
        }
    }

    /// Each strategy's gains in the opening turn.
    pub(super) fn add_turns(&mut self, turns: Vec<Exact>) {
        for (row, Exact { scores, figures: [figures, _], .. }) in self.rows.iter_mut().zip(turns) {
            row.figures = Figure::all_exact(figures);
            row.exact_scores = scores.ok();
        }
    }

    /// `perfect` is the ranked figure under perfect play.
    pub(super) fn add_gaps_to_optimal(&mut self, perfect: f64) {
        self.perfect = Some(perfect);
        for place in 0..self.rows.len() {
            self.rows[place].against_optimal = self.figure(place).exact.map(|own| difference(own, perfect));
        }
    }

    /// A row's result against perfect play: the exact one, or else what its games gave.
    pub(crate) fn against_optimal(&self, place: usize) -> Option<Figure> {
        self.rows[place].against_optimal.map(Figure::exactly).or_else(|| {
            let perfect = self.perfect?;
            let Estimate { value, interval, .. } = self.figure(place).estimate?;
            let interval = interval.map(|it| Interval { low: it.low - perfect, high: it.high - perfect });
            Some(Figure { estimate: Some(Estimate::new(value - perfect, interval)), exact: None })
        })
    }

    /// Notes who plays whom, with each pairing's exact results.
    pub(super) fn add_matches(&mut self, pairings: &[Pairing], exact: Result<Vec<Option<Exact>>, NoExact>) {
        let is_round_robin = self.opponent.is_none() && self.setup.players > 1;
        let mut by_place = vec![Vec::new(); self.rows.len()];
        for (number, &pairing) in pairings.iter().enumerate() {
            let exact = exact.as_ref().ok().and_then(|exact| exact[number].as_ref());
            let mut seats = [Figures::new(), Figures::new()];
            for seat in pairing.counted_seats() {
                let figures = exact.map(|exact| exact.figures[seat].clone()).unwrap_or_default();
                seats[seat] = Figure::all_exact(figures.clone());
                by_place[pairing.seats[seat]].push(figures);
            }
            if is_round_robin {
                self.pairings.push((pairing, seats));
            } else if self.measure != Measure::MeanTurns {
                self.rows[number].exact_scores =
                    exact.filter(|exact| exact.endless == 0.0).and_then(|exact| exact.scores.clone().ok());
            }
        }
        for (row, matches) in self.rows.iter_mut().zip(by_place) {
            let sum = |measure| matches.iter().map(|figures| figures.get(measure)).sum::<Option<f64>>();
            let means = matches[0].keys().filter_map(|measure| Some((*measure, sum(measure)? / matches.len() as f64)));
            row.figures = Figure::all_exact(means);
        }
        let is_asked = exact.iter().flatten().any(Option::is_none);
        self.no_exact = exact.err().or(is_asked.then_some(NoExact::Asked));
    }

    /// Takes a row out of a game for one, before any games are added. It has no twin, since it failed as it played.
    pub(super) fn skip(&mut self, place: usize, skipped: Skipped) {
        self.rows.remove(place);
        self.rows.iter_mut().filter(|row| row.twin > place).for_each(|row| row.twin -= 1);
        self.skipped.get_or_insert_default().push(skipped);
    }

    pub(super) fn add_games(&mut self, sampling: Sampling, played: Compared) {
        for (row, (estimates, counts)) in self.rows.iter_mut().zip(played.rows) {
            Figure::add_estimates(&mut row.figures, estimates);
            row.counts = counts;
        }
        let seats = self.pairings.iter_mut().flat_map(|(_, seats)| seats);
        for (figures, estimates) in seats.zip(played.pairings.into_iter().flatten()) {
            Figure::add_estimates(figures, estimates);
        }
        self.sampling = Some(sampling);
        self.gaps = Some(played.gaps);
    }

    /// A name for its CSV that shows the main facts, and that no other comparison shares.
    pub(crate) fn file_name_with(&self, sampling: Option<Sampling>) -> String {
        let entries: Vec<&Entry> = self.rows.iter().map(|row| &row.entry).chain(&self.opponent).collect();
        let detail = match (&self.opponent, self.measure) {
            (Some(opponent), _) => format!(" vs {}", opponent.label),
            (_, Measure::ClearRate) => " by clear".into(),
            (_, Measure::MeanScore) if self.setup.facts.aim() == Aim::Target => " by mean".into(),
            (_, Measure::MeanGain) => " by turn".into(),
            _ => String::new(),
        };
        self.setup.file_name(&format!("compare {}{detail}", self.rows.len()), &entries, sampling)
    }

    pub(crate) fn name(&self, place: usize) -> &str {
        &self.rows[place].entry.name
    }

    pub(crate) fn label(&self, place: usize) -> &str {
        &self.rows[place].entry.label
    }

    /// The figure that a strategy is ranked by.
    pub(crate) fn figure(&self, place: usize) -> Figure {
        self.rows[place].figures.get(&self.measure).copied().unwrap_or_default()
    }

    /// 1 where more is better, and -1 where less is.
    pub(crate) fn direction(&self) -> f64 {
        self.setup.facts.direction(self.measure)
    }

    /// The places, best first. Ties keep the order given.
    pub fn order(&self) -> Vec<usize> {
        let merit = |place| self.figure(place).best().map_or(f64::MIN, |value| value * self.direction());
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        order.chunk_by_mut(|&a, &b| difference(merit(a), merit(b)) == 0.0).for_each(|tied| tied.sort());
        order
    }

    /// The places in that order, each after its rank from 1. Those that tie share a rank.
    pub fn ranks(&self) -> Vec<(usize, usize)> {
        let order = self.order();
        let ties = |a: usize, b: usize| match (self.figure(a).best(), self.figure(b).best()) {
            (Some(a), Some(b)) => difference(a, b) == 0.0,
            (a, b) => a == b,
        };
        let rank = |place: usize| 1 + order.iter().take_while(|&&other| !ties(other, place)).count();
        order.iter().map(|&place| (rank(place), place)).collect()
    }

    /// The simulated figure of `a` less that of `b`.
    pub fn gap(&self, a: usize, b: usize) -> Option<Gap> {
        self.gaps.as_ref()?.between(a, b)
    }

    pub(crate) fn exact_gap(&self, a: usize, b: usize) -> Option<f64> {
        Some(difference(self.figure(a).exact?, self.figure(b).exact?))
    }

    /// The chance that `a` has a better score than `b` with independent dice, in a game that is played for that.
    pub(crate) fn outscores(&self, a: usize, b: usize) -> Option<Figure> {
        let (own, other, better) = (&self.rows[a], &self.rows[b], self.setup.facts.better_score);
        let estimate =
            own.counts.as_ref().zip(other.counts.as_ref()).filter(|(own, other)| own.total().min(other.total()) > 0);
        let exact = own.exact_scores.as_ref().zip(other.exact_scores.clone());
        let exact = exact.map(|(own, other)| Payoff::against(&[other], better).mean(own));
        self.setup.facts.is_for_a_score().then(|| Figure {
            estimate: estimate.map(|(own, other)| Estimate::of_outscoring([own, other], better)),
            exact: if own.twin == other.twin { Some(0.5) } else { exact },
        })
    }

    /// Each match of a round robin from each side that it counts for: the two places, and the figures.
    pub(crate) fn sides(&self) -> impl Iterator<Item = ([usize; 2], &Figures<Figure>)> {
        self.pairings.iter().flat_map(|(pairing, seats)| {
            pairing.counted_seats().map(|seat| ([pairing.seats[seat], pairing.seats[1 - seat]], &seats[seat]))
        })
    }

    pub(crate) fn head_to_head(&self) -> Option<HeadToHead> {
        let mut rates = vec![vec![Figure::default(); self.rows.len()]; self.rows.len()];
        self.sides()
            .for_each(|([a, b], figures)| rates[a][b] = figures.get(&Measure::WinRate).copied().unwrap_or_default());
        (!self.pairings.is_empty()).then_some(rates)
    }

    /// The strategies that no other beats: exactly, or else by more than the intervals allow.
    pub(crate) fn unbeaten(&self, rates: &HeadToHead) -> Vec<usize> {
        let beats = |a: Figure, b: Figure| match (a.exact, b.exact) {
            (Some(a), Some(b)) => Some(difference(a, b) > 0.0),
            _ => Some(a.estimate?.interval?.low > b.estimate?.interval?.high),
        };
        let is_beaten =
            |place: usize| (0..rates.len()).any(|other| beats(rates[other][place], rates[place][other]) == Some(true));
        self.order().into_iter().filter(|&place| !is_beaten(place)).collect()
    }
}

/// The opponent against which a row of [`HeadToHead`] does worst, and its win rate there.
pub(crate) fn worst_match(rates: &[Figure]) -> Option<(usize, f64)> {
    let known = rates.iter().enumerate().filter_map(|(place, rate)| Some((place, rate.best()?)));
    known.min_by(|a, b| a.1.total_cmp(&b.1))
}

fn difference(a: f64, b: f64) -> f64 {
    if (a - b).abs() <= TIE * a.abs().min(b.abs()) { 0.0 } else { a - b }
}
