//! Games in which a score can fall back to the start.
//!
//! A wipe leads to a turn at which the waiting player has no points: an *anchor*. With wipes taken
//! as ways out, the rest of the game solves in layers. So the layers are solved once for the chance
//! that play from each anchor is next wiped to each other one, and those chances are a small dense
//! chain of their own. Nothing is iterated, so a game of a million wipes is as exact as one of ten.

use std::borrow::Cow;

use super::chain::{Chain, add_scaled};
use super::layers::{Next, Node, Turns};
use crate::jeopardy::policy::Gains;
use crate::jeopardy::rules::{Ending, Seat, Spot};
use crate::run::map_range;
use crate::{Error, Result, Watcher};

/// So many of the chain's columns are worked out in one pass over the layers.
const BLOCK: usize = 16;

impl Turns {
    /// In the order of [`Turns::anchor`].
    pub fn anchors(&self) -> Vec<Node> {
        let (scores, sheets) = (if self.grid.is_solo() { 1 } else { self.grid.span }, self.layout.sizes[2]);
        let spots = (0..scores).flat_map(|mine| {
            (0..sheets).map(move |sheet| Spot { mine, theirs: 0, reply: self.grid.ending.gives_reply(sheet == 1) })
        });
        spots.flat_map(|spot| self.seats().iter().map(move |&seat| Node { seat, spot })).collect()
    }

    #[inline]
    pub fn anchor(&self, Node { seat, spot }: Node) -> usize {
        let sheet = usize::from(self.grid.ending == Ending::EqualTurns && !spot.reply);
        (spot.mine as usize * self.layout.sizes[2] as usize + sheet) * self.seats().len() + seat as usize
    }
}

/// The chain of anchors, where a move is all the play up to the next wipe.
pub(super) fn chain<'a>(
    turns: &Turns,
    gains: impl Fn(Seat, Spot) -> Cow<'a, Gains> + Sync,
    watcher: &dyn Watcher,
) -> Result<Chain> {
    let anchors = turns.anchors();
    // The last column is the chance that the game ends first.
    let blocks = map_range((anchors.len() + 1).div_ceil(BLOCK), |block| {
        let chances = (!watcher.should_stop()).then(|| columns(turns, &gains, block * BLOCK, anchors.len()))?;
        Some(anchors.iter().map(|&anchor| chances[turns.index(anchor)]).collect())
    });
    let blocks: Vec<Vec<[f64; BLOCK]>> = blocks.into_iter().collect::<Option<_>>().ok_or(Error::Stopped)?;

    let mut chain = Chain::default();
    chain.reset(anchors.len());
    for from in 0..anchors.len() {
        let row = blocks.iter().flat_map(|block| block[from]).take(anchors.len() + 1).enumerate();
        chain.push(row.map(|(to, chance)| ((to < anchors.len()).then_some(to), chance)));
    }
    Ok(chain)
}

/// For each node, the chance that the next wipe leads to each anchor from `first` on.
fn columns<'a>(
    turns: &Turns,
    gains: impl Fn(Seat, Spot) -> Cow<'a, Gains>,
    first: usize,
    ended: usize,
) -> Vec<[f64; BLOCK]> {
    let mut chances = vec![[0.0; BLOCK]; turns.len()];
    let (mut nodes, mut values, mut chain) = (Vec::new(), Vec::new(), Chain::default());
    let add = |row: &mut [f64; BLOCK], column: usize, chance: f64| {
        row.get_mut(column.wrapping_sub(first)).into_iter().for_each(|cell| *cell += chance);
    };
    for layer in (0..turns.layers()).rev() {
        turns.fill(layer, &mut nodes);
        chain.reset(nodes.len());
        values.clear();
        for (place, &node) in nodes.iter().enumerate() {
            let mut row = [0.0; BLOCK];
            chain.push(turns.moves(node, &gains(node.seat, node.spot)).map(|(next, chance)| {
                match next {
                    Next::Inside(..) => {}
                    Next::Outside(next) => add_scaled(&mut row, chance, chances[turns.index(next)]),
                    Next::Back(next) => add(&mut row, turns.anchor(next), chance),
                    Next::Won(_) | Next::Reply(_) => add(&mut row, ended, chance),
                }
                (next.place(), chance)
            }));
            add(&mut row, ended, if chain.is_trap(place) { 1.0 } else { 0.0 });
            values.push(row);
        }
        chain.solve_values(&mut values);
        nodes.iter().zip(&values).for_each(|(&node, &row)| chances[turns.index(node)] = row);
    }
    chances
}
