//! A policy as a state machine, which the kernel steps without knowing a rule.
//!
//! The first states are the ends of a game, one for each score in rising order, and every throw
//! leaves them where they are. The boards follow, from the full one on.

use super::{DiceCount, Policy, Rules, Tiles};

/// The most entries in the table of opening throws, which has to stay in a near cache.
const OPENING_ENTRIES: usize = 50_000;

pub(super) struct Machine {
    /// The full board's state. Those below it are ends.
    pub start: u32,
    pub moves: Moves,
}

/// Tables by `state * pairs + pair of faces`, each of 16 bits with a spare entry for the gather's overhang.
pub(super) enum Moves {
    /// `next` is the next state. `opening` is the state after the first `opening_throws`.
    Sure { next: Vec<u16>, opening: Vec<u16>, opening_throws: u32 },
    /// An entry of `forks` is `first << 8 | count`: a run of equally likely `targets`.
    Gambling { forks: Vec<u32>, targets: Vec<u16> },
}

/// Every score that the rules allow, in rising order. An outcome is a place in this list.
pub(super) fn all_scores(rules: &Rules) -> Vec<u64> {
    let mut scores: Vec<u64> = rules.all_boards().map(|open| rules.score(open)).collect();
    scores.sort_unstable();
    scores.dedup();
    scores
}

pub(super) fn outcome(rules: &Rules, scores: &[u64], open: Tiles) -> u16 {
    let score = rules.score(open);
    scores.partition_point(|&lower| lower < score) as u16
}

impl Machine {
    /// `None` if the states do not fit 16 bits, which takes nearly every board of 16 tiles.
    pub fn new(policy: &Policy, scores: &[u64]) -> Option<Self> {
        let rules = policy.rules();
        // The cleared board is left at 0, the end with the lowest score.
        let mut states = vec![0; rules.board_count()];
        for (row, state) in policy.rows().zip(scores.len()..) {
            states[row.open.index()] = u16::try_from(state).ok()?;
        }

        let pairs = rules.pairs() as usize;
        let mut targets: Vec<u16> = (0..scores.len() as u16).collect();
        let mut runs: Vec<u32> =
            (0..scores.len() as u32).flat_map(|end| std::iter::repeat_n(end << 8 | 1, pairs)).collect();
        let mut by_kind = vec![0; rules.kinds().len()];
        let kinds_of_pairs: [Vec<usize>; 2] = [DiceCount::One, DiceCount::Two]
            .map(|count| count.throws(rules.die()).filter_map(|throw| rules.kind_of(throw)).collect());
        for row in policy.rows() {
            let stuck = u32::from(outcome(rules, scores, row.open)) << 8 | 1;
            for (kind, _) in rules.kinds_with(row.count) {
                let first = targets.len();
                targets.extend(row.next(rules, kind).map(|next| states[next.index()]));
                let count = targets.len() - first;
                by_kind[kind] = if count == 0 { stuck } else { u32::try_from(first << 8 | count).ok()? };
            }
            runs.extend(kinds_of_pairs[row.count as usize].iter().map(|&kind| by_kind[kind]));
        }

        let start = scores.len();
        let moves = if policy.gambles() {
            targets.push(0);
            Moves::Gambling { forks: runs, targets }
        } else {
            let next: Vec<u16> = runs.iter().map(|&run| targets[run as usize >> 8]).chain([0]).collect();
            let (mut opening, mut opening_throws) = (vec![start as u16], 0);
            while opening.len() * pairs <= OPENING_ENTRIES && opening_throws < rules.die().pairs_per_word() {
                opening = opening
                    .iter()
                    .map(|&state| &next[usize::from(state) * pairs..][..pairs])
                    .collect::<Vec<_>>()
                    .concat();
                opening_throws += 1;
            }
            opening.push(0);
            Moves::Sure { next, opening, opening_throws }
        };
        Some(Self { start: start as u32, moves })
    }
}
