//! What a sweep varies, and the values that it takes.

use std::str::FromStr;

use crate::words::{grouped, printable};
use crate::{Error, Result};

/// The most points in one sweep.
pub const MOST_POINTS: usize = 10_000;

const OPENING: [char; 2] = ['[', '{'];

/// A rule or a script's constant, with the values to try.
///
/// ```
/// let goals: sim::study::Variable = "goal=50..200:50".parse()?;
/// assert_eq!(goals.values, ["50", "100", "150", "200"]);
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// A rule's key, the path of a value in the game file such as `faces.shark.weight`, or else a constant's name.
    pub name: String,
    /// Each as it would be written after a flag.
    pub values: Vec<String>,
}

impl Variable {
    /// The variable with these values, in this order.
    pub fn new(name: &str, values: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { name: printable(name), values: values.into_iter().map(|value| printable(&value.to_string())).collect() }
    }

    /// Its values as numbers, if they all are.
    #[cfg(feature = "plot")]
    pub(crate) fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| value.parse().ok().filter(|number: &f64| number.is_finite())).collect()
    }
}

impl FromStr for Variable {
    type Err = Error;

    /// Reads `NAME=0..8`, `NAME=50..300:50` or `NAME=a,b,c`. A range includes both its ends.
    fn from_str(text: &str) -> Result<Self> {
        let Some((name, list)) = text.split_once('=').filter(|(name, _)| !name.trim().is_empty()) else {
            return Err(Error::setting("expected NAME=VALUES, as in head_start=0..8 or goal=50,100"));
        };
        let mut values = Vec::new();
        for part in parts(list).map(str::trim).filter(|part| !part.is_empty()) {
            match part.split_once("..").filter(|_| !part.contains(OPENING)) {
                Some((from, rest)) => values.extend(range(from, rest).map_err(|error| error.about(printable(part)))?),
                None if is_split_number(part, &values) => {
                    return Err(Error::setting("a comma stands between values, so write 10000 and not 10,000"));
                }
                None => values.push(part.into()),
            }
        }
        Ok(Self::new(name.trim(), values))
    }
}

/// What stands between the commas, but for those inside a constant's array or map.
fn parts(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |letter| {
        depth += i32::from(OPENING.contains(&letter)) - i32::from(matches!(letter, ']' | '}'));
        letter == ',' && depth <= 0
    })
}

/// Whether this is the `000` of `10,000`.
fn is_split_number(part: &str, before: &[String]) -> bool {
    !before.is_empty() && part.len() == 3 && part.starts_with('0') && part.bytes().all(|it| it.is_ascii_digit())
}

/// The values of `from..rest`. They are counted in units of the last decimal, so that none is rounded.
fn range(from: &str, rest: &str) -> Result<Vec<String>> {
    let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let parts = [from, to.trim_start_matches('='), step].map(|part| part.trim().replace('_', ""));
    let parts = parts.each_ref().map(|part| part.split_once('.').unwrap_or((part, "")));
    let decimals = parts.iter().map(|(_, fraction)| fraction.len()).max().unwrap_or(0);
    let units = parts.map(|(whole, fraction)| format!("{whole}{fraction:0<decimals$}").parse::<i64>().ok());

    let refuse = |why: &str| Err(Error::setting(why));
    match units {
        [Some(from), Some(to), _] if from > to => refuse("a range must rise"),
        [Some(_), Some(_), Some(..=0)] => refuse("the step of a range must be above 0"),
        [Some(from), Some(to), Some(step)] if to.abs_diff(from) / step.unsigned_abs() < MOST_POINTS as u64 => {
            Ok((from..=to).step_by(step as usize).map(|units| with_point(units, decimals)).collect())
        }
        [Some(_), Some(_), Some(_)] => Err(too_many()),
        _ => refuse("a range is two numbers and perhaps a step, as in 0..8 or 50..300:50"),
    }
}

fn with_point(units: i64, decimals: usize) -> String {
    let digits = format!("{:01$}", units.unsigned_abs(), decimals + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    format!("{}{whole}{}{fraction}", if units < 0 { "-" } else { "" }, if decimals > 0 { "." } else { "" })
}

pub fn too_many() -> Error {
    let most = grouped(MOST_POINTS as u64);
    Error::too_large(format!("a sweep takes at most {most} points; narrow a range, or give it a step as in 50..300:50"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_ranges_or_lists() {
        let values = |text: &str| format!("x={text}").parse::<Variable>().unwrap().values.join(" ");
        assert_eq!(values("-2..2"), "-2 -1 0 1 2");
        assert_eq!(values("50..220:50, 1000"), "50 100 150 200 1000");
        assert_eq!(values("-0.1..0.3:0.1"), "-0.1 0.0 0.1 0.2 0.3");
        assert_eq!(values("last-turn,equal-turns"), "last-turn equal-turns");
        assert_eq!(values("[1,[2,3]], [4],#{a:1,b:2}"), "[1,[2,3]] [4] #{a:1,b:2}");
    }

    #[test]
    fn a_range_that_cannot_be_counted_is_refused() {
        for text in ["goal", "=1", "x=5..4", "x=1..", "x=a..b", "x=1..4:0", "x=1..4:-1", "x=0..10000", "x=5,000"] {
            assert!(text.parse::<Variable>().is_err(), "{text}");
        }
    }
}
