//! Python's values as the text that a flag would have, and that text as the library's values.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyFloat, PyInt, PyMapping, PyString};
use sim::typed;

use crate::errors::{mismatch, refusal};

/// More than any list has use for. It keeps `range(10**12)` out of the memory.
const MOST_ITEMS: usize = 100_000;

pub fn parsed<T, E: Display>(name: &str, text: &str, parse: impl Fn(&str) -> Result<T, E>) -> PyResult<T> {
    parse(text).map_err(|why| refusal(format!("`{name}` cannot be {:.60}: {why}", format!("{text:?}"))))
}

pub fn whole<T: TryFrom<i128>>(text: &str) -> Result<T, &'static str> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let number = typed::count(digits).ok_or("expected a whole number")?;
    (sign * i128::from(number)).try_into().map_err(|_| "it is out of range")
}

/// Python's own form of a numpy value.
pub fn plain<'py>(value: &Bound<'py, PyAny>) -> Bound<'py, PyAny> {
    value.call_method0("tolist").unwrap_or_else(|_| value.clone())
}

/// A single value, as it would be typed after a flag.
pub fn word(name: &str, value: &Bound<PyAny>) -> PyResult<String> {
    let (py, value) = (value.py(), plain(value));
    // By way of the plain types, so that an enum's member gives its value and not its name.
    let text = if let Ok(truth) = value.cast::<PyBool>() {
        Ok(truth.is_true().to_string())
    } else if let Ok(text) = value.cast::<PyString>() {
        Ok(text.to_string_lossy().into())
    } else if value.is_instance_of::<PyInt>() {
        py.get_type::<PyInt>().call_method1("__repr__", (&value,)).and_then(|text| text.extract())
    } else if let Ok(number) = value.cast::<PyFloat>() {
        Ok(format!("{:?}", number.value()))
    } else {
        Err(refusal(""))
    };
    text.map_err(|_| refusal(mismatch(&format!("`{name}` must be"), "a number, a word, True or False", &value)))
}

pub fn joined(name: &str, value: &Bound<PyAny>) -> PyResult<String> {
    let Some(items) = items(name, value)? else { return word(name, value) };
    Ok(items.iter().map(|item| word(name, item)).collect::<PyResult<Vec<_>>>()?.join(", "))
}

/// The items of anything that can be iterated, other than text or a dict.
pub fn items<'py>(name: &str, value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let is_single = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.cast::<PyMapping>().is_ok();
    let Some(all) = value.try_iter().ok().filter(|_| !is_single) else { return Ok(None) };
    let mut items = Vec::new();
    for item in all {
        if items.len() == MOST_ITEMS {
            return Err(refusal(format!("`{name}` has too many items")));
        }
        items.push(item?);
    }
    Ok(Some(items))
}
