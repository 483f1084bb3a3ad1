//! What is kept of a strategy once it has played.

/// A strategy as results name it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Its name. A file's ends in a hash, which tells an edited file from the original.
    pub label: String,
    /// The number of a strategy such as `hold-at-20`.
    pub(crate) dial: Option<(Dial, u32)>,
    /// What names it on the command line.
    pub(crate) typed: String,
    /// The options that bear on how its file plays.
    pub(crate) applied: Vec<Applied>,
}

/// A kind of strategy that is set by one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dial {
    /// `hold-at-N`.
    HoldAt,
    /// `roll-N`.
    Roll,
}

impl Dial {
    pub(crate) fn prefix(self) -> &'static str {
        match self {
            Self::HoldAt => "hold-at-",
            Self::Roll => "roll-",
        }
    }
}

/// An option that changed how one file plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Applied {
    pub key: &'static str,
    /// Empty for a switch.
    pub value: String,
}
