//! The `sim` program: the only code that prints, prompts or writes files.
//!
//! It is a module so that another crate can offer the command too. It is no part of the library's promised interface.

mod commands;
mod failure;
mod files;
mod flags;
mod terminal;
mod wording;

use std::ffi::OsString;

use failure::Result;
use terminal::{Signals, console};

// The Python package reads its keywords and writes its files as the program does.
pub use crate::words::suggestion;
pub use failure::Failure;
pub use files::{Destination, Extent, Outputs};
pub use flags::{
    OutputFlags, backend_of_the_environment, constant, numbers, python_of_the_environment, rule_value, seconds,
};

/// Scripts recurse on the stacks of the pool's threads.
pub const STACK_BYTES: usize = 16 << 20;

/// Runs a command line, whose first argument is the program's name, and returns the exit status.
/// It takes over the signals of the process, so nothing should follow it but the exit.
pub fn main(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    start(&arguments.into_iter().map(Into::into).collect::<Vec<_>>()).map_or_else(console::report, |()| 0)
}

fn start(arguments: &[OsString]) -> Result<()> {
    let signals = Signals::install()?;
    let (command, threads) = commands::parse(arguments)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|why| Failure::Failed(format!("cannot start the threads: {why}; try fewer --threads")))?;
    pool.install(|| command.run(&signals))
}
