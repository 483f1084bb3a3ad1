//! A position as someone describes it.

use std::fmt::Display;

use crate::{Result, typed};

/// Named values, each as it would be typed, such as `total` with `18`. A family says which names it reads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position(Vec<(String, String)>);

impl Position {
    /// The same, with one more value.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.0.retain(|(other, _)| other != key);
        self.0.push((key.into(), value.to_string()));
        self
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    pub(crate) fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| other == key).map(|(_, value)| value.as_str())
    }

    pub(crate) fn read<T, E: Display>(&self, key: &str, parse: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>> {
        self.get(key).map(|text| parse(text).map_err(|why| typed::refusal(key, text, why))).transpose()
    }

    /// The numbers of a list, which is empty if it is not given.
    pub(crate) fn numbers<T: TryFrom<i128>>(&self, key: &str) -> Result<Vec<T>> {
        let list = |text: &str| text.split_terminator(',').map(typed::whole).collect();
        Ok(self.read(key, list)?.unwrap_or_default())
    }
}
