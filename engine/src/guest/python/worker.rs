//! A file in its process: the requests that it takes, and why one may fail.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::confine::can_confine;
use super::interpreter::Interpreter;
use super::process::{Death, GRACE, Process};
use super::protocol::{Greeting, Load, Loaded, Raised, Request};
use crate::guest::Remarks;
use crate::{Error, Key, Message, Result, ScriptOptions, message};

pub(super) const CALL: Key = Key::Option("call");
pub(super) const TIME_LIMIT: Key = Key::Option("time_limit");

/// What it takes to start a file in a process, as often as it loses one, and what those have had to say.
pub(super) struct Worker {
    pub options: ScriptOptions,
    pub load: Load,
    pub answers_a_game: u64,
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

    fn is_confined(&self) -> bool {
        !self.options.trust && can_confine()
    }

    fn spawn(&self) -> Result<Process> {
        let python = Interpreter::of(&self.options)?;
        let own_folder = Path::new(&self.load.path).parent().map(PathBuf::from);
        let readable: Vec<PathBuf> = python.files().into_iter().chain(own_folder).chain([".".into()]).collect();
        let started =
            Process::start(python.command(), self.is_confined().then_some(&readable)).map_err(|why| why.to_string());
        let greeted = started
            .and_then(|mut process| process.receive::<Greeting>(GRACE).map(|_| process).map_err(Death::last_line));
        greeted.map_err(|why| Error::in_text(None, message!("Python did not start ({why})", self.confinement())))
    }

    /// The end of a message about an act that may have been blocked.
    fn confinement(&self) -> Message {
        if !self.is_confined() {
            return message!();
        }
        let limits = "A Python file runs confined: it can read its own folder and the current one, writes only temporary files, and has no network";
        message!(". {limits}. If you trust it, set ", Key::Option("trust"))
    }

    pub fn failure(&self, Raised { line, reason, is_denial }: Raised) -> Failure {
        Failure::At { line, reason: if is_denial { message!(reason, self.confinement()) } else { reason.into() } }
    }

    /// Starts a process, and runs the file's top level in it.
    pub fn start(&self) -> Result<(Process, Loaded)> {
        let mut process = self.spawn()?;
        let died = |death| self.explain(&death, "loading");
        let loaded = self.send(&mut process, &Request::Load(&self.load), self.patience()).map_err(died)?;
        let loaded = loaded.map_err(|raised| self.failure(raised))?;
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
