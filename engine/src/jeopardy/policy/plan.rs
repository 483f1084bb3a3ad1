//! What a strategy does in one turn.
//!
//! A plan has a chart for each stage, which gives a choice by the number of throws and by the turn
//! total. Charts are stored as the points at which they change. Hold-at-20 is one row, "roll from 0,
//! hold from 20". Roll-3 is two: "roll everywhere" from 0 throws, and "hold everywhere" from 3.
//!
//! What a turn cannot reach repeats what comes before it, so strategies that make the same choices
//! have equal plans. Totals are in units, and the [`Limits`] of a turn are applied on top.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::picks::{ANY, Picking, Picks};
use crate::jeopardy::play::{Choice, Pick};
use crate::jeopardy::rules::Limits;

/// A function of the whole numbers, as the points at which it changes. The first is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Steps<T>(SmallVec<[(u32, T); 1]>);

impl<T: PartialEq> Steps<T> {
    pub fn new(first: T) -> Self {
        Self(SmallVec::from_buf([(0, first)]))
    }

    /// Sets the value from `from` on, which is not before any that was set.
    #[inline]
    pub fn set(&mut self, from: u32, value: T) {
        match self.0.last_mut() {
            Some((_, last)) if *last == value => {}
            Some((start, last)) if *start == from => *last = value,
            _ => self.0.push((from, value)),
        }
    }

    #[inline]
    pub fn at(&self, point: u32) -> &T {
        // Most points lie in the first step.
        match &self.0[..] {
            [(_, only)] => only,
            [(_, first), (from, _), ..] if point < *from => first,
            steps => &steps[steps.partition_point(|&(from, _)| from <= point) - 1].1,
        }
    }

    pub fn changes(&self) -> &[(u32, T)] {
        &self.0
    }

    pub fn ascent(&self) -> Ascent<'_, T> {
        Ascent(&self.0)
    }

    /// Gives its steps away, in no more memory than they need, and starts again from `first`.
    pub fn take(&mut self, first: T) -> Self {
        let mut steps = SmallVec::with_capacity(self.0.len());
        steps.append(&mut self.0);
        self.0.push((0, first));
        Self(steps)
    }
}

/// Reads [`Steps`] at points that never fall, with no search.
pub(crate) struct Ascent<'a, T>(&'a [(u32, T)]);

impl<'a, T> Ascent<'a, T> {
    #[inline]
    pub fn at(&mut self, point: u32) -> &'a T {
        while self.0.get(1).is_some_and(|&(from, _)| from <= point) {
            self.0 = &self.0[1..];
        }
        &self.0[0].1
    }
}

/// A value by the number of throws, and then by the total.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Chart<T>(pub Steps<Steps<T>>);

impl<T: Clone + PartialEq> Chart<T> {
    pub fn by_total(mut values: Steps<T>) -> Self {
        values.0.shrink_to_fit();
        Self(Steps::new(values))
    }

    /// From values at (throws, total), in that order. The throws are dropped if they make no difference.
    pub fn of_cells(blank: T, cells: &[(u32, u32, T)]) -> Self {
        let row = |first: &T, cells: &mut dyn Iterator<Item = (u32, &T)>| {
            let mut row = Steps::new(first.clone());
            cells.for_each(|(total, value)| row.set(total, value.clone()));
            row
        };
        if cells.first().map(|cell| cell.0) == cells.last().map(|cell| cell.0) {
            return Self::by_total(row(&blank, &mut cells.iter().map(|(_, total, value)| (*total, value))));
        }
        let mut agreed = BTreeMap::new();
        if cells.iter().all(|(_, total, value)| *agreed.entry(*total).or_insert(value) == value) {
            return Self::by_total(row(&blank, &mut agreed.into_iter()));
        }
        let mut rows = Steps::new(Steps::new(blank));
        for cells in cells.chunk_by(|a, b| a.0 == b.0) {
            rows.set(cells[0].0, row(&cells[0].2, &mut cells.iter().map(|(_, total, value)| (*total, value))));
        }
        Self(rows)
    }

    #[inline]
    pub fn at(&self, rolls: u32, total: u32) -> &T {
        self.0.at(rolls).at(total)
    }

    /// The values, if the total alone decides them.
    pub fn totals(&self) -> Option<&Steps<T>> {
        if let [(_, values)] = self.0.changes() { Some(values) } else { None }
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.changes().iter().flat_map(|(_, row)| row.changes()).map(|(_, value)| value)
    }
}

/// Where a turn stands before a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TurnState {
    pub stage: usize,
    pub total: u32,
    pub rolls: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plan {
    /// By stage.
    pub holds: Vec<Chart<Choice>>,
    /// By stage, or empty for a plan that always takes a throw's first option.
    pub keeps: Vec<Chart<Picks>>,
}

impl Plan {
    pub fn new(holds: Vec<Chart<Choice>>, mut keeps: Vec<Chart<Picks>>) -> Self {
        if keeps.iter().flat_map(Chart::values).all(Option::is_none) {
            keeps = Vec::new();
        }
        Self { holds, keeps }
    }

    /// Holds at each stage's threshold, and takes first options.
    pub fn of_thresholds(thresholds: impl IntoIterator<Item = u32>) -> Self {
        let chart = |threshold| {
            let mut choices = Steps::new(Choice::Roll);
            choices.set(threshold, Choice::Hold);
            Chart::by_total(choices)
        };
        Self::new(thresholds.into_iter().map(chart).collect(), Vec::new())
    }

    pub fn counts_rolls(&self) -> bool {
        self.holds.iter().any(|chart| chart.totals().is_none()) || self.keeps.iter().any(|it| it.totals().is_none())
    }

    /// Whether any choice is left to chance.
    pub fn gambles(&self) -> bool {
        self.holds.iter().flat_map(Chart::values).any(|choice| matches!(choice, Choice::HoldWith(_)))
            || self.keeps.iter().flat_map(Chart::values).flatten().any(|picks| picks.options.contains(&ANY))
    }

    /// The choice at a stage that allows holding.
    #[inline(always)]
    pub fn choice(&self, at: TurnState, limits: Limits) -> Choice {
        if let Some(forced) = limits.force(at.total) { forced } else { *self.holds[at.stage].at(at.rolls, at.total) }
    }

    /// For the throw that follows `at`. It is `None` where all are the first.
    #[inline]
    pub fn picks(&self, at: TurnState) -> Option<&Picking> {
        self.keeps.get(at.stage)?.at(at.rolls, at.total).as_deref()
    }

    pub fn pick(&self, at: TurnState, fork: usize) -> Pick {
        match self.picks(at).and_then(|picks| picks.options.get(fork)) {
            None => Pick::FIRST,
            Some(&ANY) => Pick::Any,
            Some(&pick) => Pick::Option(pick.into()),
        }
    }

    /// Whether this plan, for a turn that holds from `most` on, is the start of `wider`.
    pub fn begins(&self, wider: &Self, most: u32) -> bool {
        let begins = |(mine, wider): (&Chart<Choice>, &Chart<Choice>)| match (mine.totals(), wider.totals()) {
            (Some(mine), Some(wider)) => mine.changes().iter().eq(wider.changes().iter().filter(|it| it.0 < most)),
            _ => mine == wider,
        };
        self.keeps == wider.keeps && self.holds.iter().zip(&wider.holds).all(begins)
    }
}
