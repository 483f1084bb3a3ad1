//! `sim compare`: several strategies on the same dice.

use clap::Args;

use crate::cli::Result;
use crate::cli::files::Outputs;
use crate::cli::flags::{FileFlags, JEOPARDY_HEADING, OutputFlags, RankBy, RuleFlags, TrialFlags};
use crate::cli::terminal::{Progress, Signals};
use crate::load::Contender;
use crate::study::Compare;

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
    #[command(flatten)]
    rank_by: RankBy,
    /// Have everyone play this strategy, in place of a round robin
    #[arg(long, value_name = "NAME", help_heading = JEOPARDY_HEADING)]
    opponent: Option<Contender>,
    /// Rank by the exact mean gain of the opening turn, in place of the whole game
    #[arg(long, help_heading = JEOPARDY_HEADING)]
    turn: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags, signals: &Signals) -> Result<()> {
    let mut request = Compare::new(flags.rules.game(&flags.game)?);
    request.options = flags.files.options();
    (request.strategies, request.opponent) = (flags.strategies, flags.opponent);
    (request.rank_by, request.exact, request.trials) = (flags.rank_by.rank_by, flags.exact, flags.trials.trials()?);
    request.against_optimal = flags.against_optimal;
    request.turn = flags.turn;
    let mut outputs = Outputs::open(&flags.output, request.inputs())?;

    let prepared = request.prepare(&Progress::new())?;
    outputs.notify(&prepared.so_far().notices);
    outputs.default_csv(&prepared.file_name())?;

    let progress = Progress::of_games(signals);
    let ranking = progress.finish(prepared.play(&progress))?;
    outputs.played(&ranking.notices, progress.was_interrupted());
    outputs.default_csv(&ranking.file_name())?;
    outputs.publish(&ranking, progress.footer(ranking.sampling, &request.trials))
}
