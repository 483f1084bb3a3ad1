//! The table of the jeopardy games' settings.

use super::{First, Rules, RulesBuilder};
use crate::Accepts::{Number, Word};
use crate::{Result, Setting, Value};

/// Every setting of the jeopardy games that takes a single value.
pub const SETTINGS: &[Setting] = &[
    Setting::new("start", "start", Number(0, 1_000_000), "Each player's score at the start"),
    Setting::new("goal", "goal", Number(1, 100_000_000), "The score that ends the game"),
    Setting::new("sides", "sides", Number(2, 20), "Faces of a die"),
    Setting::new("bust_face", "bust-face", Number(1, 20), "The face that forfeits the turn total"),
    Setting::new("bust_points", "bust-points", Number(0, 1_000_000), "What a bust gains instead"),
    Setting::new("first", "first", Word(First::NAMES), "Who moves first"),
];

impl RulesBuilder {
    /// Changes one of the [`SETTINGS`], named by its key or flag.
    pub fn set(self, key: &str, value: Value) -> Result<Self> {
        let setting = Setting::find(SETTINGS, key)?;
        let value = setting.check(value)?;
        Ok(match setting.key {
            "start" => self.start(value.number::<u32>()),
            "goal" => self.goal(value.number::<u32>()),
            "sides" => self.sides(value.number::<u32>()),
            "bust_face" => self.bust_face(value.number::<u32>()),
            "bust_points" => self.bust_points(value.number::<u32>()),
            _ => self.first(value.word::<First>()),
        })
    }
}

impl Rules {
    /// The value of one of the [`SETTINGS`], or `None` where this game has none.
    pub fn get(&self, key: &str) -> Option<Value> {
        Some(match key {
            "start" => Value::Number(self.start().into()),
            "goal" => Value::Number(self.goal().into()),
            "sides" => Value::Number(self.die().sides().into()),
            "bust_face" => Value::Number(self.bust_face().into()),
            "bust_points" => Value::Number(self.bust_points().into()),
            "first" => Value::Word(self.first().name()),
            _ => return None,
        })
    }
}
