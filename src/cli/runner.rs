//! Playing the games of `sim GAME` and `sim compare`, under a progress bar and open to Ctrl-C.

use std::time::Instant;

use sim::{Backend, Distribution, Run};

use super::args::RunFlags;
use super::progress::Progress;
use super::rules::{Family, Game};
use super::{Result, Signals, console};
use crate::report::Sampling;
use crate::report::number::{grouped, roughly};

pub struct Runner<'a> {
    flags: &'a RunFlags,
    family: Family,
    signals: &'a Signals,
    /// Seconds for each pairing, once the games are played.
    seconds: f64,
}

impl<'a> Runner<'a> {
    pub fn new(game: Game, flags: &'a RunFlags, signals: &'a Signals) -> Result<Self> {
        game.check_flags(Family::Jeopardy, &[("--max-turns", flags.series.max_turns.is_some())])?;
        Ok(Self { flags, family: game.family(), signals, seconds: 0.0 })
    }

    /// The run as it was asked for.
    pub fn planned(&self) -> Sampling {
        let series = &self.flags.series;
        let max_turns = (self.family == Family::Jeopardy).then(|| series.turn_cap());
        Sampling { games: self.flags.games, seed: series.seed, max_turns, unfinished: 0 }
    }

    pub fn play<T>(&mut self, pairings: usize, play: impl FnOnce(&Run) -> sim::Result<T>) -> Result<T> {
        let (progress, started) = (Progress::of_games(pairings, self.signals.defer()), Instant::now());
        let run = Run::new(self.flags.games).seed(self.flags.series.seed).max_turns(self.flags.series.turn_cap());
        let played = play(&run.backend(self.backend()).watcher(&progress))?;
        self.seconds = started.elapsed().as_secs_f64() / pairings as f64;
        Ok(played)
    }

    /// The run as it went. Warns of games that had no winner.
    pub fn finished(&self, games: u64, unfinished: u64) -> Sampling {
        if unfinished > 0 {
            let (unfinished, cap) = (grouped(unfinished), grouped(self.flags.series.turn_cap()));
            console::warn(&format!(
                "{unfinished} of the games were unfinished after {cap} turns. The estimates leave them out, while \
                 exact values know no cap; raise --max-turns to finish more"
            ));
        }
        Sampling { games, unfinished, ..self.planned() }
    }

    pub fn footer(&self, games: u64) -> String {
        let (seed, threads) = (self.flags.series.seed, rayon::current_num_threads());
        let hint = if seed == 1 { " (--seed random gives fresh dice)" } else { "" };
        let (rate, plural) = (roughly(games as f64 / self.seconds.max(1e-9)), if threads == 1 { "" } else { "s" });
        format!("Seed {seed}{hint}. {rate} games a second on {threads} thread{plural}, {}.", self.backend())
    }

    fn backend(&self) -> Backend {
        self.flags.backend.unwrap_or_else(Backend::fastest)
    }
}

/// Warns where a few rare scores carry the mean, by Cochran's rule of 25 games for each unit of squared skewness.
pub fn warn_of_skew<'a>(games: u64, exact_scores: impl IntoIterator<Item = &'a Distribution<f64>>) {
    let skewness = exact_scores.into_iter().map(|scores| scores.skewness().abs()).fold(0.0, f64::max);
    let needed = 25.0 * skewness * skewness;
    if skewness > 2.0 && (games as f64) < needed {
        console::warn(&format!(
            "the scores are so skewed that the mean's interval cannot be trusted below about {} games; \
             go by the exact mean, or raise -n",
            roughly(needed)
        ));
    }
}
