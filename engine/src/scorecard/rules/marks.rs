//! The marks that throws can make, numbered. Many throws make the same mark, so its worth is found only once.

use std::ops::Range;

use super::Mark;
use super::boxes::Column;

#[derive(Debug)]
pub struct Marks {
    pub all: Vec<Mark>,
    /// The numbers of each box's marks.
    pub of_box: Vec<Range<usize>>,
    /// By box and then by throw, the number of the mark that it makes unless it is a joker.
    pub numbers: Vec<Vec<u16>>,
}

impl Marks {
    pub(super) fn new(columns: &[Column]) -> Self {
        let mut marks = Self { all: Vec::new(), of_box: Vec::new(), numbers: Vec::new() };
        for (place, column) in columns.iter().enumerate() {
            let first = marks.all.len();
            let distinct = column.distinct_points();
            marks.all.extend(distinct.iter().map(|&points| Mark { place, points }));
            marks.of_box.push(first..marks.all.len());
            let number = |points| (first + distinct.partition_point(|it| it < points)) as u16;
            marks.numbers.push(column.points.iter().map(number).collect());
        }
        marks
    }
}
