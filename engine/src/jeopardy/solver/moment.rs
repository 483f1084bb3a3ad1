//! A position within a turn, as results name it.

use crate::Field;
use crate::jeopardy::play::Turn;
use crate::jeopardy::policy::TurnState;
use crate::jeopardy::rules::{Rules, Spot};

/// A position within a turn. What is the same all through its game is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The mover's score.
    pub score: i32,
    /// The other player's.
    pub opponent: i32,
    /// The turn total.
    pub total: u32,
    /// The dice of the next throw.
    pub dice: Option<u8>,
    /// The strikes so far.
    pub strikes: Option<u8>,
    /// Whether reaching the goal would give the opponent a reply.
    pub reply: Option<bool>,
}

impl Moment {
    /// Where a turn stands.
    pub fn of(turn: &Turn) -> Self {
        let if_varied = |field: Field| turn.rules().varies(field).then(|| turn.get(field) as u8);
        Self {
            score: turn.score(),
            opponent: turn.opponent(),
            total: turn.total(),
            dice: if_varied(Field::Dice),
            strikes: if_varied(Field::Strikes),
            reply: if_varied(Field::Reply).map(|reply| reply == 1),
        }
    }

    /// The value of a field, with 1 for true. It is `None` for any that is not among its game's [`Rules::fields`].
    pub fn get(&self, field: Field) -> Option<i32> {
        match field {
            Field::Score => Some(self.score),
            Field::Opponent => Some(self.opponent),
            Field::Total => Some(self.total as i32),
            Field::Dice => self.dice.map(i32::from),
            Field::Strikes => self.strikes.map(i32::from),
            Field::Reply => self.reply.map(i32::from),
            Field::Goal | Field::Rolls => None,
        }
    }

    pub(super) fn new(rules: &Rules, spot: Spot, at: TurnState) -> Self {
        let mut turn = Turn::at(rules, spot);
        turn.stage = at.stage;
        turn.total = at.total * rules.unit();
        Self::of(&turn)
    }
}
