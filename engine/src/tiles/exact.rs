//! The exact results of a policy.

use std::collections::BTreeMap;

use super::{Board, Policy, Rules, Tiles};
use crate::{Distribution, Figures, Measure, Payoff};

/// What a policy gives in the long run.
#[derive(Clone, Debug, PartialEq)]
pub struct Exact {
    /// The chance of each final score.
    pub scores: Distribution<f64>,
    /// The chance of clearing the board in lowest terms, for a policy that leaves nothing to chance.
    pub clear_fraction: Option<(u128, u128)>,
    target: Option<Payoff>,
}

impl Exact {
    /// The mean score, and the chances of clearing the board and of reaching any target.
    pub fn figures(&self) -> Figures<f64> {
        let mut figures =
            Figures::from([(Measure::MeanScore, self.scores.mean()), (Measure::ClearRate, self.scores.weight(0))]);
        figures.extend(self.target.iter().map(|target| (Measure::TargetRate, target.mean(&self.scores))));
        figures
    }
}

/// Works out a policy's exact results.
pub fn evaluate(policy: &Policy) -> Exact {
    let (rules, visits) = (policy.rules(), visits(policy));
    let mut scores = BTreeMap::from([(0, visits[0])]);
    for row in policy.rows() {
        let stuck = rules.kinds_with(row.count).filter(|&(kind, _)| row.next(rules, kind).next().is_none());
        let ways: u32 = stuck.map(|(_, kind)| kind.ways(row.count)).sum();
        let chance = visits[row.open.index()] * f64::from(ways) / f64::from(rules.pairs());
        *scores.entry(rules.score(row.open) as i64).or_default() += chance;
    }
    Exact {
        scores: Distribution::new(scores),
        clear_fraction: (!policy.gambles()).then(|| clear_fraction(policy)),
        target: rules.target(),
    }
}

/// The chance that a game has each number of throws. The throw that finds no move counts.
pub fn lengths(policy: &Policy) -> Distribution<f64> {
    // Every throw but a last one takes a tile, and there is none at a cleared board.
    const THROWS: usize = Board::MOST_TILES as usize + 1;
    let rules = policy.rules();
    // By board, and then by the throws that led to it. Ended games gather at the cleared board.
    let mut visits = vec![[0.0; THROWS]; rules.board_count()];
    visits[rules.board().open().index()][0] = 1.0;
    for row in policy.rows() {
        let here = visits[row.open.index()];
        for (number, kind) in rules.kinds_with(row.count) {
            let next = row.next(rules, number);
            let moves = next.clone().count();
            let share = f64::from(kind.ways(row.count)) / f64::from(rules.pairs()) / moves.max(1) as f64;
            for next in next.chain((moves == 0).then(Tiles::default)) {
                visits[next.index()][1..].iter_mut().zip(here).for_each(|(after, before)| *after += share * before);
            }
        }
    }
    Distribution::new((0..).zip(visits[0]))
}

/// The chance that a game passes through each set of open tiles.
pub(super) fn visits(policy: &Policy) -> Vec<f64> {
    let rules = policy.rules();
    let mut visits = vec![0.0; rules.board_count()];
    visits[rules.board().open().index()] = 1.0;
    for row in policy.rows() {
        let each_way = visits[row.open.index()] / f64::from(rules.pairs());
        for (number, kind) in rules.kinds_with(row.count) {
            let next = row.next(rules, number);
            let share = each_way * f64::from(kind.ways(row.count)) / next.clone().count() as f64;
            next.for_each(|next| visits[next.index()] += share);
        }
    }
    visits
}

/// A common denominator for every chance in a game. Under any rules a move takes at least one tile,
/// so a game has at most one throw for each. At its largest it is 144¹⁶, under 2¹¹⁵, which leaves
/// room to add up a throw's 144 outcomes.
pub(super) fn denominator(rules: &Rules) -> u128 {
    u128::from(rules.pairs()).pow(rules.board().size().into())
}

fn clear_fraction(policy: &Policy) -> (u128, u128) {
    let (rules, denominator) = (policy.rules(), denominator(policy.rules()));
    let mut clears = vec![0; rules.board_count()];
    clears[0] = denominator;
    for row in policy.rows().rev() {
        let ways = rules.kinds_with(row.count).filter_map(|(number, kind)| {
            row.next(rules, number).next().map(|next| u128::from(kind.ways(row.count)) * clears[next.index()])
        });
        clears[row.open.index()] = ways.sum::<u128>() / u128::from(rules.pairs());
    }
    let numerator = clears[rules.board().open().index()];
    let common = num_integer::gcd(numerator, denominator);
    (numerator / common, denominator / common)
}
