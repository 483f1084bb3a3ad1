//! Where a strategy loses, grouped by the rules of a card that is fitted to the strategy's own games.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::grow;
use crate::scripted::graph::{Effort, Graph, Node, Reader};
use crate::scripted::policy::{Pair, Picked, in_coarser};
use crate::scripted::solver::Flow;
use crate::scripted::view::View;
use crate::scripted::{Columns, Policy, Position, Solution};
use crate::{Cell, Error, Result, Watcher};

/// For each question.
const ZONES: usize = 6;
/// Any less is rounding.
const LEAST_COST: f64 = 1e-12;

/// All that a strategy loses against the best play.
pub struct Review {
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
    /// The columns of their positions.
    pub columns: Columns,
    /// Such as `hold, with total under 21`.
    pub zones: Vec<String>,
    /// The names of two numbers that spread the costliest question's positions over a plane.
    pub axes: [String; 2],
    graph: Arc<Graph>,
}

/// One wrong choice in one position.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// The mean number of times that it is made in a game.
    pub visits: f64,
    /// What making it once costs.
    pub cost: f64,
    /// What is wrong with it, in a few words.
    pub habit: &'static str,
    /// Its place among the review's zones.
    pub zone: usize,
    /// Where it lies on the review's axes.
    pub at: [i64; 2],
    node: Node,
    /// The places of the option that is taken and of the best. One that lets the game go on for ever has none.
    places: Option<[usize; 2]>,
}

impl Review {
    /// `best` is the best play against the second of the policies.
    pub fn new(best: &Solution, policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Self> {
        let graph = Pair::graph_of(policies, Effort::Full, watcher)?;
        let pair = Pair::in_graph(policies, graph.clone())?;
        let solved = in_coarser(&graph, best.graph());
        let mut weights = vec![0.0; best.graph().nodes().len()];
        let mistake =
            |node, visits, cost, places| Mistake { visits, cost, habit: "", zone: 0, at: [0; 2], node, places };
        let mut mistakes = Vec::new();
        // The visits and the loss, over all seats.
        let mut traps: BTreeMap<Node, [f64; 2]> = BTreeMap::new();
        let seats = best.rules().players() as f64;
        for (seat, flow) in Flow::by_seat(&pair, watcher)?.iter().enumerate() {
            let picks = pair.picks(seat);
            for node in
                graph.nodes().filter(|&node| flow.visits[node as usize] > 0.0 && graph.mover(node) == Some(seat))
            {
                let (visits, own) = (flow.visits[node as usize] / seats, solved[node as usize]);
                weights[own as usize] += visits;
                let costs: Vec<f64> = best.costs(own).collect();
                let Picked::Option(right) = best.listed.picks[own as usize].read() else { continue };
                graph.each_way(node, picks[node as usize], |place, _, chance| {
                    mistakes.push(mistake(node, visits * chance, costs[place], Some([place, right])))
                });
            }
            for &(node, chance) in &flow.traps {
                let cost = best.value(seat, solved[node as usize]) - 1.0 / seats;
                if cost > LEAST_COST {
                    let [visits, loss] = traps.entry(node).or_default();
                    *visits += chance / seats;
                    *loss += chance / seats * cost;
                }
            }
            mistakes.retain(|mistake| mistake.cost > LEAST_COST);
        }
        mistakes.extend(traps.into_iter().map(|(node, [visits, loss])| mistake(node, visits, loss / visits, None)));
        if watcher.should_stop() {
            return Err(Error::Stopped);
        }
        mistakes.sort_by(|a, b| (b.visits * b.cost).total_cmp(&(a.visits * a.cost)));
        let columns = Columns::of(&graph, mistakes.iter().map(|mistake| mistake.node));
        let mut review = Self { mistakes, columns, zones: Vec::new(), axes: Default::default(), graph };
        review.group(best, &weights, &solved);
        Ok(review)
    }

    fn group(&mut self, best: &Solution, weights: &[f64], solved: &[Node]) {
        let mut reader = Reader::new(best.graph());
        let trees = grow(best, &mut reader, weights, &[], ZONES);
        let costliest = self.mistakes.first().map(|first| reader.view(solved[first.node as usize]).question_name());
        let axes = costliest.and_then(|question| trees.get(&question)).map_or(&[][..], |tree| &tree.terms);
        self.axes =
            [0, 1].map(|axis| axes.get(axis).map(|(term, _)| term.text("", &reader.machine.heap)).unwrap_or_default());
        let mut zones: Vec<(String, Option<usize>)> = Vec::new();
        for mistake in &mut self.mistakes {
            let view = reader.view(solved[mistake.node as usize]);
            let question = if mistake.places.is_some() { view.question_name() } else { String::new() };
            let tree = trees.get(&question);
            let zone = (question, tree.and_then(|tree| tree.leaf(view)));
            mistake.habit = habit(view, mistake.places);
            mistake.at =
                [0, 1].map(|axis| axes.get(axis).and_then(|(term, _)| term.read(view)).map_or(0, |(value, _)| value));
            mistake.zone = zones.iter().position(|known| *known == zone).unwrap_or_else(|| {
                let when = tree
                    .zip(zone.1)
                    .map(|(tree, leaf)| tree.words(&tree.leaves[leaf], view.heap))
                    .filter(|when| !when.is_empty());
                self.zones.push(when.map_or(zone.0.clone(), |when| format!("{}, with {when}", zone.0)));
                zones.push(zone);
                zones.len() - 1
            });
        }
    }

    /// A mistake's position as cells and in words, with the option that is taken and the best one.
    pub fn describe(&self, mistake: &Mistake) -> (Vec<Cell>, Position, [String; 2]) {
        let mut reader = Reader::new(&self.graph);
        let view = reader.view(mistake.node);
        let position = view.position();
        let options = match mistake.places {
            Some(places) => places.map(|place| position.options[place].clone()),
            None => ["go on for ever".into(), "end the game".into()],
        };
        (self.columns.cells(view), position, options)
    }
}

fn habit(view: View, places: Option<[usize; 2]>) -> &'static str {
    let Some(places) = places else { return "lets the game go on for ever" };
    let [taken, best] = places.map(|place| view.options()[place]);
    let size = |option| view.heap.items(option).map(<[_]>::len);
    match (view.is_ask, taken.whole().zip(best.whole()), size(taken).zip(size(best))) {
        (true, ..) if places[0] == 1 => "says yes where no is better",
        (true, ..) => "says no where yes is better",
        (_, Some((taken, best)), _) if taken > best => "chooses too high a number",
        (_, Some(_), _) => "chooses too low a number",
        (.., Some((taken, best))) if taken > best => "chooses too many items",
        (.., Some((taken, best))) if taken < best => "chooses too few items",
        _ => "chooses a worse option",
    }
}
