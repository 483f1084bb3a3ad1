//! `sim card`: the best strategy that a person can remember.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::Result;
use crate::cli::files::Outputs;
use crate::cli::flags::numbers::within;
use crate::cli::flags::{FileFlags, JEOPARDY_HEADING, OutputFlags, RankBy, RuleFlags};
use crate::cli::terminal::Progress;
use crate::jeopardy::Card;
use crate::load::Contender;
use crate::study::FindCard;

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
    #[arg(long, value_name = "N", value_parser = within::<u32>(1..=Card::MOST_BANDS.into()), help_heading = JEOPARDY_HEADING)]
    size: Option<u32>,
    /// The strategy to play against [default: optimal]
    #[arg(long, value_name = "NAME", help_heading = JEOPARDY_HEADING)]
    opponent: Option<Contender>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    files: FileFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let mut request = FindCard::new(flags.rules.game(&flags.game)?);
    request.options = flags.files.options();
    (request.opponent, request.rank_by) = (flags.opponent, flags.rank_by.rank_by);
    request.size = flags.size.unwrap_or(request.size);
    let mut outputs = Outputs::open(&flags.output, request.inputs())?;
    let script = outputs.claim("--script", flags.script.as_deref())?;

    let found = request.run(&Progress::new())?;
    outputs.write("--script", script, &|out| Ok(out.write_all(found.script().as_bytes())?))?;
    outputs.publish(&found, None)
}
