//! The ways in which a command can end early.

use std::io;

use crate::Error;
use crate::report::shell::flag;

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
        let message = error.message().spelt(&flag);
        match error.root() {
            Error::Io(why) if why.kind() == io::ErrorKind::BrokenPipe => Self::Unheard,
            Error::Stopped => Self::Interrupted,
            Error::Setting(_) | Error::Rule { .. } | Error::TooLarge(_) | Error::Name(_) => Self::Usage(message),
            Error::Position(_) | Error::IllegalMove(_) | Error::Endless => Self::Usage(message),
            _ => Self::Failed(message),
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
        Error::Io(error).into()
    }
}
