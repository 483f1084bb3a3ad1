//! A turn as scripts, Python files and tables see it.

use super::{Rules, Turn};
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
        let was_read = self.read_position.get();
        let position = self.position();
        self.read_position.set(was_read);
        TurnView([
            position.score,
            position.opponent,
            self.total as i32,
            self.rules().goal(),
            self.rolls as i32,
            1,
            0,
            0,
        ])
    }

    /// Counts these fields as read.
    pub(super) fn note_read(&self, fields: FieldSet) {
        if fields.contains(Field::Score) || fields.contains(Field::Opponent) {
            self.read_position.set(true);
        }
        if fields.contains(Field::Rolls) {
            self.read_rolls.set(true);
        }
    }
}
