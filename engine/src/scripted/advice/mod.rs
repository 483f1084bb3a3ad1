//! One question, and what each of its options is worth.

mod find;

use std::sync::Arc;

use super::events::Question;
use super::graph::{Finder, Graph, Stepper};
use super::play::{Scout, copied};
use super::policy::Picked;
use super::view::position;
use super::{Position, Rules, Solution};
use crate::guest::rhai::compiled::{Action, Cursor, Heap, Listing, Machine, Stop, Word};
use crate::{Error, Estimate, Measure, Result, Watcher};

/// A position at which a question is due.
#[derive(Clone)]
pub struct Spot {
    rules: Rules,
    machine: Machine,
    cursor: Cursor,
    /// The graph that it was found in, which is then not searched for again.
    _graph: Option<Arc<Graph>>,
}

/// One option, with the best play after it.
#[derive(Clone, Debug)]
pub struct Outlook {
    /// Its place among the options.
    pub place: usize,
    /// The mean score that is still to come, or the share of the win.
    pub value: f64,
    /// What it gives up against the best.
    pub cost: f64,
}

/// One thing that can follow an option.
#[derive(Clone, Debug)]
pub struct Follows {
    /// The result of the next throw, or else what comes next.
    pub outcome: String,
    /// Its chance.
    pub chance: f64,
    /// What the option is then worth.
    pub value: f64,
}

impl Spot {
    /// The cursor must have every variable that is in scope, as that of a game in progress does.
    pub(super) fn copied(rules: &Rules, heap: &Heap, cursor: &Cursor) -> Self {
        Self::by(rules, &rules.keeping(&rules.variables()), heap, cursor)
    }

    fn by(rules: &Rules, listing: &Listing, heap: &Heap, cursor: &Cursor) -> Self {
        let mut machine = Machine::new(rules.program());
        let cursor = copied(listing, cursor, heap, &mut machine.heap);
        Self { rules: rules.clone(), machine, cursor, _graph: None }
    }

    /// In words.
    pub fn position(&self) -> Position {
        position(self.rules.pruned(), &self.machine.heap, &self.cursor)
    }

    fn unknown(&self) -> Error {
        Error::Position(format!("no game comes to {}", self.position()))
    }

    /// The best first.
    pub fn rate(&self, best: &Solution) -> Result<Vec<Outlook>> {
        let node = Finder::new(best.graph()).find(&self.machine.heap, &self.cursor).ok_or_else(|| self.unknown())?;
        if best.opponent.is_some() && !best.is_known()?[node as usize] {
            return Err(Error::Position(format!("this opponent's play never leads to {}", self.position())));
        }
        let rated = best.option_values(node).zip(best.costs(node)).enumerate();
        let mut all: Vec<Outlook> = rated.map(|(place, (value, cost))| Outlook { place, value, cost }).collect();
        let is_taken =
            |place| matches!(best.listed.picks[node as usize].read(), Picked::Option(taken) if taken == place);
        all.sort_by(|a, b| a.cost.total_cmp(&b.cost).then(is_taken(b.place).cmp(&is_taken(a.place))));
        Ok(all)
    }

    /// What can follow the option at this place.
    pub fn follows(&self, best: &Solution, place: usize) -> Result<Vec<Follows>> {
        let listing = &best.graph().listing;
        let mut cursor = self.cursor.clone();
        let op = &listing.ops[cursor.place as usize];
        let question = Question::at(&cursor, op).ok_or_else(|| self.unknown())?;
        let (mut stepper, mut finder) = (Stepper::new(self.machine.clone(), listing), Finder::new(best.graph()));
        let mut after = |stepper: &mut Stepper, cursor: &mut Cursor, value: Word| {
            cursor.answer(&listing.ops[cursor.place as usize], value);
            stepper.machine.run(listing, cursor, Stop::Throws)?;
            let node = finder.find(&stepper.machine.heap, cursor).ok_or_else(|| self.unknown())?;
            Ok::<_, Error>(cursor.gained as f64 + best.value(question.player, node))
        };
        let value = after(&mut stepper, &mut cursor, self.machine.heap.row(question.options)[place])?;
        let op = &listing.ops[cursor.place as usize];
        let is_throw = matches!(op.action, Action::Roll | Action::Draw | Action::Call { .. });
        let Some(outcomes) = is_throw.then(|| stepper.outcomes(&cursor, op)).transpose()?.flatten() else {
            return Ok(vec![Follows { outcome: certain(listing, &stepper.machine.heap, &cursor), chance: 1.0, value }]);
        };
        let mut outcomes = outcomes.to_vec();
        // A function's values come in the order of its ways, which means nothing to a reader.
        if matches!(op.action, Action::Call { .. }) {
            outcomes.sort_by_key(|(outcome, _)| outcome.whole());
        }
        let follows = |(outcome, chance)| {
            let value = after(&mut stepper, &mut cursor.clone(), outcome)?;
            Ok(Follows { outcome: stepper.machine.heap.shown(outcome), chance, value })
        };
        outcomes.into_iter().map(follows).collect()
    }

    /// The place of each option, with what so many playouts at random give it. The best comes first, and one that
    /// never finished has no estimate.
    pub fn estimate(&self, playouts: u32, watcher: &dyn Watcher) -> Result<Vec<(usize, Option<Estimate>)>> {
        let all = Scout::new(&self.rules).play((&self.machine.heap, &self.cursor), playouts, 1, watcher)?;
        let mut places: Vec<usize> = (0..all.len()).collect();
        places.sort_by_key(|&place| std::cmp::Reverse(all[place].merit(&self.rules)));
        let measure = if self.rules.players() == 1 { Measure::MeanScore } else { Measure::WinRate };
        Ok(places.into_iter().map(|place| (place, all[place].sample.estimate(measure))).collect())
    }
}

/// What comes next, where that is no throw.
fn certain(listing: &Listing, heap: &Heap, cursor: &Cursor) -> String {
    let op = &listing.ops[cursor.place as usize];
    let next = position(listing, heap, cursor);
    match op.action {
        Action::Finish => format!("the end, with {}", heap.shown(cursor.get(op.inputs[0]))),
        Action::Choose { .. } => format!("the question {}, with {next}", next.question),
        _ => format!("a throw, with {next}"),
    }
}
