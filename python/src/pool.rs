//! Long work, done so that the interpreter stays alive.
//!
//! The work runs on threads of its own. The caller's thread waits without the interpreter lock, and takes it
//! only now and then, to heed Ctrl-C and to show progress. No thread waits for anything else while it has that
//! lock, so nothing can deadlock. Each job has a new pool, which leaves nothing behind for a fork to break.

use std::cell::OnceCell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rayon::{ThreadBuilder, ThreadPoolBuilder};
use sim::internal::Expense;
use sim::{Task, Watcher};

use crate::errors::{exception, refusal};

const TICK: Duration = Duration::from_millis(50);

/// In seconds.
const LONG_WAIT: f64 = 5.0;

/// Work that has not heeded a stop after this long is left to end by itself.
const PATIENCE: Duration = Duration::from_millis(400);

/// How jobs are run.
#[derive(Clone, Default)]
pub struct Pool {
    /// 0 is every core.
    pub threads: usize,
    /// Whether a strategy is a Python callable.
    pub calls_python: bool,
    /// Is called with the task, the work done and all the work, and at the end with nothing.
    pub progress: Option<Arc<Py<PyAny>>>,
}

#[derive(Default)]
struct Job {
    is_stopped: AtomicBool,
    /// Whether Python is exiting, so that nobody will read its result.
    is_abandoned: AtomicBool,
    task: Mutex<String>,
    done: AtomicU64,
    total: AtomicU64,
    /// Python's numbers for the threads that may call it.
    callers: Mutex<Vec<u64>>,
}

thread_local! {
    static JOB: OnceCell<Arc<Job>> = const { OnceCell::new() };
}

/// Those that may call Python.
static CALLING_JOBS: Mutex<Vec<Weak<Job>>> = Mutex::new(Vec::new());

/// As Python exits, it kills any thread that is in the middle of a call, and that aborts the process. So they end first.
#[pyfunction]
pub fn abandon_jobs(py: Python) {
    let jobs: Vec<Arc<Job>> = lock(&CALLING_JOBS).iter().filter_map(Weak::upgrade).collect();
    for job in &jobs {
        job.is_abandoned.store(true, Relaxed);
        job.stop(py);
    }
    let started = Instant::now();
    while jobs.iter().any(|job| !lock(&job.callers).is_empty()) && started.elapsed() < PATIENCE {
        py.detach(|| thread::sleep(TICK / 10));
    }
}

/// Whether the job of this thread has been given up.
pub fn is_stopped() -> bool {
    JOB.with(|job| job.get().is_some_and(|job| job.should_stop()))
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Pool {
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&dyn Watcher) -> sim::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (job, (sender, receiver)) = (Arc::new(Job::default()), mpsc::channel());
        let (threads, calls_python, shared) = (self.threads, self.calls_python, job.clone());
        if calls_python {
            let mut jobs = lock(&CALLING_JOBS);
            jobs.retain(|job| job.strong_count() > 0);
            jobs.push(Arc::downgrade(&job));
        }
        let pool = move || {
            let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(sim::STACK_BYTES);
            let serve = |thread| shared.serve(thread, calls_python);
            _ = sender.send(pool.build_scoped(serve, |pool| pool.install(|| work(&*shared))));
        };
        let no_threads = |why: &dyn std::error::Error| refusal(format!("cannot start the threads: {why}"));
        let leader = thread::Builder::new().spawn(pool).map_err(|why| no_threads(&why))?;

        let receiver = Mutex::new(receiver);
        let wait = |time| py.detach(|| lock(&receiver).recv_timeout(time));
        let mut is_over = true;
        let ended = loop {
            match wait(TICK) {
                Ok(ended) => break ended.map_err(|why| no_threads(&why)).and_then(|it| it.map_err(exception)),
                Err(RecvTimeoutError::Disconnected) => break Err(refusal("internal error: please report it")),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Err(interruption) = py.check_signals().and_then(|()| self.show(py, &job)) {
                job.stop(py);
                is_over = !matches!(wait(PATIENCE), Err(RecvTimeoutError::Timeout));
                break Err(interruption);
            }
        };
        while job.is_abandoned.load(Relaxed) {
            py.detach(thread::park);
        }
        if is_over {
            _ = py.detach(|| leader.join());
        }
        let cleared = self.progress.as_ref().map(|progress| progress.call0(py)).transpose();
        ended.and_then(|result| cleared.map(|_| result))
    }

    fn show(&self, py: Python, job: &Job) -> PyResult<()> {
        let state = (lock(&job.task).clone(), job.done.load(Relaxed), job.total.load(Relaxed));
        self.progress.as_ref().map_or(Ok(()), |progress| progress.call1(py, state).map(drop))
    }
}

impl Job {
    fn serve(self: &Arc<Self>, thread: ThreadBuilder, calls_python: bool) {
        JOB.with(|job| _ = job.set(self.clone()));
        if !calls_python {
            return thread.run();
        }
        // Python's state for a thread takes far longer to make than a call takes, so it is kept throughout.
        Python::attach(|py| {
            let number = py.import("threading").and_then(|it| it.call_method0("get_ident")?.extract()).ok();
            lock(&self.callers).extend(number);
            py.detach(|| thread.run());
            lock(&self.callers).retain(|&other| Some(other) != number);
        });
    }

    /// Ctrl-C reaches only the main thread, so it is passed on to any callable that is in a long loop.
    fn stop(&self, _py: Python) {
        self.is_stopped.store(true, Relaxed);
        for &caller in lock(&self.callers).iter() {
            // SAFETY: this thread has the interpreter lock, and the exception's type lives as long as Python.
            unsafe { pyo3::ffi::PyThreadState_SetAsyncExc(caller as _, pyo3::ffi::PyExc_KeyboardInterrupt) };
        }
    }
}

impl Watcher for Job {
    fn begin(&self, task: Task) {
        *lock(&self.task) = task.to_string();
        self.progress(0, 0);
    }

    fn expect(&self, expense: Expense) {
        if expense.seconds() > LONG_WAIT {
            let megabytes = expense.bytes.div_ceil(1_000_000);
            *lock(&self.task) = format!("About {:.0} s and {megabytes} MB", expense.seconds());
        }
    }

    fn progress(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    fn should_stop(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}
