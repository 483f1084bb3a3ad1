//! What a family asks of a user's program, and what comes back, in terms of no language.

use serde::{Deserialize, Serialize};

use super::{Class, Datum, OPTION_FIELDS, TurnView};

/// A function that users write.
#[derive(Debug)]
pub struct Function {
    /// Its name.
    pub name: &'static str,
    /// The name of the position, and then that of the choices if it is given any.
    pub parameters: &'static [&'static str],
    /// What it must return.
    pub returns: Returns,
    /// Whether a program may leave it out.
    pub is_optional: bool,
}

impl Function {
    /// Such as `choose(open, moves)`.
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }
}

/// A kind of answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Returns {
    /// A [`Returned::Truth`].
    Truth,
    /// A [`Returned::Truth`] or a [`Returned::Chance`].
    Chance,
    /// One of the [`Argument::Options`], as a [`Returned::Place`].
    Option,
    /// One of the [`Argument::Moves`], as [`Returned::Numbers`].
    Move,
    /// Some of the faces that it was shown, as [`Returned::Numbers`].
    Dice,
    /// One of the [`Argument::Records`] or its name, as a [`Returned::Name`].
    Name,
    /// Any value, for a scripted game to judge.
    Any,
}

impl Returns {
    /// In the words of Python.
    pub fn in_python(self) -> &'static str {
        match self {
            Self::Truth => "True or False",
            Self::Chance => "True, False or a chance from 0.0 to 1.0",
            Self::Option | Self::Name | Self::Any => "one of `options`",
            Self::Dice => "a list of faces from `turn.dice`",
            Self::Move => "a list of tiles from `moves`",
        }
    }
}

/// What a function is given.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Argument {
    /// An object with the fields of a turn.
    Turn(TurnView),
    /// A list of numbers.
    Numbers(Vec<u8>),
    /// A list of lists of numbers.
    Moves(Vec<Vec<u8>>),
    /// A list of objects with the [`OPTION_FIELDS`].
    Options(Vec<[u32; OPTION_FIELDS.len()]>),
    /// An object, with a value for each field of its class.
    Record(&'static Class, Vec<Datum>),
    /// A list of such objects.
    Records(&'static Class, Vec<Vec<Datum>>),
}

/// The arguments of one call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    /// Where the game stands.
    pub position: Argument,
    /// What there is to choose from, unless that goes without saying.
    pub choices: Option<Argument>,
}

impl Question {
    /// Both, in order.
    pub fn arguments(&self) -> impl Iterator<Item = &Argument> {
        std::iter::once(&self.position).chain(&self.choices)
    }

    /// Its turn, or all zeros if it has none.
    #[inline]
    pub fn turn(&self) -> TurnView {
        if let Argument::Turn(turn) = self.position { turn } else { TurnView::default() }
    }

    /// The same question in another turn, if it has one.
    #[must_use]
    #[inline]
    pub fn with_turn(mut self, other: TurnView) -> Self {
        if let Argument::Turn(turn) = &mut self.position {
            *turn = other;
        }
        self
    }
}

/// An answer that is of the kind that its function [`Returns`]. The family judges whether it is legal.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Returned {
    /// True or false.
    Truth(bool),
    /// The place of an option in its list.
    Place(usize),
    /// From 0 to 1.
    Chance(f64),
    /// A list of whole numbers.
    Numbers(Vec<i64>),
    /// The name of a choice.
    Name(String),
}

impl Returned {
    /// The error for a guest that has let through the wrong kind.
    pub(crate) fn misfit(&self, function: &Function) -> Box<dyn std::error::Error + Send + Sync> {
        format!("`{}` cannot return {self:?}", function.name).into()
    }
}

/// Calls of one function in a scripted game, whose values may be anything.
#[derive(Debug, Serialize)]
pub struct Calls<'a> {
    /// Its name.
    pub function: &'a str,
    /// The fields that every `turn` has.
    pub constants: &'a serde_json::Map<String, serde_json::Value>,
    /// The names of its other fields.
    pub names: &'a [String],
    /// Variables that it lacks, but could have. Reading one must fail, with its name in the error.
    pub left_out: &'a [String],
    /// For each call, a value for each of the `names`.
    pub turns: &'a [Vec<serde_json::Value>],
    /// For each call, its list of options. There are none for an `ask`.
    pub options: &'a [serde_json::Value],
}

/// What is likely to be asked after a question.
#[derive(Clone, Debug)]
pub struct Guesses {
    /// Other questions for the same function.
    pub questions: Vec<Question>,
    /// Each question starts a row of this many, with rising totals.
    pub row_length: u32,
    /// By how much those totals rise.
    pub step: u32,
    /// About how many rows the whole game has, or 0 if that is not known.
    pub rows_in_all: usize,
}

impl Guesses {
    /// Just these questions.
    pub(crate) fn only(questions: Vec<Question>) -> Self {
        Self { questions, row_length: 1, step: 1, rows_in_all: 0 }
    }
}
