//! The flags that say which games to play.

use clap::Args;

use super::heading;
use crate::Backend;
use crate::cli::Result;
use crate::study::Trials;
use crate::typed::{self, within};

/// What fixes each numbered game, beside the rules and the strategies.
#[derive(Debug, Args)]
pub struct SeriesFlags {
    /// A number that fixes the dice of every game, or `random`
    #[arg(long, value_name = "N", default_value_t = Trials::default().seed, value_parser = typed::seed)]
    pub seed: u64,
    /// Give a game up after this many turns [default: 1000000]
    #[arg(long, value_name = "N", value_parser = within::<u32>(1..=1_000_000_000), help_heading = heading("max_turns"))]
    pub max_turns: Option<u32>,
}

#[derive(Debug, Args)]
pub struct TrialFlags {
    /// Games to play, for each pairing in a comparison: 1000000, 1e6, 10M [default: 1000000, or 10000
    /// with a strategy of your own in a scorecard game]
    #[arg(short = 'n', long, value_name = "N", value_parser = typed::games)]
    games: Option<u64>,
    #[command(flatten)]
    series: SeriesFlags,
    /// Force avx512, avx2, neon, portable or plain; the results are the same [default: the fastest] [env: SIM_BACKEND]
    #[arg(long, value_name = "NAME", display_order = 101)]
    backend: Option<Backend>,
}

impl TrialFlags {
    pub fn names_the_games(&self) -> bool {
        self.games.is_some()
    }

    pub fn trials(&self, usual_games: u64) -> Result<Trials> {
        let backend = if self.backend.is_some() { self.backend } else { typed::backend_of_the_environment()? };
        let games = self.games.unwrap_or(usual_games);
        Ok(Trials { games, seed: self.series.seed, max_turns: self.series.max_turns, backend })
    }
}
