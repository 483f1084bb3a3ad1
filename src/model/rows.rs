//! A table that is small enough to hold.

use std::io::Write;

use crate::{Cell, Error, Result, RowSink};

/// A result as one table.
#[derive(Clone, Debug, PartialEq)]
pub struct Rows {
    /// The names of the columns.
    pub columns: Vec<String>,
    /// The rows, each with a cell for every column.
    pub cells: Vec<Vec<Cell>>,
}

impl Rows {
    pub(crate) fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), cells: Vec::new() }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.cells.push(row.into_iter().collect());
    }

    /// Writes a header and the rows. Text that a spreadsheet would run as a formula gets a `'` before it.
    pub fn write_csv(&self, mut out: impl Write) -> std::io::Result<()> {
        let written = sim_engine::write_csv(&mut out, &|csv| self.write(csv));
        written.map_err(|error| if let Error::Io(why) = error { why } else { std::io::Error::other(error) })
    }

    pub(crate) fn write(&self, out: &mut dyn RowSink) -> Result<()> {
        out.header(&self.columns.iter().map(String::as_str).collect::<Vec<_>>())?;
        self.cells.iter().try_for_each(|row| out.row(row))
    }
}
