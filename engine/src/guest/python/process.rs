//! One Python process, and the pipes to it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::confine::{self, OwnFolder};
use super::protocol::{Reply, Request, Timed};
use crate::Result;

/// How long the process gets to start, and beyond its own deadline to end itself.
pub(super) const GRACE: Duration = Duration::from_secs(20);
const LAST_WORDS: usize = 16_384;
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub(super) struct Process {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
    /// The end of its standard error, sent when that closes.
    last_words: Receiver<String>,
    /// Once it has, its number may be another process's.
    has_ended: bool,
    _own_folder: Option<OwnFolder>,
}

/// How a process ended without a proper reply.
pub(super) struct Death {
    pub status: String,
    pub last_words: String,
}

impl Death {
    pub fn last_line(self) -> String {
        self.last_words.lines().last().map_or(self.status, str::to_owned)
    }
}

impl Process {
    /// With paths that are `readable`, it is confined to those.
    pub fn start(mut command: Command, readable: Option<&[PathBuf]>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, it is spared a Ctrl-C, and can be ended together with whatever it starts.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        let (mut child, own_folder) = match readable {
            Some(readable) => confine::spawn(&mut command, readable).map(|(child, folder)| (child, Some(folder)))?,
            None => (command.spawn()?, None),
        };
        let (Some(requests), Some(out), Some(err)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let (reply, replies) = mpsc::channel();
        let (words, last_words) = mpsc::channel();
        let process = Self { child, requests, replies, last_words, has_ended: false, _own_folder: own_folder };
        let lines = BufReader::new(out).lines().map_while(io::Result::ok);
        // A start-up file or a wrapper may print before the worker takes over.
        thread::Builder::new()
            .spawn(move || lines.filter(|line| line.starts_with('{')).try_for_each(|line| reply.send(line)))?;
        thread::Builder::new().spawn(move || words.send(tail(err)))?;
        Ok(process)
    }

    /// Sends a request, which the process must answer in the time `allowed`.
    pub fn exchange<T: DeserializeOwned>(&mut self, request: &Request, allowed: Duration) -> Result<Reply<T>, Death> {
        let timed = Timed { request, seconds: allowed.as_secs_f64().clamp(0.001, 1e6) };
        let line = serde_json::to_string(&timed).map_err(|why| self.garbled(&why))?;
        // A failed write means that it has ended, which `receive` finds out.
        _ = self.requests.write_all((line + "\n").as_bytes());
        self.receive(allowed.saturating_add(GRACE))
    }

    pub fn receive<T: DeserializeOwned>(&mut self, patience: Duration) -> Result<T, Death> {
        let Ok(line) = self.replies.recv_timeout(patience) else {
            // Its pipes close just before it ends, and killing it then would hide its own status.
            let last_words = self.last_words.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
            return Err(Death { status: self.end(), last_words });
        };
        serde_json::from_str(&line).map_err(|why| self.garbled(&why))
    }

    fn garbled(&mut self, why: &serde_json::Error) -> Death {
        self.end();
        Death { status: format!("a garbled exchange: {why}"), last_words: String::new() }
    }

    fn end(&mut self) -> String {
        if !std::mem::replace(&mut self.has_ended, true) {
            #[cfg(unix)]
            // SAFETY: this takes no pointer, and the group is the one that `start` made.
            unsafe {
                libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL);
            }
            _ = self.child.kill();
        }
        self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

fn tail(mut stream: impl Read) -> String {
    let mut kept = Vec::new();
    let mut buffer = [0; 4096];
    while let Ok(count @ 1..) = stream.read(&mut buffer) {
        kept.extend(&buffer[..count]);
        kept.drain(..kept.len().saturating_sub(LAST_WORDS));
    }
    String::from_utf8_lossy(&kept).into_owned()
}
