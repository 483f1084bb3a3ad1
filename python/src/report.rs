//! A study's result, in any of its forms. Each is made only when it is asked for.

use std::any::Any;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use sim::internal::{Args, Arguments, Call, Cell, Command, Output, filled};
use sim::report::{self, Picture};
use sim::study::{Advice, Advise, Replayed, Solved, Swept};
use sim::{Error, Notice, Watcher};

use crate::columns::{Column, Columns};
use crate::errors::{exception, raised, refusal};
use crate::keywords::Keywords;
use crate::pool::Pool;

/// The program streams a game's story, while here it is all in memory.
const MOST_TURNS_TOLD: u32 = 100_000;

#[pyclass(frozen, module = "sim._sim")]
pub struct Report {
    result: Arc<dyn report::Report>,
    pool: Pool,
}

/// Runs the command of this name, and writes its files. Any that cannot be written is an error.
#[pyfunction]
pub fn run<'py>(command: &str, game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Report> {
    let command = Command::called(command).map_err(exception)?;
    let arguments = Arguments::new(|parser| command.flags(parser));
    let mut given = Keywords::new(keywords)?;
    let game = given.game(game, &arguments.keys())?;
    let flags = given.flags(&game, arguments)?;
    let call = Call::new(command, game, flags).map_err(exception)?;
    let mut files = call.files();
    call.outputs().try_for_each(|(output, path)| files.claim(output, path)).map_err(exception)?;
    let pool = given.finish()?;
    let work = move |watcher: &dyn Watcher| {
        let result = files.play(false, watcher, |watcher, each| call.run(watcher, each))?;
        if let Some(exception) = objection(&*result) {
            return Ok(Err(exception));
        }
        files.save(&*result, watcher)?.failures.into_iter().next().map_or(Ok(Ok(result)), Err)
    };
    Ok(Report { result: pool.run(keywords.py(), work)??.into(), pool })
}

/// What is an exception here, though the program would carry on.
fn objection(result: &dyn Any) -> Option<PyErr> {
    if let Some(swept) = result.downcast_ref::<Swept>() {
        return swept.points.iter().find_map(|point| raised(point.error.as_ref()?));
    }
    let turns = result.downcast_ref::<Replayed>()?.end.contest?.turns?;
    let remedy = format!("set `max_turns` to {MOST_TURNS_TOLD} or less, or use the command");
    (turns > MOST_TURNS_TOLD)
        .then(|| refusal(format!("a game of {turns} turns is too long to hold in memory: {remedy}")))
}

impl Report {
    fn result<R: Any>(&self) -> Option<&R> {
        (&*self.result as &dyn Any).downcast_ref()
    }

    fn make<T: Send + 'static>(
        &self,
        py: Python,
        form: impl FnOnce(&dyn report::Report, &dyn Watcher) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let result = self.result.clone();
        self.pool.run(py, move |watcher| form(&*result, watcher))
    }
}

#[pymethods]
impl Report {
    fn json(&self, py: Python) -> PyResult<String> {
        // Advice is too quick to be worth other threads.
        if self.result::<Advice>().is_some() {
            Ok(self.result.json())
        } else {
            self.make(py, |result, _| Ok(result.json()))
        }
    }

    fn text(&self, py: Python) -> PyResult<String> {
        self.make(py, |result, _| Ok(result.text()))
    }

    fn svg(&self, py: Python) -> PyResult<Option<String>> {
        self.make(py, |result, watcher| {
            result.complete(watcher)?;
            result.picture().map(Picture::svg).transpose()
        })
    }

    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let table = self.make(py, |result, watcher| result.complete(watcher).map(|()| result.rows()))?;
        let rows = PyList::empty(py);
        let columns: Vec<_> = table.columns.iter().map(|name| PyString::new(py, name)).collect();
        for cells in table.cells {
            py.check_signals()?;
            let row = PyDict::new(py);
            columns.iter().zip(cells).try_for_each(|(column, cell)| row.set_item(column, typed(py, cell)?))?;
            rows.append(row)?;
        }
        Ok(rows)
    }

    fn notices(&self) -> Vec<(bool, String)> {
        notices(self.result.notices())
    }

    fn script(&self) -> Option<String> {
        self.result.script()
    }

    /// One of the tables of a solved game, by its flag.
    fn table(&self, py: Python, name: &str) -> PyResult<Vec<(String, Column)>> {
        let table = [Output::Policy, Output::Values, Output::Lengths].into_iter().find(|it| it.key().name() == name);
        let table = table.ok_or_else(|| refusal(format!("this result has no table of {name}")))?;
        self.make(py, move |result, watcher| {
            let mut columns = Columns::default();
            result.write_table(table, &mut columns, watcher)?;
            Ok(columns.0)
        })
    }

    /// Advice in a solved game. Once perfect play is at hand, that is too quick to be worth other threads.
    fn advise(&self, keywords: &Bound<PyDict>) -> PyResult<Self> {
        let solved: &Solved = self.result().ok_or_else(|| refusal("this result is of another study"))?;
        let mut given = Keywords::new(keywords)?;
        let flags = given.flags(&solved.game, Arguments::new(Advise::augment_args))?;
        given.finish()?;
        let request = filled(Advise::new(solved.game.clone()), &flags).map_err(exception)?;
        let is_quick = solved.can_advise_at_once(&request);
        let advise = move |result: &dyn report::Report, watcher: &dyn Watcher| {
            let solved: &Solved = (result as &dyn Any).downcast_ref().expect("it was a solution a moment ago");
            solved.advise(&request, watcher)
        };
        let advice =
            if is_quick { advise(&*self.result, &()).map_err(exception)? } else { self.make(keywords.py(), advise)? };

        Ok(Self { result: Arc::new(advice), pool: self.pool.clone() })
    }
}

/// Each with whether it is a warning.
pub fn notices(notices: &[Notice]) -> Vec<(bool, String)> {
    notices.iter().map(|notice| (notice.is_warning(), notice.to_string())).collect()
}

fn typed(py: Python, cell: Cell) -> PyResult<Py<PyAny>> {
    match cell {
        Cell::Empty => Ok(py.None()),
        Cell::Whole(number) => number.into_py_any(py),
        Cell::Real(number) => number.into_py_any(py),
        Cell::Truth(truth) => truth.into_py_any(py),
        Cell::Text(text) => text.into_py_any(py),
    }
}
