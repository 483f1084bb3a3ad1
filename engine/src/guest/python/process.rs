//! One Python process that runs `worker.py`, and the pipes to it.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::protocol::{Greeting, Reply, Request, Timed};
use crate::{Error, Key, Result, ScriptOptions, message};

/// Any Python can run this far. It takes the working folder off the path, where a `random.py` would
/// otherwise be run unasked, and then runs its argument.
const BOOT: &str = "import sys
if sys.version_info < (3, 9): sys.exit('it is Python %d.%d' % sys.version_info[:2])
sys.path[:] = [folder for folder in sys.path if folder]
exec(compile(sys.argv[1], '<sim>', 'exec'))";

const USUAL_NAMES: [&str; 2] = if cfg!(windows) { ["py", "python"] } else { ["python3", "python"] };

/// How long the process gets to start, and beyond its own deadline to end itself.
const GRACE: Duration = Duration::from_secs(20);
const LAST_WORDS: usize = 16_384;

pub(super) struct Process {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
    /// The end of its standard error, sent when that closes.
    last_words: Receiver<String>,
    /// Once it has, its number may be another process's.
    has_ended: bool,
}

/// How a process ended without a proper reply.
pub(super) struct Death {
    pub status: String,
    pub last_words: String,
}

impl Process {
    pub fn start(options: &ScriptOptions) -> Result<Self> {
        let names = match options.found_python.get().or(options.python.as_ref()) {
            Some(chosen) => vec![chosen.as_os_str()],
            None => USUAL_NAMES.map(OsStr::new).to_vec(),
        };
        let mut failures = Vec::new();
        for name in names {
            let greeted = Self::spawn(name).map_err(|error| error.to_string()).and_then(|mut process| {
                let last_line = |death: Death| death.last_words.lines().last().map_or(death.status, str::to_owned);
                Ok((process.receive::<Greeting>(GRACE).map_err(last_line)?, process))
            });
            match greeted {
                Ok((greeting, process)) => {
                    let found = greeting.python.as_deref().filter(|path| !path.is_empty());
                    options.found_python.get_or_init(|| found.map_or(name, OsStr::new).into());
                    return Ok(process);
                }
                Err(why) => failures.push(format!("{} did not start ({why})", name.display())),
            }
        }
        let failures = failures.join(", and ");
        let reason = format!("a .py file needs Python 3.9 or later, but {failures}: name one with ");
        Err(Error::setting(message!(reason, Key::Option("python"))))
    }

    fn spawn(program: &OsStr) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(["-B", "-c", BOOT, include_str!("worker.py")]);
        // The order of a set must not differ from run to run.
        command.env("PYTHONHASHSEED", "0").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, it can be ended together with whatever it starts.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let (Some(requests), Some(out), Some(err)) = (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three are piped")
        };
        let (reply, replies) = mpsc::channel();
        let (words, last_words) = mpsc::channel();
        let process = Self { child, requests, replies, last_words, has_ended: false };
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

    fn receive<T: DeserializeOwned>(&mut self, patience: Duration) -> Result<T, Death> {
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
            // SAFETY: this takes no pointer, and the group is the one that `spawn` made.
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
