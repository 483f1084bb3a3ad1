//! Rhai compiled to flat code, which runs many times faster than Rhai does, and can stop and go on at any throw or question.
//!
//! Only the common cases of each operation are written here. Any other case goes to Rhai as a [snippet](snippet) of
//! that one operation, and the result is remembered. So Rhai has the last word on what a script means, and on its errors.
//!
//! | Module | Job |
//! | --- | --- |
//! | `word`, `heap`, `rows`, `convert` | Make every value one word, and equal values the same word. |
//! | `survey`, `compile` | Turn a syntax tree into a `program`. |
//! | `prune` | Finds the variables that can still affect a game, and drops the code that works out the others. |
//! | `machine`, `quick`, `native`, `snippet` | Run it. |

mod compile;
mod convert;
mod heap;
mod machine;
mod native;
mod program;
mod prune;
mod quick;
mod rows;
mod snippet;
mod survey;
mod word;

pub(crate) use compile::{Dialect, compile};
pub(crate) use heap::{Bridge, Heap};
pub(crate) use machine::{Caller, Cursor, MOST_POINTS, Machine, Stop, at};
pub(crate) use program::{Action, Effect, Listing, Op, Operand, Program, Register};
pub(crate) use rows::Rows;
pub(crate) use survey::{held_texts, is_used, variables_in};
pub(crate) use word::{Kind, Word};
