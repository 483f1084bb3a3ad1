//! A game from its name, its path or a dict.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyMapping};
use sim::load::Game;
use toml::{Table, Value};

use crate::errors::{exception, mismatch, refusal};
use crate::values::{items, plain, word};

/// Far more than any game has. It ends a dict that holds itself.
const DEEPEST: usize = 8;

pub fn read(game: &Bound<PyAny>) -> PyResult<Game> {
    if let Ok(keys) = game.cast::<PyMapping>() {
        return Game::of_keys("game", &table(keys, 0)?).map_err(exception);
    }
    let wanted = "a name, a path or a dict with a game file's keys";
    let name: PathBuf = game.extract().map_err(|_| refusal(mismatch("the game must be", wanted, game)))?;
    name.to_str().map_or_else(|| Game::read(&name), Game::find).map_err(exception)
}

/// Each key whose value is not None.
fn table(keys: &Bound<PyMapping>, depth: usize) -> PyResult<Table> {
    let mut table = Table::new();
    for item in keys.items()? {
        let (key, given): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
        let key = key.str()?.to_string_lossy().into_owned();
        if !given.is_none() {
            let value = value(&key, &given, depth + 1)?;
            table.insert(key, value);
        }
    }
    Ok(table)
}

fn value(key: &str, given: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    let given = &plain(given);
    if depth > DEEPEST {
        Err(refusal(format!("`{key}` is nested too deeply")))
    } else if let Ok(keys) = given.cast::<PyMapping>() {
        table(keys, depth).map(Value::Table)
    } else if let Some(items) = items(key, given)? {
        items.iter().map(|item| value(key, item, depth + 1)).collect::<PyResult<_>>().map(Value::Array)
    } else if let Ok(truth) = given.cast::<PyBool>() {
        Ok(truth.is_true().into())
    } else if let Ok(whole) = given.extract::<i64>() {
        Ok(whole.into())
    } else if let Ok(real) = given.extract::<f64>() {
        Ok(real.into())
    } else {
        word(key, given).map(Value::String)
    }
}
