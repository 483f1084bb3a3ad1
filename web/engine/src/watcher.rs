//! What tells the worker how its work is going.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use sim::internal::Team;
use sim::{Task, Watcher};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = watcher)]
    fn begin(task: &str);
    /// It says whether the task has been slow enough to be worth sharing.
    #[wasm_bindgen(js_namespace = watcher)]
    fn progress(share: f64) -> bool;
}

/// Tells the worker, and passes on what it says.
fn report(done: u64, total: u64) -> bool {
    progress(done as f64 / total.max(1) as f64)
}

pub struct Worker;

impl Watcher for Worker {
    fn begin(&self, task: Task) {
        begin(&task.to_string());
    }

    fn progress(&self, done: u64, total: u64) {
        report(done, total);
    }
}

/// Stops a run that proves slow, so that a team can play it.
#[derive(Default)]
pub struct Impatient {
    is_playing: AtomicBool,
    games: AtomicU64,
}

impl Impatient {
    /// The games of the run that it has stopped.
    pub fn stopped_games(&self) -> Option<u64> {
        Some(self.games.load(Relaxed)).filter(|&games| games > 0)
    }
}

impl Watcher for Impatient {
    fn begin(&self, task: Task) {
        self.is_playing.store(matches!(task, Task::Playing { .. }), Relaxed);
        Worker.begin(task);
    }

    fn progress(&self, done: u64, total: u64) {
        if report(done, total) && self.is_playing.load(Relaxed) {
            self.games.store(total, Relaxed);
        }
    }

    fn should_stop(&self) -> bool {
        self.stopped_games().is_some()
    }
}

pub struct InTeam(pub Team);

impl Watcher for InTeam {
    fn begin(&self, task: Task) {
        Worker.begin(task);
    }

    fn progress(&self, done: u64, total: u64) {
        Worker.progress(done, total);
    }

    fn team(&self) -> Option<&Team> {
        Some(&self.0)
    }
}
