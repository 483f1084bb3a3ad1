//! What a callable is given in a roll-or-hold game.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use pyo3::prelude::*;
use sim::jeopardy;

#[derive(Clone, Copy)]
pub enum Field {
    Score,
    Opponent,
    Total,
    Goal,
    Rolls,
    Dice,
    Strikes,
    Reply,
}

/// Each field's name and source, in the order of [`Field`].
type Source = (&'static str, fn(&jeopardy::Turn) -> i32);
const SOURCES: [Source; 8] = [
    ("score", |turn| turn.score()),
    ("opponent", |turn| turn.opponent()),
    ("total", |turn| turn.total() as i32),
    ("goal", |turn| turn.rules().goal()),
    ("rolls", |turn| turn.rolls() as i32),
    ("dice", |turn| turn.dice().into()),
    ("strikes", |turn| turn.strikes().into()),
    ("reply", |turn| turn.reply().into()),
];

/// The value of each field.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct View([i32; 8]);

impl View {
    /// By way of a copy, so that nothing counts as read.
    pub fn of(turn: &jeopardy::Turn) -> Self {
        let copy = turn.clone();
        Self(SOURCES.map(|(_, source)| source(&copy)))
    }

    pub fn get(self, field: Field) -> i32 {
        self.0[field as usize]
    }

    pub fn with(mut self, field: Field, value: i32) -> Self {
        self.0[field as usize] = value;
        self
    }
}

/// The fields that an answer read, a bit for each.
#[derive(Clone, Copy)]
pub struct Read(u8);

impl Read {
    pub const SCORE: Self = Self(1 << Field::Score as u8);

    pub fn has(self, field: Field) -> bool {
        self.0 >> field as u8 & 1 == 1
    }

    /// Reads the same of the library's turn, which is how that learns of them.
    pub fn repeat_on(self, turn: &jeopardy::Turn) {
        SOURCES.iter().enumerate().filter(|(bit, _)| self.0 >> bit & 1 == 1).for_each(|(_, it)| _ = it.1(turn));
    }
}

/// A turn in progress, as a strategy sees it.
///
/// It notes which fields are read, so that a strategy is not asked about positions that it cannot tell apart.
#[pyclass(frozen, module = "sim")]
pub struct Turn {
    view: View,
    read: AtomicU8,
}

impl Turn {
    pub fn new(view: View) -> Self {
        Self { view, read: 0.into() }
    }

    pub fn read(&self) -> Read {
        Read(self.read.load(Relaxed))
    }

    fn get(&self, field: Field) -> i32 {
        self.read.fetch_or(1 << field as u8, Relaxed);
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
        self.read.store(u8::MAX, Relaxed);
        let field = |((name, _), value): (Source, i32)| match name {
            "reply" => format!("reply={}", if value == 0 { "False" } else { "True" }),
            _ => format!("{name}={value}"),
        };
        let fields: Vec<String> = SOURCES.into_iter().zip(self.view.0).map(field).collect();
        format!("Turn({})", fields.join(", "))
    }
}
