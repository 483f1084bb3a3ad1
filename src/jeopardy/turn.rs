//! A turn in progress, as a strategy sees it.

use std::cell::Cell;
use std::fmt;
use std::ops::BitOr;

use super::grid::Spot;
use super::rules::Rules;
use super::terms::Position;
use super::throws::{Effect, Stage, Throw};
use crate::{Error, Result};

/// Some of the things that a strategy can read from a [`Turn`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Fields(pub u8);

impl Fields {
    pub const SCORE: Self = Self(1);
    pub const OPPONENT: Self = Self(2);
    pub const TOTAL: Self = Self(4);
    pub const ROLLS: Self = Self(8);
    pub const DICE: Self = Self(16);
    pub const STRIKES: Self = Self(32);
    pub const REPLY: Self = Self(64);

    pub const ALL: Self = Self(127);

    /// Those that stay the same through a turn.
    pub const SPOT: Self = Self(Self::SCORE.0 | Self::OPPONENT.0 | Self::REPLY.0);

    /// Whether the two have any in common.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Fields {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// All that a strategy can read from a [`Turn`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Facts {
    pub score: i32,
    pub opponent: i32,
    pub total: u32,
    pub rolls: u32,
    pub dice: u8,
    pub strikes: u8,
    pub reply: bool,
}

/// A turn in progress.
///
/// It notes which of its parts are read. An answer that never read the scores holds for all
/// scores, so a strategy is asked only as often as it needs to be.
#[derive(Clone, Debug)]
pub struct Turn<'a> {
    rules: &'a Rules,
    pub(super) position: Position,
    pub(super) reply: bool,
    pub(super) stage: usize,
    pub(super) total: u32,
    pub(super) rolls: u32,
    read: Cell<Fields>,
}

impl<'a> Turn<'a> {
    /// The turn at `position` that has reached `total` in so many rolls. It has all its dice and no
    /// strikes, and is not the last of its round.
    #[inline]
    pub fn new(rules: &'a Rules, position: Position, total: u32, rolls: u32) -> Self {
        let turn = Self { rules, position, reply: false, stage: 0, total, rolls, read: Cell::default() };
        turn.last_of_round(false)
    }

    /// The same turn, for the last player of a round or for another. That matters under equal turns.
    #[must_use]
    #[inline]
    pub(crate) fn last_of_round(self, is_last: bool) -> Self {
        Self { reply: self.position.opponent < self.rules.goal() && self.rules.ending().gives_reply(is_last), ..self }
    }

    /// The same turn with so many dice to throw and so many strikes, if it can come to that.
    /// What is left out follows from the other, or is as at the start.
    pub(crate) fn with_stage(self, dice: Option<u8>, strikes: Option<u8>) -> Result<Self> {
        let fits =
            |stage: &Stage| dice.is_none_or(|it| it == stage.dice) && strikes.is_none_or(|it| it == stage.strikes);
        let stage = self.rules.stages().iter().position(fits).ok_or_else(|| {
            let parts = [dice.map(|dice| format!("{dice} dice to throw")), strikes.map(|it| format!("{it} strikes"))];
            Error::Position(format!("no turn has {}", parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")))
        })?;
        Ok(Self { stage, ..self })
    }

    /// The rules of the game.
    #[inline]
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// Both scores at the start of the turn.
    pub fn position(&self) -> Position {
        self.reading(Fields::SCORE | Fields::OPPONENT).position
    }

    /// The score of the player to move, without the turn total.
    #[inline]
    pub fn score(&self) -> i32 {
        self.reading(Fields::SCORE).position.score
    }

    /// The best of the other players' scores.
    #[inline]
    pub fn opponent(&self) -> i32 {
        self.reading(Fields::OPPONENT).position.opponent
    }

    /// The turn total: what holding would gain.
    #[inline]
    pub fn total(&self) -> u32 {
        self.reading(Fields::TOTAL).total
    }

    /// The throws made in this turn.
    pub fn rolls(&self) -> u32 {
        self.reading(Fields::ROLLS).rolls
    }

    /// How many dice the next throw has. While dice to keep are chosen, it is those just thrown.
    pub fn dice(&self) -> u8 {
        self.reading(Fields::DICE).standing().dice
    }

    /// The strikes so far.
    pub fn strikes(&self) -> u8 {
        self.reading(Fields::STRIKES).standing().strikes
    }

    /// Whether reaching the goal now would give the opponent a reply.
    pub fn reply(&self) -> bool {
        self.reading(Fields::REPLY).reply
    }

    /// Whether the rules allow holding now.
    #[inline]
    pub fn may_hold(&self) -> bool {
        let turn = self.reading(Fields::SCORE | Fields::TOTAL);
        !turn.standing().must_throw && turn.total >= self.rules.least_hold(turn.position)
    }

    /// Whether this turn is a reply to a player who has reached the goal.
    #[inline]
    pub fn is_reply(&self) -> bool {
        self.rules.grid.has_replies() && self.opponent() >= self.rules.goal()
    }

    /// What `throw` would do, as the turn's next.
    pub fn effect(&self, throw: Throw) -> Result<Effect> {
        let (wanted, given) = (self.dice(), self.rules.throw(throw.faces())?.faces().len());
        if given != usize::from(wanted) {
            return Err(Error::Position(format!("the throw has {wanted} of the dice, not {given}")));
        }
        Ok(self.reading(Fields::STRIKES).standing().effect(throw))
    }

    /// Everything, with nothing noted as read. The caller must [`note`](Self::note) what it uses.
    pub(crate) fn facts(&self) -> Facts {
        let (Position { score, opponent }, &Stage { dice, strikes, .. }) = (self.position, self.standing());
        Facts { score, opponent, total: self.total, rolls: self.rolls, dice, strikes, reply: self.reply }
    }

    #[inline]
    pub(crate) fn note(&self, fields: Fields) {
        self.read.set(self.read.get() | fields);
    }

    /// What has been read since the last call.
    #[inline]
    pub(crate) fn take_read(&self) -> Fields {
        self.read.take()
    }

    pub(super) fn at(rules: &'a Rules, spot: Spot) -> Self {
        Self { reply: spot.reply, ..Self::new(rules, rules.position(spot), 0, 0) }
    }

    #[inline]
    pub(super) fn spot(&self) -> Spot {
        self.rules.spot(self.position, self.reply)
    }

    #[inline]
    pub(super) fn units(&self) -> u32 {
        self.rules.units(self.total.min(i32::MAX as u32) as i32) as u32
    }

    #[inline]
    pub(super) fn standing(&self) -> &'static Stage {
        &self.rules.stages()[self.stage]
    }

    #[inline]
    fn reading(&self, fields: Fields) -> &Self {
        self.note(fields);
        self
    }
}

impl fmt::Display for Turn<'_> {
    /// Writes `score 40, opponent 62, total 18`, and whatever else tells this game's turns apart.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Facts { score, opponent, total, dice, strikes, reply, .. }, stages) = (self.facts(), self.rules.stages());
        write!(f, "score {score}, opponent {opponent}, total {total}")?;
        if stages.iter().any(|stage| stage.dice != dice) {
            write!(f, ", dice {dice}")?;
        }
        if stages.iter().any(|stage| stage.strikes != strikes) {
            write!(f, ", strikes {strikes}")?;
        }
        if self.rules.grid.has_replies() { write!(f, ", reply {reply}") } else { Ok(()) }
    }
}
