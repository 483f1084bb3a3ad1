//! The best picks in one part.
//!
//! With loops, that is policy iteration: solve the picks as they stand, change each that can be bettered, and go on
//! until none can. Values that no pick can better may still be wrong where a player can stall, so the last step checks
//! that each player who wants the game to end can make it go on to its end.

use super::Values;
use super::cycle::{Cycle, SETTLED};
use super::fixed_point::{Goal, settle};
use crate::scripted::Rules;
use crate::scripted::graph::{Graph, Kind, Node, Part, whittle};
use crate::scripted::policy::{Pick, Picked};
use crate::{Error, Result, Watcher};

/// Options whose values are closer than this are equally good.
const TIE: f64 = 1e-11;
/// A difference below this share of a value may be rounding.
const ROUNDING: f64 = 1e-13;
/// All the players change their picks together for so many rounds. That may go in circles, so then they take turns.
const ROUNDS_TOGETHER: usize = 20;
const MOST_ROUNDS: usize = 1000;

/// How close to a value another must be to tie with it.
pub fn tie_at(value: f64) -> f64 {
    TIE.max(ROUNDING * value.abs())
}

/// What a player is after.
#[derive(Clone, Copy)]
pub struct Role {
    /// The place of the values that matter to it.
    pub lane: usize,
    /// 1 if it wants them high, and -1 if low.
    pub sign: f64,
}

pub struct Problem<'a> {
    pub rules: &'a Rules,
    pub graph: &'a Graph,
    /// For each player. One without a role keeps to the picks that it is given.
    pub roles: Vec<Option<Role>>,
    /// Each has the values of one player.
    pub lanes: Vec<(usize, Values)>,
    pub watcher: &'a dyn Watcher,
}

impl Problem<'_> {
    /// What a game that never ends is worth. For one who plays alone, nothing is worse.
    fn endless(&self) -> f64 {
        match self.rules.players() {
            1 => f64::NEG_INFINITY * self.rules.direction() as f64,
            players => 1.0 / players as f64,
        }
    }

    #[inline(always)]
    fn role(&self, node: Node) -> Option<Role> {
        self.roles[self.graph.mover(node)?]
    }

    /// The worth of each option to the player who has this role.
    #[inline(always)]
    fn worths(&self, node: Node, role: Role) -> impl Iterator<Item = f64> + Clone {
        let (shape, targets) = self.graph.edges(node);
        let values = &self.lanes[role.lane].1;
        targets.iter().zip(&shape.gains).map(move |(&next, gain)| role.sign * (gain + values.get(next)))
    }

    /// The first of the best options, and its worth.
    #[inline(always)]
    fn best(&self, node: Node, role: Role) -> (usize, f64) {
        let better = |best: (usize, f64), own: (usize, f64)| if own.1 > best.1 { own } else { best };
        self.worths(node, role).enumerate().fold((0, f64::NEG_INFINITY), better)
    }

    /// The places of the options that are as good as the best, to within a `slack`.
    #[inline(always)]
    fn tied(&self, node: Node, role: Role, slack: f64) -> impl Iterator<Item = usize> {
        let (_, best) = self.best(node, role);
        let least = (best - tie_at(best).max(slack)).max(f64::MIN);
        self.worths(node, role).enumerate().filter(move |&(_, worth)| worth >= least).map(|(place, _)| place)
    }

    #[inline(always)]
    fn value(&self, node: Node, pick: Pick, values: &Values) -> f64 {
        self.graph.gain(node, pick) + self.graph.mean(node, pick, |next| values.get(next))
    }

    /// Finds the part's values, and changes the picks of those who have roles.
    pub fn solve(&self, part: &Part, picks: &mut [Pick]) -> Result<()> {
        if !part.anchors.is_empty() {
            return Loops { problem: self, part, picks, in_play: part.nodes.clone().collect() }.solve();
        }
        for (node, pick) in part.nodes.clone().zip(picks) {
            if let Some(role) = self.role(node) {
                *pick = Pick::option(self.tied(node, role, 0.0).next().unwrap_or(0));
            }
            for (player, values) in &self.lanes {
                let value = match self.graph.kind(node) {
                    Kind::End(scores) => scores.worth(self.rules, *player),
                    _ => self.value(node, *pick, values),
                };
                values.set(node, value);
            }
        }
        Ok(())
    }
}

struct Loops<'a> {
    problem: &'a Problem<'a>,
    part: &'a Part,
    picks: &'a mut [Pick],
    /// All the nodes but those from which one who plays alone cannot be sure to finish.
    in_play: Vec<Node>,
}

impl Loops<'_> {
    fn solve(&mut self) -> Result<()> {
        let problem = self.problem;
        let is_alone = problem.rules.players() == 1;
        // With more, a tie is broken for one player and changes what the others get.
        let is_zero_sum = problem.lanes.len() == 1;
        if is_alone {
            self.drop_the_hopeless();
        }
        if is_zero_sum {
            self.warm_up()?;
        }
        if is_alone {
            self.secure(f64::INFINITY);
        }
        for round in 0..MOST_ROUNDS {
            let error = self.evaluate()?;
            if self.improve(if is_zero_sum { 2.0 * error } else { TIE.max(2.0 * error) }, round) {
                continue;
            }
            let before = self.picks.to_vec();
            self.each_choice(|problem, node, role, pick| {
                *pick = Pick::option(problem.tied(node, role, 2.0 * error).next().unwrap_or(0));
            });
            let stalled = self.secure(2.0 * error);
            if stalled.is_empty() && (is_zero_sum || *self.picks == before) {
                return Ok(());
            } else if !stalled.is_empty() {
                self.picks.copy_from_slice(&before);
                self.stall(&stalled, 2.0 * error);
            }
        }
        Err(Error::too_large(
            "the game cannot be solved, since the best play does not settle: each player's change of plan makes another change too",
        ))
    }

    #[inline(always)]
    fn place(&self, node: Node) -> usize {
        (node - self.part.nodes.start) as usize
    }

    #[inline(always)]
    fn each_choice(&mut self, mut visit: impl FnMut(&Problem, Node, Role, &mut Pick)) {
        for &node in &self.in_play {
            if let Some(role) = self.problem.role(node) {
                visit(self.problem, node, role, &mut self.picks[(node - self.part.nodes.start) as usize]);
            }
        }
    }

    /// Takes out of play each node from which no play is sure to finish.
    fn drop_the_hopeless(&mut self) {
        let (problem, values) = (self.problem, &self.problem.lanes[0].1);
        loop {
            whittle(&mut self.in_play, |node| {
                let mut next = problem.graph.edges(node).1.iter().map(|&next| values.get(next).is_infinite());
                let is_hopeless = if problem.role(node).is_some() { next.all(|it| it) } else { next.any(|it| it) };
                if is_hopeless {
                    values.set(node, problem.endless());
                }
                is_hopeless
            });
            let stuck = self.secure(f64::INFINITY);
            if stuck.is_empty() {
                return;
            }
            stuck.iter().for_each(|&node| values.set(node, problem.endless()));
            self.in_play.retain(|&node| values.get(node).is_finite());
        }
    }

    /// Value iteration proves nothing, but it is the quickest way to picks that need no change.
    fn warm_up(&mut self) -> Result<()> {
        let (problem, values) = (self.problem, &self.problem.lanes[0].1);
        let anchors: Vec<Node> =
            self.part.anchors.iter().copied().filter(|&node| values.get(node).is_finite()).collect();
        let mut sweep = |at_anchors: &mut [f64]| {
            values.set_all(&anchors, at_anchors);
            for &node in &self.in_play {
                let pick = &mut self.picks[(node - self.part.nodes.start) as usize];
                let Some(role) = problem.role(node) else {
                    values.set(node, problem.value(node, *pick, values));
                    continue;
                };
                let (place, worth) = problem.best(node, role);
                *pick = Pick::option(place);
                values.set(node, role.sign * worth);
            }
            at_anchors.copy_from_slice(&values.at(&anchors));
        };
        let start = if problem.rules.players() == 1 { 0.0 } else { problem.endless() };
        let goal = Goal { is_met: SETTLED, patience: 20 + anchors.len().min(80) };
        let residual = settle(&mut vec![start; anchors.len()], goal, &mut sweep, problem.watcher)?;
        if residual.most > 1e-6 * residual.most_value || problem.rules.players() > 1 && residual.most_value > 2.0 {
            self.in_play.iter().for_each(|&node| values.set(node, start));
        }
        Ok(())
    }

    /// Solves the picks as they stand, and gives a bound on the error.
    fn evaluate(&self) -> Result<f64> {
        let problem = self.problem;
        let cycle = Cycle::new(problem.graph, self.part, self.picks, &self.in_play, problem.watcher);
        if problem.rules.players() == 1 && !cycle.trapped.is_empty() {
            // The picks finished before they were bettered, so this loop must pay.
            let reason = "the score has no best value, since a loop here betters it as often as the player likes";
            return Err(problem.graph.fault_at(cycle.trapped[0], reason));
        }
        let mut error = 0.0_f64;
        for (_, values) in &problem.lanes {
            cycle.trapped.iter().for_each(|&node| values.set(node, problem.endless()));
            error = error.max(cycle.solve(values)?);
        }
        Ok(error)
    }

    /// Changes picks that are more than a `slack` short of the best, and says whether there were any.
    fn improve(&mut self, slack: f64, round: usize) -> bool {
        let mut changes: Vec<(Option<usize>, Node, Pick)> = Vec::new();
        self.each_choice(|problem, node, role, pick| {
            let (place, best) = problem.best(node, role);
            let own = role.sign * problem.value(node, *pick, &problem.lanes[role.lane].1);
            if best - own > slack.max(ROUNDING * best.abs()) {
                changes.push((problem.graph.mover(node), node, Pick::option(place)));
            }
        });
        let last_mover = changes.iter().map(|&(mover, ..)| mover).max();
        for &(_, node, pick) in
            changes.iter().filter(|&&(mover, ..)| round < ROUNDS_TOGETHER || Some(mover) == last_mover)
        {
            self.picks[self.place(node)] = pick;
        }
        !changes.is_empty()
    }

    /// Whether the player who moves here would rather that the game never ended.
    fn stalls(&self, node: Node, role: Role, slack: f64) -> bool {
        role.sign * (self.problem.lanes[role.lane].1.get(node) - self.problem.endless()) < -TIE.max(slack)
    }

    /// Lets each player who wants an end take a tied option that leads towards one, unless the pick already does. It
    /// gives the nodes from which the others can keep the game going at no cost.
    fn secure(&mut self, slack: f64) -> Vec<Node> {
        let (problem, first) = (self.problem, self.part.nodes.start);
        let is_indifferent = |node| {
            problem.rules.players() > 1
                && problem
                    .lanes
                    .iter()
                    .all(|(_, values)| (values.get(node) - problem.endless()).abs() <= TIE.max(slack))
        };
        let mut is_safe = vec![false; self.picks.len()];
        let mut left = self.in_play.clone();
        for may_change in [false, true] {
            whittle(&mut left, |node| {
                let (own, targets) = (self.place(node), problem.graph.edges(node).1);
                let safe = |next: Node| {
                    if next < first {
                        problem.lanes[0].1.get(next).is_finite()
                    } else {
                        is_safe[(next - first) as usize]
                    }
                };
                let follows_safely = || problem.graph.next(node, self.picks[own]).iter().any(|&next| safe(next));
                is_safe[own] = match problem.role(node) {
                    _ if is_indifferent(node) => true,
                    None => follows_safely(),
                    Some(role) if self.stalls(node, role, slack) => {
                        problem.tied(node, role, slack).all(|place| safe(targets[place]))
                    }
                    Some(_) if matches!(self.picks[own].read(), Picked::Option(_)) && follows_safely() => true,
                    Some(role) => {
                        let found = problem.tied(node, role, slack).find(|&place| may_change && safe(targets[place]));
                        found.inspect(|&place| self.picks[own] = Pick::option(place)).is_some()
                    }
                };
                is_safe[own]
            });
        }
        left
    }

    /// Lets those who gain by it keep the game among these nodes.
    fn stall(&mut self, nodes: &[Node], slack: f64) {
        for &node in nodes {
            let Some(role) = self.problem.role(node) else { continue };
            let (_, targets) = self.problem.graph.edges(node);
            let stays = |&place: &usize| nodes.binary_search(&targets[place]).is_ok();
            if let Some(place) = self.problem.tied(node, role, slack).find(stays) {
                self.picks[self.place(node)] = Pick::option(place);
            }
        }
    }
}
