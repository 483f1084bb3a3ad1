//! How a run wants its scripts read.

use std::ffi::OsString;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Settings for Rhai scripts and Python files. One value serves any number of them.
///
/// ```
/// # use sim_engine as sim;
/// let options = sim::ScriptOptions::default().set("TARGET", 25).as_written(true);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ScriptOptions {
    pub(crate) constants: Vec<(String, String)>,
    pub(crate) as_written: bool,
    pub(crate) call: Option<String>,
    pub(crate) python: Option<OsString>,
    pub(crate) time_limit: Duration,
    /// The interpreter that `python` led to. A version manager's shim is slow, so it is run once.
    pub(crate) found_python: Arc<OnceLock<OsString>>,
}

impl Default for ScriptOptions {
    fn default() -> Self {
        Self {
            constants: Vec::new(),
            as_written: false,
            call: None,
            python: None,
            time_limit: Self::DEFAULT_TIME_LIMIT,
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

    /// Asks scripts on a winning total too, where they otherwise hold.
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

    /// Sets how long a Python file may take over all its answers. It may take a third of that to
    /// load, or over any one answer.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// All of these that could change how a file plays: each one's key, and its value unless it is a switch.
    pub fn given(&self) -> Vec<(&'static str, String)> {
        let constants = self.constants.iter().map(|(name, value)| ("set", format!("{name}={value}")));
        let call = self.call.clone().map(|expression| ("call", expression));
        let as_written = self.as_written.then(|| ("as_written", String::new()));
        constants.chain(call).chain(as_written).collect()
    }
}
