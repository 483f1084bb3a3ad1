//! A game as the page names it, and all that its forms need to know of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};
use sim::internal::{self, Accepts, Value};
use sim::load::Game;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::comments;
use crate::failure::Failure;
use crate::words::in_words;

const NOT_IN_PATHS: &str = r#"/\:*?"<>|"#;

/// A game file's lists have no type in Rust.
#[wasm_bindgen(typescript_custom_section)]
const LISTS: &str = "
export interface Group { with: string | number; points: string | number }
export interface Lists {
    keep?: Group[];
    faces?: (string | number | { name: string | number; points?: number })[];
    throws?: { with?: string | number; total?: number; then?: string; points?: number; times?: number }[];
    strikes?: { face: string | number; limit: number };
}";

/// A built-in game, or with `text` a game file, and the settings that are changed.
#[derive(Clone, Debug, PartialEq, Deserialize, Tsify)]
pub struct Rules {
    name: String,
    #[tsify(optional)]
    text: Option<String>,
    /// Whether that text is a program in Rhai.
    #[serde(default)]
    is_program: bool,
    changes: BTreeMap<String, String>,
}

#[derive(Serialize, Tsify)]
pub struct Listing {
    name: String,
    title: String,
    about: String,
    family: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct Description {
    title: String,
    about: String,
    family: &'static str,
    settings: Vec<Setting>,
    words: Vec<String>,
    faces: Vec<String>,
    #[tsify(type = "Lists")]
    lists: Map<String, Json>,
    file: String,
    is_program: bool,
    /// Those who share its board.
    players: usize,
    /// The numbers of those that its setting allows, or none in a family where each player has a board.
    player_counts: Option<Vec<i64>>,
    has_cards: bool,
    seconds_to_solve: Option<f64>,
    strategies: Vec<ListedStrategy>,
    function: &'static str,
    warnings: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct Setting {
    key: &'static str,
    help: &'static str,
    words: Option<Vec<&'static str>>,
    limits: Option<String>,
    value: String,
}

#[derive(Serialize, Tsify)]
struct ListedStrategy {
    name: String,
    about: String,
    text: Option<String>,
}

pub fn built_in() -> Vec<Listing> {
    let listing = |game: &Game| Listing {
        name: game.name().into(),
        title: game.title().into(),
        about: game.about().into(),
        family: game.family().title,
    };
    Game::all_built_in().iter().map(listing).collect()
}

impl Rules {
    /// What names it in a command.
    pub fn typed(&self) -> String {
        if self.text.is_none() {
            return self.name.clone();
        }
        // The program names a game after its file, so only what no file or argument may have is changed.
        let stem = self.name.replace(|letter: char| letter.is_control() || NOT_IN_PATHS.contains(letter), "_");
        format!("{}.{}", stem.trim_start_matches(['-', '.']), if self.is_program { "rhai" } else { "toml" })
    }

    /// Its file's name and text, unless it is built in.
    pub fn file(&self) -> Option<(String, &str)> {
        Some((self.typed(), self.text.as_deref()?))
    }

    pub fn game(&self) -> Result<Game, Failure> {
        let game = match self.file() {
            Some((path, text)) => {
                let game =
                    if self.is_program { Game::program(&self.name, text) } else { Game::parse(&self.name, text) };
                game.map_err(|error| error.about(path.as_str()))?.saved_as(path)
            }
            None => Game::find(&self.name)?,
        };
        // In the order of the table, as the program applies its flags. A program's constants are in no table.
        let place = |key: &String| game.family().settings.iter().position(|setting| setting.key == key);
        let mut changes: Vec<(&String, &String)> = self.changes.iter().collect();
        changes.sort_by_key(|&(key, _)| place(key));
        changes.into_iter().try_fold(game, |game, (key, typed)| Ok(game.with(key, typed)?))
    }

    /// Its file, with other items in one list.
    pub fn with_list(&self, key: &str, items: &[Json]) -> Result<String, Failure> {
        let game = self.game()?;
        Ok(self.with_comments(game.file().with_list(key, items)?))
    }

    /// A file that was written anew, with the comments that this one has.
    fn with_comments(&self, written: String) -> String {
        match &self.text {
            Some(text) => comments::kept(text, written),
            None => written,
        }
    }

    pub fn describe(&self) -> Result<Description, Failure> {
        let game = self.game()?;
        let (family, rules) = (game.family(), game.rules()?);
        let strategies = internal::strategies().into_iter().filter(|listing| listing.family == Some(family));
        Ok(Description {
            title: game.title().into(),
            about: game.about().into(),
            family: family.title,
            settings: rules.facts.values.iter().map(setting).collect(),
            words: rules.wording(game.about()).rules,
            faces: rules.facts.faces.clone(),
            lists: family.lists.iter().filter_map(|&(key, _)| Some((key.into(), game.file().list(key)?))).collect(),
            file: self.with_comments(game.file().with_changes(game.changes())?),
            is_program: game.file().is_program(),
            players: rules.players(),
            player_counts: family.takes("opponent").then(|| player_counts(&game)),
            has_cards: rules.cards().is_some(),
            seconds_to_solve: rules.solving_cost().map(|nanoseconds| nanoseconds as f64 * 1e-9),
            strategies: strategies.map(|it| ListedStrategy { name: it.name, about: it.about, text: it.text }).collect(),
            function: family.functions[0].name,
            warnings: game.doubts().iter().map(|doubt| in_words(&doubt.message())).collect(),
        })
    }
}

/// The numbers of players that the other rules allow.
fn player_counts(game: &Game) -> Vec<i64> {
    let Ok(Accepts::Number(least, most)) = game.setting("players").map(|it| it.accepts) else { return Vec::new() };
    let works = |players: &i64| game.clone().with("players", &players.to_string()).is_ok_and(|it| it.rules().is_ok());
    (least..=most).filter(works).collect()
}

fn setting((setting, value): &(internal::Setting, Value)) -> Setting {
    let (words, limits) = match setting.accepts {
        Accepts::Word(words) => (Some(words.to_vec()), None),
        Accepts::Switch => (Some(vec!["false", "true"]), None),
        Accepts::Number(least, most) => (None, Some(setting.limits.map_or(format!("{least} to {most}"), Into::into))),
        _ => (None, None),
    };
    Setting { key: setting.key, help: setting.help, words, limits, value: value.to_string() }
}
