//! What rolling and holding lead to, in every position of a game.

use super::layers::Node;
use super::moment::Moment;
use super::optimal::Solution;
use super::sweep::Sweep;
use crate::jeopardy::policy::TurnState;
use crate::jeopardy::rules::Seat;
use crate::{Error, Result, Watcher};

/// Both values are in [`Solution::measure`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Prospect {
    /// The position.
    pub moment: Moment,
    /// What rolling leads to.
    pub roll: f64,
    /// What holding leads to, or `None` where the rules do not allow it.
    pub hold: Option<f64>,
}

impl Solution {
    /// Gives `each` every total that the dice can make, short of one that is sure to be held, in every turn but a reply.
    pub fn prospects(&self, watcher: &dyn Watcher, mut each: impl FnMut(Prospect) -> Result<()>) -> Result<()> {
        let (rules, values, stages) = (self.rules(), &self.values, self.rules().stages());
        let (grid, layout, mut sweep) = (rules.grid, values.turns.layout, Sweep::new(rules));
        let highest = grid.need(grid.widest_spot()).max(grid.opening).max(grid.least) + rules.beyond_goal()?;
        let reached = rules.states(highest);
        for (spot, done) in layout.spots(grid).zip(0..) {
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            let (node, limits) = (Node { seat: Seat::Player, spot }, grid.limits(spot, false));
            values.sweep(&mut sweep, node, 0, None);
            let throws_on = |total: &u32| {
                (0..stages.len()).any(|stage| {
                    !stages[stage].must_throw && !sweep.holds(TurnState { stage, total: *total, rolls: 0 })
                })
            };
            let end = (limits.most..highest)
                .take_while(|total| spot.reply && throws_on(total))
                .last()
                .map_or(limits.most, |last| last + 1);
            for total in 0..end {
                let here = || (0..stages.len()).filter(|&stage| reached[total as usize * stages.len() + stage]);
                for stage in here() {
                    // A forced throw is worth what a free one with the same dice is, and shares its row.
                    let is_twin = |other: usize| {
                        (stages[other].dice, stages[other].strikes, stages[other].must_throw)
                            == (stages[stage].dice, stages[stage].strikes, false)
                    };
                    if stages[stage].must_throw && here().any(is_twin) {
                        continue;
                    }
                    let (at, may_hold) =
                        (TurnState { stage, total, rolls: 0 }, total >= limits.least && !stages[stage].must_throw);
                    let hold = may_hold.then(|| self.value(values.after(node, total, None)));
                    each(Prospect { moment: Moment::new(rules, spot, at), roll: self.value(sweep.roll(at)), hold })?;
                }
            }
            watcher.progress(done, layout.len() as u64);
        }
        Ok(())
    }
}
