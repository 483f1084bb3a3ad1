//! The order in which the solvers visit a game's turns.
//!
//! A layer is a set of turns that can lead back to each other, and is solved as one chain. Play
//! leaves it only for a later layer, or by a wipe. Where points are stolen the whole game is one
//! layer. Otherwise a layer is the two turns at the same scores, which pass to each other by gaining
//! nothing, or the one turn of a player who is alone.

use crate::jeopardy::policy::Gains;
use crate::jeopardy::rules::{Detail, Ending, Grid, Layout, Seat, Spot};

/// The start of a turn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub seat: Seat,
    pub spot: Spot,
}

/// Where the end of a turn leads.
pub(super) enum Next {
    /// The mover has won, with these scores.
    Won(Spot),
    /// The mover has reached the goal, and this turn is the reply.
    Reply(Node),
    /// To the turn at this place in the same layer.
    Inside(usize, Node),
    /// To a turn in a later layer.
    Outside(Node),
    /// By a wipe, to a turn in an earlier layer.
    Back(Node),
}

impl Next {
    #[inline]
    pub fn place(&self) -> Option<usize> {
        if let Self::Inside(place, _) = self { Some(*place) } else { None }
    }
}

/// The turns of a game for one or two players.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turns {
    pub grid: Grid,
    pub layout: Layout,
}

impl Turns {
    pub fn new(grid: Grid) -> Self {
        Self { grid, layout: grid.layout(Detail::Both) }
    }

    /// The size of a table with a value for each node.
    pub fn len(&self) -> usize {
        2 * self.layout.len()
    }

    #[inline]
    pub fn index(&self, node: Node) -> usize {
        2 * self.layout.index(node.spot) + node.seat as usize
    }

    pub fn seats(&self) -> &'static [Seat] {
        &Seat::ALL[..if self.grid.is_solo() { 1 } else { 2 }]
    }

    /// How many orders of play never lead to each other. Under equal turns it matters to the end who moved first.
    #[inline]
    pub fn orders(&self) -> usize {
        self.layout.sizes[2] as usize
    }

    /// Which of them a node is in.
    #[inline]
    pub fn order(&self, node: Node) -> usize {
        usize::from(self.grid.ending == Ending::EqualTurns && (node.seat == Seat::Player) != node.spot.reply)
    }

    /// The turn that follows a gain.
    #[inline]
    pub fn next_turn(&self, node: Node, gain: u32) -> Node {
        self.pass(node, self.grid.after(node.spot, gain))
    }

    /// The turn after the mover of `node` has stopped at `spot`.
    #[inline]
    fn pass(&self, node: Node, spot: Spot) -> Node {
        Node { seat: if self.grid.is_solo() { node.seat } else { node.seat.other() }, spot: self.grid.pass(spot) }
    }

    #[inline]
    pub fn after(&self, node: Node, gain: u32) -> Next {
        let end = self.grid.after(node.spot, gain);
        let next = self.pass(node, end);
        if end.mine >= self.grid.span {
            if end.reply { Next::Reply(next) } else { Next::Won(end) }
        } else if self.grid.steals {
            let players_lead = if next.seat == Seat::Player { next.spot.mine } else { next.spot.theirs };
            Next::Inside(2 * (players_lead - self.grid.lowest()) as usize + next.seat as usize, next)
        } else if gain == 0 {
            Next::Inside(next.seat as usize, next)
        } else {
            Next::Outside(next)
        }
    }

    #[inline]
    pub fn after_wipe(&self, node: Node) -> Next {
        if node.spot.mine == 0 {
            self.after(node, 0)
        } else {
            Next::Back(self.pass(node, Spot { mine: 0, ..node.spot }))
        }
    }

    /// Where each of a turn's gains leads, with its chance.
    #[inline]
    pub fn moves<'a>(&'a self, node: Node, gains: &'a Gains) -> impl Iterator<Item = (Next, f64)> + 'a {
        let wipe = (gains.wipe > 0.0).then(|| (self.after_wipe(node), gains.wipe));
        gains.chances.iter().map(move |&(gain, chance)| (self.after(node, gain), chance)).chain(wipe)
    }

    /// A layer's number is the place of the player's turn in the layout.
    pub fn layers(&self) -> usize {
        if self.grid.steals { 1 } else { self.layout.len() }
    }

    /// A layer's turns, by the player's score, which keeps the chain banded.
    #[inline]
    pub fn nodes(&self, layer: usize) -> impl Iterator<Item = Node> {
        let places = if self.grid.steals { 0..self.layout.len() } else { layer..layer + 1 };
        places.flat_map(|place| {
            let node = Node { seat: Seat::Player, spot: self.layout.spot(&self.grid, place) };
            [node, self.next_turn(node, 0)].into_iter().take(self.seats().len())
        })
    }

    /// The layers in groups, each of which leads only to those before it: by the falling sum of the scores.
    pub fn waves(&self) -> impl ExactSizeIterator<Item = Vec<usize>> {
        let [rows, columns, sheets] = if self.grid.steals { [1; 3] } else { self.layout.sizes.map(|it| it as usize) };
        (0..rows + columns - 1).rev().map(move |sum| {
            let cells = (sum.saturating_sub(columns - 1)..rows.min(sum + 1)).map(|row| row * columns + sum - row);
            cells.flat_map(|cell| (0..sheets).map(move |sheet| sheet * rows * columns + cell)).collect()
        })
    }
}
