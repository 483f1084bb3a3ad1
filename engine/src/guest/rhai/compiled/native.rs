//! The common cases of the common functions. Each gives `None` for any other case, which is then left to Rhai.

use rustc_hash::FxHashSet;

use super::heap::MOST_DEPTH;
use super::{Heap, Kind, Word};
use crate::guest::rhai::helpers;
use crate::guest::rhai::numbers::{OF_ONE, OF_TWO, Operator, Scalar};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Native {
    /// By their places in those lists.
    OfOne(u8),
    OfTwo(u8),
    Not,
    Negate,
    IsNothing,
    /// Its input, which must be a whole number.
    Whole,
    Array,
    /// Its inputs are a map with the right keys, and then the values in the order of those.
    Map,
    Range,
    RangeThrough,
    /// What a `for` goes through, as an array.
    Items,
    /// The same without repeats.
    Options,
    Len,
    IsEmpty,
    Contains,
    GetBit,
    Sum,
    Count,
    Without,
    Subsets,
    // These give the changed array or map.
    Set,
    Push,
    Sort,
    Reverse,
}

impl Native {
    /// The function with this name and so many arguments.
    pub fn called(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            ("!", 1) => Self::Not,
            ("-", 1) => Self::Negate,
            ("..", 2) => Self::Range,
            ("..=", 2) => Self::RangeThrough,
            ("len", 1) => Self::Len,
            ("is_empty", 1) => Self::IsEmpty,
            ("contains", 2) => Self::Contains,
            ("get_bit", 2) => Self::GetBit,
            ("sum", 1) => Self::Sum,
            ("count", 2) => Self::Count,
            ("without", 2) => Self::Without,
            ("subsets", 1) => Self::Subsets,
            ("push", 2) => Self::Push,
            ("sort", 1) => Self::Sort,
            ("reverse", 1) => Self::Reverse,
            (_, 1) => Self::OfOne(OF_ONE.iter().position(|(known, _)| *known == name)? as u8),
            (_, 2) => Self::OfTwo(OF_TWO.iter().position(|(known, _)| *known == name)? as u8),
            _ => return None,
        })
    }

    /// No array that it makes has more than `most` items in all. It is given an empty `row` to build one in.
    #[inline]
    pub fn apply(self, heap: &mut Heap, inputs: &[Word], row: &mut Vec<Word>, most: usize) -> Option<Word> {
        match (self, inputs) {
            (Self::OfOne(place), &[x]) => Some(heap.word(OF_ONE[usize::from(place)].1(heap.scalar(x)?)?)),
            (Self::OfTwo(place), &[a, b]) => {
                Some(heap.word(OF_TWO[usize::from(place)].1(heap.scalar(a)?, heap.scalar(b)?)?))
            }
            (Self::Not, &[x]) => x.is(Kind::Truth).then(|| Word::truth(x == Word::FALSE)),
            (Self::Negate, &[x]) => Some(heap.word(Operator::Multiply.apply(heap.scalar(x)?, Scalar::Whole(-1))?)),
            (Self::IsNothing, &[x]) => Some(Word::truth(x == Word::NOTHING)),
            (Self::Whole, &[x]) => x.whole().map(|_| x),
            (Self::Range, [a, b]) => a.whole().and(b.whole()).map(|_| heap.add(Kind::Range, inputs)),
            (Self::RangeThrough, [a, b]) => a.whole().and(b.whole()).map(|_| heap.add(Kind::RangeThrough, inputs)),
            (Self::Items, &[items]) if items.is(Kind::Array) => Some(items),
            (Self::Options, &[items]) if heap.items(items).is_some_and(is_short_and_distinct) => Some(items),
            (Self::Len, &[items]) => Some(Word::small(heap.items(items)?.len() as i64)),
            (Self::IsEmpty, &[items]) => Some(Word::truth(heap.items(items)?.is_empty())),
            (Self::Contains, &[among, wanted]) => contains(heap, among, wanted).map(Word::truth),
            (Self::GetBit, &[bits, place]) => {
                Some(Word::truth(bits.whole()?.checked_shr(place.whole()?.try_into().ok()?)? & 1 == 1))
            }
            (Self::Sum, &[items]) => sum(heap.items(items)?),
            (Self::Count, &[items, wanted]) => {
                let items = heap.items(items).filter(|items| are_plain(items) && are_plain(&[wanted]))?;
                Some(Word::small(items.iter().filter(|&&it| it == wanted).count() as i64))
            }
            _ => {
                let kind = self.fill(heap, inputs, row, most)?;
                let made = heap.add(kind, row);
                let size = heap.size(made);
                (size.words as usize <= most && size.depth < MOST_DEPTH).then_some(made)
            }
        }
    }

    /// Writes the row of the array or map that it gives.
    fn fill(self, heap: &mut Heap, inputs: &[Word], row: &mut Vec<Word>, most: usize) -> Option<Kind> {
        match (self, inputs) {
            (Self::Array, _) => row.extend(inputs),
            (Self::Map, [keys, values @ ..]) => {
                row.extend(heap.row(*keys).iter().step_by(2).zip(values).flat_map(|(&key, &value)| [key, value]));
                return Some(Kind::Map);
            }
            (Self::Set, &[map, key, value]) if map.is(Kind::Map) => {
                row.extend(heap.row(map));
                row[heap.place_of(map, key)?] = value;
                return Some(Kind::Map);
            }
            (Self::Items | Self::Options, &[range]) if !range.is(Kind::Array) => {
                row.extend(
                    numbers(heap, range).filter(|it| it.end.saturating_sub(it.start) <= most as i64)?.map(Word::small),
                );
            }
            (Self::Subsets, &[items]) => {
                let items = heap.items(items)?.to_vec();
                for places in helpers::subsets(&items, most, |a, b| order(heap, *a, *b))? {
                    row.push(heap.array(&places.into_iter().map(|place| items[place]).collect::<Vec<_>>()));
                }
            }
            (_, &[items, ref others @ ..]) => {
                row.extend(heap.items(items)?);
                self.change(heap, others, row)?;
            }
            _ => return None,
        }
        Some(Kind::Array)
    }

    fn change(self, heap: &Heap, inputs: &[Word], items: &mut Vec<Word>) -> Option<()> {
        match (self, inputs) {
            (Self::Set, &[index, value]) => {
                let place = place(index, items.len())?;
                items[place] = value;
            }
            (Self::Push, &[item]) => items.push(item),
            (Self::Reverse, []) => items.reverse(),
            (Self::Sort, []) if items.iter().all(|item| item.whole().is_some()) => {
                items.sort_unstable_by_key(|item| item.whole())
            }
            (Self::Options, []) => {
                let mut seen = FxHashSet::default();
                items.retain(|&item| seen.insert(item));
            }
            (Self::Without, &[others]) => {
                for gone in heap.items(others).filter(|others| are_plain(others) && are_plain(items))? {
                    if let Some(place) = items.iter().position(|item| item == gone) {
                        items.remove(place);
                    }
                }
            }
            _ => return None,
        }
        Some(())
    }
}

#[inline(always)]
pub fn sum(items: &[Word]) -> Option<Word> {
    let add = |sum: i64, item: &Word| sum.checked_add(item.0 as i64).filter(|_| item.whole().is_some());
    items.iter().try_fold(0, add).map(|sum| Word(sum as u64))
}

/// Whether whole numbers have this one among them.
#[inline(always)]
pub fn has_number(items: &[Word], wanted: Word) -> Option<bool> {
    let (bits, is_found) =
        items.iter().fold((wanted.0, false), |(bits, is_found), &item| (bits | item.0, is_found | (item == wanted)));
    (bits & 3 == 0).then_some(is_found)
}

/// Whether each of these values equals only itself among such values.
#[inline]
fn are_plain(words: &[Word]) -> bool {
    let plain = [Kind::Text, Kind::Truth, Kind::Nothing, Kind::Array, Kind::Map];
    words.iter().all(|word| word.whole().is_some() || plain.iter().any(|&kind| word.is(kind)))
}

fn is_short_and_distinct(items: &[Word]) -> bool {
    items.len() <= 32 && (1..items.len()).all(|place| !items[..place].contains(&items[place]))
}

/// A negative index counts from the end.
#[inline(always)]
fn place(index: Word, len: usize) -> Option<usize> {
    let index = index.whole()?;
    usize::try_from(if index < 0 { index + len as i64 } else { index }).ok().filter(|&place| place < len)
}

#[inline(always)]
pub fn index(heap: &Heap, whole: Word, index: Word) -> Option<Word> {
    match heap.items(whole) {
        Some(items) => Some(items[place(index, items.len())?]),
        None if whole.is(Kind::Map) => Some(heap.row(whole)[heap.place_of(whole, index)?]),
        None => None,
    }
}

fn numbers(heap: &Heap, range: Word) -> Option<std::ops::Range<i64>> {
    let is_through = range.is(Kind::RangeThrough);
    let ends = (is_through || range.is(Kind::Range)).then(|| heap.row(range))?;
    Some(ends[0].whole()?..ends[1].whole()? + i64::from(is_through))
}

fn contains(heap: &Heap, among: Word, wanted: Word) -> Option<bool> {
    if among.is(Kind::Map) {
        return wanted.is(Kind::Text).then(|| heap.place_of(among, wanted).is_some());
    }
    let Some(items) = heap.items(among) else { return Some(numbers(heap, among)?.contains(&wanted.whole()?)) };
    for &item in items {
        if equal(heap, wanted, item)? {
            return Some(true);
        }
    }
    Some(false)
}

/// Only values of one plain kind are compared here, since others may be equal in other words, or an error.
#[inline(always)]
pub fn equal(heap: &Heap, a: Word, b: Word) -> Option<bool> {
    if a.whole().and(b.whole()).is_some() { Some(a == b) } else { equal_rows(heap, a, b) }
}

fn equal_rows(heap: &Heap, a: Word, b: Word) -> Option<bool> {
    let Some((some, others)) = heap.items(a).zip(heap.items(b)) else {
        let are_plain =
            [Kind::Text, Kind::Truth, Kind::Letter, Kind::Nothing].into_iter().any(|kind| a.is(kind) && b.is(kind));
        return are_plain.then_some(a == b);
    };
    if some.len() != others.len() {
        return Some(false);
    }
    for (&a, &b) in some.iter().zip(others) {
        if !equal(heap, a, b)? {
            return Some(false);
        }
    }
    Some(true)
}

fn order(heap: &Heap, a: Word, b: Word) -> std::cmp::Ordering {
    match a.whole().zip(b.whole()) {
        Some((a, b)) => a.cmp(&b),
        None => helpers::order(&heap.export(a, &|_| None), &heap.export(b, &|_| None)),
    }
}
