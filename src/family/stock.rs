//! Built-in strategies, and how they are named.

use std::sync::Arc;

use super::Family;
use crate::load::Loader;
use crate::words::{grouped, printable};
use crate::{Error, Fault, Result};

/// Names that mean the same in every family that has them.
pub const OPTIMAL: &str = "optimal";
pub const BEST_RESPONSE: &str = "best-response";
pub const RANDOM: &str = "random";
pub const BEST_TURN: &str = "best-turn";

/// A built-in strategy, or a kind of them that is set by one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stock {
    /// With a dial, it is what comes before the number.
    pub name: &'static str,
    pub also: Option<&'static str>,
    pub about: &'static str,
    pub dial: Option<Dial>,
}

/// The number in a name such as `hold-at-20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dial {
    /// What it stands for, on the axis of a picture.
    pub meaning: &'static str,
    pub most: u32,
}

pub type Maker<F> = fn(Making<F>) -> Result<Arc<<F as Family>::Strategy>, Fault>;

/// All that a built-in strategy may be made from.
pub struct Making<'a, F: Family> {
    pub rules: &'a F,
    pub number: u32,
    pub opponent: Option<&'a F::Policy>,
    pub loader: &'a Loader<'a>,
}

impl Stock {
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, also: None, about, dial: None }
    }

    pub fn all<F: Family>() -> Vec<Self> {
        F::STRATEGIES.iter().map(|&(stock, _)| stock).collect()
    }

    /// Its name, with `number` after it if it has a dial.
    pub fn called(self, number: impl std::fmt::Display) -> String {
        self.dial.map_or(self.name.into(), |_| format!("{}{number}", self.name))
    }

    /// The number in `name`, which is 0 without a dial. `None` if that is another strategy's name.
    pub fn read(self, name: &str) -> Option<Result<u32>> {
        match self.dial {
            Some(dial) => Some(self.number(dial, name.strip_prefix(self.name)?)),
            None => (name == self.name || Some(name) == self.also).then_some(Ok(0)),
        }
    }

    /// The numbers that a name such as `hold-at-10..40:5` stands for. `None` if it is no range of this strategy.
    pub fn range(self, name: &str) -> Option<Result<impl ExactSizeIterator<Item = u32> + use<>>> {
        let dial = self.dial?;
        let (from, rest) = name.strip_prefix(self.name)?.split_once("..")?;
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let numbers = || {
            let from = self.number(dial, from)?;
            let to = self.number(dial, to.trim_start_matches('='))?;
            match step.parse() {
                _ if from > to => Err(Error::Name(format!("a range must rise, as {}{to}..{from} does", self.name))),
                Ok(step @ 1..) => Ok((from..to + 1).step_by(step)),
                _ => Err(Error::Name("the step of a range must be a whole number, 1 or more".into())),
            }
        };
        Some(numbers().map_err(|error| error.about(printable(name))))
    }

    fn number(self, dial: Dial, text: &str) -> Result<u32> {
        match text.parse() {
            Ok(number) if (1..=dial.most).contains(&number) => Ok(number),
            _ if text.contains("..") => {
                Err(Error::Name("a range of strategies is for the list in `sim compare`".into()))
            }
            _ => {
                let wanted = format!("a whole number from 1 to {}", grouped(dial.most));
                Err(Error::Name(format!("N in {}N must be {wanted}, not `{}`", self.name, printable(text))))
            }
        }
    }
}
