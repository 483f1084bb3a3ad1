//! What is kept of a strategy once it has played.

use std::fmt;
use std::path::PathBuf;

/// A strategy as results name it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Its name. A file's ends in a hash, which tells an edited file from the original.
    pub label: String,
    /// What people are shown: the label without any hash, unless that is needed to tell it from another.
    pub(crate) name: String,
    /// The file that it was read from.
    pub(crate) file: Option<PathBuf>,
    /// Which built-in strategy it is.
    pub(crate) built_in: Option<&'static str>,
    /// The number of a strategy such as `hold-at-20`.
    pub(crate) parameter: Option<(Parameter, u32)>,
    /// What names it on the command line.
    pub(crate) typed: String,
    /// Whether that finds it, which it does not for a caller's own strategy.
    pub(crate) can_be_typed: bool,
    /// The options that bear on how its file plays.
    pub(crate) applied: Vec<Applied>,
    /// Those of them that its label's hash stands for.
    pub(crate) hashed: Vec<Applied>,
}

impl fmt::Display for Entry {
    /// Writes its name for people.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl Entry {
    /// Gives their hashes back to any that have one name and different labels.
    pub(crate) fn tell_apart<'a>(entries: impl IntoIterator<Item = &'a mut Self>) {
        let mut entries: Vec<&mut Self> = entries.into_iter().collect();
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        for namesakes in entries.chunk_by_mut(|a, b| a.name == b.name) {
            if namesakes.iter().any(|entry| entry.label != namesakes[0].label) {
                namesakes.iter_mut().for_each(|entry| entry.name = entry.label.clone());
            }
        }
    }

    /// Whether it is the built-in strategy with this name.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.built_in == Some(name)
    }
}

/// An option that changed how one file plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Applied {
    pub key: &'static str,
    /// Empty for a switch.
    pub value: String,
}

/// The number in a name such as `hold-at-20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Parameter {
    /// What it stands for, on the axis of a picture.
    pub meaning: &'static str,
    pub most: u32,
}
