//! The dice that a strategy keeps, whatever one throw shows.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashSet;

use crate::jeopardy::rules::Stages;

/// In a [`Picking`], any option. Eight dice can be parted in one way fewer.
pub(crate) const ANY: u8 = u8::MAX;

/// `None` takes the first option of each fork.
pub(crate) type Picks = Option<Arc<Picking>>;

/// The option to take from each fork of a stage.
#[derive(Debug)]
pub(crate) struct Picking {
    stage: usize,
    pub options: Box<[u8]>,
    /// The weight with which a throw then takes each [`Stages::step`]. Many take the same.
    pub spread: Box<[(f64, usize)]>,
}

impl Picking {
    pub fn first_options(stages: &Stages, stage: usize) -> Self {
        Self::new(stages, stage, vec![0; stages.all[stage].forks].into())
    }

    fn new(stages: &Stages, stage: usize, options: Box<[u8]>) -> Self {
        let mut spread = stages.all[stage].sure.clone();
        for (fork, &pick) in stages.all[stage].forks().iter().zip(&options) {
            let taken = fork.taken(pick);
            spread.extend(taken.iter().map(|option| (fork.weight / taken.len() as f64, stages.step(option))));
        }
        spread.sort_by_key(|&(_, step)| step);
        let merged = spread.chunk_by(|a, b| a.1 == b.1).map(|same| (same.iter().map(|it| it.0).sum(), same[0].1));
        Self { stage, options, spread: merged.collect() }
    }
}

impl PartialEq for Picking {
    fn eq(&self, other: &Self) -> bool {
        self.stage == other.stage && self.options == other.options
    }
}

impl Eq for Picking {}

impl Hash for Picking {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.options.hash(state);
    }
}

/// Makes picks, and lets equal ones share their memory.
#[derive(Debug, Default)]
pub(crate) struct PickStore(Mutex<FxHashSet<Arc<Picking>>>);

impl PickStore {
    pub fn share(&self, stages: &Stages, stage: usize, options: Vec<u8>) -> Picks {
        if options.iter().all(|&pick| pick == 0) {
            return None;
        }
        let wanted = Picking { stage, options: options.into(), spread: Box::default() };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.get(&wanted).cloned().or_else(|| {
            let picking = Arc::new(Picking::new(stages, stage, wanted.options));
            known.insert(Arc::clone(&picking));
            Some(picking)
        })
    }
}
