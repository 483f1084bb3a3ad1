//! The choices at one moment of a turn that has been solved, and what can follow them.

use super::turn_solver::SolvedTurn;
use crate::jeopardy::play::{Choice, Turn};
use crate::jeopardy::policy::TurnState;
use crate::jeopardy::rules::{Effect, Keep};
use crate::{Error, Result};

/// Where a choice leads, with the solution's play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// What is done.
    pub choice: Choice,
    /// The chance of winning, which is 1 for a player who is alone.
    pub win_rate: f64,
    /// What it leads to in [`Solution::measure`](super::Solution::measure).
    pub value: f64,
    /// What it gives up in that measure, against the best choice.
    pub cost: f64,
}

/// Where an option of a throw leads, with the solution's play after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeepOutlook {
    /// What is kept.
    pub option: Keep,
    /// The best choice after that.
    pub then: Choice,
    /// What it leads to in [`Solution::measure`](super::Solution::measure).
    pub value: f64,
    /// What it gives up in that measure, against the best option.
    pub cost: f64,
}

/// One thing that the next throw can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follows {
    /// What it does, with the best of its options.
    pub effect: Effect<Keep>,
    /// Its chance.
    pub chance: f64,
    /// What it leads to.
    pub value: f64,
}

/// Rates the choices of one [`Turn`].
pub struct Rater<'a> {
    pub(super) turn: &'a Turn<'a>,
    pub(super) solved: SolvedTurn<'a>,
    pub(super) at: TurnState,
    /// The worth of holding now.
    pub(super) hold: f64,
    /// The value that a worth stands for.
    pub(super) measured: &'a dyn Fn(f64) -> f64,
}

impl Rater<'_> {
    /// Rolling and holding, whether or not the rules allow them. The best is first.
    pub(super) fn both(&self) -> [Outlook; 2] {
        let Self { solved, at, hold, .. } = *self;
        let roll = solved.roll(at);
        let holds = if at.total == 0 { solved.shortfall(hold, roll) > 0.0 } else { solved.holds(at) };
        let mut rated = [(Choice::Roll, roll), (Choice::Hold, hold)];
        rated.rotate_left(holds.into());
        rated.map(|(choice, worth)| {
            let value = (self.measured)(worth);
            let win_rate = if self.turn.rules().players() > 1 { value } else { 1.0 };
            Outlook { choice, win_rate, value, cost: solved.shortfall(rated[0].1, worth) }
        })
    }

    /// The choices that the rules leave: rolling, and holding where that is allowed. The best is first.
    pub fn choices(&self) -> Vec<Outlook> {
        let mut turn = self.turn.clone();
        turn.rolls = turn.rolls.max(1);
        let only = turn.forced_choice();
        let mut rated = self.both().to_vec();
        rated.retain(|outlook| only.is_none_or(|only| only == outlook.choice));
        rated[0].cost = 0.0;
        rated
    }

    /// The `options` of the throw just made, whose points are not yet in the total. The best is first.
    pub fn keeps(&self, options: &[Keep]) -> Result<Vec<KeepOutlook>> {
        let Self { solved, at, .. } = *self;
        if !self.turn.standing().outcomes.iter().any(|outcome| outcome.options == options) {
            return Err(Error::Position("no throw of this turn has those options".into()));
        }
        let best = options.iter().map(|option| solved.take(at, option)).fold(f64::MIN, f64::max);
        let outlook = |option: &Keep| KeepOutlook {
            option: *option,
            then: Choice::hold_if(solved.holds(after(at, option))),
            value: (self.measured)(solved.take(at, option)),
            cost: solved.shortfall(best, solved.take(at, option)),
        };
        let mut rated: Vec<KeepOutlook> = options.iter().map(outlook).collect();
        rated.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(rated)
    }

    /// What the next throw can do, once any option of the last has been `kept`. Throws that come to the same are one.
    pub fn follows(&self, kept: Option<&Keep>) -> Vec<Follows> {
        let (solved, at) = (self.solved, kept.map_or(self.at, |option| after(self.at, option)));
        let stage = &self.turn.rules().stages()[at.stage];
        let follows =
            |effect, weight, worth| Follows { effect, chance: weight / stage.ways, value: (self.measured)(worth) };

        let mut taken: Vec<(Keep, f64)> = Vec::new();
        for outcome in &stage.outcomes {
            let best = outcome.options.iter().rev().max_by(|a, b| solved.take(at, a).total_cmp(&solved.take(at, b)));
            taken.extend(best.map(|&option| (option, outcome.weight)));
        }
        let place = |option: &Keep| (option.units, option.next);
        taken.sort_by_key(|(option, _)| place(option));
        let scores = taken.chunk_by(|a, b| place(&a.0) == place(&b.0)).map(|alike| {
            let option = alike[0].0;
            follows(Effect::Scores(option), alike.iter().map(|(_, weight)| weight).sum(), solved.take(at, &option))
        });
        let ends = [
            follows(Effect::Bust, stage.bust, solved.stakes().bust),
            follows(Effect::Wipe, stage.wipe, solved.stakes().wipe),
        ];
        ends.into_iter().chain(scores).filter(|it| it.chance > 0.0).collect()
    }
}

fn after(at: TurnState, option: &Keep) -> TurnState {
    TurnState { stage: option.next, total: at.total + option.units, ..at }
}
