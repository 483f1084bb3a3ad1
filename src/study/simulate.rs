//! Many games of one strategy, or of one match.

use std::path::PathBuf;

use super::matches::{Forecast, Players, forecast};
use super::trials::Schedule;
use super::{Convergence, NoExact, Played, Setup, Shortfall, Study, Summary, Trials, setup};
use crate::family::{EachGame, Family, Sampled, with_rules};
use crate::load::{Contender, Game, Loader, Options};
use crate::{Fault, Measure, Result, Run, Watcher};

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

/// A simulation with everything checked and loaded, and only the games left to play.
pub struct PreparedSimulation {
    summary: Summary,
    games: Box<Games>,
    schedule: Schedule,
    follows_convergence: bool,
}

type Games = dyn Fn(&Run, Option<EachGame>) -> Result<Sampled> + Send + Sync;

impl Study for Simulate {
    type Answer = Summary;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Summary, Fault> {
        Ok(self.try_prepare(watcher)?.play(watcher)?)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategy.iter().chain(&self.opponent).chain(&self.options.fallback))
    }
}

impl Simulate {
    /// A million games of seed 1, with the game's usual strategies.
    pub fn new(game: Game) -> Self {
        let (strategy, opponent, trials, options) = Default::default();
        Self { game, strategy, opponent, trials, convergence: false, options }
    }

    /// Does all that comes before the games, and so all that is likely to fail.
    pub fn try_prepare(&self, watcher: &dyn Watcher) -> Result<PreparedSimulation, Fault> {
        let loader = Loader::new(&self.options, watcher);
        let mut prepared =
            with_rules!(self.game.checked()?, |rules| self.prepare_under(rules, &self.strategy, &loader))?;
        prepared.summary.notices = loader.finish(&self.game)?;
        Ok(prepared)
    }

    /// The same as part of a larger study, which keeps the loader's notices. Only `judged` gets a shortfall.
    pub(super) fn prepare_under<F: Family>(
        &self,
        rules: &F,
        judged: &Option<Contender>,
        loader: &Loader,
    ) -> Result<PreparedSimulation, Fault> {
        let schedule = Schedule::new(&self.game, self.trials)?;
        self.game.check_options(&[("opponent", self.opponent.is_some())])?;
        let names = Players::names(rules, [&self.strategy, &self.opponent], [rules.usual(); 2])?;
        let players = Players::load(rules, &names, loader)?;
        let Forecast { exact, too_long } = forecast(&[players.only_match()], self.trials.max_turns, loader.watcher)?;
        too_long.map_or(Ok(()), Err)?;
        let exact = exact.and_then(|mut exact| exact.remove(0).ending().map_err(NoExact::unsolvable));
        let mut summary = Summary::new(Setup::new(&self.game, rules), players.strategy(), players.opponent(), exact);
        summary.shortfall = Shortfall::of(judged, &summary.figures, &players, loader)?;
        let games: Box<Games> = Box::new(move |run, each| players.rules.simulate(players.policies(), run, each));
        Ok(PreparedSimulation { summary, games, schedule, follows_convergence: self.convergence })
    }
}

impl PreparedSimulation {
    /// The result so far: the exact values, and what loading had to say.
    pub fn so_far(&self) -> &Summary {
        &self.summary
    }

    /// What [`Summary::file_name`] will be if every game is played.
    pub fn file_name(&self) -> String {
        self.summary.file_name_with(Some(self.schedule.planned))
    }

    /// Where games are so long that the run may take a good while, this plays the first turns of a few. It returns
    /// about how many times as long the whole run will take.
    pub fn rehearse(&self) -> Option<f64> {
        let turns = self.summary.figures.get(&Measure::MeanTurns)?.exact?;
        self.schedule.rehearse(&[turns], &|run| (self.games)(run, None).map(drop))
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
        let Self { mut summary, games, schedule, follows_convergence } = self;
        let played = games(&schedule.begin(1, watcher), each)?;
        let sampling = schedule.end(played.games, played.unfinished, &mut summary.notices)?;
        summary.add_games(sampling, played);
        if follows_convergence {
            summary.convergence =
                Convergence::of(&summary.figures, summary.sampling, schedule, watcher, &|run| games(run, None))?;
        }
        Ok(summary)
    }
}
