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
    pub fn contender(&self) -> Result<Contender, Failure> {
        match &self.text {
            _ if self.name.to_lowercase().ends_with(".py") => Err(Failure::plain(format!(
                "{} is written in Python, which this page cannot run. Use the sim program, or write it in Rhai",
                self.name
            ))),
            Some(text) => Ok(Contender::text(&self.name, text)),
            None => Ok(self.name.as_str().into()),
        }
    }
}
