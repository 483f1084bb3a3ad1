//! What can follow each of some frames. This is the part of the search that runs the game's code, on every core.

use std::sync::{Arc, Mutex, PoisonError};

use super::positions::{ENTERED, Packer, unpack_frame};
use super::{Kind, Shape, Stepper};
use crate::guest::rhai::compiled::{Action, Bridge, Cursor, Heap, Listing, Machine, Op, Rows, Stop, Word};
use crate::scripted::Scores;
use crate::scripted::events::Question;
use crate::{Error, Result};

/// It leaves off after this much, so that the search can check its limits.
const EDGES_AT_ONCE: usize = 1 << 19;
const STEPS_AT_ONCE: u64 = 1 << 25;
const MOST_KEPT_BYTES: usize = 64 << 20;

/// The first word of a shape's row. A question's is its player.
const THROW: u64 = 8;
const END: u64 = 9;

pub struct Expander {
    pub stepper: Stepper,
    pub bridge: Bridge,
    pub found: Found,
    from: Cursor,
    cursor: Cursor,
    row: Vec<u32>,
    /// Those of the frame in hand.
    chances: Vec<f64>,
    gains: Vec<i64>,
    shape: Vec<u64>,
    /// For each of the frames that were found, the last edge that leads to it.
    last_edges: Vec<usize>,
}

/// What one call has found, in numbers of its own.
#[derive(Default)]
pub struct Found {
    pub frames: Rows<u32>,
    pub hashes: Vec<u32>,
    pub shapes: Rows<u64>,
    /// The shape of each frame that it has expanded, and then the edges of them all.
    pub expanded: Vec<u32>,
    pub edges: Vec<u32>,
    /// Why the next frame was not expanded, if it failed.
    pub failure: Option<Error>,
    pub steps: u64,
}

impl Expander {
    pub fn new(listing: &Arc<Listing>) -> Self {
        let mut cursor = Cursor::default();
        cursor.make_room(listing.program.registers());
        Self {
            stepper: Stepper::new(Machine::new(&listing.program), listing),
            bridge: Bridge::default(),
            found: Found::default(),
            from: cursor.clone(),
            cursor,
            row: Vec::new(),
            chances: Vec::new(),
            gains: Vec::new(),
            shape: Vec::new(),
            last_edges: Vec::new(),
        }
    }

    /// Frees its memory, if that has grown large.
    pub fn refresh(&mut self) {
        if self.stepper.bytes() > MOST_KEPT_BYTES {
            *self = Self::new(&self.stepper.listing);
        }
    }

    /// Expands the first of these frames, and as many more as it has time for.
    pub fn expand<'a>(&mut self, frames: impl Iterator<Item = &'a [u32]>, heap: &Mutex<Heap>) {
        self.refresh();
        let Found { frames: rows, hashes, shapes, expanded, edges, .. } = &mut self.found;
        rows.clear();
        shapes.clear();
        [hashes, expanded, edges].into_iter().for_each(Vec::clear);
        self.last_edges.clear();
        let (listing, first_step) = (self.stepper.listing.clone(), self.stepper.machine.steps);
        for frame in frames {
            self.found.failure = self.expand_one(&listing, frame, heap).err();
            self.found.steps = self.stepper.machine.steps - first_step;
            let is_enough = self.found.edges.len() > EDGES_AT_ONCE || self.found.steps > STEPS_AT_ONCE;
            if is_enough || self.found.failure.is_some() || self.stepper.bytes() > MOST_KEPT_BYTES {
                break;
            }
        }
    }

    fn expand_one(&mut self, listing: &Listing, frame: &[u32], heap: &Mutex<Heap>) -> Result<()> {
        let own = &mut self.stepper.machine.heap;
        let mut unpack = |packed| self.bridge.unpack(packed, || own.unpack(&lock(heap), packed));
        unpack_frame(frame, &listing.live, &mut self.from, &mut unpack);
        let op = &listing.ops[self.from.place as usize];
        self.chances.clear();
        self.gains.clear();
        self.shape.clear();
        if let Some(Question { player, options, .. }) = Question::at(&self.from, op) {
            let count = self.stepper.machine.heap.row(options).len();
            for place in 0..count {
                let next = self.follow(listing, op, self.stepper.machine.heap.row(options)[place], heap)?;
                self.add_edge(next, 1.0 / count as f64);
            }
            self.write_shape(player as u64);
        } else if matches!(op.action, Action::Finish) {
            let scores = Scores::at(&self.stepper.machine, &self.from, op, listing.program.dialect.players())?;
            self.shape.push(END);
            self.shape.extend(scores.0.map(i64::cast_unsigned));
        } else {
            self.throw(listing, op, frame, heap)?;
            self.write_shape(THROW);
        }
        self.found.expanded.push(self.found.shapes.add(&self.shape));
        Ok(())
    }

    /// Outcomes that lead to the same frame with the same gain are one edge.
    fn throw(&mut self, listing: &Listing, op: &Op, frame: &[u32], heap: &Mutex<Heap>) -> Result<()> {
        let Some(outcomes) = self.stepper.outcomes(&self.from, op)? else {
            self.row = frame.to_vec();
            self.row[0] |= ENTERED;
            self.cursor.gained = 0;
            let next = self.add_frame();
            self.add_edge(next, 1.0);
            return Ok(());
        };
        let first = self.found.edges.len();
        for &(outcome, chance) in outcomes.iter() {
            let next = self.follow(listing, op, outcome, heap)?;
            match self.last_edges[next as usize].checked_sub(first) {
                Some(twin) if self.gains.get(twin) == Some(&self.cursor.gained) => self.chances[twin] += chance,
                _ => self.add_edge(next, chance),
            }
        }
        Ok(())
    }

    /// The frame that comes next when the operation in hand has this value.
    #[inline(always)]
    fn follow(&mut self, listing: &Listing, op: &Op, value: Word, heap: &Mutex<Heap>) -> Result<u32> {
        let Self { stepper: Stepper { machine, .. }, bridge, from, cursor, row, .. } = self;
        for &register in &listing.live[from.place as usize] {
            cursor.stack[usize::from(register)] = from.stack[usize::from(register)];
        }
        cursor.gained = 0;
        cursor.answer(op, value);
        machine.run(listing, cursor, Stop::Calls)?;
        let mut packer = Packer { bridge, pack: |word| Some(lock(heap).pack(&machine.heap, word)) };
        packer.frame(cursor.place, &listing.live[cursor.place as usize], &cursor.stack, row);
        Ok(self.add_frame())
    }

    #[inline(always)]
    fn add_frame(&mut self) -> u32 {
        let hash = Rows::hash(&self.row);
        let number = self.found.frames.add_hashed(&self.row, hash);
        if number as usize == self.found.hashes.len() {
            self.found.hashes.push(hash);
            self.last_edges.push(usize::MAX);
        }
        number
    }

    #[inline(always)]
    fn add_edge(&mut self, frame: u32, chance: f64) {
        self.last_edges[frame as usize] = self.found.edges.len();
        self.found.edges.push(frame);
        self.chances.push(chance);
        self.gains.push(self.cursor.gained);
    }

    fn write_shape(&mut self, kind: u64) {
        shape_row(kind, &self.chances, &self.gains, &mut self.shape);
    }
}

fn lock(heap: &Mutex<Heap>) -> std::sync::MutexGuard<'_, Heap> {
    heap.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A shape as a row: its kind with the number of its edges, their chances, and their gains unless all are 0.
#[inline]
fn shape_row(kind: u64, chances: &[f64], gains: &[i64], row: &mut Vec<u64>) {
    row.push(kind | (chances.len() as u64) << 8);
    row.extend(chances.iter().map(|chance| chance.to_bits()));
    if gains.iter().any(|&gain| gain != 0) {
        row.extend(gains.iter().map(|gain| gain.cast_unsigned()));
    }
}

impl Shape {
    pub(super) fn of_row(row: &[u64]) -> Self {
        let (chances, rest) = row[1..].split_at(row[0] as usize >> 8);
        let kind = match row[0] & 0xff {
            THROW => Kind::Throw,
            END => Kind::End(Scores(std::array::from_fn(|player| rest[player].cast_signed()))),
            player => Kind::Question(player as usize),
        };
        let chances: Box<[f64]> = chances.iter().map(|&bits| f64::from_bits(bits)).collect();
        let gain = |place: usize| rest.get(place).map_or(0.0, |gain| gain.cast_signed() as f64);
        let gains: Box<[f64]> = (0..chances.len()).map(gain).collect();
        let mean_gain = chances.iter().zip(&gains).map(|(chance, gain)| chance * gain).sum();
        Self { kind, chances, gains, mean_gain }
    }

    /// The row of the same shape with more gained on its edges.
    pub(super) fn row_with(&self, more: &[i64]) -> Vec<u64> {
        let kind = if let Kind::Question(player) = self.kind { player as u64 } else { THROW };
        let gains: Vec<i64> = self.gains.iter().zip(more).map(|(&gain, more)| gain as i64 + more).collect();
        let mut row = Vec::new();
        shape_row(kind, &self.chances, &gains, &mut row);
        row
    }
}
