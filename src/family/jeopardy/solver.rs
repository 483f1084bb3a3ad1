//! The exact answers of a roll-or-hold game for one or two, and the best play known for more.

use std::sync::Arc;

use sim_engine::Field;
use sim_engine::jeopardy::{self as engine, Crowd, Rules, Seat, Solution};

use super::{advice, guide, review, strategies};
use crate::family::{AnyPolicy, AnyStrategy, BestPlay, Evaluator, Player, Responder, Seats, Solver};
use crate::model::{Details, Exact, Guide, Losses, NoExact};
use crate::{Aim, Distribution, Error, Figures, Result, RowSink, Run, Task, Watcher, cells};

impl Evaluator for Rules {
    fn exact_refusal(&self) -> Option<Error> {
        self.check_exact().err()
    }

    fn evaluation_cost(&self, seats: Seats) -> Result<u64, NoExact> {
        let reason = if self.players() > 2 { NoExact::ManyPlayers } else { NoExact::TooLarge };
        engine::evaluation_cost(seats.map(AnyPolicy::get)).ok_or(reason)
    }

    fn evaluate(&self, seats: Seats, watcher: &dyn Watcher) -> Result<Exact> {
        let exact = engine::evaluate_with_draws(seats.map(AnyPolicy::get), watcher)?;
        let figures = [Seat::Player, Seat::Opponent].map(|seat| exact.figures_for(seat));
        Ok(Exact { figures, scores: Ok(exact.scores), details: Details::default(), endless: exact.endless })
    }

    fn lengths(&self, seats: Seats, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        engine::lengths(seats.map(AnyPolicy::get), watcher)
    }
}

impl Solver for Rules {
    fn solving_cost(&self) -> Option<u64> {
        Solution::cost(self)
    }

    fn solve(&self, _aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        self.check_perfect()?;
        Ok(if self.players() > 2 {
            Arc::new(Crowd::new(self, watcher)?)
        } else {
            Arc::new(Solution::optimal(self, watcher)?)
        })
    }
}

impl Responder for Rules {
    fn respond(&self, opponent: &AnyPolicy, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        self.check_response()?;
        Ok(Arc::new(Solution::best_response(opponent.get(), watcher)?))
    }
}

impl BestPlay for Solution {
    fn strategy(self: Arc<Self>) -> AnyStrategy {
        strategies::shared(self)
    }

    fn opening_figures(&self) -> Result<Figures<f64>> {
        Ok(self.figures())
    }

    fn losses(&self, seats: Seats, run: &Run) -> Result<Losses> {
        Ok(review::losses(self.rules(), self.mistakes(seats.map(AnyPolicy::get), run.follower())?))
    }

    fn guide(&self, players: [&Player; 2], watcher: &dyn Watcher) -> Result<Guide> {
        guide::guide(players, watcher)
    }

    /// The chance to win after each choice, or for one player the turns still to come, this one included.
    fn write_values(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        out.header(&self.rules().fields().map(Field::name).chain(["roll", "hold"]).collect::<Vec<_>>())?;
        watcher.begin(Task::Working("Writing the values"));
        let mut row = Vec::new();
        self.prospects(watcher, |prospect| {
            row.clear();
            row.extend(advice::cells(prospect.moment));
            row.extend(cells![prospect.roll, prospect.hold]);
            out.row(&row)
        })
    }
}

/// It has no exact figures, and every study that needs them has refused such a game already.
impl BestPlay for Crowd {
    fn strategy(self: Arc<Self>) -> AnyStrategy {
        strategies::shared(self)
    }

    fn opening_figures(&self) -> Result<Figures<f64>> {
        Ok(Figures::new())
    }

    fn losses(&self, seats: Seats, run: &Run) -> Result<Losses> {
        self.for_two().losses(seats, run)
    }

    fn guide(&self, players: [&Player; 2], watcher: &dyn Watcher) -> Result<Guide> {
        self.for_two().guide(players, watcher)
    }

    fn write_values(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        self.for_two().write_values(out, watcher)
    }
}
