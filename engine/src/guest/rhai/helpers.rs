//! The functions of arrays that every script has besides Rhai's own.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, Engine, NativeCallContext};

use super::engine::{Outcome, is_text};
use super::numbers::{Operator, Scalar};

/// No array that they make has more than `most` items in all.
pub fn add(engine: &mut Engine, most: usize) {
    engine.register_fn("sum", sum).register_fn("without", without);
    engine.register_fn("count", count);
    engine.register_fn("subsets", move |items: Array| -> Outcome<Array> {
        let too_many = || format!("the subsets of these {} items have more than {most} items in all", items.len());
        let selection =
            |places: Vec<usize>| places.into_iter().map(|place| items[place].clone()).collect::<Array>().into();
        Ok(subsets(&items, most, order).ok_or_else(too_many)?.into_iter().map(selection).collect())
    });
}

fn sum(items: Array) -> Outcome {
    let add = |sum, item: &Dynamic| Operator::Add.apply(sum, Scalar::of(item)?);
    Ok(items.iter().try_fold(Scalar::Whole(0), add).ok_or_else(|| format!("`sum` cannot add up {items:?}"))?.into())
}

/// It counts the items that pass a test, that lie in a range, or that equal a value.
fn count(context: NativeCallContext, items: Array, wanted: Dynamic) -> Outcome<i64> {
    if wanted.is_fnptr() {
        return Ok(context.call_native_fn::<Array>("filter", (items, wanted))?.len() as i64);
    }
    let is_range = wanted.is::<Range<i64>>() || wanted.is::<RangeInclusive<i64>>();
    let mut found = 0;
    for item in items {
        let fits = match is_range && (item.is_int() || item.is_float()) {
            true => context.call_native_fn("contains", (wanted.clone(), item))?,
            false => are_equal(&item, &wanted),
        };
        found += i64::from(fits);
    }
    Ok(found)
}

/// As with `==`, 6 equals 6.0 and 'a' equals "a". Other values of unlike types simply differ.
fn are_equal(a: &Dynamic, b: &Dynamic) -> bool {
    match Scalar::of(a).zip(Scalar::of(b)) {
        Some((a, b)) => Operator::Equal.apply(a, b) == Some(Scalar::Truth(true)),
        None if is_text(a) && is_text(b) => a.to_string() == b.to_string(),
        None => order(a, b).is_eq(),
    }
}

fn without(mut items: Array, others: Array) -> Array {
    for gone in &others {
        if let Some(place) = items.iter().position(|item| are_equal(item, gone)) {
            _ = items.remove(place);
        }
    }
    items
}

/// Any two values, as in a dictionary. They are equal only if they are the same.
pub fn order(a: &Dynamic, b: &Dynamic) -> Ordering {
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        return a.cmp(&b);
    } else if let (Ok(a), Ok(b)) = (a.as_float(), b.as_float()) {
        return a.total_cmp(&b);
    } else if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        return a.iter().zip(b.iter()).map(|(a, b)| order(a, b)).find(|it| it.is_ne()).unwrap_or(a.len().cmp(&b.len()));
    }
    (a.type_name(), a.to_string()).cmp(&(b.type_name(), b.to_string()))
}

/// Each different selection as its rising places, unless they come to more than `most` items. Of equal items, a
/// selection has the first.
pub fn subsets<T>(items: &[T], most: usize, order: impl Fn(&T, &T) -> Ordering) -> Option<Vec<Vec<usize>>> {
    let mut all = vec![Vec::new()];
    let mut size = 1;
    for place in 0..items.len() {
        let twin = (0..place).rfind(|&earlier| order(&items[earlier], &items[place]).is_eq());
        for old in 0..all.len() {
            if twin.is_none_or(|twin| all[old].contains(&twin)) {
                size += all[old].len() + 2;
                all.push([&all[old][..], &[place]].concat());
            }
        }
        if size > most {
            return None;
        }
    }
    let by_items = |a: &Vec<usize>, b: &Vec<usize>| {
        a.iter().zip(b).map(|(&a, &b)| order(&items[a], &items[b])).find(|it| it.is_ne())
    };
    all.sort_by(|a, b| by_items(a, b).unwrap_or(a.len().cmp(&b.len())));
    Some(all)
}
