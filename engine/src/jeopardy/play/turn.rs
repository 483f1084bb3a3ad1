//! A turn in progress, as a strategy sees it.

use std::cell::Cell;
use std::fmt;

use super::scoreboard::Scoreboard;
use crate::jeopardy::rules::{Effect, Keep, Position, Rules, Spot, Stage, Throw};
use crate::{Error, Field, FieldSet, Result, TurnView};

/// A turn in progress.
///
/// It notes which of its parts are read. An answer that never read the scores holds for all
/// scores, so a strategy is asked only as often as it needs to be.
#[derive(Clone, Debug)]
pub struct Turn<'a> {
    rules: &'a Rules,
    pub(crate) position: Position,
    pub(crate) reply: bool,
    pub(crate) stage: usize,
    pub(crate) total: u32,
    pub(crate) rolls: u32,
    read: Cell<FieldSet>,
}

impl<'a> Turn<'a> {
    /// The turn at `position` that has reached `total` in so many rolls. It has all its dice and no
    /// strikes, and is not the last of its round.
    #[inline]
    pub fn new(rules: &'a Rules, position: Position, total: u32, rolls: u32) -> Self {
        let turn = Self { rules, position, reply: false, stage: 0, total, rolls, read: Cell::default() };
        turn.last_of_round(false)
    }

    /// The turn of the player at place `mover` that has reached `total`, where these are the `scores` in the order of play.
    pub fn at_table(rules: &'a Rules, scores: &[i32], mover: usize, total: u32) -> Result<Self> {
        Ok(Self { total, rolls: 1, ..Scoreboard::opening(rules).at(rules, scores, mover)?.next_turn(rules) })
    }

    /// The same turn, for the last player of a round or for another. That matters under equal turns.
    #[must_use]
    #[inline]
    pub fn last_of_round(self, is_last: bool) -> Self {
        Self { reply: self.position.opponent < self.rules.goal() && self.rules.ending().gives_reply(is_last), ..self }
    }

    /// The same turn, with or without a reply to follow it.
    #[inline]
    pub(crate) fn before_reply(self, reply: bool) -> Self {
        Self { reply, ..self }
    }

    /// The same turn with so many dice to throw and so many strikes, if it can come to that.
    /// What is left out follows from the other, or is as at the start.
    pub fn with_stage(self, dice: Option<u8>, strikes: Option<u8>) -> Result<Self> {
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
        self.reading(Field::Score).reading(Field::Opponent).position
    }

    /// The score of the player to move, without the turn total.
    #[inline]
    pub fn score(&self) -> i32 {
        self.reading(Field::Score).position.score
    }

    /// The best of the other players' scores.
    #[inline]
    pub fn opponent(&self) -> i32 {
        self.reading(Field::Opponent).position.opponent
    }

    /// The turn total: what holding would gain.
    #[inline]
    pub fn total(&self) -> u32 {
        self.reading(Field::Total).total
    }

    /// The throws made in this turn.
    pub fn rolls(&self) -> u32 {
        self.reading(Field::Rolls).rolls
    }

    /// How many dice the next throw has. While dice to keep are chosen, it is those just thrown.
    pub fn dice(&self) -> u8 {
        self.reading(Field::Dice).standing().dice
    }

    /// The strikes so far.
    pub fn strikes(&self) -> u8 {
        self.reading(Field::Strikes).standing().strikes
    }

    /// Whether reaching the goal now, or in a reply taking the lead, would leave someone a reply.
    pub fn reply(&self) -> bool {
        self.reading(Field::Reply).reply
    }

    /// Whether the rules allow holding now.
    #[inline]
    pub fn may_hold(&self) -> bool {
        let turn = self.reading(Field::Score).reading(Field::Total);
        !turn.standing().must_throw && turn.total >= self.rules.least_hold(turn.position)
    }

    /// Whether this turn is a reply to a player who has reached the goal.
    #[inline]
    pub fn is_reply(&self) -> bool {
        self.rules.grid.has_replies() && self.opponent() >= self.rules.goal()
    }

    /// What `throw` would do, as the turn's next.
    pub fn effect(&self, throw: Throw) -> Result<Effect<&'a [Keep]>> {
        let (wanted, given) = (self.dice(), self.rules.throw(throw.faces())?.faces().len());
        if given != usize::from(wanted) {
            return Err(Error::Position(format!("the throw has {wanted} of the dice, not {given}")));
        }
        Ok(self.reading(Field::Strikes).standing().effect(throw))
    }

    /// The value of any field, with 1 for true.
    pub fn get(&self, field: Field) -> i32 {
        self.reading(field).view().get(field)
    }

    /// Every field, with none noted as read. The caller must [`note`](Self::note) those that it uses.
    #[inline]
    pub fn view(&self) -> TurnView {
        let Position { score, opponent } = self.position;
        let &Stage { dice, strikes, .. } = self.standing();
        let goal = self.rules.goal();
        TurnView([
            score,
            opponent,
            self.total as i32,
            goal,
            self.rolls as i32,
            dice.into(),
            strikes.into(),
            self.reply.into(),
        ])
    }

    /// Counts these fields as read.
    #[inline]
    pub fn note(&self, fields: FieldSet) {
        self.read.set(self.read.get() | fields);
    }

    /// What has been read since the last call.
    #[inline]
    pub(crate) fn take_read(&self) -> FieldSet {
        self.read.take()
    }

    pub(crate) fn at(rules: &'a Rules, spot: Spot) -> Self {
        Self { reply: spot.reply, ..Self::new(rules, rules.position(spot), 0, 0) }
    }

    #[inline]
    pub(crate) fn spot(&self) -> Spot {
        self.rules.spot(self.position, self.reply)
    }

    #[inline]
    pub(crate) fn units(&self) -> u32 {
        self.rules.units(self.total.min(i32::MAX as u32) as i32) as u32
    }

    #[inline]
    pub(crate) fn standing(&self) -> &'a Stage {
        &self.rules.stages()[self.stage]
    }

    #[inline]
    fn reading(&self, field: Field) -> &Self {
        self.note(FieldSet::default().with(field));
        self
    }
}

impl fmt::Display for Turn<'_> {
    /// Writes `score 40, opponent 62, total 18`, and whatever else tells this game's turns apart.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |field: Field| match field {
            Field::Reply => format!("reply {}", self.reply),
            _ => format!("{} {}", field.name(), self.view().get(field)),
        };
        f.write_str(&self.rules.fields().map(shown).collect::<Vec<_>>().join(", "))
    }
}
