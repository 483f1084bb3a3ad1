//! Games that are written as programs: a Rhai script plays one game from start to finish, and its positions are found here.
//!
//! | Module | Job |
//! | --- | --- |
//! | `rules`, `events` | Compile a script, and say what its throws, questions and endings mean. |
//! | `play` | Plays games: in Rhai itself, compiled, and one event at a time. |
//! | `graph` | Finds every position, and the ways from each to the next. |
//! | `solver` | Finds the best play in a graph, and the exact results of any play. |
//! | `policy`, `guest` | Hold a strategy's answers, and get them from a user's program. |
//! | `view`, `advice` | Show a position in its author's variables, find one by them, and rate its options. |
//! | `card` | Puts play into a few rules. |

mod advice;
mod card;
mod events;
mod graph;
mod guest;
mod play;
mod policy;
mod rules;
mod solver;
mod view;

pub use advice::{Follows, Outlook, Spot};
pub use card::{Card, Mistake, Review, Rule};
pub use events::Scores;
pub use guest::{ANSWER, Strategy, start_program};
pub use play::{Comparison, Due, Ending, Event, Observer, Outcome, Simulation, State, Thrown};
pub use play::{compare, simulate, steps_a_game};
pub use policy::Policy;
pub use rules::{Constant, Rules, Script};
pub use solver::{Census, Exact, Solution, census, distribution, evaluate, evaluation_cost};
pub use view::{Columns, Position};
