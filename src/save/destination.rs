//! Where one output goes: a file, a pipe or device, or standard output.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::draft::{Draft, folder_of};

/// What an output or input really is, however its path is spelt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    StandardOutput,
    /// With all links followed.
    File(PathBuf),
    Stream(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> io::Result<Self> {
        let is_descriptor =
            path == Path::new("/dev/stderr") || path.starts_with("/dev/fd") || path.starts_with("/proc");
        match path.metadata() {
            _ if path == Path::new("-") || path == Path::new("/dev/stdout") => Ok(Self::StandardOutput),
            Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
            Ok(found) if is_standard_output(&found) => Ok(Self::StandardOutput),
            Ok(found) if is_descriptor || !found.is_file() => {
                Ok(Self::Stream(path.canonicalize().unwrap_or(path.into())))
            }
            Ok(_) => path.canonicalize().map(Self::File),
            Err(why) if why.kind() != io::ErrorKind::NotFound => Err(why),
            Err(_) => match (path.read_link(), path.file_name()) {
                (Ok(target), _) => Self::of(&folder_of(path).join(target)),
                (_, Some(name)) if !path.to_string_lossy().ends_with(std::path::is_separator) => {
                    let no_folder = |_| io::Error::other(format!("there is no folder {}", folder_of(path).display()));
                    Ok(Self::File(folder_of(path).canonicalize().map_err(no_folder)?.join(name)))
                }
                _ => Err(io::Error::other("it is not the name of a file")),
            },
        }
    }

    /// Whether writing to one would harm the other.
    pub fn clashes_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Stream(path), _) if path == Path::new("/dev/null") => false,
            (Self::File(a), Self::File(b)) => {
                a == b || matches!((a.metadata(), b.metadata()), (Ok(a), Ok(b)) if is_same(&a, &b))
            }
            _ => self == other,
        }
    }
}

#[cfg(unix)]
fn is_same(a: &Metadata, b: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}

/// A terminal or /dev/null can be shared, so neither counts.
#[cfg(unix)]
fn is_standard_output(found: &Metadata) -> bool {
    use std::os::{fd::AsFd, unix::fs::FileTypeExt};
    let output = io::stdout().as_fd().try_clone_to_owned().and_then(|output| File::from(output).metadata());
    !found.file_type().is_char_device() && output.is_ok_and(|output| is_same(found, &output))
}

#[cfg(not(unix))]
fn is_same(_: &Metadata, _: &Metadata) -> bool {
    false
}

#[cfg(not(unix))]
fn is_standard_output(_: &Metadata) -> bool {
    false
}

/// Whether a result covers all the games that were asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Whole,
    Partial,
}

/// An output that is open for writing. A file appears only when it is finished.
pub struct Destination {
    /// As the user knows it.
    pub path: PathBuf,
    /// Whether its reader has left. A CSV writer passes that on as an error of another kind.
    pub is_unheard: bool,
    sink: Sink,
}

enum Sink {
    StandardOutput,
    File { draft: Draft, target: PathBuf },
    Stream(File),
}

impl Destination {
    pub fn open(path: &Path, target: Target) -> io::Result<Self> {
        let sink = match target {
            Target::StandardOutput => Sink::StandardOutput,
            Target::Stream(_) => Sink::Stream(OpenOptions::new().append(true).open(path)?),
            // Replacing a file needs no right to write to it, but its owner would expect that.
            Target::File(target) if fs::metadata(&target).is_ok_and(|found| found.permissions().readonly()) => {
                return Err(io::Error::other("it is read-only"));
            }
            Target::File(target) => Sink::File { draft: Draft::beside(&target)?, target },
        };
        Ok(Self { path: path.into(), is_unheard: false, sink })
    }

    pub fn is_standard_output(&self) -> bool {
        matches!(self.sink, Sink::StandardOutput)
    }

    /// Gives a file another name in the same folder.
    pub fn rename(&mut self, name: impl AsRef<std::ffi::OsStr>) {
        if let Sink::File { target, .. } = &mut self.sink {
            target.set_file_name(&name);
            self.path = if self.path.is_symlink() { target.clone() } else { self.path.with_file_name(name) };
        }
    }

    /// Returns the path written. A partial result never replaces a file.
    pub fn finish(mut self, extent: Extent) -> io::Result<PathBuf> {
        if let (Sink::File { target, .. }, Extent::Partial) = (&self.sink, extent)
            && target.exists()
        {
            self.rename(free_partial_name(target));
        }
        if let Sink::File { draft, target } = self.sink {
            draft.publish(&target)?;
        }
        Ok(self.path)
    }
}

/// NAME.partial.csv, or else NAME.partial.2.csv and so on.
fn free_partial_name(taken: &Path) -> std::ffi::OsString {
    let mut names = (1..).map(|number| {
        let mut name = taken.file_stem().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".partial.".into() } else { format!(".partial.{number}.") });
        name.push(taken.extension().unwrap_or("csv".as_ref()));
        name
    });
    names.find(|name| taken.with_file_name(name).symlink_metadata().is_err()).unwrap_or_default()
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.sink {
            Sink::StandardOutput => {
                io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()).map(|()| bytes.len())
            }
            Sink::File { draft, .. } => draft.write(bytes),
            Sink::Stream(file) => file.write(bytes),
        };
        self.is_unheard |= written.as_ref().is_err_and(|why| why.kind() == io::ErrorKind::BrokenPipe);
        written
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
