//! The forks of a stage, as a tree of the options that they end in.
//!
//! Keeping from 1 1 5 offers all that keeping from 1 5 does, and two options before those. So the best
//! of a list is found by one comparison with the best of its tail, which many lists share.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::odds::{bar, bars};
use crate::jeopardy::rules::{Keep, Stage, Stages};
use crate::simd::Floats;

/// An option, before the options of its tail: the last list before it that is one shorter.
struct List {
    tail_length: u8,
    step: u32,
    /// That of the forks which offer just these options.
    weight: f64,
    /// Random bits, which stand for the tail being better than the option.
    mark: u64,
}

/// Working memory: by length, the best worth of the last list so long.
pub(super) type Bests = [Floats; 1 << u8::BITS];

pub(super) struct OptionTree {
    lists: Vec<List>,
    /// Each fork's list, and the places among its options of those in the list, from the last.
    forks: Vec<(usize, Vec<u8>)>,
}

impl OptionTree {
    /// Where `more_is_better`, an option is left out if one with more points leads to the same stage.
    pub fn new(stages: &Stages, stage: &Stage, more_is_better: bool) -> Self {
        let mut forks = Vec::new();
        let mut paths = Vec::new();
        for (place, fork) in stage.forks().iter().enumerate() {
            let is_beaten =
                |it: &Keep| fork.options.iter().any(|other| other.next == it.next && other.units > it.units);
            let worthy = fork.options.iter().enumerate().rev().filter(|(_, it)| !more_is_better || !is_beaten(it));
            let (picks, steps): (Vec<u8>, Vec<u32>) = worthy.map(|(at, it)| (at as u8, stages.step(it) as u32)).unzip();
            forks.push((0, picks));
            paths.push((steps, place));
        }
        paths.sort();

        let mut marks = Pcg32::seed_from_u64(0);
        let mut lists = Vec::new();
        let mut before: &[u32] = &[];
        for (steps, fork) in &paths {
            let shared = steps.iter().zip(before).take_while(|(step, other)| step == other).count();
            for (tail_length, &step) in steps.iter().enumerate().skip(shared) {
                lists.push(List { tail_length: tail_length as u8, step, weight: 0.0, mark: marks.next_u64() });
            }
            let last = lists.len() - 1;
            lists[last].weight += stage.outcomes[*fork].weight;
            forks[*fork].0 = last;
            before = steps;
        }
        Self { lists, forks }
    }

    /// Adds the forks' best worths to `sum` by their weights, given the `worths` that each step leads to.
    #[inline(always)]
    pub fn weigh(&self, mut sum: Floats, worths: &[Floats], bests: &mut Bests) -> Floats {
        for list in &self.lists {
            let best = worths[list.step as usize].max(bests[usize::from(list.tail_length)]);
            bests[usize::from(list.tail_length.wrapping_add(1))] = best;
            sum = sum + best * list.weight;
        }
        sum
    }

    /// For each lane, a hash of how all its comparisons come out. Lanes with the same have the same best picks,
    /// so those are worked out only when a hash is new (Zobrist, 1970).
    #[inline(always)]
    pub fn fingerprints(&self, worths: &[Floats], noise: Floats, bests: &mut Bests) -> [u64; Floats::LANES] {
        let mut prints = [0; Floats::LANES];
        for list in &self.lists {
            let first = worths[list.step as usize];
            let tail = bests[usize::from(list.tail_length)];
            bests[usize::from(list.tail_length.wrapping_add(1))] = first.max(tail);
            // With a comparison, the compiler would branch in each lane.
            let margins = bars(first, noise) - tail;
            for (print, margin) in prints.iter_mut().zip(margins.0) {
                *print ^= (margin.to_bits() as i64 >> 63) as u64 & list.mark;
            }
        }
        prints
    }

    /// The place of each fork's best option in one lane, the earliest in a tie.
    pub fn best_picks(&self, worths: &[Floats], lane: usize, noise: f64) -> Vec<u8> {
        // By length: the best worth, and the length of the tail behind the option to take.
        let mut bests = vec![(f64::MIN, 0)];
        let mut chosen = Vec::with_capacity(self.lists.len());
        for list in &self.lists {
            let first = worths[list.step as usize].0[lane];
            let (tail, in_tail) = bests[usize::from(list.tail_length)];
            let choice = if tail > bar(first, noise) { in_tail } else { list.tail_length };
            bests.truncate(usize::from(list.tail_length) + 1);
            bests.push((first.max(tail), choice));
            chosen.push(choice);
        }
        self.forks.iter().map(|(list, picks)| picks[usize::from(chosen[*list])]).collect()
    }
}
