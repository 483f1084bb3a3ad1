//! What rolling and holding lead to, in every position of a game.

use super::layers::Node;
use super::moment::Moment;
use super::optimal::Solution;
use super::turn_solver::SolvedTurn;
use crate::jeopardy::policy::TurnState;
use crate::jeopardy::rules::Seat;
use crate::simd::Floats;
use crate::{Error, Result, Watcher};

/// Both values are in [`Solution::measure`].
#[derive(Clone, Copy, Debug)]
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
        let (rules, grid) = (self.rules(), self.rules().grid);
        let highest = grid.need(grid.widest_spot()).max(grid.opening).max(grid.least) + rules.beyond_goal()?;
        let reached = rules.states(highest);
        let nodes: Vec<Node> = rules.layout().spots(grid).map(|spot| Node { seat: Seat::Player, spot }).collect();
        for (batch, done) in nodes.chunks(Floats::LANES).zip((0..).step_by(Floats::LANES)) {
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            self.values.solve_turns(batch, 0, |solver| {
                let mut turns = batch.iter().enumerate();
                turns.try_for_each(|(lane, &node)| self.prospects_in(node, solver.turn(lane), &reached, &mut each))
            })?;
            watcher.progress(done, nodes.len() as u64);
        }
        Ok(())
    }

    /// `reached` is that of [`Rules::states`](crate::jeopardy::Rules::states).
    fn prospects_in(
        &self,
        node: Node,
        solved: SolvedTurn,
        reached: &[bool],
        each: &mut dyn FnMut(Prospect) -> Result<()>,
    ) -> Result<()> {
        let (rules, values, stages) = (self.rules(), &self.values, self.rules().stages());
        let limits = rules.grid.limits(node.spot, false);
        let throws_on = |&total: &u32| {
            (0..stages.len())
                .any(|stage| !stages[stage].must_throw && !solved.holds(TurnState { stage, total, rolls: 0 }))
        };
        for total in (0..limits.most).chain((limits.most..).take_while(throws_on)) {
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
                let at = TurnState { stage, total, rolls: 0 };
                let may_hold = total >= limits.least && !stages[stage].must_throw;
                each(Prospect {
                    moment: Moment::new(rules, node.spot, at),
                    roll: values.measured(node, solved.roll(at)),
                    hold: may_hold.then(|| values.measured(node, values.held(node, total))),
                })?;
            }
        }
        Ok(())
    }
}
