//! The exact answers of a scorecard game.

use std::sync::Arc;

use sim_engine::scorecard::{self as engine, Player, Policy, Rules, Solution, State};

use super::advice::CardPosition;
use super::{box_figures, guide, review, strategies};
use crate::family::{self, AnyStrategy, BestPlay, Evaluator, Seats, Situation, Solver};
use crate::model::{Details, Exact, Figure, Guide, Losses, NoExact};
use crate::{Aim, Distribution, Error, Figures, Measure, Result, RowSink, Run, Watcher, cells};

/// In nanoseconds: a distribution that takes no longer is worked out unasked.
const QUICK: u64 = 100_000_000;

/// In nanoseconds. Play for a target whose other figures take longer has only its target rate worked out unasked.
const WORTH_A_WAIT: u64 = 3_000_000_000;

/// The one figure of a policy that is at hand, if the others would take long.
fn only_figure(policy: &Policy) -> Option<f64> {
    let is_slow = || !engine::evaluation_expense(policy).is_ok_and(|expense| expense.nanoseconds <= WORTH_A_WAIT);
    target_rate(policy).filter(|_| is_slow())
}

/// That of play which has been solved for the target.
fn target_rate(policy: &Policy) -> Option<f64> {
    policy.for_a_payoff()?.figures(policy.rules().blank()).ok()?.get(&Measure::TargetRate).copied()
}

impl Evaluator for Rules {
    fn evaluation_cost(&self, [policy, _]: Seats) -> Result<u64, NoExact> {
        let policy: &Policy = policy.get();
        if policy.is_asked() {
            return if policy.is_evaluated() { Ok(0) } else { Err(NoExact::Asked) };
        }
        if policy.for_a_payoff().is_some() {
            return Ok(0);
        }
        let expense = if self.target().is_some() {
            engine::distribution_expense(self)
        } else {
            engine::evaluation_expense(policy)
        };
        // Its games are slow too, so a wait that would be long in another family is worth while here.
        expense.map(|expense| expense.nanoseconds / 2).map_err(|_| NoExact::TooLarge)
    }

    fn evaluate(&self, seats: Seats, watcher: &dyn Watcher) -> Result<Exact> {
        let policy: &Policy = seats[0].get();
        if let Some(rate) = only_figure(policy) {
            return Ok(Exact::alone(
                Err(NoExact::FiguresOnly),
                [(Measure::TargetRate, rate)].into(),
                Details::default(),
            ));
        }
        let mut exact = engine::evaluate(policy, watcher)?;
        exact.figures.extend(target_rate(policy).map(|rate| (Measure::TargetRate, rate)));
        let target = self.target().filter(|_| !exact.figures.contains_key(&Measure::TargetRate));
        let is_quick = engine::distribution_expense(self).is_ok_and(|expense| expense.nanoseconds <= QUICK);
        let is_wanted = is_quick || policy.is_evaluated() || target.is_some();
        let scores = if is_wanted { Ok(self.distribution(seats, watcher)?) } else { Err(NoExact::FiguresOnly) };
        exact.figures.extend(
            target.zip(scores.as_ref().ok()).map(|(target, scores)| (Measure::TargetRate, target.mean(scores))),
        );
        let boxes = box_figures(self, exact.boxes, Figure::exactly);
        Ok(Exact::alone(scores, exact.figures, Details { boxes, spread: Some(exact.spread), ..Details::default() }))
    }

    fn distribution_refusal(&self) -> Option<Error> {
        engine::distribution_expense(self).err()
    }

    fn distribution(&self, [policy, _]: Seats, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        engine::distribution(policy.get(), watcher)
    }

    fn lengths(&self, _seats: Seats, _watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        Ok(Distribution::certain(self.boxes() as i64))
    }
}

impl Solver for Rules {
    fn solving_cost(&self) -> Option<u64> {
        let expense = match self.target() {
            Some(target) => engine::payoff_expense(self, self.blank(), &target, u64::MAX),
            None => engine::solving_expense(self),
        };
        expense.ok().map(|expense| expense.nanoseconds)
    }

    fn solve(&self, aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        CardPosition::new(self, State::new(self, self.blank())).solve(aim, watcher)
    }
}

impl BestPlay for Solution {
    fn strategy(self: Arc<Self>) -> AnyStrategy {
        strategies::of_player(Player::Optimal(self))
    }

    fn opening_figures(&self) -> Result<Figures<f64>> {
        let mut figures = self.figures(self.rules().blank())?;
        figures.retain(|measure, _| *measure == self.measure());
        Ok(figures)
    }

    fn losses(&self, [policy, _]: Seats, run: &Run) -> Result<Losses> {
        review::losses(policy.get(), self, run)
    }

    fn guide(&self, _players: [&family::Player; 2], _watcher: &dyn Watcher) -> Result<Guide> {
        guide::guide(self.rules(), self)
    }

    fn write_values(&self, out: &mut dyn RowSink, _watcher: &dyn Watcher) -> Result<()> {
        if self.measure() != Measure::MeanScore {
            out.header(&["open", "upper", "earns_joker_points", "score", self.measure().key()])?;
            return self.chances().try_for_each(|(card, chance)| {
                let open = self.rules().open_names(card).join(" ");
                out.row(&cells![open, card.upper(), card.earns_joker_points(), card.score(), chance])
            });
        }
        out.header(&["open", "upper", "earns_joker_points", Measure::MeanGain.key()])?;
        for (card, gain) in self.gains() {
            out.row(&cells![self.rules().open_names(card).join(" "), card.upper(), card.earns_joker_points(), gain])?;
        }
        Ok(())
    }
}
