//! A strategy as a request gives it.

use std::fmt;
use std::sync::Arc;

use sim_engine::Guest;

use crate::family::AnyStrategy;

/// A strategy in a request. Any text converts to [`Contender::Named`].
#[derive(Clone)]
#[non_exhaustive]
pub enum Contender {
    /// A built-in name, or the path or name of a file. A comparison also takes a folder, or a range
    /// such as `hold-at-15..25`.
    Named(String),
    /// What a strategy file would hold, with the name that it would have. The name's ending tells the language.
    Text(String, Arc<[u8]>),
    /// A program in a language that the caller runs, with its label.
    Guest(String, Arc<dyn Guest>),
    /// The caller's own strategy, with its label.
    Own(String, AnyStrategy),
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

    /// A strategy that is written in Rust, as its family's `own` gives it.
    ///
    /// ```
    /// use sim::jeopardy::{self, Turn};
    /// use sim::load::{Contender, Game};
    ///
    /// let mut solve = sim::study::Solve::new(Game::find("pig")?);
    /// solve.strategy = Some(Contender::own("mine", jeopardy::own(|turn: &Turn| turn.total() >= 20)));
    /// assert_eq!(solve.run(&())?.summary.strategy.label, "mine");
    /// # Ok::<(), sim::Error>(())
    /// ```
    pub fn own(label: impl Into<String>, strategy: AnyStrategy) -> Self {
        Self::Own(label.into(), strategy)
    }

    /// The name or label, as it was given.
    pub(crate) fn label(&self) -> &str {
        let (Self::Named(label) | Self::Text(label, _) | Self::Guest(label, _) | Self::Own(label, _)) = self;
        label
    }

    /// Whether both hold one and the same strategy of the caller's own.
    pub(super) fn shares_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Guest(_, a), Self::Guest(_, b)) => Arc::ptr_eq(a, b),
            (Self::Own(_, a), Self::Own(_, b)) => a == b,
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
