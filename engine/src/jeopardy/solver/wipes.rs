//! Games in which a score can fall back to the start.
//!
//! A wipe leads to a turn at which the waiting player has no points: an *anchor*. With wipes taken
//! as ways out, the rest of the game solves in layers. So the layers are solved once for the chance
//! that play from each anchor is next wiped to each other one, and those chances are a small dense
//! chain of their own. Nothing is iterated, so a game of a million wipes is as exact as one of ten.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::chain::Chain;
use super::layers::{Next, Node, Turns};
use crate::jeopardy::policy::Policy;
use crate::jeopardy::rules::{Ending, Seat, Spot};
use crate::run::map_range_with;
use crate::simd::{Floats, Job, Register};
use crate::{Backend, Error, Result, Watcher};

/// The column for the chance that the game ends before the next wipe.
const ENDED: usize = 0;

impl Turns {
    /// In the order of [`Turns::anchor`], which is by falling score.
    pub fn anchors(&self) -> Vec<Node> {
        let scores = if self.grid.is_solo() { 1 } else { self.grid.span };
        let spots = (0..scores).rev().flat_map(|mine| {
            let reply = |sheet| self.grid.ending.gives_reply(sheet == 1);
            (0..self.orders()).map(move |sheet| Spot { mine, theirs: 0, reply: reply(sheet) })
        });
        spots.flat_map(|spot| self.seats().iter().map(move |&seat| Node { seat, spot })).collect()
    }

    #[inline]
    pub fn anchor(&self, Node { seat, spot }: Node) -> usize {
        let row = if self.grid.is_solo() { 0 } else { (self.grid.span - 1 - spot.mine) as usize };
        let sheet = usize::from(self.grid.ending == Ending::EqualTurns && !spot.reply);
        (row * self.orders() + sheet) * self.seats().len() + seat as usize
    }

    /// An anchor's column, among those of its seat.
    #[inline]
    fn column(&self, anchor: usize) -> usize {
        ENDED + 1 + anchor / self.seats().len()
    }
}

/// The chain of anchors, where a move is all the play up to the next wipe.
pub(super) fn chain(turns: &Turns, policies: [&Policy; 2], watcher: &dyn Watcher) -> Result<Chain> {
    let anchors = turns.anchors();
    let seats = turns.seats().len();
    // Where both play alike, the wipes of one seat mirror those of the other.
    let survivors = if policies[0].is(policies[1]) { 1 } else { seats };
    let blocks_each = (ENDED + 1 + anchors.len() / seats).div_ceil(Floats::LANES);
    let count = survivors * blocks_each;
    let done = AtomicU64::new(0);
    // The ledgers are filled here, and not by every thread at once.
    policies.iter().for_each(|policy| _ = policy.gains());
    let blocks = map_range_with(count, Vec::new, |chances, block| {
        (!watcher.should_stop()).then(|| {
            let survivor = Seat::ALL[block / blocks_each];
            let first = block % blocks_each * Floats::LANES;
            let highest = anchors[first.saturating_sub(ENDED + 1) * seats].spot.mine;
            let highest = if first == ENDED { i32::MAX } else { highest };
            Backend::fastest().run(Columns { turns, policies, survivor, first, highest, chances });
            watcher.progress(done.fetch_add(1, Relaxed) + 1, count as u64);
            anchors.iter().map(|&anchor| chances[turns.index(anchor)]).collect()
        })
    });
    let blocks: Vec<Vec<Floats>> = blocks.into_iter().collect::<Option<_>>().ok_or(Error::Stopped)?;

    let chance = |from: usize, survivor: usize, column: usize| {
        let (from, survivor) = if survivor < survivors { (from, survivor) } else { (from ^ 1, 0) };
        blocks[survivor * blocks_each + column / Floats::LANES][from].0[column % Floats::LANES]
    };
    let mut chain = Chain::default();
    chain.reset(anchors.len());
    for from in 0..anchors.len() {
        let wipes = (0..anchors.len()).map(|to| (Some(to), chance(from, to % seats, turns.column(to))));
        chain.push(wipes.chain([(None, chance(from, 0, ENDED))]));
    }
    Ok(chain)
}

/// One pass over the layers, for as many of the chain's columns as there are lanes.
struct Columns<'a> {
    turns: &'a Turns,
    policies: [&'a Policy; 2],
    /// Who moves after these wipes.
    survivor: Seat,
    first: usize,
    /// The survivor's highest score after any of them. Scores only rise until a wipe, so higher ones lead to none.
    highest: i32,
    /// For each node, the chance that the next wipe leads to each column from `first` on.
    chances: &'a mut Vec<Floats>,
}

impl Job for Columns<'_> {
    type Output = ();

    #[inline(always)]
    fn run<R: Register>(self) {
        let Self { turns, policies, survivor, first, highest, chances } = self;
        let gains = policies.map(Policy::gains);
        let only = |column: usize, chance: f64| {
            let mut row = Floats::default();
            for (lane, cell) in row.0.iter_mut().enumerate() {
                *cell = if first + lane == column { chance } else { 0.0 };
            }
            row
        };
        chances.resize(turns.len(), Floats::default());
        for layer in (0..turns.layers()).rev() {
            let player = Node { seat: Seat::Player, spot: turns.layout.spot(&turns.grid, layer) };
            let nodes = [player, turns.next_turn(player, 0)];
            if survivor.orient([player.spot.mine, player.spot.theirs])[0] > highest {
                nodes.into_iter().for_each(|node| chances[turns.index(node)] = Floats::default());
                continue;
            }
            // For each of the two turns: where it leaves the layer for, the chance that it does, and that it does not.
            let mut rows = [Floats::default(); 2];
            let mut leaving = [0.0; 2];
            let mut staying = [0.0; 2];
            for (place, node) in nodes.into_iter().enumerate() {
                let gains = gains[node.seat as usize](node.spot);
                let mut row = Floats::default();
                let mut ending = 0.0;
                for (next, chance) in turns.moves(node, &gains) {
                    match next {
                        Next::Inside(..) => {
                            staying[place] += chance;
                            continue;
                        }
                        Next::Outside(next) => row = row + chances[turns.index(next)] * chance,
                        Next::Back(next) if next.seat == survivor => {
                            row = row + only(turns.column(turns.anchor(next)), chance)
                        }
                        Next::Back(_) => {}
                        Next::Won(_) | Next::Reply(_) => ending += chance,
                    }
                    leaving[place] += chance;
                }
                rows[place] = row + only(ENDED, ending);
            }
            // This is the example of `chain`. One who plays alone has the same turn twice.
            let pivot = leaving[0] + staying[0] * leaving[1];
            for place in 0..2 {
                chances[turns.index(nodes[place])] = match pivot > 0.0 {
                    true => (rows[place] + rows[1 - place] * staying[place]) * (1.0 / pivot),
                    false => only(ENDED, 1.0),
                };
            }
        }
    }
}
