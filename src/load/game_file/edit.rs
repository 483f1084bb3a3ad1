//! Changing a game file: a setting, a list, or one value inside a list, such as `faces.shark.weight`.

use toml::{Table, Value};

use super::{GameFile, built_in, in_toml, inherit};
use crate::words::{printable, suggestion};
use crate::{Error, Result, Setting};

/// A key of a game file, and the way from there to one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePath {
    pub key: String,
    steps: Vec<Step>,
    /// From 0, if the value is a seat's in a rule that a flag can set too.
    pub seat: Option<usize>,
}

impl FilePath {
    pub fn of_seat(key: &str, seat: usize) -> Self {
        Self { key: key.into(), steps: Vec::new(), seat: Some(seat) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Key(String),
    /// A place in a list, from 0.
    Item(usize),
}

impl GameFile {
    /// Reads a path. An item of a list is picked by its name, or else by its place from 1.
    pub(crate) fn path(&self, typed: &str) -> Result<FilePath> {
        let typed = printable(typed);
        let mut words = typed.split('.');
        let key = words.next().unwrap_or_default().replace('-', "_");
        let table = self.table_with(&key)?;
        let mut value = table.get(&key);
        let mut steps = Vec::new();
        let mut words: &[&str] = &words.collect::<Vec<_>>();
        while let [word, rest @ ..] = words {
            let (step, next) = match value {
                Some(Value::Array(items)) => {
                    // A name may have full stops in it.
                    let find = |count: usize| place(items, &words[..count].join("."), key == "faces");
                    let count = (2..=words.len()).rev().find(|&count| find(count).is_ok()).unwrap_or(1);
                    let place = find(count).map_err(|error| error.about(&typed))?;
                    words = &words[count..];
                    (Step::Item(place), items.get(place))
                }
                _ => {
                    words = rest;
                    (Step::Key((*word).into()), value.and_then(|record| record.get(word)))
                }
            };
            steps.push(step);
            value = next;
        }
        match value {
            Some(Value::Array(_)) => Err(Error::setting(format!("{typed} is a list: add an item's name or place"))),
            Some(Value::Table(record)) => {
                let keys: Vec<&str> = record.keys().map(String::as_str).collect();
                Err(Error::setting(format!("{typed} is no single value: add a key; it has {}", keys.join(", "))))
            }
            _ => Ok(FilePath { key, steps, seat: None }),
        }
    }

    /// The text of the same file, with the value at `path` replaced or added.
    pub(crate) fn with(&self, path: &FilePath, typed: &str) -> Result<String> {
        let mut table = self.table_with(&path.key)?;
        let mut value = &mut table[&path.key];
        for step in &path.steps {
            value = match (step, value) {
                (Step::Item(place), list) => &mut list[*place],
                (Step::Key(key), item) => record(item).entry(key).or_insert(0.into()),
            };
        }
        *value = typed.parse().unwrap_or_else(|_| typed.into());
        Ok(written(&table))
    }

    /// The items of one of its lists, such as `keep`, or of its base's.
    pub fn list(&self, key: &str) -> Option<serde_json::Value> {
        serde_json::to_value(self.table_with(key).ok()?.get(key)?).ok()
    }

    /// Its text with other items in that list. Its comments are lost.
    pub fn with_list(&self, key: &str, items: &[serde_json::Value]) -> Result<String> {
        let mut table = self.table()?;
        table.insert(key.into(), Value::try_from(items).map_err(|why| Error::setting(why.to_string()))?);
        Ok(written(&table))
    }

    /// Its text with these changes. If there are any, its comments are lost.
    pub fn with_changes(&self, changes: &[(Setting, crate::Value)]) -> Result<String> {
        if changes.is_empty() {
            return Ok(self.editable());
        }
        let mut table = self.table()?;
        for &(setting, value) in changes {
            if let Some(list) = self.builder.dropped_by(setting.key) {
                table.remove(list);
            }
            table.insert(setting.key.into(), in_toml(value));
        }
        Ok(written(&table))
    }

    pub(super) fn table(&self) -> Result<Table> {
        self.text.parse().map_err(|why: toml::de::Error| Error::in_text(None, why.message()))
    }

    /// The whole file, with its base's `key` if it has none of its own.
    fn table_with(&self, key: &str) -> Result<Table> {
        let mut table = self.table()?;
        if let Some(items) = inherit::expanded(&table, key) {
            table.insert(key.into(), items.into_iter().map(|(_, item)| item).collect::<Vec<_>>().into());
        } else if !table.contains_key(key) {
            let base = table.get("base").and_then(Value::as_str).and_then(built_in);
            let mut inherited = base.and_then(|(_, base)| base.table().ok()).unwrap_or_default();
            let hint = suggestion(key, table.keys().chain(inherited.keys()).cloned());
            let missing = || Error::setting(format!("this game's file has no `{key}`{hint}"));
            table.insert(key.into(), inherited.remove(key).ok_or_else(missing)?);
        }
        Ok(table)
    }
}

/// As a person would write it: a line for each key, and for each record of a list.
fn written(table: &Table) -> String {
    let line = |(key, value): (&String, &Value)| match value
        .as_array()
        .filter(|items| items.iter().any(Value::is_table))
    {
        Some(items) => format!("{key} = [\n{}]\n", items.iter().map(|item| format!("  {item},\n")).collect::<String>()),
        None => format!("{key} = {value}\n"),
    };
    table.iter().map(line).collect()
}

/// Plain numbers `are_named` by themselves where they are faces, and not where they are amounts.
fn place(items: &[Value], word: &str, are_named: bool) -> Result<usize> {
    let name = |item: &Value| match item.get("name").unwrap_or(item) {
        Value::String(name) => Some(name.trim().to_lowercase()),
        Value::Integer(number) if are_named => Some(number.to_string()),
        _ => None,
    };
    let named: Vec<usize> = (0..items.len()).filter(|&it| name(&items[it]) == Some(word.to_lowercase())).collect();
    let places = format!("a place from 1 to {}", items.len());
    match (&named[..], word.parse::<usize>()) {
        (&[place], _) => Ok(place),
        ([], Ok(place)) if (1..=items.len()).contains(&place) => Ok(place - 1),
        ([], _) => {
            let hint = suggestion(word, items.iter().filter_map(name));
            Err(Error::setting(format!("the list has no item `{word}`{hint}; give a name, or {places}")))
        }
        _ => Err(Error::setting(format!("{} items are called `{word}`, so give {places}", named.len()))),
    }
}

/// A plain face is short for a record with its name. One that is a number is worth that many points.
fn record(item: &mut Value) -> &mut Table {
    if !item.is_table() {
        let points = item.is_integer().then(|| ("points".to_owned(), item.clone()));
        *item = Value::Table([("name".to_owned(), item.clone())].into_iter().chain(points).collect());
    }
    item.as_table_mut().expect("it has just been made a table")
}
