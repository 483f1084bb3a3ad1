//! What a strategy does once it has reached the goal, or taken the lead in a reply.

use rustc_hash::FxHashSet;

use super::gains::{Tactics, Walker};
use super::picks::Picking;
use super::plan::{Plan, TurnState};
use super::playbook::Playbook;
use crate::Field;
use crate::jeopardy::play::{Choice, PastGoal, Turn};
use crate::jeopardy::rules::{Grid, HIGHEST_TOTAL, Limits, Rules, Spot};
use crate::jeopardy::strategy::Strategy;
use crate::run::map;

/// Whether a leader can get so far past the goal and still be overtaken, where no turn is likely to gain more than `longest`.
pub fn is_likely(grid: &Grid, reply: Spot, longest: u32) -> bool {
    (reply.theirs - grid.span) as u32 + grid.need(reply) <= longest
}

/// Whether it holds as soon as it leads, in every reply that another will follow.
pub fn holds_every_lead(rules: &Rules, strategy: &dyn Strategy) -> bool {
    if !rules.grid.has_several_replies() {
        return true;
    }
    let longest = rules.beyond_goal().unwrap_or(HIGHEST_TOTAL / 10);
    let scores: Vec<i32> = (0..rules.grid.span).rev().take(longest as usize).collect();
    let holds = map(&scores, |&mine| holds_every_lead_from(rules, strategy, mine, longest));
    !holds.contains(&false)
}

fn holds_every_lead_from(rules: &Rules, strategy: &dyn Strategy, mine: i32, longest: u32) -> bool {
    let grid = &rules.grid;
    let replies = (grid.span..).map(|theirs| Spot { mine, theirs, reply: true });
    // The totals below this are known to be held against any lead.
    let mut settled = 0;
    for spot in replies.take_while(|&spot| is_likely(grid, spot, longest)) {
        let least = grid.limits(spot, false).least;
        let end = least + rules.stages.widest + rules.stages.forced_run;
        let mut turn = Turn::at(rules, spot);
        for stage in (0..rules.stages().len()).filter(|&stage| !rules.stages()[stage].must_throw) {
            for total in least.max(settled)..end {
                (turn.stage, turn.total, turn.rolls) = (stage, total * rules.unit(), 1);
                if !turn.ask(strategy).is_ok_and(|choice| choice == Choice::Hold) {
                    return false;
                }
            }
        }
        let read = turn.take_read();
        if read.contains(Field::Rolls) {
            return false;
        }
        settled = if read.contains(Field::Opponent) { 0 } else { end };
    }
    true
}

impl Playbook {
    /// A turn that its play can lead to, and a total there that reaches the goal and is not held for sure. A win that
    /// is rolled away comes before a roll that a reply might justify.
    pub(crate) fn roll_past_goal(&self) -> Option<(Spot, u32)> {
        if self.past_goal != PastGoal::Asked {
            return None;
        }
        let grid = self.rules.grid;
        let is_asked = |spot: &Spot| self.turns.cells.len() == 1 || self.place(*spot) > 0;
        let turns = || self.rules.layout().spots(grid).rev().filter(is_asked);
        let replies =
            self.replies.layout.spots(grid).map(|spot| Spot { reply: true, ..spot }).filter(|_| self.builds_leads());
        let wins = turns().filter(|spot| !spot.reply);
        let mut walker = Walker::new(&self.rules);
        let mut seen = FxHashSet::default();
        let spots = wins.chain(turns().filter(|spot| spot.reply)).chain(replies);
        spots.filter(|&spot| seen.insert((self.place(spot), grid.limits(spot, false), spot.reply))).find_map(|spot| {
            let (plan, goal) = (self.plan(spot), grid.limits(spot, false).most);
            let mut watch = Watch { plan, limits: self.limits(spot), goal, found: None };
            walker.walk(&mut watch, grid.need(spot), plan.counts_rolls());
            Some((spot, watch.found?))
        })
    }
}

/// Follows a plan until it rolls on a total of `goal` or more.
struct Watch<'a> {
    plan: &'a Plan,
    limits: Limits,
    goal: u32,
    found: Option<u32>,
}

impl Tactics for Watch<'_> {
    fn hold_chance(&mut self, at: TurnState) -> f64 {
        let chance = self.plan.choice(at, self.limits).hold_chance();
        if at.total >= self.goal && chance < 1.0 {
            self.found.get_or_insert(at.total);
        }
        if self.found.is_some() { 1.0 } else { chance }
    }

    fn picks(&mut self, at: TurnState) -> Option<&Picking> {
        self.plan.picks(at)
    }
}
