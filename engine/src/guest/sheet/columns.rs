//! What a column can hold, and the user's word on which holds what.

use std::fmt;
use std::str::FromStr;

use super::{excerpt, plain_name};
use crate::guest::{Field, vocabulary};
use crate::{Error, Key, Message, Result, message};

pub(crate) const COLUMNS: Key = Key::Option("columns");

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Role(&'static str);

impl Role {
    pub const TOTAL_FROM: Self = Self("total_from");
    pub const TOTAL_TO: Self = Self("total_to");
    pub const HOLD_AT: Self = Self("hold_at");
    pub const ROLL: Self = Self("roll");
    pub const HOLD: Self = Self("hold");
    pub const CHOICE: Self = Self("choice");
    pub const OPEN: Self = Self("open");
    pub const SHUT: Self = Self("shut");
    /// Tiles that may be the open or the shut ones.
    pub const BOARD: Self = Self("board");
    pub const THROW: Self = Self("throw");
    pub const THROWS: Self = Self("throws");
    /// No column: how the board's column writes a set of tiles.
    pub const NOTATION: Self = Self("notation");

    pub fn of(field: Field) -> Self {
        Self(field.name())
    }

    fn all() -> impl Iterator<Item = Self> {
        // The goal is in the rules, and a table cannot count rolls.
        let fields = Field::ALL.into_iter().filter(|field| !matches!(field, Field::Goal | Field::Rolls));
        let totals = [Self::TOTAL_FROM, Self::TOTAL_TO, Self::HOLD_AT, Self::ROLL, Self::HOLD, Self::CHOICE];
        let tiles = [Self::OPEN, Self::SHUT, Self::BOARD, Self::THROW, Self::THROWS, Self::NOTATION];
        fields.map(Self::of).chain(totals).chain(tiles)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// How well a heading names this role, the best being least. `None` if it does not.
    pub fn fit(self, heading: &str) -> Option<u8> {
        vocabulary::fit(self.0, heading)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// Which columns of a policy table are which, where its header does not say.
///
/// A column goes by its heading, or by its number from 1.
///
/// ```
/// # use sim_engine as sim;
/// let columns: sim::Columns = "score=a,opponent=b,hold_at=3".parse()?;
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns(Vec<(Role, String)>);

impl Columns {
    pub(crate) fn get(&self, role: Role) -> Option<&str> {
        self.iter().find(|&(other, _)| other == role).map(|(_, name)| name)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Role, &str)> {
        self.0.iter().map(|(role, name)| (*role, name.as_str()))
    }

    pub(crate) fn with(&self, role: Role, name: impl ToString) -> Self {
        let mut columns = self.without(role);
        columns.0.push((role, name.to_string()));
        columns
    }

    pub(crate) fn without(&self, role: Role) -> Self {
        Self(self.0.iter().filter(|(other, _)| *other != role).cloned().collect())
    }

    /// The whole setting, ready to be pasted.
    pub(crate) fn hint(&self) -> Message {
        let text = self.to_string();
        let is_plain = text.chars().all(|letter| letter.is_alphanumeric() || "_-.,=".contains(letter));
        if is_plain { message!(COLUMNS, " {text}") } else { message!(COLUMNS, " \"{text}\"") }
    }

    /// The highest column that is named by its number, or 0.
    pub(super) fn width(&self) -> usize {
        self.iter().filter_map(|(_, name)| name.rsplit("..").next()?.parse().ok()).max().unwrap_or(0)
    }
}

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |why: String| Error::setting(why).about(COLUMNS);
        let mut columns = Self::default();
        for pair in text.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (role, name) = (pair.split_once('=').filter(|(_, name)| !name.trim().is_empty()))
                .ok_or_else(|| refuse(format!("{} should be ROLE=NAME, such as score=a", excerpt(pair))))?;
            let role = plain_name(role);
            let role = Role::all().find(|known| known.0 == role).ok_or_else(|| {
                refuse(format!("`{role}` is not one of {}", Role::all().map(Role::name).collect::<Vec<_>>().join(", ")))
            })?;
            if columns.get(role).is_some() {
                return Err(refuse(format!("{role} is given twice")));
            }
            columns.0.push((role, name.trim().to_owned()));
        }
        Ok(columns)
    }
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|(role, name)| format!("{role}={name}")).collect::<Vec<_>>().join(","))
    }
}
