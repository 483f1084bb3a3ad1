//! A part that has loops, under fixed picks.
//!
//! An error at the anchors is made again on every pass through them. So a value is off by at most the last residual
//! times the mean number of passes, and that product says when to stop.

use std::ops::Range;

use super::Values;
use super::elimination::Elimination;
use super::fixed_point::{Goal, Residual, settle};
use crate::scripted::graph::{Graph, Node, Part, whittle};
use crate::scripted::policy::Pick;
use crate::{Error, Result, Watcher};

/// The residual that is aimed at, and the error that is accepted, each as a share of the greatest value.
const RESIDUAL: f64 = 4e-15;
const ERROR: f64 = 1e-10;
/// The limits of elimination: its anchors, and those times the nodes.
const MOST_ANCHORS: usize = 3000;
const MOST_WORK: usize = 4_000_000_000_u64 as usize;

pub const SETTLED: fn(Residual) -> bool = |it| it.most <= RESIDUAL * it.most_value;

pub struct Cycle<'a> {
    graph: &'a Graph,
    nodes: Range<Node>,
    /// For each of those.
    picks: &'a [Pick],
    /// Those that can leave the part, and the anchors among them.
    open: Vec<Node>,
    anchors: Vec<Node>,
    /// Those that cannot.
    pub trapped: Vec<Node>,
    watcher: &'a dyn Watcher,
}

impl<'a> Cycle<'a> {
    /// Only the nodes `in_play` are looked at, and the picks lead to no others of the part.
    pub fn new(graph: &'a Graph, part: &Part, picks: &'a [Pick], in_play: &[Node], watcher: &'a dyn Watcher) -> Self {
        let first = part.nodes.start;
        let mut can_leave = vec![false; picks.len()];
        let mut trapped = in_play.to_vec();
        whittle(&mut trapped, |node| {
            let leaves = |&target: &Node| target < first || can_leave[(target - first) as usize];
            let own = (node - first) as usize;
            can_leave[own] = graph.next(node, picks[own]).iter().any(leaves);
            can_leave[own]
        });
        let open = |nodes: &[Node]| nodes.iter().copied().filter(|&node| can_leave[(node - first) as usize]).collect();
        Self {
            graph,
            nodes: part.nodes.clone(),
            picks,
            open: open(in_play),
            anchors: open(&part.anchors),
            trapped,
            watcher,
        }
    }

    #[inline(always)]
    fn place(&self, node: Node) -> usize {
        (node - self.nodes.start) as usize
    }

    fn goal(&self, is_met: fn(Residual) -> bool) -> Goal {
        Goal { is_met, patience: if self.can_eliminate() { 20 + self.anchors.len().min(300) } else { 2000 } }
    }

    fn can_eliminate(&self) -> bool {
        self.anchors.len() <= MOST_ANCHORS && self.anchors.len().saturating_mul(self.open.len()) <= MOST_WORK
    }

    /// Works out the values of the open nodes, starting from those that they have, and gives a bound on their error.
    pub fn solve(&self, values: &Values) -> Result<f64> {
        let mut sweep = |at_anchors: &mut [f64]| {
            values.set_all(&self.anchors, at_anchors);
            for &node in &self.open {
                let pick = self.picks[self.place(node)];
                values.set(node, self.graph.gain(node, pick) + self.graph.mean(node, pick, |next| values.get(next)));
            }
            at_anchors.copy_from_slice(&values.at(&self.anchors));
        };
        let mut at_anchors = values.at(&self.anchors);
        let residual = settle(&mut at_anchors, self.goal(SETTLED), &mut sweep, self.watcher)?;
        let rounding = f64::EPSILON * residual.most_value;
        let error = (residual.most + rounding) * self.passes()?;
        if error <= ERROR * residual.most_value {
            return Ok(error);
        }
        at_anchors.fill(0.0);
        sweep(&mut at_anchors);
        self.eliminate()?.values(&mut at_anchors);
        sweep(&mut at_anchors);
        Ok(0.0)
    }

    /// Sweeps a value that gains nothing, and that is `outside` at any node which is not open.
    fn sweep_alone(&self, at_anchors: &mut [f64], outside: f64, own: &mut Vec<f64>) {
        own.clear();
        own.resize(self.picks.len(), outside);
        self.anchors.iter().zip(&*at_anchors).for_each(|(&anchor, &value)| own[self.place(anchor)] = value);
        for &node in &self.open {
            let value = |next: Node| own.get(next.wrapping_sub(self.nodes.start) as usize).copied().unwrap_or(outside);
            own[self.place(node)] = self.graph.mean(node, self.picks[self.place(node)], value);
        }
        self.anchors.iter().zip(at_anchors).for_each(|(&anchor, value)| *value = own[self.place(anchor)]);
    }

    /// A bound on the mean number of passes through the anchors, from anywhere.
    fn passes(&self) -> Result<f64> {
        let mut own = Vec::new();
        let mut sweep = |passes: &mut [f64]| {
            self.sweep_alone(passes, 0.0, &mut own);
            passes.iter_mut().for_each(|passes| *passes += 1.0);
        };
        let found =
            settle(&mut vec![1.0; self.anchors.len()], self.goal(|it| it.most <= 0.5), &mut sweep, self.watcher)?;
        Ok(if found.most <= 0.5 { 2.0 * found.most_value } else { f64::INFINITY })
    }

    fn eliminate(&self) -> Result<Elimination> {
        if !self.can_eliminate() {
            return Err(Error::too_large(
                "the game stays in a loop of too many positions for too long to be solved exactly",
            ));
        }
        let (count, mut own) = (self.anchors.len(), Vec::new());
        let mut rows = vec![vec![0.0; count]; count];
        for to in 0..count {
            let mut column = vec![0.0; count];
            column[to] = 1.0;
            self.sweep_alone(&mut column, 0.0, &mut own);
            rows.iter_mut().zip(column).for_each(|(row, chance)| row[to] = chance);
            if self.watcher.should_stop() {
                return Err(Error::Stopped);
            }
        }
        let mut leaks = vec![0.0; count];
        self.sweep_alone(&mut leaks, 1.0, &mut own);
        Elimination::new(rows, leaks, self.watcher)
    }

    /// Turns what flows into each node of the part into its visits, and passes on what flows out. A trapped node gets
    /// only what comes to it from outside the trap.
    pub fn visit(&self, flow: &mut [f64]) -> Result<()> {
        let (below, own) = flow.split_at_mut(self.nodes.start as usize);
        let own = &mut own[..self.picks.len()];
        let inflow = own.to_vec();
        let total: f64 = inflow.iter().sum();
        // What comes back to each anchor, for each game that enters the part.
        let mut returns = vec![0.0; self.anchors.len()];
        let mut sweep = |returns: &mut [f64]| self.push(&inflow, total, returns, own, &mut []);
        let is_met = |it: Residual| it.sum <= RESIDUAL * (1.0 + it.sum_of_values);
        let residual = settle(&mut returns, self.goal(is_met), &mut sweep, self.watcher)?;
        // Any chance that is left over would have ended somewhere, so this bounds the error of every ending.
        if residual.sum + f64::EPSILON * residual.sum_of_values > ERROR / 10.0 {
            returns.fill(0.0);
            sweep(&mut returns);
            self.eliminate()?.visits(&mut returns);
        }
        returns.iter_mut().for_each(|share| *share = share.max(0.0));
        self.push(&inflow, total, &mut returns, own, below);
        Ok(())
    }

    /// One sweep downwards. What leaves the part is dropped, if there is no room `below`.
    fn push(&self, inflow: &[f64], total: f64, returns: &mut [f64], visits: &mut [f64], below: &mut [f64]) {
        visits.copy_from_slice(inflow);
        self.anchors.iter().zip(&*returns).for_each(|(&anchor, share)| visits[self.place(anchor)] += share * total);
        let mut upwards = vec![0.0; visits.len()];
        for &node in self.open.iter().rev() {
            let mass = visits[self.place(node)];
            if mass == 0.0 {
                continue;
            }
            self.graph.each_way(node, self.picks[self.place(node)], |_, next, chance| {
                if next >= node {
                    upwards[self.place(next)] += mass * chance;
                } else if next >= self.nodes.start {
                    visits[self.place(next)] += mass * chance;
                } else if let Some(flow) = below.get_mut(next as usize) {
                    *flow += mass * chance;
                }
            });
        }
        self.anchors.iter().zip(returns).for_each(|(&anchor, share)| *share = upwards[self.place(anchor)] / total);
        self.trapped.iter().for_each(|&node| visits[self.place(node)] += upwards[self.place(node)]);
    }
}
