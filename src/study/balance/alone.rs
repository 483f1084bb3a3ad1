//! How the games go in a family that is no race, from what every family provides.

use sim_engine::try_map;

use crate::family::{AnyPolicy, Rules};
use crate::model::{Asking, Due, Figure, Statistics};
use crate::study::InPlay;
use crate::{Error, Estimate, Measure, Result, Run};

/// Stepping through a game is slow, so choices are counted in the first games alone.
const COUNTED_GAMES: u64 = 10_000;
const COUNTED_IF_ASKED: u64 = 200;

pub fn statistics(rules: &Rules, policy: &AnyPolicy, run: &Run) -> Result<Statistics> {
    let rounds = rules.lengths([policy; 2], run.follower())?;
    let start = rules.start([Some(policy), None], Run::DEFAULT_MAX_TURNS);
    let most = if rules.facts.asking == Asking::InPlay { COUNTED_IF_ASKED } else { COUNTED_GAMES };
    let games: Vec<u64> = (0..run.games().min(most)).collect();
    let count = |&game: &u64| match run.follower().should_stop() {
        true => Err(Error::Stopped),
        false => count_choices(InPlay::new(start.copy(), run.dice(game))),
    };
    let choices = Figure { estimate: Estimate::of_counts(&try_map(&games, count)?), exact: None };
    let figures = [(Measure::Rounds, Figure::exactly(rounds.mean())), (Measure::Choices, choices)].into();
    Ok(Statistics { games: run.games(), unfinished: 0, seats: Vec::new(), figures, rounds })
}

fn count_choices(mut game: InPlay) -> Result<u32> {
    let mut choices = 0;
    while game.state.due() == Due::Event {
        choices += u32::from(game.state.allowed().len() > 1);
        game.advance()?;
    }
    Ok(choices)
}
