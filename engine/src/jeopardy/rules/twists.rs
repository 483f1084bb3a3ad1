//! The ways in which a game can differ from Pig, so that a fast path can name those that it implements.

use super::{Ending, First, Grid, Rules};

/// A rule that Pig does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Twist {
    /// One player, or more than two.
    Players,
    Theft,
    /// Play goes on once the goal is reached.
    Replies,
    BustPoints,
    /// Some totals may not be held.
    LeastHold,
    HeadStart,
    FixedOrder,
    /// Any throw but that of one numbered die, of which one face busts.
    Throws,
}

impl Rules {
    /// Whether a fast path that implements these twists can play this game.
    pub(crate) fn is_within(&self, implemented: &[Twist]) -> bool {
        // Every field is named, so that a new one does not compile until it has a twist here.
        let Self {
            game: _,
            name: _,
            start: _,
            goal: _,
            sides: _,
            bust_face: _,
            least_hold: _,
            least_opening: _,
            first,
            grid,
            ref stages,
        } = *self;
        let Grid { span: _, players, steals, ending, bust, least, opening, first_scores } = grid;
        let twists = [
            (Twist::Players, players != 2),
            (Twist::Theft, steals),
            (Twist::Replies, ending != Ending::FirstToGoal),
            (Twist::BustPoints, bust != 0),
            (Twist::LeastHold, least.max(opening) > 1),
            (Twist::HeadStart, first_scores.iter().any(|&score| score != 0)),
            (Twist::FixedOrder, first != First::Random),
            (Twist::Throws, stages.simple.is_none()),
        ];
        twists.iter().all(|&(twist, is_in_force)| !is_in_force || implemented.contains(&twist))
    }
}
