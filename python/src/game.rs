//! A game from its name, its path or a dict.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use sim::Fault;
use sim::load::Game;
use toml_writer::{ToTomlKey, ToTomlValue};

use crate::errors::{exception, mismatch, refusal};
use crate::values::{items, word};

/// Far more than any game has. It ends a dict that holds itself.
const DEEPEST: usize = 8;

pub fn read(game: &Bound<PyAny>) -> PyResult<Game> {
    if let Ok(keys) = game.cast::<PyMapping>() {
        let lines: Vec<String> = pairs(keys, 0)?;
        return Game::parse("game", lines.join("\n")).map_err(without_line);
    }
    let wanted = "a name, a path or a dict with a game file's keys";
    let name: PathBuf = game.extract().map_err(|_| refusal(mismatch("the game must be", wanted, game)))?;
    name.to_str().map_or_else(|| Game::read(&name), Game::find).map_err(exception)
}

/// The lines of a dict's text mean nothing to whoever wrote the dict.
pub fn without_line(fault: impl Into<Fault>) -> PyErr {
    match fault.into().into() {
        sim::Error::Text { reason, .. } => refusal(reason),
        error => exception(error),
    }
}

/// `key = value` in TOML, for each key whose value is not None.
fn pairs(keys: &Bound<PyMapping>, depth: usize) -> PyResult<Vec<String>> {
    let mut pairs = Vec::new();
    for item in keys.items()? {
        let (key, value): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
        let key = key.str()?.to_string_lossy().into_owned();
        if !value.is_none() {
            pairs.push(format!("{} = {}", key.to_toml_key(), toml(&key, &value, depth + 1)?));
        }
    }
    Ok(pairs)
}

fn toml(key: &str, value: &Bound<PyAny>, depth: usize) -> PyResult<String> {
    if depth > DEEPEST {
        Err(refusal(format!("`{key}` is nested too deeply")))
    } else if let Ok(keys) = value.cast::<PyMapping>() {
        Ok(format!("{{ {} }}", pairs(keys, depth)?.join(", ")))
    } else if let Some(items) = items(key, value)? {
        let items: Vec<String> = items.iter().map(|item| toml(key, item, depth + 1)).collect::<PyResult<_>>()?;
        Ok(format!("[{}]", items.join(", ")))
    } else if value.is_instance_of::<PyString>() {
        Ok(word(key, value)?.to_toml_value())
    } else {
        word(key, value)
    }
}
