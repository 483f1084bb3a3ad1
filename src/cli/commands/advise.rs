//! `sim advise`: the exact value of each choice in one position.

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::numbers::{self, List, within};
use crate::cli::flags::{JEOPARDY_HEADING, RankBy, RuleFlags, TILE_HEADING};
use crate::cli::terminal::{Progress, console};
use crate::report::Report;
use crate::study::Advise;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim advise elimination --open 1,2,3,5,9 --dice 2,3
  sim advise dirty-dice --score 130 --total 18
  sim advise pig --score 40 --opponent-score 62 --total 18")]
pub struct Flags {
    /// The game being played: a name from `sim list`, or a .toml file
    game: String,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
    /// The tiles still open [default: all]
    #[arg(long, value_name = "1,2,…", value_parser = numbers::list, help_heading = TILE_HEADING)]
    open: Option<List>,
    /// The faces thrown; without them, the position before the throw is rated
    #[arg(long, value_name = "A,B", value_parser = numbers::list, help_heading = TILE_HEADING)]
    dice: Option<List>,
    #[command(flatten)]
    rank_by: RankBy,
    /// Your score, without the turn total [default: the start]
    #[arg(long, value_name = "N", help_heading = JEOPARDY_HEADING)]
    score: Option<i32>,
    /// The other player's score; in dirty-dice it follows from yours
    #[arg(long, value_name = "N", help_heading = JEOPARDY_HEADING)]
    opponent_score: Option<i32>,
    /// The turn total so far [default: 0]
    #[arg(long, value_name = "N", value_parser = within::<u32>(0..=1_000_000), help_heading = JEOPARDY_HEADING)]
    total: Option<u32>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let request = Advise {
        game: flags.rules.game(&flags.game)?,
        open: flags.open.map(|List(tiles)| tiles),
        dice: flags.dice.map(|List(faces)| faces),
        rank_by: flags.rank_by.rank_by,
        score: flags.score,
        opponent_score: flags.opponent_score,
        total: flags.total,
    };
    let advice = request.run(&Progress::new())?;
    console::notify(advice.notices());
    console::print(&if flags.json { advice.json() } else { advice.styled() })
}
