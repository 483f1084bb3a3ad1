//! What the start of each turn is worth, and so what is at stake within one.

use std::sync::Arc;

use super::chain::{Chain, add_scaled};
use super::layers::{Next, Node, Turns};
use super::odds::{LOST, Odds, Side, WON, noise};
use super::replies::Replies;
use super::turn_solver::{Stakes, TurnSolver};
use crate::jeopardy::policy::{Gains, NEGLIGIBLE, PickStore};
use crate::jeopardy::rules::Rules;
use crate::run::{Spares, try_map};
use crate::simd::Floats;
use crate::{Error, Result, Watcher};

/// All odds are the mover's, less the mover's [baseline](Values::baseline).
#[derive(Clone, Debug)]
pub(super) struct Values {
    pub rules: Rules,
    pub turns: Turns,
    /// By [`Turns::index`].
    pub odds: Vec<Odds>,
    /// What a wipe is taken to lead to, by [`Turns::anchor`].
    pub anchors: Vec<Odds>,
    /// The player's, by [`Turns::order`].
    pub baselines: [Odds; 2],
    pub replies: Replies,
    solvers: Arc<(Spares<TurnSolver>, Arc<PickStore>)>,
}

impl Values {
    pub fn new(rules: &Rules, replies: Replies) -> Self {
        let turns = Turns::new(rules.grid);
        Self {
            rules: rules.clone(),
            turns,
            odds: vec![[0.0; 2]; turns.len()],
            anchors: vec![[0.0; 2]; if rules.has_wipes() { turns.anchors().len() } else { 0 }],
            baselines: [[0.0; 2]; 2],
            replies,
            solvers: Arc::default(),
        }
    }

    /// Nothing, unless the game has wipes. Such a game can start afresh so often that most of its positions have the
    /// same odds to sixteen digits. So they are counted from those of a fresh start, and keep their differences.
    #[inline]
    pub fn baseline(&self, node: Node) -> Odds {
        match self.anchors.is_empty() || self.turns.grid.is_replying(node.spot) {
            true => [0.0; 2],
            false => node.seat.orient(self.baselines[self.turns.order(node)]),
        }
    }

    /// The mover's odds, with the baseline added back.
    pub fn whole_odds(&self, node: Node) -> Odds {
        let mut odds = match self.turns.grid.is_replying(node.spot) {
            true => self.replies.odds(node),
            false => self.odds[self.turns.index(node)],
        };
        add_scaled(&mut odds, 1.0, self.baseline(node));
        odds
    }

    /// The side by which the turn at `node` is played.
    pub fn side(&self, node: Node) -> Side {
        let [wins, losses] = self.whole_odds(node);
        if self.turns.grid.is_solo() || losses < wins { Side::Losses } else { Side::Wins }
    }

    /// What the turn at `node` is taken to be worth.
    pub fn worth(&self, node: Node) -> f64 {
        self.side(node).worth(self.odds[self.turns.index(node)])
    }

    /// The win rate that a worth within the turn at `node` stands for, or alone the turns, that one included.
    pub fn measured(&self, node: Node, worth: f64) -> f64 {
        let side = self.side(node);
        let worth = worth + side.worth(self.baseline(node));
        match side {
            _ if self.turns.grid.is_solo() => 1.0 - worth,
            Side::Wins => worth.clamp(0.0, 1.0),
            Side::Losses => (1.0 + worth).clamp(0.0, 1.0),
        }
    }

    /// The odds of the mover of `node` once its turn has led to `next`.
    #[inline(always)]
    pub fn of_next(&self, node: Node, next: Next) -> Odds {
        let turned = |next: Node, odds| node.seat.orient(next.seat.orient(odds));
        let mut whole = match next {
            Next::Inside(_, next) | Next::Outside(next) => return turned(next, self.odds[self.turns.index(next)]),
            Next::Back(next) => return turned(next, self.anchors[self.turns.anchor(next)]),
            Next::Reply(next) => turned(next, self.replies.odds(next)),
            Next::Won(_) => WON,
        };
        add_scaled(&mut whole, -1.0, self.baseline(node));
        whole
    }

    /// The odds of ending the turn at `node` with a gain.
    #[inline]
    pub fn after(&self, node: Node, gain: u32) -> Odds {
        match self.turns.grid.is_replying(node.spot) {
            true if gain >= self.turns.grid.need(node.spot) => WON,
            true => LOST,
            false => self.of_next(node, self.turns.after(node, gain)),
        }
    }

    /// The worth of that.
    pub fn held(&self, node: Node, gain: u32) -> f64 {
        self.side(node).worth(self.after(node, gain))
    }

    /// The odds of ending it with a wipe.
    pub fn after_wipe(&self, node: Node) -> Odds {
        match self.anchors.is_empty() || self.turns.grid.is_replying(node.spot) {
            true => LOST,
            false => self.of_next(node, self.turns.after_wipe(node)),
        }
    }

    /// A player who is alone counts each turn against itself.
    pub fn turn_cost(&self) -> f64 {
        if self.turns.grid.is_solo() { 1.0 } else { 0.0 }
    }

    /// Works out the odds of one layer, whose turns have these gains.
    pub fn evaluate<'g>(&mut self, layer: impl ExactSizeIterator<Item = (Node, &'g Gains)> + Clone, chain: &mut Chain) {
        let mut odds = Vec::with_capacity(layer.len());
        chain.reset(layer.len());
        for (node, gains) in layer.clone() {
            let mut on_leaving = [0.0, self.turn_cost()];
            chain.push(self.turns.moves(node, gains).map(|(next, chance)| {
                let place = next.place();
                if place.is_none() {
                    add_scaled(&mut on_leaving, chance, self.of_next(node, next));
                }
                (place, chance)
            }));
            // The chain's values are all from the player's side.
            odds.push(node.seat.orient(on_leaving));
        }
        chain.solve_values(&mut odds);
        for ((node, _), odds) in layer.zip(odds) {
            let flush = |chance: f64| if chance.abs() < NEGLIGIBLE { 0.0 } else { chance };
            self.odds[self.turns.index(node)] = node.seat.orient(odds).map(flush);
        }
    }

    /// Finds the best play in up to [`Floats::LANES`] turns, for totals up to `highest` at least, and lets `read` see it.
    pub fn solve_turns<T>(&self, nodes: &[Node], highest: u32, read: impl FnOnce(&mut TurnSolver) -> T) -> T {
        self.with_solver(|solver| {
            let stakes = nodes.iter().map(|&node| self.stakes(node)).collect();
            solver.run(stakes, highest, &|lane, held| self.fill(nodes[lane], lane, held));
            read(solver)
        })
    }

    /// Solves any number of turns. `read` is given the places among them of those in its lanes, and answers for each.
    pub fn solve_each<T: Send>(
        &self,
        nodes: &[Node],
        watcher: &dyn Watcher,
        read: impl Fn(&[usize], &mut TurnSolver) -> Vec<T> + Sync,
    ) -> Result<Vec<T>> {
        // A batch takes as long as its longest turn.
        let mut order: Vec<usize> = (0..nodes.len()).collect();
        order.sort_by_key(|&place| nodes[place].spot.mine);
        let batches: Vec<&[usize]> = order.chunks(Floats::LANES).collect();
        let answers = try_map(&batches, |places| {
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            let nodes: Vec<Node> = places.iter().map(|&place| nodes[place]).collect();
            Ok(self.solve_turns(&nodes, 0, |solver| read(places, solver)))
        })?;
        let mut answers: Vec<(&usize, T)> = order.iter().zip(answers.into_iter().flatten()).collect();
        answers.sort_by_key(|&(place, _)| place);
        Ok(answers.into_iter().map(|(_, answer)| answer).collect())
    }

    pub fn with_solver<T>(&self, work: impl FnOnce(&mut TurnSolver) -> T) -> T {
        let (spares, store) = &*self.solvers;
        spares.lend(|| TurnSolver::new(&self.rules, Arc::clone(store)), work)
    }

    fn stakes(&self, node: Node) -> Stakes {
        let (grid, side) = (&self.turns.grid, self.side(node));
        let ends = [self.after(node, grid.bust), self.after_wipe(node)];
        let mut limits = grid.limits(node.spot, false);
        if node.spot.reply {
            // No throw is worth making once holding loses less often than the safest throw does at once.
            let [bust, wipe] = ends.map(|odds| odds[1] + self.baseline(node)[1]);
            let risks = self.rules.stages().iter().map(|it| (it.bust * bust + it.wipe * wipe) / it.ways);
            let safe_score = self.replies.safe_score(node, risks.fold(1.0, f64::min));
            limits.most = limits.most.max((safe_score - node.spot.mine) as u32);
        }
        let [bust, wipe] = ends.map(|odds| side.worth(odds));
        let cancelling = if self.baseline(node) == [0.0; 2] { 0.0 } else { bust.abs() + wipe.abs() };
        Stakes { limits, bust, wipe, noise: noise(cancelling) }
    }

    /// Fills a lane of `held` with the worth [`after`](Self::after) each gain.
    fn fill(&self, node: Node, lane: usize, held: &mut [Floats]) {
        let (grid, side) = (&self.turns.grid, self.side(node));
        let need = (grid.need(node.spot) as usize).min(held.len());
        let mut filled = 0..0;
        // Gains from 1 to the goal lead to evenly spaced places in the table.
        if need > 2 && !grid.is_replying(node.spot) {
            let [first, second] = [1, 2].map(|gain| self.turns.next_turn(node, gain));
            let mut place = self.turns.index(first);
            let stride = self.turns.index(second).wrapping_sub(place);
            let half = node.seat.orient(first.seat.orient([0, 1]))[side as usize];
            let sign = side.worth([1.0; 2]);
            filled = 1..need;
            for held in &mut held[filled.clone()] {
                held.0[lane] = sign * self.odds[place][half];
                place = place.wrapping_add(stride);
            }
        }
        // Unless a reply follows, all gains that reach the goal are worth the same.
        let last = if node.spot.reply { held.len() - 1 } else { need.min(held.len() - 1) };
        for gain in (0..filled.start).chain(filled.end..=last) {
            held[gain].0[lane] = side.worth(self.after(node, gain as u32));
        }
        let won = held[last].0[lane];
        held[last..].iter_mut().for_each(|held| held.0[lane] = won);
        if grid.steals {
            // When the result is certain either way, holding at once could steal to and fro for ever.
            let patient_below = (self.rules.break_even() / self.rules.unit()) as usize;
            for held in held[..patient_below.min(need)].iter_mut().filter(|it| it.0[lane].abs() <= 2.0 * NEGLIGIBLE) {
                held.0[lane] -= 3.0 * NEGLIGIBLE;
            }
        }
    }
}
