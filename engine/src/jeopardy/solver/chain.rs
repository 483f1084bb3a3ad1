//! Linear solves for an absorbing Markov chain whose moves stay near the diagonal.
//!
//! This is Gaussian elimination as Grassmann, Taksar and Heyman do it (Operations Research 33,
//! 1985): a pivot is the sum of the ways out of a state, not 1 less the way back. Nothing is ever
//! subtracted, so a chance of 10⁻¹⁰⁰ comes out with as many good digits as one of ½.
//!
//! A state's value is what it earns by leaving the chain, plus its moves' chances times their values.
//! Take two turns that each win with chance w, and else pass to the other with chance p = 1 − w:
//!
//! ```text
//! a = w + p·b
//! b =     p·a
//! ```
//!
//! The first row has the pivot w + p, the sum of its ways out. Adding the second puts the first row in
//! place of `a`, times the multiplier p / (w + p). That gives b = p·w + p²·b. The usual pivot would be
//! 1 − p², which is all rounding if w is tiny. But the row's ways out are its own exit, w, and the exit
//! that it took over, p·w, and those add up to the same. So b = p·w / (w + p·w), and then `a` follows.
//!
//! Visits solve the transposed system with the same factors, in the opposite order.

use std::ops::Range;

/// Two right-hand sides, solved together.
pub(super) type Pair = [f64; 2];

#[inline]
pub(super) fn add_scaled(sum: &mut Pair, factor: f64, term: Pair) {
    sum.iter_mut().zip(term).for_each(|(sum, term)| *sum += factor * term);
}

struct Row {
    /// The states that the row has cells for, its own among them.
    states: Range<usize>,
    /// Where its cells start: multipliers, an unused diagonal, then moves to later states.
    cells: usize,
    /// The chance of leaving the chain before the next visit to this state or a later one.
    exit: f64,
    pivot: f64,
    /// Whether the chain can never get out of this state. It is then treated as a way out.
    trap: bool,
}

/// The factors of I − P, built one state at a time.
#[derive(Default)]
pub(super) struct Chain {
    rows: Vec<Row>,
    cells: Vec<f64>,
    work: Vec<f64>,
}

impl Chain {
    pub fn reset(&mut self, states: usize) {
        self.rows.clear();
        self.cells.clear();
        self.work.resize(states, 0.0);
    }

    /// Adds the next state. Each move has a chance, and leads to a state or out of the chain.
    pub fn push(&mut self, moves: impl Iterator<Item = (Option<usize>, f64)>) {
        let state = self.rows.len();
        let mut states = state..state + 1;
        let mut exit = moves.fold(0.0, |exit, (target, chance)| {
            let Some(target) = target else { return exit + chance };
            self.work[target] += chance;
            states = states.start.min(target)..states.end.max(target + 1);
            exit
        });
        for earlier in states.start..state {
            let row = &self.rows[earlier];
            let multiplier = self.work[earlier] / row.pivot;
            self.work[earlier] = multiplier;
            if multiplier > 0.0 {
                let onward = &self.cells[row.cells + earlier + 1 - row.states.start..row.cells + row.states.len()];
                self.work[earlier + 1..].iter_mut().zip(onward).for_each(|(cell, chance)| *cell += multiplier * chance);
                exit += multiplier * row.exit;
                states.end = states.end.max(row.states.end);
            }
        }
        let pivot = exit + self.work[state + 1..states.end].iter().sum::<f64>();
        let trap = pivot == 0.0;
        let (exit, pivot) = if trap { (1.0, 1.0) } else { (exit, pivot) };
        self.rows.push(Row { states: states.clone(), cells: self.cells.len(), exit, pivot, trap });
        self.cells.extend_from_slice(&self.work[states.clone()]);
        self.work[states].fill(0.0);
    }

    pub fn is_trap(&self, state: usize) -> bool {
        self.rows[state].trap
    }

    /// A state's multipliers and its moves to later states, each with the other state.
    fn cells(&self, state: usize) -> [impl Iterator<Item = (usize, f64)>; 2] {
        let Row { states, cells, .. } = &self.rows[state];
        [states.start..state, state + 1..states.end].map(|part| {
            let cells = &self.cells[cells + part.start - states.start..][..part.len()];
            part.zip(cells.iter().copied())
        })
    }

    /// From what each state earns by leaving the chain at once, to what it earns in all.
    pub fn solve_values(&self, values: &mut [Pair]) {
        self.solve_values_until(self.rows.len(), values);
    }

    /// The same, where nothing more is earned once the chain comes to the state `end` or a later one.
    pub fn solve_values_until(&self, end: usize, values: &mut [Pair]) {
        for state in 0..end {
            let ([multipliers, _], mut sum) = (self.cells(state), values[state]);
            multipliers.for_each(|(earlier, multiplier)| add_scaled(&mut sum, multiplier, values[earlier]));
            values[state] = sum;
        }
        values[end..].fill([0.0; 2]);
        for (state, row) in self.rows[..end].iter().enumerate().rev() {
            let ([_, onward], mut sum) = (self.cells(state), values[state]);
            onward.for_each(|(later, chance)| add_scaled(&mut sum, chance, values[later]));
            values[state] = sum.map(|sum| sum / row.pivot);
        }
    }

    /// From the chance of entering the chain at each state, to the mean number of visits to it.
    pub fn solve_visits(&self, visits: &mut [Pair]) {
        for (state, row) in self.rows.iter().enumerate() {
            let ([_, onward], here) = (self.cells(state), visits[state].map(|sum| sum / row.pivot));
            visits[state] = here;
            onward.for_each(|(later, chance)| add_scaled(&mut visits[later], chance, here));
        }
        for state in (0..self.rows.len()).rev() {
            let ([multipliers, _], here) = (self.cells(state), visits[state]);
            multipliers.for_each(|(earlier, multiplier)| add_scaled(&mut visits[earlier], multiplier, here));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A gambler with 1 to 99 coins, who stops at 0 or 100.
    fn gambler(up: f64) -> Chain {
        let mut chain = Chain::default();
        chain.reset(99);
        for state in 0..99_usize {
            chain.push([(state.checked_sub(1), 1.0 - up), ((state < 98).then_some(state + 1), up)].into_iter());
        }
        chain
    }

    #[test]
    fn a_tiny_chance_keeps_its_digits() {
        let mut values = vec![[0.0; 2]; 99];
        values[98] = [0.1, 0.0];
        gambler(0.1).solve_values(&mut values);
        assert!((values[0][0] / (8.0 / (9.0_f64.powi(100) - 1.0)) - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_fair_walk_lasts_the_product_of_the_stakes() {
        let mut visits = vec![[0.0; 2]; 99];
        visits[29] = [1.0, 0.0];
        gambler(0.5).solve_visits(&mut visits);
        assert!((visits.iter().map(|visits| visits[0]).sum::<f64>() - 30.0 * 70.0).abs() < 1e-9);
    }
}
