//! The library's errors as exceptions.

use std::sync::Arc;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;

pyo3::create_exception!(sim, Error, PyException, "A request that cannot be met. The message names the cause.");

/// An exception on its way through the library. Its words are ready, so that showing it needs no lock.
#[derive(Clone, Debug)]
pub struct Exception {
    pub error: Arc<PyErr>,
    pub words: String,
}

impl std::fmt::Display for Exception {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.words)
    }
}

impl std::error::Error for Exception {}

impl From<PyErr> for Exception {
    fn from(error: PyErr) -> Self {
        Self { words: error.to_string(), error: error.into() }
    }
}

pub fn refusal(message: impl ToString) -> PyErr {
    Error::new_err(message.to_string())
}

/// An exception of a callable comes through as itself.
pub fn exception(error: sim::Error) -> PyErr {
    raised(&error).unwrap_or_else(|| refusal(error))
}

/// The exception of a callable that is behind an error, if any is.
pub fn raised(error: &sim::Error) -> Option<PyErr> {
    let sim::Error::Strategy { position, cause, .. } = error.root() else { return None };
    let Exception { error, .. } = cause.downcast_ref()?;
    Python::attach(|py| {
        // Before Python 3.11, an exception takes no notes.
        _ = error.value(py).call_method1("add_note", (format!("while deciding at {position}"),));
        Some(error.clone_ref(py))
    })
}

/// Says that `subject` must be `wanted`, and shows what it was.
pub fn mismatch(subject: &str, wanted: &str, value: &Bound<PyAny>) -> String {
    let kind = value.get_type().name().map_or_else(|_| "?".into(), |name| name.to_string());
    let shown: String = value.repr().map(|text| text.to_string_lossy().chars().take(60).collect()).unwrap_or_default();
    format!("{subject} {wanted}, not {shown} of type {kind}")
}
