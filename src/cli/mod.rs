//! The `sim` program: the only code that prints or prompts.
//!
//! It is a module so that another crate can offer the command too.

mod failure;
mod list;
mod parser;
mod play;
mod rounds;
mod rule_flags;
mod run;
mod show;
mod summing_up;
mod terminal;

use std::ffi::OsString;

use failure::{Failure, Result};
use terminal::{Signals, console};

use crate::STACK_BYTES;

/// Runs a command line, whose first argument is the program's name, and returns the exit status.
/// It takes over the signals of the process, so nothing should follow it but the exit.
pub fn main(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    start(&arguments.into_iter().map(Into::into).collect::<Vec<_>>()).map_or_else(console::report, |()| 0)
}

fn start(arguments: &[OsString]) -> Result<()> {
    let signals = Signals::install()?;
    let (job, threads) = parser::parse(arguments)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|why| Failure::Failed(format!("cannot start the threads: {why}; try fewer --threads")))?;
    pool.install(|| job.run(&signals))
}
