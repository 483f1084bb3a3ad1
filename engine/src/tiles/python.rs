//! Strategies written in Python.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};

use super::guest::take_numbers;
use super::{DiceCount, Pick, Rules, Strategy, Tiles};
use crate::guest::python::{Batch, Program, Returned};
use crate::{Answer, Remark, Result, ScriptOptions};

/// The open tiles and the moves. There are none before the throw.
type Question = (Tiles, Vec<Tiles>);

/// A Python file with `def choose(open, moves)`, and perhaps `def one_die(open)`.
///
/// It runs in a process of its own, which ends when this is dropped. It is not sandboxed.
pub struct Python {
    rules: Rules,
    program: Program,
    answers: Mutex<HashMap<Question, Returned>>,
}

impl Python {
    /// Starts Python and runs the file's top level.
    pub fn load(rules: &Rules, path: impl AsRef<Path>, options: &ScriptOptions) -> Result<Self> {
        let program = Program::load(path.as_ref(), "choose", Some("one_die"), options)?;
        Ok(Self { rules: rules.clone(), program, answers: Mutex::default() })
    }

    /// The names that its top level assigns.
    pub fn constants(&self) -> &[String] {
        &self.program.constants
    }

    /// What it has printed so far, and any warnings.
    pub fn remarks(&self) -> Vec<Remark> {
        self.program.remarks()
    }

    /// Asks about one throw, and with it about every other throw on that board.
    fn ask(&self, function: &'static str, open: Tiles, moves: &[Tiles]) -> Result<Value> {
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let question = (open, moves.to_vec());
        if !answers.contains_key(&question) {
            let mut questions = vec![question.clone()];
            let guesses = || {
                let others = self.rules.kinds().iter().map(|kind| (open, kind.moves(open).collect::<Vec<_>>()));
                let is_new = |other: &Question| *other != question && !answers.contains_key(other);
                questions.extend(others.filter(|other| !moves.is_empty() && other.1.len() > 1 && is_new(other)));
                questions.iter().map(row).collect()
            };
            let batch = Batch { function, question: row(&question), guesses, rows_in_all: 0 };
            let (rows, _) = self.program.ask(batch)?;
            answers.extend(questions.into_iter().zip(rows.into_iter().flatten().map(|(_, answer)| answer)));
        }
        Ok(answers[&question].clone()?)
    }
}

fn row((open, moves): &Question) -> Value {
    let list = |tiles: &Tiles| tiles.iter().collect::<Vec<u8>>();
    json!({ "open": list(open), "moves": moves.iter().map(list).collect::<Vec<_>>() })
}

impl crate::Guest for Python {
    fn constants(&self) -> &[String] {
        self.constants()
    }

    fn remarks(&self) -> Vec<Remark> {
        self.remarks()
    }

    fn imports(&self) -> Option<String> {
        self.program.imports.clone()
    }
}

impl Strategy for Python {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        take_numbers(&serde_json::from_value::<Vec<i64>>(self.ask("choose", open, moves)?)?)
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        if !self.program.has_optional {
            return Ok(None);
        }
        Ok(Some(if self.ask("one_die", open, &[])? == true { DiceCount::One } else { DiceCount::Two }))
    }
}
