//! A file that has no name until it is whole.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, TempPath};

/// A long log goes to disk in steps of this size, so that Ctrl-C never waits for all of it.
const MOST_UNSYNCED: usize = 64 << 20;

pub struct Draft {
    file: File,
    unsynced: usize,
    /// Where the system cannot make a file with no name, it has a hidden one.
    hidden: Option<TempPath>,
}

impl Draft {
    /// Starts a file in the folder of `path`. A missing folder is made only when there is something to put in it.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let folder = folder_of(path).ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        if let Ok(file) = nameless::create(folder) {
            return Ok(Self { file, unsynced: 0, hidden: None });
        }
        // Opened by hand, for the permissions of an ordinary new file.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let (file, hidden) = hidden_name().make_in(folder, create)?.into_parts();
        Ok(Self { file, unsynced: 0, hidden: Some(hidden) })
    }

    /// Puts the file at `path` in one step. It takes over the permissions of any file that it replaces.
    pub fn publish(mut self, path: &Path) -> io::Result<()> {
        if let Ok(earlier) = path.metadata() {
            // Some file systems have no permissions.
            _ = self.file.set_permissions(earlier.permissions());
        }
        self.flush()?;
        std::fs::create_dir_all(folder_of(path))?;
        let hidden = match self.hidden {
            Some(hidden) => hidden,
            None => hidden_name().make_in(folder_of(path), |name| nameless::link(&self.file, name))?.into_temp_path(),
        };
        Ok(hidden.persist(path)?)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced > MOST_UNSYNCED {
            self.flush()?;
        }
        self.file.write(bytes).inspect(|written| self.unsynced += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unsynced = 0;
        self.file.sync_data().or_else(|why| if cannot_sync(&why) { Ok(()) } else { Err(why) })
    }
}

/// Some network and virtual file systems have no way to sync. That loses no data, unlike any other failure.
fn cannot_sync(why: &io::Error) -> bool {
    #[cfg(unix)]
    if why.raw_os_error().is_some_and(|code| [libc::ENOTSUP, libc::ENOTTY, libc::EROFS].contains(&code)) {
        return true;
    }
    matches!(why.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn hidden_name() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".sim-").suffix(".tmp");
    builder
}

/// Even a kill leaves nothing behind of such a file.
#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?);
        std::fs::metadata(handle(&file)).map(|_| file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::*;

    pub fn create(_folder: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_still_written() {
        let file = OpenOptions::new().write(true).open("/dev/null").unwrap();
        assert!(file.sync_data().is_err());
        assert!(Draft { file, unsynced: MOST_UNSYNCED + 1, hidden: None }.write_all(b"row").is_ok());
        assert!(![libc::EIO, libc::ENOSPC].into_iter().any(|code| cannot_sync(&io::Error::from_raw_os_error(code))));
    }
}
