//! A Python object as the strategy of a scripted game: a method for each question, or one function for them all.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use serde_json::Value as Json;
use sim::internal::{Calls, until_failure};
use sim::{Answer, Error};

use crate::errors::Exception;
use crate::{pool, values};

/// The function that answers a question.
pub fn function<'py>(object: &Bound<'py, PyAny>, name: &str) -> Option<Bound<'py, PyAny>> {
    let own = object.getattr(name).ok().filter(|function| function.is_callable());
    own.or(object.is_callable().then(|| object.clone()))
}

pub fn call_each(object: &Bound<PyAny>, calls: &Calls) -> Vec<Answer<Json>> {
    let py = object.py();
    let named = |pairs: &mut dyn Iterator<Item = (&String, &Json)>| {
        let all = PyDict::new(py);
        for (name, value) in pairs {
            all.set_item(name, in_python(py, value)?)?;
        }
        Ok::<_, PyErr>(all)
    };
    let prepared = || {
        let class = py
            .import("sim._turn")?
            .call_method1("turn_class", (named(&mut calls.constants.iter())?, calls.left_out))?;
        Ok::<_, PyErr>((class, function(object, calls.function).unwrap_or(object.clone())))
    };
    let (class, function) = match prepared() {
        Ok(prepared) => prepared,
        Err(raised) => return vec![Err(Exception::from(raised).into())],
    };
    let call = |place: usize| {
        let turn = class.call((), Some(&named(&mut calls.names.iter().zip(&calls.turns[place]))?))?;
        match calls.options.get(place) {
            Some(options) => function.call1((turn, in_python(py, options)?)),
            None => function.call1((turn,)),
        }
    };
    let answer = |place| -> Answer<Json> {
        if pool::is_stopped() {
            return Err(Error::Stopped.into());
        }
        let returned = call(place).map_err(Exception::from)?;
        Ok(values::json(&returned, 0).unwrap_or_else(|| returned.to_string().into()))
    };
    until_failure((0..calls.turns.len()).map(answer))
}

fn in_python<'py>(py: Python<'py>, value: &Json) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Json::Null => py.None().into_bound_py_any(py),
        Json::Bool(truth) => truth.into_bound_py_any(py),
        Json::Number(number) if number.is_i64() => number.as_i64().into_bound_py_any(py),
        Json::Number(number) => number.as_f64().into_bound_py_any(py),
        Json::String(text) => text.into_bound_py_any(py),
        Json::Array(items) => {
            PyList::new(py, items.iter().map(|item| in_python(py, item)).collect::<PyResult<Vec<_>>>()?)?
                .into_bound_py_any(py)
        }
        Json::Object(map) => {
            let all = PyDict::new(py);
            map.iter().try_for_each(|(key, value)| all.set_item(key, in_python(py, value)?))?;
            all.into_bound_py_any(py)
        }
    }
}
