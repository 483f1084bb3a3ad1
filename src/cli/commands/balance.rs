//! `sim balance`: whether a game is any good.

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::{FileFlags, OutputFlags, RuleFlags, TrialFlags};
use crate::cli::outputs::Outputs;
use crate::cli::terminal::Progress;
use crate::load::Contender;
use crate::study::{Balance, Study};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim balance dirty-dice --goal 130
  sim balance pig --players 4 --plot balance.svg
  sim balance elimination --strategy greedy")]
#[command(mut_arg("output", |arg| arg.help("Write a CSV row for each figure; - is standard output")))]
#[command(mut_arg("games", |arg| arg.help("Games to play [default: 100000, or fewer if they are long]")))]
pub struct Flags {
    /// The game: a name from `sim list`, or a .toml file
    game: String,
    /// What every seat plays [default: optimal, or best-turn in a game that is too large to solve]
    #[arg(short, long, value_name = "NAME")]
    strategy: Option<Contender>,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let mut request = Balance::new(flags.rules.game(&flags.game)?);
    request.options = flags.files.options();
    request.strategy = flags.strategy;
    request.trials = flags.trials.trials(request.usual_games())?;
    request.fewer_if_long = !flags.trials.names_the_games();
    let outputs = Outputs::open(&flags.output, &[], &request)?;
    let progress = Progress::new();
    outputs.publish(&request.answer(&progress)?, None, progress)
}
