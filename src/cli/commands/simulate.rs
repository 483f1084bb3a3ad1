//! `sim GAME`: many games of one strategy, or of one match.

use std::io;
use std::path::PathBuf;

use clap::Args;

use crate::cli::Result;
use crate::cli::files::{Destination, Outputs};
use crate::cli::flags::{self, FileFlags, OutputFlags, PlayerFlags, RuleFlags, TrialFlags};
use crate::cli::terminal::{Progress, Signals};
use crate::load::Game;
use crate::report::Log;
use crate::study::{PreparedSimulation, Simulate, Summary};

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

/// The command that simulates `game`. Its help leaves out the other family's flags.
pub fn command(name: &str, game: &Game) -> clap::Command {
    let other = flags::heading(game.family().other());
    let hide = |arg: clap::Arg| if arg.get_help_heading() == Some(other) { arg.hide(true) } else { arg };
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
    (request.strategy, request.opponent) = (flags.players.strategy, flags.players.opponent);
    (request.trials, request.convergence) = (flags.trials.trials()?, flags.convergence.is_some());
    let mut outputs = Outputs::open(&flags.output, request.inputs())?;
    let mut log = outputs.claim("--log", flags.log.as_deref())?;
    let convergence = outputs.claim_picture("--convergence", flags.convergence.as_deref())?;
    let is_all_for_the_log = flags.output.output.is_none() && flags.output.plot.is_none() && convergence.is_none();

    let prepared = request.prepare(&Progress::new())?;
    outputs.notify(&prepared.so_far().notices);
    outputs.default_csv(&prepared.file_name())?;

    let progress = Progress::of_games(signals);
    let (played, written) = match &mut log {
        Some(log) => logged(prepared, log, is_all_for_the_log, &progress),
        None => (prepared.play(&progress), Ok(())),
    };
    let summary = progress.finish(played)?;
    outputs.played(&summary.notices, progress.was_interrupted());
    if let Some(log) = log {
        outputs.close(log, written);
    }
    outputs.draw("--convergence", convergence, &|| summary.convergence_svg());
    outputs.default_csv(&summary.file_name())?;
    outputs.publish(&summary, progress.footer(summary.sampling, &request.trials))
}

/// Plays the games into the log, and says how its writing went.
///
/// A failed write stops the games, so that the rest is saved at once. If the log's reader has only left, as
/// `head` does, the games go on for the other outputs, unless there are none.
fn logged(
    prepared: PreparedSimulation,
    destination: &mut Destination,
    is_all_for_the_log: bool,
    progress: &Progress,
) -> (crate::Result<Summary>, io::Result<()>) {
    let ends_with_its_reader = is_all_for_the_log && destination.is_standard_output();
    let (mut log, mut written) = (Log::new(destination), Ok(()));
    let played = prepared.play_each(progress, |game, end| {
        if written.is_ok() {
            written = log.add(game, &end);
            match written.as_ref().map_err(io::Error::kind) {
                Ok(()) => {}
                Err(left @ io::ErrorKind::BrokenPipe) if ends_with_its_reader => {
                    return Err(io::Error::from(left).into());
                }
                Err(io::ErrorKind::BrokenPipe) => {}
                Err(_) => progress.stop(),
            }
        }
        Ok(())
    });
    (played, written.and_then(|()| log.finish()))
}
