//! Every position of a game, and the ways from each to the next.
//!
//! A *node* is a position at which the game throws, asks or ends. Nodes are numbered so that the game moves to lower
//! numbers, except inside a [`Part`] that has loops.

mod cache;
mod expand;
mod explore;
mod order;
mod positions;
mod size;
mod stepper;

use std::ops::Range;
use std::sync::Arc;

pub(super) use self::cache::{Effort, Graphs};
pub(super) use self::positions::{Finder, Positions, Reader};
pub(super) use self::stepper::Stepper;
use super::Scores;
use super::policy::{Pick, Picked};
use super::rules::Kept;
use crate::Error;
use crate::guest::rhai::compiled::Listing;

pub(super) type Node = u32;

pub(super) struct Graph {
    pub kept: Kept,
    pub listing: Arc<Listing>,
    pub positions: Positions,
    pub start: Node,
    /// What is gained before the start.
    pub opening_gain: i64,
    /// In the order of their nodes.
    pub parts: Vec<Part>,
    /// Runs of parts, none of which leads to another of its run.
    pub levels: Vec<Range<usize>>,
    edges: Edges,
}

#[derive(Default)]
struct Edges {
    heads: Vec<Head>,
    targets: Vec<Node>,
    shapes: Vec<Shape>,
}

/// Where a node's targets begin, and the number of its shape.
#[derive(Clone, Copy)]
struct Head {
    first: u32,
    shape: u32,
}

/// All of a node but its targets. Most nodes share theirs with many others.
pub(super) struct Shape {
    pub kind: Kind,
    /// At a question, they are those of random play.
    pub chances: Box<[f64]>,
    pub gains: Box<[f64]>,
    pub mean_gain: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Throw,
    /// With its player.
    Question(usize),
    End(Scores),
}

/// Nodes that all lead to each other, or else some that lead only out of it.
pub(super) struct Part {
    pub nodes: Range<Node>,
    /// Every loop passes through one of these: any edge that does not lead to a lower number leads to one.
    pub anchors: Vec<Node>,
}

impl Edges {
    #[inline(always)]
    fn of(&self, node: Node) -> (&Shape, &[Node]) {
        let Head { first, shape } = self.heads[node as usize];
        let shape = &self.shapes[shape as usize];
        (shape, &self.targets[first as usize..][..shape.chances.len()])
    }
}

impl Graph {
    pub fn nodes(&self) -> Range<Node> {
        0..self.edges.heads.len() as Node
    }

    pub fn edge_count(&self) -> usize {
        self.edges.targets.len()
    }

    #[inline(always)]
    pub fn edges(&self, node: Node) -> (&Shape, &[Node]) {
        self.edges.of(node)
    }

    #[inline(always)]
    pub fn kind(&self, node: Node) -> Kind {
        self.edges.shapes[self.edges.heads[node as usize].shape as usize].kind
    }

    #[inline(always)]
    pub fn mover(&self, node: Node) -> Option<usize> {
        if let Kind::Question(player) = self.kind(node) { Some(player) } else { None }
    }

    pub fn questions(&self) -> impl Iterator<Item = Node> {
        self.nodes().filter(|&node| self.mover(node).is_some())
    }

    /// A fault of the game that shows at this node.
    pub fn fault_at(&self, node: Node, reason: &str) -> Error {
        let mut reader = Reader::new(self);
        let view = reader.view(node);
        let line = self.listing.ops[view.cursor.place as usize].line;
        Error::in_text(Some(line.into()), format!("{reason} (with {})", view.position()))
    }

    pub fn has_gains(&self) -> bool {
        self.edges.shapes.iter().any(|shape| shape.gains.iter().any(|&gain| gain != 0.0))
    }

    /// The nodes that can come next.
    #[inline(always)]
    pub fn next(&self, node: Node, pick: Pick) -> &[Node] {
        let (_, targets) = self.edges(node);
        if let Picked::Option(place) = pick.read() { &targets[place..=place] } else { targets }
    }

    /// Visits the same, each with its place among the edges and its chance.
    #[inline(always)]
    pub fn each_way(&self, node: Node, pick: Pick, mut visit: impl FnMut(usize, Node, f64)) {
        let (shape, targets) = self.edges(node);
        match pick.read() {
            Picked::Option(place) => visit(place, targets[place], 1.0),
            Picked::Gamble(chance) => {
                visit(0, targets[0], 1.0 - chance);
                visit(1, targets[1], chance);
            }
            Picked::Any => {
                for (place, (&target, &chance)) in targets.iter().zip(&shape.chances).enumerate() {
                    visit(place, target, chance);
                }
            }
        }
    }

    /// The mean of some value of the next node.
    #[inline(always)]
    pub fn mean(&self, node: Node, pick: Pick, value: impl Fn(Node) -> f64) -> f64 {
        let mut mean = 0.0;
        self.each_way(node, pick, |_, target, chance| mean += chance * value(target));
        mean
    }

    /// The mean gain on the way there.
    #[inline(always)]
    pub fn gain(&self, node: Node, pick: Pick) -> f64 {
        let (shape, _) = self.edges(node);
        match pick.read() {
            Picked::Option(place) => shape.gains[place],
            Picked::Gamble(chance) => (1.0 - chance) * shape.gains[0] + chance * shape.gains[1],
            Picked::Any => shape.mean_gain,
        }
    }

    /// For each node, whether the game can never end from there under these picks.
    pub fn endless(&self, picks: &[Pick]) -> Vec<bool> {
        let mut is_endless = vec![true; picks.len()];
        let mut nodes = Vec::new();
        for part in &self.parts {
            nodes.clear();
            nodes.extend(part.nodes.clone());
            whittle(&mut nodes, |node| {
                let next = self.next(node, picks[node as usize]);
                let can_end = next.is_empty() || next.iter().any(|&target| !is_endless[target as usize]);
                is_endless[node as usize] = !can_end;
                can_end
            });
        }
        is_endless
    }
}

/// Takes out each node that `goes`, again and again until none does. It turns round after each pass, so that a long
/// chain of reasons is followed quickly whichever way it runs.
pub(super) fn whittle(nodes: &mut Vec<Node>, mut goes: impl FnMut(Node) -> bool) {
    loop {
        let before = nodes.len();
        nodes.retain(|&node| !goes(node));
        if nodes.len() == before || nodes.is_empty() {
            return nodes.sort_unstable();
        }
        nodes.reverse();
    }
}
