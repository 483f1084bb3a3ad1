//! The marks that throws can make, numbered. Many throws make the same mark, so its worth is found only once.

use std::ops::Range;

use super::Mark;
use super::boxes::Column;

#[derive(Debug)]
pub struct Marks {
    pub all: Vec<Mark>,
    /// The numbers of each box's marks.
    pub of_box: Vec<Range<usize>>,
    /// By throw and then by box, the number of the mark that it makes unless it is a joker.
    numbers: Vec<u16>,
}

impl Marks {
    pub(super) fn new(columns: &[Column]) -> Self {
        let mut all = Vec::new();
        let mut of_box = Vec::new();
        let mut numbers = vec![0; columns.len() * columns[0].points.len()];
        for (place, column) in columns.iter().enumerate() {
            let first = all.len();
            let distinct = column.distinct_points();
            all.extend(distinct.iter().map(|&points| Mark { place, points }));
            of_box.push(first..all.len());
            for (throw, points) in column.points.iter().enumerate() {
                numbers[throw * columns.len() + place] = (first + distinct.partition_point(|it| it < points)) as u16;
            }
        }
        Self { all, of_box, numbers }
    }

    /// For each throw, the number of its mark in each box.
    #[inline(always)]
    pub fn by_throw(&self) -> std::slice::ChunksExact<'_, u16> {
        self.numbers.chunks_exact(self.of_box.len())
    }
}
