//! A game in progress as plain data, for a front end that draws it.

use serde::Serialize;

use super::{GameEnd, Side};
use crate::Cell;

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// Nothing that a person decides.
    Event,
    /// A person's choice.
    Choice,
    /// Nothing, since the game has ended.
    Over(GameEnd),
}

/// All that can be seen of a game at one moment.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Scene {
    /// Each player's score, in the order of play.
    pub scores: Vec<i64>,
    /// Whose strategy each one is.
    #[serde(skip)]
    pub sides: Vec<Side>,
    /// Whose turn it is, as a place in that order.
    pub mover: usize,
    /// The number of the turn under way, from 1.
    pub turn: u32,
    /// The faces that lie on the table.
    pub dice: Vec<String>,
    /// How many dice are thrown, if that is what comes next.
    pub to_throw: Option<u8>,
    /// What a person can do, if a choice is due.
    pub offers: Vec<Offer>,
    /// The places of those who have won or share the win, once a game for several has ended.
    #[serde(skip)]
    pub winners: Vec<usize>,
    /// Whether players who each have a board would pass the dice on after the last event.
    #[serde(skip)]
    pub passes_dice: bool,
    /// What lies on the table besides the dice.
    pub board: Board,
}

/// What lies on the table besides the dice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's own line tells of its fields")]
pub enum Board {
    /// Whether each tile is open, from tile 1.
    Tiles { open: Vec<bool> },
    /// A race from `start` to `goal`: the turn total, the dice that the next throw has, and any strikes.
    Race { start: i32, goal: i32, total: u32, dice: u8, strikes: Option<u8>, is_reply: bool },
    /// The boxes, what is added up under them, and how many throws the turn has left.
    Card { boxes: Vec<CardLine>, sums: Vec<CardLine>, rolls_left: u8 },
    /// A game that is a program.
    Program {
        /// Each with its value.
        variables: Vec<(String, String)>,
        /// Whether the scene's scores mean anything yet.
        has_scores: bool,
        question: Option<String>,
        /// Those of any die that is due. One that cannot come up has no name.
        sides: Vec<Option<String>>,
        /// Whether that die follows another, with nothing said or asked between them.
        is_in_mid_throw: bool,
    },
}

/// A line of a scorecard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct CardLine {
    /// Its name.
    pub name: String,
    /// Whether it belongs to the upper section.
    pub is_upper: bool,
    /// What is written there.
    pub points: Option<u32>,
}

/// One thing that a person can do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Offer {
    /// Its kind.
    pub verb: Verb,
    /// What a person would type for it.
    pub words: String,
    /// What advice calls it. Several offers can be one choice, where different dice score alike.
    pub choice: String,
    /// The faces that it keeps, or the tiles that it takes.
    pub pieces: Vec<String>,
    /// What it scores.
    pub points: Option<u32>,
    /// What may follow dice that are kept in a race: a roll, a hold, or either.
    pub then: Vec<Verb>,
}

/// The kind of an [`Offer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    /// Throw again.
    Roll,
    /// End the turn.
    Hold,
    /// Set some dice aside.
    Keep,
    /// Remove some tiles.
    Take,
    /// Throw one die, or two.
    Throw,
    /// Write the dice into a box.
    Fill,
    /// Answer a program's question.
    Answer,
}

impl Offer {
    /// One that is typed as it is called.
    pub(crate) fn new(verb: Verb, choice: String) -> Self {
        Self { verb, words: choice.to_lowercase(), choice, pieces: Vec::new(), points: None, then: Vec::new() }
    }
}

super::keys! {
    /// One of the `events` of a replay's JSON.
    #[derive(Clone, Default)]
    pub struct Record {
        turn: u32,
        player?: &'static str,
        seat?: usize,
        event: &'static str,
        open?: Vec<u8>,
        dice?: Vec<Cell>,
        effect?: &'static str,
        question?: String,
        position?: String,
        choice?: String,
        text?: String,
        gain?: i64,
        points?: u32,
        total?: u32,
        score?: i32,
        opponent_score?: i32,
    }
}

/// One number of an observation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observed {
    /// Such as `total` or `tile_7`.
    pub name: String,
    /// Its least value.
    pub least: i32,
    /// Its greatest value. A final score can be past these two, and so could a freak total. Either is cut to fit.
    pub most: i32,
}

impl Observed {
    pub(crate) fn new(name: impl Into<String>, least: i32, most: i32) -> Self {
        Self { name: name.into(), least, most }
    }
}

impl Scene {
    /// The turn total, if the mover is replying to someone who has reached the goal.
    pub fn total_in_reply(&self) -> Option<u32> {
        if let Board::Race { total, is_reply: true, .. } = self.board { Some(total) } else { None }
    }
}
