//! TOML values that know their lines.

use std::collections::HashMap;
use std::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::words::{printable, suggestion};
use crate::{Error, Result};

pub fn parse(text: &str) -> Result<Spanned<DeValue<'_>>> {
    let table = DeTable::parse(text).map_err(|error| {
        let line = line_at(text, error.span().map_or(0, |span| span.start));
        let typed = text.lines().nth(line as usize - 1).unwrap_or_default();
        let code = typed.split('#').next().unwrap_or_default();
        let cause = match code.split_once('=') {
            _ if code.contains(['“', '”', '‘', '’', '„', '«', '»']) => {
                "its quotes are curly; retype them as straight ones, \""
            }
            _ if code.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii()) => {
                "it has a space of another kind; retype its spaces"
            }
            Some((_, value)) if value.trim().replace(',', "").parse::<u64>().is_ok() && value.contains(',') => {
                "a number has no commas in it"
            }
            None if code.contains(':') => "a key and its value have = between them",
            _ => error.message(),
        };
        let typed: String = typed.trim().chars().take(80).collect();
        Error::in_text(Some(line), printable(&format!("cannot read `{typed}`: {cause}")))
    })?;
    if table.get_ref().is_empty() {
        return Err(Error::in_text(None, "it is empty: a game needs a `goal`, or a `base`, or `boxes`"));
    }
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

fn line_at(text: &str, byte: usize) -> u64 {
    1 + text.bytes().take(byte.min(text.trim_end().len())).filter(|&byte| byte == b'\n').count() as u64
}

/// A value, and the key that it stands under.
#[derive(Clone, Copy)]
pub struct TomlValue<'a> {
    file: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table of keys.
pub struct TomlTable<'a> {
    pub item: TomlValue<'a>,
    table: &'a DeTable<'a>,
}

impl<'a> TomlValue<'a> {
    pub fn of(file: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { file, key: "", value }
    }

    pub fn refusal(self, reason: impl Display) -> Error {
        Error::in_text(Some(self.line()), printable(&reason.to_string()))
    }

    /// A single value of any type, as text.
    pub fn text(self) -> Result<String> {
        Ok(match self.value.get_ref() {
            DeValue::String(text) => text.to_string(),
            DeValue::Boolean(on) => on.to_string(),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or(number.as_str().into(), |it| it.to_string()),
            // `10.000` is ten thousand in some countries, so a whole number has at most one zero after its point.
            DeValue::Float(number) => number.as_str().strip_suffix(".0").unwrap_or(number.as_str()).into(),
            DeValue::Array(_) if self.key == "with" => return Err(self.wrong("faces in quotes, such as \"1 1 5\"")),
            DeValue::Array(_) if self.key == "total" => {
                return Err(self.wrong("one number, with a case for each total"));
            }
            _ => return Err(self.wrong("a single value")),
        })
    }

    pub fn number(self) -> Result<u32> {
        match self.text()?.trim().parse::<i128>() {
            Ok(number) => number.try_into().map_err(|_| self.wrong(if number < 0 { "0 or more" } else { "smaller" })),
            Err(_) if self.key == "weight" && self.text()?.trim().parse::<f64>().is_ok() => {
                let remedy = "Only the ratios of the weights matter, so multiply them all by 10, 100 or 1000";
                Err(self.refusal(format!("`weight` must be a whole number, not {}. {remedy}", self.text()?)))
            }
            Err(_) => Err(self.wrong("a whole number")),
        }
    }

    pub fn is_quoted(self) -> bool {
        self.value.get_ref().is_str()
    }

    pub fn switch(self) -> Result<bool> {
        self.text()?.parse().map_err(|_| self.wrong("true or false"))
    }

    pub fn list(self) -> Result<impl Iterator<Item = Self>> {
        let values = self.value.get_ref().as_array().ok_or_else(|| self.wrong("a list, in [ ]"))?;
        Ok(values.iter().map(move |value| Self { value, ..self }))
    }

    pub fn record(self) -> Result<TomlTable<'a>> {
        Ok(TomlTable {
            item: self,
            table: self.value.get_ref().as_table().ok_or_else(|| self.wrong("keys and values, in { }"))?,
        })
    }

    fn line(self) -> u64 {
        line_at(self.file, self.value.span().start)
    }

    fn wrong(self, wanted: &str) -> Error {
        let typed = self.file.get(self.value.span()).and_then(|text| text.lines().next()).unwrap_or_default();
        self.refusal(format!("`{}` must be {wanted}, not {}", self.key, typed.chars().take(60).collect::<String>()))
    }
}

impl<'a> TomlTable<'a> {
    pub fn get(&self, key: &str) -> Option<TomlValue<'a>> {
        self.items().find(|item| item.key == key)
    }

    pub fn require(&self, key: &str) -> Result<TomlValue<'a>> {
        self.get(key).ok_or_else(|| self.item.refusal(format!("in `{}`, `{key}` is missing", self.item.key)))
    }

    /// Refuses the first key that is not `known`. The record is `what`.
    pub fn check_keys(&self, known: &[&str], what: &str) -> Result<()> {
        let unknown = self.items().filter(|item| !known.contains(&item.key)).min_by_key(|item| item.line());
        unknown.map_or(Ok(()), |item| {
            let hint = suggestion(&item.key.to_lowercase(), known.iter().map(|&key| key.into()));
            Err(item.refusal(format!("{what} has no key `{}`{hint}; its keys are {}", item.key, known.join(", "))))
        })
    }

    /// The line of each key, and of each item in its list.
    pub fn lines(&self) -> HashMap<(String, Option<usize>), u64> {
        let lines = self.items().flat_map(|item| {
            let listed =
                item.list().into_iter().flatten().enumerate().take(1000).map(|(place, it)| (Some(place), it.line()));
            listed.chain([(None, item.line())]).map(move |(place, line)| ((item.key.into(), place), line))
        });
        lines.collect()
    }

    fn items(&self) -> impl Iterator<Item = TomlValue<'a>> + use<'a> {
        let file = self.item.file;
        self.table.iter().map(move |(key, value)| TomlValue { file, key: key.get_ref(), value })
    }
}
