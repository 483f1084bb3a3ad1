//! The plain game: one throw at a time, for any players.

mod choice;
mod game;
mod scoreboard;
mod state;
mod turn;

pub use choice::{Choice, PastGoal, Pick};
pub(crate) use game::play_turn;
pub use game::{Event, Players, Roll, loop_game, one_turn, roll};
pub use scoreboard::Outcome;
pub(crate) use scoreboard::Scoreboard;
pub use state::{Due, State};
pub use turn::Turn;
