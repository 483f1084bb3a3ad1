//! The native half of the Python package: keywords become the library's requests, and its results come back whole.
//!
//! `sim/_sim.pyi` describes it for Python.

mod callable;
mod columns;
mod env;
mod errors;
mod game;
mod keywords;
mod pool;
mod report;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _sim {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;
    use pyo3::types::PyDict;
    use sim::internal::{self, Value};
    use sim::load::Game;

    use crate::errors::exception;
    use crate::keywords::Keywords;

    #[pymodule_export]
    use crate::{
        callable::turn::Turn,
        env::Env,
        errors::Error,
        report::{Report, run},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// The built-in games, each with a line on its rules.
    #[pyfunction]
    fn games() -> Vec<(String, String)> {
        Game::all_built_in().iter().map(|game| (game.name().into(), game.about().into())).collect()
    }

    /// The value of each rule that a game has.
    #[pyfunction]
    fn rules<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyDict>> {
        let values = PyDict::new(game.py());
        let mut keywords = Keywords::new(keywords)?;
        let game = keywords.game(game, &[])?;
        keywords.finish()?;
        for &(setting, value) in &game.rules().map_err(exception)?.facts.values {
            match value {
                Value::Number(number) => values.set_item(setting.key, number),
                Value::Switch(on) => values.set_item(setting.key, on),
                Value::Numbers(seats) => values.set_item(setting.key, seats),
                word => values.set_item(setting.key, word.to_string()),
            }?;
        }
        Ok(values)
    }

    /// The strategies that a game can name, each with a line on how it plays.
    #[pyfunction]
    fn strategies(game: &Bound<PyAny>) -> PyResult<Vec<(String, String)>> {
        let family = crate::game::read(game)?.family();
        let suited = internal::strategies().into_iter().filter(|it| it.family.is_none_or(|it| it == family));
        Ok(suited.map(|it| (it.name, it.about)).collect())
    }

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let abandon = wrap_pyfunction!(crate::pool::abandon_jobs, module)?;
        module.py().import("atexit")?.call_method1("register", (abandon,)).map(drop)
    }

    /// Runs the `sim` command, and returns its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| internal::main(arguments));
        // Python's exit knows nothing of Rust's buffer.
        _ = std::io::stdout().flush();
        status
    }
}
