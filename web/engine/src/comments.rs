//! Changing a game file without losing its comments or its layout.

use toml_edit::{DocumentMut, Item};

/// The `old` text, with the keys and values of the `new`.
pub fn kept(old: &str, new: String) -> String {
    merged(old, &new).unwrap_or(new)
}

fn merged(old: &str, new: &str) -> Option<String> {
    let (before, after): (toml::Table, toml::Table) = (old.parse().ok()?, new.parse().ok()?);
    let (mut document, rewritten): (DocumentMut, DocumentMut) = (old.parse().ok()?, new.parse().ok()?);
    document.retain(|key, _| after.contains_key(key));
    for (key, item) in rewritten.iter().filter(|&(key, _)| before.get(key) != after.get(key)) {
        let mut item = item.clone();
        if let (Some(Item::Value(old)), Item::Value(new)) = (document.get(key), &mut item) {
            new.decor_mut().clone_from(old.decor());
        }
        document[key] = item;
    }
    Some(document.to_string())
}
