//! The order in which the solvers visit a game's turns.
//!
//! A layer is a set of turns that can lead back to each other, and is solved as one chain. Play
//! leaves it only for a later layer. Where points are stolen the whole game is one layer. In Pig
//! a layer is the two turns at the same scores, which pass to each other by gaining nothing.

use super::plan::Gains;
use super::{Policy, Position, Rules, Seat};

/// The start of a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub seat: Seat,
    pub position: Position,
}

/// Where a turn's gain leads.
pub(super) enum Next {
    /// The mover has won, with these scores.
    Won(Position),
    /// To this place in the same layer.
    Inside(usize),
    /// To a turn in a later layer.
    Outside(Node),
}

impl Next {
    pub fn place(&self) -> Option<usize> {
        if let Self::Inside(place) = self { Some(*place) } else { None }
    }
}

impl Node {
    #[inline]
    pub fn next(self, rules: &Rules, gain: u32) -> Next {
        let after = rules.after(self.position, gain);
        let next = Self { seat: self.seat.other(), position: after.swapped() };
        if rules.need(after) == 0 {
            Next::Won(after)
        } else if rules.steals() {
            Next::Inside(2 * rules.index(next.players_view()) + next.seat as usize)
        } else if gain == 0 {
            Next::Inside(next.seat as usize)
        } else {
            Next::Outside(next)
        }
    }

    /// Its place in a table with a value for each node.
    #[inline]
    pub fn index(self, rules: &Rules) -> usize {
        2 * rules.index(self.position) + self.seat as usize
    }

    pub fn players_view(self) -> Position {
        if self.seat == Seat::Player { self.position } else { self.position.swapped() }
    }
}

pub(super) fn layer_count(rules: &Rules) -> usize {
    if rules.steals() { 1 } else { rules.positions().len() }
}

/// Fills `nodes` with a layer's turns, by the player's score, which keeps the chain banded.
pub(super) fn fill_layer(rules: &Rules, layer: usize, nodes: &mut Vec<Node>) {
    nodes.clear();
    for index in if rules.steals() { 0..rules.positions().len() } else { layer..layer + 1 } {
        let position = rules.position_at(index);
        nodes.extend([
            Node { seat: Seat::Player, position },
            Node { seat: Seat::Opponent, position: position.swapped() },
        ]);
    }
}

/// A policy's gains in each position, remembered where they follow from the need alone.
pub(super) struct GainsOf<'a> {
    policy: &'a Policy,
    by_need: Vec<Gains>,
}

impl<'a> GainsOf<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        let rules = policy.rules();
        let mut by_need = Vec::new();
        if let Some(plan) = policy.only_plan() {
            for need in 1..=rules.most_need() {
                let mut gains = Gains::default();
                plan.gains(rules, need, &mut gains);
                let never_wins = !gains.lossy && gains.chances.iter().all(|&(gain, _)| gain < need);
                by_need.push(gains.compact());
                // A greater need then changes nothing.
                if never_wins {
                    break;
                }
            }
        }
        Self { policy, by_need }
    }

    /// `spare` is filled if the gains are not remembered.
    pub fn at<'s>(&'s self, position: Position, spare: &'s mut Gains) -> &'s Gains {
        let need = self.policy.rules().need(position);
        self.by_need.get(need as usize - 1).or(self.by_need.last()).unwrap_or_else(|| {
            self.policy.plan(position).gains(self.policy.rules(), need, spare);
            spare
        })
    }
}
