//! A game for a learner to play, one choice at a time.

mod jeopardy;
mod tiles;

use super::{Played, Setup};
use crate::error::within;
use crate::load::{Contender, Entry, Family, Game, JeopardyName, Loader, Name, Options, Rules, check_opponent};
use crate::{Dice, Error, Notice, Result, Run, Watcher};

/// Asks for a game in which the caller takes the player's seat.
///
/// ```
/// use sim::{load::Game, study::Practice};
///
/// let mut env = Practice::new(Game::find("pig")?).run(&())?;
/// let mut step = env.reset(1, 0, &())?;
/// while step.end.is_none() {
///     let total = step.observation[2];
///     step = env.step(usize::from(total >= 20), &())?;
/// }
/// assert_eq!(step.reward.abs(), 1.0);
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Practice {
    /// The game.
    pub game: Game,
    /// The other players' strategy, in place of a simulation's default.
    pub opponent: Option<Contender>,
    /// As in a simulation.
    pub max_turns: Option<u32>,
    /// How strategy files are read.
    pub options: Options,
}

/// The result of a [`Practice`]: a game that stops only where the player has a real choice.
#[derive(Clone)]
#[non_exhaustive]
pub struct Env {
    /// The game.
    pub setup: Setup,
    /// Who takes the other seats.
    pub opponent: Option<Entry>,
    /// What each number of an observation is.
    pub fields: Vec<Observed>,
    /// What each action does.
    pub actions: Vec<String>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
    table: Table,
    allowed: Vec<usize>,
}

#[derive(Clone)]
enum Table {
    Tiles(Box<tiles::Table>),
    Jeopardy(Box<jeopardy::Table>),
}

/// One number of an observation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observed {
    /// Such as `total` or `tile_7`.
    pub name: String,
    /// Its least value.
    pub least: i32,
    /// Its greatest value. Only a final score can be past these two, and it is cut to fit.
    pub most: i32,
}

/// A choice to make, or the end of the game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// A number for each of [`Env::fields`].
    pub observation: Vec<i32>,
    /// Two or more places in [`Env::actions`], or none at the end.
    pub allowed: Vec<usize>,
    /// 0 until the end. Then it is 1 for a win and -1 for a loss, minus the score in a tile game, and minus
    /// the number of turns for a player alone.
    pub reward: f64,
    /// How the game ended, once it has.
    pub end: Option<Played>,
}

impl Practice {
    /// Against the opponent that a simulation has by default.
    pub fn new(game: Game) -> Self {
        Self { game, opponent: None, max_turns: None, options: Options::default() }
    }

    /// Loads the opponent.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Env> {
        let (rules, setup) = Setup::of(&self.game)?;
        let given = [("opponent", self.opponent.is_some()), ("max_turns", self.max_turns.is_some())];
        self.game.check_family(Family::Jeopardy, &given)?;
        let loader = Loader::new(&self.options, watcher);
        let (opponent, fields, actions, table) = match rules {
            Rules::Tiles(rules) => {
                let table = tiles::Table::new(*rules);
                (None, table.fields(), table.actions(), Table::Tiles(table.into()))
            }
            Rules::Jeopardy(rules) => {
                check_opponent(&rules, self.opponent.is_some())?;
                let max_turns = Run::checked_max_turns(self.max_turns.unwrap_or(Run::DEFAULT_MAX_TURNS))?;
                let name = Name::opponent(self.opponent.as_ref(), JeopardyName::usual(&rules))?;
                let loaded = (rules.players() > 1).then(|| loader.jeopardy(&rules, &name, None)).transpose()?;
                let (entry, policy) = loaded.map(|loaded| (loaded.entry, loaded.policy)).unzip();
                let table = jeopardy::Table::new(rules, policy, max_turns);
                (entry, table.fields(), table.actions(), Table::Jeopardy(table.into()))
            }
        };
        Ok(Env { setup, opponent, fields, actions, notices: loader.finish(&self.game)?, table, allowed: Vec::new() })
    }
}

impl Env {
    /// Begins the game that has this `number` in a simulation with this `seed`. It may end before any choice.
    pub fn reset(&mut self, seed: u64, number: u64, watcher: &dyn Watcher) -> Result<Step> {
        match &mut self.table {
            Table::Tiles(table) => table.begin(Dice::new(seed, number)),
            Table::Jeopardy(table) => table.begin(Dice::new(seed, number)),
        }
        self.advance(None, watcher)
    }

    /// Takes one of the actions that the last step allowed, and plays on to the next choice.
    pub fn step(&mut self, action: usize, watcher: &dyn Watcher) -> Result<Step> {
        if self.allowed.is_empty() {
            return Err(Error::Setting("no game is under way: reset first".into()));
        }
        within("an action", action, 0..=self.actions.len() - 1)?;
        if !self.allowed.contains(&action) {
            return Err(Error::Setting(format!("action {action}, {}, is not allowed here", self.actions[action])));
        }
        self.advance(Some(action), watcher)
    }

    fn advance(&mut self, action: Option<usize>, watcher: &dyn Watcher) -> Result<Step> {
        self.allowed.clear();
        let mut step = match &mut self.table {
            Table::Tiles(table) => table.advance(action)?,
            Table::Jeopardy(table) => table.advance(action, watcher)?,
        };
        if step.end.is_some() {
            step.observation.iter_mut().zip(&self.fields).for_each(|(it, by)| *it = (*it).clamp(by.least, by.most));
        }
        self.allowed.clone_from(&step.allowed);
        Ok(step)
    }
}

impl Observed {
    fn new(name: impl Into<String>, least: i32, most: i32) -> Self {
        Self { name: name.into(), least, most }
    }
}
