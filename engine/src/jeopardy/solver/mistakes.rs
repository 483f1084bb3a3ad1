//! Where a policy departs from a solution: how often it comes there, and what that costs.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::advice::shortfall;
use super::flow::{Flow, first_chances};
use super::layers::Node;
use super::moment::Moment;
use super::optimal::Solution;
use super::sweep::Sweep;
use crate::jeopardy::policy::{ANY, Plan, Policy, Tactics, TurnState, Walker};
use crate::jeopardy::rules::{Limits, Seat};
use crate::run::map_range_with;
use crate::{Error, Figures, Measure, Result, Watcher};

/// What a policy does where the solution does otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    /// It holds too early.
    Holds,
    /// It rolls too long.
    Rolls,
    /// It sets too many dice aside. This and the next two are of the throw that follows, and gather all that it may show.
    KeepsMore,
    /// It sets too few aside.
    KeepsFewer,
    /// It sets as many aside, for fewer points.
    KeepsOthers,
}

/// One wrong choice in one position.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mistake {
    /// The position.
    pub moment: Moment,
    /// What is done wrong.
    pub slip: Slip,
    /// The mean number of times in a game.
    pub visits: f64,
    /// Of one visit, with the solution playing on.
    pub cost: f64,
}

impl Solution {
    /// Its win rates against the opponent that it was made for, or alone its mean number of turns.
    pub fn figures(&self) -> Figures<f64> {
        let (turns, rules) = (&self.values.turns, self.rules());
        let odds =
            |seat: Seat| seat.orient(self.values.odds[turns.index(Node { seat, spot: rules.grid.first_spot() })]);
        if rules.players() == 1 {
            return [(Measure::MeanTurns, odds(Seat::Player)[1])].into();
        }
        let ([first, second], chances) =
            ([Seat::Player, Seat::Opponent].map(|seat| self.value(odds(seat))), first_chances(rules));
        [
            (Measure::WinRate, chances[0] * first + chances[1] * second),
            (Measure::WinRateFirst, first),
            (Measure::WinRateSecond, second),
        ]
        .into()
    }

    /// Every mistake of the first policy, where this is the best play against the second.
    pub fn mistakes(&self, policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Vec<Mistake>> {
        let (flow, rules) = (Flow::of(policies, watcher)?, self.rules());
        let turns = flow.turns.layout.spots(rules.grid).map(|spot| Node { seat: Seat::Player, spot });
        let turns = turns.map(|node| (node, flow.visits[flow.turns.index(node)]));
        // In a reply, only the dice to keep are chosen.
        let replies = flow.replies().filter(|(node, _)| node.seat == Seat::Player && rules.has_options());
        let visited: Vec<(Node, f64)> =
            turns.chain(replies).map(|(node, it)| (node, flow.blend(it))).filter(|it| it.1 > 0.0).collect();

        let done = AtomicU64::new(0);
        let of_turn = |(sweep, walker): &mut (Sweep, Walker), at: usize| {
            let (node, visits) = visited[at];
            watcher.progress(done.fetch_add(1, Relaxed), visited.len() as u64);
            (!watcher.should_stop()).then(|| self.mistakes_in(node, visits, policies[0], sweep, walker))
        };
        let found = map_range_with(visited.len(), || (Sweep::new(rules), Walker::new(rules)), of_turn);
        Ok(found.into_iter().collect::<Option<Vec<_>>>().ok_or(Error::Stopped)?.into_iter().flatten().collect())
    }

    fn mistakes_in(
        &self,
        node: Node,
        visits: f64,
        policy: &Policy,
        sweep: &mut Sweep,
        walker: &mut Walker,
    ) -> Vec<Mistake> {
        let (rules, values, plan) = (self.rules(), &self.values, policy.book.plan(node.spot));
        let mut trail = Trail { tactics: (plan, policy.book.limits(node.spot)), states: Vec::new() };
        walker.walk(&mut trail, rules.grid.need(node.spot), plan.counts_rolls());
        values.sweep(sweep, node, trail.states.iter().map(|(at, ..)| at.total).max().unwrap_or(0), None);

        // By total, stage and slip: the visits in one turn, and what they lose.
        let (mut sums, mut best) = (BTreeMap::<_, (f64, f64)>::new(), Vec::new());
        for (at, visits, hold) in trail.states {
            let mut add = |slip, visits: f64, cost: f64| {
                if visits * cost > 0.0 {
                    let sum = sums.entry((at.total, at.stage, slip)).or_default();
                    *sum = (sum.0 + visits, sum.1 + visits * cost);
                }
            };
            let (held, rolls) = (values.after(node, at.total, None), visits * (1.0 - hold));
            match sweep.holds(at) {
                true if rolls > 0.0 => add(Slip::Rolls, rolls, shortfall(held, sweep.roll(at))),
                false if hold > 0.0 => add(Slip::Holds, visits * hold, shortfall(sweep.roll(at), held)),
                _ => {}
            }
            let stage = &rules.stages()[at.stage];
            if rolls == 0.0 || stage.forks == 0 {
                continue;
            }
            sweep.best_picks(at, &mut best);
            for (place, (fork, &best)) in stage.forks().iter().zip(&best).enumerate() {
                let (best, pick) = (&fork.options[usize::from(best)], plan.picks(at).get(place).copied().unwrap_or(0));
                let taken = if pick == ANY {
                    &fork.options[..]
                } else {
                    std::slice::from_ref(&fork.options[usize::from(pick)])
                };
                for option in taken {
                    let slip = [Slip::KeepsFewer, Slip::KeepsOthers, Slip::KeepsMore]
                        [(1 + option.kept.cmp(&best.kept) as i8) as usize];
                    add(
                        slip,
                        rolls * fork.weight / stage.ways / taken.len() as f64,
                        shortfall(sweep.take(at, best), sweep.take(at, option)),
                    );
                }
            }
        }
        let mistake = |((total, stage, slip), (times, loss))| {
            let moment = Moment::new(rules, node.spot, TurnState { stage, total, rolls: 0 });
            Mistake { moment, slip, visits: visits * times, cost: loss / times }
        };
        sums.into_iter().map(mistake).filter(|it| it.visits * it.cost > 0.0).collect()
    }
}

/// Follows a plan, and notes each state with its visits and the share of them that hold.
struct Trail<'a> {
    tactics: (&'a Plan, Limits),
    states: Vec<(TurnState, f64, f64)>,
}

impl Tactics for Trail<'_> {
    fn hold_chance(&mut self, at: TurnState) -> f64 {
        self.tactics.hold_chance(at)
    }

    fn picks(&mut self, at: TurnState) -> &[u8] {
        self.tactics.picks(at)
    }

    fn visit(&mut self, at: TurnState, visits: f64, hold: f64) {
        self.states.push((at, visits, hold));
    }
}
