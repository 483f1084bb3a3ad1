//! Where a plan goes in one turn, and how often.

use super::gains::{Gains, Tactics, Walker};
use super::picks::Picking;
use super::plan::{Plan, TurnState};
use super::playbook::Playbook;
use crate::jeopardy::rules::{Limits, Rules, Spot};

/// A state, the mean number of times that a turn is there, and the share of them that hold.
pub(crate) struct Visit {
    pub at: TurnState,
    pub times: f64,
    pub hold: f64,
}

/// A real choice: one in which the rules leave two ways open, and holding would not simply win.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fork {
    pub spot: Spot,
    pub at: TurnState,
    /// For a choice of dice to keep, the place of the throw among its stage's outcomes.
    pub outcome: Option<usize>,
}

pub(crate) struct Trail<'a> {
    tactics: (&'a Plan, Limits),
    pub states: Vec<Visit>,
}

impl<'a> Trail<'a> {
    pub fn follow<'w>(book: &'a Playbook, spot: Spot, walker: &'w mut Walker) -> (Self, &'w Gains) {
        let plan = book.plan(spot);
        let mut trail = Self { tactics: (plan, book.limits(spot)), states: Vec::new() };
        let gains = walker.walk(&mut trail, book.rules.grid.need(spot), plan.counts_rolls());
        (trail, gains)
    }

    pub fn plan(&self) -> &'a Plan {
        self.tactics.0
    }

    /// Each real choice, with the mean number of times that the turn has it.
    pub fn choices(&self, rules: &Rules, spot: Spot) -> impl Iterator<Item = (Fork, f64)> {
        self.states.iter().flat_map(move |&Visit { at, times, hold }| {
            let stage = &rules.stages()[at.stage];
            let is_open = !stage.must_throw && rules.grid.is_open(spot, at.total);
            let holding = is_open.then_some((Fork { spot, at, outcome: None }, times));
            let each_way = times * (1.0 - hold) / stage.ways;
            let keeping = stage.forks().iter().enumerate().filter(move |_| each_way > 0.0);
            let keeping =
                keeping.map(move |(place, it)| (Fork { spot, at, outcome: Some(place) }, each_way * it.weight));
            holding.into_iter().chain(keeping)
        })
    }
}

impl Tactics for Trail<'_> {
    fn hold_chance(&mut self, at: TurnState) -> f64 {
        self.tactics.hold_chance(at)
    }

    fn picks(&mut self, at: TurnState) -> Option<&Picking> {
        self.tactics.picks(at)
    }

    fn visit(&mut self, at: TurnState, times: f64, hold: f64) {
        self.states.push(Visit { at, times, hold });
    }
}
