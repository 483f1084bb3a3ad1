//! The table of the jeopardy games' settings.

use std::fmt;

use super::Rules;
use super::terms::{Ending, First, Game, HotDice};
use crate::Accepts::{Number, Switch, Word};
use crate::{Setting, Value};

const MILLION: i64 = 1_000_000;

/// Every setting of the jeopardy games that takes a single value, in the order of the `rules` column.
pub const SETTINGS: &[Setting] = &[
    Setting::new("start", "start", Number(0, MILLION), "Each player's score at the start"),
    Setting::new("goal", "goal", Number(1, 100 * MILLION), "The score that ends the game")
        .within("1 to 10,000 steps above the start, where a step is the common divisor of all gains"),
    Setting::new("sides", "sides", Number(2, 20), "Faces of a die"),
    Setting::new("bust_face", "bust-face", Number(0, MILLION), "The face that forfeits the turn total")
        .within("one of the die's"),
    Setting::new("bust_points", "bust-points", Number(0, MILLION), "What a bust gains in place of the turn total")
        .within("0 to 100 steps"),
    Setting::new("first", "first", Word(First::NAMES), "Who moves first"),
    Setting::new("players", "players", Number(1, 6), "The number of players"),
    Setting::new("dice", "dice-count", Number(1, 8), "Dice thrown together").within("1 to 8, or fewer with many faces"),
    Setting::new("steal", "steal", Switch, "Whether every gain is taken from the opponent"),
    Setting::new(
        "least_hold",
        "least-hold",
        Number(0, 100 * MILLION),
        "The smallest turn total on which a player may hold",
    )
    .within("0 to 10,000 steps"),
    Setting::new(
        "opening",
        "opening",
        Number(0, 100 * MILLION),
        "The smallest turn total on which a player may make their first hold",
    )
    .within("0 to 10,000 steps"),
    Setting::new(
        "head_start",
        "head-start",
        Number(-100 * MILLION, 100 * MILLION),
        "Points for each seat in the order of play, such as 0,3,5. With two players, a single number goes to the \
         second, or to the first if it is negative",
    )
    .within("less than the way to the goal")
    .or_for_each_seat(),
    Setting::new("ending", "ending", Word(Ending::NAMES), "Who gets a reply once a player reaches the goal"),
    Setting::new(
        "hot_dice",
        "hot-dice",
        Word(HotDice::NAMES),
        "Whether one who has kept every die may or must throw on",
    ),
];

/// So many settings are in the `rules` column even at their usual values, as stored tables have them.
const ALWAYS_SHOWN: usize = 6;

/// The value that a game has unless it is told otherwise.
pub(crate) fn usual(game: Game, key: &str) -> Option<Value> {
    Some(match (key, game) {
        ("goal" | "bust_face", Game::House) => return None,
        ("start", Game::DirtyDice) | ("goal", Game::Pig) => Value::Number(100),
        ("goal", _) => Value::Number(200),
        ("bust_face" | "bust_points", Game::DirtyDice) => Value::Number(3),
        ("bust_face" | "dice", _) => Value::Number(1),
        ("sides", _) => Value::Number(6),
        ("players", _) => Value::Number(2),
        ("first", _) => Value::Word(First::Random.name()),
        ("ending", _) => Value::Word(Ending::FirstToGoal.name()),
        ("hot_dice", _) => Value::Word(HotDice::May.name()),
        ("steal", _) => Value::Switch(game == Game::DirtyDice),
        _ => Value::Number(0),
    })
}

impl Rules {
    /// The value of one of the [`SETTINGS`], or `None` where this game has none.
    pub fn get(&self, key: &str) -> Option<Value> {
        Some(match key {
            "start" => Value::Number(self.start.into()),
            "goal" => Value::Number(self.goal.into()),
            "sides" => Value::Number(self.sides?.into()),
            "bust_face" => Value::Number(self.bust_face?.into()),
            "bust_points" => Value::Number(self.bust_points().into()),
            "first" => Value::Word(self.first.name()),
            "players" => Value::Number(self.players() as i64),
            "dice" => Value::Number(self.stages()[0].dice.into()),
            "steal" => Value::Switch(self.steals()),
            "least_hold" => Value::Number(self.least_hold.into()),
            "opening" => Value::Number(self.least_opening.into()),
            "head_start" => self.head_start(),
            "ending" => Value::Word(self.ending().name()),
            "hot_dice" if !self.stages.spec().groups.is_empty() => Value::Word(self.stages.spec().hot_dice.name()),
            _ => return None,
        })
    }

    /// A single number wherever that can say it.
    fn head_start(&self) -> Value {
        let points = |units: &i16| i64::from(*units) * i64::from(self.unit());
        let seats: Vec<i64> = self.grid.first_scores[..self.players()].iter().map(points).collect();
        match seats[..] {
            [_, second] if self.steals() => Value::Number(second),
            [only] | [0, only] => Value::Number(only),
            [first, 0] => Value::Number(-first),
            _ if seats.iter().all(|&points| points == 0) => Value::Number(0),
            _ => Value::numbers(&seats),
        }
    }

    /// The settings that can bear on a choice, as `flag=value`.
    pub(crate) fn settings(&self) -> String {
        self.described(|key| !matches!(key, "first" | "head_start"))
    }

    fn described(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        let shown = SETTINGS.iter().enumerate().filter_map(|(place, Setting { key, flag, .. })| {
            let value = self.get(key).filter(|&value| place < ALWAYS_SHOWN || Some(value) != usual(self.game, key))?;
            is_wanted(key).then(|| format!("{flag}={value}"))
        });
        let spec = self.stages.spec();
        let has_lists = self.sides.is_none()
            || self.bust_face.is_none() && !spec.cases.is_empty()
            || spec.strikes.is_some()
            || !spec.groups.is_empty();
        shown.chain(has_lists.then(|| format!("throws={}", spec.fingerprint()))).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Rules {
    /// Writes the settings as `flag=value`, without the game's name. A hash stands for any lists.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.described(|_| true))
    }
}
