//! Game files: house rules in TOML.

mod edit;
mod inherit;

use std::collections::HashMap;
use std::sync::Arc;

pub use self::edit::FilePath;
use crate::family::{Builder, FAMILIES, Family, TomlTable, TomlValue, parse_toml};
use crate::words::{printable, suggestion};
use crate::{Error, Key, Result, Setting, Value};

/// The games that come with the library, each with its file. The engines know the first four by name.
pub(super) const BUILT_IN: &[(&str, &str)] = &[
    ("elimination", include_str!("../../../games/elimination.toml")),
    ("shut-the-box", include_str!("../../../games/shut-the-box.toml")),
    ("dirty-dice", include_str!("../../../games/dirty-dice.toml")),
    ("pig", include_str!("../../../games/pig.toml")),
    ("two-dice-pig", include_str!("../../../games/two-dice-pig.toml")),
    ("big-pig", include_str!("../../../games/big-pig.toml")),
    ("pass-the-pigs", include_str!("../../../games/pass-the-pigs.toml")),
    ("farkle", include_str!("../../../games/farkle.toml")),
    ("kitchen-farkle", include_str!("../../../games/kitchen-farkle.toml")),
    ("great-rolled-ones", include_str!("../../../games/great-rolled-ones.toml")),
    ("jackpot", include_str!("../../../games/jackpot.toml")),
    ("yahtzee", include_str!("../../../games/yahtzee.toml")),
    ("yatzy", include_str!("../../../games/yatzy.toml")),
    ("yacht", include_str!("../../../games/yacht.toml")),
    #[cfg(feature = "script")]
    ("hog", include_str!("../../../games/hog.rhai")),
    #[cfg(feature = "script")]
    ("threes", include_str!("../../../games/threes.rhai")),
    #[cfg(feature = "script")]
    ("zombie-dice", include_str!("../../../games/zombie-dice.rhai")),
];

const HEADINGS: [&str; 3] = ["name", "about", "base"];

const LONGEST_NAME: usize = 100;

#[derive(Debug)]
pub struct GameFile {
    pub(super) title: String,
    pub(super) about: String,
    pub(super) builder: Arc<dyn Builder>,
    pub(super) text: String,
    /// Warnings of what its lists drop.
    pub(super) dropped: Vec<String>,
    /// The line of each key, and of each item in its list.
    lines: HashMap<(String, Option<usize>), u64>,
}

/// A built-in game, with its name as that is usually spelt.
pub(super) fn built_in(name: &str) -> Option<(&'static str, GameFile)> {
    let &(name, text) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let file = if text.starts_with("//") {
        program(name, text.as_bytes()).map(GameFile::titled)
    } else {
        read(name, text.as_bytes(), Some(name))
    };
    Some((name, file.expect("a built-in game is valid")))
}

/// A game that is a Rhai program. The comment on its first line describes it.
pub(super) fn program(name: &str, bytes: &[u8]) -> Result<GameFile> {
    let new = FAMILIES.iter().find_map(|family| family.program);
    let new = new.ok_or_else(|| Error::setting("a scripted game needs this library's Cargo feature \"script\""))?;
    let text = sim_engine::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let comment = text.trim_start().lines().next().and_then(|line| line.strip_prefix("//")).unwrap_or_default();
    let about = printable(&comment.trim_start_matches(['/', '!']).trim().trim_end_matches('.').replace('\t', " "));
    let title = printable(name);
    Ok(GameFile {
        builder: new(&title, text.as_bytes()),
        title,
        about,
        text,
        dropped: Vec::new(),
        lines: HashMap::new(),
    })
}

/// The game is called `name`, unless the file names it.
pub(super) fn parse(name: &str, bytes: &[u8]) -> Result<GameFile> {
    read(name, bytes, None)
}

/// The engines know a game by its title, or by its `short_name` if it has one.
fn read(name: &str, bytes: &[u8], short_name: Option<&str>) -> Result<GameFile> {
    let text = sim_engine::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let keys: toml::Table = text.parse().unwrap_or_default();
    let lists = inherit::texts(&keys);
    let mut root = parse_toml(&text)
        .map_err(|error| sim_engine::not_text(&text).map_or(error, |why| Error::in_text(None, why)))?;
    inherit::splice(root.get_mut(), &lists);
    let file = TomlValue::of(&text, &root).record()?;
    let in_one_line =
        |text: String| printable(&text.lines().map(str::trim).collect::<Vec<_>>().join(" ").trim().replace('\t', " "));
    let words = |key: &str| file.get(key).map(|item| item.text().map(in_one_line)).transpose();
    let title = words("name")?.filter(|title| !title.is_empty()).unwrap_or_else(|| printable(name));
    if let Some(name) = file.get("name").filter(|_| title.chars().count() > LONGEST_NAME) {
        return Err(name.refusal(format!("`name` may have at most {LONGEST_NAME} characters; `about` takes more")));
    }

    let mut builder = base(&file)?;
    check_keys(&file, builder.family())?;
    for setting in builder.family().settings {
        if let Some(item) = file.get(setting.key).filter(|_| !builder.reads(setting.key, &file)) {
            builder = builder.with(setting.key, value(setting, item)?)?;
        }
    }
    let builder = builder.completed(short_name.unwrap_or(&title), &file)?;
    let about = words("about")?.unwrap_or_default();
    Ok(GameFile { title, about, builder, dropped: inherit::dropped(&keys), lines: file.lines(), text: text.clone() })
}

fn value(setting: &Setting, item: TomlValue) -> Result<Value> {
    let value = match item.list() {
        Ok(seats) if setting.each_seat => {
            let numbers: Vec<i64> = seats.map(|seat| seat.number().map(i64::from)).collect::<Result<_>>()?;
            setting.check(Value::numbers(&numbers))
        }
        _ => setting.parse(&item.text()?),
    };
    value.map_err(|error| item.refusal(error))
}

/// A value as a game file has it.
fn in_toml(value: Value) -> toml::Value {
    match value {
        Value::Number(number) => number.into(),
        Value::Word(word) => word.into(),
        Value::Switch(on) => on.into(),
        Value::Numbers(numbers) => numbers.to_vec().into(),
    }
}

fn base(file: &TomlTable) -> Result<Arc<dyn Builder>> {
    let item = file.get("base");
    let name = item.map(TomlValue::text).transpose()?;
    let engine = FAMILIES.iter().rev().find_map(|family| (family.base)(name.as_deref(), file));
    let in_toml = |name: &str| built_in(name).map(|(_, file)| file).filter(|file| !file.is_program());
    engine.or_else(|| Some(in_toml(name.as_ref()?)?.builder)).ok_or_else(|| {
        let name = printable(&name.unwrap_or_default());
        let names: Vec<&str> = BUILT_IN.iter().map(|&(name, _)| name).filter(|name| in_toml(name).is_some()).collect();
        let hint = suggestion(&name, names.iter().map(|&name| name.into()));
        let reason = format!("`base` must be a built-in game, not `{name}`{hint}: {}", names.join(", "));
        item.unwrap_or(file.item).refusal(reason)
    })
}

fn check_keys(file: &TomlTable, family: &Family) -> Result<()> {
    let keys = |family: &Family| -> Vec<&str> {
        let settings = family.settings.iter().map(|setting| setting.key);
        HEADINGS.into_iter().chain(settings).chain(family.lists.iter().map(|&(list, _)| list)).collect()
    };
    let own = keys(family);
    for other in FAMILIES.iter().copied() {
        let mut foreign = keys(other).into_iter().filter(|key| !own.contains(key));
        if let Some((key, item)) = foreign.find_map(|key| Some((key, file.get(key)?))) {
            return Err(item.refusal(format!("`{key}` is for {}", other.game_files)));
        }
    }
    for &(list, setting) in family.lists {
        if let Some((item, setting)) = file.get(list).zip(setting.filter(|setting| file.get(setting).is_some())) {
            return Err(item.refusal(format!("`{list}` takes the place of `{setting}`, so give only one of them")));
        }
    }
    file.check_keys(&own, "a game file")
}

/// The lines of a text that the user has not seen would only mislead.
pub(super) fn without_line(error: Error) -> Error {
    if let Error::Text { reason, .. } = error { Error::Setting(reason) } else { error }
}

impl GameFile {
    /// Whether it is a Rhai program, and not TOML.
    pub fn is_program(&self) -> bool {
        self.builder.family().program.is_some()
    }

    /// The first line of a built-in program is its title, a colon, and what there is to say about it.
    fn titled(self) -> Self {
        let (title, about) = self.about.split_once(": ").unwrap_or_default();
        Self { title: title.into(), about: about.into(), ..self }
    }

    /// The same, where its text is not what the user wrote.
    pub(super) fn without_lines(self) -> Self {
        Self { lines: HashMap::new(), ..self }
    }

    /// A fault in its rules, at the line that is to blame.
    pub(super) fn locate(&self, error: &Error) -> Error {
        let blamed = if let Error::Rule { key, item, .. } = *error { Some((key, item)) } else { None };
        // A list can come from the setting that stands for it, as `throws` does from a bust face that has a name.
        let as_written = |key: &'static str| {
            let setting =
                self.builder.family().lists.iter().find_map(|&(list, setting)| setting.filter(|_| list == key));
            let is_blamed = blamed.is_some_and(|(blamed, _)| blamed == key);
            setting.filter(|setting| is_blamed && self.states(setting)).unwrap_or(key)
        };
        // A key that is not in the file comes from its base, unless the message names another that is.
        let blamed = blamed.into_iter().flat_map(|(key, item)| [(key, item), (key, None)]);
        let message = error.message();
        let named = message.keys().map(|key| (key.name(), None));
        let mut places = blamed.chain(named).chain([("base", None)]);
        let line = places.find_map(|(key, item)| self.lines.get(&(as_written(key).into(), item)).copied());
        let reason = message.spelt(&|key| Key::Rule(as_written(key.name())).to_string());
        Error::in_text(line, printable(&reason))
    }

    fn states(&self, key: &str) -> bool {
        self.lines.contains_key(&(key.into(), None))
    }

    /// Its text, and under that the other settings as comments, each with its value and its meaning.
    pub fn editable(&self) -> String {
        let mut text = self.text.trim_end().to_owned();
        if self.is_program() {
            return text + "\n";
        }
        let facts = self.builder.checked().ok().map(|rules| rules.facts());
        let others = self.builder.family().settings.iter().filter(|setting| !self.states(setting.key));
        let lines = others.filter_map(|setting| {
            let value = in_toml(facts.as_ref()?.value(setting.key)?);
            Some(format!("\n# {:26}# {}", format!("{} = {value}", setting.key), setting.help))
        });
        // Under a table's heading, a key would belong to that table.
        if !text.lines().any(|line| line.trim_start().starts_with('[')) {
            text += "\n\n# The other rules, as they stand. Take away a line's first # to change one.";
            text.extend(lines);
        }
        text + "\n"
    }
}
