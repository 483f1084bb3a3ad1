//! A file in its process: the requests that it takes, and why one may fail.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::process::{Death, Process};
use super::protocol::{Load, Loaded, Raised, Request};
use crate::guest::Remarks;
use crate::{Error, Key, Message, Result, ScriptOptions, message};

pub(super) const CALL: Key = Key::Option("call");
pub(super) const TIME_LIMIT: Key = Key::Option("time_limit");

/// What it takes to start a file in a process, as often as it loses one, and what those have had to say.
pub(super) struct Worker {
    pub options: ScriptOptions,
    pub load: Load,
    pub remarks: Remarks,
    pub imports: Mutex<String>,
}

/// Why there is no answer.
#[derive(Clone, Debug)]
pub(super) enum Failure {
    At {
        line: Option<u64>,
        reason: Message,
    },
    /// The file as a whole is of no use, so that no table may be written around the gap.
    Unfit(Message),
}

impl From<Raised> for Failure {
    fn from(Raised { line, reason }: Raised) -> Self {
        Self::At { line, reason: reason.into() }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::At { line, reason } => Self::in_text(line, reason),
            Failure::Unfit(reason) => Self::too_large(reason),
        }
    }
}

impl Worker {
    /// How long loading, or any one answer, may take.
    pub fn patience(&self) -> Duration {
        self.options.time_limit / 3
    }

    /// Starts a process, and runs the file's top level in it.
    pub fn start(&self) -> Result<(Process, Loaded)> {
        let mut process = Process::start(&self.options)?;
        let died = |death| self.explain(&death, "loading");
        let loaded = self.send(&mut process, &Request::Load(&self.load), self.patience()).map_err(died)?;
        let loaded = loaded.map_err(Failure::from)?;
        if let Some(expression) = &self.options.call {
            let called = self.send::<()>(&mut process, &Request::Call { expression }, self.patience()).map_err(died)?;
            called.map_err(|raised| {
                Error::in_text(None, message!(CALL, " must be a Python expression: ", raised.reason))
            })?;
        }
        Ok((process, loaded))
    }

    /// Makes one exchange, and keeps what any reply may carry.
    pub fn send<T: DeserializeOwned>(
        &self,
        process: &mut Process,
        request: &Request,
        allowed: Duration,
    ) -> Result<Result<T, Raised>, Death> {
        let reply = process.exchange(request, allowed)?;
        self.remarks.print(&reply.printed);
        *self.imports.lock().unwrap_or_else(PoisonError::into_inner) = reply.imports;
        Ok(reply.outcome)
    }

    /// Reads the traceback that Python's `faulthandler` leaves, innermost call first.
    pub fn explain(&self, Death { status, last_words }: &Death, work: &str) -> Failure {
        // It writes other than ASCII as escapes, so the file is known by its ending.
        let ending = self.load.path.rsplit(|letter: char| !letter.is_ascii()).next().unwrap_or_default();
        let line = last_words
            .split(&format!("{ending}\", line "))
            .nth(1)
            .and_then(|rest| rest.split(' ').next()?.parse().ok());
        let reason = if last_words.contains("Timeout (") {
            let seconds = self.patience().as_secs_f64();
            message!("{work} took more than {seconds:.1} s: is there an endless loop? If not, raise ", TIME_LIMIT)
        } else {
            message!("Python crashed ({status})")
        };
        Failure::At { line, reason }
    }
}
