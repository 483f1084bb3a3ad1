//! Solving a game once for all who ask.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Aim, Family};
use crate::{Fault, Watcher};

/// Remembers the game that was solved last. Its clones share that.
#[derive(Clone, Debug, Default)]
pub struct Solutions(Arc<Mutex<Option<Box<dyn Any + Send>>>>);

struct Known<F: Family> {
    rules: F,
    aim: Aim,
    solution: Arc<F::Solution>,
}

impl Solutions {
    /// No lock is held while solving, which may run other work of the pool.
    pub(crate) fn perfect<F: Family>(
        &self,
        rules: &F,
        aim: Aim,
        watcher: &dyn Watcher,
    ) -> Result<Arc<F::Solution>, Fault> {
        if let Some(solution) = self.known(rules, aim) {
            return Ok(solution);
        }
        let solution = Arc::new(rules.solve(aim, watcher)?);
        *self.lock() = Some(Box::new(Known { rules: rules.clone(), aim, solution: solution.clone() }));
        Ok(solution)
    }

    pub(crate) fn known<F: Family>(&self, rules: &F, aim: Aim) -> Option<Arc<F::Solution>> {
        let last = self.lock();
        let known = last.as_ref()?.downcast_ref::<Known<F>>()?;
        (known.rules == *rules && known.aim == aim).then(|| known.solution.clone())
    }

    fn lock(&self) -> MutexGuard<'_, Option<Box<dyn Any + Send>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
