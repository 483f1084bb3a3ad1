//! Playing many games on every core. Nothing here knows a game's rules.

mod log;
mod ordered;
mod share;
mod team;

use std::ops::Range;

use crate::{Backend, Dice, Key, Result, within};

pub use log::{Logged, log_line};
pub(crate) use share::{Spares, map_range, map_range_with};
pub use share::{map, try_map};
pub use team::Team;

/// A step of a study. Progress counts from 0 again in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task<'a> {
    /// Asking the strategy with this label for its choices, or solving for them.
    Preparing(&'a str),
    /// Working out exact values.
    Solving,
    /// Playing games.
    Playing {
        /// Each unit of progress is one game in each of this many matches.
        matches: usize,
    },
    /// Other work, in these words.
    Working(&'a str),
}

impl std::fmt::Display for Task<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Preparing(label) => write!(f, "Preparing {label}"),
            Self::Solving => f.write_str("Solving"),
            Self::Playing { .. } => f.write_str("Playing"),
            Self::Working(work) => f.write_str(work),
        }
    }
}

/// Roughly what some work will take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expense {
    /// Such as `solving this game`.
    pub work: &'static str,
    /// On one thread.
    pub nanoseconds: u64,
    /// Its memory.
    pub bytes: u64,
}

impl Expense {
    /// How long it takes on the threads of the current pool.
    pub fn seconds(self) -> f64 {
        self.nanoseconds as f64 * 1e-9 / rayon::current_num_threads() as f64
    }
}

/// Follows long work, and can stop a simulation. `()` does neither.
pub trait Watcher: Sync {
    /// Called as each step of a study begins.
    fn begin(&self, _task: Task) {}

    /// Called before work whose size is known, however small.
    fn expect(&self, _expense: Expense) {}

    /// Called as work is completed, from any thread.
    fn progress(&self, _done: u64, _total: u64) {}

    /// Polled often while games are played. Once it says `true`, the run returns the games
    /// finished so far, exactly as a shorter run would.
    fn should_stop(&self) -> bool {
        false
    }

    /// Those with whom a simulation or a comparison is shared.
    #[doc(hidden)]
    fn team(&self) -> Option<&Team> {
        None
    }
}

impl Watcher for () {}

/// Lets a watcher stop one part of the work, without taking that part's progress for the whole's.
pub struct Quiet<'a>(pub &'a dyn Watcher);

impl Watcher for Quiet<'_> {
    fn should_stop(&self) -> bool {
        self.0.should_stop()
    }
}

/// Reports one part of some work as its share of the whole.
pub(crate) struct Portion<'a> {
    watcher: &'a dyn Watcher,
    share: Range<f64>,
}

impl<'a> Portion<'a> {
    const WHOLE: u64 = 1_000_000;

    /// `share` lies within 0 to 1.
    pub fn new(watcher: &'a dyn Watcher, share: Range<f64>) -> Self {
        Self { watcher, share }
    }

    /// One of some like parts, counted from 0, of which there are usually so many. From the last usual one on, each
    /// takes half of what is left.
    pub fn of_unknown(watcher: &'a dyn Watcher, part: u64, usual: u64) -> Self {
        let start = |part: u64| match part.checked_sub(usual) {
            None => part as f64 / (usual + 1) as f64,
            Some(extra) => 1.0 - 0.5_f64.powf(extra as f64) / (usual + 1) as f64,
        };
        Self::new(watcher, start(part)..start(part + 1))
    }
}

impl Watcher for Portion<'_> {
    fn progress(&self, done: u64, total: u64) {
        let reached = self.share.start + (self.share.end - self.share.start) * done as f64 / total.max(1) as f64;
        self.watcher.progress((reached * Self::WHOLE as f64) as u64, Self::WHOLE);
    }

    fn should_stop(&self) -> bool {
        self.watcher.should_stop()
    }
}

/// Which games to play, and how.
///
/// ```
/// # use sim_engine as sim;
/// let run = sim::Run::new(1_000_000).seed(7);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Run<'a> {
    games: u64,
    pub(crate) seed: u64,
    pub(crate) max_turns: u32,
    pub(crate) backend: Backend,
    pub(crate) watcher: &'a dyn Watcher,
}

impl<'a> Run<'a> {
    /// The most games in one run. Counts up to here survive a spreadsheet.
    pub const MAX_GAMES: u64 = 1_000_000_000_000_000;

    /// The turns after which a jeopardy game is given up, unless [`Run::max_turns`] says otherwise.
    pub const DEFAULT_MAX_TURNS: u32 = 1_000_000;

    /// Games `0..games` of seed 1, on the fastest back end.
    pub fn new(games: u64) -> Self {
        Self { games, seed: 1, max_turns: Self::DEFAULT_MAX_TURNS, backend: Backend::fastest(), watcher: &() }
    }

    /// Sets the seed, which fixes the dice of every game.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the turns, from 1 to 10⁹, after which a jeopardy game is given to neither player.
    pub fn max_turns(self, max_turns: u32) -> Self {
        Self { max_turns, ..self }
    }

    /// Forces a back end. A build with no optimisation plays the plain game all the same.
    pub fn backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// Reports progress to `watcher`, which may stop the run.
    pub fn watcher(self, watcher: &'a dyn Watcher) -> Self {
        Self { watcher, ..self }
    }

    /// Whoever follows it.
    pub fn follower(&self) -> &'a dyn Watcher {
        self.watcher
    }

    /// How many games it has.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The dice of the game with this number.
    pub fn dice(&self, game: u64) -> Dice {
        Dice::new(self.seed, game)
    }

    /// The back end that plays. Unoptimised, a kernel would be no faster than the plain game, and since
    /// all of it is inlined into one function, its variables would overflow a thread's stack.
    pub(crate) fn player(&self) -> Backend {
        if cfg!(unoptimised) { Backend::Plain } else { self.backend }
    }

    /// Refuses a run that cannot be played.
    pub fn check(&self) -> Result<()> {
        within(Key::Option("games"), self.games, 1..=Self::MAX_GAMES)?;
        within(Key::Option("max_turns"), self.max_turns, 1..=1_000_000_000)?;
        self.backend.checked()?;
        Ok(())
    }

    /// Splits the games into chunks of at most `largest`, plays each with a thread's own `scratch`,
    /// and merges the parts in order. `play` gives `None` if it was stopped. Returns the number of
    /// games merged.
    pub(crate) fn execute<S, P: Send>(
        &self,
        largest: usize,
        scratch: impl Fn() -> S + Sync,
        play: impl Fn(&mut S, Range<u64>) -> Option<P> + Sync,
        merge: impl FnMut(Range<u64>, P) -> Result<()> + Send,
    ) -> Result<u64> {
        self.execute_in_chunks(self.chunk_size(largest, rayon::current_num_threads() as u64), scratch, play, merge)
    }

    /// A short run is still shared out, in case its games are long.
    fn chunk_size(&self, largest: usize, threads: u64) -> u64 {
        self.games.div_ceil(4 * threads).max(64).min(largest as u64)
    }

    fn chunk(&self, size: u64, number: u64) -> Range<u64> {
        number * size..self.games.min((number + 1) * size)
    }

    fn execute_in_chunks<S, P: Send>(
        &self,
        size: u64,
        scratch: impl Fn() -> S + Sync,
        play: impl Fn(&mut S, Range<u64>) -> Option<P> + Sync,
        mut merge: impl FnMut(Range<u64>, P) -> Result<()> + Send,
    ) -> Result<u64> {
        self.check()?;
        let games = self.games;
        let range = |chunk: u64| self.chunk(size, chunk);
        let chunks = ordered::fold(
            games.div_ceil(size),
            scratch,
            |scratch, chunk| if self.watcher.should_stop() { None } else { play(scratch, range(chunk)) },
            |chunk, part| {
                merge(range(chunk), part)?;
                self.watcher.progress(range(chunk).end, games);
                Ok(())
            },
        )?;
        Ok(games.min(chunks * size))
    }
}

/// Splits a chunk into the batches that a kernel plays together: each one's first game and size.
pub(crate) fn batches(games: Range<u64>) -> impl Iterator<Item = (u64, usize)> {
    let size = crate::simd::BATCH;
    games.clone().step_by(size).map(move |first| (first, (games.end - first).min(size as u64) as usize))
}
