//! What the turns that a wipe leads to are worth, under given plans.

use super::chain::{Chain, add_scaled};
use super::layers::Node;
use super::odds::Odds;
use super::values::Values;
use super::wipes;
use crate::jeopardy::policy::Policy;
use crate::{Error, Result, Watcher};

/// An anchor has settled when it moves by less than this, relatively.
const SETTLED: f64 = 1e-12;

/// Whether the figures are what they were, but for rounding.
pub(super) fn have_settled(now: &[f64], before: &[f64]) -> bool {
    now.iter().zip(before).all(|(now, before)| (now - before).abs() <= SETTLED * now.abs())
}

impl Values {
    /// Gives the baselines and the anchors the odds that they have in a match. All other odds are lost.
    pub fn value_anchors(&mut self, policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<()> {
        let turns = self.turns;
        let nodes = turns.anchors();
        let chain = wipes::chain(&turns, policies, watcher)?;
        let before_a_wipe = self.before_a_wipe(policies, &nodes);

        // The last anchor in each order of play is a fresh start.
        let mut whole = before_a_wipe.clone();
        chain.solve_values(&mut whole);
        nodes.iter().zip(whole).for_each(|(&node, odds)| self.baselines[turns.order(node)] = odds);
        if !self.baselines.as_flattened().iter().all(|part| part.is_finite()) {
            return Err(Error::BeyondPrecision);
        }

        // Play that comes back to a fresh start has gained nothing on the baseline. Play that ends first has.
        let gain = |(&node, [wins, losses]): (&Node, Odds)| {
            let [usual_wins, usual_losses] = self.baselines[turns.order(node)];
            match turns.grid.is_solo() {
                true => [0.0, losses - wins * usual_losses],
                false => [1.0, -1.0].map(|sign| sign * (wins * usual_losses - losses * usual_wins)),
            }
        };
        let mut gains: Vec<Odds> = nodes.iter().zip(before_a_wipe).map(gain).collect();
        chain.solve_values_until(nodes.len() - turns.orders(), &mut gains);
        self.anchors = nodes.iter().zip(gains).map(|(node, gain)| node.seat.orient(gain)).collect();
        if policies[0].is(policies[1]) && !turns.grid.is_solo() {
            self.make_seats_alike();
        }
        Ok(())
    }

    /// All that [`Values::value_anchors`] has set, for [`have_settled`].
    pub fn anchor_figures(&self) -> Vec<f64> {
        self.anchors.iter().chain(&self.baselines).map(|&[_, losses]| losses).collect()
    }

    /// The player's odds from each anchor, if a wipe counted for nothing.
    fn before_a_wipe(&mut self, policies: [&Policy; 2], anchors: &[Node]) -> Vec<Odds> {
        let turns = self.turns;
        let gains = policies.map(Policy::gains);
        let mut chain = Chain::default();
        self.baselines = Default::default();
        self.anchors.fill([0.0; 2]);
        for layer in (0..turns.layers()).rev() {
            let layer: Vec<_> = turns.nodes(layer).map(|node| (node, gains[node.seat as usize](node.spot))).collect();
            self.evaluate(layer.iter().map(|(node, gains)| (*node, &**gains)), &mut chain);
        }
        anchors.iter().map(|&node| node.seat.orient(self.odds[turns.index(node)])).collect()
    }

    /// Counts both seats from the same baseline, midway between theirs.
    fn make_seats_alike(&mut self) {
        let midway = |a: Odds, b: Odds| {
            let mut sum = a.map(|part| part / 2.0);
            add_scaled(&mut sum, 0.5, b);
            sum
        };
        let [wins, losses] = self.baselines[self.turns.orders() - 1];
        let [wins, losses] = midway(self.baselines[0], [losses, wins]);
        self.baselines = [[wins, losses], [losses, wins]];
        self.anchors.chunks_mut(2).for_each(|seats| seats.fill(midway(seats[0], seats[1])));
    }
}
