//! A file that has only a hidden name until it is whole.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A long log goes to disk in steps of this size, so that Ctrl-C never waits for all of it.
const MOST_UNSYNCED: usize = 64 << 20;

pub struct Draft {
    folder: PathBuf,
    /// It is made at the first write, so that work which is cut off before then leaves nothing behind.
    file: Option<NamedTempFile>,
    unsynced: usize,
}

impl Draft {
    /// Checks that a file can be made beside `path`. A missing folder is made only when there is something to put in it.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let folder = folder_of(path).ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        hidden_file(folder)?;
        Ok(Self { folder: folder.into(), file: None, unsynced: 0 })
    }

    /// Puts the file at `path` in one step. It takes over the permissions of any file that it replaces.
    pub fn publish(mut self, path: &Path) -> io::Result<()> {
        self.flush()?;
        let file = self.take_file()?;
        if let Ok(earlier) = path.metadata() {
            // Some file systems have no permissions.
            _ = file.as_file().set_permissions(earlier.permissions());
        }
        std::fs::create_dir_all(folder_of(path))?;
        file.persist(path)?;
        Ok(())
    }

    fn take_file(&mut self) -> io::Result<NamedTempFile> {
        self.file.take().map_or_else(|| hidden_file(&self.folder), Ok)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced > MOST_UNSYNCED {
            self.flush()?;
        }
        let file = self.take_file()?;
        let written = self.file.insert(file).as_file().write(bytes)?;
        self.unsynced += written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unsynced = 0;
        match self.file.as_ref().map(|file| file.as_file().sync_data()) {
            // Some file systems have no way to sync, which loses no data.
            Some(Err(why)) if !matches!(why.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => {
                Err(why)
            }
            _ => Ok(()),
        }
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// It has the permissions of an ordinary new file.
fn hidden_file(folder: &Path) -> io::Result<NamedTempFile> {
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".sim-").suffix(".tmp").make_in(folder, create)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_synced_is_still_written() {
        let device = OpenOptions::new().write(true).open("/dev/null").unwrap();
        assert!(device.sync_data().is_err());
        let file = NamedTempFile::from_parts(device, NamedTempFile::new().unwrap().into_temp_path());
        assert!(Draft { folder: ".".into(), file: Some(file), unsynced: MOST_UNSYNCED + 1 }.write_all(b"row").is_ok());
    }
}
