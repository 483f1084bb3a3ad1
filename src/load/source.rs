//! Finding and reading scripts and policy tables.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Family;
use crate::words::{fingerprint, printable};
use crate::{Error, Result};

const FOLDER: &str = "strategies";

/// Room for a row for every total in the largest Pig that a table may cover.
const MOST_BYTES: u64 = 256 << 20;

/// The examples come with the program, so that their names work in any folder.
const EXAMPLES: [(&str, &str); 3] = [
    ("keep-pace.rhai", include_str!("../../strategies/keep-pace.rhai")),
    ("sprint.rhai", include_str!("../../strategies/sprint.rhai")),
    ("stay-alive.rhai", include_str!("../../strategies/stay-alive.rhai")),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Script,
    Table,
}

impl Kind {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "rhai" => Some(Self::Script),
            "csv" | "tsv" => Some(Self::Table),
            _ => None,
        }
    }
}

/// A strategy that is kept in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub kind: Kind,
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
}

impl Source {
    /// Takes `text` as a path, then as a name in the folder, then as an example's name.
    pub fn find(text: &str) -> Result<Option<Self>> {
        if let Some(path) = Self::locate(text) {
            return Self::read(&path).map(Some);
        }
        match Self::examples().find(|example| example.path == in_folder(text)[0]) {
            None if Kind::of(text.as_ref()).is_some() => {
                Err(Error::Name(format!("there is no file `{}`", printable(text))))
            }
            example => Ok(example),
        }
    }

    /// The file that `text` names, without reading it.
    pub fn locate(text: &str) -> Option<PathBuf> {
        let typed = Path::new(text);
        if Kind::of(typed).is_some() && typed.symlink_metadata().is_ok() {
            return Some(typed.into());
        }
        in_folder(text).into_iter().find(|path| path.is_file())
    }

    /// All that can be named without a path.
    pub fn known() -> Vec<Self> {
        let paths = fs::read_dir(FOLDER).into_iter().flatten().flatten().map(|entry| entry.path());
        let in_folder = paths.filter(|path| path.is_file()).filter_map(|path| match Kind::of(&path)? {
            Kind::Script => Self::read(&path).ok(),
            // A table may be large, and says nothing about itself.
            Kind::Table => Some(Self { kind: Kind::Table, path, bytes: Cow::default() }),
        });
        let mut known: Vec<Self> = in_folder.chain(Self::examples()).collect();
        known.sort_by_key(|source| (source.name(), source.kind == Kind::Table));
        known.dedup_by_key(|source| source.name());
        known
    }

    fn examples() -> impl Iterator<Item = Self> {
        let example = |(name, text): (&str, &'static str)| Self {
            kind: Kind::Script,
            path: Path::new(FOLDER).join(name),
            bytes: text.as_bytes().into(),
        };
        EXAMPLES.into_iter().map(example)
    }

    fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        let failed = |why| Error::Io(why).about(format!("cannot read {}", path.display()));
        File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes)).map_err(failed)?;
        if bytes.len() as u64 > MOST_BYTES {
            let limits = "a script may have 1 MiB, and a policy table 256 MiB";
            return Err(Error::TooLarge(format!("{} is too large: {limits}", path.display())));
        }
        Ok(Self { kind: Kind::of(path).unwrap_or(Kind::Table), path: path.into(), bytes: bytes.into() })
    }

    pub fn name(&self) -> String {
        printable(&self.path.file_stem().unwrap_or_default().to_string_lossy())
    }

    /// The name, and a hash that tells an edited file from the original.
    pub fn label(&self) -> String {
        format!("{}@{}", self.name(), &fingerprint(&self.bytes)[..8])
    }

    /// The comment on a script's first line.
    pub fn description(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes);
        let comment = text.trim_start_matches('\u{feff}').lines().next().and_then(|line| line.strip_prefix("//"));
        let plain = if self.kind == Kind::Script { "A script" } else { "A policy table" };
        printable(comment.map_or(plain, |comment| comment.trim().trim_end_matches('.')))
    }

    /// The family whose function a script has, where that is plain to see.
    pub fn family(&self) -> Option<Family> {
        let text = String::from_utf8_lossy(&self.bytes);
        match (text.contains("fn choose("), text.contains("fn hold(")) {
            (true, false) => Some(Family::Tiles),
            (false, true) => Some(Family::Jeopardy),
            _ => None,
        }
    }
}

/// The files in the folder that `text` could stand for.
fn in_folder(text: &str) -> Vec<PathBuf> {
    let endings: &[&str] = if Kind::of(text.as_ref()).is_some() { &[""] } else { &[".rhai", ".csv"] };
    endings.iter().map(|ending| Path::new(FOLDER).join(format!("{text}{ending}"))).collect()
}
