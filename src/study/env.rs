//! A game for a learner to play, one choice at a time.

use std::sync::Arc;

use super::InPlay;
use super::trials::turn_limit;
use crate::family::RANDOM;
use crate::load::{Contender, Game, Loader, Name, Options, check_opponent};
use crate::model::{Due, Facts, GameEnd, Observed};
use crate::{Dice, Error, Notice, Result, Run, Watcher, typed};

/// A rare step plays very many events, and heeds its watcher after each so many.
const EVENTS_UNWATCHED: u32 = 256;

/// Asks for a game in which the caller takes the player's seat.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Practice {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// The other players' strategy, in place of a simulation's default.
    #[arg(long)]
    pub opponent: Option<Contender>,

    /// As in a simulation.
    #[arg(long, value_parser = typed::max_turns)]
    pub max_turns: Option<u32>,

    /// How strategy files are read.
    #[command(flatten)]
    pub options: Options,
}

/// The result of a [`Practice`]: a game that stops only where the player has a real choice.
#[derive(Clone)]
pub struct Env {
    /// What each number of an observation is.
    pub fields: Vec<Observed>,
    /// What each action does.
    pub actions: Vec<String>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
    start: InPlay,
    game: InPlay,
    allowed: Vec<usize>,
    facts: Arc<Facts>,
}

/// A choice to make, or the end of the game.
#[derive(Clone, Debug)]
pub struct Step {
    /// A number for each of [`Env::fields`].
    pub observation: Vec<i32>,
    /// Two or more places in [`Env::actions`], or none at the end.
    pub allowed: Vec<usize>,
    /// 0 until the end. Then it is 1 for a win and -1 for a loss, minus the score in a tile game, the score
    /// on a scorecard, and minus the number of turns for a player alone. With a target it is 1 or 0.
    pub reward: f64,
    /// How the game ended, once it has.
    pub end: Option<GameEnd>,
}

impl Practice {
    /// Against the opponent that a simulation has by default.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Loads the opponent.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Env> {
        let game = self.game.clone().with_constants(&self.options.set)?;
        let rules = game.rules()?;
        let loader = Loader::new(&game, &self.options, watcher);
        self.game.check_options([("opponent", self.opponent.is_some())])?;
        let max_turns = turn_limit(&self.game, self.max_turns)?.unwrap_or(Run::DEFAULT_MAX_TURNS);
        check_opponent(rules, self.opponent.is_some())?;
        let usual = if rules.players() > 1 && self.opponent.is_none() { loader.usual(rules)? } else { RANDOM };
        let name = Name::opponent(rules.family, self.opponent.as_ref(), usual)?;
        let opponent = if rules.players() > 1 { Some(loader.load_opponent(rules, &name)?.policy) } else { None };
        let start = InPlay::new(rules.start([None, opponent.as_ref()], max_turns), Dice::new(0, 0));
        start.state.prepare()?;
        Ok(Env {
            fields: start.state.fields(),
            actions: start.state.actions(),
            notices: loader.finish(&game)?,
            game: start.clone(),
            start,
            allowed: Vec::new(),
            facts: rules.facts.clone(),
        })
    }
}

impl Env {
    /// Begins the game that has this `number` in a simulation with this `seed`. It may end before any choice.
    pub fn reset(&mut self, seed: u64, number: u64, watcher: &dyn Watcher) -> Result<Step> {
        self.game = InPlay::new(self.start.state.copy(), Dice::new(seed, number));
        self.play_on(watcher)
    }

    /// Takes one of the actions that the last step allowed, and plays on to the next choice.
    pub fn step(&mut self, action: usize, watcher: &dyn Watcher) -> Result<Step> {
        if self.allowed.is_empty() {
            return Err(Error::setting("no game is under way: reset first"));
        }
        let Some(name) = self.actions.get(action) else {
            return Err(Error::setting(format!(
                "an action must be from 0 to {}, not {action}",
                self.actions.len() - 1
            )));
        };
        if !self.allowed.contains(&action) {
            return Err(Error::setting(format!("action {action}, {name}, is not allowed here")));
        }
        self.game.choose(action)?;
        self.play_on(watcher)
    }

    /// Ends the game with the worst reward that it can give.
    pub fn forfeit(&mut self) -> Step {
        self.allowed.clear();
        self.step_to(Some(self.game.state.worst_end()))
    }

    /// A move that is forced, or that nobody would think twice about.
    fn obvious(&self) -> Option<usize> {
        match self.game.state.allowed()[..] {
            [only] => Some(only),
            _ => self.game.state.obvious(),
        }
    }

    fn play_on(&mut self, watcher: &dyn Watcher) -> Result<Step> {
        self.allowed.clear();
        let mut events = 0_u32;
        let end = loop {
            match self.game.state.due() {
                Due::Event if events.is_multiple_of(EVENTS_UNWATCHED) && watcher.should_stop() => {
                    return Err(Error::Stopped);
                }
                Due::Event => {
                    self.game.advance()?;
                    events = events.wrapping_add(1);
                }
                Due::Choice => match self.obvious() {
                    Some(action) => self.game.choose(action)?,
                    None => break None,
                },
                Due::Over(end) => break Some(end),
            }
        };
        self.allowed = self.game.state.allowed();
        Ok(self.step_to(end))
    }

    fn step_to(&self, end: Option<GameEnd>) -> Step {
        let mut observation = self.game.state.observation();
        observation.iter_mut().zip(&self.fields).for_each(|(it, by)| *it = (*it).clamp(by.least, by.most));
        // A game that has no score must not look better than one that has.
        let rated =
            end.map(
                |end| if end.scores().is_empty() && end.contest.is_none() { self.game.state.worst_end() } else { end },
            );
        let reward = rated.map_or(0.0, |end| end.reward(&self.facts));
        Step { observation, allowed: self.allowed.clone(), reward, end }
    }
}
