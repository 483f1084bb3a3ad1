//! `sim replay`: one game of a simulation, move by move.

use std::io::{BufWriter, Write};

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::{FileFlags, PlayerFlags, RuleFlags, SeriesFlags};
use crate::cli::terminal::{Progress, console};
use crate::typed::within;

use crate::study::{Replay, Study};

#[derive(Debug, Args)]
#[command(after_help = "Give the rules and strategies that the simulation had.

Examples:
  sim replay elimination --seed 7 --game 123456
  sim replay pig --strategy optimal --game 0")]
pub struct Flags {
    /// The game that was simulated: a name from `sim list`, or a .toml file
    game: String,
    /// The game's number, counted from 0 as in --log
    #[arg(long = "game", value_name = "K", default_value = "0", value_parser = within::<u64>(0..=u64::MAX))]
    number: u64,
    #[command(flatten)]
    players: PlayerFlags,
    #[command(flatten)]
    series: SeriesFlags,
    /// Print one JSON object in place of the moves
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let mut request = Replay::new(flags.rules.game(&flags.game)?);
    request.options = flags.files.options();
    request.strategy = flags.players.strategy;
    request.opponent = flags.players.opponent;
    request.number = flags.number;
    request.seed = flags.series.seed;
    request.max_turns = flags.series.max_turns;
    let replayed = request.answer(&Progress::new())?;
    console::notify(&replayed.notices);

    // A game may be too long to hold as one text.
    let mut out = BufWriter::new(anstream::stdout());
    if flags.json {
        serde_json::to_writer_pretty(&mut out, &replayed).map_err(std::io::Error::from)?;
        writeln!(out)?;
    } else {
        replayed.write_story(&mut out)?;
    }
    Ok(out.flush()?)
}
