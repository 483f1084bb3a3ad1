//! What the rules of a family can be set to.
//!
//! Each family has one table of [`Setting`]s. Flags and their help, game files, sweeps, limits and
//! the `rules` column of results all come from it.

use std::fmt;

use crate::{Error, Key, Result, message};

const LONGEST_NAME: usize = 40;

/// One rule that takes a single value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setting {
    /// Its name in a game file and in errors, such as `bust_face`.
    pub key: &'static str,
    /// Its name as a flag and in the `rules` column, without the dashes in front: `bust-face`.
    pub flag: &'static str,
    /// The values that it takes. Other settings may narrow them.
    pub accepts: Accepts,
    /// What it means, in one line, without its limits or default.
    pub help: &'static str,
    /// Its true range in words, where the other rules narrow what it accepts.
    pub limits: Option<&'static str>,
    /// Whether it also takes a number for each seat, as a [`Value::Numbers`].
    pub each_seat: bool,
}

/// The values that a [`Setting`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accepts {
    /// A whole number, from the first to the second.
    Number(i64, i64),
    /// One of these words.
    Word(&'static [&'static str]),
    /// True or false.
    Switch,
    /// One word that the game itself gives a meaning, as a [`Value::Word`].
    Name,
    /// Any value, as a script would have it, as a [`Value::Word`].
    Code,
}

/// The value of a [`Setting`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A whole number.
    Number(i64),
    /// One of the setting's words.
    Word(&'static str),
    /// True or false.
    Switch(bool),
    /// A number for each seat, in the order of play.
    Numbers(&'static [i64]),
}

/// A setting of the games that are played for their score.
pub(crate) const TARGET: Setting = Setting::new(
    "target",
    "target",
    Accepts::Number(0, 999_999_999_999_999),
    "Play for the best chance of this final score or better",
)
.within("0 or more");

impl Setting {
    pub(crate) const fn new(key: &'static str, flag: &'static str, accepts: Accepts, help: &'static str) -> Self {
        Self { key, flag, accepts, help, limits: None, each_seat: false }
    }

    /// A constant of a scripted game.
    pub fn constant(name: &str) -> Self {
        Self::new(kept(name), kept(name), Accepts::Code, "")
    }

    pub(crate) const fn within(self, limits: &'static str) -> Self {
        Self { limits: Some(limits), ..self }
    }

    pub(crate) const fn or_for_each_seat(self) -> Self {
        Self { each_seat: true, ..self }
    }

    /// Finds a setting in a family's table, by its key or its flag.
    pub fn find<'a>(table: &'a [Self], name: &str) -> Result<&'a Self> {
        table.iter().find(|setting| setting.key == name || setting.flag == name).ok_or_else(|| {
            let hint = hint(name, table.iter().map(|setting| setting.key));
            Error::setting(format!("this game has no rule called {name:?}{hint}"))
        })
    }

    /// Reads a value as a person writes it, and checks it.
    pub fn parse(&self, text: &str) -> Result<Value> {
        let word = text.trim().to_ascii_lowercase().replace(['_', ' '], "-");
        let value = match self.accepts {
            Accepts::Number(..) if self.each_seat && text.trim().contains([',', ' ']) => numbers(text),
            Accepts::Number(..) => text.trim().replace('_', "").parse().ok().map(Value::Number),
            Accepts::Word(words) => words.iter().find(|known| **known == word).map(|known| Value::Word(known)),
            Accepts::Switch => word.parse().ok().map(Value::Switch),
            Accepts::Name => one_word(text.trim()).map(Value::Word),
            Accepts::Code => Some(Value::Word(kept(text.trim()))),
        };
        self.check(value.ok_or_else(|| self.refusal(format!("{text:?}")))?)
    }

    /// Returns `value` if this setting takes it.
    pub fn check(&self, value: Value) -> Result<Value> {
        match (self.accepts, value) {
            (Accepts::Number(least, most), Value::Number(number)) if (least..=most).contains(&number) => Ok(value),
            (Accepts::Number(_, most), Value::Numbers(numbers))
                if self.each_seat && numbers.iter().all(|number| (0..=most).contains(number)) =>
            {
                Ok(value)
            }
            (Accepts::Word(words), Value::Word(word)) if words.contains(&word) => Ok(value),
            (Accepts::Switch, Value::Switch(_)) | (Accepts::Name, Value::Word(_)) | (Accepts::Code, _) => Ok(value),
            _ => Err(self.refusal(value)),
        }
    }

    fn refusal(&self, given: impl fmt::Display) -> Error {
        let Self { key, accepts, .. } = *self;
        let list = if self.each_seat { ", or a list with 0 or more for each seat" } else { "" };
        Error::of_rule(key, message!(Key::Rule(key), " must be {accepts}{list}, not {given}"))
    }
}

impl fmt::Display for Accepts {
    /// Completes "it must be …".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(least, most) => write!(f, "a whole number from {least} to {most}"),
            Self::Word(words) => write!(f, "one of {}", words.join(", ")),
            Self::Switch => f.write_str("true or false"),
            Self::Code => f.write_str("a value as a script would have it"),
            Self::Name => write!(f, "one word of up to {LONGEST_NAME} characters, with no comma or ="),
        }
    }
}

impl Value {
    /// A number for each seat.
    pub fn numbers(numbers: &[i64]) -> Self {
        Self::Numbers(internment::Intern::<[i64]>::from(numbers).as_ref())
    }

    /// The number, if it is one that fits `T`.
    pub fn number<T: TryFrom<i64>>(self) -> Option<T> {
        if let Self::Number(number) = self { number.try_into().ok() } else { None }
    }

    /// The named value that the word stands for.
    pub fn word<T: std::str::FromStr>(self) -> Option<T> {
        if let Self::Word(word) = self { word.parse().ok() } else { None }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Switch(on) => on.fmt(f),
            Self::Numbers(numbers) => numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(",").fmt(f),
        }
    }
}

/// Reads `0,3,5` or `0 3 5`. A part with a leading zero is the end of a number such as `1,000`, and no item.
fn numbers(text: &str) -> Option<Value> {
    let parts = text.split([',', ' ']).filter(|part| !part.is_empty());
    let number = |part: &str| part.replace('_', "").parse().ok().filter(|_| part == "0" || !part.starts_with('0'));
    Some(Value::numbers(&parts.map(number).collect::<Option<Vec<i64>>>()?))
}

/// The text, kept for good, if it is fit to be a name.
pub(crate) fn one_word(text: &str) -> Option<&'static str> {
    let is_unfit =
        |it: char| it.is_whitespace() || it.is_control() || matches!(it, ',' | '=' | '\u{fffe}' | '\u{ffff}');
    let is_fit = (1..=LONGEST_NAME).contains(&text.chars().count()) && !text.contains(is_unfit);
    is_fit.then(|| kept(text))
}

fn kept(text: &str) -> &'static str {
    internment::Intern::<str>::from(text).as_ref()
}

/// The known name that is most like `name`, if any is like it.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.to_lowercase().chars().take(100).collect();
    let rated = known.into_iter().map(|known| (strsim::jaro_winkler(&name, &known.to_lowercase()), known));
    let best = rated.filter(|&(likeness, _)| likeness > 0.7).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, known)| known)
}

/// ` (did you mean "x"?)`, or nothing if no known name is like `name`.
pub(crate) fn hint<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(name, known).map(|known| format!(" (did you mean {known:?}?)")).unwrap_or_default()
}
