//! Single games and single positions, in terms that hold for every family.

use std::fmt::Display;
use std::sync::Arc;

use super::{AnyPolicy, BestPlay};
use crate::model::{Colours, Depth, Due, GameEnd, Observed, Position, Rating, Record, Scene, Wording};
use sim_engine::Payoff;

use crate::{Aim, Dice, Distribution, Error, Message, Result, Watcher};

/// Rules under which a person can play, or ask for advice.
pub trait Playable {
    /// A game in which these policies play, and a person has any seat without one.
    fn start(&self, seats: [Option<&AnyPolicy>; 2], max_turns: u32) -> Box<dyn GameState>;

    /// Reads a position by its family's [keys](super::Family::position). `game` is what messages call the game.
    fn situation(&self, position: &Position, game: &str, watcher: &dyn Watcher) -> Result<Box<dyn Situation>>;

    /// `about` is the game's own line on its rules.
    fn wording(&self, about: &str) -> Wording;

    /// Reads faces as a person types them.
    fn typed_faces(&self, typed: &str) -> Result<Vec<u8>>;
}

/// A position in which someone must choose. It displays as a sentence without its full stop.
pub trait Situation: Display {
    /// Solves no more of the game than it takes to rate this one position.
    fn solve(&self, aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>>;

    /// The choices with their exact values. It calls for the `best` play only if there is something to rate.
    fn rate(&self, best: &dyn Fn() -> Result<Arc<dyn BestPlay>>, depth: Depth, watcher: &dyn Watcher)
    -> Result<Rating>;

    /// What happens where there is no choice.
    fn dead_end(&self) -> String;

    /// What its description left open.
    fn assumptions(&self) -> Vec<Assumption> {
        Vec::new()
    }

    /// Whether its best choice is known exactly, and depends on more than a strategy sees.
    fn is_in_the_last_round(&self) -> bool {
        false
    }

    fn solo(&self) -> Option<&dyn Solo> {
        None
    }
}

/// The start of a turn, in a game that each player plays alone for the best score.
pub trait Solo {
    /// It is the same for all the choices of a turn, and for no other.
    fn key(&self) -> String;

    /// The chance of each final score, for one who plays for the best mean.
    fn final_scores(&self, watcher: &dyn Watcher) -> Result<Distribution<f64>>;

    /// Roughly the nanoseconds that this takes, if it is within reach.
    fn cost_of_final_scores(&self) -> Option<u64>;

    fn solve_for(&self, payoff: Payoff, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>>;

    /// Whether that takes no more than so many nanoseconds.
    fn can_solve_within(&self, payoff: &Payoff, nanoseconds: u64) -> bool;
}

/// What was taken for granted in reading a position.
pub struct Assumption {
    /// The keys that would settle it.
    pub missing: Message,
    /// Such as `6 dice to throw`.
    pub assumed: String,
    /// The other positions that may be meant, each after the same kind of words. There is none if they are too many.
    pub others: Vec<(String, Box<dyn Situation>)>,
}

/// A game that goes on one event at a time. A person's choice is an action: a place in [`Observable::actions`].
pub trait GameState: Narrator + Observable + Send + Sync {
    fn copy(&self) -> Box<dyn GameState>;

    /// Begins the game, in a family where the dice decide who moves first.
    fn deal(&mut self, _dice: &mut Dice) {}

    fn due(&self) -> Due;

    /// Plays on by one event, after any choice that a policy has to make.
    fn advance(&mut self, dice: &mut Dice) -> Result<()>;

    /// The actions among which the choice that is due lies. There is only one where a move is forced.
    fn allowed(&self) -> Vec<usize>;

    fn choose(&mut self, action: usize, dice: &mut Dice) -> Result<()>;

    fn scene(&self) -> Scene;

    fn situation(&self) -> Box<dyn Situation>;

    /// Goes on from another position. It is an error if no game can come there.
    fn arrange(&mut self, _position: &Position) -> Result<()> {
        Err(only_by_moves())
    }

    /// Mends what has been written down. Any throw stays on the table, and the turn stays with its player.
    fn correct(&mut self, _correction: &Position) -> Result<()> {
        Err(only_by_moves())
    }

    /// Ends the turn with this result, whatever its dice were.
    fn end_turn(&mut self, _result: &Position) -> Result<()> {
        Err(only_by_moves())
    }
}

fn only_by_moves() -> Error {
    Error::setting("this game can be changed only by its moves: take some back instead")
}

/// A game in progress, as numbers for a learner.
pub trait Observable {
    /// Works out whatever the others need. They cannot fail once it has not.
    fn prepare(&self) -> Result<()> {
        Ok(())
    }

    fn actions(&self) -> Vec<String>;

    fn fields(&self) -> Vec<Observed>;

    /// A number for each of the fields.
    fn observation(&self) -> Vec<i32>;

    /// The worst end that the game can have.
    fn worst_end(&self) -> GameEnd;

    /// The one of several allowed actions that nobody would think twice about.
    fn obvious(&self) -> Option<usize> {
        None
    }
}

/// A game in progress, as words for a person.
pub trait Narrator {
    /// An allowed action, as [`Situation::rate`] names it.
    fn choice(&self, action: usize) -> String;

    fn prompt(&self) -> String;

    /// The allowed action that was typed in lower case, or else what to say to whoever typed it.
    fn understand(&self, typed: &str) -> Result<usize, String>;

    /// The last event, unless it only began a game or a turn.
    fn sentence(&self, voice: Voice) -> Option<String>;

    /// The same with all that a terminal shows around it, such as a heading or a drawing of the board.
    fn transcript(&self, voice: Voice) -> String;

    /// The last event, and any choice that led to it, as a replay's JSON has them.
    fn records(&self) -> Vec<Record>;

    /// How the game has ended.
    fn ending(&self, voice: Voice) -> String;
}

/// How a game is told.
#[derive(Clone, Copy)]
pub struct Voice<'a> {
    /// Everyone, in the order of play.
    pub names: &'a [String],
    pub colours: Colours,
}
