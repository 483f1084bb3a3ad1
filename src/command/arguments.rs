//! Flags that are given by their keys, as Python's keywords and the page's fields are.

use std::any::TypeId;
use std::error::Error as _;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::error::ContextKind;
use clap::{Arg, ArgAction, ArgMatches};

use crate::load::Contender;
use crate::{Error, Key, Result, message, typed};

/// What a flag takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// Nothing: it is a switch.
    Nothing,
    /// One text.
    Text,
    /// A text each time that it is given.
    Texts,
    /// A file's path.
    Path,
    /// One strategy.
    Strategy,
    /// Any number of them.
    Strategies,
}

/// Gathers flags, and then reads them just as the program would.
pub struct Arguments {
    parser: clap::Command,
    words: Vec<OsString>,
    /// A strategy need not be a text, so its word is its place here.
    strategies: Vec<Contender>,
}

impl Arguments {
    /// None yet, of those that `flags` adds to a parser.
    pub fn new(flags: impl FnOnce(clap::Command) -> clap::Command) -> Self {
        let parser = flags(clap::Command::new("sim").no_binary_name(true).disable_help_flag(true));
        Self { parser, words: Vec::new(), strategies: Vec::new() }
    }

    /// Each flag's key, with what it takes.
    pub fn keys(&self) -> Vec<(String, Takes)> {
        self.parser.get_arguments().map(|flag| (key_of(flag), takes(flag))).collect()
    }

    /// Turns a switch on.
    pub fn switch(&mut self, key: &str) {
        self.words.push(format!("--{}", key.replace('_', "-")).into());
    }

    /// Gives a flag a text or a path.
    pub fn text(&mut self, key: &str, text: impl AsRef<OsStr>) {
        let is_positional = self.parser.get_positionals().any(|flag| key_of(flag) == key);
        let mut word =
            OsString::from(if is_positional { String::new() } else { format!("--{}=", key.replace('_', "-")) });
        word.push(text);
        self.words.push(word);
    }

    /// Gives a flag a strategy.
    pub fn strategy(&mut self, key: &str, strategy: Contender) {
        self.text(key, self.strategies.len().to_string());
        self.strategies.push(strategy);
    }

    /// Reads them. An error names the flag by its key.
    pub fn parse(self) -> Result<ArgMatches> {
        let Self { parser, words, strategies } = self;
        let at_place = move |place: &str| place.parse().map(|place: usize| strategies[place].clone());
        let mut parser =
            parser.mut_args(|flag| if reads::<Contender>(&flag) { flag.value_parser(at_place.clone()) } else { flag });
        parser.try_get_matches_from_mut(words).map_err(|error| refusal(&error))
    }
}

fn key_of(flag: &Arg) -> String {
    flag.get_long().unwrap_or(flag.get_id().as_str()).replace('-', "_")
}

fn takes(flag: &Arg) -> Takes {
    // The several words of one position's value come to the same as one text.
    let repeats = matches!(flag.get_action(), ArgAction::Append) && !reads::<String>(flag);
    match (reads::<Contender>(flag), repeats) {
        (true, true) => Takes::Strategies,
        (true, false) => Takes::Strategy,
        (false, true) => Takes::Texts,
        _ if !flag.get_action().takes_values() => Takes::Nothing,
        _ if reads::<PathBuf>(flag) || reads::<OsString>(flag) => Takes::Path,
        _ => Takes::Text,
    }
}

fn reads<T: 'static>(flag: &Arg) -> bool {
    flag.get_value_parser().type_id() == TypeId::of::<T>()
}

fn refusal(error: &clap::Error) -> Error {
    let context = |kind| error.get(kind).map(ToString::to_string);
    // The parser names a flag as in `--max-turns <N>`.
    let flag = context(ContextKind::InvalidArg).unwrap_or_default();
    let key = flag.trim_start_matches('-').split([' ', '[']).next().unwrap_or_default().replace('-', "_");
    let choices =
        context(ContextKind::ValidValue).filter(|it| !it.is_empty()).map(|it| format!("expected one of {it}"));
    let why = error.source().map(ToString::to_string).or(choices).unwrap_or(error.kind().to_string());
    match context(ContextKind::InvalidValue) {
        Some(text) => typed::refusal(&key, &text, why),
        None => Error::setting(message!(Key::option(&key), ": {why}")),
    }
}
