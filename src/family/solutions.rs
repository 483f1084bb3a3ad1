//! Solving a game once for all who ask.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{BestPlay, Rules};
use crate::{Aim, Result, Watcher};

/// Remembers the game that was solved last, for each aim. Its clones share that.
#[derive(Clone, Default)]
pub struct Solutions(Arc<Mutex<Vec<Known>>>);

struct Known {
    rules: Rules,
    aim: Aim,
    best: Arc<dyn BestPlay>,
}

impl Solutions {
    /// No lock is held while solving, which may run other work of the pool.
    pub(crate) fn perfect(&self, rules: &Rules, aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        if let Some(best) = self.known(rules, aim) {
            return Ok(best);
        }
        let best = rules.solve(aim, watcher)?;
        let mut known = self.lock();
        known.retain(|known| known.rules == *rules);
        known.push(Known { rules: rules.clone(), aim, best: best.clone() });
        Ok(best)
    }

    pub(crate) fn known(&self, rules: &Rules, aim: Aim) -> Option<Arc<dyn BestPlay>> {
        self.lock().iter().find(|known| known.rules == *rules && known.aim == aim).map(|known| known.best.clone())
    }

    /// Whether none is known yet.
    pub fn is_empty(&self) -> bool {
        self.lock().is_empty()
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Known>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Solutions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Solutions")
    }
}
