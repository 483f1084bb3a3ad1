//! A strategy as a request gives it, and as a result names it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::source::Source;
use super::{Applied, BuiltIn, Family, JeopardyName, TileName};
use crate::{Result, jeopardy, tiles};

/// A strategy in a request. Any text converts to [`Contender::Named`].
#[derive(Clone)]
#[non_exhaustive]
pub enum Contender {
    /// A built-in name, or the path or name of a file. A comparison also takes a folder, or a range
    /// such as `hold-at-15..25`.
    Named(String),
    /// The caller's own strategy for a tile game, with its label.
    Tiles(String, Arc<dyn tiles::Strategy + Send>),
    /// The caller's own strategy for a jeopardy game, with its label.
    Jeopardy(String, Arc<dyn jeopardy::Strategy + Send>),
}

impl Contender {
    /// The caller's own strategy for a tile game.
    pub fn tiles(label: impl Into<String>, strategy: impl tiles::Strategy + Send + 'static) -> Self {
        Self::Tiles(label.into(), Arc::new(strategy))
    }

    /// The caller's own strategy for a jeopardy game.
    pub fn jeopardy(label: impl Into<String>, strategy: impl jeopardy::Strategy + Send + 'static) -> Self {
        Self::Jeopardy(label.into(), Arc::new(strategy))
    }

    /// The name or label, as it was given.
    pub(crate) fn text(&self) -> &str {
        let (Self::Named(text) | Self::Tiles(text, _) | Self::Jeopardy(text, _)) = self;
        text
    }

    /// The files that loading it would read.
    pub(crate) fn files(&self, family: Family) -> Vec<PathBuf> {
        let file = || self.unless_built_in(family).and_then(Source::locate).into_iter().collect();
        self.folder(family).map_or_else(file, Result::unwrap_or_default)
    }

    /// The strategy files in it, if it names a folder and nothing else.
    pub(crate) fn folder(&self, family: Family) -> Option<Result<Vec<PathBuf>>> {
        let text = self.unless_built_in(family).filter(|text| Path::new(text).is_dir())?;
        Source::locate(text).is_none_or(|found| found.is_dir()).then(|| Source::all_in(Path::new(text)))
    }

    fn unless_built_in(&self, family: Family) -> Option<&str> {
        let Self::Named(text) = self else { return None };
        let name = text.trim().to_lowercase();
        let is_built_in = match family {
            Family::Tiles => matches!(TileName::parse(&name), Some(Ok(_))),
            Family::Jeopardy => matches!(JeopardyName::parse(&name), Some(Ok(_))),
        };
        (!is_built_in).then_some(text)
    }
}

impl From<&str> for Contender {
    fn from(name: &str) -> Self {
        Self::Named(name.into())
    }
}

impl From<String> for Contender {
    fn from(name: String) -> Self {
        Self::Named(name)
    }
}

impl fmt::Debug for Contender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Contender").field(&self.text()).finish()
    }
}

/// A strategy as results name it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Its name. A file's ends in a hash, which tells an edited file from the original.
    pub label: String,
    /// The number of a strategy such as `hold-at-20`.
    pub dial: Option<(Dial, u32)>,
    /// What names it on the command line.
    pub(crate) typed: String,
    /// The options that bear on how its file plays.
    pub(crate) applied: Vec<Applied>,
}

/// A kind of strategy that is set by one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dial {
    /// `hold-at-N`.
    HoldAt,
    /// `roll-N`.
    Roll,
}

impl Dial {
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::HoldAt => "hold-at-",
            Self::Roll => "roll-",
        }
    }
}
