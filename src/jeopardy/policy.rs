//! A strategy's answers, kept in a table.

use std::collections::HashMap;

use super::plan::{Gains, Plan, Steps};
use super::positions::{MAX_PIG_SPAN, sums_of};
use super::{Choice, Players, Position, Rules, Seat, Strategy, Turn};
use crate::run::try_map;
use crate::{Error, Result};

/// What a strategy does in every position that it can reach, against any opponent.
/// Equal policies play identically.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    rules: Rules,
    plans: Vec<Plan>,
    /// Each position's place in `plans`, or `None` where one plan serves them all.
    by_position: Option<Vec<u32>>,
}

/// The place of the plan that stands in where play never leads.
const UNREACHED: u32 = 0;

impl Policy {
    /// Asks `strategy` about each real choice that its own play can lead to.
    pub fn new(rules: &Rules, strategy: &dyn Strategy) -> Result<Self> {
        let mut widest = Turn::new(rules, rules.position_at(0), 0, 0);
        let plan = Plan::ask(strategy, &mut widest, rules.most_need());
        if !widest.read_position.get() {
            return Ok(Self { rules: *rules, plans: vec![plan?], by_position: None });
        }
        rules.check_size("a strategy that reads the scores", MAX_PIG_SPAN)?;
        Ok(Self::ask_everywhere(rules, strategy)?.simplified())
    }

    /// The rules that it was made for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The choice in a turn: it rolls at a total of 0, and holds at one that wins.
    #[inline]
    pub fn choice(&self, turn: &Turn) -> Result<Choice> {
        let position = turn.position();
        if self.by_position.is_some() {
            self.rules.check_scores(position).map_err(Error::Position)?;
        }
        Ok(self.plan(position).choice(turn.total, turn.rolls, self.rules.need(position)))
    }

    #[inline]
    pub(super) fn plan(&self, position: Position) -> &Plan {
        &self.plans[self.by_position.as_ref().map_or(0, |places| places[self.rules.index(position)] as usize)]
    }

    /// The plan, if it is the same in every position.
    pub(super) fn only_plan(&self) -> Option<&Plan> {
        self.by_position.is_none().then(|| &self.plans[0])
    }

    /// Spreads out from the opening, through the strategy's own turns and any turn of an opponent.
    fn ask_everywhere(rules: &Rules, strategy: &dyn Strategy) -> Result<Self> {
        let mut places = vec![UNREACHED; rules.positions().len()];
        let mut plans = HashMap::from([(Plan::by_total(Steps::new(Choice::Hold)), UNREACHED)]);
        let mut frontier = Frontier::new(rules);
        let mut gains = Gains::default();
        while !frontier.next.is_empty() {
            // In slices, so that the plans not yet shared take little memory.
            for positions in std::mem::take(&mut frontier.next).chunks(4096) {
                let ask = |&position: &Position| {
                    Plan::ask(strategy, &mut Turn::new(rules, position, 0, 0), rules.need(position))
                };
                for (&position, plan) in positions.iter().zip(try_map(positions, ask)?) {
                    plan.gains(rules, rules.need(position), &mut gains);
                    gains.chances.iter().for_each(|&(gain, _)| frontier.wait_at(rules.after(position, gain)));
                    let fresh = plans.len() as u32;
                    places[rules.index(position)] = *plans.entry(plan).or_insert(fresh);
                }
            }
        }
        let mut plans: Vec<(Plan, u32)> = plans.into_iter().collect();
        plans.sort_by_key(|&(_, place)| place);
        Ok(Self { rules: *rules, plans: plans.into_iter().map(|(plan, _)| plan).collect(), by_position: Some(places) })
    }

    /// Keeps a single plan if the scores turn out not to matter.
    fn simplified(self) -> Self {
        let rules = self.rules;
        let asked = || {
            rules.positions().filter(|&position| !std::ptr::eq(self.plan(position), &self.plans[UNREACHED as usize]))
        };
        match asked().next().map(|widest| self.plan(widest)) {
            Some(widest) if asked().all(|position| self.plan(position).begins(widest, rules.need(position))) => {
                Self { rules, plans: vec![widest.clone()], by_position: None }
            }
            _ => self,
        }
    }
}

/// The positions found so far in which the strategy is to move.
struct Frontier<'a> {
    rules: &'a Rules,
    /// Every gain that some way of playing can make in a turn.
    any_gain: Vec<u32>,
    moving: Vec<bool>,
    waiting: Vec<bool>,
    next: Vec<Position>,
}

impl<'a> Frontier<'a> {
    fn new(rules: &'a Rules) -> Self {
        let is_total = sums_of(&rules.safe_faces().collect::<Vec<_>>(), rules.most_need());
        // The 0 among them is a person's pass, and makes the opening a position to move in.
        let mut any_gain: Vec<u32> = (0..rules.most_need()).filter(|&total| is_total[total as usize]).collect();
        any_gain.push(rules.bust_points());
        any_gain.sort_unstable();
        let unseen = vec![false; rules.positions().len()];
        let mut frontier = Self { rules, any_gain, moving: unseen.clone(), waiting: unseen, next: Vec::new() };
        frontier.wait_at(rules.opening());
        frontier
    }

    /// Adds all that can follow when the strategy ends a turn at `position`.
    fn wait_at(&mut self, position: Position) {
        let rules = self.rules;
        if rules.need(position) == 0 || std::mem::replace(&mut self.waiting[rules.index(position)], true) {
            return;
        }
        let theirs = position.swapped();
        for &gain in self.any_gain.iter().take_while(|&&gain| gain < rules.need(theirs)) {
            let mine = rules.after(theirs, gain).swapped();
            if !std::mem::replace(&mut self.moving[rules.index(mine)], true) {
                self.next.push(mine);
            }
        }
    }
}

/// The rules of a match, if both policies were made for the same ones.
pub(super) fn shared_rules([player, opponent]: [&Policy; 2]) -> Result<&Rules> {
    if player.rules != opponent.rules {
        return Err(Error::Setting("the policies were made for different rules".into()));
    }
    Ok(&player.rules)
}

impl Players for [&Policy; 2] {
    #[inline]
    fn choose(&mut self, seat: Seat, turn: &Turn) -> Result<Choice> {
        self[seat as usize].choice(turn)
    }
}
