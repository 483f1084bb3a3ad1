//! The forks of a stage, as a tree of the options that they end in.
//!
//! Keeping from 1 1 5 offers all that keeping from 1 5 does, and two options before those. So the best
//! of a list is found by one comparison with the best of its tail, which many lists share.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::chain::{Pair, add_scaled};
use crate::jeopardy::rules::{Keep, Stage, Stages};

/// Merits closer than this, in steps of their last digit, differ by rounding alone.
const TIE: i64 = 512;

/// An option, before the options of a shorter list.
struct List {
    /// Its place from 1, or 0 for the empty list.
    tail: u32,
    step: u32,
    /// That of the forks which offer just these options.
    weight: f64,
}

pub(super) struct OptionTree {
    lists: Vec<List>,
    /// Each fork's list, and where its part of `picks` starts.
    forks: Vec<(u32, u32)>,
    /// For each fork, the places among its options of those in its list, from the last.
    picks: Vec<u8>,
    /// The length of each list's tail.
    tail_lengths: Vec<u8>,
    /// Working memory, by list: the best worth, and the best merit with the tail's length behind that option.
    worths: Vec<Pair>,
    merits: Vec<i64>,
    chosen: Vec<u8>,
}

impl OptionTree {
    /// Where `more_is_better`, an option is left out if one with more points leads to the same stage.
    pub fn new(stages: &Stages, stage: &Stage, more_is_better: bool) -> Self {
        let worthy = |options: &[Keep]| -> Vec<u8> {
            let is_beaten = |it: &Keep| options.iter().any(|other| other.next == it.next && other.units > it.units);
            (0..options.len())
                .rev()
                .filter(|&at| !more_is_better || !is_beaten(&options[at]))
                .map(|at| at as u8)
                .collect()
        };
        let picks: Vec<Vec<u8>> = stage.forks().iter().map(|fork| worthy(&fork.options)).collect();
        let (mut lists, mut tail_lengths, mut places) = (Vec::new(), Vec::new(), FxHashMap::default());
        let mut tails = vec![0; picks.len()];
        // Shorter lists come first, so that no comparison has to wait for the one just before it.
        for length in 0..picks.iter().map(Vec::len).max().unwrap_or(0) {
            for ((tail, picks), fork) in tails.iter_mut().zip(&picks).zip(stage.forks()) {
                let Some(&pick) = picks.get(length) else { continue };
                let step = stages.step(&fork.options[usize::from(pick)]) as u32;
                *tail = *places.entry((*tail, step)).or_insert_with(|| {
                    lists.push(List { tail: *tail, step, weight: 0.0 });
                    tail_lengths.push(length as u8);
                    lists.len() as u32
                });
            }
        }
        tails.iter().zip(stage.forks()).for_each(|(&list, fork)| lists[list as usize - 1].weight += fork.weight);
        let starts = picks.iter().scan(0, |end, picks| Some(std::mem::replace(end, *end + picks.len() as u32)));
        Self {
            forks: tails.into_iter().zip(starts).collect(),
            picks: picks.concat(),
            worths: vec![[f64::MIN; 2]; lists.len() + 1],
            merits: vec![-1; lists.len() + 1],
            chosen: vec![0; lists.len() + 1],
            lists,
            tail_lengths,
        }
    }

    /// The weighted sum over the forks of their best worths, given the `worths` that each step leads to.
    ///
    /// A worth is the wins, and the losses below zero. The best option has the highest of each, so no
    /// option has to be singled out.
    #[inline]
    pub fn weigh(&mut self, worths: &[Pair]) -> Pair {
        // Two sums, so that an addition need not wait for the one before.
        let (best, mut sum, mut other) = (&mut self.worths[..=self.lists.len()], [0.0; 2], [0.0; 2]);
        for (place, list) in self.lists.iter().enumerate() {
            let (first, later) = (worths[list.step as usize], best[list.tail as usize]);
            let higher = |side: usize| if first[side] > later[side] { first[side] } else { later[side] };
            best[place + 1] = [higher(0), higher(1)];
            add_scaled(&mut sum, list.weight, [higher(0), higher(1)]);
            (sum, other) = (other, sum);
        }
        add_scaled(&mut sum, 1.0, other);
        sum
    }

    /// The place of each fork's best option, the earliest in a tie, given the `merits` that each step leads to.
    #[inline]
    pub fn best_picks(&mut self, merits: &[f64]) -> impl Iterator<Item = u8> {
        let (best, chosen) = (&mut self.merits[..=self.lists.len()], &mut self.chosen[..=self.lists.len()]);
        for (place, (list, &tail_length)) in self.lists.iter().zip(&self.tail_lengths).enumerate() {
            // The bits of numbers that are not negative rise as the numbers do.
            let (first, tail) = (merits[list.step as usize].to_bits() as i64, list.tail as usize);
            let is_beaten = best[tail] > first + TIE;
            best[place + 1] = select_unpredictable(is_beaten, best[tail], first);
            chosen[place + 1] = select_unpredictable(is_beaten, chosen[tail], tail_length);
        }
        let (chosen, picks) = (&*chosen, &self.picks[..]);
        self.forks.iter().map(|&(list, start)| picks[start as usize + usize::from(chosen[list as usize])])
    }
}
