//! The table of the tile games' settings.

use super::{Game, OneDie, Rules, RulesBuilder, Scoring};
use crate::Accepts::{Number, Word};
use crate::{Result, Setting, Value};

/// Every setting of the tile games.
pub const SETTINGS: &[Setting] = &[
    Setting::new("tiles", "tiles", Number(1, 16), "Tiles on the board"),
    Setting::new("sides", "sides", Number(2, 12), "Faces of a die"),
    Setting::new("scoring", "scoring", Word(Scoring::NAMES), "Add the open tiles up, or read them as one number"),
    Setting::new("one_die", "one-die", Word(OneDie::NAMES), "Shut the Box: when one die is thrown"),
    Setting::new("max_tiles", "max-tiles", Number(1, 16), "Shut the Box: the most tiles in one move"),
];

impl RulesBuilder {
    /// Changes one of the [`SETTINGS`], named by its key or flag.
    pub fn set(self, key: &str, value: Value) -> Result<Self> {
        let setting = Setting::find(SETTINGS, key)?;
        let value = setting.check(value)?;
        Ok(match setting.key {
            "tiles" => self.tiles(value.number::<u32>()),
            "sides" => self.sides(value.number::<u32>()),
            "scoring" => self.scoring(value.word::<Scoring>()),
            "one_die" => self.one_die(value.word::<OneDie>()),
            _ => self.max_tiles(value.number::<u32>()),
        })
    }
}

impl Rules {
    /// The value of one of the [`SETTINGS`], or `None` where this game has none.
    pub fn get(&self, key: &str) -> Option<Value> {
        match key {
            "tiles" => Some(Value::Number(self.board().size().into())),
            "sides" => Some(Value::Number(self.die().sides().into())),
            "scoring" => Some(Value::Word(self.scoring.name())),
            "one_die" => (self.game() == Game::ShutTheBox).then_some(Value::Word(self.one_die.name())),
            "max_tiles" => self.max_tiles.map(|most| Value::Number(most.into())),
            _ => None,
        }
    }
}
