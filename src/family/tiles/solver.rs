//! The exact answers of a tile game, all of which are quick to find.

use std::sync::Arc;

use sim_engine::tiles::{self as engine, Rules, Solution};

use super::{guide, review, strategies};
use crate::family::{AnyStrategy, BestPlay, Evaluator, Player, Seats, Solver};
use crate::model::{Details, Exact, Guide, Losses, NoExact};
use crate::{Aim, Cell, Distribution, Figures, Result, RowSink, Run, Watcher};

impl Evaluator for Rules {
    fn evaluation_cost(&self, _seats: Seats) -> Result<u64, NoExact> {
        Ok(0)
    }

    fn evaluate(&self, [policy, _]: Seats, _watcher: &dyn Watcher) -> Result<Exact> {
        let exact = engine::evaluate(policy.get());
        let figures = exact.figures();
        let details = Details { clear_fraction: exact.clear_fraction, ..Details::default() };
        Ok(Exact::alone(Ok(exact.scores), figures, details))
    }

    fn lengths(&self, [policy, _]: Seats, _watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        Ok(engine::lengths(policy.get()))
    }
}

impl Solver for Rules {
    fn solving_cost(&self) -> Option<u64> {
        Some(0)
    }

    fn solve(&self, aim: Aim, _watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        Ok(Arc::new(Solution::optimal(self, aim)))
    }
}

impl BestPlay for Solution {
    fn strategy(self: Arc<Self>) -> AnyStrategy {
        strategies::shared(self)
    }

    fn opening_figures(&self) -> Result<Figures<f64>> {
        self.value(self.rules().board().open())
    }

    fn losses(&self, [policy, _]: Seats, _run: &Run) -> Result<Losses> {
        Ok(review::losses(self.rules(), self.departures(policy.get())?.positions))
    }

    fn guide(&self, _players: [&Player; 2], _watcher: &dyn Watcher) -> Result<Guide> {
        guide::guide(self.rules(), self)
    }

    /// Each figure is that of the play which is best for it.
    fn write_values(&self, out: &mut dyn RowSink, _watcher: &dyn Watcher) -> Result<()> {
        let rules = self.rules();
        let aims: Vec<Aim> = [Aim::Mean, Aim::Clear].into_iter().chain(rules.target().map(|_| Aim::Target)).collect();
        let bests: Vec<Self> = aims.iter().map(|&aim| Self::optimal(rules, aim)).collect();
        out.header(&["open"].into_iter().chain(aims.iter().map(|aim| aim.measure().key())).collect::<Vec<_>>())?;
        for open in rules.positions() {
            let mut row = vec![Cell::of_name(&open.to_string())];
            for best in &bests {
                row.push(best.value(open)?[&best.measure()].into());
            }
            out.row(&row)?;
        }
        Ok(())
    }
}
