//! The best play in a graph, and the exact results of any play.
//!
//! Parts are solved in order. One without loops takes a single sweep. In one with loops, a sweep is a function of the
//! values at its anchors, and the solution is that function's fixed point.
//!
//! | Module | Job |
//! | --- | --- |
//! | `fixed_point`, `elimination` | Find it by iteration, or directly where that cannot be trusted. |
//! | `cycle` | Solves a part under fixed picks, with a bound on the error. |
//! | `improve` | Changes the picks of a part until none can be bettered. |
//! | `solution` | Does so for a whole game. |
//! | `flow`, `distribution` | Follow the games of a match from the start. |

mod cycle;
mod distribution;
mod elimination;
mod fixed_point;
mod flow;
mod improve;
mod solution;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use distribution::distribution;
pub(super) use flow::Flow;
pub use flow::{Census, Exact, census, evaluate, evaluation_cost};
pub use solution::Solution;

use super::graph::Node;

/// A value for each node. Threads that solve other parts share it.
struct Values(Vec<AtomicU64>);

impl Values {
    fn new(nodes: usize) -> Self {
        Self((0..nodes).map(|_| AtomicU64::new(0)).collect())
    }

    #[inline(always)]
    fn get(&self, node: Node) -> f64 {
        f64::from_bits(self.0[node as usize].load(Relaxed))
    }

    #[inline(always)]
    fn set(&self, node: Node, value: f64) {
        self.0[node as usize].store(value.to_bits(), Relaxed);
    }

    fn at(&self, nodes: &[Node]) -> Vec<f64> {
        nodes.iter().map(|&node| self.get(node)).collect()
    }

    fn set_all(&self, nodes: &[Node], values: &[f64]) {
        nodes.iter().zip(values).for_each(|(&node, &value)| self.set(node, value));
    }
}
