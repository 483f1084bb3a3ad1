//! The rules of the jeopardy games.

use std::fmt;

use super::Roll;
use crate::error::within;
use crate::macros::{named, setters};
use crate::{Die, Error, Result};

/// The furthest that the goal may be above the start. The kernel holds a turn total in 16 bits.
const MAX_SPAN: u32 = 10_000;

/// A jeopardy game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// From 100 each to 200. Points are stolen from the opponent, and a 3 steals just 3.
    DirtyDice,
    /// From 0 to 100. A 1 gains nothing.
    Pig,
}

impl Game {
    /// This game's usual rules, to be changed and then built.
    pub fn rules(self) -> RulesBuilder {
        RulesBuilder {
            game: self,
            goal: None,
            start: None,
            sides: None,
            bust_face: None,
            bust_points: None,
            first: None,
        }
    }
}

/// One of the two players. Results are told from the side of [`Seat::Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The first policy of a match.
    Player,
    /// The second.
    Opponent,
}

impl Seat {
    /// The other seat.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Opponent,
            Self::Opponent => Self::Player,
        }
    }

    /// Swaps a pair for the opponent. That turns the mover's and the waiter's values into the
    /// player's and the opponent's, and back.
    pub(super) fn orient<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self == Self::Player { [a, b] } else { [b, a] }
    }
}

/// Who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum First {
    /// A fair coin decides.
    Random,
    /// Always the player.
    Player,
    /// Always the opponent.
    Opponent,
}

impl First {
    /// Who moves first when the coin shows heads, or tails.
    pub(super) fn seat(self, heads: bool) -> Seat {
        match (self, heads) {
            (Self::Player, _) | (Self::Random, true) => Seat::Player,
            (Self::Opponent, _) | (Self::Random, false) => Seat::Opponent,
        }
    }
}

named! {
    Game { DirtyDice = "dirty-dice", Pig = "pig" }
    Seat { Player = "player", Opponent = "opponent" }
    First { Random = "random", Player = "player", Opponent = "opponent" }
}

/// The two scores, as the player to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The score of the player to move.
    pub score: i32,
    /// The other player's.
    pub opponent: i32,
}

impl Position {
    /// The same scores, as the other player sees them.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self { score: self.opponent, opponent: self.score }
    }
}

/// Changes to a game's usual rules. Each method takes a value, or `None` for the usual one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct RulesBuilder {
    game: Game,
    goal: Option<u32>,
    start: Option<u32>,
    sides: Option<u32>,
    bust_face: Option<u32>,
    bust_points: Option<u32>,
    first: Option<First>,
}

impl RulesBuilder {
    setters! {
        /// The score that wins: above the start, by at most 10,000.
        goal: u32,
        /// Both players' score at the start, 0 to 1,000,000.
        start: u32,
        /// The sides of the die, 2 to 20.
        sides: u32,
        /// The face that forfeits the turn total.
        bust_face: u32,
        /// What the bust face gains instead, 0 to 100.
        bust_points: u32,
        /// Who moves first.
        first: First,
    }

    /// Checks the settings, alone and together.
    pub fn build(self) -> Result<Rules> {
        let (start, goal, bust_face, bust_points) = match self.game {
            Game::DirtyDice => (100, 200, 3, 3),
            Game::Pig => (0, 100, 1, 0),
        };
        let start = within("--start", self.start.unwrap_or(start), 0..=1_000_000)?;
        let (goal, bust_face) = (self.goal.unwrap_or(goal), self.bust_face.unwrap_or(bust_face));
        let die = Die::new(self.sides.unwrap_or(6))?;

        let told = |flag, set: Option<u32>, value| {
            format!("{flag} {value}{}", if set.is_none() { " (the default)" } else { "" })
        };
        if !(start + 1..=start + MAX_SPAN).contains(&goal) {
            let (goal, start) = (told("--goal", self.goal, goal), told("--start", self.start, start));
            return Err(Error::Setting(format!("{goal} must be above {start}, by 1 to 10,000")));
        }
        if !(1..=die.sides().into()).contains(&bust_face) {
            let (face, sides) =
                (told("--bust-face", self.bust_face, bust_face), told("--sides", self.sides, die.sides().into()));
            return Err(Error::Setting(format!("{face} must be a face of the die, from 1 to {sides}")));
        }
        Ok(Rules {
            game: self.game,
            start: start as i32,
            goal: goal as i32,
            die,
            bust_face: bust_face as u8,
            bust_points: within("--bust-points", self.bust_points.unwrap_or(bust_points), 0..=100)?,
            first: self.first.unwrap_or(First::Random),
        })
    }
}

/// A jeopardy game with all its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    game: Game,
    start: i32,
    goal: i32,
    die: Die,
    bust_face: u8,
    bust_points: u32,
    first: First,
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

    /// Which game this is.
    pub fn game(&self) -> Game {
        self.game
    }

    /// Both players' score at the start.
    pub fn start(&self) -> i32 {
        self.start
    }

    /// The score that wins.
    pub fn goal(&self) -> i32 {
        self.goal
    }

    /// The die.
    pub fn die(&self) -> Die {
        self.die
    }

    /// The face that forfeits the turn total.
    pub fn bust_face(&self) -> u8 {
        self.bust_face
    }

    /// What the bust face gains instead.
    pub fn bust_points(&self) -> u32 {
        self.bust_points
    }

    /// Who moves first.
    pub fn first(&self) -> First {
        self.first
    }

    /// Whether a gain is taken from the opponent.
    pub fn steals(&self) -> bool {
        self.game == Game::DirtyDice
    }

    /// The position that a game starts in.
    pub fn opening(&self) -> Position {
        Position { score: self.start, opponent: self.start }
    }

    /// The least gain that wins from here.
    pub fn need(&self, position: Position) -> u32 {
        self.goal.saturating_sub(position.score).max(0) as u32
    }

    /// The position after the player to move gains `gain`, still from that player's side.
    #[inline]
    pub fn after(&self, position: Position, gain: u32) -> Position {
        let loss = if self.steals() { gain } else { 0 };
        Position {
            score: position.score.saturating_add_unsigned(gain),
            opponent: position.opponent.saturating_sub_unsigned(loss),
        }
    }

    /// The turn total from which another roll no longer adds to the turn's mean gain.
    pub fn break_even(&self) -> u32 {
        self.safe_faces().sum::<u32>() + self.bust_points
    }

    #[inline]
    pub(super) fn judge(&self, face: u8) -> Roll {
        if face == self.bust_face { Roll::Bust(face) } else { Roll::Adds(face) }
    }

    /// The faces that add to the turn total, rising.
    pub(super) fn safe_faces(&self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        (1..=self.die.sides()).filter(|&face| matches!(self.judge(face), Roll::Adds(_))).map(u32::from)
    }

    /// The settings that can bear on a choice, as `flag=value`.
    pub(super) fn settings(&self) -> String {
        let Self { start, goal, bust_face, bust_points, .. } = self;
        format!("start={start} goal={goal} sides={} bust-face={bust_face} bust-points={bust_points}", self.die.sides())
    }
}

impl fmt::Display for Rules {
    /// Writes the settings as `flag=value`, without the game's name.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} first={}", self.settings(), self.first)
    }
}
