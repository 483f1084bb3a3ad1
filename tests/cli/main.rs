//! The `sim` program, run as a user runs it.

mod balance;
mod card;
mod compare;
#[cfg(target_os = "linux")]
mod confinement;
mod defaults;
mod files;
mod formats;
mod games;
mod hints;
mod house_strategies;
mod manual;
mod overwriting;
mod play;
mod plots;
mod python_files;
mod refusals;
mod released;
mod replay;
mod review;
mod scorecard;
mod scripted;
#[cfg(unix)]
mod signals;
mod simulate;
mod solve;
mod strategies;
mod support;
mod sweep;
mod values;
mod warnings;
mod winning;
