//! Tables of 32-bit words, as vectors read them.

/// Each word as its low and high half, which is how [`Words::gather`](super::Words::gather) reads it at twice its place.
pub(crate) fn pairs(words: Vec<u32>) -> Vec<u16> {
    words.into_iter().flat_map(|word| [word as u16, (word >> 16) as u16]).collect()
}

/// A table that is read from a register if it fits one, which is far faster than from memory.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Lookup {
    Short([u32; 8]),
    Long(Vec<u16>),
}

impl Lookup {
    pub fn new(words: Vec<u32>) -> Self {
        match words.len() {
            ..=8 => Self::Short(std::array::from_fn(|at| words.get(at).copied().unwrap_or(0))),
            _ => Self::Long(pairs(words)),
        }
    }
}
