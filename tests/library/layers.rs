//! The arrows run one way: no part of `src/` imports one that stands above it.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up.
const LAYERS: [&str; 11] =
    ["words", "typed", "model", "family", "load", "study", "report", "save", "command", "cli", "internal"];
const FAMILIES: [&str; 3] = ["tiles", "jeopardy", "scorecard"];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// Each name that stands in a path, as `study` does in `crate::study::Solve`. Comments and unit tests may name anything.
fn modules_named_in(file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let code =
        text.lines().take_while(|line| *line != "#[cfg(test)]").filter(|line| !line.trim_start().starts_with("//"));
    let paths = code.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter)));
    paths.filter(|path| path.contains("::")).flat_map(|path| path.split("::")).map(String::from).collect()
}

#[test]
fn no_layer_imports_one_above_it() {
    for (place, layer) in LAYERS.iter().enumerate() {
        for file in files(&Path::new("src").join(layer)) {
            let named = modules_named_in(&file);
            let above = LAYERS[place + 1..].iter().find(|above| named.windows(2).any(|path| path == ["crate", above]));
            assert_eq!(above, None, "{}", file.display());
        }
    }
}

#[test]
fn every_part_is_a_layer() {
    for entry in fs::read_dir("src").unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        assert!(LAYERS.contains(&name.as_str()) || ["lib", "bin"].contains(&name.as_str()), "{name}");
    }
}

#[test]
fn only_the_families_name_a_family() {
    for file in LAYERS.iter().filter(|&&layer| layer != "family").flat_map(|layer| files(&Path::new("src").join(layer)))
    {
        let family = modules_named_in(&file).into_iter().find(|name| FAMILIES.contains(&name.as_str()));
        assert_eq!(family, None, "{}", file.display());
    }
}
