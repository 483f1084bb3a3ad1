//! A game as the page names it, and all that its forms need to know of it.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value as Json, json};
use sim::load::{self, Game};
use sim::{Accepts, Setting, Value};

use crate::failure::{Failure, in_words};

const NOT_IN_PATHS: &str = r#"/\:*?"<>|"#;
const LISTS: [&str; 5] = ["faces", "throws", "strikes", "keep", "boxes"];

/// A built-in game, or with `text` a game file, and the settings that are changed.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Rules {
    name: String,
    text: Option<String>,
    changes: BTreeMap<String, String>,
}

pub fn built_in() -> Json {
    let entry = |game: &Game| {
        json!({
            "name": game.name(),
            "title": game.title(),
            "about": game.about(),
            "family": game.kind().title,
        })
    };
    Game::all_built_in().iter().map(entry).collect()
}

impl Rules {
    /// What names it in a command.
    pub fn typed(&self) -> String {
        if self.text.is_none() {
            return self.name.clone();
        }
        // The program names a game after its file, so only what no file or argument may have is changed.
        let stem = self.name.replace(|letter: char| letter.is_control() || NOT_IN_PATHS.contains(letter), "_");
        format!("{}.toml", stem.trim_start_matches(['-', '.']))
    }

    /// Its file's name and text, unless it is built in.
    pub fn file(&self) -> Option<(String, &str)> {
        Some((self.typed(), self.text.as_deref()?))
    }

    pub fn game(&self) -> Result<Game, Failure> {
        let mut game = match self.file() {
            Some((path, text)) => Game::parse(&self.name, text).map_err(|error| error.about(&path))?.saved_as(path),
            None => Game::find(&self.name)?,
        };
        for key in self.changes.keys() {
            game.setting(key)?;
        }
        // In the order of the table, as the program applies its flags.
        for setting in game.kind().settings {
            if let Some(typed) = self.changes.get(setting.key) {
                game = game.with_typed(setting.key, typed)?;
            }
        }
        Ok(game)
    }

    pub fn describe(&self) -> Result<Json, Failure> {
        let game = self.game()?;
        let kind = game.kind();
        let strategies = load::strategies().into_iter().filter(|listing| listing.kind == Some(kind));
        let strategies = strategies.map(|it| json!({ "name": it.name, "about": it.about, "text": it.text }));
        let lists = LISTS.into_iter().filter_map(|key| Some((key.to_owned(), game.list(key)?)));
        Ok(json!({
            "title": game.title(),
            "about": game.about(),
            "family": kind.title,
            "settings": game.values()?.into_iter().map(setting).collect::<Json>(),
            "words": game.in_words()?,
            "faces": game.face_names()?,
            "lists": lists.collect::<serde_json::Map<_, _>>(),
            "file": game.text_with_changes()?,
            "players": kind.takes("opponent").then(|| player_counts(&game)),
            "seconds_to_solve": game.seconds_to_solve(),
            "strategies": strategies.collect::<Json>(),
            "function": kind.functions[0].name,
            "warnings": game.doubts().iter().map(|doubt| in_words(&doubt.message())).collect::<Json>(),
        }))
    }
}

/// The numbers of players that the other rules allow.
fn player_counts(game: &Game) -> Vec<i64> {
    let Ok(&Setting { accepts: Accepts::Number(least, most), .. }) = game.setting("players") else { return Vec::new() };
    let works =
        |&players: &i64| game.clone().try_with("players", Value::Number(players)).is_ok_and(|it| it.values().is_ok());
    (least..=most).filter(works).collect()
}

fn setting((setting, value): (&Setting, Value)) -> Json {
    let (words, limits) = match setting.accepts {
        Accepts::Word(words) => (Some(words), None),
        Accepts::Switch => (Some(&["false", "true"][..]), None),
        Accepts::Number(least, most) => (None, Some(setting.limits.map_or(format!("{least} to {most}"), Into::into))),
        _ => (None, None),
    };
    json!({ "key": setting.key, "help": setting.help, "words": words, "limits": limits, "value": value.to_string() })
}
