//! Tables of 32-bit words, as vectors read them.

/// A table that is read from a register if it fits one, which is far faster than from memory.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lookup {
    Short([u32; 8]),
    Long(Vec<u32>),
}

impl Lookup {
    pub fn new(words: Vec<u32>) -> Self {
        match words.len() {
            ..=8 => Self::Short(std::array::from_fn(|at| words.get(at).copied().unwrap_or(0))),
            _ => Self::Long(words),
        }
    }
}
