//! Finding a game's graph once for all who need it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::Graph;
use super::explore::explore;
use super::size::{Limits, check_by_sampling};
use crate::scripted::Rules;
use crate::scripted::rules::Kept;
use crate::{Error, Message, Result, Task, Watcher};

/// How long a search may go on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    Quick,
    Full,
}

/// A graph is large, so it lasts only as long as some policy or solution holds it.
#[derive(Default)]
pub struct Graphs(Mutex<Known>);

#[derive(Default)]
struct Known {
    found: Vec<Weak<Graph>>,
    too_large: Vec<(Kept, Effort, Message)>,
}

impl Graphs {
    fn lock(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_too_large(&self) -> bool {
        self.lock().too_large.iter().any(|(kept, effort, _)| kept.is_empty() && *effort == Effort::Full)
    }

    pub fn at_hand(&self, kept: &Kept) -> Option<Arc<Graph>> {
        self.lock().found.iter().filter_map(Weak::upgrade).find(|graph| graph.kept == *kept)
    }

    fn refusal(&self, kept: &Kept, effort: Effort) -> Option<Error> {
        let known = self.lock();
        let (.., reason) =
            known.too_large.iter().find(|(fewer, tried, _)| fewer.is_subset(kept) && *tried >= effort)?;
        Some(Error::too_large(reason.clone()))
    }
}

impl Rules {
    /// No lock is held during the search, which may run other work of the pool.
    pub(in crate::scripted) fn graph(&self, kept: &Kept, effort: Effort, watcher: &dyn Watcher) -> Result<Arc<Graph>> {
        let graphs = self.graphs();
        if let Some(known) = graphs.at_hand(kept).map(Ok).or_else(|| graphs.refusal(kept, effort).map(Err)) {
            return known;
        }
        watcher.begin(Task::Working("Finding the positions"));
        let limits = if effort == Effort::Full { Limits::FULL } else { Limits::QUICK };
        let checked = check_by_sampling(self, &self.keeping(kept), limits, watcher);
        let found = checked.and_then(|()| explore(self, kept, limits, watcher)).map(Arc::new);
        match &found {
            Ok(graph) => graphs.lock().found.push(Arc::downgrade(graph)),
            Err(Error::TooLarge(reason)) => graphs.lock().too_large.push((kept.clone(), effort, reason.clone())),
            Err(_) => {}
        }
        found
    }
}
