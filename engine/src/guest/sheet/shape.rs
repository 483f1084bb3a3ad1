//! Whether a row's cells stand under their headings. One cell too many or too few would shift the rest.

use std::collections::HashSet;

use csv::StringRecord;

use super::header::is_data;
use super::split::Separator;
use super::text::unquote;
use super::{real_number, whole_number};

/// What a table's rows should be like.
pub(super) struct Shape {
    separator: Separator,
    pub width: usize,
    /// The place of the last column that is read.
    last_read: usize,
    /// The places of the columns that give a position.
    position: Vec<usize>,
    /// Whether rows end in a number as a rule, so that a short one has not just left out its empty end.
    ends_in_number: bool,
}

impl Shape {
    /// Goes by the first `rows` of data.
    pub fn new(
        separator: Separator,
        width: usize,
        last_read: usize,
        position: Vec<usize>,
        rows: &[StringRecord],
    ) -> Self {
        let ends: Vec<&str> = rows.iter().filter_map(|row| row.get(width.checked_sub(1)?)).map(unquote).collect();
        let ends_in_number = 2 * ends.len() > rows.len() && ends.iter().all(|cell| real_number(cell).is_some());
        Self { separator, width, last_read, position, ends_in_number }
    }

    pub fn check(&self, row: &StringRecord) -> Result<(), String> {
        if self.is_too_long(row) || self.is_too_short(row) {
            let cells = row.len();
            let width = self.width;
            return Err(format!(
                "this row has {cells} cells, but the table has {width} columns, so it is not clear which is which: \
                 give every column a heading, and every row one cell for each"
            ));
        }
        Ok(())
    }

    /// A note may run on. But a whole number may have been pushed out of its column, or be the end of `1,000`.
    fn is_too_long(&self, row: &StringRecord) -> bool {
        let has_surplus = row.iter().skip(self.width).any(|cell| !unquote(cell).is_empty());
        has_surplus && row.get(self.last_read + 1).is_some_and(|cell| whole_number(unquote(cell)).is_some())
    }

    fn is_too_short(&self, row: &StringRecord) -> bool {
        let says_something = row.len() > self.position.len();
        // Spaces cannot show which cell is empty.
        let has_gap = !matches!(self.separator, Separator::Byte(_)) && row.len() <= self.last_read;
        row.len() < self.width && says_something && (self.ends_in_number || has_gap)
    }

    /// A quoted cell may have several lines, but not ones that are rows of the table.
    pub fn check_quotes(&self, row: &StringRecord) -> Result<(), String> {
        let Separator::Byte(delimiter) = self.separator else { return Ok(()) };
        let is_row = |line: &str| {
            let cells: Vec<&str> = line.split(char::from(delimiter)).map(unquote).collect();
            let is_position = |&place: &usize| !cells[place].is_empty() && is_data(cells[place]);
            cells.len() > self.last_read && self.position.iter().all(is_position)
        };
        if row.as_slice().contains('\n') && row.iter().flat_map(|cell| cell.lines().skip(1)).any(is_row) {
            return Err(
                "a quote (\") is not closed on this line, and would swallow the rows below: remove or close it".into(),
            );
        }
        Ok(())
    }
}

/// Whether the `rows` start with labels that have no heading, as pandas prints them and R writes them.
///
/// Otherwise it would be the last column that lacks one.
pub(super) fn has_row_labels(headings: usize, is_indented: bool, rows: &[StringRecord]) -> bool {
    let longer: Vec<Vec<&str>> = (rows.iter().map(|row| row.iter().map(unquote).collect::<Vec<_>>()))
        .filter(|cells| cells.len() == headings + 1 && !cells[headings].is_empty())
        .collect();
    let are_distinct = |places: std::ops::Range<usize>| {
        longer.iter().map(|cells| &cells[places.clone()]).collect::<HashSet<_>>().len() == longer.len()
    };
    let are_numbered = || longer.iter().all(|cells| whole_number(cells[0]).is_some());
    // Labels add nothing: the rows are told apart without them.
    2 * longer.len() > rows.len() && are_distinct(0..1) && (is_indented || are_numbered() && are_distinct(1..headings))
}
