//! Many games of one strategy, or of one match.

use super::matches::{Forecast, Players};
use super::trials::Schedule;
use super::{Convergence, Shortfall, Summary, Trials, flags};
use crate::family::EachGame;
use crate::load::{Contender, Game, Loader, Options, Setup};
use crate::{Measure, Result, Run, Watcher};

/// Asks how a strategy turns out over many games, with the exact values wherever they are quick to find.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Simulate {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// The strategy to report on, in place of the game's usual one.
    #[arg(short, long, value_name = "NAME", help = flags::STRATEGY)]
    pub strategy: Option<Contender>,

    /// The other players' strategy, in place of the game's usual one.
    #[arg(long, value_name = "NAME", help = flags::OPPONENT)]
    pub opponent: Option<Contender>,

    /// The games to play.
    #[command(flatten)]
    pub trials: Trials,

    /// Whether to follow the first figure as the games add up, which plays some of them again.
    #[arg(skip)]
    pub convergence: bool,

    /// How strategy files are read.
    #[command(flatten)]
    pub options: Options,
}

/// A simulation with everything checked and loaded, and only the games left to play.
pub struct PreparedSimulation {
    /// The exact values, and what loading had to say.
    pub so_far: Summary,
    players: Players,
    schedule: Schedule,
    follows_convergence: bool,
}

impl Simulate {
    /// A million games of seed 1, with the game's usual strategies.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Plays the games. If the watcher stops them, the result is that of a shorter run.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Summary> {
        self.prepare(watcher)?.play(watcher, None)
    }

    /// Does all that comes before the games, and so all that is likely to fail.
    #[doc(hidden)]
    pub fn prepare(&self, watcher: &dyn Watcher) -> Result<PreparedSimulation> {
        let loader = Loader::new(&self.game, &self.options, watcher);
        let mut prepared = self.prepare_with(&loader)?;
        let PreparedSimulation { so_far, players, .. } = &mut prepared;
        so_far.shortfall = Shortfall::of(self.strategy.as_ref(), &so_far.figures, players, &loader)?;
        so_far.notices = loader.finish(&self.game)?;
        Ok(prepared)
    }

    /// The same as part of a larger study, which keeps the loader's notices and needs no shortfall.
    pub(super) fn prepare_with(&self, loader: &Loader) -> Result<PreparedSimulation> {
        let rules = self.game.rules()?;
        let trials = self.trials.or_games(Trials::usual_games(&self.game, &self.strategy));
        let mut schedule = Schedule::new(&self.game, trials)?;
        let names = Players::usual_names(&self.game, [&self.strategy, &self.opponent], loader)?;
        let players = Players::load(rules, &names, loader)?;
        let forecast = Forecast::of(&[players.only_match()], trials.max_turns, loader.watcher)?;
        if let Some(refusal) = forecast.too_long {
            return Err(refusal);
        }
        if !self.trials.names_the_games() {
            schedule = schedule.within(Trials::USUAL_SECONDS, rules, &[players.policies()], loader.watcher)?;
        }
        let so_far = Summary::new(Setup::new(&self.game)?, players.strategy(), players.opponent(), forecast.only());
        Ok(PreparedSimulation { so_far, players, schedule, follows_convergence: self.convergence })
    }
}

impl PreparedSimulation {
    /// What the result's CSV will be called if every game is played.
    pub fn file_name(&self) -> String {
        self.so_far.file_name_with(Some(self.schedule.planned))
    }

    /// Where games are so long that the run may take a good while, this plays the first turns of a few. It returns
    /// about how many times as long the whole run will take.
    pub fn rehearse(&self) -> Option<f64> {
        let turns = self.so_far.figures.get(&Measure::MeanTurns)?.exact?;
        self.schedule.rehearse(&[turns], &|run| self.players.simulate(run, None).map(drop))
    }

    /// Plays the games, and gives `each` the number and end of every one, in order.
    pub fn play(self, watcher: &dyn Watcher, each: Option<EachGame>) -> Result<Summary> {
        let Self { so_far: mut summary, players, schedule, follows_convergence } = self;
        let played = players.simulate(&schedule.begin(1, watcher), each)?;
        let sampling = schedule.end(played.games, played.unfinished, &mut summary.notices)?;
        summary.add_games(sampling, played);
        if follows_convergence {
            let play = |run: &Run| players.simulate(run, None);
            summary.convergence = Convergence::of(&summary.figures, sampling.games, schedule, watcher, &play)?;
        }
        Ok(summary)
    }
}
