//! The strategy that looks no further than the end of its turn.

use std::sync::Arc;

use super::odds::noise;
use super::plans::Cover;
use super::turn_solver::{Stakes, TurnSolver};
use crate::Answer;
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::policy::{Plan, TurnState};
use crate::jeopardy::rules::{Keep, Limits, Rules};
use crate::jeopardy::strategy::Strategy;
use crate::run::map_range_with;
use crate::simd::Floats;
use crate::{Field, FieldSet};

/// Makes the mean gain of each turn greatest, whatever the opponent has and however near the goal is.
/// A wipe counts as losing the score above the start. In a tie it holds, and takes the earliest option.
#[derive(Clone, Debug)]
pub struct BestTurn {
    rules: Rules,
    /// By the score in units. The last serves all higher ones.
    plans: Vec<Plan>,
}

impl BestTurn {
    /// Works it out for these rules.
    pub fn new(rules: &Rules) -> Self {
        let grid = rules.grid;
        let scores = if rules.has_wipes() { grid.span } else { 1 + i32::from(grid.opening > grid.least) };
        // Where turns are too safe to have a likely bound, it throws on to the goal.
        let most = rules.stages.longest_turn().unwrap_or(grid.need(grid.widest_spot())) + grid.opening;
        let plans = |solver: &mut TurnSolver, batch: usize| {
            let scores: Vec<i32> = (0..scores).skip(batch * Floats::LANES).take(Floats::LANES).collect();
            let stakes = |&score: &i32| Stakes {
                limits: Limits { least: if score == 0 { grid.opening } else { grid.least }, most },
                bust: f64::from(score) + f64::from(grid.bust),
                wipe: 0.0,
                noise: noise(0.0),
            };
            solver.run(scores.iter().map(stakes).collect(), 0, &|lane, held| {
                held.iter_mut().zip(scores[lane]..).for_each(|(held, score)| held.0[lane] = score.into());
            });
            solver.plans(Cover::Everywhere)
        };
        let batches = (scores as usize).div_ceil(Floats::LANES);
        let plans = map_range_with(batches, || TurnSolver::new(rules, Arc::default()), plans);
        Self { rules: rules.clone(), plans: plans.into_iter().flatten().collect() }
    }

    fn locate(&self, turn: &Turn) -> Answer<(&Plan, TurnState)> {
        if turn.rules().stages != self.rules.stages {
            return Err("best-turn was worked out for other dice".into());
        }
        turn.note(FieldSet::default().with(Field::Total).with(Field::Dice).with(Field::Strikes));
        // Under a reply's own limit an opening makes no difference, so one plan serves every reply.
        let is_reply = self.rules.grid.has_replies() && turn.position.opponent >= self.rules.goal();
        let score = match self.plans.len() {
            1 => 0,
            _ if is_reply => i32::MAX,
            _ => self.rules.units(turn.score().saturating_sub(self.rules.start())),
        };
        let plan = &self.plans[(score.unsigned_abs() as usize).min(self.plans.len() - 1)];
        Ok((plan, TurnState { stage: turn.stage, total: turn.units(), rolls: 0 }))
    }
}

impl Strategy for BestTurn {
    fn past_goal(&self) -> PastGoal {
        PastGoal::Holds
    }

    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        let (plan, at) = self.locate(turn)?;
        Ok(*plan.holds[at.stage].at(0, at.total))
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        let (plan, at) = self.locate(turn)?;
        Ok(options.first().map_or(Pick::FIRST, |option| plan.pick(at, option.outcome)))
    }
}
