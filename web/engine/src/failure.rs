//! An error as the page shows it.

use serde::Serialize;
use sim::Error;
use sim::internal::{Key, Message};
use tsify::Tsify;

#[derive(Debug, Serialize, Tsify)]
pub struct Failure {
    message: String,
    /// The file that is at fault, and its line.
    #[tsify(optional)]
    file: Option<String>,
    #[tsify(optional)]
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

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let mut failure = Self::plain(in_words(&error.message()));
        let mut next = Some(&error);
        while let Some(error) = next.take() {
            match error {
                Error::About { subject, cause, .. } => {
                    failure.file = Some(subject.to_string());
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
