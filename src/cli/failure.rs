//! The ways in which a command can end early.

use std::io;

use super::wording::{as_flag, with_flags};
use crate::Error;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, PartialEq)]
pub enum Failure {
    /// The arguments ask for something that cannot be done.
    Usage(String),
    /// A script, a policy table or the system let us down.
    Failed(String),
    /// A signal stopped the run.
    Interrupted,
    /// Whoever read our standard output has heard enough.
    Unheard,
    /// The parser has printed the help, the version or its own refusal, and this is its exit status.
    Answered(u8),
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

    /// The exit status.
    pub fn status(&self) -> u8 {
        match *self {
            Self::Unheard => 0,
            Self::Answered(status) => status,
            Self::Failed(_) => 1,
            Self::Usage(_) => 2,
            Self::Interrupted => 130,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error.into(),
            Error::About { subject, cause } => Self::from(*cause).about(as_flag(&subject).unwrap_or(subject)),
            Error::Setting(message) | Error::TooLarge(message) => Self::Usage(with_flags(&message)),
            Error::Name(_) | Error::Position(_) | Error::IllegalMove(_) | Error::Endless => {
                Self::Usage(error.to_string())
            }
            Error::Stopped => Self::Interrupted,
            _ => Self::Failed(error.to_string()),
        }
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        _ = error.print();
        Self::Answered(error.exit_code() as u8)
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
pub(crate) use refuse;
