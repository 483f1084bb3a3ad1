//! Where a strategy loses, and how much.

use std::fmt::Display;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Cell, Distribution, Estimate};

/// All that a strategy loses.
#[derive(Clone)]
pub struct Losses {
    /// The names of a position's values.
    pub columns: Vec<String>,
    /// The costliest first.
    pub positions: LazyList<Loss>,
    /// The same losses in plain words, the costliest first.
    pub findings: Vec<Finding>,
    pub map: LossMap,
    /// Where the positions are only the worst that some games met, what those games gave.
    pub sampled: Option<SampledLosses>,
}

#[derive(Clone)]
pub struct SampledLosses {
    pub games: u64,
    pub scores: Distribution<u64>,
    pub result: Estimate,
    pub gap: Estimate,
}

/// One wrong choice in one position.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    /// A value for each of [`Losses::columns`].
    pub position: Vec<Cell>,
    /// The same in words, where those are too wide for a screen.
    pub situation: Option<String>,
    /// What the strategy does there, and what the best play does.
    pub choice: String,
    pub best: String,
    pub weight: Weight,
}

/// How much a wrong choice matters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weight {
    /// The mean number of times in a game that it is made.
    pub visits: f64,
    /// What making it once costs, with the best play from there on.
    pub cost: f64,
}

impl Weight {
    /// What it costs in the average game.
    pub fn loss(self) -> f64 {
        self.visits * self.cost
    }
}

/// A kind of mistake, and what it costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What the strategy does wrong, as in "holds too early".
    pub habit: String,
    /// That, and when: "holds too early once the opponent has 80 or more".
    pub words: String,
    /// What it costs in the average game.
    pub loss: f64,
    /// A typical case of it, where the losses are those of some games, and otherwise the one that matters most.
    pub example: Loss,
}

/// Every loss as a point on a plane.
#[derive(Clone)]
pub struct LossMap {
    pub axes: [MapAxis; 2],
    pub points: LazyList<MapPoint>,
}

#[derive(Clone)]
pub struct MapAxis {
    pub name: String,
    /// Values that it must span.
    pub at_least: Vec<i64>,
    /// Every value is a multiple of this.
    pub step: i64,
}

#[derive(Clone, Copy)]
pub struct MapPoint {
    pub at: [i64; 2],
    /// As in [`Finding::habit`].
    pub habit: &'static str,
    pub loss: f64,
}

impl Losses {
    /// Every position with a loss, the costliest first, with findings that gather them into a few plain statements.
    ///
    /// The positions are cut into zones that do not overlap, and a finding is one habit in one zone. So every loss is in
    /// just one finding, and the findings too add up to the gap. A zone displays with its own space in front.
    pub fn by_zone<Z: Display + Eq + Hash>(
        columns: Vec<String>,
        positions: LazyList<Loss>,
        map: LossMap,
        zones: impl Iterator<Item = Z>,
    ) -> Self {
        let mut places = FxHashMap::default();
        let mut findings = Vec::new();
        for (number, (point, zone)) in map.points.iter().zip(zones).enumerate() {
            let place = *places.entry((point.habit, zone)).or_insert_with_key(|(habit, zone)| {
                let words = format!("{habit}{zone}");
                findings.push(Finding { habit: point.habit.into(), words, loss: 0.0, example: positions.get(number) });
                findings.len() - 1
            });
            findings[place].loss += point.loss;
        }
        findings.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        Self { columns, positions, findings, map, sampled: None }
    }
}

/// A list whose items are made as they are read, since millions of them would not fit in memory.
#[derive(Clone)]
pub struct LazyList<T> {
    pub len: usize,
    item: Arc<dyn Fn(usize) -> T + Send + Sync>,
}

impl<T> LazyList<T> {
    pub fn new<S: Send + Sync + 'static>(
        sources: &Arc<Vec<S>>,
        item: impl Fn(&S) -> T + Send + Sync + 'static,
    ) -> Self {
        let sources = sources.clone();
        Self { len: sources.len(), item: Arc::new(move |place| item(&sources[place])) }
    }

    pub fn get(&self, place: usize) -> T {
        (self.item)(place)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = T> {
        (0..self.len).map(|place| self.get(place))
    }
}
