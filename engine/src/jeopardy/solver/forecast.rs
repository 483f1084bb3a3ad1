//! The odds of perfect play in a layer, found before any plan is written.
//!
//! Where dice are chosen, writing a plan down and following it takes far longer than finding its worth. And the two
//! turns of a layer depend on each other only through the worth of a bust. So the secant method finds both odds from
//! worths alone, and each turn is planned once.

use super::chain::add_scaled;
use super::layers::Node;
use super::values::Values;
use crate::jeopardy::policy::Gains;
use crate::{Result, Watcher};

/// A step that is relatively smaller than this leaves an error that is smaller still. Only the first has a poor slope.
const LAST_STEPS: [f64; 6] = [1e-10, 1e-7, 1e-7, 1e-7, 1e-7, 1e-7];

/// Below this, rounding would spoil a slope.
const LEAST_STEP: f64 = 1e-11;

/// Two turns that always pass to each other would have no solution.
const STEEPEST: f64 = 0.999;

/// One turn of a layer.
pub(super) struct Guess {
    node: Node,
    /// Whether it is played as well as it can be, and not by a fixed plan.
    is_free: bool,
    /// What it loses for all that the other turn gains: its chance of passing the dice with nothing.
    slope: f64,
    /// By how much its best play beats its odds, and how far those were last moved.
    miss: f64,
    step: f64,
}

impl Guess {
    /// Its odds must be those that follow from these `gains`.
    pub fn new(node: Node, is_free: bool, gains: &Gains) -> Self {
        let slope = gains.chances.iter().filter(|&&(gain, _)| gain == 0).map(|(_, chance)| chance).sum();
        Self { node, is_free, slope: STEEPEST.min(slope), miss: 0.0, step: 0.0 }
    }
}

/// Moves the odds of these layers close to those of perfect play.
pub(super) fn forecast(values: &mut Values, mut layers: Vec<[Guess; 2]>, watcher: &dyn Watcher) -> Result<()> {
    for last_step in LAST_STEPS {
        let free: Vec<Node> = layers.iter().flatten().filter(|it| it.is_free).map(|it| it.node).collect();
        let misses = values.solve_each(&free, watcher, |places, solver| {
            places.iter().enumerate().map(|(lane, &at)| solver.turn(lane).start() - values.worth(free[at])).collect()
        })?;
        let mut misses = misses.into_iter();
        layers.retain_mut(|layer| {
            let misses = layer.each_ref().map(|it| if it.is_free { misses.next().unwrap_or(0.0) } else { 0.0 });
            step(values, layer, misses);
            layer.iter().any(|it| it.step.abs() > last_step * values.worth(it.node).abs())
        });
    }
    Ok(())
}

fn step(values: &mut Values, layer: &mut [Guess; 2], misses: [f64; 2]) {
    for (own, other) in [(0, 1), (1, 0)] {
        let (others_step, guess) = (layer[other].step, &mut layer[own]);
        if others_step.abs() > LEAST_STEP * values.worth(guess.node).abs() {
            let change = guess.step + misses[own] - guess.miss;
            guess.slope = (-change / others_step).clamp(0.0, STEEPEST);
        }
    }
    let round_trip = layer[0].slope * layer[1].slope;
    for (own, other) in [(0, 1), (1, 0)] {
        let guess = &mut layer[own];
        guess.miss = misses[own];
        guess.step = (misses[own] - guess.slope * misses[other]) / (1.0 - round_trip);
        add_scaled(&mut values.odds[values.turns.index(guess.node)], guess.step, [1.0, -1.0]);
    }
}
