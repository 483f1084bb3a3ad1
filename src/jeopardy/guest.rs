//! A turn as scripts, Python files and tables see it.

use super::choice::PastGoal;
use super::rules::Rules;
use super::turn::{Facts, Fields, Turn};
use crate::guest::{Field, FieldSet, TurnView};
use crate::{Answer, Result, ScriptOptions};

impl ScriptOptions {
    pub(super) fn past_goal(&self) -> PastGoal {
        if self.as_written { PastGoal::Asked } else { PastGoal::Holds }
    }
}

impl Rules {
    /// Whether this field of a position can differ within a game.
    pub(super) fn varies(&self, field: Field) -> bool {
        let first = &self.stages()[0];
        match field {
            Field::Goal => false,
            Field::Opponent => self.players() > 1,
            Field::Dice => self.stages().iter().any(|stage| stage.dice != first.dice),
            Field::Strikes => self.stages().iter().any(|stage| stage.strikes != first.strikes),
            Field::Reply => self.grid.has_replies(),
            Field::Score | Field::Total | Field::Rolls => true,
        }
    }
}

impl Turn<'_> {
    /// Every field, with none counted as read.
    pub(super) fn view(&self) -> TurnView {
        let Facts { score, opponent, total, rolls, dice, strikes, reply } = self.facts();
        let goal = self.rules().goal();
        TurnView([score, opponent, total as i32, goal, rolls as i32, dice.into(), strikes.into(), reply.into()])
    }

    /// Counts these fields as read.
    #[inline]
    pub(super) fn note_read(&self, fields: FieldSet) {
        for field in fields.iter() {
            self.note(match field {
                Field::Score => Fields::SCORE,
                Field::Opponent => Fields::OPPONENT,
                Field::Total => Fields::TOTAL,
                Field::Rolls => Fields::ROLLS,
                Field::Dice => Fields::DICE,
                Field::Strikes => Fields::STRIKES,
                Field::Reply => Fields::REPLY,
                Field::Goal => Fields::default(),
            });
        }
    }

    /// Hands on an answer that read `fields`. A failure counts as having read the score too, so
    /// that it is reported where play first leads to it.
    pub(super) fn answered<T>(&self, (answer, fields): (Result<T>, FieldSet)) -> Answer<T> {
        self.note_read(if answer.is_ok() { fields } else { fields.with(Field::Score) });
        Ok(answer?)
    }
}
