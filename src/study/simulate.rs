//! Many games of one strategy, or of one match.

use std::path::PathBuf;
use std::sync::Arc;

use super::forecast::{Match, forecast};
use super::trials::Schedule;
use super::{Convergence, Setup, Shortfall, Summary, Trials, setup, shortfall};
use crate::load::{Contender, Family, Game, JeopardyName, Loaded, Loader, Options, Rules};
use crate::{Estimate, Figures, Result, Run, Watcher, jeopardy, tiles};

/// Asks how a strategy turns out over many games, with the exact values wherever they are quick to find.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulate {
    /// The game.
    pub game: Game,
    /// The strategy to report on, in place of the game's usual one.
    pub strategy: Option<Contender>,
    /// The other players' strategy, in place of the game's usual one.
    pub opponent: Option<Contender>,
    /// The games to play.
    pub trials: Trials,
    /// Whether to follow the first figure as the games add up, which plays some of them again.
    pub convergence: bool,
    /// How strategy files are read.
    pub options: Options,
}

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Played {
    /// A tile game, with its score.
    Tiles(u64),
    /// A jeopardy game for two or more.
    Jeopardy(jeopardy::Outcome),
    /// A jeopardy game for one.
    Solitaire(jeopardy::Outcome),
}

impl Played {
    pub(super) fn of(rules: &jeopardy::Rules, outcome: jeopardy::Outcome) -> Self {
        if rules.players() == 1 { Self::Solitaire(outcome) } else { Self::Jeopardy(outcome) }
    }
}

/// A simulation with everything checked and loaded, and only the games left to play.
pub struct PreparedSimulation {
    summary: Summary,
    lineup: Lineup,
    schedule: Schedule,
    follows_convergence: bool,
}

enum Lineup {
    Tiles(Box<tiles::Policy>),
    Jeopardy([Arc<Loaded<JeopardyName>>; 2]),
}

type EachGame<'a> = &'a mut (dyn FnMut(u64, Played) -> Result<()> + Send);

impl Simulate {
    /// A million games of seed 1, with the game's usual strategies.
    pub fn new(game: Game) -> Self {
        let (strategy, opponent, trials, options) = Default::default();
        Self { game, strategy, opponent, trials, convergence: false, options }
    }

    /// The files that it will read.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategy.iter().chain(&self.opponent).chain(&self.options.fallback))
    }

    /// Plays the games. If the watcher stops them, the result is that of a shorter run.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Summary> {
        self.prepare(watcher)?.play(watcher)
    }

    /// Does all that comes before the games, and so all that is likely to fail.
    pub fn prepare(&self, watcher: &dyn Watcher) -> Result<PreparedSimulation> {
        let loader = Loader::new(&self.options, watcher);
        let mut prepared = self.prepare_with(&loader)?;
        let PreparedSimulation { summary, lineup, .. } = &mut prepared;
        summary.shortfall = match lineup {
            _ if !shortfall::is_wanted(&self.game, self.strategy.as_ref()) => None,
            Lineup::Tiles(policy) => Shortfall::of_tiles(&summary.figures, policy.rules(), &loader)?,
            Lineup::Jeopardy([_, opponent]) => Shortfall::of_match(&summary.figures, opponent, &loader)?,
        };
        summary.notices = loader.finish(&self.game)?;
        Ok(prepared)
    }

    /// The same as part of a larger study, which keeps the loader's notices and needs no shortfall.
    pub(super) fn prepare_with(&self, loader: &Loader) -> Result<PreparedSimulation> {
        let ((rules, setup), schedule) = (Setup::of(&self.game)?, Schedule::new(&self.game, self.trials)?);
        self.game.check_family(Family::Jeopardy, &[("opponent", self.opponent.is_some())])?;
        let (summary, lineup) = match rules {
            Rules::Tiles(rules) => {
                let Loaded { entry, policy, .. } = loader.tiles_or_usual(&rules, self.strategy.as_ref())?;
                (Summary::of_tiles(setup, entry, tiles::evaluate(&policy)), Lineup::Tiles(policy.into()))
            }
            Rules::Jeopardy(rules) => {
                let players = loader.match_or_usual(&rules, [self.strategy.as_ref(), self.opponent.as_ref()])?;
                let only = Match::of(&players);
                let exact = forecast(&[only], self.trials.max_turns, loader.watcher)?.map(|mut exact| exact.remove(0));
                (Summary::of_match(setup, &only, exact), Lineup::Jeopardy(players))
            }
        };
        Ok(PreparedSimulation { summary, lineup, schedule, follows_convergence: self.convergence })
    }
}

impl PreparedSimulation {
    /// The result so far: the exact values, and what loading had to say.
    #[cfg(feature = "cli")]
    pub(crate) fn so_far(&self) -> &Summary {
        &self.summary
    }

    /// What [`Summary::file_name`] will be if every game is played.
    pub fn file_name(&self) -> String {
        self.summary.file_name_with(Some(self.schedule.planned))
    }

    /// Plays the games.
    pub fn play(self, watcher: &dyn Watcher) -> Result<Summary> {
        self.finish(watcher, None)
    }

    /// Plays the games, and gives `each` the number and end of every one, in order.
    pub fn play_each(
        self,
        watcher: &dyn Watcher,
        mut each: impl FnMut(u64, Played) -> Result<()> + Send,
    ) -> Result<Summary> {
        self.finish(watcher, Some(&mut each))
    }

    fn finish(self, watcher: &dyn Watcher, each: Option<EachGame>) -> Result<Summary> {
        let Self { mut summary, lineup, schedule, follows_convergence } = self;
        let run = schedule.begin(1, watcher);
        match &lineup {
            Lineup::Tiles(policy) => {
                let played = match each {
                    Some(each) => tiles::simulate_each(policy, &run, |game, score| each(game, Played::Tiles(score))),
                    None => tiles::simulate(policy, &run),
                }?;
                let sampling = schedule.end(played.games, 0, &mut summary.notices)?;
                summary.add_tile_games(sampling, played);
            }
            Lineup::Jeopardy(players) => {
                let policies = Match::of(players).policies;
                let played = match each {
                    Some(each) => jeopardy::simulate_each(policies, &run, |game, end| {
                        each(game, Played::of(policies[0].rules(), end))
                    }),
                    None => jeopardy::simulate(policies, &run),
                }?;
                let sampling = schedule.end(played.games, played.unfinished, &mut summary.notices)?;
                summary.add_jeopardy_games(sampling, played);
            }
        }
        if follows_convergence {
            summary.convergence =
                Convergence::of(&summary.figures, summary.sampling, schedule, watcher, |run| lineup.figures(run))?;
        }
        Ok(summary)
    }
}

impl Lineup {
    /// The games that a run plays, and their figures.
    fn figures(&self, run: &Run) -> Result<(u64, Figures<Estimate>)> {
        match self {
            Self::Tiles(policy) => tiles::simulate(policy, run).map(|played| (played.games, played.figures())),
            Self::Jeopardy(players) => {
                jeopardy::simulate(Match::of(players).policies, run).map(|played| (played.games, played.figures()))
            }
        }
    }
}
