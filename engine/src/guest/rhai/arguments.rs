//! A strategy's arguments as words, and its answer back.

use super::compiled::{Heap, Kind, Word};
use super::numbers::Scalar;
use crate::guest::{Argument, Class, Datum, OPTION_FIELDS, Returned, Returns};

type Keys = Vec<(Word, usize)>;

/// The words of the names that come up in every call.
#[derive(Default)]
pub(super) struct Names {
    texts: rustc_hash::FxHashMap<&'static str, Word>,
    /// For each list of fields, by its first, the keys in the order of a map with the place of each in the list.
    keys: Vec<(&'static [&'static str], Keys)>,
}

impl Names {
    pub fn argument(&mut self, heap: &mut Heap, argument: &Argument) -> Word {
        let items: Vec<Word> = match argument {
            Argument::Turn(_) => return Word::of(Kind::Turn, 0),
            Argument::Numbers(numbers) => return array_of(heap, numbers),
            Argument::Record(class, values) => return self.record(heap, class, values),
            Argument::Moves(moves) => moves.iter().map(|numbers| array_of(heap, numbers)).collect(),
            Argument::Records(class, records) => {
                records.iter().map(|values| self.record(heap, class, values)).collect()
            }
            Argument::Options(options) => options
                .iter()
                .map(|option| self.map(heap, &OPTION_FIELDS, &option.map(|it| Word::small(it.into()))))
                .collect(),
        };
        heap.array(&items)
    }

    fn text(&mut self, heap: &mut Heap, name: &'static str) -> Word {
        *self.texts.entry(name).or_insert_with(|| heap.text(name))
    }

    fn record(&mut self, heap: &mut Heap, class: &Class, values: &[Datum]) -> Word {
        let value = |datum: &Datum| match datum {
            Datum::Truth(truth) => Word::truth(*truth),
            Datum::Number(number) => Word::small((*number).into()),
            Datum::Numbers(numbers) => array_of(heap, numbers),
            Datum::Name(name) => self.text(heap, name),
            Datum::Names(names) => {
                let names: Vec<Word> = names.iter().map(|name| self.text(heap, name)).collect();
                heap.array(&names)
            }
        };
        let values: Vec<Word> = values.iter().map(value).collect();
        self.map(heap, class.fields, &values)
    }

    fn map(&mut self, heap: &mut Heap, fields: &'static [&'static str], values: &[Word]) -> Word {
        let known = self.keys.iter().position(|(known, _)| known[0] == fields[0]).unwrap_or_else(|| {
            let mut places: Vec<usize> = (0..fields.len()).collect();
            places.sort_by_key(|&place| fields[place]);
            self.keys.push((fields, places.into_iter().map(|place| (heap.text(fields[place]), place)).collect()));
            self.keys.len() - 1
        });
        let mut row = [[Word::NOTHING; 2]; 8];
        for (entry, &(key, place)) in row.iter_mut().zip(&self.keys[known].1) {
            *entry = [key, values[place]];
        }
        heap.add(Kind::Map, row[..fields.len()].as_flattened())
    }

    /// `None` if `value` is not of the kind that the function `returns`, given these `choices`.
    #[inline]
    pub fn answer(&mut self, heap: &mut Heap, value: Word, returns: Returns, choices: Word) -> Option<Returned> {
        match (returns, heap.scalar(value)) {
            (Returns::Truth | Returns::Chance, Some(Scalar::Truth(truth))) => Some(Returned::Truth(truth)),
            (Returns::Chance, Some(Scalar::Real(chance @ 0.0..=1.0))) => Some(Returned::Chance(chance)),
            (Returns::Move | Returns::Dice, _) => {
                heap.items(value)?.iter().map(|item| item.whole()).collect::<Option<_>>().map(Returned::Numbers)
            }
            (Returns::Option, _) if value.is(Kind::Map) => {
                // The script may have added keys of its own.
                let is_it = |&option: &Word| {
                    heap.row(option)
                        .chunks(2)
                        .all(|entry| heap.place_of(value, entry[0]).is_some_and(|it| heap.row(value)[it] == entry[1]))
                };
                heap.items(choices)?.iter().position(is_it).map(Returned::Place)
            }
            (Returns::Name, _) => {
                let key = self.text(heap, "name");
                let name = if value.is(Kind::Map) { heap.row(value)[heap.place_of(value, key)?] } else { value };
                name.is(Kind::Text).then(|| Returned::Name(heap.string(name)))
            }
            _ => None,
        }
    }
}

fn array_of(heap: &mut Heap, numbers: &[u8]) -> Word {
    let mut row = [Word::NOTHING; 16];
    for (word, &number) in row.iter_mut().zip(numbers) {
        *word = Word::small(number.into());
    }
    heap.array(&row[..numbers.len()])
}
