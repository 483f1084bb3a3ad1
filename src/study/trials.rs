//! The games that a study is to play, and those that it did.

use crate::load::Game;
use crate::{Backend, Error, Fault, Notice, Result, Run, Task, Watcher};

/// In turns: a game so long that progress comes seldom, and a run that takes more than a few seconds.
const LONG_GAME: f64 = 5000.0;
const MANY_TURNS: f64 = 2e9;

/// For each thread, enough to keep a kernel as busy as it is in a real run.
const REHEARSED_GAMES: u64 = 16_384;
const REHEARSED_TURNS: u32 = 500;

/// Which games to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trials {
    /// How many, for each pairing in a comparison. The default is a million.
    pub games: u64,
    /// What fixes their dice. The default is 1.
    pub seed: u64,
    /// The turns after which a jeopardy game is given up. Without it, a match that would not end is refused.
    pub max_turns: Option<u32>,
    /// The instructions to play them with, in place of the fastest. No result depends on it.
    pub backend: Option<Backend>,
}

impl Trials {
    /// The usual number of games where a strategy is asked as they go, or where each choice is reviewed.
    pub const FEW_GAMES: u64 = 10_000;
}

impl Default for Trials {
    fn default() -> Self {
        Self { games: 1_000_000, seed: 1, max_turns: None, backend: None }
    }
}

/// The games behind a result's estimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Sampling {
    /// How many were played, for each pairing in a comparison.
    pub games: u64,
    /// What fixed their dice.
    pub seed: u64,
    /// The most turns in one. A tile game has no such limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_turns: Option<u32>,
    /// How many ran out of turns.
    pub unfinished: u64,
}

/// Trials that suit their game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub planned: Sampling,
    backend: Backend,
}

impl Schedule {
    pub fn new(game: &Game, Trials { games, seed, max_turns, backend }: Trials) -> Result<Self, Fault> {
        game.check_options(&[("max_turns", max_turns.is_some())])?;
        let max_turns = game.kind().takes("max_turns").then(|| max_turns.unwrap_or(Run::DEFAULT_MAX_TURNS));
        let planned = Sampling { games, seed, max_turns, unfinished: 0 };
        let schedule = Self { planned, backend: backend.unwrap_or_else(Backend::fastest) };
        schedule.begin(1, &()).check()?;
        Ok(schedule)
    }

    /// The same, cut down to its first `games`.
    pub fn first(self, games: u64) -> Self {
        Self { planned: Sampling { games, ..self.planned }, ..self }
    }

    /// Tells the watcher that play begins.
    pub fn begin<'a>(&self, matches: usize, watcher: &'a dyn Watcher) -> Run<'a> {
        watcher.begin(Task::Playing { matches });
        let Sampling { games, seed, max_turns, .. } = self.planned;
        let max_turns = max_turns.unwrap_or(Run::DEFAULT_MAX_TURNS);
        Run::new(games).seed(seed).max_turns(max_turns).backend(self.backend).watcher(watcher)
    }

    /// Plays a little of matches whose games have these mean `lengths`, if any is long, and returns how many times as
    /// many turns the whole has.
    pub fn rehearse(&self, lengths: &[f64], play: &dyn Fn(&Run) -> Result<()>) -> Option<f64> {
        let Sampling { games, max_turns, .. } = self.planned;
        let turns = |games: u64, cap: u32| games as f64 * lengths.iter().map(|it| it.min(cap.into())).sum::<f64>();
        let whole = turns(games, max_turns?);
        if whole < MANY_TURNS || lengths.iter().all(|&length| length < LONG_GAME) {
            return None;
        }
        let few =
            (REHEARSED_GAMES * rayon::current_num_threads() as u64).div_ceil(lengths.len().isqrt() as u64).min(games);
        play(&self.first(few).begin(lengths.len(), &()).max_turns(REHEARSED_TURNS)).ok()?;
        Some(whole / turns(few, REHEARSED_TURNS))
    }

    /// The run as it went, with a notice of whatever fell short. With no game played there is no result.
    pub fn end(&self, games: u64, unfinished: u64, notices: &mut Vec<Notice>) -> Result<Sampling> {
        if games == 0 {
            return Err(Error::Stopped);
        }
        let Sampling { games: asked, max_turns, .. } = self.planned;
        notices.extend((games < asked).then_some(Notice::Interrupted { games, asked }));
        let max_turns = max_turns.filter(|_| unfinished > 0);
        notices.extend(max_turns.map(|max_turns| Notice::Unfinished { games: unfinished, max_turns }));
        Ok(Sampling { games, unfinished, ..self.planned })
    }
}
