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

/// A table of up to 64 numbers of 16 bits, read by shuffling bytes, which is still far faster than from memory.
///
/// A shuffle reads 16 entries. Each such slice holds how it differs from the one before, so an entry is the
/// exclusive or of all the slices up to its own.
#[derive(Clone, Debug)]
pub(crate) struct Shuffles {
    /// The low bytes and the high bytes of each slice.
    pub(super) slices: Vec<[[u8; 16]; 2]>,
}

impl Shuffles {
    pub fn new(entries: impl ExactSizeIterator<Item = u32>) -> Option<Self> {
        let entries = (entries.len() <= 64).then_some(entries)?;
        let entries: Vec<u16> = entries.map(|entry| entry.try_into().ok()).collect::<Option<_>>()?;
        let entry = |at: usize| entries.get(at).copied().unwrap_or(0);
        let change = |at: usize| (entry(at) ^ entry(at.wrapping_sub(16))).to_le_bytes();
        let slice = |first: usize| [0, 1].map(|byte| std::array::from_fn(|at| change(first + at)[byte]));
        Some(Self { slices: (0..entries.len()).step_by(16).map(slice).collect() })
    }
}
