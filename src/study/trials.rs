//! The games that a study is to play, and those that it did.

use sim_engine::Backend;

use crate::family::{Rules, Seats};
use crate::load::{Contender, Game};
use crate::model::{Asking, Sampling};
use crate::{Error, Notice, Result, Run, Task, Watcher, typed};

/// In turns: a game so long that progress comes seldom, and a run that takes more than a few seconds.
const LONG_GAME: f64 = 5000.0;
const MANY_TURNS: f64 = 2e9;

/// For each thread, enough to keep a kernel as busy as it is in a real run.
const REHEARSED_GAMES: u64 = 16_384;
const REHEARSED_TURNS: u32 = 500;

/// However slow they are.
const FEWEST_GAMES: u64 = 30;

/// Names the back end, where a request does not.
const BACKEND_VARIABLE: &str = "SIM_BACKEND";

/// Which games to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::Args)]
#[non_exhaustive]
pub struct Trials {
    /// How many, for each pairing in a comparison. Until it is set it is 0, and the study plays its usual number.
    #[arg(short = 'n', long, value_name = "N", value_parser = typed::games, required = false)]
    #[arg(help = "Games to play, for each pairing in a comparison: 1000000, 1e6, 10M [default: 1000000, or fewer \
                  where they are slow]")]
    pub games: u64,

    /// A number that fixes the dice of every game, or `random`
    #[arg(long, value_name = "N", default_value_t = Self::SEED, value_parser = typed::seed)]
    pub seed: u64,

    /// Give a game up after this many turns, or in a scripted game throws and questions [default: 1000000]
    #[arg(long, value_name = "N", value_parser = typed::max_turns)]
    pub max_turns: Option<u32>,

    /// Force avx512, avx2, neon, portable or plain; the results are the same [default: the fastest] [env: SIM_BACKEND]
    #[arg(long, value_name = "NAME", display_order = 101)]
    pub backend: Option<Backend>,
}

impl Trials {
    pub(super) const SEED: u64 = 1;
    const MANY_GAMES: u64 = 1_000_000;
    /// Where a strategy is asked as the games go, or where each choice is reviewed.
    pub(super) const FEW_GAMES: u64 = 10_000;

    /// On one thread, for a run of slow games whose number is not given.
    pub(super) const USUAL_SECONDS: f64 = 20.0;

    pub(super) fn names_the_games(&self) -> bool {
        self.games > 0
    }

    /// The same with this many games, unless it names their number.
    pub(super) fn or_games(self, games: u64) -> Self {
        if self.names_the_games() { self } else { Self { games, ..self } }
    }

    /// The usual number of games for these strategies.
    pub(super) fn usual_games<'a>(game: &Game, strategies: impl IntoIterator<Item = &'a Contender>) -> u64 {
        let asks_in_play = game.rules().is_ok_and(|rules| rules.facts.asking == Asking::InPlay);
        let is_asked = asks_in_play && strategies.into_iter().any(|it| it.is_own(game.family()));
        if is_asked { Self::FEW_GAMES } else { Self::MANY_GAMES }
    }
}

impl Default for Trials {
    fn default() -> Self {
        Self { games: 0, seed: Self::SEED, max_turns: None, backend: None }
    }
}

fn usual_backend() -> Result<Backend> {
    let name = std::env::var_os(BACKEND_VARIABLE).unwrap_or_default();
    match name.to_string_lossy().trim() {
        "" => Ok(Backend::fastest()),
        name => name.parse().map_err(|error: Error| error.about(BACKEND_VARIABLE)),
    }
}

/// The turns after which a game is given up, in a family that has such a limit.
pub(super) fn turn_limit(game: &Game, max_turns: Option<u32>) -> Result<Option<u32>> {
    game.check_options([("max_turns", max_turns.is_some())])?;
    Ok(game.family().takes("max_turns").then(|| max_turns.unwrap_or(Run::DEFAULT_MAX_TURNS)))
}

/// Trials that suit their game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub planned: Sampling,
    cuts_off_as_ties: bool,
}

impl Schedule {
    pub fn new(game: &Game, Trials { games, seed, max_turns, backend }: Trials) -> Result<Self> {
        let max_turns = turn_limit(game, max_turns)?;
        let backend = backend.map_or_else(usual_backend, Ok)?;
        let cuts_off_as_ties = game.rules().is_ok_and(|rules| rules.facts.turns.is_none() && rules.players() > 1);
        let schedule = Self { planned: Sampling { games, seed, max_turns, unfinished: 0, backend }, cuts_off_as_ties };
        schedule.begin(1, &()).check()?;
        Ok(schedule)
    }

    /// The same, cut down to its first `games`.
    pub fn first(self, games: u64) -> Self {
        Self { planned: Sampling { games, ..self.planned }, ..self }
    }

    /// The same, with a round number of games that these matches take about so many `seconds` over, if that is fewer.
    pub fn within(self, seconds: f64, rules: &Rules, matches: &[Seats], watcher: &dyn Watcher) -> Result<Self> {
        let mut seconds_each = 0.0;
        for &seats in matches {
            seconds_each += rules.seconds_a_game(seats, watcher)?;
        }
        let games = ((seconds / seconds_each) as u64).max(FEWEST_GAMES);
        let round = 10_u64.pow(games.ilog10());
        Ok(self.first((games / round * round).min(self.planned.games)))
    }

    /// Tells the watcher that play begins.
    pub fn begin<'a>(&self, matches: usize, watcher: &'a dyn Watcher) -> Run<'a> {
        watcher.begin(Task::Playing { matches });
        let Sampling { games, seed, max_turns, backend, .. } = self.planned;
        let max_turns = max_turns.unwrap_or(Run::DEFAULT_MAX_TURNS);
        Run::new(games).seed(seed).max_turns(max_turns).backend(backend).watcher(watcher)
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
        if games < asked {
            notices.push(Notice::Interrupted { games, asked });
        }
        if let (Some(max_turns), 1..) = (max_turns, unfinished) {
            notices.push(Notice::Unfinished { games: unfinished, max_turns, are_ties: self.cuts_off_as_ties });
        }
        Ok(Sampling { games, unfinished, ..self.planned })
    }
}
