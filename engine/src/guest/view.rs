//! The fields of a turn: the one list by which scripts, tables, learners and reports know a position.

use std::ops::BitOr;

use serde::{Serialize, Serializer};

/// The fields of an option of dice to keep.
pub const OPTION_FIELDS: [&str; 3] = ["points", "kept", "dice"];

/// A field of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The mover's score, without the turn total.
    Score,
    /// The best of the other players' scores.
    Opponent,
    /// What holding would gain.
    Total,
    /// The score that ends the game.
    Goal,
    /// The throws made in this turn.
    Rolls,
    /// How many dice the next throw has.
    Dice,
    /// The strikes so far.
    Strikes,
    /// Whether reaching the goal would give the opponent a reply.
    Reply,
}

impl Field {
    /// Its value in a table.
    pub fn cell(self, value: i32) -> crate::Cell {
        if self.is_truth() { (value != 0).into() } else { value.into() }
    }

    /// Every field.
    pub const ALL: [Self; 8] =
        [Self::Score, Self::Opponent, Self::Total, Self::Goal, Self::Rolls, Self::Dice, Self::Strikes, Self::Reply];

    /// Its name in scripts, tables and results.
    pub fn name(self) -> &'static str {
        ["score", "opponent", "total", "goal", "rolls", "dice", "strikes", "reply"][self as usize]
    }

    /// Whether it is true or false, as 1 or 0, and not a number.
    #[inline]
    pub fn is_truth(self) -> bool {
        self == Self::Reply
    }

    /// The field with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|field| field.name() == name)
    }
}

/// Some of the fields, such as those that an answer read: a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldSet(pub u32);

impl FieldSet {
    /// Every field.
    pub const ALL: Self = Self(u32::MAX);

    /// Those that stay the same through a turn.
    pub(crate) const SPOT: Self = Self(0).with(Field::Score).with(Field::Opponent).with(Field::Reply);

    /// These fields, and one more.
    #[must_use]
    #[inline]
    pub const fn with(self, field: Field) -> Self {
        Self(self.0 | 1 << field as u8)
    }

    /// Whether `field` is among them.
    #[inline]
    pub fn contains(self, field: Field) -> bool {
        self.0 >> field as u8 & 1 == 1
    }

    /// Whether the two have any in common.
    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = Field> {
        Field::ALL.into_iter().filter(move |&field| self.contains(field))
    }
}

impl BitOr for FieldSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Field> for FieldSet {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        fields.into_iter().fold(Self::default(), Self::with)
    }
}

/// The value of each field, in the order of [`Field::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TurnView(pub [i32; Field::ALL.len()]);

impl TurnView {
    /// The value of one field.
    #[inline]
    pub fn get(self, field: Field) -> i32 {
        self.0[field as usize]
    }

    /// The value of one field, as text.
    pub fn shown(self, field: Field) -> String {
        if field.is_truth() { (self.get(field) != 0).to_string() } else { self.get(field).to_string() }
    }

    /// The same, with one field changed.
    #[must_use]
    #[inline]
    pub fn with(mut self, field: Field, value: i32) -> Self {
        self.0[field as usize] = value;
        self
    }

    /// The same, with 0 for every other field.
    #[must_use]
    pub fn only(self, fields: FieldSet) -> Self {
        Self(Field::ALL.map(|field| if fields.contains(field) { self.get(field) } else { 0 }))
    }
}

impl Serialize for TurnView {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(Field::ALL.map(|field| match self.get(field) {
            value if field.is_truth() => serde_json::Value::Bool(value != 0),
            value => value.into(),
        }))
    }
}
