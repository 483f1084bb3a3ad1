//! The `sim` program, run as a user runs it.

mod compare;
mod files;
mod formats;
mod manual;
mod play;
mod plots;
mod refusals;
mod released;
mod replay;
#[cfg(unix)]
mod signals;
mod simulate;
mod solve;
mod strategies;
mod support;
