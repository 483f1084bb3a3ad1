//! Scripts, policy tables and results that version 0.1.0 read and wrote. The files must never be regenerated.

use serde_json::Value;

use crate::support::{Folder, project_files};

/// A later release may add keys, and columns at the end. It may also round an exact value differently.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            new.keys().filter(|key| old.contains_key(*key)).eq(old.keys())
                && old.iter().all(|(key, old)| keeps(old, &new[key]))
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        (Value::Number(old), Value::Number(new)) if old.is_f64() => {
            old.as_f64().zip(new.as_f64()).is_some_and(|(old, new)| (old - new).abs() <= 1e-12 * old.abs().max(1e-3))
        }
        _ => old == new,
    }
}

/// Each row as an object from a column's place to its value.
fn table(csv: &str) -> Value {
    let cell = |(place, cell): (usize, &str)| (place.to_string(), cell.parse::<Value>().unwrap_or(cell.into()));
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(|row| row.unwrap().iter().enumerate().map(cell).collect::<Value>()).collect()
}

/// Each line of commands.txt names a file, and the command that printed it.
#[test]
fn every_command_still_gives_what_it_did() {
    let folder = Folder::new();
    for (path, text) in
        ["txt", "rhai", "csv", "json"].into_iter().flat_map(|it| project_files("tests/data/released", it))
    {
        folder.write(path.file_name().unwrap().to_str().unwrap(), text);
    }
    for (name, command) in folder.read("commands.txt").lines().map(|line| line.split_once(' ').unwrap()) {
        let read = |text: &str| if name.ends_with(".csv") { table(text) } else { serde_json::from_str(text).unwrap() };
        let now = folder.sim(command);
        assert!(keeps(&read(&folder.read(name)), &read(&now)), "sim {command} no longer gives {name}:\n{now}");
    }
}
