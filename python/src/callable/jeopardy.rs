//! `hold(turn)`, and perhaps `keep(turn, options)`.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyFloat, PyList, PyType};
use rustc_hash::FxHashMap;
use sim::jeopardy::{self, Choice, Keep, PastGoal, Pick, Strategy};
use sim::{Answer, Chance, Field, FieldSet, TurnView};

use super::turn::{Turn, read, view};
use super::{Function, misuse, take_turn};
use crate::values::plain;

/// About a minute of calls.
const MOST_QUESTIONS: u64 = 100_000_000;

/// Answers are kept in runs of this many totals, which is far quicker and smaller than one by one.
const RUN: usize = 16;

/// An answer, and the fields that it read.
type Known = Option<(Choice, FieldSet)>;

pub struct Callable {
    hold: Function,
    keep: Option<Function>,
    past_goal: PastGoal,
    /// Every answer of `hold`, so that none is asked twice. The lock also keeps the calls from overlapping.
    answers: Mutex<FxHashMap<(TurnView, u32), [Known; RUN]>>,
}

impl Callable {
    pub(super) fn new(hold: Function, keep: Option<Function>, as_written: bool) -> Self {
        let past_goal = if as_written { PastGoal::Asked } else { PastGoal::Holds };
        Self { hold, keep, past_goal, answers: Mutex::default() }
    }

    fn holds(&self, view: TurnView, unit: u32) -> Answer<(Choice, FieldSet)> {
        let steps = view.get(Field::Total) as usize / unit as usize;
        let (counted, place) = (view.with(Field::Total, (steps / RUN) as i32), steps % RUN);
        // An answer that did not count the throws is kept under 0 of them.
        let [counted, uncounted] = [counted, counted.with(Field::Rolls, 0)].map(|view| (view, unit));
        let mut answers = take_turn(&self.answers);
        if let Some(known) = [uncounted, counted].iter().find_map(|key| answers.get(key)?[place]) {
            return Ok(known);
        }
        let (choice, read) = self.hold.call(|hold| {
            let turn = Bound::new(hold.py(), Turn::new(view))?;
            Ok(choice(&hold.call1((&turn,))?).map(|choice| (choice, turn.get().read())))
        })?;
        let key = if read.contains(Field::Rolls) { counted } else { uncounted };
        answers.entry(key).or_default()[place] = Some((choice, read));
        Ok((choice, read))
    }

    fn keeps(&self, keep: &Function, view: TurnView, options: &[Keep]) -> Answer<(Pick, FieldSet)> {
        static OPTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let _one_at_a_time = take_turn(&self.answers);
        keep.call(|keep| {
            let (py, option) = (keep.py(), OPTION.import(keep.py(), "sim", "Option")?);
            let options = options.iter().map(|it| option.call1((it.points, it.kept, it.dice)));
            let (turn, options) = (Bound::new(py, Turn::new(view))?, options.collect::<PyResult<Vec<_>>>()?);
            let answer = keep.call1((&turn, PyList::new(py, &options)?))?;
            let place = options.iter().position(|option| option.is(&answer) || option.eq(&answer).unwrap_or(false));
            let pick = place.map(|place| (Pick::Option(place), turn.get().read()));
            Ok(pick.ok_or_else(|| misuse("keep", "one of `options`", &answer)))
        })
    }
}

fn choice(answer: &Bound<PyAny>) -> Result<Choice, String> {
    let answer = if answer.is_instance_of::<PyBool>() { answer } else { &plain(answer) };
    if let Ok(holds) = answer.cast::<PyBool>() {
        return Ok(Choice::hold_if(holds.is_true()));
    }
    let chance = answer.cast::<PyFloat>().ok().and_then(|chance| Chance::new(chance.value()).ok());
    chance.map(Choice::HoldWith).ok_or_else(|| misuse("hold", "True, False or a chance from 0.0 to 1.0", answer))
}

/// A failure counts as having read the score, so that it is reported only where play leads to it.
fn noted<T>(turn: &jeopardy::Turn, answer: Answer<(T, FieldSet)>) -> Answer<T> {
    let fields = answer.as_ref().map_or(FieldSet::default().with(Field::Score), |&(_, fields)| fields);
    fields.iter().for_each(|field| _ = read(turn, field));
    Ok(answer?.0)
}

impl Strategy for Callable {
    fn choose(&self, turn: &jeopardy::Turn) -> Answer<Choice> {
        noted(turn, self.holds(view(turn), turn.rules().unit()))
    }

    fn keep(&self, turn: &jeopardy::Turn, options: &[Keep]) -> Answer<Pick> {
        self.keep.as_ref().map_or(Ok(Pick::FIRST), |keep| noted(turn, self.keeps(keep, view(turn), options)))
    }

    fn past_goal(&self) -> PastGoal {
        self.past_goal
    }

    fn most_questions(&self) -> u64 {
        MOST_QUESTIONS
    }
}
