//! Python's values as the text that a flag would have, and that text as the library's values.

use std::fmt::Display;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyFloat, PyInt, PyMapping, PyString};

use serde_json::Value as Json;

use crate::errors::{exception, mismatch, refusal};

/// More than any list has use for. It keeps `range(10**12)` out of the memory.
const MOST_ITEMS: usize = 100_000;
/// It ends a list that holds itself.
const DEEPEST: usize = 16;

pub fn parsed<T, E: Display>(name: &str, text: &str, parse: impl Fn(&str) -> Result<T, E>) -> PyResult<T> {
    parse(text).map_err(|why| exception(sim::internal::refusal(name, text, why)))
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

/// A value or a list of them, as one text.
pub fn joined(name: &str, value: &Bound<PyAny>) -> PyResult<String> {
    Ok(words(name, value)?.join(", "))
}

/// A text for one value, for each item of a list, or as `NAME=VALUE` for each pair of a dict.
pub fn words(name: &str, value: &Bound<PyAny>) -> PyResult<Vec<String>> {
    if let Ok(pairs) = value.cast::<PyMapping>() {
        let assignment = |pair: Bound<PyAny>| {
            let (key, value): (Bound<PyAny>, Bound<PyAny>) = pair.extract()?;
            Ok(format!("{}={}", word(name, &key)?, list(name, &value)?.join(", ")))
        };
        return pairs.items()?.iter().map(assignment).collect();
    }
    list(name, value)
}

/// The same, where each value of a dict is one that a script is to have.
pub fn assignments(name: &str, value: &Bound<PyAny>) -> PyResult<Vec<String>> {
    let Ok(pairs) = value.cast::<PyMapping>() else { return list(name, value) };
    let assignment = |pair: Bound<PyAny>| {
        let (key, value): (Bound<PyAny>, Bound<PyAny>) = pair.extract()?;
        Ok(format!("{}={}", word(name, &key)?, code(name, &value)?))
    };
    pairs.items()?.iter().map(assignment).collect()
}

/// A value as a script would have it. A word by itself is as it would be typed.
pub fn code(name: &str, value: &Bound<PyAny>) -> PyResult<String> {
    match json(value, 0) {
        Some(all @ (Json::Array(_) | Json::Object(_))) => Ok(rhai(&all)),
        _ => word(name, value),
    }
}

fn rhai(value: &Json) -> String {
    match value {
        Json::Null => "()".into(),
        Json::Array(items) => format!("[{}]", items.iter().map(rhai).collect::<Vec<_>>().join(", ")),
        Json::Object(map) => {
            let entries: Vec<String> = map.iter().map(|(key, value)| format!("{key:?}: {}", rhai(value))).collect();
            format!("#{{{}}}", entries.join(", "))
        }
        plain => plain.to_string(),
    }
}

/// `None` for what no game's value is like.
pub fn json(value: &Bound<PyAny>, depth: usize) -> Option<Json> {
    let inner = |item: &Bound<PyAny>| json(item, depth + 1);
    if value.is_none() {
        Some(Json::Null)
    } else if let Ok(truth) = value.cast::<PyBool>() {
        Some(truth.is_true().into())
    } else if value.is_instance_of::<PyInt>() {
        value.extract::<i64>().ok().map(Json::from)
    } else if let Ok(number) = value.cast::<PyFloat>() {
        Some(number.value().into())
    } else if let Ok(text) = value.cast::<PyString>() {
        Some(text.to_string_lossy().into())
    } else if depth >= DEEPEST {
        None
    } else if let Ok(pairs) = value.cast::<PyMapping>() {
        let entry = |pair: Bound<PyAny>| Some((pair.get_item(0).ok()?.to_string(), inner(&pair.get_item(1).ok()?)?));
        pairs.items().ok()?.iter().map(entry).collect()
    } else if let Ok(own) = value.call_method0("tolist") {
        inner(&own)
    } else {
        items("a value", value).ok()??.iter().map(inner).collect()
    }
}

fn list(name: &str, value: &Bound<PyAny>) -> PyResult<Vec<String>> {
    items(name, value)?.unwrap_or_else(|| vec![value.clone()]).iter().map(|item| word(name, item)).collect()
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
