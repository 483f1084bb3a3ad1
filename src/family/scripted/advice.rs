//! A question of a scripted game, and what each option there is worth.

use std::fmt;
use std::sync::Arc;

use sim_engine::scripted::{Outlook, Spot};

use super::strategies::LOOKAHEAD;
use super::{Scripted, story};
use crate::family::{BestPlay, Situation, Solver, downcast};
use crate::model::{Depth, Figure, Follows, Rated, Rating};
use crate::{Aim, Error, Estimate, Figures, Result, Task, Watcher};

/// Of each option, in a game that is too large to solve.
const PLAYOUTS: u32 = 1000;

pub struct Asked {
    pub game: Scripted,
    /// `None` where no question is due.
    pub spot: Option<Spot>,
}

impl Asked {
    fn estimate(&self, spot: &Spot, depth: Depth, watcher: &dyn Watcher) -> Result<Vec<Rated>> {
        watcher.begin(Task::Working("Playing the options out"));
        let all = spot.estimate(PLAYOUTS, watcher).map_err(|error| self.game.blame(error))?;
        let (position, best) = (spot.position(), all[0].1);
        let rated = |(place, estimate): (usize, Option<Estimate>)| {
            let cost = estimate.zip(best).map_or(f64::INFINITY, |(own, best)| (own.value - best.value).abs());
            let figures = [(self.game.measure(), Figure { estimate, exact: None })].into();
            let played = estimate
                .filter(|_| depth == Depth::Why)
                .map(|it| Follows::certain(format!("{PLAYOUTS} games played on at random"), it.value));
            Rated { figures, follows: played.unwrap_or_default(), ..rated(&position, place, Figures::new(), cost) }
        };
        Ok(all.into_iter().map(rated).collect())
    }
}

fn rated(position: &sim_engine::scripted::Position, place: usize, figures: Figures<f64>, cost: f64) -> Rated {
    Rated { label: story::option(position, place), ..Rated::new(position.options[place].clone(), figures, cost) }
}

impl Situation for Asked {
    fn solve(&self, aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        self.game.solve(aim, watcher)
    }

    fn rate(
        &self,
        best: &dyn Fn() -> Result<Arc<dyn BestPlay>>,
        depth: Depth,
        watcher: &dyn Watcher,
    ) -> Result<Rating> {
        let Some(spot) = &self.spot else { return Ok(Rating::default()) };
        let best = match best() {
            Err(Error::TooLarge(reason)) => {
                let stand_in = Some((LOOKAHEAD.called(PLAYOUTS), reason));
                return Ok(Rating { choices: self.estimate(spot, depth, watcher)?, stand_in, ..Rating::default() });
            }
            solved => solved?,
        };
        let (position, solution) = (spot.position(), downcast(&*best));
        let rate = |Outlook { place, value, cost }| {
            let follows = if depth == Depth::Why { spot.follows(solution, place)? } else { Vec::new() };
            let follows =
                follows.into_iter().map(|it| Follows { outcome: it.outcome, chance: it.chance, value: it.value });
            Ok(Rated {
                follows: follows.collect(),
                ..rated(&position, place, [(self.game.measure(), value)].into(), cost)
            })
        };
        spot.rate(solution)?.into_iter().map(rate).collect()
    }

    fn dead_end(&self) -> String {
        "No question is due.".into()
    }
}

impl fmt::Display for Asked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spot.as_ref().map_or("Between questions".into(), |spot| story::situation(&spot.position())))
    }
}
