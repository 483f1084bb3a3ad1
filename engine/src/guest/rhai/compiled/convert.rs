//! Words as Rhai's values and as JSON, and back.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, Map};
use serde_json::Value as Json;

use super::heap::MOST_DEPTH;
use super::{Heap, Kind, Word};
use crate::guest::rhai::engine::Turn;
use crate::guest::rhai::numbers::Scalar;

impl Heap {
    /// `closure` finds a function by its name.
    pub fn export(&self, word: Word, closure: &dyn Fn(&str) -> Option<FnPtr>) -> Dynamic {
        if let Some(scalar) = self.scalar(word) {
            return scalar.into();
        }
        let row = if word.is_row() { self.row(word) } else { &[] };
        let export = |&item: &Word| self.export(item, closure);
        let end = |place: usize| export(&row[place]).as_int().unwrap_or_default();
        match word {
            _ if word.is(Kind::Array) => row.iter().map(export).collect::<Array>().into(),
            _ if word.is(Kind::Map) => {
                row.chunks(2).map(|entry| (self.string(entry[0]).into(), export(&entry[1]))).collect::<Map>().into()
            }
            _ if word.is(Kind::Text) => self.string(word).into(),
            _ if word.is(Kind::Letter) => char::from_u32(word.number()).unwrap_or_default().into(),
            _ if word.is(Kind::Range) => (end(0)..end(1)).into(),
            _ if word.is(Kind::RangeThrough) => (end(0)..=end(1)).into(),
            _ if word.is(Kind::Turn) => Dynamic::from(Turn),
            _ if word.is(Kind::Closure) => {
                let Some(mut pointer) = closure(&self.string(row[0])) else { return "Fn".into() };
                pointer.set_curry(row[1..].iter().map(export));
                pointer.into()
            }
            _ => Dynamic::UNIT,
        }
    }

    /// The error completes "a value cannot be …". `may_keep` judges a closure.
    pub fn import(&mut self, value: &Dynamic, may_keep: &dyn Fn(&FnPtr) -> bool) -> Result<Word, String> {
        self.import_within(&value.flatten_clone(), may_keep, MOST_DEPTH)
    }

    fn import_within(
        &mut self,
        value: &Dynamic,
        may_keep: &dyn Fn(&FnPtr) -> bool,
        depth: u32,
    ) -> Result<Word, String> {
        let depth = depth.checked_sub(1).ok_or_else(|| format!("nested more than {MOST_DEPTH} deep"))?;
        let all = |heap: &mut Self, items: &mut dyn Iterator<Item = &Dynamic>| -> Result<Vec<Word>, String> {
            items.map(|item| heap.import_within(item, may_keep, depth)).collect()
        };
        let range = |heap: &mut Self, kind, ends: [i64; 2]| {
            let ends = ends.map(|end| heap.word(Scalar::Whole(end)));
            heap.add(kind, &ends)
        };
        Ok(if let Some(scalar) = Scalar::of(value) {
            self.word(scalar)
        } else if let Ok(items) = value.as_array_ref() {
            let items = all(self, &mut items.iter())?;
            self.array(&items)
        } else if let Ok(map) = value.as_map_ref() {
            let values = all(self, &mut map.values())?;
            let entries = map.keys().zip(values).map(|(key, value)| [self.text(key), value]).collect();
            self.map(entries)
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.text(&text)
        } else if let Ok(letter) = value.as_char() {
            Word::of(Kind::Letter, letter.into())
        } else if let Some(ends) = value.read_lock::<Range<i64>>() {
            range(self, Kind::Range, [ends.start, ends.end])
        } else if let Some(ends) = value.read_lock::<RangeInclusive<i64>>() {
            range(self, Kind::RangeThrough, [*ends.start(), *ends.end()])
        } else if let Some(closure) = value.read_lock::<FnPtr>() {
            if !may_keep(&closure) {
                return Err("a closure that has captured a variable which changes: pass that as an argument".into());
            }
            let row = [vec![self.text(closure.fn_name())], all(self, &mut closure.iter_curry())?].concat();
            self.add(Kind::Closure, &row)
        } else if value.is::<Turn>() {
            Word::of(Kind::Turn, 0)
        } else if value.is_unit() {
            Word::NOTHING
        } else {
            return Err(format!("of the type {}", value.type_name()));
        })
    }

    /// As Rhai prints it, but for `()`, which would be a blank.
    pub fn shown(&self, word: Word) -> String {
        if word == Word::NOTHING { "()".into() } else { self.export(word, &|_| None).to_string() }
    }

    /// As it would be typed, which differs in the quotes of a text.
    pub fn literal(&self, word: Word) -> String {
        format!("{:?}", self.export(word, &|_| None))
    }

    /// Says that a value is not as it `must` be.
    pub fn misfit(&self, must: &str, word: Word) -> String {
        let found = if word == Word::NOTHING { "nothing".into() } else { crate::excerpt(&self.literal(word)) };
        format!("{must}, not {found}")
    }

    /// What has no form in JSON becomes text.
    pub fn json(&self, word: Word) -> Json {
        match self.scalar(word) {
            Some(Scalar::Truth(truth)) => truth.into(),
            Some(Scalar::Whole(number)) => number.into(),
            Some(Scalar::Real(number)) => number.into(),
            None if word == Word::NOTHING => Json::Null,
            None if word.is(Kind::Array) => self.row(word).iter().map(|&item| self.json(item)).collect(),
            None if word.is(Kind::Map) => {
                self.row(word).chunks(2).map(|entry| (self.string(entry[0]), self.json(entry[1]))).collect()
            }
            None => self.shown(word).into(),
        }
    }

    pub fn import_json(&mut self, json: &Json) -> Word {
        match json {
            Json::Null => Word::NOTHING,
            Json::Bool(truth) => Word::truth(*truth),
            Json::Number(number) => {
                self.word(number.as_i64().map_or(Scalar::Real(number.as_f64().unwrap_or_default()), Scalar::Whole))
            }
            Json::String(text) => self.text(text),
            Json::Array(items) => {
                let items: Vec<Word> = items.iter().map(|item| self.import_json(item)).collect();
                self.array(&items)
            }
            Json::Object(map) => {
                let entries = map.iter().map(|(key, value)| [self.text(key), self.import_json(value)]).collect();
                self.map(entries)
            }
        }
    }
}
