//! Play in a few rules on the author's variables.
//!
//! Each question gets a small tree of tests, whose leaves are answers. It is grown to lose the least over the positions
//! that come up: first those of the best play, and then those of the rules themselves too, since rules go where the best
//! play never does.

mod answer;
mod review;
mod term;
mod tree;

use std::collections::BTreeMap;

use self::answer::Answer;
pub use self::review::{Mistake, Review};
use self::tree::Tree;
use super::graph::{Node, Reader};
use super::guest::function_name;
use super::play::ENGINE;
use super::policy::{Listed, Pair, Pick};
use super::solver::Flow;
use super::{Policy, Solution};
use crate::guest::rhai::compiled::Word;
use crate::{Error, Quiet, Result, Watcher};

/// The positions that a tree is grown on.
const SAMPLES: usize = 4000;
/// A rule must save this share of what the worst play would lose.
const LEAST_SAVING: f64 = 3e-4;
const MOST_ROUNDS: usize = 6;
/// A test may have no meaning in some position that was not among those, which is then added.
const MOST_SETBACKS: usize = 12;

/// The best few rules that a search has found.
pub struct Card {
    /// For each question, rules of which just one fits any position.
    pub rules: Vec<Rule>,
    /// The functions of a Rhai script that plays by them.
    pub script: String,
    /// The same play.
    pub policy: Policy,
    /// Its exact mean score or share of the wins, against the opponent of the best play.
    pub result: f64,
}

/// One line of a card.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Rule {
    /// The question's name.
    pub question: String,
    /// Such as `total under 21`. It is empty for a rule that always holds.
    pub when: String,
    /// Such as `yes`, `5` or `the option with the highest sum`.
    pub answer: String,
}

type Trees = BTreeMap<String, Tree>;

impl Card {
    /// No question has more rules than its `size`. It tries as many cards as the `effort`, in edges, allows.
    pub fn search(best: &Solution, size: usize, effort: usize, watcher: &dyn Watcher) -> Result<Self> {
        let (rules, graph) = (best.rules(), best.graph());
        let perfect = best.policy();
        let opponent = best.opponent.as_ref().unwrap_or(&perfect);
        let mut reader = Reader::new(graph);
        let (_, mut weights) = play(&Pair::in_graph([&perfect, opponent], graph.clone())?, &Quiet(watcher))?;
        let rounds = (effort / graph.edge_count().max(1)).clamp(1, MOST_ROUNDS);
        let (mut tried, mut setbacks): (Vec<Self>, Vec<Node>) = (Vec::new(), Vec::new());
        let finishes = |card: &Self| card.result.is_finite();
        // Where fitted rules all go on for ever, the same answer everywhere may still finish.
        let last_resorts = [Answer::First, Answer::Last];
        while tried.len() < rounds + if tried.iter().any(finishes) { 0 } else { last_resorts.len() } {
            let size = if setbacks.len() < MOST_SETBACKS { size } else { 1 };
            let (mut trees, otherwise) = match tried.len().checked_sub(rounds) {
                None => (grow(best, &mut reader, &weights, &setbacks, size), &Answer::First),
                Some(place) => (Trees::new(), &last_resorts[place]),
            };
            let policy = match follow(best, &mut reader, &mut trees, otherwise) {
                Ok(listed) => Policy::listed(rules, listed.into()),
                Err(node) => {
                    setbacks.push(node);
                    continue;
                }
            };
            let pair = Pair::in_graph([&policy, opponent], graph.clone())?;
            let (result, visits) = play(&pair, &Quiet(watcher))?;
            // Following perfect play has taken about as long as a round.
            watcher.progress(rounds.min(tried.len() + 1) as u64 + 1, rounds as u64 + 1);
            // Rules that go on for long must not drown the others.
            let scale = weights.iter().sum::<f64>()
                / (tried.len() + 1) as f64
                / visits.iter().sum::<f64>().max(f64::MIN_POSITIVE);
            weights.iter_mut().zip(visits).for_each(|(weight, visits)| *weight += scale * visits);
            let is_perfect = (result - best.result()).abs() < 1e-12;
            tried.push(Self::new(&trees, &reader, policy.clone(), result));
            if is_perfect {
                break;
            }
        }
        let found = tried
            .into_iter()
            .rev()
            .max_by(|a, b| (a.result * best.direction()).total_cmp(&(b.result * best.direction())));
        found.filter(finishes).ok_or_else(|| Error::too_large("no few rules were found that are sure to finish"))
    }

    fn new(trees: &Trees, reader: &Reader, policy: Policy, result: f64) -> Self {
        let heap = &reader.machine.heap;
        let mut card = Self { rules: Vec::new(), script: String::new(), policy, result };
        for (question, tree) in trees {
            let rule = |leaf: &tree::Leaf| Rule {
                question: question.clone(),
                when: tree.words(leaf, heap),
                answer: leaf.answer.words(heap, tree.is_ask),
            };
            card.rules.extend(tree.leaves.iter().map(rule));
            let name = function_name(question);
            let is_free =
                ENGINE.compile(format!("fn {name}(turn) {{}}")).is_ok() && !answer::CALLED.contains(&name.as_str());
            card.script += &tree.function(&if is_free { name } else { name + "_" }, heap);
        }
        card.script.extend(answer::helpers(&card.script));
        card
    }
}

/// The player's result, and how often the player is asked at each node.
fn play(pair: &Pair, watcher: &dyn Watcher) -> Result<(f64, Vec<f64>)> {
    let flows = Flow::by_seat(pair, watcher)?;
    let seats = flows.len() as f64;
    let own = |node: Node| pair.graph.mover(node).map_or(0.0, |seat| flows[seat].visits[node as usize] / seats);
    let mut visits: Vec<f64> = pair.graph.nodes().map(own).collect();
    for &(node, chance) in
        flows.iter().flat_map(|flow| &flow.traps).filter(|(node, _)| pair.graph.mover(*node).is_some())
    {
        visits[node as usize] += chance / seats;
    }
    let result = match pair.rules.players() {
        1 if !flows[0].traps.is_empty() => f64::NEG_INFINITY * pair.rules.direction() as f64,
        _ => flows.iter().enumerate().map(|(seat, flow)| flow.result(pair.rules, seat)).sum::<f64>() / seats,
    };
    Ok((result, visits))
}

/// A tree for each question. The `extra` nodes have no weight, but every test must have a meaning there.
fn grow(best: &Solution, reader: &mut Reader, weights: &[f64], extra: &[Node], size: usize) -> Trees {
    let mut by_question: BTreeMap<String, Vec<(Node, f64)>> = BTreeMap::new();
    let (sample, at_stake) = sample(best, weights);
    for (node, weight) in sample.into_iter().chain(extra.iter().map(|&node| (node, 0.0))) {
        by_question.entry(reader.view(node).question_name()).or_default().push((node, weight));
    }
    by_question
        .into_iter()
        .map(|(question, nodes)| (question, Tree::grow(best, reader, &nodes, size, LEAST_SAVING * at_stake)))
        .collect()
}

/// Takes nodes at even steps through all that is at stake, each with the weight that it stands for. It gives that stake too.
fn sample(best: &Solution, weights: &[f64]) -> (Vec<(Node, f64)>, f64) {
    let stake = |node: Node| weights[node as usize] * tree::costs(best, node).fold(0.0, f64::max);
    let nodes = || best.graph().nodes().filter(|&node| weights[node as usize] > 0.0);
    let at_stake: f64 = nodes().map(stake).sum();
    let step = at_stake / SAMPLES as f64;
    let mut due = step / 2.0;
    let take = |node: Node| {
        let stake = stake(node);
        due -= stake.min(step);
        (due < 0.0).then(|| {
            due += step;
            (node, weights[node as usize] * (step / stake).max(1.0))
        })
    };
    (nodes().filter_map(take).collect(), at_stake)
}

/// The picks of some trees, or a node at which they have no meaning. A question that has no tree is answered `otherwise`.
fn follow(best: &Solution, reader: &mut Reader, trees: &mut Trees, otherwise: &Answer) -> Result<Listed, Node> {
    let mut setback = 0;
    let mut known: Vec<(Word, Tree)> = Vec::new();
    let listed = Listed::by_asking(best.rules(), best.graph(), &mut |nodes, picks| {
        for &node in nodes {
            let view = reader.view(node);
            let Some(question) = view.question else { continue };
            if known.iter().all(|(name, _)| *name != question.name) {
                let tree = trees.entry(view.question_name()).or_insert_with(|| Tree::always(otherwise, view.is_ask));
                known.push((question.name, tree.clone()));
            }
            setback = node;
            let place = known.iter().find(|(name, _)| *name == question.name).and_then(|(_, tree)| tree.pick(view));
            picks[node as usize] = Pick::option(place.ok_or(Error::Stopped)?);
        }
        Ok(())
    });
    listed.map_err(|_| setback)
}
