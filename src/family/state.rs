//! A game in progress and a position in it, in terms that hold for every family.

use std::fmt::Display;

use super::{Aim, Solutions};
use crate::report::{Cell, keys};
use crate::study::{Arrangement, Due, Observed, Rated, Scene};
use crate::{Dice, Fault, Figures, Result, Watcher};

/// What a story calls the player and the opponent. A name that several share is numbered.
pub type Cast = [&'static str; 2];

/// A position in which someone must choose. It displays as a sentence without its full stop.
pub trait Question: Display {
    /// The choices with their exact values, the best first. Without `solutions` to share, it is the only question, and
    /// no more of the game need be solved than it takes to answer.
    fn rate(&self, aim: Aim, solutions: Option<&Solutions>, watcher: &dyn Watcher) -> Result<Rating, Fault>;

    /// What happens where there is no choice.
    fn dead_end(&self) -> String;
}

/// What a position is worth.
#[derive(Default)]
pub struct Rating {
    /// Those of the position itself, in a family that gives them.
    pub figures: Figures<f64>,
    /// The best first.
    pub choices: Vec<Rated>,
}

impl FromIterator<Rated> for Rating {
    fn from_iter<I: IntoIterator<Item = Rated>>(choices: I) -> Self {
        Self { figures: Figures::new(), choices: choices.into_iter().collect() }
    }
}

/// A game that goes on one event at a time. A person's choice is an action: a place in [`State::actions`].
pub trait State: Send + Sync {
    fn copy(&self) -> Box<dyn State>;

    /// Begins a game with these dice.
    fn deal(&mut self, dice: &mut Dice);

    fn due(&self) -> Due;

    /// Plays on by one event, after any choice that a policy has to make.
    fn advance(&mut self, dice: &mut Dice) -> Result<()>;

    /// Makes the choice that is due, which must be allowed.
    fn choose(&mut self, action: usize, dice: &mut Dice) -> Result<()>;

    // For a learner.

    fn actions(&self) -> Vec<String>;

    fn allowed(&self) -> Vec<usize>;

    /// The choice that is due, if nobody would think about it.
    fn obvious(&self) -> Option<usize> {
        if let [only] = self.allowed()[..] { Some(only) } else { None }
    }

    fn fields(&self) -> Vec<Observed>;

    /// A number for each of the fields.
    fn observation(&self) -> Vec<i32>;

    // For a person.

    fn scene(&self) -> Scene;

    /// Goes on from another position. It is an error if no game can come there.
    fn arrange(&mut self, position: &Arrangement) -> Result<()>;

    fn question(&self) -> Box<dyn Question>;

    /// An allowed action, as [`Question::rate`] names it.
    fn choice(&self, action: usize) -> String;

    fn prompt(&self) -> String;

    /// The allowed action that was typed, or else what to say to whoever typed it.
    fn understand(&self, typed: &str) -> Result<usize, String>;

    /// Everyone, in the order of play.
    fn names(&self, cast: Cast) -> Vec<String> {
        vec![cast[0].into()]
    }

    /// Whose turn it is, as a place in that order.
    fn mover(&self) -> usize {
        0
    }

    /// The last event in words.
    fn told(&self, cast: Cast) -> String;

    /// The last event, and any choice that led to it, as a replay's JSON has them.
    fn records(&self) -> Vec<Record>;

    /// How the game has ended.
    fn ending(&self, cast: Cast) -> String;
}

keys! {
    /// One of the `events` of a replay's JSON.
    #[derive(Clone, Default)]
    #[non_exhaustive]
    #[expect(missing_docs, reason = "the manual describes these keys")]
    pub struct Record {
        turn: u32,
        player?: &'static str,
        seat?: usize,
        event: &'static str,
        open?: Vec<u8>,
        dice?: Vec<Cell>,
        effect?: &'static str,
        choice?: String,
        points?: u32,
        total?: u32,
        score?: i32,
        opponent_score?: i32,
    }
}
