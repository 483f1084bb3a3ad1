//! Objects with plain fields, for a family whose positions are more than numbers.

use serde::Serialize;

/// A kind of object that a user's function is given.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Class {
    /// Its name, which is also that of its named tuple in the Python package.
    pub name: &'static str,
    /// The names of its fields. In a choice, the first is the choice's name.
    pub fields: &'static [&'static str],
}

impl Serialize for Class {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name)
    }
}

/// The value of one field.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Datum {
    /// True or false.
    Truth(bool),
    /// A whole number.
    Number(u32),
    /// A list of them.
    Numbers(Vec<u8>),
    /// A string.
    Name(&'static str),
    /// A list of them.
    Names(Vec<&'static str>),
}
