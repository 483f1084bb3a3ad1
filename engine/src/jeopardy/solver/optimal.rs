//! Perfect play, and the best response to a known opponent, by policy iteration.
//!
//! Each layer's plans are valued exactly by a linear solve, and then improved against those values,
//! until no turn can be played better. That is Bellman's condition, so the plans are then optimal.
//! With wipes, the same is done once more around the whole: the layers are solved for given values of
//! the anchors, and the anchors are valued exactly under the plans that result.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use super::chain::{Chain, add_scaled};
use super::layers::{Next, Node};
use super::sweep::{Odds, Sweep, beats};
use super::values::Values;
use super::wipes;
use crate::jeopardy::play::PastGoal;
use crate::jeopardy::policy::{Binder, Gains, NEGLIGIBLE, Plan, Playbook, Policy, Walker};
use crate::jeopardy::rules::{Detail, Ending, Rules, Seat, Spot};
use crate::run::try_map;
use crate::{Error, Result, Watcher};

/// Improving both sides at once is quickest, but could go round in circles. After this many
/// rounds the player waits for the opponent to settle, which always ends (Hoffman and Karp, 1966).
const EAGER_ROUNDS: u64 = 12;

const MOST_ROUNDS: u64 = 500;

/// A game with wipes takes about this many passes over its layers, and is given up after the most.
const USUAL_PASSES: u64 = 7;
const MOST_PASSES: u64 = 60;

/// An anchor has settled when it moves by less than this, relatively: the rounding of one pass.
const SETTLED: f64 = 2e-13;

/// The best choice in every position. As a [`Strategy`](crate::jeopardy::Strategy) it plays them. In a tie
/// it holds, and takes the earliest option.
///
/// With one player, the best is what takes the fewest turns. With three or more it is the best for two,
/// played against the highest of the other scores.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) values: Values,
    pub(super) book: Arc<Playbook>,
}

impl Solution {
    /// Solves the game for perfect players.
    pub fn optimal(rules: &Rules, watcher: &dyn Watcher) -> Result<Self> {
        rules.check_perfect()?;
        Self::solve(rules, None, watcher)
    }

    /// Finds the play with the best chance against `opponent`, in a game for two.
    pub fn best_response(opponent: &Policy, watcher: &dyn Watcher) -> Result<Self> {
        opponent.rules().check_response()?;
        Self::solve(opponent.rules(), Some(opponent), watcher)
    }

    /// Roughly the nanoseconds that [`Solution::optimal`] takes on one thread, judged from the size of
    /// the problem alone. `None` if it is past the limits.
    pub fn cost(rules: &Rules) -> Option<u64> {
        let passes = if rules.has_wipes() { USUAL_PASSES } else { 1 };
        Some(rules.check_optimisable("").ok()? as u64 * 3 * passes)
    }

    /// The rules that it solves.
    pub fn rules(&self) -> &Rules {
        &self.values.rules
    }

    fn solve(rules: &Rules, opponent: Option<&Policy>, watcher: &dyn Watcher) -> Result<Self> {
        let guess = Plan::of_thresholds(rules.stages().iter().map(|_| rules.break_even() / rules.unit()));
        let mut blank = Playbook::new(rules, PastGoal::AskedBeforeReply, Detail::Both, guess);
        let mut values = Values::new(rules)?;
        if rules.grid.has_replies() {
            values.solve_replies(&mut blank, opponent, watcher)?;
        }
        // The opponent's gains are worked out here, and not by every thread at once.
        opponent.into_iter().for_each(|opponent| _ = opponent.gains());
        let mut solver = Solver { values, opponent, watcher, benches: Mutex::default() };
        if !rules.has_wipes() {
            let book = Arc::new(solver.pass(blank, None, 0)?);
            return Ok(Self { values: solver.values, book });
        }
        let mut book = Arc::new(blank.clone());
        for pass in 0..MOST_PASSES {
            book = Arc::new(solver.pass(blank.clone(), Some(&book), pass)?);
            if solver.settle_anchors(&book)? && pass > 0 {
                return Ok(Self { values: solver.values, book });
            }
        }
        Err(Error::BeyondPrecision)
    }
}

struct Solver<'a> {
    values: Values,
    /// The opponent's play, where it is fixed.
    opponent: Option<&'a Policy>,
    watcher: &'a dyn Watcher,
    /// Those that no thread is using.
    benches: Mutex<Vec<Bench>>,
}

/// One thread's working memory.
struct Bench {
    nodes: Vec<Node>,
    /// For each of `nodes`.
    odds: Vec<Odds>,
    /// Those of its plan, where finding the plan has shown them.
    gains: Vec<Option<Gains>>,
    chain: Chain,
    sweep: Sweep,
    walker: Walker,
}

impl Solver<'_> {
    /// Solves every layer, and adds its plans to `book`. With wipes, it starts from an `earlier` pass.
    fn pass(&mut self, mut book: Playbook, earlier: Option<&Playbook>, pass: u64) -> Result<Playbook> {
        let (turns, mut binder) = (self.values.turns, Binder::default());
        let (layers, mut done) = (turns.layers() as u64, 0);
        let passes = if earlier.is_some() { USUAL_PASSES.max(pass + 1) } else { 1 };
        for mut wave in turns.waves() {
            done += wave.len() as u64;
            wave.retain(|&layer| !self.is_mirror_image(layer));
            // Until the anchors have been valued once, there is nothing to improve against.
            let improves = earlier.is_none() || pass > 0;
            let guess = |spot| earlier.map_or_else(|| book.plan(self.neighbour(spot)), |earlier| earlier.plan(spot));
            let parts: Vec<&[usize]> =
                wave.chunks(wave.len().div_ceil(4 * rayon::current_num_threads()).max(4)).collect();
            let solved = try_map(&parts, |layers| self.solve_layers(layers, guess, improves))?;
            for (node, odds, plan) in solved.into_iter().flatten() {
                self.values.odds[turns.index(node)] = odds;
                if self.opponent.is_none() {
                    self.values.odds[turns.index(Node { seat: node.seat.other(), ..node })] = odds;
                }
                if let Some(plan) = plan {
                    let place = binder.add(&mut book, plan);
                    book.turns.set(node.spot, place);
                }
            }
            self.watcher.progress(pass * layers + done, passes * layers);
        }
        Ok(book)
    }

    /// Between perfect players the seats are alike, so one layer also solves another with the seats swapped.
    fn is_mirror_image(&self, layer: usize) -> bool {
        let (turns, grid) = (self.values.turns, self.values.turns.grid);
        let spot = turns.layout.spot(&grid, layer);
        let is_second = if grid.ending == Ending::EqualTurns { !spot.reply } else { spot.mine < spot.theirs };
        self.opponent.is_none() && !grid.steals && is_second
    }

    /// A turn of the wave before, whose plan is a close guess.
    fn neighbour(&self, spot: Spot) -> Spot {
        let grid = self.values.turns.grid;
        match () {
            () if grid.steals => spot,
            () if !grid.is_solo() && spot.theirs + 1 < grid.span => Spot { theirs: spot.theirs + 1, ..spot },
            () => Spot { mine: (spot.mine + 1).min(grid.span - 1), ..spot },
        }
    }

    /// Returns each node with its odds, and with its plan unless that is the fixed opponent's.
    fn solve_layers<'p>(
        &self,
        layers: &[usize],
        guess: impl Fn(Spot) -> &'p Plan,
        improves: bool,
    ) -> Result<Vec<(Node, Odds, Option<Plan>)>> {
        let (benches, rules) = (|| self.benches.lock().unwrap_or_else(PoisonError::into_inner), &self.values.rules);
        let spare = benches().pop();
        let mut bench = spare.unwrap_or_else(|| Bench {
            nodes: Vec::new(),
            odds: Vec::new(),
            gains: Vec::new(),
            chain: Chain::default(),
            sweep: Sweep::new(rules),
            walker: Walker::new(rules),
        });
        let mut solved = Vec::new();
        for &layer in layers {
            self.values.turns.fill(layer, &mut bench.nodes);
            let mut plans: Vec<Cow<Plan>> = bench.nodes.iter().map(|node| Cow::Borrowed(guess(node.spot))).collect();
            bench.gains.clear();
            bench.gains.resize(plans.len(), None);
            self.solve_layer(&mut bench, &mut plans, improves)?;
            solved.extend(
                bench
                    .nodes
                    .iter()
                    .zip(&bench.odds)
                    .zip(plans)
                    .map(|((&node, &odds), plan)| (node, odds, self.fixed(node).is_none().then(|| plan.into_owned()))),
            );
        }
        benches().push(bench);
        Ok(solved)
    }

    fn fixed(&self, node: Node) -> Option<&Policy> {
        self.opponent.filter(|_| node.seat == Seat::Opponent)
    }

    fn solve_layer(&self, bench: &mut Bench, plans: &mut [Cow<Plan>], improves: bool) -> Result<()> {
        for round in 0..MOST_ROUNDS {
            if self.values.turns.layers() == 1 {
                self.watcher.progress(round, EAGER_ROUNDS.max(round + 1));
            }
            self.evaluate(bench, plans)?;
            if !improves {
                return Ok(());
            }
            let opponent_improved = self.opponent.is_none() && self.improve(bench, plans, Seat::Opponent);
            if opponent_improved && round >= EAGER_ROUNDS {
                continue;
            }
            if !self.improve(bench, plans, Seat::Player) && !opponent_improved {
                return Ok(());
            }
        }
        Err(Error::BeyondPrecision)
    }

    /// Works out the odds that the layer's plans give.
    fn evaluate(&self, Bench { nodes, odds, gains, chain, walker, .. }: &mut Bench, plans: &[Cow<Plan>]) -> Result<()> {
        let (turns, grid) = (&self.values.turns, &self.values.turns.grid);
        chain.reset(nodes.len());
        odds.clear();
        for ((&node, plan), known) in nodes.iter().zip(plans).zip(&*gains) {
            if self.watcher.should_stop() {
                return Err(Error::Stopped);
            }
            let (limits, need) = (grid.limits(node.spot, node.spot.reply), grid.need(node.spot));
            let gains = match self.fixed(node) {
                Some(opponent) => opponent.gains()(node.spot),
                None => Cow::Borrowed(known.as_ref().unwrap_or_else(|| walker.follow(plan, limits, need))),
            };
            let mut on_leaving = [0.0, self.turn_cost()];
            chain.push(turns.moves(node, &gains).map(|(next, chance)| {
                let place = next.place();
                if !matches!(next, Next::Inside(..)) {
                    add_scaled(&mut on_leaving, chance, self.values.of_next(node, next, None));
                }
                (place, chance)
            }));
            // The chain's values are all from the player's side.
            odds.push(node.seat.orient(on_leaving));
        }
        chain.solve_values(odds);
        for (node, odds) in nodes.iter().zip(odds) {
            *odds = node.seat.orient(*odds).map(|chance| if chance < NEGLIGIBLE { 0.0 } else { chance });
        }
        Ok(())
    }

    /// A player who is alone counts each turn against itself.
    fn turn_cost(&self) -> f64 {
        if self.values.turns.grid.is_solo() { 1.0 } else { 0.0 }
    }

    /// Gives `seat` the best plans against the present odds, and says whether that gained anything.
    fn improve(
        &self,
        Bench { nodes, odds, gains, sweep, walker, .. }: &mut Bench,
        plans: &mut [Cow<Plan>],
        seat: Seat,
    ) -> bool {
        let mut improved = false;
        for (place, (&node, plan)) in nodes.iter().zip(plans).enumerate().filter(|(_, (node, _))| node.seat == seat) {
            self.values.sweep(sweep, node, 0, Some(odds));
            let (best, [wins, losses]) = (sweep.plan(Some(walker)), sweep.start());
            improved |= beats([wins, losses + self.turn_cost()], odds[place]) && best != **plan;
            gains[place] = self.values.rules.has_options().then(|| walker.gains().clone());
            *plan = Cow::Owned(best);
        }
        improved
    }

    /// Gives the anchors the values that `book` leads to, and says whether they had them already.
    fn settle_anchors(&mut self, book: &Arc<Playbook>) -> Result<bool> {
        let Values { turns, odds, anchors, .. } = &mut self.values;
        let nodes = turns.anchors();
        let reached = nodes.iter().map(|&node| odds[turns.index(node)]);
        let is_close =
            |(a, b): (Odds, &Odds)| (0..2).all(|side| (a[side] - b[side]).abs() <= SETTLED * a[side].max(1e-3));
        if reached.clone().zip(&*anchors).all(is_close) {
            return Ok(true);
        }
        // What one pass moved an anchor by is gained again at every later wipe.
        let moved =
            reached.zip(&*anchors).zip(&nodes).map(|((a, b), node)| node.seat.orient([a[0] - b[0], a[1] - b[1]]));
        let (mut moved, player) = (moved.collect::<Vec<_>>(), Policy::of(Arc::clone(book)));
        let gains = [player.gains(), self.opponent.unwrap_or(&player).gains()];
        wipes::chain(turns, |seat, spot| gains[seat as usize](spot), self.watcher)?.solve_values(&mut moved);
        for ((anchor, moved), node) in anchors.iter_mut().zip(moved).zip(&nodes) {
            add_scaled(anchor, 1.0, node.seat.orient(moved));
            *anchor = if turns.grid.is_solo() { [1.0, anchor[1]] } else { anchor.map(|chance| chance.clamp(0.0, 1.0)) };
        }
        Ok(false)
    }
}
