//! One game of a simulation, move by move.

use std::sync::Arc;

use super::forecast::Match;
use super::{Played, Setup, Trials};
use crate::jeopardy::{self, Choice, Keep, Seat, Turn};
use crate::load::{Contender, Entry, Family, Game, JeopardyName, Loaded, Loader, Options, Rules};
use crate::tiles::{self, Board, DiceCount, Pick, Throw};
use crate::{Dice, Notice, Result, Run, Watcher};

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
    pub(crate) recording: Recording,
}

/// All that is needed to play the game again. A game may last a billion turns, so its events are not kept.
pub enum Recording {
    Tiles(Box<TileRecording>),
    Jeopardy(Box<JeopardyRecording>),
}

pub struct TileRecording {
    pub policy: tiles::Policy,
    dice: Dice,
}

pub struct JeopardyRecording {
    pub rules: jeopardy::Rules,
    players: [Arc<Loaded<JeopardyName>>; 2],
    dice: Dice,
    max_turns: u32,
}

impl Replay {
    /// Game 0 of a simulation with all its defaults.
    pub fn new(game: Game) -> Self {
        let Trials { seed, max_turns, .. } = Trials::default();
        Self { game, number: 0, strategy: None, opponent: None, seed, max_turns, options: Options::default() }
    }

    /// Plays the game.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Replayed> {
        let (rules, setup) = Setup::of(&self.game)?;
        let given = [("opponent", self.opponent.is_some()), ("max_turns", self.max_turns.is_some())];
        self.game.check_family(Family::Jeopardy, &given)?;
        let (loader, dice) = (Loader::new(&self.options, watcher), Dice::new(self.seed, self.number));
        let (strategy, opponent, end, recording) = match rules {
            Rules::Tiles(rules) => {
                let Loaded { entry, policy, .. } = loader.tiles_or_usual(&rules, self.strategy.as_ref())?;
                let recording = TileRecording { policy, dice };
                let score = rules.score(recording.play(&mut |_| Ok(()))?.open());
                (entry, None, Played::Tiles(score), Recording::Tiles(recording.into()))
            }
            Rules::Jeopardy(rules) => {
                let players = loader.match_or_usual(&rules, [self.strategy.as_ref(), self.opponent.as_ref()])?;
                if self.max_turns.is_none() {
                    Match::of(&players).check_by_pilot(watcher)?;
                }
                let (strategy, opponent) = (players[0].entry.clone(), Match::of(&players).opponent());
                let max_turns = self.max_turns.unwrap_or(Run::DEFAULT_MAX_TURNS);
                let recording = JeopardyRecording { rules, players, dice, max_turns };
                let outcome = recording.play(&mut |_, _| Ok(()))?;
                (strategy, opponent, Played::of(&rules, outcome), Recording::Jeopardy(recording.into()))
            }
        };
        let Self { seed, number, .. } = *self;
        Ok(Replayed { setup, strategy, opponent, seed, number, end, notices: loader.finish(&self.game)?, recording })
    }
}

type OnTileEvent<'a> = &'a mut dyn FnMut(tiles::Event) -> Result<()>;
type OnJeopardyEvent<'a> = &'a mut dyn FnMut(Seat, jeopardy::Event) -> Result<()>;

impl TileRecording {
    pub fn play(&self, on_event: OnTileEvent) -> Result<Board> {
        tiles::loop_game(self.policy.rules(), &mut Observed { players: &self.policy, on_event }, &mut self.dice.clone())
    }
}

impl JeopardyRecording {
    pub fn play(&self, on_event: OnJeopardyEvent) -> Result<jeopardy::Outcome> {
        let mut players = Observed { players: Match::of(&self.players).policies, on_event };
        jeopardy::loop_game(&self.rules, &mut players, &mut self.dice.clone(), self.max_turns)
    }
}

/// Policies whose game is told as it goes.
struct Observed<P, F> {
    players: P,
    on_event: F,
}

impl tiles::Player for Observed<&tiles::Policy, OnTileEvent<'_>> {
    fn dice(&mut self, board: Board) -> Result<DiceCount> {
        self.players.dice(board)
    }

    fn pick(&mut self, board: Board, throw: Throw) -> Result<Pick> {
        self.players.pick(board, throw)
    }

    fn observe(&mut self, event: tiles::Event) -> Result<()> {
        (self.on_event)(event)
    }
}

impl jeopardy::Players for Observed<[&jeopardy::Policy; 2], OnJeopardyEvent<'_>> {
    fn choose(&mut self, seat: Seat, turn: &Turn) -> Result<Choice> {
        self.players.choose(seat, turn)
    }

    fn keep(&mut self, seat: Seat, turn: &Turn, throw: jeopardy::Throw, options: &[Keep]) -> Result<jeopardy::Pick> {
        self.players.keep(seat, turn, throw, options)
    }

    fn observe(&mut self, seat: Seat, event: jeopardy::Event) -> Result<()> {
        (self.on_event)(seat, event)
    }
}
