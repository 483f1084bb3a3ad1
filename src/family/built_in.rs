//! Built-in strategies, and how they are named.

use super::{AnyStrategy, GameRules};
use crate::model::Parameter;
use crate::words::{grouped, printable};
use crate::{Aim, Error, Result, Watcher};

/// Names that mean the same in every family that has them.
pub const OPTIMAL: &str = "optimal";
pub const OPTIMAL_MEAN: &str = "optimal-mean";
pub const BEST_RESPONSE: &str = "best-response";
pub const RANDOM: &str = "random";
pub const BEST_TURN: &str = "best-turn";

/// A built-in strategy, or a kind of them that is set by one number.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// With a parameter, it is what comes before the number.
    pub name: &'static str,
    pub also: Option<&'static str>,
    pub about: &'static str,
    pub parameter: Option<Parameter>,
    pub plays: Plays,
}

/// Where a built-in strategy gets its choices from.
#[derive(Clone, Copy, Debug)]
pub enum Plays {
    /// As well as is known for the game's own aim.
    Best,
    Perfectly(Aim),
    /// By what this solves the rules for.
    BySolving(fn(&dyn GameRules, &dyn Watcher) -> Result<AnyStrategy>),

    /// As well as can be against the opponent of its match.
    InResponse,
    /// By what this makes of the rules and its number.
    ByRule(fn(&dyn GameRules, u32) -> AnyStrategy),
}

impl BuiltIn {
    pub const fn new(name: &'static str, about: &'static str, plays: Plays) -> Self {
        Self { name, also: None, about, parameter: None, plays }
    }

    /// Its name, with `number` after it if it has a parameter.
    pub fn called(self, number: impl std::fmt::Display) -> String {
        self.parameter.map_or(self.name.into(), |_| format!("{}{number}", self.name))
    }

    /// The number in `name`, which is 0 without a parameter. `None` if that is another strategy's name.
    pub fn read(self, name: &str) -> Option<Result<u32>> {
        match self.parameter {
            Some(parameter) => Some(self.number(parameter, name.strip_prefix(self.name)?)),
            None => (name == self.name || Some(name) == self.also).then_some(Ok(0)),
        }
    }

    /// The numbers that a name such as `hold-at-10..40:5` stands for. `None` if it is no range of this strategy.
    pub fn range(self, name: &str) -> Option<Result<impl ExactSizeIterator<Item = u32> + use<>>> {
        let parameter = self.parameter?;
        let (from, rest) = name.strip_prefix(self.name)?.split_once("..")?;
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let numbers = || {
            let from = self.number(parameter, from)?;
            let to = self.number(parameter, to.trim_start_matches('='))?;
            match step.parse() {
                _ if from > to => Err(Error::Name(format!("a range must rise, as {}{to}..{from} does", self.name))),
                Ok(step @ 1..) => Ok((from..to + 1).step_by(step)),
                _ => Err(Error::Name("the step of a range must be a whole number, 1 or more".into())),
            }
        };
        Some(numbers().map_err(|error| error.about(printable(name))))
    }

    fn number(self, parameter: Parameter, text: &str) -> Result<u32> {
        match text.parse() {
            Ok(number) if (1..=parameter.most).contains(&number) => Ok(number),
            _ if text.contains("..") => {
                Err(Error::Name("a range of strategies is for the list in `sim compare`".into()))
            }
            _ => {
                let wanted = format!("a whole number from 1 to {}", grouped(parameter.most));
                Err(Error::Name(format!("N in {}N must be {wanted}, not `{}`", self.name, printable(text))))
            }
        }
    }
}
