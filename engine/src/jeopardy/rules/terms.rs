//! The words in which jeopardy games are told.

use crate::macros::named;

/// The game that a set of rules starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Game {
    /// From 100 each to 200. Points are stolen from the opponent, and a 3 steals just 3.
    DirtyDice,
    /// From 0 to 100. A 1 gains nothing.
    Pig,
    /// A game of your own: one die that never busts, and no goal yet. It is not among [`Game::ALL`].
    House,
}

/// Whose turn it is. Results are told from the side of [`Seat::Player`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The first policy of a match.
    Player,
    /// The second. With three players or more, it plays for all the others.
    Opponent,
}

impl Seat {
    /// The other seat.
    #[must_use]
    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Opponent,
            Self::Opponent => Self::Player,
        }
    }

    #[inline]
    pub(crate) fn player_if(is_player: bool) -> Self {
        if is_player { Self::Player } else { Self::Opponent }
    }

    /// Swaps a pair for the opponent. That turns the mover's and the waiter's values into the
    /// player's and the opponent's, and back.
    #[inline]
    pub(crate) fn orient<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        if self == Self::Player { [a, b] } else { [b, a] }
    }
}

/// Who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum First {
    /// The player's place in the order of play is drawn evenly.
    Random,
    /// Always the player.
    Player,
    /// Always an opponent, and then the player.
    Opponent,
}

impl First {
    /// The player's place in the order of play, from 0, if the draw for it gave `drawn`.
    #[inline]
    pub(crate) fn place(self, drawn: u32) -> u32 {
        match self {
            Self::Random => drawn,
            Self::Player => 0,
            Self::Opponent => 1,
        }
    }
}

/// What happens when a turn ends with the mover at or above the goal.
///
/// A reply is one turn, in which the player holds as soon as that would beat every other score.
/// The highest score then wins, and a tie goes to whoever got there first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// The mover wins.
    FirstToGoal,
    /// Each player later in the round gets a reply, so that all have had as many turns.
    EqualTurns,
    /// Every other player gets a reply.
    LastTurn,
}

impl Ending {
    /// Whether a reply follows when a player reaches the goal, who may be the last of the round.
    #[inline]
    pub(crate) fn gives_reply(self, is_last: bool) -> bool {
        match self {
            Self::FirstToGoal => false,
            Self::EqualTurns => !is_last,
            Self::LastTurn => true,
        }
    }
}

/// What follows when a player has set every die aside, in a game with dice to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HotDice {
    /// The player may hold, or throw them all again.
    May,
    /// The player has to throw them all again, even on a total that would win.
    Must,
}

named! {
    HotDice { May = "may", Must = "must" }
    Game { DirtyDice = "dirty-dice", Pig = "pig"; House = "house" }
    Seat { Player = "player", Opponent = "opponent" }
    First { Random = "random", Player = "player", Opponent = "opponent" }
    Ending { FirstToGoal = "first-to-goal", EqualTurns = "equal-turns", LastTurn = "last-turn" }
}

/// The two scores, as the player to move sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The score of the player to move.
    pub score: i32,
    /// The best of the other players' scores, or the start where there is no other.
    pub opponent: i32,
}

impl Position {
    /// The same scores, as the other player sees them.
    #[must_use]
    pub fn swapped(self) -> Self {
        Self { score: self.opponent, opponent: self.score }
    }
}
