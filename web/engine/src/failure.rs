//! An error as the page shows it.

use serde::Serialize;
use sim::Error;
use tsify::Tsify;

use crate::words::in_words;

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Failure {
    message: String,
    /// The script or the table that is at fault. There is none for a game file.
    #[tsify(optional)]
    file: Option<String>,
    #[tsify(optional)]
    line: Option<u64>,
    /// The first setting that it names, beside whose field it belongs.
    #[tsify(optional)]
    key: Option<&'static str>,
}

impl Failure {
    pub fn plain(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let error = match error {
            Error::About { subject, cause } if subject.to_string().ends_with(".toml") => *cause,
            other => other,
        };
        let message = error.message();
        let mut failure = Self { key: message.keys().next().map(|key| key.name()), ..Self::plain(in_words(&message)) };
        let mut next = Some(&error);
        while let Some(error) = next.take() {
            match error {
                Error::About { subject, cause } => {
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
