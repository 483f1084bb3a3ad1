//! Strategies written in Python.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{PoisonError, RwLock};

use serde_json::{Value, json};

use super::{Choice, Rules, Strategy, Turn};
use crate::guest::{Field, FieldSet, TurnView};
use crate::python::{Batch, Failure, Program};
use crate::{Answer, Chance, Error, Remark, Result, ScriptOptions};

/// The most totals in a row of guesses.
const LONGEST_ROW: i32 = 256;

/// A Python file with `def hold(turn)`, which says whether to hold, or with what chance.
///
/// It runs in a process of its own, which ends when this is dropped. It is not sandboxed.
pub struct Python {
    program: Program,
    answers: RwLock<Answers>,
}

/// All that the file has answered, by the fields that it is known to read.
#[derive(Default)]
struct Answers {
    read: FieldSet,
    /// By those fields other than the total.
    rows: HashMap<TurnView, Vec<Run>>,
}

/// Totals that got one answer.
struct Run {
    totals: std::ops::Range<i32>,
    answer: std::result::Result<Choice, Box<Failure>>,
}

impl Answers {
    fn key(&self, view: TurnView) -> TurnView {
        view.only(self.read).with(Field::Total, 0)
    }

    fn find(&self, view: TurnView) -> Option<&Run> {
        self.rows.get(&self.key(view))?.iter().find(|run| run.totals.contains(&view.get(Field::Total)))
    }
}

impl Python {
    /// Starts Python and runs the file's top level.
    pub fn load(_rules: &Rules, path: impl AsRef<Path>, options: &ScriptOptions) -> Result<Self> {
        Ok(Self { program: Program::load(path.as_ref(), ["hold", "keep"], options)?, answers: RwLock::default() })
    }

    /// The names that its top level assigns.
    pub fn constants(&self) -> &[String] {
        &self.program.constants
    }

    /// What it has printed so far, and any warnings.
    pub fn remarks(&self) -> Vec<Remark> {
        self.program.remarks()
    }

    fn recall(&self, turn: &Turn) -> Option<Result<Choice>> {
        let answers = self.answers.read().unwrap_or_else(PoisonError::into_inner);
        let answer = answers.find(turn.view())?.answer.clone();
        // As if it had read the score, so that the failure is met again where play first leads to it.
        turn.note_read(if answer.is_ok() { answers.read } else { answers.read.with(Field::Score) });
        Some(answer.map_err(|failure| Error::from(*failure)))
    }

    /// Asks about this total and those above it, and the same against every other score.
    fn ask(&self, turn: &Turn) -> Result<Choice> {
        let mut session = self.program.session();
        if let Some(answer) = self.recall(turn) {
            return answer;
        }
        let mut answers = self.answers.write().unwrap_or_else(PoisonError::into_inner);
        let (rules, view) = (turn.rules(), turn.view());
        let mut views = vec![view];
        let opponents =
            if answers.read.contains(Field::Opponent) && !rules.steals() { rules.start()..rules.goal() } else { 0..0 };
        let rows_in_all =
            opponents.len().max(1) * if answers.read.contains(Field::Score) { rules.grid.span as usize } else { 1 };
        let total = view.get(Field::Total);
        let mut count = (rules.goal() - view.get(Field::Score) - total).clamp(1, LONGEST_ROW);
        if answers.read.contains(Field::Rolls) {
            count = count.min(view.get(Field::Rolls) * i32::from(rules.die().sides()) - total + 1).max(1);
        }
        let row = |view: TurnView, count| json!({ "turn": view.0, "step": 1, "count": count });
        let guesses = || {
            let others = opponents.map(|opponent| view.with(Field::Opponent, opponent));
            views.extend(others.filter(|&other| other != view && answers.find(other).is_none()));
            views.iter().map(|&view| row(view, count)).collect()
        };
        let rows =
            self.program.ask(&mut session, Batch { function: "hold", question: row(view, 1), guesses, rows_in_all })?;
        if answers.read != session.fields_read {
            *answers = Answers { read: session.fields_read, rows: HashMap::new() };
        }
        for (view, runs) in views.into_iter().zip(rows) {
            let (key, mut end) = (answers.key(view), total);
            answers.rows.entry(key).or_default().extend(runs.into_iter().map(|(count, answer)| {
                end += count as i32;
                Run { totals: end - count as i32..end, answer: answer.map(|answer| choice(&answer)).map_err(Box::new) }
            }));
        }
        drop(answers);
        self.recall(turn).expect("a reply answers at least the question")
    }
}

fn choice(answer: &Value) -> Choice {
    answer
        .as_f64()
        .and_then(|chance| Chance::new(chance).ok())
        .map_or(Choice::hold_if(*answer == true), Choice::HoldWith)
}

impl Strategy for Python {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(self.recall(turn).unwrap_or_else(|| self.ask(turn))?)
    }
}
