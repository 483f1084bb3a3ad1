//! The strategy that looks no further than the end of its turn.

use super::sweep::{Stakes, Sweep};
use crate::Answer;
use crate::jeopardy::play::{Choice, Pick, Turn};
use crate::jeopardy::policy::{Plan, TurnState};
use crate::jeopardy::rules::{Keep, Limits, Rules};
use crate::jeopardy::strategy::Strategy;
use crate::run::map_range_with;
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
        let plan = |sweep: &mut Sweep, score: i32| {
            let (least, ending_on) = (if score == 0 { grid.opening } else { grid.least }, |gain: u32| {
                [f64::from(score) + f64::from(gain), 1.0]
            });
            let stakes = Stakes {
                limits: Limits { least, most },
                bust: ending_on(grid.bust),
                wipe: [0.0, 1.0],
                patient_below: 0,
            };
            sweep.run(stakes, 0, |held| held.iter_mut().zip(0..).for_each(|(odds, gain)| *odds = ending_on(gain)));
            sweep.plan(None)
        };
        Self {
            rules: *rules,
            plans: map_range_with(scores as usize, || Sweep::new(rules), |sweep, score| plan(sweep, score as i32)),
        }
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
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        let (plan, at) = self.locate(turn)?;
        Ok(*plan.holds[at.stage].at(0, at.total))
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        let (plan, at) = self.locate(turn)?;
        Ok(options.first().map_or(Pick::FIRST, |option| plan.pick(at, option.outcome)))
    }
}
