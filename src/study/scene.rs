//! A game in progress as plain data, for a front end that draws it.

use serde::{Deserialize, Serialize};

use crate::family::Record;

/// All that can be seen of a game at one moment.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// Each player's score, in the order of play.
    pub scores: Vec<i64>,
    /// Whether each is a person.
    pub people: Vec<bool>,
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
    /// The winner's place, once a game for several has ended.
    pub winner: Option<usize>,
    /// What only its family has.
    pub board: Board,
    /// The last event, and any choice that led to it, with the keys of a replay's JSON.
    pub events: Vec<Record>,
}

/// What lies on the table besides the dice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's own line tells of its fields")]
pub enum Board {
    /// Whether each tile is open, from tile 1.
    Tiles { open: Vec<bool> },
    /// A race from `start` to `goal`: the turn total, the dice that the next throw has, and any strikes.
    Race { start: i32, goal: i32, total: u32, dice: u8, strikes: Option<u8>, is_reply: bool },
    /// The boxes, what is added up under them, and how many throws the turn has left.
    Card { boxes: Vec<CardLine>, sums: Vec<CardLine>, rolls_left: u8 },
}

/// A line of a scorecard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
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
#[non_exhaustive]
pub struct Offer {
    /// Its kind.
    pub verb: Verb,
    /// What [`InPlay::understand`](super::InPlay::understand) takes for it.
    pub words: String,
    /// What advice calls it. Several offers can be one choice, where different dice score alike.
    pub choice: String,
    /// The faces that it keeps, or the tiles that it takes.
    pub pieces: Vec<String>,
    /// What it scores.
    pub points: Option<u32>,
}

/// The kind of an [`Offer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
}

impl Offer {
    /// One that is typed as it is called.
    pub(crate) fn new(verb: Verb, choice: String) -> Self {
        Self { verb, words: choice.to_lowercase(), choice, pieces: Vec::new(), points: None }
    }
}

/// A position to go on from. Each family reads its own fields.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Arrangement {
    /// In a roll-or-hold game, each player's score in the order of play.
    pub scores: Vec<i32>,
    /// The place of whoever is to move.
    pub mover: usize,
    /// The turn total.
    pub total: u32,
    /// How many dice the next throw has.
    pub dice: Option<u8>,
    /// The strikes so far.
    pub strikes: Option<u8>,
    /// In a tile game, the open tiles.
    pub open: Vec<u8>,
    /// In a scorecard game, each filled box with its points.
    pub filled: Vec<(String, u32)>,
    /// And the points that jokers have added.
    pub joker_points: u32,
}
