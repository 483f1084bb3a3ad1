//! How several strategies compare.

use std::io;

use sim::jeopardy::{self, Field, Pairing};
use sim::{Distribution, Figures, Gap, Gaps, Measure, tiles};

use super::{Entry, Figure, NoExact, Report, Sampling, Setup, csv, json, naming, svg, text};

/// Exact values closer than this, relatively, differ by rounding alone.
const TIE: f64 = 1e-12;

pub struct Ranking {
    pub(super) setup: Setup,
    /// What is ranked by.
    pub(super) measure: Measure,
    pub sampling: Option<Sampling>,
    /// In the order given. A strategy's place is its index here.
    pub rows: Vec<Row>,
    pub(super) opponent: Option<Entry>,
    /// The matches of a round robin, each with the figures of both seats.
    pub(super) pairings: Vec<(Pairing, [Figures<Figure>; 2])>,
    pub(super) no_exact: Option<NoExact>,
    gaps: Option<Gaps>,
}

pub struct Row {
    pub(super) entry: Entry,
    /// The first place whose strategy plays just as this one does.
    pub(super) twin: usize,
    pub(super) figures: Figures<Figure>,
    pub(super) counts: Option<Distribution<u64>>,
    pub exact_scores: Option<Distribution<f64>>,
}

/// Each strategy's win rate against each other one, by their places.
pub(super) type HeadToHead = Vec<Vec<Figure>>;

impl Ranking {
    pub fn new(setup: Setup, measure: Measure, entries: impl Iterator<Item = Entry>, policies: &[impl Eq]) -> Self {
        let row = |(entry, policy)| {
            let twin = policies.iter().take_while(|&other| other != policy).count();
            Row { entry, twin, figures: Figures::new(), counts: None, exact_scores: None }
        };
        let rows = entries.zip(policies).map(row).collect();
        Self { setup, measure, sampling: None, rows, opponent: None, pairings: Vec::new(), no_exact: None, gaps: None }
    }

    pub fn add_exact_tiles(&mut self, exact: Vec<tiles::Exact>) {
        for (row, exact) in self.rows.iter_mut().zip(exact) {
            (row.figures, row.exact_scores) = (Figure::all_exact(exact.figures()), Some(exact.scores));
        }
    }

    pub fn add_tile_games(&mut self, sampling: Sampling, played: tiles::Comparison) {
        for (row, played) in self.rows.iter_mut().zip(played.rows) {
            Figure::add_estimates(&mut row.figures, played.figures());
            row.counts = Some(played.scores);
        }
        (self.sampling, self.gaps) = (Some(sampling), Some(played.gaps));
    }

    /// Notes who plays whom, with each pairing's exact results.
    pub fn add_field(&mut self, field: &Field, opponent: Option<Entry>, exact: Result<Vec<jeopardy::Exact>, NoExact>) {
        let mut by_place = vec![Vec::new(); self.rows.len()];
        for (number, (pairing, _)) in field.pairings().enumerate() {
            let mut seats = [Figures::new(), Figures::new()];
            for (seat, place) in pairing.sides() {
                let figures = exact.as_ref().map(|exact| exact[number].figures_for(seat)).unwrap_or_default();
                seats[seat as usize] = Figure::all_exact(figures.clone());
                by_place[place].push(figures);
            }
            self.pairings.extend(opponent.is_none().then_some((pairing, seats)));
        }
        for (row, matches) in self.rows.iter_mut().zip(by_place) {
            let sum = |measure| matches.iter().map(|figures| figures.get(measure)).sum::<Option<f64>>();
            let means = matches[0].keys().filter_map(|measure| Some((*measure, sum(measure)? / matches.len() as f64)));
            row.figures = Figure::all_exact(means.collect());
        }
        (self.opponent, self.no_exact) = (opponent, exact.err());
    }

    pub fn add_jeopardy_games(&mut self, sampling: Sampling, played: jeopardy::Comparison) {
        let rows = self.rows.iter_mut().map(|row| &mut row.figures).zip(played.rows);
        let seats = self.pairings.iter_mut().flat_map(|(_, seats)| seats).zip(played.pairings.into_iter().flatten());
        rows.chain(seats).for_each(|(figures, estimates)| Figure::add_estimates(figures, estimates));
        (self.sampling, self.gaps) = (Some(sampling), Some(played.gaps));
    }

    pub fn file_name(&self, sampling: Option<Sampling>) -> String {
        let entries: Vec<&Entry> = self.rows.iter().map(|row| &row.entry).chain(&self.opponent).collect();
        let detail = match (&self.opponent, self.measure) {
            (Some(opponent), _) => format!(" vs {}", opponent.label),
            (_, Measure::ClearRate) => " by clear".into(),
            _ => String::new(),
        };
        naming::file_name(&self.setup, &format!("compare {}{detail}", self.rows.len()), &entries, sampling)
    }

    pub(super) fn label(&self, place: usize) -> &str {
        &self.rows[place].entry.label
    }

    /// The figure that a strategy is ranked by.
    pub(super) fn figure(&self, place: usize) -> Figure {
        self.rows[place].figures.get(&self.measure).copied().unwrap_or_default()
    }

    /// 1 where more is better, and -1 where less is.
    pub(super) fn direction(&self) -> f64 {
        if self.measure == Measure::MeanScore { -1.0 } else { 1.0 }
    }

    /// The places, best first. Ties keep the order given.
    pub(super) fn order(&self) -> Vec<usize> {
        let merit = |place| self.figure(place).best().map_or(f64::MIN, |value| value * self.direction());
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        order.chunk_by_mut(|&a, &b| difference(merit(a), merit(b)) == 0.0).for_each(<[usize]>::sort_unstable);
        order
    }

    /// The simulated figure of `a` less that of `b`.
    pub(super) fn gap(&self, a: usize, b: usize) -> Option<Gap> {
        self.gaps.as_ref()?.between(a, b)
    }

    pub(super) fn exact_gap(&self, a: usize, b: usize) -> Option<f64> {
        Some(difference(self.figure(a).exact?, self.figure(b).exact?))
    }

    /// Each match of a round robin from each side that it counts for: the two places, and the figures.
    pub(super) fn sides(&self) -> impl Iterator<Item = ([usize; 2], &Figures<Figure>)> {
        self.pairings.iter().flat_map(|(pairing, seats)| {
            pairing.sides().map(|(seat, place)| ([place, pairing.seats[seat.other() as usize]], &seats[seat as usize]))
        })
    }

    pub(super) fn head_to_head(&self) -> Option<HeadToHead> {
        let mut rates = vec![vec![Figure::default(); self.rows.len()]; self.rows.len()];
        self.sides()
            .for_each(|([a, b], figures)| rates[a][b] = figures.get(&Measure::WinRate).copied().unwrap_or_default());
        (!self.pairings.is_empty()).then_some(rates)
    }

    /// The strategies that no other beats: exactly, or else by more than the intervals allow.
    pub(super) fn unbeaten(&self, rates: &HeadToHead) -> Vec<usize> {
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
pub(super) fn worst_match(rates: &[Figure]) -> Option<(usize, f64)> {
    let known = rates.iter().enumerate().filter_map(|(place, rate)| Some((place, rate.best()?)));
    known.min_by(|a, b| a.1.total_cmp(&b.1))
}

fn difference(a: f64, b: f64) -> f64 {
    if (a - b).abs() <= TIE * a.abs().min(b.abs()) { 0.0 } else { a - b }
}

impl Report for Ranking {
    fn text(&self) -> String {
        text::ranking(self)
    }

    fn json(&self) -> json::Object {
        json::ranking(self)
    }

    fn csv(&self, out: &mut dyn io::Write) -> io::Result<()> {
        csv::ranking(self, out)
    }

    fn svg(&self) -> io::Result<String> {
        svg::ranking(self)
    }
}
