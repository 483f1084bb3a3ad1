//! `sim GAME`: many games of one strategy, or of one match.

use std::path::PathBuf;

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::{FileFlags, OutputFlags, PlayerFlags, RuleFlags, TrialFlags};
use crate::cli::outputs::Outputs;
use crate::cli::terminal::{Progress, Signals};
use crate::load::{Game, Kind};
use crate::save::Form;
use crate::study::Simulate;

#[derive(Debug, Args)]
pub struct Flags {
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    trials: TrialFlags,
    #[command(flatten)]
    output: OutputFlags,
    /// Write a CSV row for each game
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Draw the estimate and its interval as the games add up
    #[arg(long, value_name = "FILE.svg")]
    convergence: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

/// The command that simulates `game`. Its help leaves out other families' flags.
pub fn command(name: &str, game: &Game) -> clap::Command {
    let is_foreign = |arg: &clap::Arg| {
        let is_its_own = |kind: &Kind| {
            kind.settings.iter().any(|setting| arg.get_id() == setting.flag)
                || Some(kind.title) == arg.get_help_heading()
        };
        !is_its_own(game.kind()) && Kind::ALL.iter().any(|kind| is_its_own(kind))
    };
    let hide = |arg: clap::Arg| if is_foreign(&arg) { arg.hide(true) } else { arg };
    let examples = examples(game.name()).map(|flags| format!("\n  sim {name} {flags}")).concat();
    Flags::augment_args(clap::Command::new(name.to_owned()))
        .about(format!("Simulate {}", game.title()))
        .after_help(format!("Examples:{examples}"))
        .mut_args(hide)
}

fn examples(game: &str) -> [&'static str; 2] {
    match game {
        "elimination" => ["--strategy greedy -n 1000000", "--strategy optimal-clear --seed random --plot scores.svg"],
        "shut-the-box" => ["--strategy optimal --one-die high-shut", "-n 1000 --log games.csv"],
        "dirty-dice" => {
            ["--strategy hold-at-21 --opponent hold-at-15 --goal 150", "--strategy roll-6 --opponent optimal --json"]
        }
        "pig" => ["--strategy keep-pace --opponent optimal", "--strategy hold-at-25 --first player -o scores.csv"],
        _ => ["--strategy optimal --plot scores.svg", "-n 1000 --log games.csv"],
    }
}

pub fn run(game: Game, flags: Flags, signals: &Signals) -> Result<()> {
    let mut request = Simulate::new(flags.rules.apply(game)?);
    request.options = flags.files.options();
    request.strategy = flags.players.strategy;
    request.opponent = flags.players.opponent;
    request.trials = flags.trials.trials(request.game.usual_games(&request.strategy))?;
    request.convergence = flags.convergence.is_some();
    let others = [(Form::Log, &flags.log), (Form::Convergence, &flags.convergence)];
    let mut outputs = Outputs::open(&flags.output, &others, &request)?;
    let is_all_for_the_log =
        ![Form::Csv, Form::Plot, Form::Convergence].into_iter().any(|form| outputs.files.has(form));

    let prepared = request.try_prepare(&Progress::new())?;
    outputs.notify(&prepared.so_far().notices);
    outputs.default_csv(&prepared.file_name())?;
    let progress = Progress::of_rehearsed_games(signals, || prepared.rehearse());
    let summary = progress.finish(outputs.files.play(prepared, is_all_for_the_log, &progress))?;
    outputs.default_csv(&summary.file_name())?;
    outputs.publish(&summary, progress.footer(summary.sampling, &request.trials), progress)
}
