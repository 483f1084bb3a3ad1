//! Perfect play or a best response, with the value of every position.

use std::sync::Arc;

use super::Values;
use super::improve::{Problem, Role, tie_at};
use crate::scripted::graph::{Effort, Graph, Node, Part, Reader};
use crate::scripted::policy::{Listed, Pair, Pick, reach};
use crate::scripted::rules::Kept;
use crate::scripted::{Columns, Policy, Rules};
use crate::{Error, Measure, Result, RowSink, Task, Watcher, try_map};

/// A level with fewer nodes is not worth sharing among threads.
const FEWEST_SHARED: u32 = 1000;

/// The best play of a game, in every seat.
pub struct Solution {
    pub(in crate::scripted) rules: Rules,
    pub(in crate::scripted) listed: Arc<Listed>,
    /// Whom it responds to, unless that is itself.
    pub(in crate::scripted) opponent: Option<Policy>,
    /// Each player's. Of two perfect players, only the first has any.
    values: Vec<Values>,
}

impl Solution {
    /// Each player plays for the best score, or for the greatest share of the win.
    pub fn optimal(rules: &Rules, watcher: &dyn Watcher) -> Result<Self> {
        let graph = rules.graph(&Kept::new(), Effort::Full, watcher)?;
        let role = |player: usize| match rules.players() {
            1 => Role { lane: 0, sign: rules.direction() as f64 },
            2 => Role { lane: 0, sign: if player == 0 { 1.0 } else { -1.0 } },
            _ => Role { lane: player, sign: 1.0 },
        };
        let lanes = if rules.players() > 2 { 0..rules.players() } else { 0..1 };
        let mut picks = vec![Pick::ANY; graph.nodes().len()];
        let roles = (0..rules.players()).map(|player| Some(role(player))).collect();
        let values = solve(rules, &graph, roles, lanes, &mut picks, watcher)?;
        if values[0].get(graph.start).is_infinite() {
            // No other node is numbered before the loop that a game cannot leave.
            let node = graph.nodes().find(|&node| values[0].get(node).is_infinite()).unwrap_or(graph.start);
            return Err(
                graph.fault_at(node, "the score has no best value, since any play may be caught in a loop here")
            );
        }
        Ok(Self { rules: rules.clone(), listed: Listed { graph, picks }.into(), opponent: None, values })
    }

    /// The best play in any one seat, while the `opponent` has all the others.
    pub fn best_response(opponent: &Policy, watcher: &dyn Watcher) -> Result<Self> {
        let rules = &opponent.rules;
        let graph = Pair::graph_of([opponent; 2], Effort::Full, watcher)?;
        let theirs = opponent.picks_in(&graph)?;
        let (mut picks, mut values) = (vec![Pick::ANY; theirs.len()], Vec::new());
        for seat in 0..rules.players() {
            let roles =
                (0..rules.players()).map(|player| (player == seat).then_some(Role { lane: 0, sign: 1.0 })).collect();
            let mut own = theirs.to_vec();
            values.extend(solve(rules, &graph, roles, seat..seat + 1, &mut own, watcher)?);
            for node in graph.nodes().filter(|&node| graph.mover(node) == Some(seat)) {
                picks[node as usize] = own[node as usize];
            }
        }
        Ok(Self {
            rules: rules.clone(),
            listed: Listed { graph, picks }.into(),
            opponent: Some(opponent.clone()),
            values,
        })
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its choices.
    pub fn policy(&self) -> Policy {
        Policy::listed(&self.rules, self.listed.clone())
    }

    /// What its values are.
    pub fn measure(&self) -> Measure {
        if self.rules.players() == 1 { Measure::MeanScore } else { Measure::WinRate }
    }

    /// What it gets in a seat that is drawn at random.
    pub fn result(&self) -> f64 {
        let players = self.rules.players();
        (0..players).map(|seat| self.opening_value(seat)).sum::<f64>() / players as f64
    }

    /// What it gets in this seat: its mean score, or its share of the wins.
    pub fn opening_value(&self, seat: usize) -> f64 {
        self.graph().opening_gain as f64 + self.value(seat, self.graph().start)
    }

    pub(in crate::scripted) fn graph(&self) -> &Arc<Graph> {
        &self.listed.graph
    }

    /// What is still to come for one player.
    #[inline]
    pub(in crate::scripted) fn value(&self, player: usize, node: Node) -> f64 {
        self.values.get(player).map_or_else(|| 1.0 - self.values[0].get(node), |values| values.get(node))
    }

    /// The value of each option of a question to the player who is asked.
    pub(in crate::scripted) fn option_values(&self, node: Node) -> impl Iterator<Item = f64> + Clone {
        let (shape, targets) = self.graph().edges(node);
        let player = self.graph().mover(node).unwrap_or(0);
        targets.iter().zip(&shape.gains).map(move |(&next, gain)| gain + self.value(player, next))
    }

    /// 1 where a high value is good, and otherwise -1.
    pub(in crate::scripted) fn direction(&self) -> f64 {
        if self.rules.players() == 1 { self.rules.direction() as f64 } else { 1.0 }
    }

    /// What each option gives up against the best. One that ties with it gives up nothing.
    pub(in crate::scripted) fn costs(&self, node: Node) -> impl Iterator<Item = f64> + Clone {
        let worths = self.option_values(node).map(|value| value * self.direction());
        let best = worths.clone().fold(f64::NEG_INFINITY, f64::max);
        worths.map(move |worth| if best - worth > tie_at(best) { best - worth } else { 0.0 })
    }

    /// For each node, whether its player can come there. An opponent is asked only where its own play leads.
    pub(in crate::scripted) fn is_known(&self) -> Result<Vec<bool>> {
        let graph = self.graph();
        let Some(opponent) = &self.opponent else { return Ok(vec![true; graph.nodes().len()]) };
        let mut theirs = opponent.picks_in(graph)?.into_owned();
        let mut is_known = vec![false; theirs.len()];
        for seat in 0..self.rules.players() {
            let is_reached = reach(graph, &mut theirs, &|mover| mover != seat, &mut |_, _| Ok(()))?;
            let own = graph.nodes().filter(|&node| graph.mover(node) == Some(seat));
            own.for_each(|node| is_known[node as usize] = is_reached[node as usize]);
        }
        Ok(is_known)
    }

    /// Gives a row for each option of each question, from the start of the game to its end.
    pub fn write_values(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        watcher.begin(Task::Working("Writing the values"));
        let (graph, is_known) = (self.graph(), self.is_known()?);
        let columns = Columns::of(graph, graph.questions());
        let names = columns.names(&["choice", self.measure().key()]);
        out.header(&names.iter().map(String::as_str).collect::<Vec<_>>())?;
        let mut reader = Reader::new(graph);
        for node in graph.nodes().rev().filter(|&node| is_known[node as usize] && graph.mover(node).is_some()) {
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            let view = reader.view(node);
            let mut row = columns.cells(view);
            for (&option, value) in view.options().iter().zip(self.option_values(node)) {
                row.extend([crate::scripted::view::cell(view.heap, option), value.is_finite().then_some(value).into()]);
                out.row(&row)?;
                row.truncate(row.len() - 2);
            }
            watcher.progress((graph.nodes().end - node).into(), graph.nodes().end.into());
        }
        Ok(())
    }
}

/// Gives the values of some players, and changes the picks of those who have roles.
fn solve(
    rules: &Rules,
    graph: &Graph,
    roles: Vec<Option<Role>>,
    players: std::ops::Range<usize>,
    picks: &mut [Pick],
    watcher: &dyn Watcher,
) -> Result<Vec<Values>> {
    watcher.begin(Task::Solving);
    let lanes = players.map(|player| (player, Values::new(picks.len()))).collect();
    let problem = Problem { rules, graph, roles, lanes, watcher };
    let own = |part: &Part| part.nodes.start as usize..part.nodes.end as usize;
    for level in &graph.levels {
        let parts = &graph.parts[level.clone()];
        let nodes = parts[0].nodes.start..parts[parts.len() - 1].nodes.end;
        if parts.len() == 1 || nodes.end - nodes.start < FEWEST_SHARED {
            parts.iter().try_for_each(|part| problem.solve(part, &mut picks[own(part)]))?;
        } else {
            let solved = try_map(parts, |part| {
                let mut picks = picks[own(part)].to_vec();
                problem.solve(part, &mut picks).map(|()| picks)
            })?;
            parts.iter().zip(solved).for_each(|(part, solved)| picks[own(part)].copy_from_slice(&solved));
        }
        watcher.progress(nodes.end.into(), picks.len() as u64);
        if watcher.should_stop() {
            return Err(Error::Stopped);
        }
    }
    Ok(problem.lanes.into_iter().map(|(_, values)| values).collect())
}
