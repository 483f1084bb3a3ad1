//! What the rules of a scorecard game can be set to.

use std::fmt;

use super::{Points, Rules, ScoreBox};
use crate::Accepts::{Name, Number, Switch, Word};
use crate::macros::named;
use crate::settings::TARGET;
use crate::{Better, Payoff, Result, Setting, Value, fingerprint};

const POINTS: crate::Accepts = Number(0, Points::MOST as i64);

const DICE: Setting = Setting::new("dice", "dice-count", Number(1, 6), "Dice in a throw");
const SIDES: Setting = Setting::new("sides", "sides", Number(2, 8), "Faces of a die");
const ROLLS: Setting = Setting::new("rolls", "rolls", Number(1, 5), "Throws in a turn");
const BONUS_AT: Setting = Setting::new("bonus_at", "bonus-at", Number(0, 1000), "The upper total that gains the bonus");
const BONUS_POINTS: Setting = Setting::new("bonus_points", "bonus-points", POINTS, "The bonus for the upper boxes");
const JOKER_BOX: Setting =
    Setting::new("joker_box", "joker-box", Name, "The box after which dice all alike are a joker, or none");
const JOKER_POINTS: Setting =
    Setting::new("joker_points", "joker-points", POINTS, "What a joker gains once the joker box has scored");
const JOKER: Setting =
    Setting::new("joker", "joker", Word(Joker::NAMES), "Whether a joker fits other boxes, and whether it has a choice");
const IN_ORDER: Setting = Setting::new("in_order", "in-order", Switch, "Fill the boxes in the order listed");

/// Every setting of the scorecard games.
pub const SETTINGS: &[Setting] =
    &[DICE, SIDES, ROLLS, BONUS_AT, BONUS_POINTS, JOKER_BOX, JOKER_POINTS, JOKER, IN_ORDER, TARGET];

/// The value of `joker_box` in a game that has none.
pub(super) const NO_BOX: &str = "none";

/// What dice all alike may do, once the joker box is filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joker {
    /// They score as any other throw does.
    None,
    /// If the upper box of their face is not open, every box that pays a number pays it.
    Free,
    /// The same, but they must go into that upper box, or else into one that is not upper, where they can.
    Forced,
}

named! {
    Joker { None = "none", Free = "free", Forced = "forced" }
}

/// The rules of a scorecard game, not yet checked together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct RulesBuilder {
    /// One for each of the [`SETTINGS`] but the last, which is the target.
    values: [Value; SETTINGS.len() - 1],
    target: Option<Value>,
    pub(super) boxes: Vec<ScoreBox>,
}

/// The same values, each under its name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Terms {
    pub dice: u8,
    pub sides: u8,
    pub rolls: u8,
    pub bonus_at: u16,
    pub bonus_points: u32,
    pub joker_box: &'static str,
    pub joker_points: u32,
    pub joker: Joker,
    pub in_order: bool,
}

impl Default for RulesBuilder {
    /// Five dice of six sides and three throws a turn, with no boxes, no bonus and no joker.
    fn default() -> Self {
        let [dice, sides, rolls, zero] = [5, 6, 3, 0].map(Value::Number);
        let joker = Value::Word(Joker::None.name());
        let values = [dice, sides, rolls, zero, zero, Value::Word(NO_BOX), zero, joker, Value::Switch(false)];
        Self { values, target: None, boxes: Vec::new() }
    }
}

impl RulesBuilder {
    /// Changes one of the [`SETTINGS`], named by its key or flag.
    pub fn set(mut self, key: &str, value: Value) -> Result<Self> {
        let setting = Setting::find(SETTINGS, key)?;
        let value = setting.check(value)?;
        match self.values.get_mut(place(setting)) {
            Some(known) => *known = value,
            None => self.target = Some(value),
        }
        Ok(self)
    }

    /// Replaces the boxes. There may be 1 to 20.
    pub fn boxes(self, boxes: impl IntoIterator<Item = ScoreBox>) -> Self {
        Self { boxes: boxes.into_iter().collect(), ..self }
    }

    /// Checks the rules together.
    pub fn build(&self) -> Result<Rules> {
        Rules::new(self)
    }

    pub(super) fn terms(&self) -> Terms {
        let value = |setting| self.values[place(&setting)];
        let number = |setting| value(setting).number::<u32>().unwrap_or(0);
        Terms {
            dice: number(DICE) as u8,
            sides: number(SIDES) as u8,
            rolls: number(ROLLS) as u8,
            bonus_at: number(BONUS_AT) as u16,
            bonus_points: number(BONUS_POINTS),
            joker_box: if let Value::Word(name) = value(JOKER_BOX) { name } else { NO_BOX },
            joker_points: number(JOKER_POINTS),
            joker: value(JOKER).word().unwrap_or(Joker::None),
            in_order: value(IN_ORDER) == Value::Switch(true),
        }
    }
}

fn place(setting: &Setting) -> usize {
    SETTINGS.iter().take_while(|other| other.key != setting.key).count()
}

impl Rules {
    /// The value of one of the [`SETTINGS`].
    pub fn get(&self, key: &str) -> Option<Value> {
        let RulesBuilder { values, target, .. } = &self.0.builder;
        values.get(place(Setting::find(SETTINGS, key).ok()?)).copied().or(*target)
    }

    /// What each final score is worth, if the game has a target.
    pub fn target(&self) -> Option<Payoff> {
        Some(Payoff::of_target(self.0.builder.target?.number()?, Better::Higher))
    }
}

impl fmt::Display for Rules {
    /// Writes the settings as `flag=value`, leaving out the rules that the game does without, and a hash of its boxes.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = RulesBuilder::default();
        for ((setting, value), usual) in SETTINGS.iter().zip(self.0.builder.values).zip(usual.values) {
            if value != usual || [DICE, SIDES, ROLLS].contains(setting) {
                write!(f, "{}={value} ", setting.flag)?;
            }
        }
        if let Some(target) = self.0.builder.target {
            write!(f, "{}={target} ", TARGET.flag)?;
        }
        let mut boxes = String::new();
        for column in &self.0.columns {
            let [face, fixed] = [column.face.map(u32::from), column.fixed].map(|number| number.unwrap_or(0));
            boxes += &format!("{} {face} {fixed}", column.name);
            boxes.extend(column.points.iter().map(|points| format!(" {points}")));
            boxes.push('\n');
        }
        write!(f, "boxes={}", &fingerprint(boxes.as_bytes())[..8])
    }
}
