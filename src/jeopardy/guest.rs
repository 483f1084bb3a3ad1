//! A turn as scripts, Python files and tables see it.

use super::rules::Rules;
use super::turn::{Facts, Fields, Turn};
use crate::guest::{Field, FieldSet, TurnView};

impl Rules {
    /// Whether this field of a position can differ within a game.
    pub(super) fn varies(&self, field: Field) -> bool {
        matches!(field, Field::Score | Field::Opponent)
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
    pub(super) fn note_read(&self, fields: FieldSet) {
        self.note(Fields::TOTAL | Fields::DICE | Fields::STRIKES);
        if fields.contains(Field::Score) || fields.contains(Field::Opponent) {
            self.note(Fields::SPOT);
        }
        if fields.contains(Field::Rolls) {
            self.note(Fields::ROLLS);
        }
    }
}
