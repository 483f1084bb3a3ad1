//! A strategy as a request gives it.

use std::fmt;
use std::sync::Arc;

use crate::guest::Guest;
use crate::{jeopardy, scorecard, tiles};

/// A strategy in a request. Any text converts to [`Contender::Named`].
#[derive(Clone)]
#[non_exhaustive]
pub enum Contender {
    /// A built-in name, or the path or name of a file. A comparison also takes a folder, or a range
    /// such as `hold-at-15..25`.
    Named(String),
    /// What a strategy file would hold, with the name that it would have. The name's ending tells the language.
    Text(String, Arc<[u8]>),
    /// A program in a language that the caller runs.
    Guest {
        /// Its name in results.
        label: String,
        /// What answers for it.
        guest: Arc<dyn Guest>,
        /// Whether it is asked even where it has won.
        as_written: bool,
    },
    /// The caller's own strategy for a tile game, with its label.
    Tiles(String, Arc<dyn tiles::Strategy + Send>),
    /// The caller's own strategy for a jeopardy game, with its label.
    Jeopardy(String, Arc<dyn jeopardy::Strategy + Send>),
    /// The caller's own strategy for a scorecard game, with its label.
    Scorecard(String, Arc<dyn scorecard::Strategy>),
}

impl Contender {
    /// A script or a policy table that is in no file.
    ///
    /// ```
    /// # #[cfg(feature = "script")] {
    /// use sim::load::{Contender, Game};
    ///
    /// let mut solve = sim::study::Solve::new(Game::find("pig")?);
    /// solve.strategy = Some(Contender::text("mine.rhai", "fn hold(turn) { turn.total >= 20 }"));
    /// assert!(solve.run(&())?.summary.strategy.label.starts_with("mine@"));
    /// # }
    /// # Ok::<(), sim::Error>(())
    /// ```
    pub fn text(file_name: impl Into<String>, text: impl AsRef<[u8]>) -> Self {
        Self::Text(file_name.into(), text.as_ref().into())
    }

    /// The caller's own strategy for a tile game.
    pub fn tiles(label: impl Into<String>, strategy: impl tiles::Strategy + Send + 'static) -> Self {
        Self::Tiles(label.into(), Arc::new(strategy))
    }

    /// The caller's own strategy for a jeopardy game.
    pub fn jeopardy(label: impl Into<String>, strategy: impl jeopardy::Strategy + Send + 'static) -> Self {
        Self::Jeopardy(label.into(), Arc::new(strategy))
    }

    /// The caller's own strategy for a scorecard game.
    pub fn scorecard(label: impl Into<String>, strategy: impl scorecard::Strategy + 'static) -> Self {
        Self::Scorecard(label.into(), Arc::new(strategy))
    }

    /// The name or label, as it was given.
    pub(crate) fn label(&self) -> &str {
        let (Self::Named(label)
        | Self::Text(label, _)
        | Self::Guest { label, .. }
        | Self::Tiles(label, _)
        | Self::Jeopardy(label, _)
        | Self::Scorecard(label, _)) = self;
        label
    }

    /// Whether both hold one and the same strategy of the caller's own.
    pub(super) fn shares_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Guest { guest: a, .. }, Self::Guest { guest: b, .. }) => Arc::ptr_eq(a, b),
            (Self::Tiles(_, a), Self::Tiles(_, b)) => Arc::ptr_eq(a, b),
            (Self::Jeopardy(_, a), Self::Jeopardy(_, b)) => Arc::ptr_eq(a, b),
            (Self::Scorecard(_, a), Self::Scorecard(_, b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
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
        f.debug_tuple("Contender").field(&self.label()).finish()
    }
}
