//! `sim sweep`: one game under many rules, or one script with many constants.

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::{FileFlags, OutputFlags, PlayerFlags, RankBy, RuleFlags, TrialFlags};
use crate::cli::outputs::Outputs;
use crate::cli::terminal::{Progress, Signals};
use crate::study::{Study, Sweep, Variable};

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim sweep pig --vary head_start=0..8
  sim sweep dirty-dice --vary goal=120..160:20 --vary head_start=0..8:2 --plot fair.svg
  sim sweep great-rolled-ones --vary strikes.limit=2..4
  sim sweep elimination --vary face_move=both,doubles,open,one")]
#[command(mut_arg("strategy", |arg| arg.help("A name from `sim list`, a script or a table [default: optimal]")))]
#[command(mut_arg("opponent", |arg| arg.help("The other players' strategy [default: optimal]")))]
#[command(mut_arg("output", |arg| arg.help("Write a CSV row for each point and figure; - is standard output")))]
#[command(mut_arg("games", |arg| arg.help("Simulate every point with this many games [default: only those too large to solve]")))]
pub struct Flags {
    /// The game: a name from `sim list`, or a .toml file
    game: String,
    /// A rule, a path in the game file such as faces.shark.weight, or a script's constant, and its values:
    /// 0..8, 50..300:50 or a,b,c. Give it twice for a grid
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    vary: Vec<Variable>,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    rank_by: RankBy,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags, signals: &Signals) -> Result<()> {
    let mut request = Sweep::new(flags.rules.game(&flags.game)?, flags.vary);
    request.options = flags.files.options();
    request.strategy = flags.players.strategy;
    request.opponent = flags.players.opponent;
    request.rank_by = flags.rank_by.rank_by;
    request.simulate = flags.trials.names_the_games();
    request.trials = flags.trials.trials(request.game.usual_games(&request.strategy))?;
    let outputs = Outputs::open(&flags.output, &[], &request)?;

    let progress = Progress::of_games(signals);
    let swept = progress.finish(request.answer(&progress))?;

    outputs.publish(&swept, None, progress)
}
