//! The forks of a stage, as a tree of the options that they end in.
//!
//! Keeping from 1 1 5 offers all that keeping from 1 5 does, and two options before those. So the best
//! of a list is found by one comparison with the best of its tail, which many lists share.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rustc_hash::{FxHashMap, FxHashSet};

use super::odds::{bar, bars};
use crate::jeopardy::rules::{Keep, Stage, Stages};
use crate::simd::Floats;

/// An option, before the options of its tail.
struct List {
    /// The tail's place in the tree, where the empty list comes first.
    tail: u32,
    step: u32,
    /// That of the forks which offer just these options.
    weight: f64,
    /// Random bits, which stand for the tail being better than the option.
    mark: u64,
}

/// Working memory: the best worth of each list, from the empty one.
pub(super) type Bests = [Floats];

pub(super) struct OptionTree {
    /// The tails by rising length, so that none has to wait for the one just before it, and then the others.
    lists: Vec<List>,
    /// So many come first, and are the tail of another.
    tails: usize,
    /// One more than the greatest step.
    reach: usize,
    /// Each fork's list, and the places among its options of those in the list, from the last.
    forks: Vec<(usize, Vec<u8>)>,
}

impl OptionTree {
    /// Where `more_is_better`, an option is left out if one with more points leads to the same stage.
    pub fn new(stages: &Stages, stage: &Stage, more_is_better: bool) -> Self {
        let mut forks = Vec::new();
        let mut paths = Vec::new();
        for fork in stage.forks() {
            let is_beaten =
                |it: &Keep| fork.options.iter().any(|other| other.next == it.next && other.units > it.units);
            let worthy = fork.options.iter().enumerate().rev().filter(|(_, it)| !more_is_better || !is_beaten(it));
            let (picks, steps): (Vec<u8>, Vec<u32>) = worthy.map(|(at, it)| (at as u8, stages.step(it) as u32)).unzip();
            forks.push((0, picks));
            paths.push(steps);
        }

        let mut marks = Pcg32::seed_from_u64(0);
        let mut lists = Vec::new();
        let mut known = FxHashMap::default();
        for length in 0..paths.iter().map(Vec::len).max().unwrap_or(0) {
            for ((list, _), steps) in forks.iter_mut().zip(&paths) {
                let Some(&step) = steps.get(length) else { continue };
                *list = *known.entry((*list, step)).or_insert_with(|| {
                    lists.push(List { tail: *list as u32, step, weight: 0.0, mark: marks.next_u64() });
                    lists.len()
                });
            }
        }
        forks.iter().zip(stage.forks()).for_each(|((list, _), fork)| lists[list - 1].weight += fork.weight);
        Self::with_tails_first(lists, forks)
    }

    fn with_tails_first(lists: Vec<List>, mut forks: Vec<(usize, Vec<u8>)>) -> Self {
        let is_tail: FxHashSet<u32> = lists.iter().map(|list| list.tail).collect();
        let mut numbered: Vec<(u32, List)> = (1..).zip(lists).collect();
        numbered.sort_by_key(|(number, _)| !is_tail.contains(number));
        let tails = numbered.partition_point(|(number, _)| is_tail.contains(number));

        let mut places = vec![0; 1 + numbered.len()];
        numbered.iter().zip(1..).for_each(|((number, _), place)| places[*number as usize] = place);
        forks.iter_mut().for_each(|(list, _)| *list = places[*list] as usize);
        let lists: Vec<List> =
            numbered.into_iter().map(|(_, it)| List { tail: places[it.tail as usize], ..it }).collect();
        let reach = lists.iter().map(|list| list.step as usize + 1).max().unwrap_or(0);
        Self { lists, tails, reach, forks }
    }

    /// How many [`Bests`] it needs.
    pub fn size(&self) -> usize {
        1 + self.lists.len()
    }

    /// Adds the forks' best worths to `sum` by their weights, given the `worths` that each step leads to.
    #[inline(always)]
    pub fn weigh(&self, mut sum: Floats, worths: &[Floats], bests: &mut Bests) -> Floats {
        let (worths, bests) = (&worths[..self.reach], &mut bests[..=self.tails]);
        let (tails, others) = self.lists.split_at(self.tails);
        // SAFETY: every step is below `reach`, and every tail is at most `tails`. Checks would be a third of the loop.
        let best_of = |list: &List, bests: &Bests| unsafe {
            worths.get_unchecked(list.step as usize).max(*bests.get_unchecked(list.tail as usize))
        };
        for (place, list) in (1..bests.len()).zip(tails) {
            bests[place] = best_of(list, bests);
            sum = sum + bests[place] * list.weight;
        }
        for list in others {
            sum = sum + best_of(list, bests) * list.weight;
        }
        sum
    }

    /// For each lane, a hash of how all its comparisons come out. Lanes with the same have the same best picks,
    /// so those are worked out only when a hash is new (Zobrist, 1970).
    #[inline(always)]
    pub fn fingerprints(&self, worths: &[Floats], noise: Floats, bests: &mut Bests) -> [u64; Floats::LANES] {
        let mut prints = [0; Floats::LANES];
        let bests = &mut bests[..self.size()];
        for (place, list) in self.lists.iter().enumerate() {
            let first = worths[list.step as usize];
            let tail = bests[list.tail as usize];
            bests[place + 1] = first.max(tail);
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
        // For each list: the best worth, its length, and that of the tail behind the option to take.
        let mut bests = Vec::with_capacity(self.size());
        bests.push((f64::MIN, 0, 0));
        for list in &self.lists {
            let first = worths[list.step as usize].0[lane];
            let (tail, tail_length, in_tail) = bests[list.tail as usize];
            let choice = if tail > bar(first, noise) { in_tail } else { tail_length };
            bests.push((first.max(tail), tail_length + 1, choice));
        }
        self.forks.iter().map(|(list, picks)| picks[bests[*list].2]).collect()
    }
}
