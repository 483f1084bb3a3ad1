//! Labelled lines between the bands of a map.

use plotters::prelude::*;
use rustc_hash::FxHashMap;

use super::canvas::{Area, Chart, Drawn, INK, pixel, tag, text_width};
use crate::words::grouped;

const SIZE: f64 = 13.0;

/// The least pixels between two labels, and between two of the same level.
const APART: i32 = 34;
const APART_ALIKE: i32 = 230;

/// How many cells away a label looks for other lines.
const NEAR: i32 = 3;

/// Square cells, each in a band or in none.
pub struct Bands {
    /// By column, and then from the bottom. A band is known by its least value.
    pub cells: Vec<Vec<Option<u32>>>,
    /// Where the first cell starts on both axes.
    pub corner: f64,
    pub side: f64,
}

/// A side that two cells of different bands share.
struct Edge {
    /// Corners of the grid.
    from: (i32, i32),
    to: (i32, i32),
    lower: u32,
    level: u32,
}

impl Bands {
    /// Labels a line with the least value of the band above it. A cliff, where the bands on its two
    /// sides are more than `step` apart, has no one level and gets no label.
    pub fn draw_contours(&self, area: &Area, chart: &mut Chart, step: u32) -> Drawn {
        let point =
            |(x, y): (i32, i32)| (self.corner + self.side * f64::from(x), self.corner + self.side * f64::from(y));
        let edges = self.edges();
        for run in edges.chunk_by(|a, b| a.to == b.from && (a.from.0 == b.to.0 || a.from.1 == b.to.1)) {
            chart.draw_series([PathElement::new([point(run[0].from), point(run[run.len() - 1].to)], INK.mix(0.7))])?;
        }
        let mut labels: Vec<((i32, i32), u32)> = Vec::new();
        for edge in self.clearest(&edges).into_iter().filter(|edge| edge.level - edge.lower <= step) {
            let at = pixel(area, chart, point(edge.from));
            let is_clear = |&(other, level): &((i32, i32), u32)| {
                let least = if level == edge.level {
                    APART_ALIKE
                } else {
                    APART.max(text_width(&grouped(level.max(edge.level)), SIZE) + 12)
                };
                (at.0 - other.0).pow(2) + (at.1 - other.1).pow(2) >= least * least
            };
            if labels.iter().all(is_clear) {
                labels.push((at, edge.level));
            }
        }
        labels.into_iter().try_for_each(|(at, level)| tag(area, &grouped(level), SIZE, at))
    }

    /// Upright edges and then level ones, each kind in straight runs.
    fn edges(&self) -> Vec<Edge> {
        let (columns, rows) = (self.cells.len() as i32, self.cells.first().map_or(0, Vec::len) as i32);
        let band = |x: i32, y: i32| self.cells[x as usize][y as usize];
        let upright = (1..columns).flat_map(|x| (0..rows).map(move |y| ((x, y), (x, y + 1), band(x - 1, y))));
        let level = (1..rows).flat_map(|y| (0..columns).map(move |x| ((x, y), (x + 1, y), band(x, y - 1))));
        let edge = |(from, to, before): ((i32, i32), _, Option<u32>)| {
            let (a, b) = (before?, band(from.0, from.1)?);
            (a != b).then_some(Edge { from, to, lower: a.min(b), level: a.max(b) })
        };
        upright.chain(level).filter_map(edge).collect()
    }

    /// The edges that lie on a line of some length, away from the frame. Those with the fewest
    /// other lines nearby come first.
    fn clearest<'a>(&self, edges: &'a [Edge]) -> Vec<&'a Edge> {
        let mut levels: FxHashMap<(i32, i32), Vec<u32>> = FxHashMap::default();
        edges.iter().for_each(|edge| levels.entry(edge.from).or_default().push(edge.level));
        let inside = |place: i32| (NEAR..=self.cells.len() as i32 - NEAR).contains(&place);
        let rate = |edge: &'a Edge| {
            let (x, y) = edge.from;
            let near = (x - NEAR..=x + NEAR).flat_map(|x| (y - NEAR..=y + NEAR).map(move |y| (x, y)));
            let near = near.filter_map(|corner| levels.get(&corner)).flatten();
            let (own, others): (Vec<u32>, Vec<u32>) = near.partition(|&&it| it == edge.level);
            (own.len() as i32 > 2 * NEAR && inside(x) && inside(y)).then_some(((others.len(), own.len()), edge))
        };
        let mut rated: Vec<_> = edges.iter().filter_map(rate).collect();
        rated.sort_by_key(|&(crowding, _)| crowding);
        rated.into_iter().map(|(_, edge)| edge).collect()
    }
}
