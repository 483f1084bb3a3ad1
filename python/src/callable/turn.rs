//! What a callable is given in a roll-or-hold game.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use pyo3::prelude::*;
use sim::internal::{Field, FieldSet, TurnView};

/// A turn in progress, as a strategy sees it.
///
/// It notes which fields are read, so that a strategy is not asked about positions that it cannot tell apart.
#[pyclass(frozen, module = "sim")]
pub struct Turn {
    view: TurnView,
    read: AtomicU32,
}

impl Turn {
    pub fn new(view: TurnView) -> Self {
        Self { view, read: 0.into() }
    }

    pub fn read(&self) -> FieldSet {
        FieldSet(self.read.load(Relaxed))
    }

    fn get(&self, field: Field) -> i32 {
        self.read.fetch_or(FieldSet::default().with(field).0, Relaxed);
        self.view.get(field)
    }
}

#[pymethods]
impl Turn {
    /// The score of the player to move, without the turn total.
    #[getter]
    fn score(&self) -> i32 {
        self.get(Field::Score)
    }

    /// The best of the other players' scores.
    #[getter]
    fn opponent(&self) -> i32 {
        self.get(Field::Opponent)
    }

    /// The turn total: what holding would gain.
    #[getter]
    fn total(&self) -> i32 {
        self.get(Field::Total)
    }

    /// The score that ends the game.
    #[getter]
    fn goal(&self) -> i32 {
        self.get(Field::Goal)
    }

    /// The throws made in this turn.
    #[getter]
    fn rolls(&self) -> i32 {
        self.get(Field::Rolls)
    }

    /// How many dice the next throw has.
    #[getter]
    fn dice(&self) -> i32 {
        self.get(Field::Dice)
    }

    /// The strikes so far.
    #[getter]
    fn strikes(&self) -> i32 {
        self.get(Field::Strikes)
    }

    /// Whether reaching the goal now would give the opponent a reply.
    #[getter]
    fn reply(&self) -> bool {
        self.get(Field::Reply) != 0
    }

    /// This reads every field, since an answer could go by the text.
    fn __repr__(&self) -> String {
        self.read.store(FieldSet::ALL.0, Relaxed);
        let shown = |field: Field| match (field, self.view.get(field)) {
            (Field::Reply, value) => format!("reply={}", if value == 0 { "False" } else { "True" }),
            (_, value) => format!("{}={value}", field.name()),
        };
        format!("Turn({})", Field::ALL.map(shown).join(", "))
    }
}
