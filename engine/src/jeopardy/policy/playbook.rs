//! A plan for every turn of a game.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::plan::{Plan, TurnState};
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::rules::{Detail, Keep, Layout, Limits, Rules, Spot};
use crate::{Error, Result};

/// A number for each turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Places {
    pub layout: Layout,
    pub cells: Vec<u32>,
}

impl Places {
    pub fn filled(layout: Layout, place: u32) -> Self {
        Self { layout, cells: vec![place; layout.len()] }
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> u32 {
        if let [only] = self.cells[..] { only } else { self.cells[self.layout.index(spot)] }
    }

    pub fn set(&mut self, spot: Spot, place: u32) {
        self.cells[self.layout.index(spot)] = place;
    }
}

/// The plans of one strategy, and which of them each turn follows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Playbook {
    pub(crate) rules: Rules,
    pub(crate) past_goal: PastGoal,
    pub(crate) plans: Vec<Arc<Plan>>,
    pub(crate) turns: Places,
    /// In a reply only the dice to keep are chosen, unless it [builds leads](Playbook::builds_leads).
    pub(crate) replies: Places,
}

impl Playbook {
    /// Every turn follows `plan`, until it is given another.
    pub(crate) fn new(rules: &Rules, past_goal: PastGoal, detail: Detail, plan: Plan) -> Self {
        let past_goal = match past_goal {
            PastGoal::AskedBeforeReply if !rules.grid.has_replies() => PastGoal::Holds,
            past_goal => past_goal,
        };
        let [turns, replies] =
            [rules.grid.layout(detail), rules.grid.reply_layout(None)].map(|it| Places::filled(it, 0));
        Self { rules: rules.clone(), past_goal, plans: vec![plan.into()], turns, replies }
    }

    #[inline]
    pub(crate) fn place(&self, spot: Spot) -> u32 {
        if self.rules.grid.is_replying(spot) { self.replies.at(spot) } else { self.turns.at(spot) }
    }

    #[inline(always)]
    pub(crate) fn plan(&self, spot: Spot) -> &Plan {
        &self.plans[self.place(spot) as usize]
    }

    #[inline]
    pub(crate) fn limits(&self, spot: Spot) -> Limits {
        self.past_goal.limits(&self.rules.grid, spot)
    }

    /// Whether it chooses when to hold in a reply that another will follow.
    pub(crate) fn builds_leads(&self) -> bool {
        self.past_goal == PastGoal::Asked && self.rules.grid.has_several_replies()
    }

    /// The plan, if it is the same in every turn that is no reply.
    pub(crate) fn only_plan(&self) -> Option<&Plan> {
        if let [only] = self.turns.cells[..] { Some(&self.plans[only as usize]) } else { None }
    }

    /// The choice in a turn, with those that the rules make.
    #[inline]
    pub(crate) fn choice(&self, turn: &Turn) -> Result<Choice> {
        let (spot, at) = self.locate(turn, turn.rolls)?;
        Ok(if turn.standing().must_throw { Choice::Roll } else { self.plan(spot).choice(at, self.limits(spot)) })
    }

    /// The pick among the options of the throw just made.
    #[inline]
    pub(crate) fn pick(&self, turn: &Turn, options: &[Keep]) -> Result<Pick> {
        let (spot, at) = self.locate(turn, turn.rolls.saturating_sub(1))?;
        let plan = self.plan(spot);
        if plan.keeps.is_empty() {
            return Ok(Pick::FIRST);
        }
        let fork = options.first().map(|option| option.outcome).filter(|&fork| {
            turn.standing().outcomes.get(fork).is_some_and(|outcome| outcome.options.len() == options.len())
        });
        Ok(plan.pick(at, fork.ok_or_else(|| Error::Position("no throw of this turn has those options".into()))?))
    }

    #[inline(always)]
    fn locate(&self, turn: &Turn, rolls: u32) -> Result<(Spot, TurnState)> {
        if self.turns.cells.len() + self.replies.cells.len() > 2 {
            self.rules.check_turn_start(turn.position).map_err(Error::Position)?;
        }
        if turn.rules().stages != self.rules.stages && turn.stage > 0 {
            return Err(Error::setting("the policy was made for other rules"));
        }
        Ok((self.rules.spot(turn.position, turn.reply), TurnState { stage: turn.stage, total: turn.units(), rolls }))
    }
}

/// Adds plans to a playbook, and shares equal ones.
#[derive(Default)]
pub(crate) struct Binder(FxHashMap<Arc<Plan>, u32>);

impl Binder {
    /// Returns the plan's place.
    pub fn add(&mut self, book: &mut Playbook, plan: impl Into<Arc<Plan>>) -> u32 {
        let plan = plan.into();
        let mut push = |plan| {
            book.plans.push(plan);
            book.plans.len() as u32 - 1
        };
        // Plans that choose their dice are large, and seldom equal.
        if !plan.keeps.is_empty() {
            return push(plan);
        }
        *self.0.entry(plan).or_insert_with_key(|plan| push(plan.clone()))
    }
}
