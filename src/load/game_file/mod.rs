//! Game files: house rules in TOML.

mod item;
mod lists;

use std::collections::HashMap;

use self::item::{Item, Record};
use super::family::{Builder, Family};
use crate::jeopardy::Fault;
use crate::words::{printable, suggestion};
use crate::{Error, Result, Value, jeopardy, tiles};

/// The games that come with the library, each with its file. The engines know the first four by name.
pub(super) const BUILT_IN: [(&str, &str); 10] = [
    ("elimination", include_str!("../../../games/elimination.toml")),
    ("shut-the-box", include_str!("../../../games/shut-the-box.toml")),
    ("dirty-dice", include_str!("../../../games/dirty-dice.toml")),
    ("pig", include_str!("../../../games/pig.toml")),
    ("two-dice-pig", include_str!("../../../games/two-dice-pig.toml")),
    ("big-pig", include_str!("../../../games/big-pig.toml")),
    ("pass-the-pigs", include_str!("../../../games/pass-the-pigs.toml")),
    ("farkle", include_str!("../../../games/farkle.toml")),
    ("great-rolled-ones", include_str!("../../../games/great-rolled-ones.toml")),
    ("jackpot", include_str!("../../../games/jackpot.toml")),
];

const HEADINGS: [&str; 3] = ["name", "about", "base"];
const LISTS: [&str; 4] = ["faces", "throws", "strikes", "keep"];
const LONGEST_NAME: usize = 100;

#[derive(Debug)]
pub(super) struct GameFile {
    pub title: String,
    pub about: String,
    pub builder: Builder,
    pub text: String,
    /// The line of each key, and of each item in its list.
    lines: HashMap<(String, Option<usize>), u64>,
}

/// A built-in game, with its name as that is usually spelt.
pub(super) fn built_in(name: &str) -> Option<(&'static str, GameFile)> {
    let &(name, text) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let file = parse(name, text.as_bytes()).expect("a built-in game is valid");
    Some((name, GameFile { builder: named(file.builder, name), ..file }))
}

/// The game is called `name`, unless the file names it.
pub(super) fn parse(name: &str, bytes: &[u8]) -> Result<GameFile> {
    let text = crate::sheet::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let root = item::parse(&text)?;
    let file = Item::of(&text, &root).record()?;
    let words = |key: &str| file.get(key).map(|item| item.text().map(|text| printable(text.trim()))).transpose();
    let title = words("name")?.filter(|title| !title.is_empty()).unwrap_or_else(|| printable(name));
    if let Some(name) = file.get("name").filter(|_| title.chars().count() > LONGEST_NAME) {
        return Err(name.fault(format!("`name` may have at most {LONGEST_NAME} characters; `about` takes more")));
    }

    let mut builder =
        named(file.get("base").map_or(Ok(Builder::Jeopardy(jeopardy::Game::House.rules())), base)?, &title);
    check_keys(&file, builder.family())?;
    for setting in builder.family().settings() {
        if let Some(item) = file.get(setting.key).filter(|&item| setting.key != "bust_face" || !lists::is_name(item)) {
            let value = setting.parse(&item.text()?).map_err(|error| item.fault(error))?;
            builder = builder.set(setting.key, value)?;
        }
    }
    if let Builder::Jeopardy(rules) = builder {
        builder = Builder::Jeopardy(lists::read(rules, &file)?);
    }
    let (about, lines) = (words("about")?.unwrap_or_default(), file.lines());
    Ok(GameFile { title, about, builder, lines, text: text.clone() })
}

fn named(builder: Builder, name: &str) -> Builder {
    if let Builder::Jeopardy(rules) = builder { Builder::Jeopardy(rules.name(name)) } else { builder }
}

fn base(item: Item) -> Result<Builder> {
    let name = item.text()?;
    let engine = name.parse::<tiles::Game>().map(|game| Builder::Tiles(game.rules()));
    let engine = engine.or_else(|_| name.parse::<jeopardy::Game>().map(|game| Builder::Jeopardy(game.rules())));
    engine.ok().or_else(|| Some(built_in(&name)?.1.builder)).ok_or_else(|| {
        let (name, names) = (printable(&name), BUILT_IN.map(|(name, _)| name));
        let hint = suggestion(&name.to_lowercase(), names.map(String::from));
        item.fault(format!("`base` must be a built-in game, not `{name}`{hint}: {}", names.join(", ")))
    })
}

fn check_keys(file: &Record, family: Family) -> Result<()> {
    let keys = |family: Family| -> Vec<&str> {
        let lists = LISTS.into_iter().filter(|_| family == Family::Jeopardy);
        HEADINGS.into_iter().chain(family.settings().iter().map(|setting| setting.key)).chain(lists).collect()
    };
    let own = keys(family);
    if let Some((key, item)) =
        keys(family.other()).into_iter().filter(|key| !own.contains(key)).find_map(|key| Some((key, file.get(key)?)))
    {
        return Err(item.fault(match family {
            Family::Tiles => format!("`{key}` is for games of roll or hold, and `base` is a tile game"),
            Family::Jeopardy => {
                format!("`{key}` is for tile games, which need base = \"elimination\" or \"shut-the-box\"")
            }
        }));
    }
    for [one, other] in [["sides", "faces"], ["bust_face", "throws"]] {
        if let (Some(_), Some(item)) = (file.get(one), file.get(other)) {
            return Err(item.fault(format!("`{other}` takes the place of `{one}`, so give only one of them")));
        }
    }
    file.check_keys(&own, "a game file")
}

impl GameFile {
    /// A fault in its rules, at the line that is to blame.
    pub fn locate(&self, Fault { key, item, reason }: Fault) -> Error {
        // A bust face that is given by its name is read as `throws`.
        let (key, reason) = match key == "throws" && self.lines.contains_key(&("bust_face".into(), None)) {
            true => ("bust_face", reason.replace("`throws`", "`bust_face`")),
            false => (key, reason),
        };
        // A key that is not in the file comes from its base, unless the message names another that is.
        let keys = [key].into_iter().chain(reason.split('`').skip(1).step_by(2)).chain(["base"]);
        let mut places = [(key, item)].into_iter().chain(keys.map(|key| (key, None)));
        let line = places.find_map(|(key, item)| self.lines.get(&(key.into(), item)).copied());
        Error::Text { line, reason: printable(&reason) }
    }

    /// Its text, and under that the other settings as comments, each with its value and its meaning.
    pub fn editable(&self) -> String {
        let (mut text, rules) = (self.text.trim_end().to_owned(), self.builder.build().ok());
        let is_stated = |key: &str| self.lines.contains_key(&(key.into(), None));
        let others = self.builder.family().settings().iter().filter(|setting| !is_stated(setting.key));
        let lines = others.filter_map(|setting| {
            let value = match rules.as_ref()?.get(setting.key)? {
                Value::Word(word) => format!("\"{word}\""),
                value => value.to_string(),
            };
            Some(format!("\n# {:26}# {}", format!("{} = {value}", setting.key), setting.help))
        });
        // Under a table's heading, a key would belong to that table.
        if !text.lines().any(|line| line.starts_with('[')) {
            text += "\n\n# The other rules, as they stand. Take away a line's first # to change one.";
            text.extend(lines);
        }
        text + "\n"
    }
}
