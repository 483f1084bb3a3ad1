//! Finding the user's Python, and the files that belong to it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use serde::Deserialize;

use super::process::{Death, GRACE, Process};
use crate::{Error, Key, Result, ScriptOptions, message};

/// Any Python can run this far. It takes the working folder off the path, where a `random.py` would
/// otherwise be run unasked, and then runs its argument.
const BOOT: &str = "import sys
if sys.version_info < (3, 9): sys.exit('it is Python %d.%d' % sys.version_info[:2])
sys.path[:] = [folder for folder in sys.path if folder]
exec(compile(sys.argv[1], '<sim>', 'exec'))";
const INTRODUCTION: &str = "import json, os
print()
print(json.dumps({
    'program': sys.executable or '',
    'folders': [it for it in [*sys.path, sys.prefix, sys.base_prefix, sys.base_exec_prefix] if it.isprintable()],
    'environment': {name: value for name, value in os.environ.items() if (name + value).isprintable()},
}))";
const USUAL_NAMES: [&str; 2] = if cfg!(windows) { ["py", "python"] } else { ["python3", "python"] };

/// A Python, as it describes itself behind any shim or wrapper that started it.
#[derive(Debug, Deserialize)]
pub(crate) struct Interpreter {
    program: PathBuf,
    folders: Vec<PathBuf>,
    environment: BTreeMap<String, String>,
}

impl Interpreter {
    /// The one that the options name. It is sought once for them and all their clones.
    pub fn of(options: &ScriptOptions) -> Result<&Self> {
        if let Some(found) = options.found_python.get() {
            return Ok(found);
        }
        let names = options.python.as_deref().map_or(USUAL_NAMES.map(OsStr::new).to_vec(), |chosen| vec![chosen]);
        let mut failures = Vec::new();
        for name in names {
            match Self::introduce(name) {
                Ok(found) => return Ok(options.found_python.get_or_init(|| found)),
                Err(why) => failures.push(format!("{} did not start ({why})", name.display())),
            }
        }
        let failures = failures.join(", and ");
        let reason = format!("a .py file needs Python 3.9 or later, but {failures}: name one with ");
        Err(Error::setting(message!(reason, Key::Option("python"))))
    }

    fn introduce(name: &OsStr) -> Result<Self, String> {
        let mut process = Process::start(running(name, INTRODUCTION), None).map_err(|why| why.to_string())?;
        let found: Self = process.receive(GRACE).map_err(Death::last_line)?;
        Ok(if found.program.is_file() { found } else { Self { program: name.into(), ..found } })
    }

    /// What starts the worker.
    pub fn command(&self) -> Command {
        let mut command = running(self.program.as_os_str(), include_str!("worker.py"));
        command.envs(&self.environment);
        command
    }

    /// Python's own files, and all that it can import.
    pub fn files(&self) -> Vec<PathBuf> {
        self.folders.iter().chain([&self.program]).cloned().collect()
    }
}

fn running(program: &OsStr, code: &str) -> Command {
    let mut command = Command::new(program);
    command.args(["-B", "-c", BOOT, code]);
    // The order of a set must not differ from run to run.
    command.env("PYTHONHASHSEED", "0");
    command
}
