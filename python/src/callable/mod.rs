//! Python callables as strategies. They are given, and must return, what the functions of a .py file are.

mod jeopardy;
mod tiles;
pub mod turn;

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, TryLockError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyType;
use sim::Answer;
use sim::load::{Contender, Family};

use crate::crew;
use crate::errors::{Exception, mismatch, refusal};

/// The callables of one request.
pub struct Callables<'py> {
    family: Family,
    pub as_written: bool,
    /// One that is given twice is one strategy, and is asked as one.
    entered: Vec<(Bound<'py, PyAny>, String, Contender)>,
}

impl<'py> Callables<'py> {
    pub fn new(family: Family) -> Self {
        Self { family, as_written: false, entered: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.entered.is_empty()
    }

    /// The strategy under the keyword `name`: a name, a path, a function, or an object with a file's functions.
    pub fn contender(&mut self, name: &str, given: &Bound<'py, PyAny>, label: Option<String>) -> PyResult<Contender> {
        if let Ok(path) = given.extract::<PathBuf>() {
            return Ok(path.to_string_lossy().into_owned().into());
        }
        let is_same = |other: &Bound<PyAny>, its: &String| other.is(given) && label.as_ref().is_none_or(|it| it == its);
        if let Some((.., contender)) = self.entered.iter().find(|(other, its, _)| is_same(other, its)) {
            return Ok(contender.clone());
        }
        let names = if self.family == Family::Tiles { ["choose", "one_die"] } else { ["hold", "keep"] };
        let [main, optional] = names.map(|name| given.getattr(name).ok().filter(|function| function.is_callable()));
        let main = main.or(given.is_callable().then(|| given.clone())).filter(|_| !given.is_instance_of::<PyType>());
        let wanted = format!("a name, a path, a function or an object with a method `{}`", names[0]);
        let main = main.ok_or_else(|| refusal(mismatch(&format!("`{name}` must be"), &wanted, given)))?;

        let function = |function: Bound<PyAny>| Function { function: function.unbind() };
        let (main, optional) = (function(main), optional.map(function));
        let label = label.unwrap_or_else(|| self.new_label(given));
        let contender = match self.family {
            Family::Tiles => Contender::tiles(&label, tiles::Callable::new(main, optional)),
            Family::Jeopardy => Contender::jeopardy(&label, jeopardy::Callable::new(main, optional, self.as_written)),
        };
        self.entered.push((given.clone(), label, contender.clone()));
        Ok(contender)
    }

    /// Its name, with a number after it where another has that name too.
    fn new_label(&self, given: &Bound<PyAny>) -> String {
        let name = given.getattr("__name__").or_else(|_| given.get_type().getattr("__name__"));
        let name: String = name.and_then(|name| name.extract()).unwrap_or_else(|_| "callable".into());
        let name = name.trim_matches(['<', '>']);
        let mut labels = (1..).map(|number| if number == 1 { name.into() } else { format!("{name}-{number}") });
        labels.find(|label| self.entered.iter().all(|(_, other, _)| other != label)).unwrap_or_default()
    }
}

/// One function of a strategy.
struct Function {
    function: Py<PyAny>,
}

impl Function {
    /// Calls it by way of `ask`, whose inner error is an answer that makes no sense.
    fn call<T>(&self, ask: impl FnOnce(&Bound<PyAny>) -> PyResult<Result<T, String>>) -> Answer<T> {
        if crew::is_stopped() {
            return Err(sim::Error::Stopped.into());
        }
        let answer = Python::try_attach(|py| ask(self.function.bind(py)).map_err(Exception::from));
        Ok(answer.ok_or(sim::Error::Stopped)???)
    }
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

fn misuse(function: &str, wanted: &str, answer: &Bound<PyAny>) -> String {
    let hint = if answer.is_none() { ": is a `return` missing?" } else { "" };
    mismatch(&format!("`{function}` must return"), wanted, answer) + hint
}
