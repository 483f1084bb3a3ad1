//! The exact answers of a scorecard game.

use std::sync::Arc;

use sim_engine::scorecard::{self as engine, Player, Policy, Rules, Solution};

use super::{box_figures, guide, review, strategies};
use crate::family::{self, AnyStrategy, BestPlay, Evaluator, Seats, Solver};
use crate::model::{Details, Exact, Figure, Guide, Losses, NoExact};
use crate::{Aim, Distribution, Error, Figures, Measure, Result, RowSink, Run, Watcher, cells};

/// In nanoseconds: a distribution that takes no longer is worked out unasked.
const QUICK: u64 = 100_000_000;

impl Evaluator for Rules {
    fn evaluation_cost(&self, [policy, _]: Seats) -> Result<u64, NoExact> {
        let policy: &Policy = policy.get();
        if policy.is_asked() {
            return if policy.is_evaluated() { Ok(0) } else { Err(NoExact::Asked) };
        }
        // Its games are slow too, so a wait that would be long in another family is worth while here.
        engine::evaluation_expense(policy).map(|expense| expense.nanoseconds / 2).map_err(|_| NoExact::TooLarge)
    }

    fn evaluate(&self, seats: Seats, watcher: &dyn Watcher) -> Result<Exact> {
        let exact = engine::evaluate(seats[0].get(), watcher)?;
        let is_quick = engine::distribution_expense(self).is_ok_and(|expense| expense.nanoseconds <= QUICK);
        let is_at_hand = seats[0].get::<Policy>().is_evaluated();
        let scores =
            if is_quick || is_at_hand { Ok(self.distribution(seats, watcher)?) } else { Err(NoExact::FiguresOnly) };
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
        engine::solving_expense(self).ok().map(|expense| expense.nanoseconds)
    }

    fn solve(&self, _aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        Ok(Arc::new(Solution::optimal(self, watcher)?))
    }
}

impl BestPlay for Solution {
    fn strategy(self: Arc<Self>) -> AnyStrategy {
        strategies::of_player(Player::Optimal(self))
    }

    fn opening_figures(&self) -> Result<Figures<f64>> {
        Ok([(Measure::MeanScore, self.mean_score(self.rules().blank())?)].into())
    }

    fn losses(&self, [policy, _]: Seats, run: &Run) -> Result<Losses> {
        review::losses(policy.get(), self, run)
    }

    fn guide(&self, _players: [&family::Player; 2], _watcher: &dyn Watcher) -> Result<Guide> {
        guide::guide(self.rules(), self)
    }

    fn write_values(&self, out: &mut dyn RowSink, _watcher: &dyn Watcher) -> Result<()> {
        out.header(&["open", "upper", "earns_joker_points", Measure::MeanGain.key()])?;
        for (card, gain) in self.gains() {
            out.row(&cells![self.rules().open_names(card).join(" "), card.upper(), card.earns_joker_points(), gain])?;
        }
        Ok(())
    }
}
