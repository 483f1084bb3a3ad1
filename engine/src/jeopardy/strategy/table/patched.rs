//! A table with another strategy playing wherever it has no row.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::Table;
use crate::guest::sheet::Holes;
use crate::guest::{Field, TurnView};
use crate::jeopardy::play::{Choice, PastGoal, Players, Turn, loop_game};
use crate::jeopardy::policy::Policy;
use crate::jeopardy::rules::Seat;
use crate::jeopardy::strategy::Strategy;
use crate::{Answer, Chance, Dice, Result};

/// A table with another strategy playing wherever it has no row.
pub struct Patched {
    table: Arc<Table>,
    /// Without one, a missing total is played like the one below it, or else both ways. That serves to count the holes.
    fallback: Option<Arc<dyn Strategy + Send>>,
    missing: Mutex<HashSet<TurnView>>,
}

impl Patched {
    /// Without a `fallback`, only the count of holes means anything.
    pub fn new(table: Arc<Table>, fallback: Option<Arc<dyn Strategy + Send>>) -> Self {
        Self { table, fallback, missing: Mutex::default() }
    }

    /// The holes met in making `policy`, and how often they come up when it plays itself.
    pub fn holes(&self, policy: &Policy) -> Result<Holes> {
        let missing = self.missing.lock().unwrap_or_else(PoisonError::into_inner).len();
        let mut count = Count { table: &self.table, policy, choices: 0, in_holes: 0 };
        for game in 0..Holes::GAMES {
            loop_game(policy.rules(), &mut count, &mut Dice::new(0, game), 1000)?;
        }
        Ok(Holes::new(missing, count.in_holes, count.choices))
    }
}

impl Strategy for Patched {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        if let Some(choice) = self.table.look_up(turn) {
            return Ok(choice);
        }
        // Scores with no row at all are one hole, as they would be one row of thresholds.
        let scores = turn.view().only(self.table.fields);
        let hole = if self.table.spans.contains_key(&scores) {
            scores.with(Field::Total, turn.total() as i32)
        } else {
            scores
        };
        self.missing.lock().unwrap_or_else(PoisonError::into_inner).insert(hole);
        match &self.fallback {
            Some(fallback) => fallback.choose(turn),
            None => Ok(self.table.span_below(turn).map_or(Choice::HoldWith(Chance::HALF), |span| span.choice)),
        }
    }

    fn past_goal(&self) -> PastGoal {
        self.table.past_goal
    }
}

struct Count<'a> {
    table: &'a Table,
    policy: &'a Policy,
    choices: u64,
    in_holes: u64,
}

impl Players for Count<'_> {
    fn choose(&mut self, _seat: Seat, turn: &Turn) -> Result<Choice> {
        if (1..turn.rules().need(turn.position())).contains(&turn.total()) {
            self.choices += 1;
            self.in_holes += u64::from(self.table.look_up(turn).is_none());
        }
        self.policy.choice(turn)
    }
}
