//! The search for every position, breadth first.
//!
//! Each round shares some frames among the [`Expander`]s, and then numbers what they have found in order. There are
//! always as many expanders, so neither the graph nor the count of steps depends on the number of threads.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::expand::Expander;
use super::positions::{ENTERED, Key, Packer, TOP};
use super::size::{Limits, blame};
use super::{Edges, Graph, Head, Node, Positions, Reader, Shape, order};
use crate::guest::rhai::compiled::{Action, Cursor, Effect, Listing, Rows, Stop};
use crate::scripted::Rules;
use crate::scripted::rules::Kept;
use crate::{Error, Result, Watcher, message};

const EXPANDERS: usize = 8;
/// The fewest frames that are worth an expander of their own, and the most that one is given.
const SHARE: std::ops::RangeInclusive<usize> = 512..=2048;

struct Explorer {
    listing: Arc<Listing>,
    positions: Positions,
    edges: Edges,
    shapes: Rows<u64>,
    expanders: Vec<Expander>,
    /// How many frames each expander is given at most.
    share: usize,
    /// The shape of each frame that is not of the top level, and the frames that follow it.
    known: FxHashMap<u32, (u32, Box<[u32]>)>,
    known_edges: usize,
    /// What is gained on the way from a call or a `return` to its node, where that is not 0.
    gains: FxHashMap<Key, i64>,
    steps: u64,
}

/// The shapes of some frames, and all the frames that follow them.
#[derive(Default)]
struct Expanded {
    shapes: Vec<u32>,
    frames: Vec<u32>,
    failure: Option<Error>,
}

pub fn explore(rules: &Rules, kept: &Kept, limits: Limits, watcher: &dyn Watcher) -> Result<Graph> {
    let listing = rules.keeping(kept);
    let mut explorer = Explorer {
        positions: Positions::default(),
        edges: Edges::default(),
        shapes: Rows::default(),
        expanders: (0..EXPANDERS).map(|_| Expander::new(&listing)).collect(),
        share: *SHARE.end(),
        known: FxHashMap::default(),
        known_edges: 0,
        gains: FxHashMap::default(),
        steps: 0,
        listing,
    };
    let (start, opening_gain) = explorer.run_to_a_node(&mut rules.start())?;
    while explorer.edges.heads.len() < explorer.positions.keys.len() {
        if watcher.should_stop() {
            return Err(Error::Stopped);
        } else if let Some(limit) = limits.passed(explorer.positions.keys.len(), explorer.bytes(), explorer.steps) {
            return Err(explorer.too_large(&limit));
        }
        explorer.round()?;
        watcher.progress(explorer.edges.heads.len() as u64, explorer.positions.keys.len() as u64);
    }
    let Explorer { listing, mut positions, mut edges, .. } = explorer;
    let order::Order { start, parts, levels } = order::renumber(&mut edges, &mut positions, start);
    Ok(Graph { kept: kept.clone(), listing, positions, start, opening_gain, parts, levels, edges })
}

impl Explorer {
    fn bytes(&self) -> usize {
        let edges = size_of_val(&self.edges.heads[..]) + size_of_val(&self.edges.targets[..]);
        let known = 64 * self.known.len() + 4 * self.known_edges + 32 * self.gains.len();
        // The heap counts four times, which keeps its numbers small enough to be packed.
        self.positions.bytes() + 3 * self.positions.heap.bytes() + edges + known + 4 * self.shapes.bytes()
    }

    fn too_large(&self, limit: &str) -> Error {
        let count = self.positions.keys.len();
        let mut reader = Reader::of(&self.listing, &self.positions);
        let sample = (0..count as Node).step_by(count / 50_000 + 1);
        blame(limit, sample.map(|node| super::size::values(reader.view(node))))
    }

    /// Gives their edges to some of the nodes that have none yet.
    fn round(&mut self) -> Result<()> {
        let first = self.edges.heads.len();
        let nodes = first..self.positions.keys.len().min(first + EXPANDERS * self.share);
        let mut seen = FxHashSet::default();
        let is_new = |key: &&Key| key.context == TOP || !self.known.contains_key(&key.frame) && seen.insert(key.frame);
        let frames: Vec<u32> = self.positions.keys[nodes.clone()].iter().filter(is_new).map(|key| key.frame).collect();
        let Expanded { shapes, frames, failure } = self.expand(&frames);

        let mut known = std::mem::take(&mut self.known);
        let (mut shapes, mut frames) = (shapes.into_iter(), &frames[..]);
        for node in nodes {
            let key = self.positions.keys[node];
            if let Some((shape, frames)) = (key.context != TOP).then(|| known.get(&key.frame)).flatten() {
                self.link(key.context, *shape, frames).map_err(|error| self.located(error, node))?;
            } else if let Some(shape) = shapes.next() {
                let own = frames.split_off(..self.edges.shapes[shape as usize].chances.len()).unwrap_or_default();
                self.link(key.context, shape, own).map_err(|error| self.located(error, node))?;
                if key.context != TOP {
                    self.known_edges += own.len();
                    known.insert(key.frame, (shape, own.into()));
                }
            } else if let Some(error) = failure {
                return Err(self.located(error, node));
            } else {
                break;
            }
        }
        self.known = known;
        Ok(())
    }

    /// Adds the position that led to a fault in the game's code.
    fn located(&self, error: Error, node: usize) -> Error {
        let position = Reader::of(&self.listing, &self.positions).view(node as Node).position();
        match error {
            Error::Text { line, reason } if !position.variables.is_empty() => {
                Error::in_text(line, message!(reason, " (after {position})"))
            }
            other => other,
        }
    }

    /// Expands these frames, or the first of them if they take long.
    fn expand(&mut self, frames: &[u32]) -> Expanded {
        let share = frames.len().div_ceil(EXPANDERS).max(self.share.min(*SHARE.start()));
        let heap = Mutex::new(std::mem::take(&mut self.positions.heap));
        let rows = &self.positions.frames;
        let work = |(expander, frames): (&mut Expander, &[u32])| {
            expander.expand(frames.iter().map(|&frame| rows.get(frame)), &heap);
        };
        self.expanders.par_iter_mut().zip(frames.par_chunks(share)).for_each(work);
        self.positions.heap = heap.into_inner().unwrap_or_else(PoisonError::into_inner);

        let mut all = Expanded::default();
        self.share = (2 * self.share).min(*SHARE.end());
        self.steps += self.expanders.iter_mut().map(|it| std::mem::take(&mut it.found.steps)).sum::<u64>();
        for (Expander { found, .. }, given) in self.expanders.iter_mut().zip(frames.chunks(share)) {
            let mut numbers = Vec::with_capacity(found.hashes.len());
            for hashes in found.hashes.chunks(64) {
                self.positions.frames.warm_up(hashes.iter().copied());
                for &hash in hashes {
                    numbers.push(self.positions.frames.add_hashed(found.frames.get(numbers.len() as u32), hash));
                }
            }
            let shapes: Vec<u32> =
                found.shapes.iter().map(|row| add_shape(&mut self.shapes, &mut self.edges, row)).collect();
            all.shapes.extend(found.expanded.iter().map(|&shape| shapes[shape as usize]));
            all.frames.extend(found.edges.iter().map(|&frame| numbers[frame as usize]));
            if found.expanded.len() < given.len() {
                self.share = found.expanded.len().div_ceil(2).max(1);
                all.failure = found.failure.take();
                break;
            }
        }
        all
    }

    /// Gives the next node its edges.
    #[inline]
    fn link(&mut self, context: u32, mut shape: u32, frames: &[u32]) -> Result<()> {
        let first = self.edges.targets.len() as u32;
        for &frame in frames {
            let key = Key { context, frame };
            let node = match self.positions.node(key) {
                Some(node) => node,
                None => self.add(key)?,
            };
            self.edges.targets.push(node);
        }
        if !self.gains.is_empty() && !frames.is_empty() {
            let more: Vec<i64> =
                frames.iter().map(|&frame| *self.gains.get(&Key { context, frame }).unwrap_or(&0)).collect();
            let row = self.edges.shapes[shape as usize].row_with(&more);
            shape = add_shape(&mut self.shapes, &mut self.edges, &row);
        }
        self.edges.heads.push(Head { first, shape });
        Ok(())
    }

    /// The node of a key that is new. A call or a `return` is no node, and leads on to one.
    fn add(&mut self, key: Key) -> Result<Node> {
        let place = self.positions.frames.get(key.frame)[0];
        let is_passed = match self.listing.ops[(place & !ENTERED) as usize].action {
            Action::Call { function, .. } => self.listing.program.functions[function as usize].effect == Effect::Steers,
            Action::Finish => key.context != TOP,
            action => action == Action::Return,
        };
        if !is_passed && place & ENTERED == 0 {
            return Ok(self.positions.add_node(key));
        }
        self.expanders[0].refresh();
        let Expander { stepper, bridge, .. } = &mut self.expanders[0];
        let mut unpack = |packed| bridge.unpack(packed, || stepper.machine.heap.unpack(&self.positions.heap, packed));
        let mut cursor = Cursor::default();
        self.positions.load(&self.listing, key, &mut cursor, &mut unpack);
        if place & ENTERED != 0 {
            cursor.enter(&self.listing.program, &self.listing.ops[cursor.place as usize])?;
        }
        let (node, gain) = self.run_to_a_node(&mut cursor)?;
        self.positions.link(key, node);
        if gain != 0 {
            self.gains.insert(key, gain);
        }
        Ok(node)
    }

    /// It also gives what is gained on the way.
    fn run_to_a_node(&mut self, cursor: &mut Cursor) -> Result<(Node, i64)> {
        let Expander { stepper, bridge, .. } = &mut self.expanders[0];
        let machine = &mut stepper.machine;
        let before = machine.steps;
        machine.run(&self.listing, cursor, Stop::Throws)?;
        self.steps += machine.steps - before;
        let Positions { heap, contexts, frames, .. } = &mut self.positions;
        let mut packer = Packer { bridge, pack: |word| Some(heap.pack(&machine.heap, word)) };
        let key = packer.key(
            (&self.listing, cursor),
            &mut Vec::new(),
            |row| Some(contexts.add(row)),
            |row| Some(frames.add(row)),
        );
        let key = key.expect("what is new is added");
        let node = self.positions.node(key).unwrap_or_else(|| self.positions.add_node(key));
        Ok((node, cursor.gained))
    }
}

fn add_shape(rows: &mut Rows<u64>, edges: &mut Edges, row: &[u64]) -> u32 {
    let number = rows.add(row);
    if number as usize == edges.shapes.len() {
        edges.shapes.push(Shape::of_row(row));
    }
    number
}
