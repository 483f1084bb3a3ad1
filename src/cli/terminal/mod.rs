//! The person at the other end: messages, prompts, progress and Ctrl-C.

pub mod console;
mod pace;
mod progress;
pub mod prompt;
mod signals;

pub use progress::Progress;
pub use signals::Signals;
