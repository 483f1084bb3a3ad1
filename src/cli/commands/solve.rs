//! `sim solve`: exact figures, and how to play.

use std::path::PathBuf;

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::{FileFlags, OutputFlags, PlayerFlags, RuleFlags, heading};
use crate::cli::outputs::Outputs;
use crate::cli::terminal::Progress;
use crate::save::Form;
use crate::study::{Appendix, Solve, Study};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim solve dirty-dice
  sim solve dirty-dice --strategy hold-at-22 --opponent hold-at-21
  sim solve pig --strategy hold-at-20 --turn
  sim solve shut-the-box --policy optimal.csv
  sim solve yacht --plot scores.svg")]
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
    #[arg(long, help_heading = heading("turn"))]
    turn: bool,
    /// Work out the distribution of scores and its quantiles, as -o and --plot do, however large the game
    #[arg(long, help_heading = heading("distribution"))]
    distribution: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let mut request = Solve::new(flags.rules.game(&flags.game)?);
    request.options = flags.files.options();
    request.strategy = flags.players.strategy;
    request.opponent = flags.players.opponent;
    request.turn = flags.turn;
    request.guide = !flags.output.json;
    request.distribution = flags.distribution || flags.output.output.is_some() || flags.output.plot.is_some();
    if flags.policy.is_some() {
        request.check_table(Appendix::Policy)?;
    }
    let tables = [(Form::Policy, &flags.policy), (Form::Values, &flags.values), (Form::Lengths, &flags.lengths)];
    let outputs = Outputs::open(&flags.output, &tables, &request)?;
    let progress = Progress::new();
    outputs.publish(&request.answer(&progress)?, None, progress)
}
