//! The command lines that a report suggests. This is the one place where the library knows how a flag is spelt.

use std::fmt;

use sim_engine::Accepts;

use crate::family::FAMILIES;
use crate::load::Setup;
use crate::model::{Applied, Entry};
use crate::words::printable;
use crate::{Key, Setting, Value};

/// A key as the program's flag. A rule that only a game file can state keeps its key.
pub fn flag(key: Key) -> String {
    let mut settings = FAMILIES.iter().flat_map(|family| family.settings);
    match key {
        Key::Rule(name) => {
            settings.find(|setting| setting.key == name).map_or(key.to_string(), |it| format!("--{}", it.flag))
        }
        _ => format!("--{}", key.name().replace('_', "-")),
    }
}

/// A line for a shell.
pub struct ShellLine(Vec<String>);

impl ShellLine {
    pub(crate) fn new(verb: &str, setup: &Setup) -> Self {
        Self::of_game(Some(verb), &setup.typed)
    }

    /// With no verb, it simulates the game.
    pub fn of_game(verb: Option<&str>, game: &str) -> Self {
        Self(vec!["sim".into()]).words(verb).words([game])
    }

    /// Each is quoted if it needs that.
    pub fn words(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.0.extend(words.into_iter().map(|word| argument(word.as_ref())));
        self
    }

    /// An option is left out where it is `None`, and is a switch where its value is empty.
    pub fn option(mut self, key: &'static str, value: Option<impl AsRef<str>>) -> Self {
        let Some(value) = value else { return self };
        if let truth @ ("true" | "false") = value.as_ref() {
            self.0.push(format!("{}={truth}", flag(Key::Option(key))));
            return self;
        }
        self.0.push(flag(Key::Option(key)));
        self.words(Some(value).filter(|value| !value.as_ref().is_empty()))
    }

    pub(crate) fn rules(self, setup: &Setup) -> Self {
        self.changes(&setup.changes)
    }

    /// The flags that make these changes to the rules.
    pub fn changes(mut self, changes: &[(Setting, Value)]) -> Self {
        for (setting, value) in changes {
            if setting.accepts == Accepts::Code {
                self = self.option("set", Some(format!("game.{}={value}", setting.key)));
                continue;
            }
            let value = if let Value::Word(word) = value { argument(word) } else { value.to_string() };
            self.0.extend([flag(Key::Rule(setting.key)), value]);
        }
        self
    }

    /// The options by which these strategies' files were read.
    pub fn files<'a>(self, entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut distinct: Vec<&Applied> = Vec::new();
        for applied in entries.into_iter().flat_map(|entry| &entry.applied) {
            if !distinct.contains(&applied) {
                distinct.push(applied);
            }
        }
        distinct.into_iter().fold(self, |command, Applied { key, value }| command.option(key, Some(value)))
    }
}

impl fmt::Display for ShellLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" "))
    }
}

/// The name of a game or strategy, as a shell needs it.
fn argument(typed: &str) -> String {
    let is_plain = typed.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:=,".contains(letter));
    let typed = if typed.starts_with('-') { format!("./{}", printable(typed)) } else { printable(typed) };
    if is_plain { typed } else { quoted(&typed, cfg!(windows)) }
}

/// Both of Windows' shells take double quotes, and a doubled one inside them.
fn quoted(word: &str, is_for_windows: bool) -> String {
    if is_for_windows {
        format!("\"{}\"", word.replace('"', "\"\""))
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[test]
fn a_word_is_quoted_for_its_systems_shell() {
    assert_eq!(quoted(r#"Ann's "bot".py"#, false), r#"'Ann'\''s "bot".py'"#);
    assert_eq!(quoted(r#"Ann's "bot".py"#, true), r#""Ann's ""bot"".py""#);
}
