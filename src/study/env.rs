//! A game for a learner to play, one choice at a time.

use super::trials::Schedule;
use super::{Due, InPlay, Played, Setup, Study, Trials};
use crate::family::{Family, State, with_rules};
use crate::load::{Contender, Entry, Game, Loader, Name, Options, check_opponent};
use crate::{Dice, Error, Fault, Notice, Result, Run, Watcher};

/// A rare step plays very many events, and heeds its watcher after each so many.
const EVENTS_UNWATCHED: u32 = 256;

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
    game: InPlay,
    allowed: Vec<usize>,
}

/// One number of an observation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observed {
    /// Such as `total` or `tile_7`.
    pub name: String,
    /// Its least value.
    pub least: i32,
    /// Its greatest value. A final score can be past these two, and so could a freak total. Either is cut to fit.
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
    /// 0 until the end. Then it is 1 for a win and -1 for a loss, minus the score in a tile game, the score
    /// on a scorecard, and minus the number of turns for a player alone.
    pub reward: f64,
    /// How the game ended, once it has.
    pub end: Option<Played>,
}

impl Practice {
    /// Against the opponent that a simulation has by default.
    pub fn new(game: Game) -> Self {
        Self { game, opponent: None, max_turns: None, options: Options::default() }
    }

    fn seat_under<F: Family>(&self, rules: &F, loader: &Loader) -> Result<Env, Fault> {
        self.game.check_options(&[("opponent", self.opponent.is_some())])?;
        Schedule::new(&self.game, Trials { max_turns: self.max_turns, ..Trials::default() })?;
        check_opponent(rules.players(), self.opponent.is_some())?;
        let name = Name::opponent(F::KIND, self.opponent.as_ref(), rules.usual())?;
        let loaded = (rules.players() > 1).then(|| loader.load(rules, &name, None)).transpose()?;
        let (opponent, policy) = loaded.map(|loaded| (loaded.entry, loaded.policy)).unzip();
        let state = rules.state([None, policy], self.max_turns.unwrap_or(Run::DEFAULT_MAX_TURNS));
        Ok(Env {
            setup: Setup::new(&self.game, rules),
            opponent,
            fields: state.fields(),
            actions: state.actions(),
            notices: loader.finish(&self.game)?,
            game: deal(state, Dice::new(0, 0)),
            allowed: Vec::new(),
        })
    }
}

impl Study for Practice {
    type Answer = Env;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Env, Fault> {
        with_rules!(self.game.checked()?, |rules| self.seat_under(rules, &Loader::new(&self.options, watcher)))
    }
}

/// A learner is told no story and given no advice.
fn deal(state: Box<dyn State>, dice: Dice) -> InPlay {
    InPlay::new(state, dice, Default::default(), Default::default())
}

impl Env {
    /// Begins the game that has this `number` in a simulation with this `seed`. It may end before any choice.
    pub fn reset(&mut self, seed: u64, number: u64, watcher: &dyn Watcher) -> Result<Step> {
        self.game = deal(self.game.state.copy(), Dice::new(seed, number));
        self.play_on(watcher)
    }

    /// Takes one of the actions that the last step allowed, and plays on to the next choice.
    pub fn step(&mut self, action: usize, watcher: &dyn Watcher) -> Result<Step> {
        if self.allowed.is_empty() {
            return Err(Error::Setting("no game is under way: reset first".into()));
        }
        let Some(name) = self.actions.get(action) else {
            return Err(Error::Setting(format!(
                "an action must be from 0 to {}, not {action}",
                self.actions.len() - 1
            )));
        };
        if !self.allowed.contains(&action) {
            return Err(Error::Setting(format!("action {action}, {name}, is not allowed here")));
        }
        self.game.choose(action)?;
        self.play_on(watcher)
    }

    fn play_on(&mut self, watcher: &dyn Watcher) -> Result<Step> {
        self.allowed.clear();
        let mut events = 0_u32;
        let end = loop {
            match self.game.due() {
                Due::Event if events.is_multiple_of(EVENTS_UNWATCHED) && watcher.should_stop() => {
                    return Err(Error::Stopped);
                }
                Due::Event => {
                    self.game.advance_untold()?;
                    events = events.wrapping_add(1);
                }
                Due::Choice => match self.game.state.obvious() {
                    Some(action) => self.game.choose(action)?,
                    None => break None,
                },
                Due::Over(end) => break Some(end),
            }
        };
        let mut observation = self.game.state.observation();
        observation.iter_mut().zip(&self.fields).for_each(|(it, by)| *it = (*it).clamp(by.least, by.most));
        self.allowed = self.game.allowed();
        Ok(Step { observation, allowed: self.allowed.clone(), reward: end.map_or(0.0, |end| end.reward()), end })
    }
}

impl Observed {
    pub(crate) fn new(name: impl Into<String>, least: i32, most: i32) -> Self {
        Self { name: name.into(), least, most }
    }
}
