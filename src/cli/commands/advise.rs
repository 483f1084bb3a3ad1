//! `sim advise`: the exact value of each choice in one position.

use clap::Args;

use crate::cli::Result;
use crate::cli::flags::{RankBy, RuleFlags, heading};
use crate::cli::terminal::{Progress, console};
use crate::report::Report;
use crate::study::{Advise, Study};
use crate::typed::{self, within};

/// By another name, since clap would take a `Vec` for a flag that is given many times.
type List = Vec<u8>;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  sim advise elimination --open 1,2,3,5,9 --dice 2,3
  sim advise dirty-dice --score 130 --total 18
  sim advise pig --score 40 --opponent-score 62 --total 18
  sim advise farkle --goal 2000 --total 300 --dice 3
  sim advise farkle --goal 2000 --throw '1 1 5 2 3 4'
  sim advise yahtzee --filled sixes=18,chance=22 --throw 1 1 6 6 6 --rolls-left 2")]
pub struct Flags {
    /// The game being played: a name from `sim list`, or a .toml file
    game: String,
    /// Print one JSON object in place of the table
    #[arg(long)]
    json: bool,
    /// In a tile game the faces thrown, without which the position before the throw is rated; in other games, how
    /// many dice the next throw has
    #[arg(long, value_name = "A,B|N", value_parser = typed::list)]
    dice: Option<List>,
    /// The tiles still open [default: all]
    #[arg(long, value_name = "1,2,…", value_parser = typed::list, help_heading = heading("open"))]
    open: Option<List>,
    #[command(flatten)]
    rank_by: RankBy,
    /// Your score, without the turn total [default: the start]
    #[arg(long, value_name = "N", help_heading = heading("score"))]
    score: Option<i32>,
    /// The other player's score; in dirty-dice it follows from yours
    #[arg(long, value_name = "N", help_heading = heading("opponent_score"))]
    opponent_score: Option<i32>,
    /// The turn total so far [default: 0]
    #[arg(long, value_name = "N", value_parser = within::<u32>(0..=1_000_000), help_heading = heading("total"))]
    total: Option<u32>,
    /// The strikes so far [default: 0]
    #[arg(long, value_name = "N", value_parser = within::<u8>(0..=255), help_heading = heading("strikes"))]
    strikes: Option<u8>,
    /// Whether reaching the goal gives the opponent a reply; under equal turns, false for the second mover
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true", help_heading = heading("reply"))]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    reply: Option<bool>,
    /// The dice just thrown, to rate the ways to keep them
    #[arg(long, value_name = "FACE", num_args = 1.., help_heading = heading("throw"))]
    throw: Option<Vec<String>>,
    /// The dice kept from that throw, to rate rolling and holding after that
    #[arg(long, value_name = "FACE", num_args = 1.., help_heading = heading("keep"))]
    keep: Option<Vec<String>>,
    /// The boxes filled so far, each with its points [default: none]
    #[arg(long, value_name = "BOX=N,…", num_args = 1.., help_heading = heading("filled"))]
    filled: Option<Vec<String>>,
    /// The throws that this turn has left [default: all but the first]
    #[arg(long, value_name = "N", value_parser = within::<u8>(0..=255), help_heading = heading("rolls_left"))]
    rolls_left: Option<u8>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(flags: Flags) -> Result<()> {
    let request = Advise {
        game: flags.rules.game(&flags.game)?,
        open: flags.open,
        dice: flags.dice,
        rank_by: flags.rank_by.rank_by,
        score: flags.score,
        opponent_score: flags.opponent_score,
        total: flags.total,
        strikes: flags.strikes,
        reply: flags.reply,
        throw: flags.throw.map(|faces| faces.join(" ")),
        keep: flags.keep.map(|faces| faces.join(" ")),
        filled: flags.filled.map(|boxes| boxes.join(",")),
        rolls_left: flags.rolls_left,
    };
    let advice = request.answer(&Progress::new())?;
    console::notify(advice.notices());
    console::print(&if flags.json { advice.json() } else { advice.styled() })
}
