//! A turn as scripts, Python files and tables see it.

use crate::guest::{Field, FieldSet};
use crate::jeopardy::play::{PastGoal, Turn};
use crate::{Answer, Result, ScriptOptions};

impl ScriptOptions {
    pub(crate) fn past_goal(&self) -> PastGoal {
        if self.as_written { PastGoal::Asked } else { PastGoal::Holds }
    }
}

impl Turn<'_> {
    /// Hands on an answer that read `fields`. A failure counts as having read the score too, so
    /// that it is reported where play first leads to it.
    pub(crate) fn answered<T>(&self, (answer, fields): (Result<T>, FieldSet)) -> Answer<T> {
        self.note(if answer.is_ok() { fields } else { fields.with(Field::Score) });
        Ok(answer?)
    }
}
