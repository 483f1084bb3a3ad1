//! The command line: the only code that prints, prompts or writes files.

mod advise;
mod args;
mod compare;
mod console;
mod destination;
mod draft;
mod entrant;
mod failure;
mod forecast;
mod list;
mod names;
mod numbers;
mod outputs;
mod play;
mod progress;
mod replay;
mod rules;
mod runner;
mod signals;
mod simulate;
mod solve;
mod source;

use std::process::ExitCode;

use clap::FromArgMatches;

use args::{Cli, Command};
use failure::{Failure, Result};
use rules::Game;
use signals::Signals;

/// Scripts recurse on the stacks of the pool's threads.
const STACK_BYTES: usize = 16 << 20;

pub fn run() -> ExitCode {
    let cli = Cli::from_arg_matches(&args::command().get_matches()).unwrap_or_else(|error| error.exit());
    start(cli).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn start(Cli { command, threads }: Cli) -> Result<()> {
    let signals = Signals::install()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|why| Failure::Failed(format!("cannot start the threads: {why}; try fewer --threads")))?;
    pool.install(|| match command {
        Command::Elimination(args) => simulate::run(Game::Elimination, &args, &signals),
        Command::ShutTheBox(args) => simulate::run(Game::ShutTheBox, &args, &signals),
        Command::DirtyDice(args) => simulate::run(Game::DirtyDice, &args, &signals),
        Command::Pig(args) => simulate::run(Game::Pig, &args, &signals),
        Command::Compare(args) => compare::run(&args, &signals),
        Command::Solve(args) => solve::run(&args),
        Command::Advise(args) => advise::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Replay(args) => replay::run(&args),
        Command::List => list::run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut args::command(), "sim", &mut script);
            console::print(String::from_utf8_lossy(&script).trim_end())
        }
    })
}

/// Property tests draw the same cases every time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases: 2000, rng_seed, failure_persistence: None, ..Default::default() }
}
