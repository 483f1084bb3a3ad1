//! One game in progress, with its dice.

use crate::family::GameState;
use crate::model::{Due, GameEnd, Side};
use crate::{Dice, Error, Result};

/// A game of any family that goes on one event at a time.
pub struct InPlay {
    pub state: Box<dyn GameState>,
    pub dice: Dice,
}

impl Clone for InPlay {
    fn clone(&self) -> Self {
        Self { state: self.state.copy(), dice: self.dice.clone() }
    }
}

impl InPlay {
    pub fn new(mut state: Box<dyn GameState>, mut dice: Dice) -> Self {
        state.deal(&mut dice);
        Self { state, dice }
    }

    pub fn advance(&mut self) -> Result<()> {
        self.state.advance(&mut self.dice)
    }

    pub fn choose(&mut self, action: usize) -> Result<()> {
        if !self.state.allowed().contains(&action) {
            return Err(Error::setting(format!("action {action} is not allowed here")));
        }
        self.state.choose(action, &mut self.dice)
    }

    /// Plays a game that has no people to its end, and shows `each` the game after every event.
    pub fn play_out(&mut self, each: &mut dyn FnMut(&dyn GameState) -> Result<()>) -> Result<GameEnd> {
        loop {
            if let Due::Over(end) = self.state.due() {
                return Ok(end);
            }
            self.advance()?;
            each(&*self.state)?;
        }
    }

    /// Everyone in the order of play, called after their sides.
    pub fn names(&self, name: impl Fn(Side) -> &'static str) -> Vec<String> {
        numbered(&self.state.scene().sides.into_iter().map(name).collect::<Vec<_>>())
    }
}

/// A name that several players share is numbered by their places in the order of play.
pub fn numbered(names: &[&str]) -> Vec<String> {
    let is_shared = |name: &str| names.iter().filter(|&&other| other == name).count() > 1;
    names
        .iter()
        .zip(1..)
        .map(|(&name, place)| if is_shared(name) { format!("{name} {place}") } else { name.into() })
        .collect()
}
