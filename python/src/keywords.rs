//! The keywords of one call. Each is read as the program reads its flag, and none may be left over.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use sim::internal::{self, ArgMatches, Arguments, FAMILIES, Takes};
use sim::load::{Game, Options};

use crate::callable::Callables;
use crate::errors::{exception, mismatch, refusal};
use crate::game;
use crate::pool::Pool;
use crate::values::{assignments, code, items, joined, parsed, word, words};

pub struct Keywords<'py> {
    given: Bound<'py, PyDict>,
    /// All that have been asked for, among which a slip's nearest is sought.
    known: Vec<String>,
    callables: Callables<'py>,
}

impl<'py> Keywords<'py> {
    pub fn new(given: &Bound<'py, PyDict>) -> PyResult<Self> {
        Ok(Self { given: given.copy()?, known: Vec::new(), callables: Callables::default() })
    }

    /// The game under the rules among them. A rule whose key is one of the command's `own` goes by its flag alone.
    pub fn game(&mut self, game: &Bound<'py, PyAny>, own: &[(String, Takes)]) -> PyResult<Game> {
        let mut game = game::read(game)?;
        // This game's family comes first, so that the others' rules are left only to be refused.
        for setting in [game.family()].into_iter().chain(FAMILIES.iter().copied()).flat_map(|family| family.settings) {
            for name in [setting.flag.replace('-', "_"), setting.key.into()] {
                if own.iter().any(|(key, _)| *key == name) {
                    continue;
                }
                let Some(value) = self.take(&name)? else { continue };
                let text = if setting.each_seat { joined(&name, &value) } else { word(&name, &value) };
                game = game.with(setting.key, &text?).map_err(exception)?;
            }
        }
        for name in game.constants().iter().filter(|name| own.iter().all(|(key, _)| key != *name)) {
            if let Some(value) = self.take(name)? {
                game = game.with(name, &code(name, &value)?).map_err(exception)?;
            }
        }
        // A constant that is still to be set may be all that a program lacks.
        if !game.file().is_program() {
            game.rules().map_err(exception)?;
        }
        Ok(game)
    }

    /// Reads those that are among the `arguments` of a command.
    pub fn flags(&mut self, game: &Game, mut arguments: Arguments) -> PyResult<ArgMatches> {
        for (key, takes) in arguments.keys() {
            let Some(value) = self.take(&key)?.or(self.usual(&key)?) else { continue };
            match takes {
                Takes::Nothing if truth(&key, &value)? => arguments.switch(&key),
                Takes::Nothing => {}
                Takes::Text if key == "at" => arguments.text(&key, assignments(&key, &value)?.join(", ")),
                Takes::Texts if key == "set" => {
                    assignments(&key, &value)?.iter().for_each(|text| arguments.text(&key, text))
                }
                Takes::Texts if key == "rival" => {
                    for rival in items(&key, &value)?.unwrap_or_else(|| vec![value.clone()]) {
                        arguments.text(&key, joined(&key, &rival)?);
                    }
                }
                Takes::Text => arguments.text(&key, joined(&key, &value)?),
                Takes::Texts => words(&key, &value)?.iter().for_each(|text| arguments.text(&key, text)),
                Takes::Path => arguments.text(&key, path(&key, &value)?),
                Takes::Strategy => {
                    arguments.strategy(&key, self.callables.contender(game.family(), &key, &value, None)?)
                }
                Takes::Strategies => {
                    for (strategy, label) in labelled(&key, value)? {
                        arguments.strategy(&key, self.callables.contender(game.family(), &key, &strategy, label)?);
                    }
                }
            }
        }
        arguments.parse().map_err(exception)
    }

    /// Reads the keywords that every call has, and refuses any that nothing has read.
    pub fn finish(mut self) -> PyResult<Pool> {
        let threads = self.take("threads")?.map(|it| parsed("threads", &word("threads", &it)?, internal::threads));
        let threads = threads.transpose()?.unwrap_or(0);
        let progress = self.take("progress")?.map(|progress| Arc::new(progress.unbind()));
        if let Some((name, _)) = self.given.iter().next() {
            let name = name.str()?.to_string_lossy().into_owned();
            // The program's short flag for it is `-n`.
            let hint = internal::suggestion(if name == "n" { "games" } else { &name }, self.known);
            return Err(refusal(format!("there is no keyword `{name}`{hint}")));
        }
        Ok(Pool { threads, progress, calls_python: !self.callables.is_empty() })
    }

    /// One that is None is as good as left out.
    fn take(&mut self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.known.push(name.into());
        let Some(value) = self.given.get_item(name)? else { return Ok(None) };
        self.given.del_item(name)?;
        Ok(Some(value).filter(|value| !value.is_none()))
    }

    /// A file that is named in a notebook should find the notebook's packages.
    fn usual(&self, key: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        if key != "python" || Options::python_of_the_environment().is_some() {
            return Ok(None);
        }
        let own = self.given.py().import("sys")?.getattr("executable")?;
        Ok(own.is_truthy()?.then_some(own))
    }
}

fn truth(key: &str, value: &Bound<PyAny>) -> PyResult<bool> {
    parsed(key, &word(key, value)?, |text| match text {
        "true" | "1" => Ok(true),
        "false" | "0" => Ok(false),
        _ => Err("expected True or False"),
    })
}

fn path(key: &str, value: &Bound<PyAny>) -> PyResult<PathBuf> {
    value.extract().map_err(|_| refusal(mismatch(&format!("`{key}` must be"), "a file's path", value)))
}

/// One strategy, a list of them, or a dict whose keys label its callables.
fn labelled<'py>(key: &str, given: Bound<'py, PyAny>) -> PyResult<Vec<(Bound<'py, PyAny>, Option<String>)>> {
    if let Ok(pairs) = given.cast::<PyMapping>() {
        let pair = |pair: Bound<'py, PyAny>| {
            let (label, strategy): (Bound<PyAny>, Bound<PyAny>) = pair.extract()?;
            Ok((strategy, Some(word(key, &label)?)))
        };
        return pairs.items()?.iter().map(pair).collect();
    }
    Ok(items(key, &given)?.unwrap_or_else(|| vec![given]).into_iter().map(|strategy| (strategy, None)).collect())
}
