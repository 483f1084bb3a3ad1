//! A game as a request names it: usual rules, and changes to them.

use std::path::{Path, PathBuf};

use crate::words::{printable, suggestion};
use crate::{Error, Result, Setting, Value, jeopardy, tiles};

/// The two kinds of game. Each has its own settings and strategies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// One player removes tiles.
    Tiles,
    /// Players roll or hold.
    Jeopardy,
}

impl Family {
    /// The table of its settings.
    pub fn settings(self) -> &'static [Setting] {
        match self {
            Self::Tiles => tiles::SETTINGS,
            Self::Jeopardy => jeopardy::SETTINGS,
        }
    }

    pub(crate) fn games(self) -> &'static str {
        match self {
            Self::Tiles => "elimination and shut-the-box",
            Self::Jeopardy => "dirty-dice and pig",
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Tiles => Self::Jeopardy,
            Self::Jeopardy => Self::Tiles,
        }
    }
}

/// The checked rules of a game of either family.
#[derive(Clone, Debug, PartialEq)]
pub enum Rules {
    /// Those of a tile game.
    Tiles(Box<tiles::Rules>),
    /// Those of a jeopardy game.
    Jeopardy(jeopardy::Rules),
}

impl Rules {
    /// The value of a setting, or `None` where this game has none.
    pub fn get(&self, key: &str) -> Option<Value> {
        match self {
            Self::Tiles(rules) => rules.get(key),
            Self::Jeopardy(rules) => rules.get(key),
        }
    }
}

/// Rules that are not yet checked together, since a later change may still put them right.
#[derive(Clone, Copy, Debug)]
pub(super) enum Builder {
    Tiles(tiles::RulesBuilder),
    Jeopardy(jeopardy::RulesBuilder),
}

/// A game, with any changes to its rules.
///
/// ```
/// use sim::{Value, load::Game};
///
/// let short = Game::find("pig")?.with("goal", Value::Number(50))?;
/// assert_eq!(short.rules()?.get("goal"), Some(Value::Number(50)));
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    name: String,
    title: String,
    about: String,
    path: Option<PathBuf>,
    builder: Builder,
    changes: Vec<(&'static Setting, Value)>,
}

impl Game {
    /// The games that come with the library.
    pub fn built_in() -> Vec<Self> {
        let game = |name: &str, title: &str, about: &str, builder| Self {
            name: name.into(),
            title: title.into(),
            about: about.into(),
            path: None,
            builder,
            changes: Vec::new(),
        };
        let tiles = |it: tiles::Game, title, about| game(it.name(), title, about, Builder::Tiles(it.rules()));
        let jeopardy = |it: jeopardy::Game, title, about| game(it.name(), title, about, Builder::Jeopardy(it.rules()));
        vec![
            tiles(
                tiles::Game::Elimination,
                "Elimination",
                "One player, twelve tiles: take the sum's tile or both faces' tiles, and score low",
            ),
            tiles(
                tiles::Game::ShutTheBox,
                "Shut the Box",
                "One player, nine tiles: take any tiles that add up to the throw, and score low",
            ),
            jeopardy(
                jeopardy::Game::DirtyDice,
                "Dirty Dice",
                "Two players roll or hold to steal each other's points, from 100 each to 200",
            ),
            jeopardy(jeopardy::Game::Pig, "Pig", "Two players roll or hold, and the first to 100 wins"),
        ]
    }

    /// Finds a game by its name.
    pub fn find(name: &str) -> Result<Self> {
        let games = Self::built_in();
        let names: Vec<String> = games.iter().map(|game| game.name.clone()).collect();
        games.into_iter().find(|game| game.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let (name, all) = (printable(name), names.join(", "));
            Error::Name(format!("there is no game `{name}`{}; the games are {all}", suggestion(&name, names)))
        })
    }

    /// The same game with one setting changed. `key` is as in a game file.
    pub fn with(mut self, key: &str, value: Value) -> Result<Self> {
        let setting = self.setting(key)?;
        self.builder = match self.builder {
            Builder::Tiles(builder) => Builder::Tiles(builder.set(key, value)?),
            Builder::Jeopardy(builder) => Builder::Jeopardy(builder.set(key, value)?),
        };
        self.changes.retain(|&(changed, _)| changed != setting);
        self.changes.push((setting, value));
        Ok(self)
    }

    /// Finds one of its settings by key or flag.
    pub fn setting(&self, key: &str) -> Result<&'static Setting> {
        let other = self.family().other();
        Setting::find(self.family().settings(), key)
            .map_err(|unknown| Setting::find(other.settings(), key).map_or(unknown, |it| self.foreign(it.key)))
    }

    /// Checks the settings together.
    pub fn rules(&self) -> Result<Rules> {
        Ok(match self.builder {
            Builder::Tiles(builder) => Rules::Tiles(builder.build()?.into()),
            Builder::Jeopardy(builder) => Rules::Jeopardy(builder.build()?),
        })
    }

    /// What results call it, such as `dirty-dice`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What people call it, such as `Dirty Dice`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// A line on its rules.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Which kind of game it is.
    pub fn family(&self) -> Family {
        match self.builder {
            Builder::Tiles(_) => Family::Tiles,
            Builder::Jeopardy(_) => Family::Jeopardy,
        }
    }

    /// What [`Game::with`] has changed.
    pub fn changes(&self) -> impl Iterator<Item = (&'static Setting, Value)> {
        self.changes.iter().copied()
    }

    /// Refuses any of these parts of a request that was given, unless this game is of their `family`.
    pub(crate) fn check_family(&self, family: Family, given: &[(&str, bool)]) -> Result<()> {
        let foreign = given.iter().find(|(_, is_given)| *is_given && family != self.family());
        foreign.map_or(Ok(()), |(key, _)| Err(self.foreign(key)))
    }

    fn foreign(&self, key: &str) -> Error {
        Error::Setting(format!("`{key}` is for {}, not {}", self.family().other().games(), self.name))
    }
}
