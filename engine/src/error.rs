//! Everything that can go wrong.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What a strategy returns. Any error will do: it comes back inside [`Error::Strategy`].
pub type Answer<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Why something was refused, in words that can be shown to a user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule or option has a value that cannot work.
    #[error("{0}")]
    Setting(String),
    /// There is no game, strategy or file of the given name.
    #[error("{0}")]
    Name(String),
    /// Another error, with what it concerns.
    #[error("{subject}: {cause}")]
    #[non_exhaustive]
    About {
        /// A file, a strategy or a setting.
        subject: String,
        /// What went wrong with it.
        cause: Box<Error>,
    },
    /// The problem is past a stated limit.
    #[error("{0}")]
    TooLarge(String),
    /// No game can reach this position.
    #[error("that position cannot exist: {0}")]
    Position(String),
    /// The rules do not allow a move.
    #[error(transparent)]
    IllegalMove(#[from] IllegalMove),
    /// The players can reach a position from which neither ever wins.
    #[error("the match can go on for ever: it can come to scores from which no one ever reaches the goal")]
    Endless,
    /// The exact answer is too large or too small for 64-bit floating point.
    #[error("the match is beyond floating point: its chance of ending in a turn is too small to compute with")]
    BeyondPrecision,
    /// A strategy failed to answer.
    #[error("{cause} (while deciding at {position})")]
    #[non_exhaustive]
    Strategy {
        /// What it was asked about.
        position: String,
        /// Its own error.
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    /// A script or policy table is at fault.
    #[error("{}{reason}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    #[non_exhaustive]
    Text {
        /// Counted from 1, where known.
        line: Option<u64>,
        /// What is wrong there.
        reason: String,
    },
    /// Supplied faces ran out.
    #[error("the supplied dice have run out")]
    OutOfDice,
    /// A player left the game.
    #[error("the game was stopped")]
    Stopped,
    /// A writer or a callback failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    /// A fault in a user's file, at a line where that is known.
    pub fn in_text(line: Option<u64>, reason: impl Into<String>) -> Self {
        Self::Text { line, reason: reason.into() }
    }

    /// A strategy's failure to answer at a position.
    pub fn of_strategy(position: impl Display, cause: Box<dyn std::error::Error + Send + Sync>) -> Self {
        Self::Strategy { position: position.to_string(), cause }
    }

    /// Puts what the error concerns in front of it.
    #[must_use]
    pub fn about(self, subject: impl Display) -> Self {
        Self::About { subject: subject.to_string(), cause: Box::new(self) }
    }

    /// The error itself, without what [`Error::about`] put in front.
    pub fn root(&self) -> &Self {
        if let Self::About { cause, .. } = self { cause.root() } else { self }
    }
}

/// Why a move in a tile game is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The tile has been removed already.
    #[error("tile {0} is gone")]
    Gone(u8),
    /// The board never had this tile.
    #[error("there is no tile {0}")]
    NoSuchTile(u8),
    /// The move names a tile twice.
    #[error("tile {0} is named twice")]
    Repeated(u8),
    /// A die was said to show 0.
    #[error("a die cannot show 0")]
    BlankDie,
    /// D was chosen on equal faces.
    #[error("doubles allow only the sum")]
    Doubles,
    /// In Elimination, the tiles are neither the sum nor the two faces.
    #[error("a move takes the sum's tile, or the tiles of both faces")]
    NeitherSumNorFaces,
    /// In Jackpot, the tile is neither the sum nor a face.
    #[error("a move takes one tile: the sum's, or that of either face")]
    NeitherSumNorOneFace,
    /// A move took one face's tile and left the other's, where it must take all that are open.
    #[error("tile {0} is open too, and must go with it")]
    FaceLeft(u8),
    /// The tiles do not add up to the throw.
    #[error("that adds up to {tiles}, and the throw is {throw}")]
    WrongTotal {
        /// What the tiles add up to.
        tiles: u32,
        /// What the dice add up to.
        throw: u32,
    },
    /// The move has more tiles than the rules allow.
    #[error("a move may take at most {0} of the tiles")]
    TooMany(u8),
}

/// A strategy's answer, or `None` where it has none. One that has hit a limit would fail everywhere
/// from then on, so that stays an error.
pub fn if_answered<T>(asked: Result<T>) -> Result<Option<T>> {
    match &asked {
        Err(error @ Error::Strategy { .. }) if crate::Fault::limit_in(error).is_none() => Ok(None),
        _ => asked.map(Some),
    }
}

/// Returns `value` if it is in `range`, or an error that names it and what it accepts.
pub(crate) fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<T> {
    if !range.contains(&value) {
        return Err(Error::Setting(format!("{name} must be from {} to {}, not {value}", range.start(), range.end())));
    }
    Ok(value)
}
