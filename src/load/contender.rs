//! A strategy as a request gives it.

use std::fmt;
use std::sync::Arc;

use crate::{jeopardy, tiles};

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
