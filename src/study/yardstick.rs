//! The play that a strategy in a roll-or-hold game is measured against.

use std::sync::Arc;

use crate::jeopardy::{Rules, Solution};
use crate::load::{JeopardyName, Loaded, Loader};
use crate::{Error, Measure, Result, Task};

/// What the best play is after. With three players or more, there is no such play.
pub fn measure(rules: &Rules) -> Result<Measure> {
    match rules.players() {
        1 => Ok(Measure::MeanTurns),
        2 => Ok(Measure::WinRate),
        players => Err(Error::Setting(format!(
            "the best play is known only with `players` 1 or 2, not {players}; what suits two also plays in a larger game"
        ))),
    }
}

/// Whether [`against`] has nothing to solve.
pub fn is_at_hand(opponent: &Loaded<JeopardyName>) -> bool {
    opponent.entry.label == JeopardyName::Optimal.to_string()
}

/// The best response to `opponent`, or for one who plays alone, perfect play.
pub fn against(opponent: &Loaded<JeopardyName>, loader: &Loader) -> Result<Arc<Solution>> {
    let (rules, is_alone) = (opponent.policy.rules(), opponent.policy.rules().players() == 1);
    loader.watcher.begin(Task::Solving);
    if is_alone || is_at_hand(opponent) {
        let perfect = loader.jeopardy_solution(rules)?;
        // A caller's own strategy can have any label.
        if is_alone || std::ptr::addr_eq(Arc::as_ptr(&perfect), Arc::as_ptr(&opponent.strategy)) {
            return Ok(perfect);
        }
    }
    Solution::best_response(&opponent.policy, loader.watcher).map(Arc::new)
}
