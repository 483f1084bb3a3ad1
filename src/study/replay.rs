//! One game of a simulation, move by move.

use super::matches::Players;
use super::trials::Schedule;
use super::{InPlay, Played, Setup, Study, Trials};
use crate::family::{Family, with_rules};
use crate::load::{Contender, Entry, Game, Loader, Options};
use crate::{Dice, Fault, Notice, Run, Watcher};

/// Asks what happened in one game of a [`Simulate`](super::Simulate) with the same rules, strategies and seed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The game that was simulated.
    pub game: Game,
    /// The game's number, counted from 0.
    pub number: u64,
    /// As in the simulation.
    pub strategy: Option<Contender>,
    /// As in the simulation.
    pub opponent: Option<Contender>,
    /// As in the simulation.
    pub seed: u64,
    /// As in the simulation.
    pub max_turns: Option<u32>,
    /// How strategy files are read.
    pub options: Options,
}

/// The result of a [`Replay`].
#[non_exhaustive]
pub struct Replayed {
    /// The game.
    pub setup: Setup,
    /// The strategy that the result is told for.
    pub strategy: Entry,
    /// Whom it played.
    pub opponent: Option<Entry>,
    /// The simulation's seed.
    pub seed: u64,
    /// The game's number.
    pub number: u64,
    /// How it ended.
    pub end: Played,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
    /// The game at its start. It may last a billion turns, so its events are not kept.
    pub(crate) start: InPlay,
}

impl Study for Replay {
    type Answer = Replayed;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Replayed, Fault> {
        with_rules!(self.game.checked()?, |rules| self.replay_under(rules, &Loader::new(&self.options, watcher)))
    }
}

impl Replay {
    /// Game 0 of a simulation with all its defaults.
    pub fn new(game: Game) -> Self {
        let Trials { seed, max_turns, .. } = Trials::default();
        Self { game, number: 0, strategy: None, opponent: None, seed, max_turns, options: Options::default() }
    }

    fn replay_under<F: Family>(&self, rules: &F, loader: &Loader) -> Result<Replayed, Fault> {
        let Self { seed, number, max_turns, .. } = *self;
        self.game.check_options(&[("opponent", self.opponent.is_some())])?;
        Schedule::new(&self.game, Trials { max_turns, ..Trials::default() })?;
        let names = Players::names(rules, [&self.strategy, &self.opponent], [rules.usual(); 2])?;
        let players = Players::load(rules, &names, loader)?;
        if max_turns.is_none() {
            players.only_match().check_by_pilot(loader.watcher)?;
        }
        let seats = players.policies().map(|policy| Some(policy.clone()));
        let state = rules.state(seats, max_turns.unwrap_or(Run::DEFAULT_MAX_TURNS));
        let start = InPlay::new(state, Dice::new(seed, number), ["Player", "Opponent"], Default::default());
        Ok(Replayed {
            setup: Setup::new(&self.game, rules),
            strategy: players.strategy(),
            opponent: players.opponent(),
            seed,
            number,
            end: start.end()?,
            notices: loader.finish(&self.game)?,
            start,
        })
    }
}
