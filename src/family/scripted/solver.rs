//! The exact answers of a scripted game.

use std::sync::Arc;

use sim_engine::Quiet;
use sim_engine::scripted::{self as engine, Policy, Solution};

use super::{Scripted, card, review, strategies};
use crate::family::{AnyPolicy, AnyStrategy, BestPlay, Census, Evaluator, Player, Responder, Seats, Solver, downcast};
use crate::model::{Details, Exact, Figure, Guide, Losses, NoExact, Statistics};
use crate::{Aim, Distribution, Error, Figures, Measure, Result, RowSink, Run, Watcher};

/// The sums of gains that are followed unasked, and at most.
const QUICK_SUMS: u64 = 10_000_000;
const MOST_SUMS: u64 = 20_000_000_000;
/// In nanoseconds: for each edge of a graph, and a guess for a game whose size is not yet known.
const SOLVING_AN_EDGE: u64 = 100;
const SOLVING_A_GAME: u64 = 1_500_000_000;
/// Two options are a close call within this much win rate, or alone this share of the spread of the score.
const CLOSE_RATE: f64 = 0.01;
const CLOSE_SHARE: f64 = 0.02;

impl Evaluator for Scripted {
    fn evaluation_cost(&self, seats: Seats) -> Result<u64, NoExact> {
        let policies: [&Policy; 2] = seats.map(AnyPolicy::get);
        engine::evaluation_cost(policies).map_err(|error| match error {
            _ if self.rules.is_too_large() => NoExact::TooLarge,
            _ if policies.iter().any(|policy| policy.is_asked()) => NoExact::Asked,
            Error::TooLarge(_) => NoExact::Slow,
            fault => NoExact::unsolvable(&self.blame(fault)),
        })
    }

    fn evaluate(&self, seats: Seats, watcher: &dyn Watcher) -> Result<Exact> {
        let exact = engine::evaluate(seats.map(AnyPolicy::get), watcher).map_err(|error| self.blame(error))?;
        let scores = exact.scores.or_else(|| engine::distribution(seats[0].get(), QUICK_SUMS, &Quiet(watcher)).ok());
        let seats = exact.seats.into_iter().filter(|_| self.rules.players() > 2).map(Figure::exactly).collect();
        let details = Details { seats, ..Details::default() };
        Ok(Exact { scores: scores.ok_or(NoExact::FiguresOnly), figures: exact.figures, details, endless: 0.0 })
    }

    fn distribution(&self, [policy, _]: Seats, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        engine::distribution(policy.get(), MOST_SUMS, watcher)
    }

    fn lengths(&self, _seats: Seats, _watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        Err(Error::setting("a scripted game has no turns to count. In a game for one, `gain(1)` makes them its score"))
    }
}

impl Solver for Scripted {
    fn solving_cost(&self) -> Option<u64> {
        let cost = self.rules.size().map_or(SOLVING_A_GAME, |edges| edges * SOLVING_AN_EDGE);
        (!self.rules.is_too_large()).then_some(cost)
    }

    fn solve(&self, _aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        Ok(Arc::new(Solution::optimal(&self.rules, watcher).map_err(|error| self.blame(error))?))
    }
}

impl Responder for Scripted {
    fn respond(&self, opponent: &AnyPolicy, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        Ok(Arc::new(Solution::best_response(opponent.get(), watcher).map_err(|error| self.blame(error))?))
    }
}

impl BestPlay for Solution {
    fn strategy(self: Arc<Self>) -> AnyStrategy {
        strategies::any(self.policy())
    }

    fn opening_figures(&self) -> Result<Figures<f64>> {
        let mut figures = Figures::from([(self.measure(), self.result())]);
        if self.rules().players() > 1 {
            figures.insert(Measure::WinRateFirst, self.opening_value(0));
            figures.insert(Measure::WinRateSecond, self.opening_value(1));
        }
        Ok(figures)
    }

    fn losses(&self, seats: Seats, run: &Run) -> Result<Losses> {
        Ok(review::losses(engine::Review::new(self, seats.map(AnyPolicy::get), run.follower())?))
    }

    fn guide(&self, _players: [&Player; 2], watcher: &dyn Watcher) -> Result<Guide> {
        card::guide(self, watcher)
    }

    fn write_values(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        self.write_values(out, watcher)
    }
}

impl Census for Scripted {
    fn statistics(&self, policy: &AnyPolicy, best: Option<&dyn BestPlay>, run: &Run) -> Result<Statistics> {
        let policy: &Policy = policy.get();
        let played = engine::simulate([policy; 2], run, None).map_err(|error| self.blame(error))?;
        let mut seats: Vec<Figure> = played.seats.into_iter().map(Figure::estimated).collect();
        let mut figures = Figures::new();
        let tie_rate = played.figures.get(&Measure::TieRate).copied();
        for (measure, estimate) in [(Measure::TieRate, tie_rate), (Measure::Choices, played.choices)] {
            figures.extend(estimate.map(|estimate| (measure, Figure::estimated(estimate))));
        }
        if let Some(best) = best.filter(|_| !policy.is_asked()) {
            let quiet = Quiet(run.follower());
            let spread = played.scores.frequencies().spread();
            let margin = if self.rules.players() == 1 { CLOSE_SHARE * spread } else { CLOSE_RATE };
            let exact = engine::census(policy, downcast(best), margin, &quiet)?;
            seats.iter_mut().zip(exact.seats).for_each(|(seat, exact)| seat.exact = Some(exact));
            exact
                .figures
                .into_iter()
                .for_each(|(measure, value)| figures.entry(measure).or_default().exact = Some(value));
        }
        Ok(Statistics {
            games: played.games,
            unfinished: played.unfinished,
            seats,
            figures,
            rounds: Distribution::default(),
        })
    }
}
