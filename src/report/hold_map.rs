//! Where a jeopardy strategy rolls, and where it holds.

use sim::jeopardy::{Choice, Position, Rules, Strategy, Turn};

/// It reads a strategy that goes by the scores and the turn total alone.
pub struct HoldMap<'a> {
    pub(super) rules: &'a Rules,
    strategy: &'a dyn Strategy,
}

impl<'a> HoldMap<'a> {
    pub fn new(rules: &'a Rules, strategy: &'a dyn Strategy) -> Self {
        Self { rules, strategy }
    }

    /// `None` where a script or table has no answer, since its own play never leads there.
    pub(super) fn choice(&self, position: Position, total: u32) -> Option<Choice> {
        self.strategy.choose(&Turn::new(self.rules, position, total, 1)).ok()
    }

    /// The least total that holds short of a win, of those that the die can make.
    pub(super) fn threshold(&self, position: Position) -> Option<u32> {
        let holds = |&total: &u32| self.choice(position, total) == Some(Choice::Hold);
        (1..self.rules.need(position)).filter(holds).find(|&total| self.rules.is_total(total))
    }
}

/// The threshold that gains most in the opening turn, on which a comparison of thresholds centres.
pub fn natural_threshold(rules: &Rules) -> u32 {
    rules.break_even().min(rules.need(rules.opening()))
}
