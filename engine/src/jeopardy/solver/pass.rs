//! One pass of policy iteration over a game's layers, from the goal back to the start.
//!
//! Each layer's plans are valued exactly by a linear solve, and then improved against those values, until no
//! turn can be played better. That is Bellman's condition, so the plans are then optimal. The layers of a wave
//! do not depend on each other, so their turns are solved together.

use std::sync::Arc;

use super::chain::Chain;
use super::forecast::{Guess, forecast};
use super::layers::Node;
use super::plans::Cover;
use super::turn_solver::SolvedTurn;
use super::values::Values;
use crate::jeopardy::policy::{Binder, Gains, Ledger, Plan, Playbook, Policy, Walker};
use crate::jeopardy::rules::{Ending, Grid, Seat, Spot};
use crate::run::Spares;
use crate::{Error, Result, Watcher};

/// Improving both sides at once is quickest, but could go round in circles. After this many
/// rounds the player waits for the opponent to settle, which always ends (Hoffman and Karp, 1966).
const EAGER_ROUNDS: u64 = 12;

/// Only rounding can keep a layer from settling within this.
const MOST_ROUNDS: u64 = 500;

/// A forecast that is relatively this close has led to the same choices as the true odds would.
const AGREEMENT: f64 = 1e-10;

/// Whom the player meets.
#[derive(Clone, Copy)]
pub(super) enum Rival<'a> {
    Fixed(&'a Policy),
    /// A perfect player, who may have other prospects after a wipe.
    Perfect,
    /// A perfect player in the same place, so that a layer also solves the one with the seats swapped.
    Mirror,
}

pub(super) struct Pass<'a> {
    values: &'a mut Values,
    rival: Rival<'a>,
    watcher: &'a dyn Watcher,
    /// By seat, sheet and the mover's score: how the last turn solved is played, with any place that has in the book.
    /// The next has the same limits, and often the same best plan.
    latest: Vec<Option<(Play, Option<u32>)>>,
    walkers: Spares<Walker>,
}

#[derive(Clone)]
struct Play {
    /// `None` for the fixed opponent.
    plan: Option<Arc<Plan>>,
    gains: Arc<Gains>,
}

/// A turn that is being solved.
struct Trial {
    node: Node,
    play: Play,
}

/// The best plan for a turn against the present odds, where that is not the plan on trial.
struct Proposal {
    play: Play,
    /// Whether it gains more than rounding.
    is_better: bool,
}

impl<'a> Pass<'a> {
    pub fn new(values: &'a mut Values, rival: Rival<'a>, watcher: &'a dyn Watcher) -> Self {
        let [rows, _, sheets] = values.turns.layout.sizes;
        Self { values, rival, watcher, latest: vec![None; (2 * rows * sheets) as usize], walkers: Spares::default() }
    }

    /// Solves the layers whose player's turn `is_wanted`, and adds their plans to `book`, whose own are a first guess.
    /// Their gains go into any `ledger`.
    pub fn run(
        mut self,
        mut book: Playbook,
        mut ledger: Option<Ledger>,
        is_wanted: &dyn Fn(Spot) -> bool,
    ) -> Result<Policy> {
        let turns = self.values.turns;
        let spot = |layer: usize| turns.layout.spot(&turns.grid, layer);
        let is_solved = |layer: &usize| is_wanted(spot(*layer)) && !self.rival.mirrors(&turns.grid, spot(*layer));
        let waves: Vec<Vec<usize>> = turns.waves().map(|wave| wave.into_iter().filter(is_solved).collect()).collect();
        // A turn takes longer the more totals it has, and something at any score.
        let work = |wave: &[usize]| -> u64 {
            let totals = |spot: Spot| 3 * turns.grid.span - spot.mine - spot.theirs;
            wave.iter().map(|&layer| totals(spot(layer)) as u64).sum()
        };
        let total = waves.iter().map(|wave| work(wave)).sum();

        let mut binder = Binder::default();
        let mut done = 0;
        for wave in &waves {
            let layers = wave.iter().map(|&layer| self.first_trials(layer, &book)).collect();
            for Trial { node, play } in self.settle(layers)? {
                if let Rival::Mirror = self.rival {
                    let image = Node { seat: node.seat.other(), ..node };
                    self.values.odds[turns.index(image)] = self.values.odds[turns.index(node)];
                }
                let Some(plan) = &play.plan else { continue };
                let row = self.row(node);
                let mut place =
                    self.latest[row].take().filter(|(last, _)| last.plan == play.plan).and_then(|last| last.1);
                if node.seat == Seat::Player || matches!(self.rival, Rival::Mirror) {
                    let place = *place.get_or_insert_with(|| binder.add(&mut book, plan.clone()));
                    book.turns.set(node.spot, place);
                    ledger.iter_mut().for_each(|ledger| ledger.note(node.spot, &play.gains));
                }
                self.latest[row] = Some((play, place));
            }
            done += work(wave);
            self.watcher.progress(done, total);
        }
        Ok(Policy::with_ledger(book, ledger))
    }

    fn first_trials(&self, layer: usize, book: &Playbook) -> Vec<Trial> {
        let trial = |node: Node| {
            let play = match (self.fixed(node), &self.latest[self.row(node)]) {
                (Some(opponent), _) => Play { plan: None, gains: opponent.gains()(node.spot).into_owned().into() },
                (None, Some((play, _))) => play.clone(),
                (None, None) => self.play(book.plan(node.spot).clone(), node),
            };
            Trial { node, play }
        };
        self.values.turns.nodes(layer).map(trial).collect()
    }

    /// Values and improves the layers by turns, and returns all their trials once none improves.
    fn settle(&mut self, mut open: Vec<Vec<Trial>>) -> Result<Vec<Trial>> {
        let rules = &self.values.rules;
        let can_forecast = rules.compiled().has_forks() && !rules.steals() && !rules.grid.is_solo();
        let mut settled = if can_forecast { self.settle_at_once(&mut open)? } else { Vec::new() };
        let mut chain = Chain::default();
        for round in 0..MOST_ROUNDS {
            if self.values.turns.layers() == 1 {
                self.watcher.progress(round, EAGER_ROUNDS.max(round + 1));
            }
            open.iter().for_each(|layer| self.evaluate(layer, &mut chain));
            let mut proposals = self.propose(&open)?.into_iter();
            for mut layer in std::mem::take(&mut open) {
                let proposals = proposals.by_ref().take(layer.len()).collect();
                if adopt(&mut layer, proposals, round >= EAGER_ROUNDS) {
                    open.push(layer)
                } else {
                    settled.extend(layer)
                }
            }
            if open.is_empty() {
                return Ok(settled);
            }
        }
        Err(Error::BeyondPrecision)
    }

    /// Plans each layer once, for odds that are forecast. Plans that then have those very odds meet Bellman's condition.
    /// It returns their trials, and leaves the other layers `open`.
    fn settle_at_once(&mut self, open: &mut Vec<Vec<Trial>>) -> Result<Vec<Trial>> {
        let mut chain = Chain::default();
        open.iter().for_each(|layer| self.evaluate(layer, &mut chain));
        let guess = |trial: &Trial| Guess::new(trial.node, trial.play.plan.is_some(), &trial.play.gains);
        let guesses = open.iter().map(|layer| [guess(&layer[0]), guess(&layer[1])]).collect();
        forecast(self.values, guesses, self.watcher)?;

        let proposals = self.propose(open)?;
        for (trial, proposal) in open.iter_mut().flatten().zip(proposals) {
            if let Some(Proposal { play, .. }) = proposal {
                trial.play = play;
            }
        }
        let is_as_forecast = |layer: &mut Vec<Trial>| {
            let forecast = [0, 1].map(|place| self.values.worth(layer[place].node));
            self.evaluate(layer, &mut chain);
            let is_close =
                |(trial, worth): (&Trial, f64)| (self.values.worth(trial.node) / worth - 1.0).abs() < AGREEMENT;
            layer.iter().zip(forecast).all(is_close)
        };
        Ok(open.extract_if(.., is_as_forecast).flatten().collect())
    }

    fn evaluate(&mut self, layer: &[Trial], chain: &mut Chain) {
        self.values.evaluate(layer.iter().map(|trial| (trial.node, &*trial.play.gains)), chain);
    }

    /// Any proposal for each trial of the layers.
    fn propose(&self, layers: &[Vec<Trial>]) -> Result<Vec<Option<Proposal>>> {
        let free: Vec<&Trial> = layers.iter().flatten().filter(|trial| trial.play.plan.is_some()).collect();
        let nodes: Vec<Node> = free.iter().map(|trial| trial.node).collect();
        let proposals = self.values.solve_each(&nodes, self.watcher, |places, solver| {
            let plans = solver.plans(Cover::OwnPlay).into_iter().enumerate();
            plans.map(|(lane, plan)| self.proposal(free[places[lane]], plan, solver.turn(lane))).collect()
        })?;
        let mut proposals = proposals.into_iter();
        Ok(layers.iter().flatten().map(|trial| trial.play.plan.as_ref().and_then(|_| proposals.next()?)).collect())
    }

    fn proposal(&self, trial: &Trial, plan: Plan, turn: SolvedTurn) -> Option<Proposal> {
        if trial.play.plan.as_deref() == Some(&plan) {
            return None;
        }
        let is_better = turn.shortfall(turn.start() - self.values.turn_cost(), self.values.worth(trial.node)) > 0.0;
        Some(Proposal { play: self.play(plan, trial.node), is_better })
    }

    fn play(&self, plan: Plan, Node { spot, .. }: Node) -> Play {
        let rules = &self.values.rules;
        let follow = |walker: &mut Walker| {
            walker.follow(&plan, rules.grid.limits(spot, spot.reply), rules.grid.need(spot)).clone()
        };
        let gains = self.walkers.lend(|| Walker::new(rules), follow).into();
        Play { plan: Some(plan.into()), gains }
    }

    fn fixed(&self, node: Node) -> Option<&'a Policy> {
        match self.rival {
            Rival::Fixed(opponent) if node.seat == Seat::Opponent => Some(opponent),
            _ => None,
        }
    }

    /// The node's place in `latest`.
    fn row(&self, node: Node) -> usize {
        let turns = &self.values.turns;
        let seat = if let Rival::Mirror = self.rival { Seat::Player } else { node.seat };
        2 * (turns.layout.index(node.spot) / turns.layout.sizes[1] as usize) + seat as usize
    }
}

impl Rival<'_> {
    /// Whether the layer with this turn of the player's is the image of another, which is solved in its place.
    fn mirrors(self, grid: &Grid, spot: Spot) -> bool {
        let is_second = if grid.ending == Ending::EqualTurns { !spot.reply } else { spot.mine < spot.theirs };
        matches!(self, Self::Mirror) && is_second
    }
}

/// Gives a layer's turns their proposed plans, and says whether any of those is better.
fn adopt(layer: &mut [Trial], proposals: Vec<Option<Proposal>>, player_is_patient: bool) -> bool {
    let improves = |seat| {
        let mut pairs = layer.iter().zip(&proposals);
        pairs.any(|(trial, proposal)| trial.node.seat == seat && proposal.as_ref().is_some_and(|it| it.is_better))
    };
    let [player_improves, opponent_improves] = [Seat::Player, Seat::Opponent].map(improves);
    let player_waits = player_is_patient && opponent_improves;
    for (trial, proposal) in layer.iter_mut().zip(proposals) {
        if let Some(Proposal { play, .. }) = proposal
            && !(player_waits && trial.node.seat == Seat::Player)
        {
            trial.play = play;
        }
    }
    player_improves || opponent_improves
}
