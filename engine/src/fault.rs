//! An error as data.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::within;
use crate::{Error, Key, Message, Result, message};

/// An [`Error`] together with its words as data, so that a front end can spell the settings that they name.
///
/// `?` turns either into the other.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct Fault {
    error: Box<Error>,
    /// What it concerns, the widest last, and then what went wrong.
    subjects: Vec<Message>,
    message: Message,
    /// The rule that would have to change, and which item of its list.
    blamed: Option<(&'static str, Option<usize>)>,
}

impl Fault {
    /// An error of this `kind`, such as [`Error::Setting`], in these words.
    pub fn new(kind: fn(String) -> Error, message: impl Into<Message>) -> Self {
        let message = message.into();
        Self { error: kind(message.to_string()).into(), subjects: Vec::new(), message, blamed: None }
    }

    /// An [`Error::Setting`].
    pub fn setting(message: impl Into<Message>) -> Self {
        Self::new(Error::Setting, message)
    }

    /// An [`Error::TooLarge`].
    pub fn too_large(message: impl Into<Message>) -> Self {
        Self::new(Error::TooLarge, message)
    }

    /// An [`Error::Text`].
    pub fn in_text(line: Option<u64>, reason: impl Into<Message>) -> Self {
        let reason = reason.into();
        let error = Error::in_text(line, reason.to_string());
        Self { error: error.into(), subjects: Vec::new(), message: reason, blamed: None }
    }

    /// An [`Error::Setting`] for which the rule `key` is to blame.
    pub fn of_rule(key: &'static str, message: impl Into<Message>) -> Self {
        Self { blamed: Some((key, None)), ..Self::setting(message) }
    }

    /// The same for one item of that rule's list, counted from 0.
    pub fn in_item(key: &'static str, item: usize, reason: impl Into<Message>) -> Self {
        Self { blamed: Some((key, Some(item))), ..Self::setting(message!("in ", Key::Rule(key), ", ", reason.into())) }
    }

    /// Puts what the fault concerns in front of it.
    #[must_use]
    pub fn about(mut self, subject: impl Into<Message>) -> Self {
        let subject = subject.into();
        self.error = Box::new(self.error.about(&subject));
        self.subjects.push(subject);
        self
    }

    /// As a strategy's failure. That is a plain [`Error`], unless keys would be lost.
    pub(crate) fn into_cause(self) -> Box<dyn std::error::Error + Send + Sync> {
        if self.message().keys().next().is_some() { Box::new(self) } else { self.error }
    }

    /// The limit that a strategy has hit, if that is why it failed. It would fail everywhere from then on.
    pub fn limit_in(error: &Error) -> Option<Message> {
        let Error::Strategy { cause, .. } = error else { return None };
        match (cause.downcast_ref::<Self>(), cause.downcast_ref::<Error>()) {
            (Some(fault), _) if matches!(*fault.error, Error::TooLarge(_)) => Some(fault.message()),
            (_, Some(Error::TooLarge(reason))) => Some(reason.as_str().into()),
            _ => None,
        }
    }

    /// The error, as [`Error::root`] gives it.
    pub fn root(&self) -> &Error {
        self.error.root()
    }

    /// All its words.
    pub fn message(&self) -> Message {
        let words = match self.root() {
            Error::Text { line: Some(line), .. } => message!("line {line}: ", self.message.clone()),
            _ => self.message.clone(),
        };
        self.subjects.iter().fold(words, |words, subject| message!(subject.clone(), ": ", words))
    }

    /// The error of a function that was released naming the program's flags for what is wrong in a file.
    pub(crate) fn with_flags(self) -> Error {
        let Error::Text { line, .. } = *self.error else { return *self.error };
        let flag = |key: Key| format!("--{}", key.name().replace('_', "-"));
        Error::in_text(line, self.message.spelt(&flag))
    }

    /// Its words, without the last thing that [`Fault::about`] put in front.
    pub fn without_subject(mut self) -> Message {
        self.subjects.pop();
        self.message()
    }

    /// The rule that would have to change, and which item of its list.
    pub fn blamed(&self) -> Option<(&'static str, Option<usize>)> {
        self.blamed
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        if let Error::About { subject, cause } = error {
            return Self::from(*cause).about(subject);
        }
        Self { message: message_of(&error), subjects: Vec::new(), error: error.into(), blamed: None }
    }
}

/// An error's words, with the keys of a strategy's fault inside it.
fn message_of(error: &Error) -> Message {
    match error {
        Error::Text { reason, .. } => reason.as_str().into(),
        Error::Strategy { position, cause } => match cause.downcast_ref::<Fault>() {
            Some(fault) => message!(fault.message(), " (while deciding at {position})"),
            None => error.to_string().into(),
        },
        _ => error.to_string().into(),
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Error::Io(error).into()
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        *fault.error
    }
}

/// Returns `value` if it is in `range`, or a fault that names the field `key` of a request and what it accepts.
pub fn within_option<T: PartialOrd + Display>(
    key: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, Fault> {
    within("", value, range).map_err(|limits| Fault::setting(message!(Key::Option(key), "{limits}")))
}
