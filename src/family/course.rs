//! How a family's games go, for a report on their balance.

use sim_engine::try_map;

use super::{Family, State};
use crate::study::{Due, Figure};
use crate::{Dice, Distribution, Error, Estimate, Fault, Figures, Measure, Result, Run};

/// Stepping through a game is slow, so choices are counted in the first games alone.
const COUNTED_GAMES: u64 = 10_000;
const COUNTED_IF_ASKED: u64 = 200;

pub struct Course {
    pub games: u64,
    pub unfinished: u64,
    pub seats: Vec<Figure>,
    pub figures: Figures<Figure>,
    /// The share of the games with each number of rounds.
    pub rounds: Distribution<f64>,
}

impl Course {
    /// That of a game for one, from what every family provides.
    pub fn alone<F: Family>(rules: &F, policy: &F::Policy, run: &Run) -> Result<Self, Fault> {
        let rounds = rules.lengths([policy; 2], run.follower())?;
        let start = rules.state([Some(policy.clone()), None], Run::DEFAULT_MAX_TURNS);
        let most = if F::KIND.asks_as_it_plays { COUNTED_IF_ASKED } else { COUNTED_GAMES };
        let games: Vec<u64> = (0..run.games().min(most)).collect();
        let count = |&game: &u64| match run.follower().should_stop() {
            true => Err(Error::Stopped),
            false => count_choices(start.copy(), run.dice(game)),
        };
        let choices = Figure { estimate: Estimate::of_counts(&try_map(&games, count)?), exact: None };
        let figures = [(Measure::Rounds, Figure::exactly(rounds.mean())), (Measure::Choices, choices)].into();
        Ok(Self { games: run.games(), unfinished: 0, seats: Vec::new(), figures, rounds })
    }
}

fn count_choices(mut game: Box<dyn State>, mut dice: Dice) -> Result<u32> {
    game.deal(&mut dice);
    let mut choices = 0;
    while game.due() == Due::Event {
        choices += u32::from(game.allowed().len() > 1);
        game.advance(&mut dice)?;
    }
    Ok(choices)
}
