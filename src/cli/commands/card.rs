//! `sim card`: the best strategy that a person can remember.

use std::path::PathBuf;

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::{FileFlags, OutputFlags, RankBy, RuleFlags, heading};
use crate::cli::outputs::Outputs;
use crate::cli::terminal::Progress;
use crate::load::Contender;
use crate::save::Form;
use crate::study::{FindCard, Study};
use crate::typed::within;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim card pig --plot card.svg
  sim card dirty-dice --size 6 --script card.rhai
  sim card shut-the-box --rank-by clear")]
#[command(mut_arg("output", |arg| arg.help("Write the card's numbers as CSV; - is standard output")))]
#[command(mut_arg("plot", |arg| arg.help("Draw the card, for printing")))]
pub struct Flags {
    /// The game: a name from `sim list`, or a .toml file
    game: String,
    #[command(flatten)]
    output: OutputFlags,
    /// Write the card as a script that gives the same figures
    #[arg(long, value_name = "FILE.rhai")]
    script: Option<PathBuf>,
    #[command(flatten)]
    rank_by: RankBy,
    /// The most bands of each score [default: 4]
    #[arg(long, value_name = "N", value_parser = within::<u32>(1..=FindCard::MOST_SIZE.into()), help_heading = heading("size"))]
    size: Option<u32>,
    /// The strategy to play against [default: optimal]
    #[arg(long, value_name = "NAME", help_heading = heading("opponent"))]
    opponent: Option<Contender>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let mut request = FindCard::new(flags.rules.game(&flags.game)?);
    request.options = flags.files.options();
    request.opponent = flags.opponent;
    request.rank_by = flags.rank_by.rank_by;
    request.size = flags.size.unwrap_or(request.size);
    let outputs = Outputs::open(&flags.output, &[(Form::Script, &flags.script)], &request)?;
    let progress = Progress::new();
    outputs.publish(&request.answer(&progress)?, None, progress)
}
