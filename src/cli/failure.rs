//! The ways in which a command can end early.

use std::io;
use std::process::ExitCode;

use sim::Error;

use super::{console, signals};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, PartialEq)]
pub enum Failure {
    /// The arguments ask for something that cannot be done.
    Usage(String),
    /// A script, a policy table or the system let us down.
    Failed(String),
    /// A signal stopped the run, and the user has been told.
    Interrupted,
    /// Whoever read our standard output has heard enough.
    Unheard,
}

impl Failure {
    /// Puts the flag or file that is to blame before the message.
    pub fn about(self, subject: impl std::fmt::Display) -> Self {
        match self {
            Self::Usage(message) => Self::Usage(format!("{subject}: {message}")),
            Self::Failed(message) => Self::Failed(format!("{subject}: {message}")),
            other => other,
        }
    }

    pub fn report(self) -> ExitCode {
        if let Self::Usage(message) | Self::Failed(message) = &self {
            console::error(message);
        }
        ExitCode::from(match self {
            Self::Unheard => 0,
            Self::Failed(_) => 1,
            Self::Usage(_) => 2,
            Self::Interrupted => signals::INTERRUPTED,
        })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error.into(),
            Error::Setting(_) | Error::TooLarge(_) | Error::Position(_) | Error::IllegalMove(_) | Error::Endless => {
                Self::Usage(error.to_string())
            }
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::Unheard } else { Self::Failed(error.to_string()) }
    }
}

/// Returns early with a [`Failure::Usage`].
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::cli::Failure::Usage(format!($($message)*)))
    };
}
pub(super) use refuse;
