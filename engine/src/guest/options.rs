//! How a run wants its scripts read.

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::python::Interpreter;

/// Settings for Rhai scripts and Python files. One value serves any number of them.
///
/// ```
/// # use sim_engine as sim;
/// let options = sim::ScriptOptions::default().set("TARGET", 25).as_written(false);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ScriptOptions {
    pub(crate) constants: Vec<(String, String)>,
    pub(crate) as_written: bool,
    pub(crate) call: Option<String>,
    pub(crate) python: Option<OsString>,
    pub(crate) time_limit: Duration,
    /// The games of the run, if all the answers together are limited too.
    pub(crate) timed_games: Option<u64>,
    pub(crate) trust: bool,
    /// The interpreter that `python` led to. A version manager's shim is slow, so it is run once.
    pub(super) found_python: Arc<OnceLock<Interpreter>>,
}

impl Default for ScriptOptions {
    fn default() -> Self {
        Self {
            constants: Vec::new(),
            as_written: true,
            call: None,
            python: None,
            time_limit: Self::DEFAULT_TIME_LIMIT,
            timed_games: None,
            trust: false,
            found_python: Arc::default(),
        }
    }
}

impl ScriptOptions {
    /// How long a Python file may take, unless [`ScriptOptions::time_limit`] says otherwise.
    pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

    /// Replaces a top-level constant, in each script that has it. The value is written as in a
    /// script, and a bare word is a string.
    pub fn set(mut self, name: impl Into<String>, value: impl ToString) -> Self {
        let name = name.into();
        self.constants.retain(|(other, _)| *other != name);
        self.constants.push((name, value.to_string()));
        self
    }

    /// With `false`, scripts are not asked on a total that reaches the goal, and hold there.
    pub fn as_written(self, as_written: bool) -> Self {
        Self { as_written, ..self }
    }

    /// Sets a Python expression that stands for the body of `hold` or `choose`.
    pub fn call(self, expression: impl Into<String>) -> Self {
        Self { call: Some(expression.into()), ..self }
    }

    /// Chooses the Python interpreter. Otherwise it is `python3` or `python`, from the search path.
    pub fn python(self, program: impl Into<OsString>) -> Self {
        Self { python: Some(program.into()), found_python: Arc::default(), ..self }
    }

    /// Lets a Python file take a third of this to load, or over any one answer.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Holds all of a Python file's answers together to the time limit too, in a run of so many games.
    pub fn timed(self, games: u64) -> Self {
        Self { timed_games: Some(games), ..self }
    }

    /// Runs Python files unconfined.
    pub fn trust(self, trust: bool) -> Self {
        Self { trust, ..self }
    }

    /// The constants and the call, each with its key.
    pub fn given(&self) -> Vec<(&'static str, String)> {
        let constants = self.constants.iter().map(|(name, value)| ("set", format!("{name}={value}")));
        let call = self.call.clone().map(|expression| ("call", expression));
        constants.chain(call).collect()
    }
}
