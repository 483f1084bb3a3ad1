//! The flags that say how strategy files are read.

use std::ffi::OsString;
use std::time::Duration;

use clap::Args;

use crate::load::{Contender, Options};
use crate::{Columns, ScriptOptions, typed};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Strategy files")]
pub struct FileFlags {
    /// Replace a top-level constant, in each script that has it
    #[arg(long, value_name = "NAME=VALUE", value_parser = typed::constant)]
    set: Vec<(String, String)>,
    /// Ask scripts on a winning total too, and let them roll on
    #[arg(long)]
    as_written: bool,
    /// A Python expression that stands for the body of `hold`, `choose` or `keep` in every .py file
    #[arg(long, value_name = "EXPR")]
    call: Option<String>,
    /// The Python that runs .py files [default: $SIM_PYTHON, or python3]
    #[arg(long, value_name = "PROGRAM")]
    python: Option<OsString>,
    /// How long each .py file may take over all its answers
    #[arg(long, value_name = "SECONDS", value_parser = typed::seconds, default_value = ScriptOptions::DEFAULT_TIME_LIMIT.as_secs().to_string())]
    time_limit: Duration,
    /// Which columns of a table are which, by heading or number: score=a,opponent=b,total=c,roll=d
    #[arg(long, value_name = "ROLE=NAME,…", value_parser = columns)]
    columns: Option<Columns>,
    /// The strategy that plays wherever a table has no row
    #[arg(long, value_name = "NAME")]
    fallback: Option<Contender>,
}

impl FileFlags {
    pub fn options(self) -> Options {
        let scripts = ScriptOptions::default().as_written(self.as_written).time_limit(self.time_limit);
        let scripts = self.set.into_iter().fold(scripts, |scripts, (name, value)| scripts.set(name, value));
        let scripts = self.call.into_iter().fold(scripts, ScriptOptions::call);
        let python = self.python.or_else(typed::python_of_the_environment).filter(|python| !python.is_empty());
        let scripts = python.into_iter().fold(scripts, ScriptOptions::python);
        Options { scripts, columns: self.columns.unwrap_or_default(), fallback: self.fallback, solutions: None }
    }
}

fn columns(text: &str) -> Result<Columns, String> {
    text.parse().map_err(|error: crate::Error| error.root().to_string())
}
