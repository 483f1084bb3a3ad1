//! The values that do not fit a word. None ever changes, and each is stored once.

use super::{Kind, Rows, Word};
use crate::guest::rhai::numbers::Scalar;

/// Arrays in arrays are followed by recursion, so they may go only this deep.
pub const MOST_DEPTH: u32 = 64;

#[derive(Clone, Debug, Default)]
pub struct Heap {
    rows: Rows<Word>,
    sizes: Vec<Size>,
}

/// The words of a row with those of the rows in it, and how deep they go.
#[derive(Clone, Copy, Debug, Default)]
pub struct Size {
    pub words: u32,
    pub depth: u32,
}

impl Heap {
    pub fn bytes(&self) -> usize {
        self.rows.bytes() + size_of_val(&self.sizes[..])
    }

    /// The row of a value that has one.
    #[inline(always)]
    pub fn row(&self, word: Word) -> &[Word] {
        self.rows.get(word.number())
    }

    /// The items of an array.
    #[inline(always)]
    pub fn items(&self, word: Word) -> Option<&[Word]> {
        word.is(Kind::Array).then(|| self.row(word))
    }

    #[inline(always)]
    pub fn size(&self, word: Word) -> Size {
        if word.is_row() { self.sizes[word.number() as usize] } else { Size::default() }
    }

    #[inline]
    pub fn add(&mut self, kind: Kind, row: &[Word]) -> Word {
        let number = self.rows.add(row);
        if number as usize == self.sizes.len() {
            let mut size = Size { words: row.len() as u32, depth: 1 };
            for inner in row.iter().map(|&item| self.size(item)) {
                size = Size { words: size.words.saturating_add(inner.words), depth: size.depth.max(inner.depth + 1) };
            }
            self.sizes.push(size);
        }
        Word::of(kind, number)
    }

    pub fn array(&mut self, items: &[Word]) -> Word {
        self.add(Kind::Array, items)
    }

    pub fn text(&mut self, text: &str) -> Word {
        let letters: Vec<Word> = text.chars().map(|letter| Word::small(u32::from(letter).into())).collect();
        self.add(Kind::Text, &letters)
    }

    /// The letters of a text.
    pub fn string(&self, text: Word) -> String {
        self.row(text).iter().filter_map(|letter| char::from_u32(letter.whole()? as u32)).collect()
    }

    /// A map of these texts and values. Of equal keys, the last counts.
    pub fn map(&mut self, mut entries: Vec<[Word; 2]>) -> Word {
        entries.reverse();
        entries.sort_by(|a, b| self.row(a[0]).iter().map(|it| it.0).cmp(self.row(b[0]).iter().map(|it| it.0)));
        entries.dedup_by_key(|entry| entry[0]);
        self.add(Kind::Map, entries.as_flattened())
    }

    /// The place in a map's row of the value under this key.
    #[inline]
    pub fn place_of(&self, map: Word, key: Word) -> Option<usize> {
        self.row(map).iter().step_by(2).position(|&own| own == key).map(|entry| 2 * entry + 1)
    }

    #[inline(always)]
    pub fn scalar(&self, word: Word) -> Option<Scalar> {
        if let Some(number) = word.whole() {
            Some(Scalar::Whole(number))
        } else if let Some(number) = word.real() {
            Some(Scalar::Real(number))
        } else if word.is(Kind::Truth) {
            Some(Scalar::Truth(word == Word::TRUE))
        } else if word.is(Kind::WideWhole) {
            Some(Scalar::Whole(self.bits(word) as i64))
        } else {
            word.is(Kind::WideReal).then(|| Scalar::Real(f64::from_bits(self.bits(word))))
        }
    }

    #[inline(always)]
    pub fn word(&mut self, scalar: Scalar) -> Word {
        let small = match scalar {
            Scalar::Truth(truth) => Some(Word::truth(truth)),
            Scalar::Whole(number) => Word::of_whole(number),
            Scalar::Real(number) => Word::of_real(number),
        };
        small.unwrap_or_else(|| {
            let (kind, halves) = halves(scalar);
            self.add(kind, &halves)
        })
    }

    fn bits(&self, wide: Word) -> u64 {
        self.row(wide).iter().fold(0, |bits, half| bits << 32 | half.0 >> 2)
    }

    /// The same value as a word of `other` stands for.
    pub fn copy(&mut self, other: &Self, word: Word) -> Word {
        if !word.is_row() {
            return word;
        }
        let row: Vec<Word> = other.row(word).iter().map(|&item| self.copy(other, item)).collect();
        word.in_row(self.add(Kind::Array, &row).number())
    }

    /// The same, if this heap has that value already.
    fn find(&self, other: &Self, word: Word) -> Option<Word> {
        if !word.is_row() {
            return Some(word);
        }
        let row: Vec<Word> = other.row(word).iter().map(|&item| self.find(other, item)).collect::<Option<_>>()?;
        Some(word.in_row(self.rows.find(&row)?))
    }

    /// The same in 32 bits, for storing positions.
    pub fn pack(&mut self, other: &Self, word: Word) -> u32 {
        match wide(other, word) {
            Some((kind, halves)) => self.add(kind, &halves).0 as u32,
            None => self.copy(other, word).0 as u32,
        }
    }

    pub fn find_packed(&self, other: &Self, word: Word) -> Option<u32> {
        match wide(other, word) {
            Some((kind, halves)) => Some(Word::of(kind, self.rows.find(&halves)?).0 as u32),
            None => Some(self.find(other, word)?.0 as u32),
        }
    }

    /// The value that `other` has packed.
    pub fn unpack(&mut self, other: &Self, packed: u32) -> Word {
        let word = widened(packed);
        other.scalar(word).map(|scalar| self.word(scalar)).unwrap_or_else(|| self.copy(other, word))
    }
}

#[inline(always)]
fn widened(packed: u32) -> Word {
    Word(i64::from(packed as i32) as u64)
}

fn halves(scalar: Scalar) -> (Kind, [Word; 2]) {
    let (kind, bits) = match scalar {
        Scalar::Real(number) => (Kind::WideReal, number.to_bits()),
        Scalar::Whole(number) => (Kind::WideWhole, number as u64),
        Scalar::Truth(truth) => (Kind::WideWhole, truth.into()),
    };
    (kind, [bits >> 32, bits & 0xffff_ffff].map(|half| Word::small(half as i64)))
}

/// The row for a number that fits a word, but not half of one.
fn wide(heap: &Heap, word: Word) -> Option<(Kind, [Word; 2])> {
    heap.scalar(word).filter(|_| widened(word.0 as u32) != word).map(halves)
}

/// Remembers which rows of a machine's heap are which of a heap that has positions.
#[derive(Clone, Default)]
pub struct Bridge {
    /// Each is the other heap's row plus 1, or 0 while that is not known.
    outwards: Vec<u32>,
    inwards: Vec<u32>,
}

impl Bridge {
    /// A word as the other heap packs it. `pack` is called only for what is new. If that finds nothing, the result
    /// is no value's.
    #[inline(always)]
    pub fn pack(&mut self, word: Word, pack: impl FnOnce() -> Option<u32>) -> u32 {
        if !word.is_row() {
            if widened(word.0 as u32) == word {
                return word.0 as u32;
            }
        } else if let Some(&known @ 1..) = self.outwards.get(word.number() as usize) {
            return word.in_row(known - 1).0 as u32;
        }
        self.pack_anew(word, pack)
    }

    #[cold]
    #[inline(never)]
    fn pack_anew(&mut self, word: Word, pack: impl FnOnce() -> Option<u32>) -> u32 {
        let Some(packed) = pack() else { return u32::MAX };
        if word.is_row() {
            remember(&mut self.outwards, word, widened(packed));
        }
        packed
    }

    /// The way back.
    #[inline(always)]
    pub fn unpack(&mut self, packed: u32, unpack: impl FnOnce() -> Word) -> Word {
        let word = widened(packed);
        if !word.is_row() {
            return word;
        }
        if let Some(&known @ 1..) =
            self.inwards.get(word.number() as usize).filter(|_| !word.is(Kind::WideWhole) && !word.is(Kind::WideReal))
        {
            return word.in_row(known - 1);
        }
        let own = unpack();
        if own.is_row() {
            remember(&mut self.inwards, word, own);
        }
        own
    }
}

fn remember(rows: &mut Vec<u32>, from: Word, to: Word) {
    let place = from.number() as usize;
    rows.resize(rows.len().max(place + 1), 0);
    rows[place] = to.number() + 1;
}
