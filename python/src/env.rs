//! A game that is played a step at a time.

use std::sync::OnceLock;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use sim::Watcher;
use sim::internal::{self, Args, Arguments, Practice, filled, whole};

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::values::{parsed, word};

/// The observation, the allowed actions, the reward, and at the end whether the game was finished and its scores.
type Step = (Vec<i32>, Vec<usize>, f64, Option<(bool, Vec<i64>)>);

#[pyclass(module = "sim._sim")]
#[derive(Clone)]
pub struct Env {
    game: internal::Env,
}

#[pymethods]
impl Env {
    #[new]
    fn new<'py>(game: &Bound<'py, PyAny>, keywords: &Bound<'py, PyDict>) -> PyResult<Self> {
        let py = game.py();
        let mut given = Keywords::new(keywords)?;
        let game = given.game(game, &[])?;
        let flags = given.flags(&game, Arguments::new(Practice::augment_args))?;
        let request = filled(Practice::new(game), &flags).map_err(exception)?;
        let pool = given.finish()?;
        Ok(Self { game: pool.run(py, move |watcher| request.run(watcher))? })
    }

    fn fields(&self) -> Vec<(&str, i32, i32)> {
        self.game.fields.iter().map(|field| (field.name.as_str(), field.least, field.most)).collect()
    }

    fn actions(&self) -> Vec<String> {
        self.game.actions.clone()
    }

    fn notices(&self) -> Vec<(bool, String)> {
        crate::report::notices(&self.game.notices)
    }

    /// Also returns the seed and the game's number, as they were understood.
    fn reset(&mut self, seed: &Bound<PyAny>, game: &Bound<PyAny>) -> PyResult<(u64, u64, Step)> {
        let seed = parsed("seed", &word("seed", seed)?, internal::seed)?;
        let game = parsed("game", &word("game", game)?, whole)?;
        Ok((seed, game, heeding_signals(|watcher| self.game.reset(seed, game, watcher))?))
    }

    fn step(&mut self, action: usize) -> PyResult<Step> {
        heeding_signals(|watcher| self.game.step(action, watcher))
    }

    fn forfeit(&mut self) -> Step {
        in_python(self.game.forfeit())
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }
}

/// A step is too short to be worth another thread, though a rare one plays very many turns.
fn heeding_signals(play: impl FnOnce(&dyn Watcher) -> sim::Result<internal::Step>) -> PyResult<Step> {
    struct Signals(OnceLock<PyErr>);

    impl Watcher for Signals {
        fn should_stop(&self) -> bool {
            Python::attach(|py| py.check_signals()).map_err(|raised| self.0.set(raised)).is_err()
        }
    }

    let signals = Signals(OnceLock::new());
    let step = play(&signals).map_err(|error| signals.0.into_inner().unwrap_or_else(|| exception(error)))?;
    Ok(in_python(step))
}

fn in_python(step: internal::Step) -> Step {
    let end = step.end.map(|end| (end.is_finished(), end.scores()));
    (step.observation, step.allowed, step.reward, end)
}
