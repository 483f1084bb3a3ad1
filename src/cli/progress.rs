//! A progress bar that shows only on a terminal, and only once the work has proved long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use sim::Watcher;

use crate::report::number::roughly;

const DELAY: Duration = Duration::from_millis(500);

/// The bar is cleared when this is dropped.
pub struct Progress {
    /// The bar, and what calls off its showing.
    shown: Option<(ProgressBar, mpsc::Sender<()>)>,
    stop: Arc<AtomicBool>,
}

impl Progress {
    pub fn of_work(message: String) -> Self {
        Self::new("{msg} {wide_bar} {percent:>3}%  {elapsed}", message, 1, Arc::default())
    }

    /// Each step is one game in each of `pairings`. Raising `stop` ends the run.
    pub fn of_games(pairings: usize, stop: Arc<AtomicBool>) -> Self {
        Self::new("{msg} {wide_bar} {percent:>3}%  {rate} games a second, {eta} left", "Playing".into(), pairings, stop)
    }

    fn new(template: &str, message: String, per_step: usize, stop: Arc<AtomicBool>) -> Self {
        let shown = io::stderr().is_terminal().then(|| {
            let rate = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
                _ = out.write_str(&roughly(state.per_sec() * per_step as f64));
            };
            let style = ProgressStyle::with_template(template).expect("the template is valid").with_key("rate", rate);
            let bar = ProgressBar::hidden().with_style(style).with_message(message);
            let ((cancel, cancelled), waiting) = (mpsc::channel(), bar.clone());
            _ = thread::Builder::new().spawn(move || {
                if cancelled.recv_timeout(DELAY) == Err(mpsc::RecvTimeoutError::Timeout) {
                    waiting.set_draw_target(ProgressDrawTarget::stderr());
                    waiting.enable_steady_tick(DELAY / 5);
                }
            });
            (bar, cancel)
        });
        Self { shown, stop }
    }
}

impl Watcher for Progress {
    fn progress(&self, done: u64, total: u64) {
        if let Some((bar, _)) = &self.shown {
            if bar.length() != Some(total) {
                bar.set_length(total);
            }
            bar.set_position(done);
        }
    }

    fn should_stop(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((bar, _)) = &self.shown {
            bar.finish_and_clear();
        }
    }
}
