//! The plain game: one roll at a time, for any players.

use super::{Choice, Position, Rules, Seat, Turn};
use crate::{Dice, Result};

/// A face, and what it does to the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Roll {
    /// It adds to the turn total.
    Adds(u8),
    /// It forfeits the turn total.
    Bust(u8),
}

/// Something that happens in a player's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The turn starts at these scores.
    Started(Position),
    /// The die was rolled.
    Rolled {
        /// What it showed.
        roll: Roll,
        /// The turn total, which a bust leaves as it was.
        total: u32,
    },
    /// The player held this total.
    Held(u32),
    /// The turn is over.
    Ended {
        /// The points won.
        gain: u32,
        /// The scores now, from the side of the player who moved.
        position: Position,
    },
}

/// Whoever makes the choices as a game goes on: two [`Policy`](super::Policy)s, or people.
pub trait Players {
    /// Chooses for `seat`, before every roll. That includes a total of 0, and one that would win.
    fn choose(&mut self, seat: Seat, turn: &Turn) -> Result<Choice>;

    /// Hears of each event in `seat`'s turn. An error ends the game.
    fn observe(&mut self, _seat: Seat, _event: Event) -> Result<()> {
        Ok(())
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` if the game ran out of turns.
    pub winner: Option<Seat>,
    /// Who moved first.
    pub first: Seat,
    /// Both players' turns together.
    pub turns: u32,
    /// The final scores of the player and the opponent.
    pub scores: [i32; 2],
}

impl Outcome {
    /// The game that stops after `turns`, with these scores for whoever moved first and second.
    #[inline]
    pub(super) fn new(rules: &Rules, first: Seat, turns: u32, scores: [i32; 2]) -> Self {
        let scores = first.orient(scores);
        let leader = if scores[0] > scores[1] { Seat::Player } else { Seat::Opponent };
        Self { winner: (scores[0].max(scores[1]) >= rules.goal()).then_some(leader), first, turns, scores }
    }
}

/// Rolls the die once.
#[inline]
pub fn roll(rules: &Rules, dice: &mut Dice) -> Result<Roll> {
    Ok(rules.judge(dice.roll(rules.die())?))
}

/// Plays one turn for `seat` from `position`, and returns the points that it gains.
#[inline]
pub fn one_turn(
    rules: &Rules,
    seat: Seat,
    position: Position,
    players: &mut impl Players,
    dice: &mut Dice,
) -> Result<u32> {
    dice.start_turn();
    players.observe(seat, Event::Started(position))?;
    let mut turn = Turn::new(rules, position, 0, 0);
    let gain = loop {
        let holds = match players.choose(seat, &turn)? {
            Choice::Roll => false,
            Choice::Hold => true,
            Choice::HoldWith(chance) => dice.happens(chance),
        };
        if holds {
            players.observe(seat, Event::Held(turn.total))?;
            break turn.total;
        }
        let roll = roll(rules, dice)?;
        if let Roll::Adds(face) = roll {
            (turn.total, turn.rolls) = (turn.total.saturating_add(face.into()), turn.rolls.saturating_add(1));
        }
        players.observe(seat, Event::Rolled { roll, total: turn.total })?;
        if let Roll::Bust(_) = roll {
            break rules.bust_points();
        }
    };
    players.observe(seat, Event::Ended { gain, position: rules.after(position, gain) })?;
    Ok(gain)
}

/// Plays turns until one ends at or above the goal, or `max_turns` have been played.
pub fn loop_game(rules: &Rules, players: &mut impl Players, dice: &mut Dice, max_turns: u32) -> Result<Outcome> {
    let first = rules.first().seat(dice.toss());
    let (mut seat, mut position, mut turns) = (first, rules.opening(), 0);
    while turns < max_turns && position.opponent < rules.goal() {
        let gain = one_turn(rules, seat, position, players, dice)?;
        (seat, position, turns) = (seat.other(), rules.after(position, gain).swapped(), turns + 1);
    }
    let from_first = if seat == first { position } else { position.swapped() };
    Ok(Outcome::new(rules, first, turns, [from_first.score, from_first.opponent]))
}
