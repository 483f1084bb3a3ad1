//! How often a match comes to each node, and the exact results that follow from that.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Solution;
use super::cycle::Cycle;
use crate::run::Portion;
use crate::scripted::graph::{Effort, Graph, Kind, Node};
use crate::scripted::policy::{Pair, Pick, in_coarser};
use crate::scripted::{Policy, Rules, Scores};
use crate::{Distribution, Error, Figures, Measure, Result, Watcher};

/// For each edge, roughly.
const NANOSECONDS: u64 = 15;

/// The games of one match, with the player in one seat.
pub struct Flow {
    /// The mean number of times that each node is passed.
    pub visits: Vec<f64>,
    /// The nodes at which a game that never ends comes into its last loop, each with the chance of that.
    pub traps: Vec<(Node, f64)>,
    pub endings: Vec<(Scores, f64)>,
    pub gain: f64,
}

impl Flow {
    pub fn of(graph: &Graph, picks: &[Pick], watcher: &dyn Watcher) -> Result<Self> {
        let mut flow = Self {
            visits: vec![0.0; picks.len()],
            traps: Vec::new(),
            endings: Vec::new(),
            gain: graph.opening_gain as f64,
        };
        flow.visits[graph.start as usize] = 1.0;
        for part in graph.parts.iter().rev() {
            let own = part.nodes.start as usize..part.nodes.end as usize;
            if part.anchors.is_empty() {
                part.nodes.clone().for_each(|node| flow.pass_on(graph, node, picks[node as usize]));
            } else if flow.visits[own.clone()].iter().any(|&mass| mass > 0.0) {
                let cycle = Cycle::new(graph, part, &picks[own], &part.nodes.clone().collect::<Vec<_>>(), watcher);
                cycle.visit(&mut flow.visits)?;
                let trapped = cycle.trapped.iter().map(|&node| (node, std::mem::take(&mut flow.visits[node as usize])));
                flow.traps.extend(trapped.filter(|&(_, mass)| mass > 0.0));
                watcher.progress((graph.nodes().end - part.nodes.start).into(), graph.nodes().end.into());
            }
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
        }
        if graph.has_gains() {
            flow.gain += graph
                .nodes()
                .zip(picks)
                .zip(&flow.visits)
                .map(|((node, &pick), visits)| visits * graph.gain(node, pick))
                .sum::<f64>();
        }
        Ok(flow)
    }

    #[inline(always)]
    fn pass_on(&mut self, graph: &Graph, node: Node, pick: Pick) {
        let mass = self.visits[node as usize];
        if mass == 0.0 {
            return;
        } else if let Kind::End(scores) = graph.kind(node) {
            self.endings.push((scores, mass));
        }
        graph.each_way(node, pick, |_, next, chance| self.visits[next as usize] += mass * chance);
    }

    /// One for each seat of the player. Where the seat makes no difference, they are the same one.
    pub fn by_seat(pair: &Pair, watcher: &dyn Watcher) -> Result<Vec<Arc<Self>>> {
        let players = pair.rules.players();
        if pair.is_alike() {
            return Ok(vec![Self::of(&pair.graph, &pair.picks(0), watcher)?.into(); players]);
        }
        let portion =
            |seat: usize| Portion::new(watcher, seat as f64 / players as f64..(seat + 1) as f64 / players as f64);
        (0..players).map(|seat| Ok(Self::of(&pair.graph, &pair.picks(seat), &portion(seat))?.into())).collect()
    }

    pub fn endless(&self) -> f64 {
        self.traps.iter().fold(0.0, |sum, (_, chance)| sum + chance)
    }

    fn mean(&self, of: impl Fn(Scores) -> f64) -> f64 {
        self.endings.iter().fold(0.0, |sum, &(scores, chance)| sum + chance * of(scores))
    }

    fn ties(&self, rules: &Rules) -> f64 {
        (self.mean(|scores| f64::from(scores.winners(rules).count() > 1)) + self.endless()).min(1.0)
    }

    /// A player's mean score if alone, and otherwise the share of the wins.
    pub fn result(&self, rules: &Rules, player: usize) -> f64 {
        let of_endings = self.mean(|scores| scores.worth(rules, player));
        if rules.players() == 1 {
            of_endings + self.gain
        } else {
            (of_endings + self.endless() / rules.players() as f64).min(1.0)
        }
    }
}

/// The exact results of a match.
#[derive(Clone, Debug)]
pub struct Exact {
    /// The player's, and between two the opponent's. A mean score is that of the games which finish.
    pub figures: [Figures<f64>; 2],
    /// Each seat's share of the wins, whoever has it.
    pub seats: Vec<f64>,
    /// The player's scores, unless the game has gains.
    pub scores: Option<Distribution<f64>>,
}

/// Roughly the nanoseconds that [`evaluate`] takes. It is an error if the game's positions are not quickly found.
pub fn evaluation_cost(policies: [&Policy; 2]) -> Result<u64> {
    Ok(Pair::graph_of(policies, Effort::Quick, &())?.edge_count() as u64 * NANOSECONDS)
}

/// The player takes a seat at random, and the opponent has all the others.
pub fn evaluate(policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Exact> {
    let pair = Pair::new(policies, watcher)?;
    let (rules, flows) = (pair.rules, Flow::by_seat(&pair, watcher)?);
    if rules.players() == 1 && !flows[0].traps.is_empty() {
        let share = 100.0 * flows[0].endless();
        return Err(Error::in_text(None, format!("{share:.2}% of its games never end, so it has no mean score")));
    }
    let by_seat = |of: &dyn Fn(usize, &Flow) -> f64| {
        flows.iter().enumerate().map(|(seat, flow)| of(seat, flow)).sum::<f64>() / flows.len() as f64
    };
    let finished = by_seat(&|_, flow| flow.mean(|_| 1.0));
    let figures = |side: usize| {
        let mut figures = Figures::new();
        if finished > 0.0 {
            let score = by_seat(&|seat, flow| flow.mean(|scores| scores.of(seat ^ side) as f64));
            let score = if flows.iter().all(|flow| flow.traps.is_empty()) { score } else { score / finished };
            figures.insert(Measure::MeanScore, score + flows[0].gain);
        }
        if rules.players() > 1 {
            figures.insert(Measure::WinRate, by_seat(&|seat, flow| flow.result(rules, seat ^ side)));
            figures.insert(Measure::WinRateFirst, flows[side].result(rules, 0));
            figures.insert(Measure::WinRateSecond, flows[1 ^ side].result(rules, 1));
            figures.insert(Measure::TieRate, by_seat(&|_, flow| flow.ties(rules)));
        }
        figures
    };
    let mut scores: BTreeMap<i64, f64> = BTreeMap::new();
    for (seat, flow) in flows.iter().enumerate() {
        for &(ending, chance) in &flow.endings {
            *scores.entry(ending.of(seat) + pair.graph.opening_gain).or_default() +=
                chance / flows.len() as f64 / finished;
        }
    }
    Ok(Exact {
        figures: [figures(0), if rules.players() == 2 { figures(1) } else { Figures::new() }],
        seats: (0..rules.players()).map(|player| by_seat(&|_, flow| flow.result(rules, player))).collect(),
        scores: (!pair.graph.has_gains()).then(|| Distribution::new(scores)),
    })
}

/// The exact ties, choices and close calls with a policy in every seat, and each seat's share of the wins. A call is
/// close where the `best` play finds two options within a `margin` of the best.
pub fn census(policy: &Policy, best: &Solution, margin: f64, watcher: &dyn Watcher) -> Result<Census> {
    let pair = Pair::new([policy; 2], watcher)?;
    let (rules, flow) = (pair.rules, Flow::of(&pair.graph, &pair.picks(0), watcher)?);
    let solved = in_coarser(&pair.graph, best.graph());
    let (mut all, mut close) = (0.0, 0.0);
    for node in pair.graph.questions() {
        let visits = flow.visits[node as usize];
        all += visits;
        if best.costs(solved[node as usize]).filter(|&cost| cost <= margin).count() > 1 {
            close += visits;
        }
    }
    let mut figures = Figures::new();
    if rules.players() > 1 {
        figures.insert(Measure::TieRate, flow.ties(rules));
    }
    if flow.traps.is_empty() {
        figures.insert(Measure::Choices, all / rules.players() as f64);
        figures.extend((all > 0.0).then(|| (Measure::CloseCalls, close / all)));
    }
    Ok(Census { figures, seats: (0..rules.players()).map(|player| flow.result(rules, player)).collect() })
}

/// The result of [`census`].
pub struct Census {
    /// There are no figures of choices if a game may never end.
    pub figures: Figures<f64>,
    /// In the order of the players' numbers.
    pub seats: Vec<f64>,
}
