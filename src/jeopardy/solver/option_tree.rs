//! The forks of a stage, as a tree of the options that they end in.
//!
//! Keeping from 1 1 5 offers all that keeping from 1 5 does, and two options before those. So the best
//! of a list is found by one comparison with the best of its tail, which many lists share.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::jeopardy::throws::{Keep, Stage, Stages};

pub(super) struct OptionTree {
    /// Each list as its tail's place and its first option's step. The empty list comes before them.
    pub lists: Vec<(u32, u32)>,
    /// Each fork's list.
    pub forks: Vec<u32>,
    /// The lists that are some fork's, each with the weight of those forks.
    pub weights: Vec<(u32, f64)>,
}

impl OptionTree {
    /// Where `more_is_better`, an option is left out if one with more points leads to the same stage.
    pub fn new(stages: &Stages, stage: &Stage, more_is_better: bool) -> Self {
        let steps = |options: &[Keep]| -> Vec<u32> {
            let is_beaten = |it: &Keep| options.iter().any(|other| other.next == it.next && other.units > it.units);
            options.iter().filter(|it| !more_is_better || !is_beaten(it)).map(|it| stages.step(it) as u32).collect()
        };
        let mut left: Vec<Vec<u32>> = stage.forks().iter().map(|fork| steps(&fork.options)).collect();
        let (mut lists, mut places, mut forks) = (Vec::new(), FxHashMap::default(), vec![0; left.len()]);
        // Shorter lists come first, so that no comparison has to wait for the one just before it.
        while left.iter().any(|steps| !steps.is_empty()) {
            for (tail, step) in forks.iter_mut().zip(&mut left).filter_map(|(tail, steps)| Some((tail, steps.pop()?))) {
                *tail = *places.entry((*tail, step)).or_insert_with_key(|&list| {
                    lists.push(list);
                    lists.len() as u32
                });
            }
        }
        let mut weights = BTreeMap::new();
        forks.iter().zip(stage.forks()).for_each(|(&list, fork)| *weights.entry(list).or_default() += fork.weight);
        Self { lists, forks, weights: weights.into_iter().collect() }
    }
}
