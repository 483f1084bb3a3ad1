//! How the strategy files of a request are read.

use std::ffi::OsString;
use std::time::Duration;

use sim_engine::{Columns, ScriptOptions};

use super::Contender;
use crate::model::Applied;
use crate::typed;

/// How the strategy files of a request are read.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Strategy files")]
#[non_exhaustive]
pub struct Options {
    /// Replace a top-level constant, in each script that has it
    #[arg(long, value_name = "NAME=VALUE", value_parser = typed::constant)]
    pub set: Vec<(String, String)>,

    /// Ask scripts on a winning total too, and let them roll on
    #[arg(long)]
    pub as_written: bool,

    /// A Python expression that stands for the body of `hold`, `choose` or `keep` in every .py file
    #[arg(long, value_name = "EXPR")]
    pub call: Option<String>,

    /// The Python that runs .py files [default: $SIM_PYTHON, or python3]
    #[arg(long, value_name = "PROGRAM")]
    pub python: Option<OsString>,

    /// How long each .py file may take over all its answers
    #[arg(long, value_name = "SECONDS", value_parser = typed::seconds)]
    #[arg(default_value = ScriptOptions::DEFAULT_TIME_LIMIT.as_secs().to_string())]
    pub time_limit: Duration,

    /// Which columns of a table are which, by heading or number: score=a,opponent=b,total=c,roll=d
    #[arg(long, value_name = "ROLE=NAME,…", value_parser = columns)]
    pub columns: Option<Columns>,

    /// The strategy that plays wherever a table has no row
    #[arg(long, value_name = "NAME")]
    pub fallback: Option<Contender>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            set: Vec::new(),
            as_written: false,
            call: None,
            python: None,
            time_limit: ScriptOptions::DEFAULT_TIME_LIMIT,
            columns: None,
            fallback: None,
        }
    }
}

impl Options {
    /// The Python that `SIM_PYTHON` names.
    #[doc(hidden)]
    pub fn python_of_the_environment() -> Option<OsString> {
        std::env::var_os("SIM_PYTHON").filter(|python| !python.is_empty())
    }
}

fn columns(text: &str) -> Result<Columns, String> {
    text.parse().map_err(|error: crate::Error| error.root().to_string())
}

/// The same options as the engine takes them. Clones share the search for Python, which can be slow.
#[derive(Clone, Default)]
pub(super) struct Reading {
    pub scripts: ScriptOptions,
    pub columns: Columns,
    pub fallback: Option<Contender>,
}

impl Reading {
    pub fn new(options: &Options) -> Self {
        let mut scripts = ScriptOptions::default().as_written(options.as_written).time_limit(options.time_limit);
        for (name, value) in &options.set {
            scripts = scripts.set(name, value);
        }
        if let Some(expression) = &options.call {
            scripts = scripts.call(expression);
        }
        if let Some(python) =
            options.python.clone().filter(|python| !python.is_empty()).or_else(Options::python_of_the_environment)
        {
            scripts = scripts.python(python);
        }
        Self { scripts, columns: options.columns.clone().unwrap_or_default(), fallback: options.fallback.clone() }
    }

    /// All that could change how a file plays.
    pub fn given(&self) -> Vec<Applied> {
        let columns = Some(("columns", self.columns.to_string())).filter(|(_, columns)| !columns.is_empty());
        let fallback = self.fallback.as_ref().map(|fallback| ("fallback", fallback.label().to_owned()));
        let all = self.scripts.given().into_iter().chain(columns).chain(fallback);
        all.map(|(key, value)| Applied { key, value }).collect()
    }
}
