//! Playing games with real dice.

mod game;
mod lookahead;
mod observer;
mod plain;
mod simulate;
mod state;
mod tally;
mod worker;

pub use game::Ending;
pub(super) use game::{Game, Next, at_random, try_out};
pub(super) use lookahead::{Scout, copied};
pub use observer::Observer;
pub(super) use plain::ENGINE;
pub use simulate::{compare, simulate, steps_a_game};
pub use state::{Due, Event, State, Thrown};
pub use tally::{Comparison, Outcome, Simulation};
