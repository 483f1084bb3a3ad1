//! What a script has to say, kept for the caller to show.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

const MOST_LINES: usize = 50;
const MOST_LETTERS: usize = 200;

/// Something to pass on to the author of a strategy file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// A line that the script printed.
    Printed(String),
    /// How a policy table was understood.
    Reading(String),
    /// The file may not mean what its author thinks.
    Warning(String),
}

/// The first lines that a script printed.
#[derive(Debug, Default)]
pub(super) struct Remarks {
    kept: Mutex<Vec<Remark>>,
    is_full: AtomicBool,
}

impl Remarks {
    pub fn print(&self, text: &str) {
        if self.is_full.load(Relaxed) {
            return;
        }
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        for line in text.lines() {
            if kept.len() < MOST_LINES {
                kept.push(Remark::Printed(line.chars().take(MOST_LETTERS).collect()));
            } else if !self.is_full.swap(true, Relaxed) {
                kept.push(Remark::Printed(format!("… only the first {MOST_LINES} lines are shown")));
            }
        }
    }

    pub fn all(&self) -> Vec<Remark> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
