//! Numbering the nodes in the order in which they can be solved.
//!
//! One depth-first search finds the strongly connected parts (Tarjan, "Depth-First Search and Linear Graph Algorithms",
//! 1972). Within a part, nodes keep the order in which the search left them, so only an edge that closes a loop leads
//! upwards. A part's *level* is one more than the highest that it leads to.

use std::ops::Range;

use super::{Edges, Node, Part, Positions};

/// A node's mark is 0 until it is met, then its number in the order of meeting, and at last this with its rank.
const DONE: u32 = 1 << 31;
/// Nodes without loops are solved in parts of this many.
const RUN: Node = 4096;
/// More edges are not worth the memory of a second copy.
const MOST_MOVED: usize = 1 << 25;

pub struct Order {
    pub start: Node,
    pub parts: Vec<Part>,
    pub levels: Vec<Range<usize>>,
}

/// A node whose edges the search is going through.
struct Visit {
    node: Node,
    edges: Range<u32>,
    /// The earliest unfinished node that it leads to.
    lowest: u32,
    level: u32,
    has_loop: bool,
}

#[derive(Default)]
struct Search {
    marks: Vec<u32>,
    /// The nodes of the finished parts.
    finished: Vec<Node>,
    /// The first node of each part that has loops, with its size.
    loops: Vec<(Node, u32)>,
}

pub fn renumber(edges: &mut Edges, positions: &mut Positions, start: Node) -> Order {
    let Search { marks, finished, mut loops } = search(edges, start);
    // A rank is twice the level, and 1 more for a part that has loops. This sorts by it, and keeps the order otherwise.
    let rank = |node: Node| (marks[node as usize] - DONE) as usize;
    let mut starts = vec![0; (rank(start) | 1) + 2];
    finished.iter().for_each(|&node| starts[rank(node) + 1] += 1);
    (1..starts.len()).for_each(|rank| starts[rank] += starts[rank - 1]);
    let mut free = starts.clone();
    let mut new = vec![0; marks.len()];
    let mut old = vec![0; marks.len()];
    for node in finished {
        let number = &mut free[rank(node)];
        (new[node as usize], old[*number as usize]) = (*number, node);
        *number += 1;
    }

    positions.renumber(&new, &old);
    edges.heads = old.iter().map(|&node| edges.heads[node as usize]).collect();
    edges.targets.iter_mut().for_each(|target| *target = new[*target as usize]);
    if edges.targets.len() <= MOST_MOVED {
        move_together(edges);
    }
    loops.iter_mut().for_each(|(first, _)| *first = new[*first as usize]);
    loops.sort_unstable();

    let mut loops = loops.into_iter().peekable();
    let mut order = Order { start: new[start as usize], parts: Vec::new(), levels: Vec::new() };
    for level in starts.windows(3).step_by(2) {
        let first_part = order.parts.len();
        for first in (level[0]..level[1]).step_by(RUN as usize) {
            order.parts.push(Part { nodes: first..level[1].min(first + RUN), anchors: Vec::new() });
        }
        while let Some((first, size)) = loops.next_if(|&(first, _)| first < level[2]) {
            order.parts.push(Part { nodes: first..first + size, anchors: anchors(edges, first..first + size) });
        }
        order.levels.push(first_part..order.parts.len());
    }
    order
}

/// Lays the edges out in the order of their nodes, which makes every sweep quicker.
fn move_together(edges: &mut Edges) {
    let mut targets = Vec::with_capacity(edges.targets.len());
    for head in &mut edges.heads {
        let own = &edges.targets[head.first as usize..][..edges.shapes[head.shape as usize].chances.len()];
        head.first = targets.len() as u32;
        targets.extend(own.iter().copied());
    }
    edges.targets = targets;
}

fn anchors(edges: &Edges, nodes: Range<Node>) -> Vec<Node> {
    let mut is_anchor = vec![false; nodes.len()];
    for node in nodes.clone() {
        for &target in edges.of(node).1.iter().filter(|&&target| target >= node) {
            is_anchor[(target - nodes.start) as usize] = true;
        }
    }
    nodes.zip(is_anchor).filter_map(|(node, is_anchor)| is_anchor.then_some(node)).collect()
}

fn search(edges: &Edges, start: Node) -> Search {
    let mut search = Search { marks: vec![0; edges.heads.len()], ..Search::default() };
    let mut met = 0;
    let mut meet = |node: Node, marks: &mut [u32]| {
        met += 1;
        marks[node as usize] = met;
        let first = edges.heads[node as usize].first;
        Visit { node, edges: first..first + edges.of(node).1.len() as u32, lowest: met, level: 0, has_loop: false }
    };
    let mut path = vec![meet(start, &mut search.marks)];
    // Those that the search has left, and whose part is not finished.
    let mut left: Vec<Node> = Vec::new();
    'path: while let Some(visit) = path.last_mut() {
        while !visit.edges.is_empty() {
            let target = edges.targets[visit.edges.start as usize];
            match search.marks[target as usize] {
                0 => {
                    path.push(meet(target, &mut search.marks));
                    continue 'path;
                }
                mark @ DONE.. => visit.level = visit.level.max((mark - DONE) / 2 + 1),
                mark => (visit.lowest, visit.has_loop) = (visit.lowest.min(mark), true),
            }
            visit.edges.start += 1;
        }
        let Visit { node, lowest, level, has_loop, .. } = *visit;
        path.pop();
        left.push(node);
        match path.last_mut() {
            Some(caller) if lowest < search.marks[node as usize] => {
                (caller.lowest, caller.level) = (caller.lowest.min(lowest), caller.level.max(level));
            }
            _ => search.finish(&mut left, lowest, 2 * level + u32::from(has_loop)),
        }
    }
    search
}

impl Search {
    /// Finishes the part of all the nodes that were met from number `root` on.
    fn finish(&mut self, left: &mut Vec<Node>, root: u32, rank: u32) {
        let first = left.iter().rposition(|&node| self.marks[node as usize] < root).map_or(0, |place| place + 1);
        if rank % 2 == 1 {
            self.loops.push((left[first], (left.len() - first) as u32));
        }
        for node in left.drain(first..) {
            self.marks[node as usize] = DONE + rank;
            self.finished.push(node);
        }
    }
}
