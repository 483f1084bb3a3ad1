//! `sim compare`: several strategies on the same dice.

use std::path::PathBuf;

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::{FileFlags, OutputFlags, RankBy, RuleFlags, TrialFlags, heading};
use crate::cli::outputs::Outputs;
use crate::cli::terminal::{Progress, Signals};
use crate::load::Contender;
use crate::save::Form;
use crate::study::Compare;

const FOR_A_CLASS: &str =
    "--standings FILE.csv writes a row for each entry, and --leaderboard FILE.svg draws their ranks.";

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim compare dirty-dice hold-at-15..25
  sim compare dirty-dice hold-at-10..40 --opponent optimal --exact --plot thresholds.svg
  sim compare elimination greedy-sum prefer-double optimal")]
pub struct Flags {
    /// The game to play: a name from `sim list`, or a .toml file
    game: String,
    /// Names, files, folders, or ranges such as hold-at-10..40:5 and roll-3..8 [default: a field that suits the game]
    strategies: Vec<Contender>,
    /// Give the exact values alone, with no simulation
    #[arg(long)]
    exact: bool,
    /// Show each strategy's exact result against perfect play too, as a folder's ranking does
    #[arg(long)]
    against_optimal: bool,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
    /// Write a CSV row for each entry, skipped ones too, with its rank, its result and its costliest habit
    #[arg(long, value_name = "FILE.csv")]
    standings: Option<PathBuf>,
    /// Draw a plain bar for each entry, in the order of their ranks
    #[arg(long, value_name = "FILE.svg")]
    leaderboard: Option<PathBuf>,
    #[command(flatten)]
    rank_by: RankBy,
    /// Have everyone play this strategy, in place of a round robin
    #[arg(long, value_name = "NAME", help_heading = heading("opponent"))]
    opponent: Option<Contender>,
    /// Rank by the exact mean gain of the opening turn, in place of the whole game. All hold at the goal, and
    /// best-turn plans as if there were none, so another may gain more
    #[arg(long, help_heading = heading("turn"))]
    turn: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags, signals: &Signals) -> Result<()> {
    let mut request = Compare::new(flags.rules.game(&flags.game)?);
    request.options = flags.files.options();
    request.strategies = flags.strategies;
    request.opponent = flags.opponent;
    request.rank_by = flags.rank_by.rank_by;
    request.exact = flags.exact;
    request.trials = flags.trials.trials(request.game.usual_games(&request.strategies))?;
    request.against_optimal = flags.against_optimal;
    request.turn = flags.turn;
    request.findings = flags.standings.is_some();
    let others = [(Form::Standings, &flags.standings), (Form::Leaderboard, &flags.leaderboard)];
    let mut outputs = Outputs::open(&flags.output, &others, &request)?;

    let prepared = request.try_prepare(&Progress::new())?;
    outputs.notify(&prepared.so_far().notices);
    outputs.default_csv(&prepared.file_name())?;

    let progress = Progress::of_rehearsed_games(signals, || prepared.rehearse());
    let ranking = progress.finish(prepared.play(&progress))?;

    outputs.default_csv(&ranking.file_name())?;
    let is_a_class = ranking.skipped.is_some() || request.against_optimal;
    let offer = (is_a_class && others.iter().all(|(_, path)| path.is_none())).then(|| FOR_A_CLASS.into());
    let footer =
        offer.into_iter().chain(progress.footer(ranking.sampling, &request.trials)).reduce(|a, b| format!("{a}\n{b}"));
    outputs.publish(&ranking, footer, progress)
}
