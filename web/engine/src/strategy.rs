//! A strategy as the page gives it.

use serde::Deserialize;
use sim::load::Contender;
use tsify::Tsify;

use crate::failure::Failure;

/// A built-in name or a range, or else a file's name with its text.
#[derive(Clone, Debug, PartialEq, Deserialize, Tsify)]
pub struct Strategy {
    pub name: String,
    #[tsify(optional)]
    pub text: Option<String>,
}

impl Strategy {
    /// Another built-in strategy, if this is the one with that `name`.
    pub fn in_place_of(self, name: &str, other: &str) -> Self {
        if self.text.is_none() && self.name == name { Self { name: other.into(), text: None } } else { self }
    }

    pub fn contender(&self) -> Result<Contender, Failure> {
        match &self.text {
            _ if self.name.to_lowercase().ends_with(".py") => Err(Failure::plain(format!(
                "{} is written in Python, which this page cannot run. Write it in Rhai",
                self.name
            ))),
            Some(text) => Ok(Contender::text(&self.name, text)),
            None => Ok(self.name.as_str().into()),
        }
    }
}
