//! A study's result, in any of its forms. Each is made only when it is asked for.

use std::any::Any;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use sim::report::{Cell, Picture, Rows};
use sim::study::{Advice, Appendix, Balanced, FoundCard, Ranking, Replayed, Reviewed, Solved, Summary, Swept};
use sim::{Fault, Notice, Watcher};

use crate::columns::{Column, Columns};
use crate::crew::Crew;
use crate::errors::{exception, refusal};
use crate::keywords::Keywords;
use crate::studies::position;

/// A result of any study.
pub trait AnyReport: Any + Send + Sync {
    fn json(&self) -> String;
    fn text(&self) -> String;
    fn rows(&self) -> Rows;
    fn notices(&self) -> &[Notice];
    fn picture(&self) -> Option<&dyn Picture>;
}

macro_rules! any_report {
    ($($result:ty),*: $picture:expr) => {$(
        impl AnyReport for $result {
            fn json(&self) -> String {
                sim::report::Report::json(self)
            }

            fn text(&self) -> String {
                sim::report::Report::text(self)
            }

            fn rows(&self) -> Rows {
                sim::report::Report::rows(self)
            }

            fn notices(&self) -> &[Notice] {
                sim::report::Report::notices(self)
            }

            fn picture(&self) -> Option<&dyn Picture> {
                $picture(self)
            }
        }
    )*};
}

any_report!(Summary, Solved, Ranking, Reviewed, Swept, Balanced, FoundCard: |result| Some(result as _));
any_report!(Advice, Replayed: |_| None);

#[pyclass(frozen, module = "sim._sim")]
pub struct Report {
    result: Arc<dyn AnyReport>,
    crew: Crew,
}

impl Report {
    /// Refuses any keyword that is left, and then runs the study.
    pub fn of<R: AnyReport>(
        given: Keywords,
        study: impl FnOnce(&dyn Watcher) -> Result<R, Fault> + Send + 'static,
    ) -> PyResult<Self> {
        Self::made_by(given.py(), given.finish()?, study)
    }

    pub fn made_by<R: AnyReport>(
        py: Python,
        crew: Crew,
        study: impl FnOnce(&dyn Watcher) -> Result<R, Fault> + Send + 'static,
    ) -> PyResult<Self> {
        Ok(Self { result: Arc::new(crew.run(py, study)?), crew })
    }

    fn result<R: AnyReport>(&self) -> PyResult<Arc<R>> {
        let result: Arc<dyn Any + Send + Sync> = self.result.clone();
        result.downcast().map_err(|_| refusal("this result is of another study"))
    }

    /// Works out any distribution that a solution has left out, with progress and with its error.
    fn complete(&self, py: Python) -> PyResult<()> {
        let Ok(solved) = self.result::<Solved>() else { return Ok(()) };
        self.crew.run(py, move |watcher| Ok(solved.whole(watcher).map(drop)?))
    }

    fn make<T: Send + 'static>(
        &self,
        py: Python,
        form: impl FnOnce(&dyn AnyReport) -> sim::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let result = self.result.clone();
        self.crew.run(py, move |_| Ok(form(&*result)?))
    }
}

#[pymethods]
impl Report {
    fn json(&self, py: Python) -> PyResult<String> {
        match self.result::<Advice>() {
            Ok(advice) => Ok(advice.json()),
            Err(_) => self.make(py, |result| Ok(result.json())),
        }
    }

    fn text(&self, py: Python) -> PyResult<String> {
        self.make(py, |result| Ok(result.text()))
    }

    fn svg(&self, py: Python) -> PyResult<Option<String>> {
        self.complete(py)?;
        self.make(py, |result| result.picture().map(Picture::svg).transpose())
    }

    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.complete(py)?;
        let (table, rows) = (self.make(py, |result| Ok(result.rows()))?, PyList::empty(py));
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
        self.result::<FoundCard>().ok().map(|found| found.script())
    }

    /// One of the tables of a solved game, by its flag.
    fn table(&self, py: Python, name: &str) -> PyResult<Vec<(String, Column)>> {
        let solved = self.result::<Solved>()?;
        let table = match name {
            "policy" => Appendix::Policy,
            "values" => Appendix::Values,
            "lengths" => Appendix::Lengths,
            _ => return Err(refusal(format!("this result has no table of {name}"))),
        };
        self.crew.run(py, move |watcher| {
            let mut columns = Columns::default();
            solved.write_table(table, &mut columns, watcher)?;
            Ok(columns.finish()?)
        })
    }

    /// Advice in a solved game. Once perfect play is at hand, that is too quick to be worth other threads.
    fn advise(&self, keywords: &Bound<PyDict>) -> PyResult<Self> {
        let solved = self.result::<Solved>()?;
        let opening = solved.opening();
        let mut given = Keywords::new(&opening.game, keywords)?;
        let request = position(opening, &mut given)?;
        given.finish()?;
        if !solved.has_advice(&request) {
            return Self::made_by(keywords.py(), self.crew.clone(), move |watcher| solved.advise(&request, watcher));
        }
        Ok(Self { result: Arc::new(solved.advise(&request, &()).map_err(exception)?), crew: self.crew.clone() })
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
