//! A game in progress, as a value.

use std::io::Write;

use super::{Arrangement, Played, Rated, Scene};
use crate::family::{Aim, Cast, Record, Solutions, State};
use crate::{Dice, Error, Fault, Result, Watcher};

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Due {
    /// Nothing that a person decides: [`InPlay::advance`] gives the next event.
    Event,
    /// A person's choice, for [`InPlay::choose`].
    Choice,
    /// Nothing, since the game has ended.
    Over(Played),
}

/// A choice that fell short of the best.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slip {
    /// The position, in words.
    pub situation: String,
    /// What was chosen, with its cost.
    pub made: Rated,
    /// What was best.
    pub best: Rated,
}

/// A game of any family that goes on one event at a time. To undo a choice, keep a clone from before it.
///
/// ```
/// use sim::study::{Due, Play, Study};
///
/// let sitting = Play::new(sim::load::Game::find("elimination")?).answer(&())?;
/// let mut game = sitting.deal(0, sim::Dice::new(1, 0));
/// assert_eq!(game.advance()?.matches('E').count(), 12);
/// assert_eq!(game.throw(&[2, 3])?, "You threw 2 and 3, making 5.");
/// assert_eq!(game.due(), Due::Choice);
/// game.choose(game.understand("s").unwrap())?;
/// assert_eq!(game.advance()?, "You took 5.");
/// # Ok::<(), sim::Fault>(())
/// ```
pub struct InPlay {
    pub(super) state: Box<dyn State>,
    dice: Dice,
    cast: Cast,
    solutions: Solutions,
}

impl Clone for InPlay {
    fn clone(&self) -> Self {
        Self { state: self.state.copy(), dice: self.dice.clone(), cast: self.cast, solutions: self.solutions.clone() }
    }
}

impl InPlay {
    pub(super) fn new(mut state: Box<dyn State>, mut dice: Dice, cast: Cast, solutions: Solutions) -> Self {
        state.deal(&mut dice);
        Self { state, dice, cast, solutions }
    }

    /// What comes next.
    pub fn due(&self) -> Due {
        self.state.due()
    }

    /// All that can be seen of it.
    pub fn scene(&self) -> Scene {
        self.state.scene()
    }

    /// Goes on from another position. It is an error if no game can come there.
    pub fn arrange(&mut self, position: &Arrangement) -> Result<()> {
        self.state.arrange(position)
    }

    /// Plays on by one event, and tells it with codes for bold and colour.
    pub fn advance(&mut self) -> Result<String> {
        self.advance_untold()?;
        Ok(self.state.told(self.cast))
    }

    /// The same, but if that event is a throw, it shows these faces.
    pub fn throw(&mut self, faces: &[u8]) -> Result<String> {
        self.state.advance(&mut self.dice.clone().with_faces(faces.iter().copied()))?;
        Ok(self.state.told(self.cast))
    }

    /// The actions among which the choice that is due lies. There is only one where a move is forced.
    pub fn allowed(&self) -> Vec<usize> {
        self.state.allowed()
    }

    /// Makes that choice.
    pub fn choose(&mut self, action: usize) -> Result<()> {
        self.check(action)?;
        self.state.choose(action, &mut self.dice)
    }

    /// How to ask for that choice.
    pub fn prompt(&self) -> String {
        self.state.prompt()
    }

    /// The action that an answer in lower case stands for, or else what to say to whoever typed it.
    pub fn understand(&self, typed: &str) -> Result<usize, String> {
        self.state.understand(typed)
    }

    /// The exact value of each choice, the best first. The game is solved when this is first needed.
    pub fn advice(&self, watcher: &dyn Watcher) -> Result<Vec<Rated>, Fault> {
        Ok(self.state.question().rate(Aim::Mean, Some(&self.solutions), watcher)?.choices)
    }

    /// What taking this action now would cost, unless it is as good as any.
    pub fn grade(&self, action: usize, watcher: &dyn Watcher) -> Result<Option<Slip>, Fault> {
        self.check(action)?;
        let rated = self.advice(watcher)?;
        let choice = self.state.choice(action);
        let made = rated.iter().find(|it| it.choice == choice && it.cost > 0.0);
        let situation = self.state.question().to_string();
        Ok(made.map(|made| Slip { situation, made: made.clone(), best: rated[0].clone() }))
    }

    /// Everyone, in the order of play.
    pub fn names(&self) -> Vec<String> {
        self.state.names(self.cast)
    }

    /// Whose turn it is.
    pub fn mover(&self) -> String {
        self.names().swap_remove(self.state.mover())
    }

    /// How the game has ended, in words.
    pub fn ending(&self) -> String {
        self.state.ending(self.cast)
    }

    /// The dice as they stand, with any supplied faces that are left.
    pub fn dice(&self) -> &Dice {
        &self.dice
    }

    fn check(&self, action: usize) -> Result<()> {
        match self.allowed().contains(&action) {
            true => Ok(()),
            false => Err(Error::Setting(format!("action {action} is not allowed here"))),
        }
    }

    /// Plays on by one event, and spares the words for it.
    pub fn advance_untold(&mut self) -> Result<()> {
        self.state.advance(&mut self.dice)
    }

    /// Plays a copy of a game that has no people to its end, and shows `each` that copy after every event.
    fn play_out(&self, each: &mut dyn FnMut(&Self) -> Result<()>) -> Result<(Self, Played)> {
        let mut game = self.clone();
        loop {
            if let Due::Over(end) = game.due() {
                return Ok((game, end));
            }
            game.advance_untold()?;
            each(&game)?;
        }
    }

    pub(super) fn end(&self) -> Result<Played> {
        Ok(self.play_out(&mut |_| Ok(()))?.1)
    }

    pub(crate) fn write_story(&self, out: &mut dyn Write) -> Result<()> {
        let (ended, _) = self.play_out(&mut |game| Ok(writeln!(out, "{}", game.state.told(game.cast))?))?;
        Ok(writeln!(out, "{}", ended.ending())?)
    }

    pub(crate) fn each_record(&self, each: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
        self.play_out(&mut |game| game.state.records().into_iter().try_for_each(&mut *each)).map(drop)
    }
}
