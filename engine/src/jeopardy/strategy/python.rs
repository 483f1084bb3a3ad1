//! Strategies written in Python.

use std::ops::Range;
use std::path::Path;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::Strategy;
use crate::guest::python::{Batch, Failure, Program};
use crate::guest::{Field, FieldSet, TurnView};
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::rules::{Keep, Rules};
use crate::{Answer, Chance, Error, Remark, Result, ScriptOptions};

/// The most totals in a row of guesses, and how many of them may lie past the goal.
const LONGEST_ROW: u32 = 256;
const PAST_THE_GOAL: u32 = 6;

/// A quick file answers this many questions in a second.
const QUESTIONS_A_SECOND: f64 = 2e6;

/// A Python file with `def hold(turn)`, and perhaps `def keep(turn, options)`.
///
/// It runs in a process of its own, which ends when this is dropped. It is not sandboxed.
pub struct Python {
    program: Program,
    past_goal: PastGoal,
    most_questions: u64,
    holds: Function<Choice>,
    keeps: Function<Pick>,
}

/// One of the file's functions, with all that it has answered.
struct Function<T> {
    name: &'static str,
    decode: fn(&Value) -> T,
    answers: RwLock<Answers<T>>,
}

struct Answers<T> {
    /// The fields that it is known to read. The others do not tell questions apart.
    read: FieldSet,
    rows: FxHashMap<(TurnView, &'static [Keep]), Vec<Run<T>>>,
}

/// A turn, with the options where dice to keep are chosen.
type Question = (TurnView, &'static [Keep]);

/// Totals that got one answer.
struct Run<T> {
    totals: Range<i32>,
    answer: std::result::Result<T, Box<Failure>>,
}

impl Python {
    /// Starts Python and runs the file's top level.
    pub fn load(rules: &Rules, path: impl AsRef<Path>, options: &ScriptOptions) -> Result<Self> {
        let choice = |answer: &Value| match answer.as_f64().and_then(|chance| Chance::new(chance).ok()) {
            Some(chance) => Choice::HoldWith(chance),
            None => Choice::hold_if(*answer == true),
        };
        Ok(Self {
            program: Program::load(path.as_ref(), "hold", rules.has_options().then_some("keep"), options)?,
            past_goal: options.past_goal(),
            most_questions: (options.time_limit.as_secs_f64() * QUESTIONS_A_SECOND) as u64,
            holds: Function::new("hold", choice),
            keeps: Function::new("keep", |place| Pick::Option(place.as_u64().unwrap_or(0) as usize)),
        })
    }

    /// The names that its top level assigns.
    pub fn constants(&self) -> &[String] {
        &self.program.constants
    }

    /// What it has printed so far, and any warnings.
    pub fn remarks(&self) -> Vec<Remark> {
        self.program.remarks()
    }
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
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        self.holds.answer(&self.program, turn, &[])
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        if !self.program.has_optional {
            return Ok(Pick::FIRST);
        }
        let fork = options.first().and_then(|first| turn.standing().forks().get(first.outcome));
        let fork = fork.filter(|fork| *fork.options == *options).ok_or("no throw of this turn has those options")?;
        self.keeps.answer(&self.program, turn, &fork.options)
    }

    fn past_goal(&self) -> PastGoal {
        self.past_goal
    }

    fn most_questions(&self) -> u64 {
        self.most_questions
    }
}

impl<T> Answers<T> {
    fn key(&self, (view, options): Question) -> Question {
        (view.only(self.read).with(Field::Total, 0), options)
    }

    fn find(&self, question: Question) -> Option<&Run<T>> {
        self.rows.get(&self.key(question))?.iter().find(|run| run.totals.contains(&question.0.get(Field::Total)))
    }
}

impl<T: Clone> Function<T> {
    fn new(name: &'static str, decode: fn(&Value) -> T) -> Self {
        Self { name, decode, answers: RwLock::new(Answers { read: FieldSet::default(), rows: FxHashMap::default() }) }
    }

    fn answer(&self, program: &Program, turn: &Turn, options: &'static [Keep]) -> Answer<T> {
        let question = (turn.view(), options);
        loop {
            let answers = self.answers.read().unwrap_or_else(PoisonError::into_inner);
            if let Some(run) = answers.find(question) {
                return turn.answered((run.answer.clone().map_err(|failure| Error::from(*failure)), answers.read));
            }
            drop(answers);
            if let Err(error) = self.ask(program, turn, question) {
                return turn.answered((Err(error), FieldSet::default()));
            }
        }
    }

    /// Asks about this total and those above it, in this row and in those likely to follow.
    fn ask(&self, program: &Program, turn: &Turn, question: Question) -> Result<()> {
        let mut answers = self.answers.write().unwrap_or_else(PoisonError::into_inner);
        if answers.find(question).is_some() {
            return Ok(());
        }
        let (step, read) = (turn.rules().unit(), answers.read);
        let row = |(view, options): Question, count: u32| {
            let options: Vec<_> = options.iter().map(|option| (option.points, option.kept, option.dice)).collect();
            json!({ "turn": view.0, "options": options, "step": step, "count": count })
        };
        let (mut questions, neighbours) = (vec![question], neighbours(turn, question, read));
        let scores = if read.contains(Field::Score) { turn.rules().grid.span as usize } else { 1 };
        let rows_in_all = neighbours.len().max(1) * scores;
        let guesses = || {
            questions
                .extend(neighbours.into_iter().filter(|&other| other != question && answers.find(other).is_none()));
            questions.iter().map(|&question| row(question, row_length(turn, read))).collect()
        };
        let (rows, now_read) =
            program.ask(Batch { function: self.name, question: row(question, 1), guesses, rows_in_all })?;

        let read = now_read.iter().fold(read.with(Field::Total), FieldSet::with);
        if answers.read != read {
            *answers = Answers { read, rows: FxHashMap::default() };
        }
        for (question, runs) in questions.into_iter().zip(rows) {
            let (key, mut end) = (answers.key(question), question.0.get(Field::Total));
            answers.rows.entry(key).or_default().extend(runs.into_iter().map(|(count, answer)| {
                let start = end;
                end = start.saturating_add_unsigned(count * step);
                Run { totals: start..end, answer: answer.map(|answer| (self.decode)(&answer)).map_err(Box::new) }
            }));
        }
        Ok(())
    }
}

/// The other throws of the same dice, or else the same turn against every other score.
fn neighbours(turn: &Turn, (view, options): Question, read: FieldSet) -> Vec<Question> {
    let rules = turn.rules();
    if !options.is_empty() {
        turn.standing().forks().iter().map(|fork| (view, &fork.options[..])).collect()
    } else if read.contains(Field::Opponent) && rules.varies(Field::Opponent) && !rules.steals() {
        let scores = (rules.start()..rules.goal()).step_by(rules.unit() as usize);
        scores.map(|opponent| (view.with(Field::Opponent, opponent), options)).collect()
    } else {
        Vec::new()
    }
}

/// How many totals, from the turn's own, a turn like it may reach.
fn row_length(turn: &Turn, read: FieldSet) -> u32 {
    let rules = turn.rules();
    let need = rules.grid.need(turn.spot()) + PAST_THE_GOAL;
    let highest =
        if read.contains(Field::Rolls) { turn.rolls.saturating_mul(rules.stages.widest) + 1 } else { u32::MAX };
    let end = if turn.units() < need { need } else { 2 * turn.units() };
    end.min(highest).saturating_sub(turn.units()).clamp(1, LONGEST_ROW)
}
