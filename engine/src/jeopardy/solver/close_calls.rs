//! Which choices are hard: those whose best two are within one percentage point of win rate.

use super::layers::Node;
use super::optimal::Solution;
use super::turn_solver::SolvedTurn;
use crate::jeopardy::policy::{Fork, Policy, Trail, TurnState, Walker};
use crate::jeopardy::rules::{Seat, Spot};
use crate::run::{map, map_range_with};
use crate::simd::Floats;

const CLOSE: f64 = 0.01;

impl Solution {
    /// Whether each of these choices is close.
    pub(crate) fn are_close(&self, forks: &[Fork]) -> Vec<bool> {
        let turn_of = |place: usize| (forks[place].spot.mine, forks[place].spot.theirs, forks[place].spot.reply);
        let mut order: Vec<usize> = (0..forks.len()).collect();
        order.sort_by_key(|&place| turn_of(place));
        let in_turn = |places: &[usize]| places.iter().map(|&place| forks[place]).collect();
        let turns: Vec<Vec<Fork>> = order.chunk_by(|&a, &b| turn_of(a) == turn_of(b)).map(in_turn).collect();
        let batches: Vec<&[Vec<Fork>]> = turns.chunks(Floats::LANES).collect();
        let calls = map(&batches, |turns| self.judge(turns)).into_iter().flatten().flatten();
        let mut are_close = vec![false; forks.len()];
        order.iter().zip(calls).for_each(|(&place, is_close)| are_close[place] = is_close);
        are_close
    }

    /// The mean number of close calls that `policy` meets in each of these turns.
    pub(crate) fn close_calls(&self, policy: &Policy, spots: &[Spot]) -> Vec<f64> {
        let batches: Vec<&[Spot]> = spots.chunks(Floats::LANES).collect();
        let of_batch = |walker: &mut Walker, batch: usize| -> Vec<f64> {
            let choices =
                |&spot: &Spot| Trail::follow(&policy.book, spot, walker).0.choices(policy.rules(), spot).unzip();
            let (turns, times): (Vec<Vec<Fork>>, Vec<Vec<f64>>) = batches[batch].iter().map(choices).unzip();
            let close_times = |(calls, times): (Vec<bool>, Vec<f64>)| {
                calls.into_iter().zip(times).map(|(is_close, times)| f64::from(is_close) * times).sum()
            };
            self.judge(&turns).into_iter().zip(times).map(close_times).collect()
        };
        map_range_with(batches.len(), || Walker::new(policy.rules()), of_batch).concat()
    }

    /// Calls the choices of up to [`Floats::LANES`] turns.
    fn judge(&self, turns: &[Vec<Fork>]) -> Vec<Vec<bool>> {
        let node = |forks: &Vec<Fork>| Node {
            seat: Seat::Player,
            spot: forks.first().map_or(self.rules().grid.first_spot(), |fork| fork.spot),
        };
        let nodes: Vec<Node> = turns.iter().map(node).collect();
        let highest = turns.iter().flatten().map(|fork| self.state_of(fork).total).max().unwrap_or(0);
        self.values.solve_turns(&nodes, highest, |solver| {
            let call = |lane: usize| turns[lane].iter().map(|fork| self.is_close(solver.turn(lane), fork)).collect();
            (0..turns.len()).map(call).collect()
        })
    }

    /// Totals past the one at which it must hold are all alike.
    fn state_of(&self, fork: &Fork) -> TurnState {
        TurnState { total: fork.at.total.min(self.policy.book.limits(fork.spot).most), ..fork.at }
    }

    fn is_close(&self, solved: SolvedTurn, fork: &Fork) -> bool {
        let at = self.state_of(fork);
        let mut worths: Vec<f64> = match fork.outcome {
            None => vec![solved.roll(at), self.values.held(Node { seat: Seat::Player, spot: fork.spot }, at.total)],
            Some(outcome) => {
                let options = &self.rules().stages()[at.stage].outcomes[outcome].options;
                options.iter().map(|option| solved.take(at, option)).collect()
            }
        };
        worths.sort_by(|a, b| b.total_cmp(a));
        worths[0] - worths[1] <= CLOSE
    }
}
