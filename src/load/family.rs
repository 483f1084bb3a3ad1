//! The two families of games, behind one face.

use crate::jeopardy::Fault;
use crate::{Result, Setting, Value, jeopardy, tiles};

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
    #[doc(hidden)]
    pub fn settings(self) -> &'static [Setting] {
        match self {
            Self::Tiles => tiles::SETTINGS,
            Self::Jeopardy => jeopardy::SETTINGS,
        }
    }

    pub(crate) fn games(self) -> &'static str {
        match self {
            Self::Tiles => "elimination and shut-the-box and games like them",
            Self::Jeopardy => "dirty-dice and pig and games like them",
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
#[expect(clippy::large_enum_variant, reason = "a game has just one, and it is copied")]
pub(super) enum Builder {
    Tiles(tiles::RulesBuilder),
    Jeopardy(jeopardy::RulesBuilder),
}

impl Builder {
    pub fn family(self) -> Family {
        match self {
            Self::Tiles(_) => Family::Tiles,
            Self::Jeopardy(_) => Family::Jeopardy,
        }
    }

    pub fn set(self, key: &str, value: Value) -> Result<Self> {
        Ok(match self {
            Self::Tiles(builder) => Self::Tiles(builder.set(key, value)?),
            Self::Jeopardy(builder) => Self::Jeopardy(builder.set(key, value)?),
        })
    }

    pub fn build(self) -> Result<Rules, Fault> {
        match self {
            Self::Jeopardy(builder) => builder.try_build().map(Rules::Jeopardy),
            Self::Tiles(builder) => builder.build().map(|rules| Rules::Tiles(rules.into())).map_err(|error| {
                let reason = error.to_string();
                let first_named = tiles::SETTINGS.iter().find(|setting| reason.split('`').nth(1) == Some(setting.key));
                Fault::new(first_named.map_or("base", |setting| setting.key), reason)
            }),
        }
    }
}
