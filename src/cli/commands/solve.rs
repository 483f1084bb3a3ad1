//! `sim solve`: exact figures, and how to play.

use std::path::PathBuf;

use clap::Args;

use crate::cli::Result;
use crate::cli::files::Outputs;
use crate::cli::flags::{FileFlags, JEOPARDY_HEADING, OutputFlags, PlayerFlags, RuleFlags};
use crate::cli::terminal::Progress;
use crate::study::Solve;
use crate::{Task, Watcher};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim solve dirty-dice
  sim solve dirty-dice --strategy hold-at-22 --opponent hold-at-21
  sim solve pig --strategy hold-at-20 --turn
  sim solve shut-the-box --policy optimal.csv")]
#[command(mut_arg("strategy", |arg| arg.help("A name from `sim list`, a .py or .rhai script or a .csv policy [default: optimal]")))]
#[command(mut_arg("opponent", |arg| arg.help("The other player's strategy [default: optimal]")))]
#[command(mut_arg("output", |arg| arg.help("Write the exact score distribution as CSV; - is standard output")))]
pub struct Flags {
    /// The game to solve: a name from `sim list`, or a .toml file
    game: String,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    output: OutputFlags,
    /// Write the strategy's choice for every position
    #[arg(long, value_name = "FILE.csv")]
    policy: Option<PathBuf>,
    /// Write the value of every position under perfect play
    #[arg(long, value_name = "FILE.csv")]
    values: Option<PathBuf>,
    /// Write the exact chance of each length of game
    #[arg(long, value_name = "FILE.csv", conflicts_with = "turn")]
    lengths: Option<PathBuf>,
    /// Solve the opening turn's gain, in place of the whole game
    #[arg(long, help_heading = JEOPARDY_HEADING)]
    turn: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let mut request = Solve::new(flags.rules.game(&flags.game)?);
    request.options = flags.files.options();
    (request.strategy, request.opponent) = (flags.players.strategy, flags.players.opponent);
    (request.turn, request.guide) = (flags.turn, !flags.output.json);
    let mut outputs = Outputs::open(&flags.output, request.inputs())?;
    let policy = outputs.claim("--policy", flags.policy.as_deref())?;
    let values = outputs.claim("--values", flags.values.as_deref())?;
    let lengths = outputs.claim("--lengths", flags.lengths.as_deref())?;

    let solved = request.run(&Progress::new())?;
    outputs.write("--policy", policy, &|out| {
        let progress = Progress::new();
        progress.begin(Task::Working("Writing the policy"));
        solved.write_policy(out)
    })?;
    outputs.write("--values", values, &|out| solved.write_values(out, &Progress::new()))?;
    outputs.write("--lengths", lengths, &|out| solved.write_lengths(out, &Progress::new()))?;
    outputs.publish(&solved, None)
}
