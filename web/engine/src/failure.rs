//! An error as the page shows it.

use serde::Serialize;
use sim::{Error, Fault, Key, Message};

#[derive(Debug, Serialize)]
pub struct Failure {
    message: String,
    /// The file that is at fault, and its line.
    file: Option<String>,
    line: Option<u64>,
}

/// The page's fields are called after the settings' keys.
pub fn in_words(message: &Message) -> String {
    message.spelt(&|key: Key| format!("“{}”", key.name().replace('_', " ")))
}

impl Failure {
    pub fn plain(message: impl Into<String>) -> Self {
        Self { message: message.into(), file: None, line: None }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        let mut failure = Self::plain(in_words(&fault.message()));
        let error = Error::from(fault);
        let mut next = Some(&error);
        while let Some(error) = next.take() {
            match error {
                Error::About { subject, cause, .. } => {
                    failure.file = Some(subject.clone());
                    next = Some(cause);
                }
                Error::Strategy { cause, .. } => next = cause.downcast_ref(),
                Error::Text { line, .. } => failure.line = *line,
                _ => {}
            }
        }
        failure
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Fault::from(error).into()
    }
}
