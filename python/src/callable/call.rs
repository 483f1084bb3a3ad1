//! One call: a question as Python's values, and what is returned as the library's.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyFloat, PyList, PyTuple, PyType};
use sim::Chance;
use sim::internal::{Argument, Class, Datum, FieldSet, Function, Question, Returned, Returns};

use super::turn::Turn;
use crate::errors::mismatch;
use crate::values::{items, plain};

/// It also gives the fields that were read. The inner error is an answer that makes no sense.
pub fn call(
    callable: &Bound<PyAny>,
    function: &Function,
    question: &Question,
) -> PyResult<Result<(Returned, FieldSet), String>> {
    let py = callable.py();
    let position = argument(py, &question.position)?;
    let (answer, options) = match &question.choices {
        None => (callable.call1((&position,))?, Vec::new()),
        Some(choices) => {
            let choices = argument(py, choices)?;
            // Copied first, since the function may sort the list.
            let options = choices.extract()?;
            (callable.call1((&position, choices))?, options)
        }
    };
    let read = position.cast::<Turn>().map_or(FieldSet::default(), |turn| turn.get().read());
    let returned = returned(function.returns, &answer, &options).ok_or_else(|| misuse(function, &answer));
    Ok(returned.map(|returned| (returned, read)))
}

fn argument<'py>(py: Python<'py>, given: &Argument) -> PyResult<Bound<'py, PyAny>> {
    static OPTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    // A `Vec<u8>` would become `bytes`.
    let list = |numbers: &Vec<u8>| PyList::new(py, numbers);
    match given {
        Argument::Turn(view) => Turn::new(*view).into_bound_py_any(py),
        Argument::Numbers(numbers) => list(numbers)?.into_bound_py_any(py),
        Argument::Moves(moves) => moves.iter().map(list).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py),
        Argument::Options(options) => {
            let class = OPTION.import(py, "sim", "Option")?;
            let option = |fields| class.call1(PyTuple::new(py, fields)?);
            options.iter().map(option).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Argument::Record(class, values) => record(&named_tuple(py, class)?, values),
        Argument::Records(class, records) => {
            let class = named_tuple(py, class)?;
            records.iter().map(|values| record(&class, values)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
    }
}

fn named_tuple<'py>(py: Python<'py>, class: &Class) -> PyResult<Bound<'py, PyAny>> {
    static PACKAGE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    PACKAGE.get_or_try_init(py, || py.import("sim").map(Bound::unbind))?.bind(py).getattr(class.name)
}

fn record<'py>(class: &Bound<'py, PyAny>, values: &[Datum]) -> PyResult<Bound<'py, PyAny>> {
    let py = class.py();
    let value = |datum: &Datum| match datum {
        Datum::Truth(truth) => truth.into_bound_py_any(py),
        Datum::Number(number) => number.into_bound_py_any(py),
        Datum::Numbers(numbers) => PyList::new(py, numbers)?.into_bound_py_any(py),
        Datum::Name(name) => name.into_bound_py_any(py),
        Datum::Names(names) => names.into_bound_py_any(py),
    };
    class.call1(PyTuple::new(py, values.iter().map(value).collect::<PyResult<Vec<_>>>()?)?)
}

fn returned(wanted: Returns, answer: &Bound<PyAny>, options: &[Bound<PyAny>]) -> Option<Returned> {
    match wanted {
        Returns::Truth => plain(answer).extract().ok().map(Returned::Truth),
        Returns::Chance if answer.is_instance_of::<PyBool>() => answer.extract().ok().map(Returned::Truth),
        Returns::Chance => {
            let answer = plain(answer);
            let Ok(chance) = answer.cast::<PyFloat>() else { return answer.extract().ok().map(Returned::Truth) };
            Chance::new(chance.value()).ok().map(|_| Returned::Chance(chance.value()))
        }
        Returns::Option => {
            let is_chosen = |option: &Bound<PyAny>| option.is(answer) || option.eq(answer).unwrap_or(false);
            options.iter().position(is_chosen).map(Returned::Place)
        }
        Returns::Any => None,
        Returns::Name => answer.getattr("name").unwrap_or(answer.clone()).extract().ok().map(Returned::Name),
        Returns::Move | Returns::Dice => {
            let number = |item: Bound<PyAny>| item.extract().ok().filter(|_| !item.is_instance_of::<PyBool>());
            items("the move", answer).ok()??.into_iter().map(number).collect::<Option<_>>().map(Returned::Numbers)
        }
    }
}

fn misuse(function: &Function, answer: &Bound<PyAny>) -> String {
    let hint = if answer.is_none() { ": is a `return` missing?" } else { "" };
    mismatch(&format!("`{}` must return", function.name), function.returns.in_python(), &plain(answer)) + hint
}
