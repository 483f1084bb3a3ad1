//! Scores as the solvers and kernels count them: in units, from the start.
//!
//! A unit is the common divisor of all gains, so Farkle to 10,000 is a grid of 200 by 200.

use std::ops::{Add, Sub};

use super::terms::Ending;
use crate::jeopardy::play::Choice;

pub(crate) const MOST_PLAYERS: usize = 6;

/// The start of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub mine: i32,
    pub theirs: i32,
    /// Whether reaching the goal in this turn, or in a reply taking the lead, would leave someone a reply.
    pub reply: bool,
}

/// The totals between which a strategy has a say. It throws below `least`, and holds from `most` on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Limits {
    pub least: u32,
    pub most: u32,
}

impl Limits {
    /// The choice at a total where the strategy has no say.
    #[inline]
    pub fn force(self, total: u32) -> Option<Choice> {
        (total < self.least || total >= self.most).then(|| Choice::hold_if(total >= self.least))
    }
}

/// A strategy that may throw on past the goal still holds here, which fits a kernel's 16 bits.
pub(crate) const HIGHEST_TOTAL: u32 = 30_000;

/// The rules that are not about dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    /// The goal.
    pub span: i32,
    pub players: usize,
    pub steals: bool,
    /// With one player, it is always the first to the goal.
    pub ending: Ending,
    pub bust: u32,
    /// The least total that may be held, which is 1 or more: in general, and at the start.
    pub least: u32,
    pub opening: u32,
    /// The scores before the first turn, in the order of play.
    pub first_scores: [i16; MOST_PLAYERS],
}

impl Grid {
    #[inline]
    pub fn is_solo(&self) -> bool {
        self.players == 1
    }

    #[inline]
    pub fn has_replies(&self) -> bool {
        self.ending != Ending::FirstToGoal
    }

    /// Whether one reply can be followed by another.
    #[inline]
    pub fn has_several_replies(&self) -> bool {
        self.has_replies() && self.players > 2
    }

    /// The same game, in which each seat has gained so much before the first turn. `None` if one would reach the goal.
    pub fn with_head_starts(self, gains: &[i32]) -> Option<Self> {
        let mut scores = [0; MOST_PLAYERS];
        for (seat, &gain) in gains.iter().enumerate() {
            [scores[seat], scores[seat ^ 1]] = self.end_turn([scores[seat], scores[seat ^ 1]], gain);
        }
        let is_short = scores.iter().all(|&score| score < self.span);
        is_short.then(|| Self { first_scores: scores.map(|score| score as i16), ..self })
    }

    /// The first turn of a game.
    pub fn first_spot(&self) -> Spot {
        self.first_spot_of(0)
    }

    /// The first turn of the seat at this place in the order of play, if nobody has scored before it.
    pub fn first_spot_of(&self, place: usize) -> Spot {
        let others = (0..self.players).filter(|&other| other != place).map(|other| self.first_scores[other]);
        Spot {
            mine: self.first_scores[place].into(),
            theirs: others.max().unwrap_or(0).into(),
            reply: self.ending.gives_reply(place + 1 == self.players),
        }
    }

    /// The end of a turn, for every engine: the mover's and the other's scores once the mover's has changed by so much.
    /// A wipe is a change of all that the mover had.
    #[inline(always)]
    pub fn end_turn<S: Copy + Add<Output = S> + Sub<Output = S>>(&self, [mine, theirs]: [S; 2], change: S) -> [S; 2] {
        [mine + change, if self.steals { theirs - change } else { theirs }]
    }

    /// The scores after a gain, still from the mover's side.
    #[inline]
    pub fn after(&self, spot: Spot, gain: u32) -> Spot {
        let [mine, theirs] = self.end_turn([spot.mine, spot.theirs], gain as i32);
        Spot { mine, theirs, ..spot }
    }

    /// The next turn of a game for one or two, once the mover has stopped at `spot`.
    #[inline]
    pub fn pass(&self, spot: Spot) -> Spot {
        match self.is_solo() {
            true => spot,
            false => Spot {
                mine: spot.theirs,
                theirs: spot.mine,
                reply: spot.mine < self.span && self.ending.gives_reply(spot.reply),
            },
        }
    }

    /// Whether the turn is a reply: someone else has reached the goal.
    #[inline]
    pub fn is_replying(&self, spot: Spot) -> bool {
        spot.theirs >= self.span
    }

    /// The least gain that reaches the goal, or in a reply beats the leader.
    #[inline]
    pub fn need(&self, spot: Spot) -> u32 {
        (self.span.max(spot.theirs.saturating_add(1)).saturating_sub(spot.mine)).max(0) as u32
    }

    /// The limits of a strategy that holds on reaching the goal, unless it `throws_on`. None may hold a reply short of the lead.
    #[inline]
    pub fn limits(&self, spot: Spot, throws_on: bool) -> Limits {
        let least = if spot.mine == 0 { self.opening } else { self.least };
        let most = self.need(spot).max(least);
        Limits {
            least: if self.is_replying(spot) { most } else { least },
            most: if throws_on { HIGHEST_TOTAL.max(most) } else { most },
        }
    }

    /// Whether rolling or holding is a real choice: the rules allow both, and holding would not simply win.
    #[inline]
    pub fn is_open(&self, spot: Spot, total: u32) -> bool {
        self.limits(spot, spot.reply && !self.is_replying(spot)).force(total).is_none()
    }

    /// The lowest score at which a turn can start.
    #[inline]
    pub fn lowest(&self) -> i32 {
        if self.steals { 1 - self.span } else { 0 }
    }

    /// The turn that needs the most.
    pub fn widest_spot(&self) -> Spot {
        self.layout(Detail::Both).spot(self, 0)
    }

    /// A table with a cell for each turn that differs in this much detail.
    pub fn layout(&self, detail: Detail) -> Layout {
        let rows = if detail == Detail::None { 1 } else { self.span - self.lowest() };
        let columns = if detail == Detail::Both && !self.steals && !self.is_solo() { self.span } else { 1 };
        let sheets = if detail != Detail::None && self.ending == Ending::EqualTurns { 2 } else { 1 };
        Layout::new([self.lowest(), 0], [rows, columns, sheets])
    }

    /// A table with a cell for each reply to a score up to `beyond` past the goal. Higher ones share the last.
    pub fn reply_layout(&self, beyond: Option<u32>) -> Layout {
        Layout::new([0, self.span], beyond.map_or([1; 3], |beyond| [self.span, beyond as i32 + 1, 1]))
    }
}

/// Which scores tell a table's cells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    None,
    Mine,
    Both,
}

/// Where each [`Spot`] is in a table: by row for the mover's score, by column for the other's, and
/// on a second sheet for the last player of an equal-turns round. What has one cell has stride 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// The two scores of the first cell.
    pub corner: [i32; 2],
    pub sizes: [i32; 3],
    pub strides: [i32; 3],
}

impl Layout {
    fn new(corner: [i32; 2], sizes @ [rows, columns, _]: [i32; 3]) -> Self {
        let strides = [columns, 1, rows * columns];
        Self { corner, sizes, strides: [0, 1, 2].map(|axis| if sizes[axis] > 1 { strides[axis] } else { 0 }) }
    }

    /// The same table of replies, with a second sheet for the last of them.
    pub fn with_last_apart(self) -> Self {
        Self::new(self.corner, [self.sizes[0], self.sizes[1], 2])
    }

    pub fn len(&self) -> usize {
        self.sizes.iter().map(|&size| size as usize).product()
    }

    #[inline]
    pub fn index(&self, spot: Spot) -> usize {
        let column = (spot.theirs - self.corner[1]).min(self.sizes[1] - 1);
        let [row, _, sheet] = self.strides;
        ((spot.mine - self.corner[0]) * row + column * self.strides[1] + i32::from(!spot.reply) * sheet) as usize
    }

    /// A turn that has this cell.
    #[inline]
    pub fn spot(&self, grid: &Grid, index: usize) -> Spot {
        let ([rows, columns, sheets], index) = (self.sizes, index as i32);
        let mine = self.corner[0] + index / columns % rows;
        let theirs = if grid.steals { -mine } else { self.corner[1] + index % columns };
        let is_last = index >= rows * columns;
        let reply = if theirs < grid.span { grid.ending.gives_reply(is_last) } else { sheets > 1 && !is_last };
        Spot { mine, theirs, reply }
    }

    pub fn spots(self, grid: Grid) -> impl DoubleEndedIterator<Item = Spot> + ExactSizeIterator + Clone {
        (0..self.len()).map(move |index| self.spot(&grid, index))
    }
}
