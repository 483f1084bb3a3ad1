//! The plain values that go into a script and come out of it.

use rhai::{Array, Dynamic, Map};

/// Stands for `turn` inside Rhai. Its fields are those of the call in progress.
#[derive(Clone, Copy)]
pub(super) struct Turn;

/// The fields of an option of dice to keep.
pub(super) const KEEP_FIELDS: [&str; 3] = ["points", "kept", "dice"];

/// A value that is cheap to copy. The items of an array lie in [`Arrays`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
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
    /// An option of dice to keep, by [`KEEP_FIELDS`].
    Keep([u32; 3]),
}

impl Value {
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
pub(crate) struct Arrays<'a> {
    pub(super) constant: &'a [Value],
    pub(super) own: Vec<Value>,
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

    pub(super) fn export(&self, value: Value) -> Dynamic {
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
            Value::Keep(fields) => {
                let entries =
                    KEEP_FIELDS.iter().zip(fields).map(|(&name, value)| (name.into(), i64::from(value).into()));
                entries.collect::<Map>().into()
            }
        }
    }

    /// `None` for what has no plain form, such as a string or a closure.
    pub(super) fn import(&mut self, value: &Dynamic) -> Option<Value> {
        if let Ok(array) = value.as_array_ref() {
            let items: Vec<Value> = array.iter().map(|item| self.import(item)).collect::<Option<_>>()?;
            return Some(self.add(items));
        }
        if let Ok(map) = value.as_map_ref() {
            let [points, kept, dice] = KEEP_FIELDS.map(|name| u32::try_from(map.get(name)?.as_int().ok()?).ok());
            return Some(Value::Keep([points?, kept?, dice?]));
        }
        (value.as_int().map(Value::Whole).or_else(|_| value.as_float().map(Value::Real)))
            .or_else(|_| value.as_bool().map(Value::Truth))
            .or_else(|_| value.as_unit().map(|()| Value::Nothing))
            .ok()
    }
}
