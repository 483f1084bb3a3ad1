//! A progress bar that shows only on a terminal, and only once the work has proved long.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use sim_engine::Expense;

use super::pace::{Pace, duration};
use super::{Signals, console};
use crate::cli::Failure;
use crate::model::Sampling;
use crate::words::roughly;
use crate::{Task, Watcher};

const DELAY: Duration = Duration::from_millis(500);

/// In seconds.
const LONG_WAIT: f64 = 5.0;
/// Without a bar, work that has taken the first and looks like taking the second says so.
const SILENT_WAIT: [f64; 2] = [1.5, 10.0];
const MUCH_MEMORY: u64 = 500_000_000;

/// The bar is cleared when this is dropped.
pub struct Progress {
    /// The bar, and what calls off its showing.
    shown: Option<(ProgressBar, mpsc::Sender<()>)>,
    interrupted: Arc<AtomicBool>,
    pace: Arc<Mutex<Pace>>,
    started: Instant,
    /// How long the games took, once another step has followed them.
    played_for: OnceLock<Duration>,
    /// Each step of play is one game in each of this many matches. It is 0 before play.
    matches: AtomicUsize,
    /// The task in hand, until its length has been announced.
    unannounced: Mutex<Option<String>>,
}

impl Progress {
    /// For work that leaves nothing to save, so that a signal ends the program at once.
    pub fn new() -> Self {
        let shown = io::stderr().is_terminal().then(|| {
            let (bar, (cancel, cancelled)) = (ProgressBar::hidden(), mpsc::channel());
            let waiting = bar.clone();
            _ = thread::Builder::new().spawn(move || {
                if cancelled.recv_timeout(DELAY) == Err(mpsc::RecvTimeoutError::Timeout) && !waiting.is_finished() {
                    waiting.set_draw_target(ProgressDrawTarget::stderr());
                    waiting.enable_steady_tick(DELAY / 5);
                }
            });
            (bar, cancel)
        });
        Self {
            shown,
            interrupted: Arc::default(),
            pace: Arc::new(Mutex::new(Pace::new())),
            started: Instant::now(),
            played_for: OnceLock::new(),
            matches: 0.into(),
            unannounced: Mutex::default(),
        }
    }

    /// For work that a signal only asks to stop, as it does games, so that those finished can be saved.
    pub fn interruptible(signals: &Signals) -> Self {
        let mut progress = Self::new();
        progress.interrupted = signals.defer();
        progress
    }

    /// The same, after a rehearsal that may give how many times as long the games will take. A long wait is announced.
    pub fn of_rehearsed_games(signals: &Signals, rehearse: impl FnOnce() -> Option<f64>) -> Self {
        let started = Instant::now();
        let seconds = rehearse().map(|times| times * started.elapsed().as_secs_f64());
        if let Some(seconds) = seconds.filter(|&seconds| seconds > LONG_WAIT) {
            console::note(&format!(
                "these games are long, so this will take about {}; fewer --games take less",
                duration(seconds)
            ));
        }
        let progress = Self::interruptible(signals);
        lock(&progress.pace).expected = seconds;
        progress
    }

    pub fn was_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed)
    }

    /// Clears the bar after the games, and says so if there were none.
    pub fn finish<T>(&self, played: crate::Result<T>) -> Result<T, Failure> {
        self.clear();
        let played = played.map_err(Failure::from);
        if let Err(Failure::Interrupted) = played {
            console::warn("interrupted before the first games were finished, so nothing is saved");
        }
        played
    }

    /// The line under a result whose games have just been played.
    pub fn footer(&self, Sampling { games, seed, backend, .. }: Sampling) -> String {
        let threads = rayon::current_num_threads();
        let hint = if seed == 1 { " (--seed random gives fresh dice)" } else { "" };
        let played_for = self.played_for.get_or_init(|| self.started.elapsed());
        let seconds = played_for.as_secs_f64() / self.matches.load(Relaxed).max(1) as f64;
        let (rate, plural) = (roughly(games as f64 / seconds.max(1e-9)), if threads == 1 { "" } else { "s" });
        format!("Seed {seed}{hint}. {rate} games a second on {threads} thread{plural}, {backend}.")
    }

    fn announce_a_long_wait(&self) {
        let pace = lock(&self.pace);
        let [so_far, whole] = [pace.started.elapsed().as_secs_f64(), pace.expected.unwrap_or(0.0)];
        if so_far > SILENT_WAIT[0]
            && whole > SILENT_WAIT[1]
            && let Some(task) = lock(&self.unannounced).take()
        {
            let mut letters = task.chars();
            let task: String = letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect();
            console::note(&format!("{task} takes about {}", duration(whole)));
        }
    }

    fn clear(&self) {
        if let Some((bar, _)) = &self.shown {
            bar.finish_and_clear();
        }
    }
}

impl Watcher for Progress {
    fn begin(&self, task: Task) {
        let matches = if let Task::Playing { matches } = task { Some(matches) } else { None };
        if self.matches.load(Relaxed) > 0 {
            self.played_for.get_or_init(|| self.started.elapsed());
        } else {
            self.matches.store(matches.unwrap_or(0), Relaxed);
        }
        let mut pace = lock(&self.pace);
        *pace = Pace { expected: pace.expected.filter(|_| matches.is_some()), ..Pace::new() };
        *lock(&self.unannounced) = pace.expected.is_none_or(|seconds| seconds <= LONG_WAIT).then(|| task.to_string());
        drop(pace);
        let Some((bar, _)) = &self.shown else { return };
        let pace = self.pace.clone();
        let outlook = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            let games = matches.map(|matches| matches as f64 * state.len().unwrap_or(0) as f64);
            _ = out.write_str(&lock(&pace).outlook(games));
        };
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%  {outlook}");
        bar.set_style(style.expect("the template is valid").with_key("outlook", outlook));
        bar.set_message(task.to_string());
        self.progress(0, 1);
    }

    fn expect(&self, expense: Expense) {
        if expense.seconds() > LONG_WAIT || expense.bytes > MUCH_MEMORY {
            let megabytes = roughly(expense.bytes.div_ceil(10_000_000) as f64 * 10.0);
            let memory = if expense.bytes > 0 { format!(" and {megabytes} MB of memory") } else { String::new() };
            *lock(&self.unannounced) = None;
            let say =
                || console::note(&format!("{} takes about {}{memory}", expense.work, duration(expense.seconds())));
            self.shown.as_ref().map_or_else(say, |(bar, _)| bar.suspend(say));
        }
    }

    fn progress(&self, done: u64, total: u64) {
        lock(&self.pace).reach(done as f64 / total as f64);
        let Some((bar, _)) = &self.shown else { return self.announce_a_long_wait() };
        if bar.length() != Some(total) {
            bar.set_length(total);
        }
        bar.set_position(done);
    }

    fn should_stop(&self) -> bool {
        self.was_interrupted()
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
