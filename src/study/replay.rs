//! One game of a simulation, move by move.

use super::matches::Players;
use super::trials::turn_limit;
use super::{InPlay, Trials, flags};
use crate::load::{Contender, Game, Loader, Options, Setup};
use crate::model::{Entry, GameEnd};
use crate::{Dice, Notice, Result, Run, Watcher, typed};

/// Asks what happened in one game of a [`Simulate`](super::Simulate) with the same rules, strategies and seed.
#[derive(Clone, Debug, clap::Args)]
#[non_exhaustive]
pub struct Replay {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// The game's number, counted from 0 as in --log
    #[arg(long = "game", value_name = "K", default_value = "0", value_parser = typed::within::<u64>(0..=u64::MAX))]
    pub number: u64,

    /// As in the simulation.
    #[arg(short, long, value_name = "NAME", help = flags::STRATEGY)]
    pub strategy: Option<Contender>,

    /// As in the simulation.
    #[arg(long, value_name = "NAME", help = flags::OPPONENT)]
    pub opponent: Option<Contender>,

    /// A number that fixes the dice of every game, or `random`
    #[arg(long, value_name = "N", default_value_t = Trials::SEED, value_parser = typed::seed)]
    pub seed: u64,

    /// Give a game up after this many turns [default: 1000000]
    #[arg(long, value_name = "N", value_parser = typed::max_turns)]
    pub max_turns: Option<u32>,

    /// How strategy files are read.
    #[command(flatten)]
    pub options: Options,
}

/// The result of a [`Replay`].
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
    pub end: GameEnd,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
    /// The game at its start. It may last a billion turns, so its events are not kept.
    pub(crate) start: InPlay,
}

impl Replay {
    /// Game 0 of a simulation with all its defaults.
    pub fn new(game: Game) -> Self {
        let Trials { seed, max_turns, .. } = Trials::default();
        Self { game, number: 0, strategy: None, opponent: None, seed, max_turns, options: Options::default() }
    }

    /// Plays the game.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Replayed> {
        let Self { seed, number, .. } = *self;
        let rules = self.game.rules()?;
        let loader = Loader::new(&self.game, &self.options, watcher);
        let max_turns = turn_limit(&self.game, self.max_turns)?.unwrap_or(Run::DEFAULT_MAX_TURNS);
        let names = Players::usual_names(&self.game, [&self.strategy, &self.opponent], &loader)?;
        let players = Players::load(rules, &names, &loader)?;
        if self.max_turns.is_none() {
            players.only_match().check_by_pilot(watcher)?;
        }
        let start = InPlay::new(rules.start(players.policies().map(Some), max_turns), Dice::new(seed, number));
        Ok(Replayed {
            setup: Setup::new(&self.game)?,
            strategy: players.strategy(),
            opponent: players.opponent(),
            seed,
            number,
            end: start.clone().play_out(&mut |_| Ok(()))?,
            notices: loader.finish(&self.game)?,
            start,
        })
    }
}
