//! What the tile games' rules can be set to.

use std::fmt;

use super::moves::MoveRule;
use super::{Board, FaceMove, Game, OneDie, Rules, Scoring};
use crate::Accepts::{Number, Word};
use crate::macros::setters;
use crate::settings::TARGET;
use crate::{Die, Error, Key, Result, Setting, Value, message};

const TILES: Setting = Setting::new("tiles", "tiles", Number(1, Board::MOST_TILES as i64), "Tiles on the board");
const SIDES: Setting = Setting::new("sides", "sides", Number(2, 12), "Faces of a die");
const SCORING: Setting = Setting::new(
    "scoring",
    "scoring",
    Word(Scoring::NAMES),
    "Add the open tiles up, read them as one number, or count them",
);
const FACE_MOVE: Setting = Setting::new(
    "face_move",
    "face-move",
    Word(FaceMove::NAMES),
    "Elimination: which of the faces' tiles a move takes",
);
const ONE_DIE: Setting =
    Setting::new("one_die", "one-die", Word(OneDie::NAMES), "Shut the Box: when one die is thrown");
const MAX_TILES: Setting =
    Setting::new("max_tiles", "max-tiles", TILES.accepts, "Shut the Box: the most tiles in one move");

/// Every setting of the tile games.
pub const SETTINGS: &[Setting] = &[TILES, SIDES, SCORING, FACE_MOVE, ONE_DIE, MAX_TILES, TARGET];

/// More tiles than this would make a number that a spreadsheet cannot hold.
const MOST_TILES_AS_DIGITS: u8 = 12;

impl Game {
    /// This game's usual rules, to be changed and then built.
    pub fn rules(self) -> RulesBuilder {
        let (tiles, sides, scoring, face_move, one_die, max_tiles, target) = Default::default();
        RulesBuilder { game: self, tiles, sides, scoring, face_move, one_die, max_tiles, target }
    }
}

/// Changes to a game's usual rules. Each method takes a value, or `None` for the usual one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RulesBuilder {
    game: Game,
    tiles: Option<u32>,
    sides: Option<u32>,
    scoring: Option<Scoring>,
    face_move: Option<FaceMove>,
    one_die: Option<OneDie>,
    max_tiles: Option<u32>,
    target: Option<i64>,
}

impl RulesBuilder {
    setters! {
            /// The number of tiles, 1 to 16.
            tiles: u32,
            /// The sides of a die, 2 to 12.
            sides: u32,
            /// The scoring. [`Scoring::Digits`] allows up to 12 tiles.
            scoring: Scoring,
            /// What a move in Elimination may take, if not the sum's tile.
            face_move: FaceMove,
            /// When Shut the Box is played with one die.
            one_die: OneDie,
            /// The most tiles in one move of Shut the Box.
            max_tiles: u32,
    /// The final score to play for, or any lower one.
    target: i64,
        }

    /// Changes one of the [`SETTINGS`], named by its key or flag.
    pub fn set(self, key: &str, value: Value) -> Result<Self> {
        let setting = Setting::find(SETTINGS, key)?;
        let value = setting.check(value)?;
        Ok(match *setting {
            TILES => self.tiles(value.number::<u32>()),
            SIDES => self.sides(value.number::<u32>()),
            SCORING => self.scoring(value.word::<Scoring>()),
            FACE_MOVE => self.face_move(value.word::<FaceMove>()),
            ONE_DIE => self.one_die(value.word::<OneDie>()),
            TARGET => self.target(value.number::<i64>()),
            _ => self.max_tiles(value.number::<u32>()),
        })
    }

    /// Checks the settings, alone and together.
    pub fn build(self) -> Result<Rules> {
        self.check_game()?;
        for (setting, number) in [(TILES, self.tiles), (SIDES, self.sides), (MAX_TILES, self.max_tiles)] {
            number.map(|number| setting.check(Value::Number(number.into()))).transpose()?;
        }
        self.target.map(|target| TARGET.check(Value::Number(target))).transpose()?;
        let (usual_tiles, move_rule) = match self.game {
            Game::Elimination => (12, MoveRule::SumOrFaces(self.face_move.unwrap_or(FaceMove::Both))),
            Game::ShutTheBox => (9, MoveRule::AddUp { most: self.max_tiles.map(|most| most as u8) }),
        };
        let (board, scoring) = (Board::new(self.tiles.unwrap_or(usual_tiles))?, self.scoring.unwrap_or(Scoring::Sum));
        if scoring == Scoring::Digits && board.size() > MOST_TILES_AS_DIGITS {
            let tiles = board.size();
            let reason = message!(
                Key::Rule(SCORING.key),
                " digits allows ",
                Key::Rule(TILES.key),
                " up to {MOST_TILES_AS_DIGITS}, not {tiles}"
            );
            return Err(Error::of_rule(SCORING.key, reason));
        }
        let die = Die::new(self.sides.unwrap_or(6))?;
        Ok(Rules::new(board, die, scoring, self.one_die.unwrap_or(OneDie::Never), move_rule).with_target(self.target))
    }

    /// Refuses a setting of the other game.
    fn check_game(self) -> Result<()> {
        let owners = [
            (FACE_MOVE, Game::Elimination, self.face_move.is_some()),
            (MAX_TILES, Game::ShutTheBox, self.max_tiles.is_some()),
            (ONE_DIE, Game::ShutTheBox, self.one_die.is_some()),
        ];
        match owners.into_iter().find(|&(_, owner, is_set)| is_set && owner != self.game) {
            Some((Setting { key, .. }, owner, _)) => {
                Err(Error::of_rule(key, message!(Key::Rule(key), " is a rule of {owner}, not of ", self.game.name())))
            }
            None => Ok(()),
        }
    }
}

impl Rules {
    /// Elimination as it is usually played.
    pub fn elimination() -> Self {
        Game::Elimination.rules().build().expect("the usual rules are valid")
    }

    /// Shut the Box as it is usually played.
    pub fn shut_the_box() -> Self {
        Game::ShutTheBox.rules().build().expect("the usual rules are valid")
    }

    /// The value of one of the [`SETTINGS`], or `None` where this game has none.
    pub fn get(&self, key: &str) -> Option<Value> {
        match *Setting::find(SETTINGS, key).ok()? {
            TILES => Some(Value::Number(self.board().size().into())),
            SIDES => Some(Value::Number(self.die().sides().into())),
            SCORING => Some(Value::Word(self.scoring().name())),
            FACE_MOVE => self.face_move().map(|face_move| Value::Word(face_move.name())),
            ONE_DIE => self.one_die().map(|one_die| Value::Word(one_die.name())),
            TARGET => self.target.map(Value::Number),
            _ => self.max_tiles().map(|most| Value::Number(most.into())),
        }
    }
}

impl fmt::Display for Rules {
    /// Writes the settings as `flag=value`, without the game's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Stored tables for the usual face move do not name it, and must still match.
        let named = |setting: &&Setting| **setting != FACE_MOVE || self.face_move() != Some(FaceMove::Both);
        let pair = |setting: &Setting| Some(format!("{}={}", setting.flag, self.get(setting.key)?));
        f.write_str(&SETTINGS.iter().filter(named).filter_map(pair).collect::<Vec<_>>().join(" "))
    }
}
