//! Positions, stored once each.
//!
//! A position is a *frame* in a *context*. The frame is a place in the program with the live registers of its function,
//! and the context is the calls that wait for that function. What can follow a frame is the same in every context, so a
//! function such as `turn` is run once, and not again for every pair of scores.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Graph, Node};
use crate::guest::rhai::compiled::{Action, Bridge, Caller, Cursor, Heap, Listing, Machine, Register, Rows, Word};
use crate::scripted::view::{Sites, View};

/// The context of the top level.
pub const TOP: u32 = 0;
/// Marks the place of a frame whose call is to be gone into.
pub const ENTERED: u32 = 1 << 31;
const NONE: Node = Node::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub context: u32,
    pub frame: u32,
}

pub struct Positions {
    /// It has the values that do not fit half a word.
    pub(super) heap: Heap,
    /// Each is a place, and the packed values of its live registers.
    pub(super) frames: Rows<u32>,
    /// Each is a frame that waits, and then the context of that.
    pub(super) contexts: Rows<u32>,
    /// By node.
    pub(super) keys: Vec<Key>,
    /// The node of each frame: for the top level by its number, and then for each other context.
    top: Vec<Node>,
    inner: Vec<FxHashMap<u32, Node>>,
    inner_entries: usize,
}

impl Default for Positions {
    fn default() -> Self {
        let mut contexts = Rows::default();
        contexts.add(&[]);
        Self {
            heap: Heap::default(),
            frames: Rows::default(),
            contexts,
            keys: Vec::new(),
            top: Vec::new(),
            inner: Vec::new(),
            inner_entries: 0,
        }
    }
}

/// Packs the words of one heap for another.
pub struct Packer<'a, F> {
    pub bridge: &'a mut Bridge,
    /// Gives a word that the bridge does not know.
    pub pack: F,
}

impl<F: FnMut(Word) -> Option<u32>> Packer<'_, F> {
    /// Writes a frame to `row`.
    #[inline(always)]
    pub fn frame(&mut self, place: u32, live: &[Register], registers: &[Word], row: &mut Vec<u32>) {
        row.resize(1 + live.len(), 0);
        row[0] = place;
        for (packed, &register) in row[1..].iter_mut().zip(live) {
            let word = registers[usize::from(register)];
            *packed = self.bridge.pack(word, || (self.pack)(word));
        }
    }

    /// The key of a cursor, by the numbers that are given to the rows of its contexts and of its frame.
    #[inline(always)]
    pub fn key(
        &mut self,
        (listing, cursor): (&Listing, &Cursor),
        row: &mut Vec<u32>,
        mut context_of: impl FnMut(&[u32]) -> Option<u32>,
        frame_of: impl FnOnce(&[u32]) -> Option<u32>,
    ) -> Option<Key> {
        let mut context = TOP;
        for &Caller { place, base } in &cursor.callers {
            self.frame(place, &listing.waiting[place as usize], &cursor.stack[base..], row);
            row.push(context);
            context = context_of(row)?;
        }
        self.frame(cursor.place, &listing.live[cursor.place as usize], &cursor.stack[cursor.base..], row);
        let is_end = matches!(listing.ops[cursor.place as usize].action, Action::Finish);
        Some(Key { context: if is_end { TOP } else { context }, frame: frame_of(row)? })
    }
}

/// Reads a row into the innermost frame of a cursor.
#[inline(always)]
pub fn unpack_frame(row: &[u32], live: &[Box<[Register]>], cursor: &mut Cursor, unpack: &mut impl FnMut(u32) -> Word) {
    cursor.place = row[0] & !ENTERED;
    for (&register, &packed) in live[cursor.place as usize].iter().zip(&row[1..]) {
        cursor.stack[cursor.base + usize::from(register)] = unpack(packed);
    }
}

impl Positions {
    pub(super) fn bytes(&self) -> usize {
        let tables = size_of_val(&self.top[..]) + 100 * self.inner.len() + 20 * self.inner_entries;
        self.heap.bytes() + self.frames.bytes() + self.contexts.bytes() + size_of_val(&self.keys[..]) + tables
    }

    #[inline(always)]
    pub(super) fn node(&self, Key { context, frame }: Key) -> Option<Node> {
        match context {
            TOP => self.top.get(frame as usize).copied().filter(|&node| node != NONE),
            _ => self.inner.get(context as usize)?.get(&frame).copied(),
        }
    }

    /// Lets a key lead to a node.
    #[inline]
    pub(super) fn link(&mut self, Key { context, frame }: Key, node: Node) {
        if context == TOP {
            self.top.resize(self.frames.len(), NONE);
            self.top[frame as usize] = node;
        } else {
            self.inner.resize_with(self.contexts.len(), FxHashMap::default);
            self.inner[context as usize].insert(frame, node);
            self.inner_entries += 1;
        }
    }

    #[inline]
    pub(super) fn add_node(&mut self, key: Key) -> Node {
        let node = self.keys.len() as Node;
        self.keys.push(key);
        self.link(key, node);
        node
    }

    /// Gives each node its new number. `old` is the other way round.
    pub(super) fn renumber(&mut self, new: &[Node], old: &[Node]) {
        let inner = self.inner.iter_mut().flat_map(FxHashMap::values_mut);
        self.top.iter_mut().filter(|node| **node != NONE).chain(inner).for_each(|node| *node = new[*node as usize]);
        self.keys = old.iter().map(|&node| self.keys[node as usize]).collect();
    }

    /// Puts a cursor at a key. Only its live registers mean anything then.
    pub(super) fn load(&self, listing: &Listing, key: Key, cursor: &mut Cursor, unpack: &mut impl FnMut(u32) -> Word) {
        self.load_context(listing, key.context, cursor, unpack);
        cursor.make_room(listing.program.registers());
        unpack_frame(self.frames.get(key.frame), &listing.live, cursor, unpack);
    }

    fn load_context(&self, listing: &Listing, context: u32, cursor: &mut Cursor, unpack: &mut impl FnMut(u32) -> Word) {
        let Some((&outer, row)) = self.contexts.get(context).split_last() else {
            cursor.callers.clear();
            (cursor.base, cursor.gained) = (0, 0);
            return;
        };
        self.load_context(listing, outer, cursor, unpack);
        cursor.make_room(listing.program.registers());
        unpack_frame(row, &listing.waiting, cursor, unpack);
        cursor.callers.push(Caller { place: cursor.place, base: cursor.base });
        if let Action::Call { frame, .. } = listing.ops[cursor.place as usize].action {
            cursor.base += usize::from(frame);
        }
    }
}

/// Finds the nodes of a graph for the cursors of one machine.
#[derive(Clone)]
pub struct Finder {
    pub graph: Arc<Graph>,
    bridge: Bridge,
    row: Vec<u32>,
}

impl Finder {
    pub fn new(graph: &Arc<Graph>) -> Self {
        Self { graph: graph.clone(), bridge: Bridge::default(), row: Vec::new() }
    }

    /// The cursor must have all the variables that the graph's positions have.
    #[inline]
    pub fn find(&mut self, heap: &Heap, cursor: &Cursor) -> Option<Node> {
        let positions = &self.graph.positions;
        let mut packer = Packer { bridge: &mut self.bridge, pack: |word| positions.heap.find_packed(heap, word) };
        let context = |row: &[u32]| positions.contexts.find(row);
        positions
            .node(packer.key((&self.graph.listing, cursor), &mut self.row, context, |row| positions.frames.find(row))?)
    }
}

/// Reads the nodes of a graph as positions.
pub struct Reader<'a> {
    listing: &'a Listing,
    positions: &'a Positions,
    pub machine: Machine,
    pub cursor: Cursor,
    pub sites: Sites,
    bridge: Bridge,
}

impl<'a> Reader<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self::of(&graph.listing, &graph.positions)
    }

    pub(super) fn of(listing: &'a Listing, positions: &'a Positions) -> Self {
        let machine = Machine::new(&listing.program);
        Self {
            listing,
            positions,
            machine,
            cursor: Cursor::default(),
            sites: Sites::default(),
            bridge: Bridge::default(),
        }
    }

    /// Puts its cursor at a node.
    pub fn load(&mut self, node: Node) {
        let Self { positions, machine, bridge, .. } = self;
        let mut unpack = |packed| bridge.unpack(packed, || machine.heap.unpack(&positions.heap, packed));
        positions.load(self.listing, positions.keys[node as usize], &mut self.cursor, &mut unpack);
    }

    pub fn view(&mut self, node: Node) -> View<'_> {
        self.load(node);
        let site = self.sites.number(self.listing, &self.cursor);
        View::new(self.listing, &self.machine.heap, &self.cursor, &self.sites.0[site])
    }

    /// The same position in a graph that keeps no more variables than this one.
    pub fn find(&mut self, node: Node, other: &mut Finder) -> Option<Node> {
        self.load(node);
        other.find(&self.machine.heap, &self.cursor)
    }
}
