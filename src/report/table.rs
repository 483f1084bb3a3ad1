//! Typed rows, and their form as CSV.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

/// A result as one table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rows {
    /// The names of the columns.
    pub columns: Vec<String>,
    /// The rows, each with a cell for every column.
    pub cells: Vec<Vec<Cell>>,
}

/// One value of a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// The column does not apply.
    Empty,
    /// A count, score or seed.
    Whole(i128),
    /// A chance or a mean.
    Real(f64),
    /// Yes or no.
    Truth(bool),
    /// A name or a word.
    Text(String),
}

impl Rows {
    pub(crate) fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { columns: columns.into_iter().map(Into::into).collect(), cells: Vec::new() }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.cells.push(row.into_iter().collect());
    }

    /// Writes a header and the rows. Text that a spreadsheet would run as a formula gets a `'` before it.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut csv = headed_csv(self.columns.iter().map(|name| as_text(name)), out)?;
        for row in &self.cells {
            csv.serialize(row.iter().map(InCsv).collect::<Vec<_>>())?;
        }
        csv.flush()
    }
}

pub fn headed_csv<W: Write>(header: impl IntoIterator<Item = impl AsRef<[u8]>>, out: W) -> io::Result<csv::Writer<W>> {
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    csv.write_record(header)?;
    Ok(csv)
}

/// Streams a table that is too large for [`Rows`], and that holds no text of a user's.
pub fn write_records(
    header: &[&str],
    rows: impl Iterator<Item = crate::Result<impl Serialize>>,
    out: &mut dyn Write,
) -> crate::Result<()> {
    let mut csv = headed_csv(header, out)?;
    for row in rows {
        csv.serialize(row?).map_err(io::Error::from)?;
    }
    Ok(csv.flush()?)
}

fn as_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

struct InCsv<'a>(&'a Cell);

impl Serialize for InCsv<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if let Cell::Text(text) = self.0 { out.serialize_str(&as_text(text)) } else { self.0.serialize(out) }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Empty => out.serialize_none(),
            Self::Whole(number) => out.serialize_i128(*number),
            Self::Real(number) => out.serialize_f64(*number),
            Self::Truth(truth) => out.serialize_bool(*truth),
            Self::Text(text) => out.serialize_str(text),
        }
    }
}

macro_rules! cells_from {
    ($($variant:ident: $($type:ty),*;)*) => {$($(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

cells_from! {
    Whole: u8, i32, u32, i64, u64;
    Real: f64;
    Truth: bool;
    Text: &str, &String, String;
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Empty, Into::into)
    }
}

/// An array of cells from values of any of their types.
macro_rules! cells {
    ($($value:expr),* $(,)?) => {
        [$($crate::report::Cell::from($value)),*]
    };
}
pub(crate) use cells;
