//! The flags that several commands share.

mod files;

mod rules;
mod trials;

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub use files::FileFlags;
pub use rules::{RuleFlags, with_defaults};
pub use trials::{SeriesFlags, TrialFlags};

use crate::family::Aim;
use crate::load::{Contender, Kind};

/// An option or a rule that only one family has stands under that family's name in the help.
pub fn heading(key: &str) -> Option<&'static str> {
    let mut kinds = Kind::with_key(key);
    kinds.next().filter(|_| kinds.next().is_none()).map(|kind| kind.title)
}

#[derive(Debug, Args)]
pub struct PlayerFlags {
    /// A name from `sim list`, a .py or .rhai script, or a policy table [default: greedy-sum; hold-at-21 in dirty-dice,
    /// hold-at-20 in pig, best-turn in other games]
    #[arg(short, long, value_name = "NAME")]
    pub strategy: Option<Contender>,
    /// The other players' strategy [default: hold-at-21 in dirty-dice, hold-at-20 in pig, otherwise best-turn]
    #[arg(long, value_name = "NAME", help_heading = heading("opponent"))]
    pub opponent: Option<Contender>,
}

#[derive(Debug, Args)]
pub struct OutputFlags {
    /// Where the CSV goes; - is standard output [default: a new name in results/]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Draw the result
    #[arg(long, value_name = "FILE.svg")]
    pub plot: Option<PathBuf>,
    /// Print one JSON object in place of the summary
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct RankBy {
    /// What is best: the least mean score, or the best chance of clearing [default: mean]
    #[arg(long, value_name = "AIM", value_parser = aim(), ignore_case = true, help_heading = heading("rank_by"))]
    pub rank_by: Option<Aim>,
}

fn aim() -> impl TypedValueParser<Value = Aim> {
    PossibleValuesParser::new(Aim::ALL.iter().map(|aim| aim.name())).try_map(|name| name.parse::<Aim>())
}
