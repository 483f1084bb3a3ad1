//! A study's result, in any of its forms. Each is made only when it is asked for.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use sim::report::{Cell, Picture, Report as _};
use sim::study::{Advice, FoundCard, Played, Ranking, Replayed, Reviewed, Solved, Summary, Swept};
use sim::{Notice, Watcher};

use crate::columns::{Column, Columns};
use crate::crew::Crew;
use crate::errors::refusal;

/// The program streams a game's story, while here it is all in memory.
const MOST_TURNS_TOLD: u32 = 100_000;

macro_rules! results {
    ($($drawn:ident),*; $($undrawn:ident),*) => {
        results!(@ $($drawn,)* $($undrawn,)*);

        impl Any {
            fn svg(&self) -> sim::Result<Option<String>> {
                match self {
                    $(Self::$drawn(result) => result.svg().map(Some),)*
                    _ => Ok(None),
                }
            }
        }
    };
    (@ $($name:ident,)*) => {
        pub enum Any {
            $($name(Box<$name>),)*
        }

        $(impl From<$name> for Any {
            fn from(result: $name) -> Self {
                Self::$name(result.into())
            }
        })*

        impl Any {
            fn json(&self) -> String {
                match self { $(Self::$name(result) => result.json(),)* }
            }

            fn text(&self) -> String {
                match self { $(Self::$name(result) => result.text(),)* }
            }

            fn rows(&self) -> sim::report::Rows {
                match self { $(Self::$name(result) => result.rows(),)* }
            }

            fn notices(&self) -> &[Notice] {
                match self { $(Self::$name(result) => result.notices(),)* }
            }
        }
    };
}

results!(Summary, Solved, Ranking, Reviewed, Swept, FoundCard; Advice, Replayed);

#[pyclass(frozen, module = "sim._sim")]
pub struct Report {
    result: Arc<Any>,
    crew: Crew,
}

impl Report {
    pub fn of<R: Into<Any>>(
        py: Python,
        crew: Crew,
        study: impl FnOnce(&dyn Watcher) -> sim::Result<R> + Send + 'static,
    ) -> PyResult<Self> {
        let result: Any = crew.run(py, |watcher| study(watcher).map(Into::into))?;
        if let Any::Replayed(replayed) = &result
            && let Played::Jeopardy(end) | Played::Solitaire(end) = replayed.end
            && end.turns > MOST_TURNS_TOLD
        {
            let remedy = format!("set `max_turns` to {MOST_TURNS_TOLD} or less, or use the command");
            return Err(refusal(format!("a game of {} turns is too long to hold in memory: {remedy}", end.turns)));
        }
        Ok(Self { result: result.into(), crew })
    }

    fn make<T: Send + 'static>(
        &self,
        py: Python,
        form: impl FnOnce(&Any, &dyn Watcher) -> sim::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let result = self.result.clone();
        self.crew.run(py, move |watcher| form(&result, watcher))
    }
}

#[pymethods]
impl Report {
    fn json(&self, py: Python) -> PyResult<String> {
        self.make(py, |result, _| Ok(result.json()))
    }

    fn text(&self, py: Python) -> PyResult<String> {
        self.make(py, |result, _| Ok(result.text()))
    }

    fn svg(&self, py: Python) -> PyResult<Option<String>> {
        self.make(py, |result, _| result.svg())
    }

    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (table, rows) = (self.make(py, |result, _| Ok(result.rows()))?, PyList::empty(py));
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
        notices(self.result.notices(), self.crew.calls_python)
    }

    fn calls_python(&self) -> bool {
        self.crew.calls_python
    }

    fn script(&self) -> Option<String> {
        if let Any::FoundCard(found) = &*self.result { Some(found.script()) } else { None }
    }

    /// One of the tables of a solved game, by its flag.
    fn table(&self, py: Python, name: String) -> PyResult<Vec<(String, Column)>> {
        self.make(py, move |result, watcher| {
            let mut columns = Columns::default();
            match (result, name.as_str()) {
                (Any::Solved(solved), "policy") => solved.write_policy(&mut columns)?,
                (Any::Solved(solved), "values") => solved.write_values(&mut columns, watcher)?,
                (Any::Solved(solved), "lengths") => solved.write_lengths(&mut columns, watcher)?,
                _ => return Err(sim::Error::Name(format!("this result has no table of {name}"))),
            }
            Ok(columns.finish()?)
        })
    }
}

/// Each with whether it is a warning. The library does not know that callables have a use for `as_written`.
pub fn notices(notices: &[Notice], calls_python: bool) -> Vec<(bool, String)> {
    let is_true = |notice: &&Notice| !(calls_python && matches!(notice, Notice::Unused { key: "as_written", .. }));
    notices.iter().filter(is_true).map(|notice| (notice.is_warning(), notice.to_string())).collect()
}

fn typed(py: Python, cell: Cell) -> PyResult<Py<PyAny>> {
    match cell {
        Cell::Empty => Ok(py.None()),
        Cell::Whole(number) => number.into_py_any(py),
        Cell::Real(number) => number.into_py_any(py),
        Cell::Truth(truth) => truth.into_py_any(py),
        Cell::Text(text) => text.into_py_any(py),
        other => Err(refusal(format!("internal error: {other:?} has no form in Python"))),
    }
}
