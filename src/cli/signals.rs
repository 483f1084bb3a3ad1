//! Ctrl-C and its kin.

use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use signal_hook::{consts, flag};

pub const INTERRUPTED: u8 = 130;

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
        for signal in [consts::SIGINT, consts::SIGTERM].into_iter().chain(hang_up()) {
            flag::register_conditional_shutdown(signal, INTERRUPTED.into(), signals.exits_at_once.clone())?;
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

/// SIGHUP, unless `nohup` has had it ignored.
#[cfg(unix)]
fn hang_up() -> Option<c_int> {
    // SAFETY: all zeroes are a valid `sigaction`, and with no new action the call only fills in the old.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(consts::SIGHUP, std::ptr::null(), &mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(consts::SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}
