//! Everything that can go wrong.

use std::fmt::{self, Display};
use std::io;
use std::ops::RangeInclusive;

use crate::{Key, Message, message};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What a strategy returns. Any error will do: it comes back inside [`Error::Strategy`].
pub type Answer<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Why something was refused. [`Error::message`] has its words as data, so that a front end can spell the settings
/// that they name.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// An option has a value that cannot work.
    Setting(Message),
    /// A rule of the game has a value that cannot work.
    Rule {
        /// The rule that would have to change.
        key: &'static str,
        /// Which item of its list, counted from 0.
        item: Option<usize>,
        /// What is wrong.
        reason: Message,
    },
    /// There is no game, strategy or file of the given name.
    Name(String),
    /// The problem is past a stated limit.
    TooLarge(Message),
    /// No game can reach this position.
    Position(String),
    /// The rules do not allow a move.
    IllegalMove(String),
    /// The players can reach a position from which neither ever wins.
    Endless,
    /// The exact answer is too large or too small for 64-bit floating point.
    BeyondPrecision,
    /// A strategy failed to answer.
    Strategy {
        /// What it was asked about.
        position: String,
        /// Its own error.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// A script, a game file or a policy table is at fault.
    Text {
        /// Counted from 1, where known.
        line: Option<u64>,
        /// What is wrong there.
        reason: Message,
    },
    /// Supplied faces ran out.
    OutOfDice,
    /// A player left the game, or a watcher stopped the work.
    Stopped,
    /// A writer or a callback failed.
    Io(io::Error),
    /// Another error, with what it concerns.
    About {
        /// A file, a strategy or a setting.
        subject: Message,
        /// What went wrong with it.
        cause: Box<Error>,
    },
}

impl Error {
    /// An [`Error::Setting`].
    pub fn setting(reason: impl Into<Message>) -> Self {
        Self::Setting(reason.into())
    }

    /// An [`Error::TooLarge`].
    pub fn too_large(reason: impl Into<Message>) -> Self {
        Self::TooLarge(reason.into())
    }

    /// An [`Error::Text`].
    pub fn in_text(line: Option<u64>, reason: impl Into<Message>) -> Self {
        Self::Text { line, reason: reason.into() }
    }

    pub(crate) fn of_rule(key: &'static str, reason: impl Into<Message>) -> Self {
        Self::Rule { key, item: None, reason: reason.into() }
    }

    pub(crate) fn in_item(key: &'static str, item: usize, reason: impl Into<Message>) -> Self {
        Self::Rule { key, item: Some(item), reason: message!("in ", Key::Rule(key), ", ", reason.into()) }
    }

    /// A strategy's failure to answer at a position.
    pub fn of_strategy(position: impl Display, cause: Box<dyn std::error::Error + Send + Sync>) -> Self {
        Self::Strategy { position: position.to_string(), cause }
    }

    /// Puts what the error concerns in front of it.
    #[must_use]
    pub fn about(self, subject: impl Into<Message>) -> Self {
        Self::About { subject: subject.into(), cause: Box::new(self) }
    }

    /// The error itself, without what [`Error::about`] put in front.
    pub fn root(&self) -> &Self {
        if let Self::About { cause, .. } = self { cause.root() } else { self }
    }

    /// Whether the work was stopped, and nothing failed.
    pub fn is_stop(&self) -> bool {
        matches!(self.root(), Self::Stopped)
    }

    /// The limit that a strategy has hit, if that is why it failed. It would fail everywhere from then on.
    pub fn limit(&self) -> Option<&Message> {
        let Self::Strategy { cause, .. } = self.root() else { return None };
        if let Self::TooLarge(limit) = cause.downcast_ref()? { Some(limit) } else { None }
    }

    /// All its words.
    pub fn message(&self) -> Message {
        match self {
            Self::Text { line: Some(line), reason } => message!("line {line}: ", reason.clone()),
            Self::Setting(reason) | Self::TooLarge(reason) => reason.clone(),
            Self::Rule { reason, .. } | Self::Text { reason, .. } => reason.clone(),
            Self::Name(reason) | Self::IllegalMove(reason) => reason.as_str().into(),
            Self::Position(reason) => message!("that position cannot exist: {reason}"),
            Self::Endless => {
                "the match can go on for ever: it can come to scores from which no one ever reaches the goal".into()
            }
            Self::BeyondPrecision => {
                "the match is beyond floating point: its chance of ending in a turn is too small to compute with".into()
            }
            Self::Strategy { position, cause } => {
                let reason = cause.downcast_ref().map_or_else(|| cause.to_string().into(), Self::message);
                message!(reason, " (while deciding at {position})")
            }
            Self::OutOfDice => "the supplied dice have run out".into(),
            Self::Stopped => "the game was stopped".into(),
            Self::Io(why) => why.to_string().into(),
            Self::About { subject, cause } => message!(subject.clone(), ": ", cause.message()),
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(why: io::Error) -> Self {
        Self::Io(why)
    }
}

/// A strategy's answer, or `None` where it has none. One that has hit a limit would fail everywhere
/// from then on, so that stays an error.
pub fn if_answered<T>(asked: Result<T>) -> Result<Option<T>> {
    match &asked {
        Err(error @ Error::Strategy { .. }) if error.limit().is_none() => Ok(None),
        _ => asked.map(Some),
    }
}

/// Returns `value` if it is in `range`, or an error that names it and what it accepts.
pub fn within<T: PartialOrd + Display>(name: impl Into<Message>, value: T, range: RangeInclusive<T>) -> Result<T> {
    if !range.contains(&value) {
        let (least, most) = range.into_inner();
        return Err(Error::setting(message!(name.into(), " must be from {least} to {most}, not {value}")));
    }
    Ok(value)
}
