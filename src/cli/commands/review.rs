//! `sim review`: where a strategy loses, and how much.

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::{FileFlags, OutputFlags, PlayerFlags, RankBy, RuleFlags, heading};
use crate::cli::outputs::Outputs;
use crate::cli::terminal::Progress;
use crate::study::{Review, Study};
use crate::typed;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim review pig --strategy hold-at-20
  sim review pig --strategy hold-at-25 --opponent hold-at-20 --plot losses.svg
  sim review shut-the-box --strategy highest-tile --rank-by clear -o losses.csv
  sim review yacht --strategy best-turn -n 1000")]
#[command(mut_arg("opponent", |arg| arg.help("The other player's strategy [default: optimal]")))]
#[command(mut_arg("output", |arg| arg.help("Write every position that has a loss as CSV; - is standard output")))]
pub struct Flags {
    /// The game: a name from `sim list`, or a .toml file
    game: String,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    rank_by: RankBy,
    /// Games to review [default: 10000]
    #[arg(short = 'n', long, value_name = "N", value_parser = typed::games, help_heading = heading("games"))]
    games: Option<u64>,
    /// A number that fixes their dice, or `random` [default: 1]
    #[arg(long, value_name = "N", value_parser = typed::seed, help_heading = heading("seed"))]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let mut request = Review::new(flags.rules.game(&flags.game)?);
    request.options = flags.files.options();
    request.strategy = flags.players.strategy;
    request.opponent = flags.players.opponent;
    request.rank_by = flags.rank_by.rank_by;
    request.games = flags.games;
    request.seed = flags.seed;
    let outputs = Outputs::open(&flags.output, &[], &request)?;
    let progress = Progress::new();
    outputs.publish(&request.answer(&progress)?, None, progress)
}
