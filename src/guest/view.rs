//! The `turn` that a script is given.

/// A field of `turn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Score,
    Opponent,
    Total,
    Goal,
    Rolls,
    Dice,
    Strikes,
    /// The only one that is true or false.
    Reply,
}

impl Field {
    pub const ALL: [Self; 8] =
        [Self::Score, Self::Opponent, Self::Total, Self::Goal, Self::Rolls, Self::Dice, Self::Strikes, Self::Reply];

    pub fn name(self) -> &'static str {
        ["score", "opponent", "total", "goal", "rolls", "dice", "strikes", "reply"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|field| field.name() == name)
    }
}

/// Some of the fields, such as those that an answer read: a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FieldSet(pub u8);

impl FieldSet {
    #[must_use]
    pub fn with(self, field: Field) -> Self {
        Self(self.0 | 1 << field as u8)
    }

    pub fn contains(self, field: Field) -> bool {
        self.0 >> field as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Field> {
        Field::ALL.into_iter().filter(move |&field| self.contains(field))
    }
}

impl FromIterator<Field> for FieldSet {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        fields.into_iter().fold(Self::default(), Self::with)
    }
}

/// The value of each field, in the order of [`Field::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TurnView(pub [i32; 8]);

impl TurnView {
    pub fn get(self, field: Field) -> i32 {
        self.0[field as usize]
    }

    pub fn with(mut self, field: Field, value: i32) -> Self {
        self.0[field as usize] = value;
        self
    }

    /// The same, with 0 for every other field.
    pub fn only(self, fields: FieldSet) -> Self {
        Self(Field::ALL.map(|field| if fields.contains(field) { self.get(field) } else { 0 }))
    }
}
