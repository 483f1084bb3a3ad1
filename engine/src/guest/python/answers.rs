//! All that one function of a file has answered.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::conversation::Heard;
use super::worker::Failure;
use crate::guest::{Field, FieldSet, Guesses, Question, Returned};

#[derive(Default)]
pub(super) struct Answers {
    /// The fields that it is known to read. The others do not tell questions apart.
    pub read: FieldSet,
    rows: FxHashMap<Question, Vec<Run>>,
}

/// Totals that got one answer.
struct Run {
    totals: Range<i32>,
    answer: Result<Returned, Box<Failure>>,
}

impl Answers {
    /// The answer, or else the question back, so that looking it up needs no copy of its lists.
    #[inline]
    pub fn find(&self, question: Question) -> Result<&Result<Returned, Box<Failure>>, Question> {
        let turn = question.turn();
        let key = self.key(question);
        let runs = self.rows.get(&key).map_or(&[][..], Vec::as_slice);
        let run = runs.iter().find(|run| run.totals.contains(&turn.get(Field::Total)));
        run.map(|run| &run.answer).ok_or_else(|| key.with_turn(turn))
    }

    pub fn keep(&mut self, guesses: Guesses, heard: Heard) {
        let read = self.read.with(Field::Total) | heard.read;
        if self.read != read {
            *self = Self { read, rows: FxHashMap::default() };
        }
        for (question, runs) in guesses.questions.into_iter().zip(heard.rows) {
            let mut end = question.turn().get(Field::Total);
            let key = self.key(question);
            self.rows.entry(key).or_default().extend(runs.into_iter().map(|(count, answer)| {
                let start = end;
                end = start.saturating_add_unsigned(count.saturating_mul(guesses.step));
                Run { totals: start..end, answer }
            }));
        }
    }

    #[inline]
    fn key(&self, question: Question) -> Question {
        let turn = question.turn().only(self.read).with(Field::Total, 0);
        question.with_turn(turn)
    }
}
