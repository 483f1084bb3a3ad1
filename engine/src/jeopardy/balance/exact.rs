//! The exact statistics of a small game, for any number of players.
//!
//! Every [`Race`] that can come about is a node of a graph. A chance of 1 is put on the first, and moved on one turn
//! at a time until next to none is left. What each turn brings about is then weighted by the visits to its node.

use rustc_hash::FxHashMap;

use super::Statistics;
use super::race::Race;
use crate::jeopardy::play::Scoreboard;
use crate::jeopardy::policy::{Policy, Trail, Walker};
use crate::jeopardy::rules::{MOST_PLAYERS, Rules, Spot};
use crate::jeopardy::solver::Solution;
use crate::{Distribution, Figures, Measure, Watcher};

/// Each of these is some tenths of a second.
const MOST_EDGES: usize = 1_000_000;
const MOST_STEPS: usize = 300_000_000;
/// The chance that may be left when the following ends.
const REST: f64 = 1e-14;

/// The statistics with `policy` in every seat. `None` if that would take long, or if the watcher stops it.
pub fn exact_statistics(policy: &Policy, best: Option<&Solution>, watcher: &dyn Watcher) -> Option<Statistics<f64>> {
    let rules = policy.rules();
    let graph = Graph::of(policy)?;
    let (visits, rounds) = graph.follow(rules.players(), watcher)?;
    let mean = |of: &dyn Fn(&Node) -> f64| graph.nodes.iter().zip(&visits).map(|(node, it)| it * of(node)).sum::<f64>();
    let choices = mean(&|node| graph.turns[node.turn].choices);
    let mut figures = Figures::from([
        (Measure::Rounds, rounds.mean()),
        (Measure::BustRate, mean(&|node| graph.turns[node.turn].bust) / mean(&|_| 1.0)),
        (Measure::LeadChanges, mean(&|node| node.lead_change)),
        (Measure::ComebackRate, mean(&|node| node.comeback)),
        (Measure::Margin, mean(&|node| node.margin)),
        (Measure::Choices, choices / rules.players() as f64),
    ]);
    if let Some(best) = best.filter(|_| choices > 0.0) {
        let spots: Vec<Spot> = graph.turns.iter().map(|turn| turn.spot).collect();
        let close_calls = best.close_calls(policy, &spots);
        figures.insert(Measure::CloseCalls, mean(&|node| close_calls[node.turn]) / choices);
    }
    let seats = (0..rules.players()).map(|seat| mean(&|node| node.wins[seat]).min(1.0)).collect();
    Some(Statistics::new(rules, seats, figures, rounds))
}

/// A turn, whoever has it.
struct TurnOdds {
    spot: Spot,
    /// Each gain in points, or `None` for a wipe, with its chance.
    ends: Vec<(Option<u32>, f64)>,
    bust: f64,
    choices: f64,
}

impl TurnOdds {
    fn of(policy: &Policy, spot: Spot, walker: &mut Walker) -> Self {
        let rules = policy.rules();
        let (trail, gains) = Trail::follow(&policy.book, spot, walker);
        let held = gains.chances.iter().map(|&(gain, chance)| (Some(gain * rules.unit()), chance));
        Self {
            spot,
            ends: held.chain([(None, gains.wipe)]).filter(|&(_, chance)| chance > 0.0).collect(),
            bust: gains.bust() + gains.wipe,
            choices: trail.choices(rules, spot).map(|(_, times)| times).sum(),
        }
    }
}

/// A race, and what its next turn brings about on average.
#[derive(Default)]
struct Node {
    turn: usize,
    onward: Vec<(usize, f64)>,
    lead_change: f64,
    wins: [f64; MOST_PLAYERS],
    comeback: f64,
    margin: f64,
}

#[derive(Default)]
struct Graph {
    nodes: Vec<Node>,
    turns: Vec<TurnOdds>,
}

impl Graph {
    fn of(policy: &Policy) -> Option<Self> {
        let rules = policy.rules();
        let mut walker = Walker::new(rules);
        let first = TurnOdds::of(policy, rules.grid.first_spot(), &mut walker);
        if score_sheets(rules) * (rules.players() * first.ends.len()) as f64 > MOST_EDGES as f64 {
            return None;
        }

        let mut graph = Self::default();
        let mut races = vec![Race::new(Scoreboard::opening(rules))];
        let mut race_places = FxHashMap::from_iter([(races[0], 0)]);
        let mut turn_places = FxHashMap::default();
        let mut edges = 0;
        while let Some(&race) = races.get(graph.nodes.len()) {
            let turn = *turn_places.entry(race.board.next_turn(rules).spot()).or_insert_with_key(|&spot| {
                graph.turns.push(TurnOdds::of(policy, spot, &mut walker));
                graph.turns.len() - 1
            });
            let mut node = Node { turn, ..Node::default() };
            for &(gain, chance) in &graph.turns[turn].ends {
                let mut next = race;
                node.lead_change += chance * f64::from(next.end_turn(rules, gain));
                next.board = next.board.timeless();
                if let Some(finish) = next.finish(rules) {
                    node.wins[finish.winner] += chance;
                    node.comeback += chance * f64::from(finish.is_comeback);
                    node.margin += chance * finish.margin as f64;
                } else {
                    let place = race_places.entry(next).or_insert_with(|| {
                        races.push(next);
                        races.len() - 1
                    });
                    node.onward.push((*place, chance));
                }
            }
            edges += graph.turns[turn].ends.len();
            if edges > 2 * MOST_EDGES {
                return None;
            }
            graph.nodes.push(node);
        }
        Some(graph)
    }

    /// The mean visits to each node, and the chance of each number of rounds.
    fn follow(&self, players: usize, watcher: &dyn Watcher) -> Option<(Vec<f64>, Distribution<f64>)> {
        let blank = vec![0.0; self.nodes.len()];
        let (mut visits, mut now, mut next) = (blank.clone(), blank.clone(), blank);
        now[0] = 1.0;
        let mut rounds = Vec::new();
        let mut steps = 0;
        while now.iter().sum::<f64>() > REST {
            let mut ended = 0.0;
            for _ in 0..players {
                for (place, chance) in now.iter_mut().map(std::mem::take).enumerate().filter(|it| it.1 > 0.0) {
                    let node = &self.nodes[place];
                    visits[place] += chance;
                    ended += chance * node.wins.iter().sum::<f64>();
                    node.onward.iter().for_each(|&(to, share)| next[to] += chance * share);
                    steps += node.onward.len();
                }
                std::mem::swap(&mut now, &mut next);
                // A turn has its cost however few the nodes are.
                steps += self.nodes.len() + 100;
            }
            rounds.push(ended);
            if steps > MOST_STEPS || watcher.should_stop() {
                return None;
            }
        }
        Some((visits, Distribution::new((1..).zip(rounds))))
    }
}

/// About how many ways the scores can stand.
fn score_sheets(rules: &Rules) -> f64 {
    let span = f64::from(rules.grid.span);
    if rules.steals() { 2.0 * span } else { span.powi(rules.players() as i32) }
}
