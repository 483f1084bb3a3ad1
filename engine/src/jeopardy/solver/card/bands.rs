//! The best bands for a card whose cells all come from one menu.

use std::ops::Range;

use super::draft::{Cell, Draft, Form};
use super::worth::Worth;
use crate::run::{map, map_range};

/// A band of the mover's score can start at no more places than this.
const MOST_CUTS: usize = 200;

/// Cutting the rows and the columns in turn settles well within this.
const MOST_ROUNDS: usize = 8;

/// The worth of each item of a menu over any block of rows and bins.
pub struct Blocks<'a> {
    menu: &'a [Cell],
    /// The rows and the columns between two cuts.
    grain: [usize; 2],
    /// For two cuts and an item, its worth over all before both.
    sums: Vec<Vec<Vec<f64>>>,
}

impl<'a> Blocks<'a> {
    pub fn new(form: &Form, worth: &Worth, menu: &'a [Cell]) -> Self {
        let worths: Vec<Vec<Vec<f64>>> = map(menu, |cell| worth.of(&form.plan(cell), 0..form.rows));
        let (grain, bins) = ([form.rows.div_ceil(MOST_CUTS), worth.bin_width], worths[0][0].len());
        let mut running = vec![vec![0.0; menu.len()]; bins + 1];
        let mut sums = vec![running.clone()];
        for row in 0..form.rows {
            for (item, worths) in worths.iter().enumerate() {
                let mut before = 0.0;
                for (sums, worth) in running[1..].iter_mut().zip(&worths[row]) {
                    before += worth;
                    sums[item] += before;
                }
            }
            sums.extend(((row + 1) % grain[0] == 0 || row + 1 == form.rows).then(|| running.clone()));
        }
        Self { menu, grain, sums }
    }

    /// Cuts the rows as well as can be for the columns, and the columns for the rows, until neither
    /// moves. It starts from these `columns`. Returns the draft with its worth.
    pub fn draft(&self, size: usize, columns: &[usize]) -> (Draft, f64) {
        let (height, width) = (self.sums.len() - 1, self.sums[0].len() - 1);
        let mut starts: Vec<usize> = columns.iter().map(|column| column / self.grain[1]).collect();
        starts.dedup();
        let (mut rows, mut columns, mut worth) = (Vec::new(), spans(&starts, width), 0.0);
        for _ in 0..MOST_ROUNDS {
            let before = columns.clone();
            (rows, _) = partition(height, size, |rows| columns.iter().map(|it| self.best(&rows, it).1).sum());
            (columns, worth) = partition(width, size, |columns| rows.iter().map(|it| self.best(it, &columns).1).sum());
            if columns == before {
                break;
            }
        }
        let cells =
            rows.iter().flat_map(|rows| columns.iter().map(|columns| self.menu[self.best(rows, columns).0].clone()));
        let starts = |bands: &[Range<usize>], grain: usize| bands.iter().map(|band| band.start * grain).collect();
        (
            Draft {
                cells: cells.collect(),
                rows: starts(&rows, self.grain[0]),
                columns: starts(&columns, self.grain[1]),
            },
            worth,
        )
    }

    /// The best item for a block, the last in a tie, with its worth there.
    fn best(&self, rows: &Range<usize>, columns: &Range<usize>) -> (usize, f64) {
        let (top, bottom) = (&self.sums[rows.start], &self.sums[rows.end]);
        let [a, b, c, d] = [&bottom[columns.end], &bottom[columns.start], &top[columns.end], &top[columns.start]];
        let worths = (0..self.menu.len()).map(|item| (item, (a[item] - b[item]) - (c[item] - d[item])));
        worths.fold((0, f64::MIN), |best, next| if next.1 >= best.1 { next } else { best })
    }
}

fn spans(starts: &[usize], end: usize) -> Vec<Range<usize>> {
    starts.iter().zip(starts[1..].iter().chain([&end])).map(|(&start, &end)| start..end).collect()
}

/// The way to cut `0..length` into at most `most` bands whose worths add up highest, and that sum.
fn partition(length: usize, most: usize, worth: impl Fn(Range<usize>) -> f64 + Sync) -> (Vec<Range<usize>>, f64) {
    let by_end = |end: usize| (0..end).map(|start| worth(start..end)).collect::<Vec<f64>>();
    let worths: Vec<Vec<f64>> = map_range(length + 1, by_end);
    // For each end, the best sum so far and where its bands start. Each round allows one more band.
    let mut best: Vec<(f64, Vec<usize>)> =
        worths.iter().map(|it| (it.first().copied().unwrap_or(0.0), vec![0])).collect();
    for _ in 1..most {
        for end in (2..=length).rev() {
            for start in 1..end {
                let sum = best[start].0 + worths[end][start];
                if sum > best[end].0 {
                    best[end] = (sum, best[start].1.iter().copied().chain([start]).collect());
                }
            }
        }
    }
    (spans(&best[length].1, length), best[length].0)
}

#[test]
fn a_partition_is_the_best_of_all() {
    let values = [1.0, 1.0, 5.0, 5.0, 5.0, 2.0];
    let spread =
        |band: Range<usize>| values[band.clone()].iter().map(|value| -f64::abs(value - values[band.start])).sum();
    assert_eq!(partition(6, 2, spread), (vec![0..2, 2..6], -3.0));
    assert_eq!(partition(6, 4, spread), (vec![0..2, 2..5, 5..6], 0.0));
}
