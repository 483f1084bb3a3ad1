//! Several strategies on the same dice.

use super::CHUNK;
use super::kernel::{Kernel, Recorder, Scratch};
use super::tally::{Tally, figures};
use crate::error::within;
use crate::jeopardy::play::Outcome;
use crate::jeopardy::policy::{Policy, shared_rules};
use crate::jeopardy::rules::{First, Seat};
use crate::run::batches;
use crate::simd::BATCH;
use crate::stats::Sample;
use crate::{Estimate, Figures, Gaps, Measure, Result, Run};

/// The most strategies in one comparison.
const MOST_STRATEGIES: usize = 250;

const MEASURES: [Measure; 5] =
    [Measure::WinRate, Measure::WinRateFirst, Measure::WinRateSecond, Measure::MeanScore, Measure::MeanTurns];

/// Who plays whom.
#[derive(Clone, Debug)]
pub struct Matches<'a> {
    /// The strategies, and then the common opponent if there is one.
    policies: Vec<&'a Policy>,
    strategies: usize,
    pairings: Vec<Pairing>,
}

/// One match of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    /// The places of the player and the opponent in the list. A common opponent comes after its end.
    pub seats: [usize; 2],
    /// Whether the match counts for the opponent too.
    pub mutual: bool,
}

impl Pairing {
    /// The seats that the match counts for, each with its strategy's place.
    pub fn sides(self) -> impl Iterator<Item = (Seat, usize)> {
        [Seat::Player, Seat::Opponent].into_iter().zip(self.seats).take(1 + usize::from(self.mutual))
    }
}

impl<'a> Matches<'a> {
    /// Each strategy plays every other. Where the rules fix who moves first, or have three players or more,
    /// each pair meets twice, so that every strategy is judged in the player's seat.
    pub fn round_robin(strategies: &[&'a Policy]) -> Result<Self> {
        let count = within("the number of strategies in a round robin", strategies.len(), 2..=MOST_STRATEGIES)?;
        let mutual = strategies[0].rules().first() == First::Random && strategies[0].rules().players() == 2;
        let seats = (0..count).flat_map(|a| (0..count).map(move |b| [a, b]));
        let pairings = seats.filter(|[a, b]| a < b || a > b && !mutual).map(|seats| Pairing { seats, mutual });
        Self::checked(strategies.to_vec(), count, pairings.collect())
    }

    /// Each strategy plays the same opponent.
    pub fn against(strategies: &[&'a Policy], opponent: &'a Policy) -> Result<Self> {
        let count = within("the number of strategies", strategies.len(), 1..=MOST_STRATEGIES)?;
        let pairings = (0..count).map(|place| Pairing { seats: [place, count], mutual: false });
        Self::checked([strategies, &[opponent]].concat(), count, pairings.collect())
    }

    /// Each strategy plays by itself, as in a game for one.
    pub fn alone(strategies: &[&'a Policy]) -> Result<Self> {
        let count = within("the number of strategies", strategies.len(), 1..=MOST_STRATEGIES)?;
        Self::checked(
            strategies.to_vec(),
            count,
            (0..count).map(|it| Pairing { seats: [it; 2], mutual: false }).collect(),
        )
    }

    fn checked(policies: Vec<&'a Policy>, strategies: usize, pairings: Vec<Pairing>) -> Result<Self> {
        policies.iter().try_for_each(|policy| shared_rules([policies[0], policy]).map(drop))?;
        Ok(Self { policies, strategies, pairings })
    }

    /// Every match, with its two policies.
    pub fn pairings(&self) -> impl ExactSizeIterator<Item = (Pairing, [&'a Policy; 2])> {
        self.pairings.iter().map(|&pairing| (pairing, pairing.seats.map(|place| self.policies[place])))
    }

    fn matches_each(&self) -> u32 {
        (self.pairings.iter().flat_map(|pairing| pairing.sides()).count() / self.strategies) as u32
    }
}

/// What a comparison gave.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The games of each pairing: fewer than asked for if the run was stopped.
    pub games: u64,
    /// The games of all pairings that ran out of turns.
    pub unfinished: u64,
    /// Each strategy's figures over all its opponents, in the order given.
    pub rows: Vec<Figures<Estimate>>,
    /// The player's and the opponent's figures in each of [`Matches::pairings`].
    pub pairings: Vec<[Figures<Estimate>; 2]>,
    /// The differences between the rows' win rates, or with one player their mean turns.
    pub gaps: Gaps,
}

/// One strategy's finished games with one game number.
#[derive(Clone, Copy, Default)]
struct Cluster {
    /// Its games and its wins in all, when it moved first and when second, in [`COUNT_BITS`] each, so that one addition
    /// counts a game.
    counts: u64,
    score: i64,
    turns: i64,
}

/// Enough for a strategy that meets each of the others twice.
const COUNT_BITS: u32 = (2 * MOST_STRATEGIES).ilog2() + 1;

/// The counts of a loss and of a win, by the place in the order of play.
const ONE_GAME: [[u64; 2]; 8] = {
    const fn in_pairs(pairs: u64) -> [u64; 2] {
        [pairs, pairs | pairs << COUNT_BITS]
    }
    let mut counts = [in_pairs(1); 8];
    counts[0] = in_pairs(1 | 1 << (2 * COUNT_BITS));
    counts[1] = in_pairs(1 | 1 << (4 * COUNT_BITS));
    counts
};

impl Cluster {
    #[inline(always)]
    fn add(&mut self, outcome: &Outcome, seat: Seat) {
        if let Some(winner) = outcome.winner {
            // A match counts for the opponent only between two, who have each other's places.
            let place = usize::from(outcome.place ^ seat as u8);
            self.counts += ONE_GAME[place % ONE_GAME.len()][usize::from(winner == seat)];
            self.score += i64::from(outcome.scores[seat as usize]);
            self.turns += i64::from(outcome.turns);
        }
    }

    /// One pair of counts: its games, and its wins.
    #[inline]
    fn pair(&self, pair: u32) -> [u32; 2] {
        [0, 1].map(|half| (self.counts >> ((2 * pair + half) * COUNT_BITS)) as u32 % (1 << COUNT_BITS))
    }

    fn samples(clusters: &[Self]) -> [Sample; 5] {
        fn sample(clusters: &[Cluster], part: impl Fn(&Cluster) -> (i64, u32)) -> Sample {
            Sample::of_clusters(clusters.iter().map(part))
        }
        let rate = |[games, wins]: [u32; 2]| (wins.into(), games);
        [
            sample(clusters, |it| rate(it.pair(0))),
            sample(clusters, |it| rate(it.pair(1))),
            sample(clusters, |it| rate(it.pair(2))),
            sample(clusters, |it| (it.score, it.pair(0)[0])),
            sample(clusters, |it| (it.turns, it.pair(0)[0])),
        ]
    }
}

/// Where the outcomes of one batch go.
struct Books<'a> {
    pairings: &'a [Pairing],
    tallies: &'a mut [Tally],
    /// By strategy, and then by game.
    clusters: Vec<Vec<Cluster>>,
}

impl Recorder for Books<'_> {
    #[inline(always)]
    fn record(&mut self, place: usize, game: usize, outcomes: &[Outcome]) {
        let Pairing { seats, mutual } = self.pairings[place];
        self.tallies[place].add(outcomes);
        for seat in [Seat::Player, Seat::Opponent].into_iter().take(1 + usize::from(mutual)) {
            let clusters = &mut self.clusters[seats[seat as usize]][game..][..outcomes.len()];
            clusters.iter_mut().zip(outcomes).for_each(|(cluster, outcome)| cluster.add(outcome, seat));
        }
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct FieldSums {
    pairings: Vec<Tally>,
    /// By strategy, a sample for each of [`MEASURES`].
    rows: Vec<[Sample; 5]>,
    gaps: Gaps,
}

impl FieldSums {
    fn new(field: &Matches) -> Self {
        Self {
            pairings: vec![Tally::default(); field.pairings.len()],
            rows: vec![Cluster::samples(&[]); field.strategies],
            gaps: Gaps::new(field.strategies, field.matches_each()),
        }
    }

    fn add_rows(&mut self, rows: impl Iterator<Item = [Sample; 5]>) {
        self.rows.as_flattened_mut().iter_mut().zip(rows.flatten()).for_each(|(mine, other)| *mine += other);
    }
}

/// Plays the run's games in every pairing. The pairings advance together, on the same dice.
pub fn compare(field: &Matches, run: &Run) -> Result<Comparison> {
    let (rules, kernel) = (field.policies[0].rules(), Kernel::new(&field.policies, run));
    let ranked_by = if rules.players() == 1 { Measure::MeanTurns } else { Measure::WinRate };
    let matches: Vec<[usize; 2]> = field.pairings.iter().map(|pairing| pairing.seats).collect();
    let mut total = FieldSums::new(field);
    let games = run.execute_with_team(
        // Large fields take smaller steps, so that a stopped run loses little.
        (256 * BATCH / field.pairings.len()).clamp(BATCH / 8, CHUNK),
        Scratch::default,
        |scratch, games| {
            let mut part = FieldSums::new(field);
            for (first, size) in batches(games) {
                let clusters = vec![vec![Cluster::default(); size]; field.strategies];
                let mut books = Books { pairings: &field.pairings, tallies: &mut part.pairings, clusters };
                kernel.play_all(&matches, scratch, (first, size), &mut books)?;
                let clusters = books.clusters;
                part.add_rows(clusters.iter().map(|clusters| Cluster::samples(clusters)));
                let ranked =
                    |it: &Cluster| if ranked_by == Measure::WinRate { it.pair(0)[1].into() } else { it.turns as u64 };
                part.gaps
                    .add(&clusters.iter().map(|clusters| clusters.iter().map(ranked).collect()).collect::<Vec<_>>());
            }
            Some(Ok(part))
        },
        |_, part| {
            total.pairings.iter_mut().zip(part.pairings).for_each(|(mine, other)| *mine += other);
            total.add_rows(part.rows.into_iter());
            total.gaps.merge(&part.gaps);
            Ok(())
        },
    )?;

    let FieldSums { pairings, rows, mut gaps } = total;
    let unfinished = pairings.iter().map(|tally| tally.unfinished).sum();
    if unfinished > 0 {
        let samples = rows.iter().flat_map(|&row| MEASURES.into_iter().zip(row));
        gaps.unpair(samples.filter(|(measure, _)| *measure == ranked_by).map(|it| it.1).collect());
    }
    let both_seats = |tally: &Tally| [Seat::Player, Seat::Opponent].map(|seat| tally.figures(rules, seat));
    let (rows, pairings) = (
        rows.into_iter().map(|row| figures(rules, MEASURES.into_iter().zip(row))).collect(),
        pairings.iter().map(both_seats).collect(),
    );
    Ok(Comparison { games, unfinished, rows, pairings, gaps })
}
