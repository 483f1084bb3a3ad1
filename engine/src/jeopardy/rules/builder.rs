//! Stating a game's rules, and checking them.

use std::sync::Arc;

use super::Rules;
use super::grid::{Grid, MOST_PLAYERS};
use super::settings::{SETTINGS, usual};
use super::terms::{Ending, First, Game, HotDice};
use super::throws::{Case, Face, Group, Spec, Stages, Strikes, Then};
use crate::Key::Rule;
use crate::{Error, Message, Result, Setting, Value, message};

/// The furthest that the goal may be above the start, in units. A kernel holds a total in 16 bits.
const MOST_SPAN: i64 = 10_000;
const MOST_BUST: i64 = 100;

impl Game {
    /// This game's usual rules, to be changed and then built.
    pub fn rules(self) -> RulesBuilder {
        let values = [None; SETTINGS.len()];
        RulesBuilder { game: self, name: None, values, faces: None, cases: None, strikes: None, groups: None }
    }
}

impl Rules {
    /// Dirty Dice as it is usually played.
    pub fn dirty_dice() -> Self {
        Game::DirtyDice.rules().build().expect("the usual rules are valid")
    }

    /// Pig as it is usually played.
    pub fn pig() -> Self {
        Game::Pig.rules().build().expect("the usual rules are valid")
    }
}

/// Changes to a game's usual rules. A method for a single value also takes `None`, for the usual one.
#[derive(Clone, Debug)]
#[must_use]
pub struct RulesBuilder {
    game: Game,
    name: Option<String>,
    /// By their places in [`SETTINGS`].
    values: [Option<Value>; SETTINGS.len()],
    faces: Option<Vec<Face>>,
    cases: Option<Vec<Case>>,
    strikes: Option<Strikes>,
    groups: Option<Vec<Group>>,
}

macro_rules! setters {
    ($($(#[$doc:meta])* $key:ident: $type:ty => $value:expr,)*) => {$(
        $(#[$doc])*
        pub fn $key(self, $key: impl Into<Option<$type>>) -> Self {
            self.with(stringify!($key), $key.into().map($value))
        }
    )*};
}

fn number(number: impl Into<i64>) -> Value {
    Value::Number(number.into())
}

fn place(key: &str) -> usize {
    SETTINGS.iter().take_while(|setting| setting.key != key).count()
}

impl RulesBuilder {
    setters! {
        /// The score that ends the game: above the start, by at most 10,000 times [`Rules::unit`].
        goal: u32 => number,
        /// Each player's score at the start, 0 to 1,000,000.
        start: u32 => number,
        /// The sides of a numbered die, 2 to 20, in place of any [`faces`](Self::faces).
        sides: u32 => number,
        /// The face that forfeits the turn total, in place of any [`throws`](Self::throws).
        bust_face: u32 => number,
        /// What a bust gains instead, 0 to 100 times [`Rules::unit`].
        bust_points: u32 => number,
        /// Who moves first.
        first: First => |first| Value::Word(first.name()),
        /// The number of players, 1 to 6.
        players: u32 => number,
        /// How many dice are thrown together, 1 to 8.
        dice: u32 => number,
        /// Whether every gain is taken from the opponent.
        steal: bool => Value::Switch,
        /// The least turn total that may be held.
        least_hold: u32 => number,
        /// The same, but only while the player's score is at the start.
        opening: u32 => number,
        /// What the second mover of two has gained before the game. A negative one goes to the first.
        head_start: i32 => number,
        /// Who gets a reply once a player reaches the goal.
        ending: Ending => |ending| Value::Word(ending.name()),
        /// Whether a player who has set every die aside may hold.
        hot_dice: HotDice => |hot_dice| Value::Word(hot_dice.name()),
    }

    /// What each seat has gained before the game, in the order of play.
    pub fn head_starts(self, points: impl IntoIterator<Item = u32>) -> Self {
        let points: Vec<i64> = points.into_iter().map(i64::from).collect();
        self.with("head_start", Some(Value::numbers(&points)))
    }

    /// What results and tables call the game.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The faces of a die, in place of numbered [`sides`](Self::sides).
    pub fn faces(self, faces: impl IntoIterator<Item = Face>) -> Self {
        Self { faces: Some(faces.into_iter().collect()), ..self.sides(None) }
    }

    /// What throws do, in place of a [`bust_face`](Self::bust_face). One that fits no case adds its sum.
    pub fn throws(self, cases: impl IntoIterator<Item = Case>) -> Self {
        Self { cases: Some(cases.into_iter().collect()), ..self.bust_face(None) }
    }

    /// A face that counts against the turn.
    pub fn strikes(self, strikes: impl Into<Option<Strikes>>) -> Self {
        Self { strikes: strikes.into(), ..self }
    }

    /// The groups of dice that may be set aside for points. They exclude throws and strikes.
    pub fn keep(self, groups: impl IntoIterator<Item = Group>) -> Self {
        Self { groups: Some(groups.into_iter().collect()), ..self }
    }

    /// Changes one of the [`SETTINGS`], named by its key or flag.
    pub fn set(self, key: &str, value: Value) -> Result<Self> {
        let setting = Setting::find(SETTINGS, key)?;
        Ok(self.with(setting.key, Some(setting.check(value)?)))
    }

    /// Checks the settings, alone and together.
    pub fn build(&self) -> Result<Rules> {
        // These have limits in units, which are told once the unit is known.
        for setting in SETTINGS.iter().filter(|setting| !matches!(setting.key, "goal" | "bust_face" | "bust_points")) {
            self.check(setting)?;
        }
        let stages = Arc::new(Stages::compile(self.spec()?)?);
        let rules = Rules {
            game: self.game,
            name: self.name.as_deref().unwrap_or(self.game.name()).into(),
            grid: self.grid(stages.unit.into())?,
            start: self.number("start") as i32,
            goal: self.number("goal") as i32,
            least_hold: self.number("least_hold") as u32,
            least_opening: self.number("opening") as u32,
            first: self
                .get("first")
                .and_then(Value::word)
                .filter(|_| self.number("players") > 1)
                .unwrap_or(First::Random),
            sides: self.get("sides").and_then(Value::number),
            bust_face: self.get("bust_face").and_then(Value::number),
            stages,
        };
        self.check_theft(&rules)?;
        self.check_finish(&rules)?;
        Ok(rules)
    }

    /// The list that setting `key` would take the place of.
    pub fn replaced_by(&self, key: &str) -> Option<&'static str> {
        match key {
            "sides" => self.faces.as_ref().map(|_| "faces"),
            "bust_face" => self.cases.as_ref().map(|_| "throws"),
            _ => None,
        }
    }

    fn with(mut self, key: &str, value: Option<Value>) -> Self {
        self.values[place(key)] = value;
        self.faces.take_if(|_| key == "sides" && value.is_some());
        self.cases.take_if(|_| key == "bust_face" && value.is_some());
        self
    }

    fn get(&self, key: &str) -> Option<Value> {
        let is_replaced = key == "sides" && self.faces.is_some() || key == "bust_face" && self.cases.is_some();
        self.values[place(key)].or(usual(self.game, key)).filter(|_| !is_replaced)
    }

    fn number(&self, key: &str) -> i64 {
        self.get(key).and_then(Value::number).unwrap_or(0)
    }

    fn check(&self, setting: &Setting) -> Result<()> {
        self.get(setting.key).map_or(Ok(()), |value| setting.check(value).map(drop))
    }

    /// A setting and its value, for a message.
    fn told(&self, key: &'static str) -> Message {
        let source = if self.values[place(key)].is_none() { " (the default)" } else { "" };
        let value = self.get(key).unwrap_or(Value::Number(0));
        message!(Rule(key), " {value}{source}")
    }

    fn spec(&self) -> Result<Spec> {
        let (sides, bust_face) = (self.number("sides"), self.number("bust_face"));
        let faces =
            self.faces.as_ref().map_or_else(|| (1..=sides as u32).map(Face::number).collect(), |faces| faces.to_vec());
        let mut cases = self.cases.as_ref().map(|cases| cases.to_vec()).unwrap_or_default();
        if self.get("bust_face").is_some() {
            if !faces.iter().any(|face| face.is_called(&bust_face.to_string())) {
                let range =
                    if self.faces.is_some() { message!() } else { message!(", from 1 to ", self.told("sides")) };
                return Err(Error::of_rule(
                    "bust_face",
                    message!(self.told("bust_face"), " must be a face of the die", range),
                ));
            }
            cases.push(Case::with(bust_face.to_string()).then(Then::Bust));
        }
        Ok(Spec {
            dice: self.number("dice") as u8,
            faces,
            cases,
            strikes: self.strikes.clone(),
            groups: self.groups.clone().unwrap_or_default(),
            hot_dice: self.get("hot_dice").and_then(Value::word).unwrap_or(HotDice::May),
            other_gains: self.seat_gains()?.into_iter().fold(self.number("bust_points"), num_integer::gcd) as u32,
        })
    }

    /// Each seat's head start, in points.
    fn seat_gains(&self) -> Result<Vec<i64>> {
        let players = self.number("players") as usize;
        match (self.get("head_start"), players) {
            (Some(Value::Numbers(points)), _) if points.len() == players => Ok(points.to_vec()),
            (Some(Value::Number(0)), _) => Ok(Vec::new()),
            (Some(Value::Number(points)), 1) if points > 0 => Ok(vec![points]),
            (Some(Value::Number(points)), 2) => Ok(vec![(-points).max(0), points.max(0)]),
            _ => {
                let example = Value::numbers(&[0, 3, 5, 8, 10, 13][..players]);
                let remedy = format!(": give a number for each seat, such as {example}");
                let reason = message!(self.told("head_start"), " does not fit ", self.told("players"), remedy);
                Err(Error::of_rule("head_start", reason))
            }
        }
    }

    fn grid(&self, unit: i64) -> Result<Grid> {
        let steps =
            |most: i64| if unit == 1 { String::new() } else { format!(" steps of {unit}, which is {}", most * unit) };
        let units = |points: i64| num_integer::Integer::div_ceil(&points, &unit);
        if self.get("goal").is_none() {
            return Err(Error::of_rule(
                "goal",
                message!(Rule("goal"), " is missing: it is the score that ends the game"),
            ));
        }
        let span = units(self.number("goal") - self.number("start"));
        if !(1..=MOST_SPAN).contains(&span) {
            let reason = message!(
                self.told("goal"),
                " must be above ",
                self.told("start"),
                ", by 1 to 10,000",
                steps(MOST_SPAN)
            );
            return Err(Error::of_rule("goal", reason));
        }
        let bust = self.number("bust_points");
        if bust > MOST_BUST * unit {
            let reason =
                message!(Rule("bust_points"), " must be from 0 to {MOST_BUST}", steps(MOST_BUST), ", not {bust}");
            return Err(Error::of_rule("bust_points", reason));
        }
        SETTINGS.iter().try_for_each(|setting| self.check(setting))?;
        if let Some(key) = ["least_hold", "opening"].into_iter().find(|key| units(self.number(key)) > MOST_SPAN) {
            return Err(Error::of_rule(key, message!(self.told(key), " must be at most 10,000", steps(MOST_SPAN))));
        }
        let (players, least) = (self.number("players") as usize, units(self.number("least_hold")).max(1));
        let level = Grid {
            span: span as i32,
            players,
            steals: self.get("steal") == Some(Value::Switch(true)),
            ending: self.get("ending").and_then(Value::word).filter(|_| players > 1).unwrap_or(Ending::FirstToGoal),
            bust: (bust / unit) as u32,
            least: least as u32,
            opening: units(self.number("opening")).max(least) as u32,
            first_scores: [0; MOST_PLAYERS],
        };
        let gains: Vec<i32> = self.seat_gains()?.iter().map(|points| (points / unit) as i32).collect();
        level.with_head_starts(&gains).ok_or_else(|| {
            let reason =
                message!(self.told("head_start"), " would reach ", self.told("goal"), " before the game begins");
            Error::of_rule("head_start", reason)
        })
    }

    fn check_theft(&self, rules: &Rules) -> Result<()> {
        let other = match () {
            () if !rules.steals() => return Ok(()),
            () if rules.players() != 2 => self.told("players"),
            () if rules.grid.has_replies() => self.told("ending"),
            () if rules.has_wipes() => "a throw that wipes".into(),
            () => return Ok(()),
        };
        let needs = ": it needs two players, first-to-goal and no wipe";
        Err(Error::of_rule("steal", message!(self.told("steal"), " excludes ", other, needs)))
    }

    fn check_finish(&self, rules: &Rules) -> Result<()> {
        let (grid, greatest) = (rules.grid, rules.stages.greatest_hold());
        let busts_score = grid.bust > 0 && rules.stages().iter().any(|stage| stage.bust > 0.0);
        if greatest >= grid.opening || busts_score && (greatest >= grid.least || !grid.steals) {
            return Ok(());
        }
        let key = if greatest < grid.least { "least_hold" } else { "opening" };
        let (key, why) = match greatest * rules.unit() {
            0 => (rules.stages.spec().scoring_key(), message!("no turn can gain a point")),
            most => (key, message!("no turn can total more than {most}, which is under ", self.told(key))),
        };
        Err(Error::of_rule(key, message!("no one can finish this game: ", why)))
    }
}
