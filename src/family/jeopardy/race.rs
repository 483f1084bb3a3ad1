//! A roll-or-hold game as a race: its turns, its statistics, and head starts for its seats.

use sim_engine::jeopardy::{self as engine, HoldAt, Policy, Rules, Solution};

use super::strategies::{ROLL, Shared};
use super::strategy_map;
use crate::family::{AnyPolicy, BestPlay, Census, Player, RANDOM, Race, Seats, downcast};
use crate::model::{Details, Exact, Figure, HeadStarts, RollPastGoal, Statistics, StrategyMap};
use crate::{Error, Figures, Measure, Result, Run, Watcher};

/// In nanoseconds: what each trial of a head start may take, and a wait that nobody notices.
const QUICK_TRIAL: u64 = 100_000_000;
const QUICK: u64 = 500_000_000;

impl Race for Rules {
    fn opening_turn(&self, policy: &AnyPolicy) -> Exact {
        let (gains, bust) = engine::opening_turn(policy.get());
        let figures = [(Measure::MeanGain, gains.mean()), (Measure::BustRate, bust)].into();
        Exact::alone(Ok(gains), figures, Details::default())
    }

    fn roll_past_goal(&self, policy: &AnyPolicy) -> Option<RollPastGoal> {
        let turn = policy.get::<Policy>().roll_past_goal()?;
        let opponent = if self.players() > 1 { format!(", opponent {}", turn.opponent()) } else { String::new() };
        Some(RollPastGoal {
            position: format!("score {}{opponent}, total {}", turn.score(), turn.total()),
            has_won: !turn.reply(),
        })
    }

    fn length_spread(&self, seats: Seats, watcher: &dyn Watcher) -> Result<f64> {
        engine::length_spread(seats.map(AnyPolicy::get), watcher)
    }

    fn typical_turns(&self) -> Option<f64> {
        let sensible = Policy::new(self, &HoldAt(self.break_even())).ok()?;
        engine::evaluation_cost([&sensible; 2]).filter(|&cost| cost < QUICK)?;
        Some(engine::evaluate([&sensible; 2], &()).ok()?.figures()[&Measure::MeanTurns])
    }

    fn even_seats(&self, player: &Player, solution: Option<&dyn BestPlay>, run: &Run) -> Result<HeadStarts> {
        let seats = |rules: &Rules| match solution_for_two(self, solution) {
            Some(solution) => Ok(Figure::of_two_seats(&solution.figures_under(rules)).to_vec()),
            None => seat_wins(&Policy::new(rules, &**player.strategy.get::<Shared>())?, run),
        };
        let rates = |rules: &Rules| Ok(seats(rules)?.iter().filter_map(|seat| seat.best()).collect());
        let (points, rules) = engine::even_head_starts(player.policy.get(), &rates)?;
        Ok(HeadStarts { points, seats: seats(&rules)? })
    }

    fn strategy_map(&self, player: &Player) -> Result<Option<StrategyMap>> {
        if player.entry.is(RANDOM) || player.entry.is(ROLL.name) {
            return Ok(None);
        }
        strategy_map::of(self, player.strategy.get()).map(Some)
    }
}

fn solution_for_two<'a>(rules: &Rules, best: Option<&'a dyn BestPlay>) -> Option<&'a Solution> {
    if rules.players() == 2 { Some(downcast(best?)) } else { None }
}

/// Each seat's win rate with `policy` in them all: exactly if that is quick, and otherwise from the games of `run`.
fn seat_wins(policy: &Policy, run: &Run) -> Result<Vec<Figure>> {
    if engine::evaluation_cost([policy; 2]).is_some_and(|cost| cost <= QUICK_TRIAL) {
        return Ok(Figure::of_two_seats(&engine::evaluate([policy; 2], run.follower())?.figures()).to_vec());
    }
    let places = engine::simulate([policy; 2], run)?.places();
    if run.follower().should_stop() {
        return Err(Error::Stopped);
    }
    if places.is_empty() {
        return Err(Error::Endless);
    }
    Ok(places.into_iter().map(Figure::estimated).collect())
}

impl Census for Rules {
    fn statistics(&self, policy: &AnyPolicy, best: Option<&dyn BestPlay>, run: &Run) -> Result<Statistics> {
        let best = solution_for_two(self, best);
        let (played, games, unfinished) = engine::sample_statistics(policy.get(), best, run)?;
        let seats = played.seats.into_iter().map(Figure::estimated).collect();
        let mut statistics = Statistics { games, unfinished, seats, figures: Figures::new(), rounds: played.rounds };
        if let Some(exact) = engine::exact_statistics(policy.get(), best, run.follower()) {
            for (seat, exact) in statistics.seats.iter_mut().zip(exact.seats) {
                seat.exact = Some(exact);
            }
            statistics.figures = Figure::all_exact(exact.figures);
            statistics.rounds = exact.rounds;
        }
        Figure::add_estimates(&mut statistics.figures, played.figures);
        Ok(statistics)
    }
}
