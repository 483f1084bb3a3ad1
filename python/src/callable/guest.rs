//! A strategy's Python functions, asked in this process.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, TryLockError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use rustc_hash::FxHashMap;
use sim::internal::{Calls, Field, FieldSet, Function, Guesses, Guest, Question, Returned, until_failure};
use sim::{Answer, Error};

use super::call::call;
use super::scripted;
use crate::errors::Exception;
use crate::pool;

/// Answers are kept in runs of this many totals, which is far quicker and smaller than one by one.
const RUN: usize = 16;

/// The first so many calls are watched for random numbers, and then one in so many.
const ALWAYS_WATCHED: u32 = 256;
const WATCHED: u32 = 256;
/// How often one that drew some is made again, to see whether its answer depends on them.
const REPEATS: usize = 8;

/// An answer, and the fields that it read.
type Known = Option<(Returned, FieldSet)>;

pub struct Callable {
    main: Py<PyAny>,
    optional: Option<Py<PyAny>>,
    /// By how much totals rise. It bears only on how closely the answers are packed.
    step: OnceLock<i32>,
    asked: AtomicU32,
    /// Every answer of `main`, so that none is asked twice. The lock also keeps the calls from overlapping.
    answers: Mutex<FxHashMap<Question, [Known; RUN]>>,
}

impl Callable {
    pub fn new(main: Py<PyAny>, optional: Option<Py<PyAny>>) -> Self {
        Self { main, optional, step: OnceLock::new(), asked: 0.into(), answers: Mutex::default() }
    }

    fn checked(&self, callable: &Py<PyAny>, function: &Function, question: &Question) -> Answer<(Returned, FieldSet)> {
        let asked = self.asked.fetch_add(1, Relaxed);
        if asked >= ALWAYS_WATCHED && !asked.is_multiple_of(WATCHED) {
            return attached(callable, function, question);
        }
        let before = luck(callable)?;
        let answer = attached(callable, function, question)?;
        let repeats = if luck(callable)? == before { 0 } else { REPEATS };
        for _ in 0..repeats {
            if attached(callable, function, question)?.0 != answer.0 {
                let fact = format!("`{}` answered in two ways, since it draws random numbers", function.name);
                let remedy = "It must decide from its arguments alone; to play by chance, return the chance of holding, such as 0.25";
                return Err(Error::too_large(format!("{fact}. {remedy}")).into());
            }
        }
        Ok(answer)
    }

    fn answer(&self, function: &Function, question: Question, step: i32) -> Answer<(Returned, FieldSet)> {
        let mut answers = take_turn(&self.answers);
        if let Some(optional) = self.optional.as_ref().filter(|_| function.is_optional) {
            return self.checked(optional, function, &question);
        }
        let turn = question.turn();
        let total = turn.get(Field::Total);
        let place = (total / step) as usize % RUN;
        let run = turn.with(Field::Total, total - place as i32 * step);
        // An answer that did not count the throws is kept under 0 of them.
        let uncounted = question.clone().with_turn(run.with(Field::Rolls, 0));
        let counted = question.clone().with_turn(run);
        if let Some(known) = [&uncounted, &counted].into_iter().find_map(|key| answers.get(key)?[place].clone()) {
            return Ok(known);
        }
        let (returned, read) = self.checked(&self.main, function, &question)?;
        let key = if read.contains(Field::Rolls) { counted } else { uncounted };
        answers.entry(key).or_default()[place] = Some((returned.clone(), read));
        Ok((returned, read))
    }
}

impl Guest for Callable {
    fn has_optional(&self) -> bool {
        self.optional.is_some()
    }

    fn ask(
        &self,
        function: &Function,
        question: Question,
        guess: &dyn Fn(FieldSet) -> Guesses,
    ) -> (Answer<Returned>, FieldSet) {
        let step = *self.step.get_or_init(|| guess(FieldSet::default()).step as i32);
        match self.answer(function, question, step) {
            Ok((returned, read)) => (Ok(returned), read),
            Err(failure) => (Err(failure), FieldSet::default()),
        }
    }

    fn has(&self, name: &str) -> bool {
        Python::try_attach(|py| scripted::function(self.main.bind(py), name).is_some()).unwrap_or(false)
    }

    fn call_each(&self, calls: &Calls) -> Vec<Answer<serde_json::Value>> {
        let _one_at_a_time = take_turn(&self.answers);
        Python::try_attach(|py| scripted::call_each(self.main.bind(py), calls))
            .unwrap_or(vec![Err(Error::Stopped.into())])
    }

    fn ask_each(&self, function: &Function, questions: &[Question]) -> Vec<Answer<Returned>> {
        let _one_at_a_time = take_turn(&self.answers);
        let callable = self.optional.as_ref().filter(|_| function.is_optional).unwrap_or(&self.main);
        let answer = |question| attached(callable, function, question).map(|(returned, _)| returned);
        // The lock on the interpreter is then taken once for them all.
        Python::try_attach(|_| until_failure(questions.iter().map(answer))).unwrap_or(vec![Err(Error::Stopped.into())])
    }
}

/// A hash of where the generators within its reach stand.
fn luck(callable: &Py<PyAny>) -> Answer<isize> {
    let hash = Python::try_attach(|py| py.import("sim._luck")?.call_method1("state", (callable,))?.hash());
    Ok(hash.ok_or(Error::Stopped)?.map_err(Exception::from)?)
}

fn attached(callable: &Py<PyAny>, function: &Function, question: &Question) -> Answer<(Returned, FieldSet)> {
    if pool::is_stopped() {
        return Err(Error::Stopped.into());
    }
    let called = Python::try_attach(|py| call(callable.bind(py), function, question).map_err(Exception::from));
    let answer = called.ok_or(Error::Stopped)??;
    Ok(answer?)
}

/// Takes a lock that is held through a call. If a waiting thread had to be woken after every call, that would
/// take longer than the calls do, so it naps instead.
fn take_turn<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    loop {
        match mutex.try_lock() {
            Ok(guard) => return guard,
            Err(TryLockError::Poisoned(poisoned)) => return poisoned.into_inner(),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_micros(200)),
        }
    }
}
