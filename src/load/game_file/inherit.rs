//! The items of a base's lists: `"base"` stands for them in a file's own list, which otherwise replaces them.

use toml::de::{DeArray, DeValue};
use toml::{Spanned, Table, Value};

use super::built_in;
use crate::words::listed;

const BASE: &str = "base";
const MOST_NAMED: usize = 4;

/// The items that the base of this file has in a list. Its `sides` stand for faces, and its `bust_face` for a throw.
fn of_base(file: &Table, key: &str) -> Option<Vec<Value>> {
    let (_, base) = built_in(file.get(BASE)?.as_str()?)?;
    if let Some(items) = base.table().ok()?.get(key) {
        return items.as_array().cloned();
    }
    let number = |key| base.builder.checked().ok()?.facts().value(key)?.number::<i64>().filter(|&number| number > 0);
    let bust = |face: i64| {
        [("with", face.to_string()), ("then", "bust".into())].map(|(key, text)| (key.to_owned(), text.into()))
    };
    Some(match key {
        "faces" => (1..=number("sides")?).map(Value::from).collect(),
        "throws" => {
            number("bust_face").map(|face| Value::Table(bust(face).into_iter().collect())).into_iter().collect()
        }
        _ => Vec::new(),
    })
}

/// A file's own list with the base's items for each `"base"`, if it has any. Each comes with its place in the file's.
pub fn expanded(file: &Table, key: &str) -> Option<Vec<(usize, Value)>> {
    let is_base = |item: &Value| item.as_str() == Some(BASE);
    let own = file.get(key)?.as_array().filter(|own| own.iter().any(is_base))?;
    if key == "faces" && names_a_face_so(file) {
        return None;
    }
    let inherited = of_base(file, key)?;
    let items = |(place, item): (usize, &Value)| {
        let items = if is_base(item) { inherited.clone() } else { vec![item.clone()] };
        items.into_iter().map(move |item| (place, item))
    };
    Some(own.iter().enumerate().flat_map(items).collect())
}

/// Whether the rules speak of a face that is called `base`.
fn names_a_face_so(file: &Table) -> bool {
    let records = ["throws", "keep"].into_iter().filter_map(|key| file.get(key)?.as_array()).flatten();
    let patterns = records.filter_map(|record| record.get("with"));
    let faces = [file.get("bust_face"), file.get("strikes").and_then(|strikes| strikes.get("face"))];
    patterns
        .chain(faces.into_iter().flatten())
        .filter_map(Value::as_str)
        .any(|names| names.split(' ').any(|it| it == BASE))
}

/// Each list that has a `"base"`, as the text of each of its items.
pub fn texts(file: &Table) -> Vec<(&str, Vec<(usize, String)>)> {
    let text = |(place, item): (usize, Value)| (place, item.to_string());
    file.keys().filter_map(|key| Some((key.as_str(), expanded(file, key)?.into_iter().map(text).collect()))).collect()
}

/// Puts those lists into the file as it was parsed. An inherited item is on the line of its `"base"`.
pub fn splice<'a>(root: &mut DeValue<'a>, lists: &'a [(&str, Vec<(usize, String)>)]) {
    let DeValue::Table(table) = root else { return };
    for (key, items) in lists {
        let Some(DeValue::Array(own)) = table.get_mut(*key).map(Spanned::get_mut) else { continue };
        let item = |(place, text): &'a (usize, String)| match own[*place].get_ref().as_str() {
            Some(BASE) => Some(Spanned::new(own[*place].span(), DeValue::parse(text).ok()?.into_inner())),
            _ => Some(own[*place].clone()),
        };
        *own = items.iter().filter_map(item).collect::<DeArray>();
    }
}

/// A warning for each list that leaves out some of its base's items.
pub fn dropped(file: &Table) -> Vec<String> {
    let warning = |key: &str| {
        let own: Vec<String> = file.get(key)?.as_array()?.iter().map(identity).collect();
        let inherited = of_base(file, key).filter(|_| expanded(file, key).is_none())?;
        // Numbered faces are meant to give way to named ones.
        let items = inherited.iter().filter(|item| !item.is_integer()).map(identity);
        let mut lost: Vec<String> =
            items.filter(|item| !own.contains(item)).map(|item| format!("\"{item}\"")).collect();
        let more = lost.len().saturating_sub(MOST_NAMED);
        if more > 1 {
            lost.splice(MOST_NAMED.., [format!("{more} more")]);
        }
        let remedy = "To keep them, add \"base\" to the list; to start afresh, take away the key `base`";
        (!lost.is_empty())
            .then(|| format!("its `{key}` replaces that of its base, which drops {}. {remedy}", listed(lost)))
    };
    file.keys().filter_map(|key| warning(key)).collect()
}

/// What an item is about, whatever it is worth.
fn identity(item: &Value) -> String {
    let about = ["name", "with", "total"].into_iter().find_map(|key| item.get(key)).unwrap_or(item);
    about.as_str().map_or(about.to_string(), |words| words.split_whitespace().collect::<Vec<_>>().join(" "))
}
