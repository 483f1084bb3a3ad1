//! Any value as 64 bits.

/// A small number stands in the word itself. Any larger value is a row of the [`Heap`](super::Heap), which stores equal
/// rows once. So two values of one heap are the same exactly if their words are.
///
/// The low two bits are 0 for a whole number and 1 for a real one. Otherwise the low six bits give a [`Kind`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word(pub u64);

/// What a word is, unless it is a small number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Nothing,
    Truth,
    Letter,
    /// The `turn` of a roll-or-hold strategy, whose fields are those of the call in progress.
    Turn,
    // The others are rows.
    Array,
    /// Each key before its value, in the order of the keys.
    Map,
    /// A number for each letter.
    Text,
    Range,
    RangeThrough,
    /// Its name, and then what it has captured.
    Closure,
    /// The two halves of a number that does not fit a word.
    WideWhole,
    WideReal,
}

const TAG_BITS: u32 = 6;
const SIGN: u64 = 1 << 63;
/// A word has nine bits for an exponent, which cover the sizes from 2⁻²⁵⁵ to 2²⁵⁶.
const LEAST_EXPONENT: u64 = 0x300 << 52;

impl Word {
    pub const NOTHING: Self = Self::of(Kind::Nothing, 0);
    pub const FALSE: Self = Self::truth(false);
    pub const TRUE: Self = Self::truth(true);

    #[inline(always)]
    pub const fn of(kind: Kind, number: u32) -> Self {
        Self((number as u64) << TAG_BITS | (kind as u64) << 2 | 2)
    }

    #[inline(always)]
    pub const fn truth(truth: bool) -> Self {
        Self::of(Kind::Truth, truth as u32)
    }

    /// A whole number that is known to fit.
    #[inline(always)]
    pub const fn small(number: i64) -> Self {
        Self((number << 2) as u64)
    }

    #[inline(always)]
    pub fn of_whole(number: i64) -> Option<Self> {
        Some(Self::small(number)).filter(|word| word.whole() == Some(number))
    }

    #[inline(always)]
    pub fn of_real(number: f64) -> Option<Self> {
        let bits = number.to_bits();
        let size = (bits & !SIGN).wrapping_sub(LEAST_EXPONENT);
        (size < 1 << 61).then_some(Self(size << 3 | bits >> 63 << 2 | 1))
    }

    #[inline(always)]
    pub fn whole(self) -> Option<i64> {
        (self.0 & 3 == 0).then_some(self.0 as i64 >> 2)
    }

    #[inline(always)]
    pub fn real(self) -> Option<f64> {
        (self.0 & 3 == 1).then(|| f64::from_bits(((self.0 >> 3) + LEAST_EXPONENT) | self.0 >> 2 << 63))
    }

    #[inline(always)]
    pub fn is(self, kind: Kind) -> bool {
        self.tag() == Self::of(kind, 0).0
    }

    #[inline(always)]
    pub fn is_row(self) -> bool {
        self.0 & 3 == 2 && self.tag() >= Self::of(Kind::Array, 0).0
    }

    /// That of its row or its letter.
    #[inline(always)]
    pub fn number(self) -> u32 {
        (self.0 >> TAG_BITS) as u32
    }

    /// The same kind of value in another row.
    #[inline(always)]
    pub fn in_row(self, row: u32) -> Self {
        Self(u64::from(row) << TAG_BITS | self.tag())
    }

    #[inline(always)]
    fn tag(self) -> u64 {
        self.0 & ((1 << TAG_BITS) - 1)
    }
}

impl From<Word> for u64 {
    #[inline(always)]
    fn from(word: Word) -> Self {
        word.0
    }
}
