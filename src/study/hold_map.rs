//! Where a jeopardy strategy rolls, and where it holds.

use std::sync::Arc;

use crate::error::if_answered;
use crate::jeopardy::{Choice, Position, Rules, Strategy, Turn};
use crate::{Error, Result};

/// It reads a strategy that goes by the scores and the turn total alone.
pub struct HoldMap {
    pub rules: Rules,
    strategy: Arc<dyn Strategy + Send>,
}

/// Where a turn first stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threshold {
    At(u32),
    /// Not before it wins.
    Win,
    /// The strategy has no answer, since its own play never leads here.
    Unknown,
}

impl Threshold {
    pub fn total(self) -> Option<u32> {
        if let Self::At(total) = self { Some(total) } else { None }
    }
}

impl HoldMap {
    pub fn new(rules: Rules, strategy: Arc<dyn Strategy + Send>) -> Self {
        Self { rules, strategy }
    }

    /// `None` where a script or table has no answer. One that has hit a limit is an error.
    pub fn choice(&self, position: Position, total: u32) -> Result<Option<Choice>> {
        let asked = self.strategy.choose(&Turn::new(&self.rules, position, total, 1));
        let place = || format!("score {}, opponent {}, total {total}", position.score, position.opponent);
        if_answered(asked.map_err(|cause| Error::Strategy { position: place(), cause }))
    }

    /// Goes by the totals that the dice can make.
    pub fn threshold(&self, position: Position) -> Result<Threshold> {
        for total in 1..self.rules.need(position) {
            match self.choice(position, total)? {
                Some(Choice::Hold) if self.rules.is_total(total) => return Ok(Threshold::At(total)),
                None if self.rules.is_total(total) => return Ok(Threshold::Unknown),
                _ => {}
            }
        }
        Ok(Threshold::Win)
    }

    /// A row for each of these scores, with the threshold against each of them.
    pub fn grid(&self, scores: &[i32]) -> Result<Vec<Vec<Threshold>>> {
        let row = |&score| scores.iter().map(|&opponent| self.threshold(Position { score, opponent })).collect();
        scores.iter().map(row).collect()
    }
}

/// The threshold that gains most in the opening turn, on which a comparison of thresholds centres.
pub fn natural_threshold(rules: &Rules) -> u32 {
    rules.break_even().min(rules.need(rules.opening()))
}
