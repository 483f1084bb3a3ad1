//! Records as Rhai's object maps. The shortcut knows no strings, so these calls always go to Rhai.

use rhai::{Array, Dynamic, Map};

use crate::guest::{Argument, Class, Datum, Returned, Returns};

/// `None` for an argument that is no record.
pub(super) fn export(argument: &Argument) -> Option<Dynamic> {
    match argument {
        Argument::Record(class, values) => Some(map(class, values)),
        Argument::Records(class, records) => Some(array(records, |values| map(class, values))),
        _ => None,
    }
}

/// `None` if `value` is not of the kind that the function `returns`.
pub(super) fn answer(value: &Dynamic, returns: Returns) -> Option<Returned> {
    if returns == Returns::Dice {
        let numbers = value.as_array_ref().ok()?.iter().map(|item| item.as_int().ok()).collect::<Option<_>>();
        return numbers.map(Returned::Numbers);
    }
    let name = value.as_map_ref().map_or(Some(value.clone()), |map| map.get("name").cloned())?;
    name.into_string().ok().map(Returned::Name)
}

fn map(class: &Class, values: &[Datum]) -> Dynamic {
    let value = |datum: &Datum| match datum {
        Datum::Truth(truth) => (*truth).into(),
        Datum::Number(number) => i64::from(*number).into(),
        Datum::Numbers(numbers) => array(numbers, |&number| i64::from(number).into()),
        Datum::Name(name) => (*name).into(),
        Datum::Names(names) => array(names, |&name| name.into()),
    };
    class.fields.iter().map(|&field| field.into()).zip(values.iter().map(value)).collect::<Map>().into()
}

fn array<T>(items: &[T], export: impl Fn(&T) -> Dynamic) -> Dynamic {
    items.iter().map(export).collect::<Array>().into()
}
