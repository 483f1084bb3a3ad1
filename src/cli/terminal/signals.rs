//! Ctrl-C and its kin.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use signal_hook::{consts, flag};

use crate::cli::Failure;

/// One interruption often arrives as two signals, so only a later one counts as insisting.
const PATIENCE: Duration = Duration::from_secs(1);

/// A signal ends the program at once, until there are games to save.
pub struct Signals {
    exits_at_once: Arc<AtomicBool>,
    received: Arc<AtomicBool>,
}

impl Signals {
    pub fn install() -> io::Result<Self> {
        let signals = Self { exits_at_once: Arc::new(true.into()), received: Arc::default() };
        let status = Failure::Interrupted.status().into();
        for signal in heeded() {
            flag::register_conditional_shutdown(signal, status, signals.exits_at_once.clone())?;
            flag::register(signal, signals.received.clone())?;
        }
        // A file that outgrows its limit is then a failed write like any other.
        #[cfg(unix)]
        flag::register(consts::SIGXFSZ, Arc::default())?;
        Ok(signals)
    }

    /// From now on a signal only raises the flag that is returned, unless the user insists.
    pub fn defer(&self) -> Arc<AtomicBool> {
        let (exits_at_once, received) = (self.exits_at_once.clone(), self.received.clone());
        exits_at_once.store(false, Relaxed);
        // Without this thread, insisting would merely have no effect.
        _ = thread::Builder::new().spawn(move || {
            while !received.load(Relaxed) {
                thread::sleep(PATIENCE / 10);
            }
            thread::sleep(PATIENCE);
            exits_at_once.store(true, Relaxed);
        });
        self.received.clone()
    }
}

/// A signal that the parent has had ignored stays so, as `nohup` and a script's background job expect.
#[cfg(unix)]
fn heeded() -> impl Iterator<Item = c_int> {
    [consts::SIGINT, consts::SIGTERM, consts::SIGHUP].into_iter().filter(|&signal| {
        // SAFETY: all zeroes are a valid `sigaction`, and with no new action the call only fills in the old.
        let action = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action
        };
        action.sa_sigaction != libc::SIG_IGN
    })
}

#[cfg(not(unix))]
fn heeded() -> impl Iterator<Item = c_int> {
    [consts::SIGINT, consts::SIGTERM].into_iter()
}
