//! The plain values that go into a script and come out of it.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Map};

use crate::guest::{Argument, OPTION_FIELDS, Returned, Returns};

/// Stands for `turn` inside Rhai. Its fields are those of the call in progress.
#[derive(Clone, Copy)]
pub(super) struct Turn;

/// A value that is cheap to copy. The items of an array lie in [`Arrays`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Nothing,
    Truth(bool),
    Whole(i64),
    Real(f64),
    Array {
        start: u32,
        len: u32,
    },
    /// Without its end.
    Range {
        start: i32,
        end: i32,
    },
    Turn,
    /// An option of dice to keep, by [`OPTION_FIELDS`].
    Option([u32; OPTION_FIELDS.len()]),
}

impl Value {
    #[inline]
    pub fn range(start: i64, end: i64) -> Option<Self> {
        Some(Self::Range { start: start.try_into().ok()?, end: end.try_into().ok()? })
    }

    #[inline]
    pub fn truth(self) -> Option<bool> {
        if let Self::Truth(truth) = self { Some(truth) } else { None }
    }

    #[inline]
    pub fn whole(self) -> Option<i64> {
        if let Self::Whole(number) = self { Some(number) } else { None }
    }
}

/// The items of all arrays, end to end: first those of a script's constants, then those of one call.
#[derive(Default)]
pub(super) struct Arrays<'a> {
    pub constant: &'a [Value],
    pub own: Vec<Value>,
}

impl Arrays<'_> {
    pub fn add(&mut self, items: impl IntoIterator<Item = Value>) -> Value {
        let before = self.own.len();
        self.own.extend(items);
        Value::Array { start: (self.constant.len() + before) as u32, len: (self.own.len() - before) as u32 }
    }

    #[inline]
    pub fn items(&self, array: Value) -> Option<&[Value]> {
        let Value::Array { start, len } = array else { return None };
        let (start, len) = (start as usize, len as usize);
        Some(match start.checked_sub(self.constant.len()) {
            Some(start) => &self.own[start..][..len],
            None => &self.constant[start..][..len],
        })
    }

    #[inline]
    pub fn argument(&mut self, argument: &Argument) -> Value {
        match argument {
            Argument::Turn(_) => Value::Turn,
            Argument::Numbers(numbers) => self.add_numbers(numbers),
            Argument::Moves(moves) => {
                let moves: Vec<Value> = moves.iter().map(|numbers| self.add_numbers(numbers)).collect();
                self.add(moves)
            }
            Argument::Options(options) => self.add(options.iter().copied().map(Value::Option)),
            Argument::Record(..) | Argument::Records(..) => Value::Nothing,
        }
    }

    fn add_numbers(&mut self, numbers: &[u8]) -> Value {
        self.add(numbers.iter().map(|&number| Value::Whole(number.into())))
    }

    /// `None` if `value` is not of the kind that the function `returns`, given these `choices`.
    #[inline]
    pub fn answer(&self, value: Value, returns: Returns, choices: Value) -> Option<Returned> {
        match (returns, value) {
            (Returns::Truth | Returns::Chance, Value::Truth(truth)) => Some(Returned::Truth(truth)),
            (Returns::Chance, Value::Real(chance @ 0.0..=1.0)) => Some(Returned::Chance(chance)),
            (Returns::Option, _) => self.items(choices)?.iter().position(|&it| it == value).map(Returned::Place),
            (Returns::Move, _) => {
                self.items(value)?.iter().map(|item| item.whole()).collect::<Option<_>>().map(Returned::Numbers)
            }
            _ => None,
        }
    }

    pub fn export(&self, value: Value) -> Dynamic {
        match value {
            Value::Nothing => Dynamic::UNIT,
            Value::Truth(truth) => truth.into(),
            Value::Whole(number) => number.into(),
            Value::Real(number) => number.into(),
            Value::Array { .. } => {
                self.items(value).into_iter().flatten().map(|&item| self.export(item)).collect::<Array>().into()
            }
            Value::Range { start, end } => (i64::from(start)..i64::from(end)).into(),
            Value::Turn => Dynamic::from(Turn),
            Value::Option(fields) => {
                let entries =
                    OPTION_FIELDS.iter().zip(fields).map(|(&name, value)| (name.into(), i64::from(value).into()));
                entries.collect::<Map>().into()
            }
        }
    }

    /// `None` for what has no plain form, such as a string or a closure.
    pub fn import(&mut self, value: &Dynamic) -> Option<Value> {
        if let Ok(array) = value.as_array_ref() {
            let items: Vec<Value> = array.iter().map(|item| self.import(item)).collect::<Option<_>>()?;
            return Some(self.add(items));
        }
        if let Ok(map) = value.as_map_ref() {
            let mut fields = [0; OPTION_FIELDS.len()];
            for (field, name) in fields.iter_mut().zip(OPTION_FIELDS) {
                *field = map.get(name)?.as_int().ok()?.try_into().ok()?;
            }
            return Some(Value::Option(fields));
        }
        if let Some(range) = value.read_lock::<Range<i64>>() {
            return Value::range(range.start, range.end);
        }
        if let Some(range) = value.read_lock::<RangeInclusive<i64>>() {
            return Value::range(*range.start(), range.end().checked_add(1)?);
        }
        (value.as_int().map(Value::Whole).or_else(|_| value.as_float().map(Value::Real)))
            .or_else(|_| value.as_bool().map(Value::Truth))
            .or_else(|_| value.as_unit().map(|()| Value::Nothing))
            .ok()
    }
}
