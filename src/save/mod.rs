//! Saving results so that nothing is lost. Every front end that writes files does so through [`Files`].
//!
//! Each path is checked before the work, and none may be an input, another output or someone's work. A file appears only when it is
//! whole, a result that was cut short replaces nothing, and a write that fails costs no other.

mod destination;
mod draft;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::destination::{Destination, Extent, Target};
use self::draft::folder_of;
use crate::family::EachGame;
use crate::load::stored::Stored;
use crate::report::Report;
use crate::report::log::Log;
use crate::report::output::Output;
use crate::{Error, Key, Message, Notice, Result, Task, Watcher, message};

const RESULTS: &str = "results";

/// The outputs of one request.
pub struct Files {
    /// Inputs and outputs, each with what uses it.
    taken: Vec<(Target, Message)>,
    open: Vec<(Output, Destination)>,
    /// How the writing of the log went, once the games have been played into it.
    logged: Option<io::Result<()>>,
    /// Whether a card may replace a script that is not one.
    pub force: bool,
}

/// What came of saving.
#[derive(Debug, Default)]
pub struct Saved {
    /// Each file that was written.
    pub written: Vec<(Output, PathBuf)>,
    /// Each that could not be.
    pub failures: Vec<Error>,
    /// Whether the reader of a pipe left before its end, as `head` does.
    pub is_unheard: bool,
}

impl Files {
    /// No output yet, for a request that reads these files.
    pub fn new(inputs: Vec<PathBuf>) -> Self {
        let input = |path: PathBuf| {
            let is_game = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
            (Target::File(path), message!(if is_game { "the game" } else { "a strategy" }, " of this run"))
        };
        let taken = inputs.into_iter().filter_map(|path| path.canonicalize().ok()).map(input).collect();
        Self { taken, open: Vec::new(), logged: None, force: false }
    }

    /// Keeps outputs away from standard output, which is `what` already.
    pub fn reserve_standard_output(&mut self, what: Message) {
        self.taken.push((Target::StandardOutput, what));
    }

    /// Opens an output. The path `-` is standard output.
    pub fn claim(&mut self, output: Output, path: &Path) -> Result<()> {
        let refusal = |reason: Message| Error::setting(reason).about(output.key());
        let unwritable = |why| refusal(format!("cannot write {}: {why}", path.display()).into());

        // The results folder need not exist yet: it is made along with its first file.
        let target = if folder_of(path) == Path::new(RESULTS) && Path::new(RESULTS).symlink_metadata().is_err() {
            Target::File(Path::new(".").canonicalize().map_err(unwritable)?.join(path))
        } else {
            Target::of(path).map_err(unwritable)?
        };
        if let Some((_, user)) = self.taken.iter().find(|(taken, _)| target.clashes_with(taken)) {
            let shown = if target == Target::StandardOutput { "standard output".as_ref() } else { path }.display();
            return Err(refusal(message!("{shown} is also ", user.clone(), "; choose another file")));
        }
        if let Target::File(file) = &target {
            self.check_replacing(output, file, path).map_err(refusal)?;
            output.check_name(path)?;
        }
        self.taken.push((target.clone(), message!("where ", output.key(), " goes")));
        self.open.push((output, Destination::open(path, target).map_err(unwritable)?));
        Ok(())
    }

    fn check_replacing(&self, output: Output, file: &Path, typed: &Path) -> Result<(), Message> {
        let what = match (Stored::at(file), output) {
            (Stored::Card, Output::Script)
            | (Stored::Table | Stored::Values, Output::Policy)
            | (Stored::Values, Output::Values) => return Ok(()),
            (Stored::Script | Stored::Other, Output::Script) if self.force || !file.exists() => return Ok(()),
            (Stored::Script | Stored::Other, Output::Script) => {
                let fact = format!("{} is not a card as sim wrote it", typed.display());
                return Err(message!("{fact}; choose another file, or set ", Key::Option("force"), " to replace it"));
            }
            (Stored::Result | Stored::Other, _) => return Ok(()),
            (Stored::Script | Stored::Card, _) => "is a script",
            (Stored::GameFile, _) => "is a game file",
            (Stored::Table | Stored::Values, _) => "may be a policy table",
        };
        Err(format!("{} {what}, which this result may not replace; choose another file", typed.display()).into())
    }

    /// Sends the CSV to this name in the results folder. A later call changes the name.
    pub fn name_csv(&mut self, name: &str) -> Result<()> {
        match self.destination(Output::Csv) {
            Some(csv) => csv.rename(name),
            None => self.claim(Output::Csv, &Path::new(RESULTS).join(name))?,
        }
        Ok(())
    }

    /// Whether any output goes to standard output.
    pub fn takes_standard_output(&self) -> bool {
        self.open.iter().any(|(_, destination)| destination.is_standard_output())
    }

    /// Plays a simulation's games, into the log if there is one.
    ///
    /// A failed write stops the games, so that the rest is saved at once. If the log's reader has only left, the games
    /// go on for the other outputs, unless the log `is_all` that is wanted.
    pub fn play<T>(
        &mut self,
        is_all: bool,
        watcher: &dyn Watcher,
        play: impl FnOnce(&dyn Watcher, Option<EachGame>) -> Result<T>,
    ) -> Result<T> {
        let Some(destination) = self.destination(Output::Log) else { return play(watcher, None) };
        let ends_with_its_reader = is_all && destination.is_standard_output();
        let watcher = UntilFailure { watcher, has_failed: false.into() };
        let mut log = Log::new(destination);
        let mut written = Ok(());
        let played = play(
            &watcher,
            Some(&mut |game, end| {
                if written.is_ok() {
                    written = log.add(game, &end);
                    match written.as_ref().map_err(io::Error::kind) {
                        Err(left @ io::ErrorKind::BrokenPipe) if ends_with_its_reader => {
                            return Err(Error::Io(left.into()));
                        }
                        Ok(()) | Err(io::ErrorKind::BrokenPipe) => {}
                        Err(_) => watcher.has_failed.store(true, Relaxed),
                    }
                }
                Ok(())
            }),
        );
        self.logged = Some(written.and_then(|()| log.finish()));
        played
    }

    /// Writes every output. It is an error if the watcher stops that, or if a table cannot be made.
    pub fn save(mut self, result: &dyn Report, watcher: &dyn Watcher) -> Result<Saved> {
        let extent = if result.notices().iter().any(Notice::is_interruption) { Extent::Partial } else { Extent::Whole };
        let mut saved = Saved::default();
        self.open.sort_by_key(|&(output, _)| output);
        for (output, mut destination) in self.open {
            let path = destination.path.clone();
            let filled = match self.logged.take_if(|_| output == Output::Log) {
                Some(logged) => logged.map_err(Error::from),
                None => output.write(result, &path, &mut UntilStopped { out: &mut destination, watcher }, watcher),
            };
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            if destination.is_unheard {
                saved.is_unheard = true;
                continue;
            }
            let subject = format!("cannot write {}", destination.path.display());
            let is_file = !destination.is_standard_output();
            match filled.and_then(|()| Ok(destination.finish(extent)?)) {
                Ok(path) if is_file => saved.written.push((output, path)),
                Ok(_) => {}
                Err(error) => match error.root() {
                    Error::Io(_) => saved.failures.push(error.about(subject)),
                    _ if output.is_picture() => saved.failures.push(error.about(output.key())),
                    _ => return Err(error.about(output.key())),
                },
            }
        }
        Ok(saved)
    }

    fn destination(&mut self, output: Output) -> Option<&mut Destination> {
        self.open.iter_mut().find(|(open, _)| *open == output).map(|(_, destination)| destination)
    }
}

/// Fails once the watcher says to stop, which ends even a writer that does not look.
struct UntilStopped<'a> {
    out: &'a mut dyn Write,
    watcher: &'a dyn Watcher,
}

impl Write for UntilStopped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.watcher.should_stop() { Err(io::Error::other(Error::Stopped)) } else { self.out.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

struct UntilFailure<'a> {
    watcher: &'a dyn Watcher,
    has_failed: AtomicBool,
}

impl Watcher for UntilFailure<'_> {
    fn begin(&self, task: Task) {
        self.watcher.begin(task);
    }

    fn progress(&self, done: u64, total: u64) {
        self.watcher.progress(done, total);
    }

    fn should_stop(&self) -> bool {
        self.has_failed.load(Relaxed) || self.watcher.should_stop()
    }
}
