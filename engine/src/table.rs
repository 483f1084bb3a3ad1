//! Tables of results, row by row. Every CSV but the log is written here.

use std::fmt;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::Result;

/// One value of a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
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

impl Cell {
    /// A name that may be a plain number, as that of a face or a move may.
    pub fn of_name(name: &str) -> Self {
        name.parse::<i64>().map_or_else(|_| name.into(), Self::from)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Whole(number) => number.fmt(f),
            Self::Real(number) => number.fmt(f),
            Self::Truth(truth) => truth.fmt(f),
            Self::Text(text) => text.fmt(f),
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
#[macro_export]
macro_rules! cells {
    ($($value:expr),* $(,)?) => {
        [$($crate::Cell::from($value)),*]
    };
}

/// Takes a table that may be too large to hold.
pub trait RowSink {
    /// Comes first, and once.
    fn header(&mut self, columns: &[&str]) -> Result<()>;

    /// Has a cell for each column.
    fn row(&mut self, cells: &[Cell]) -> Result<()>;
}

/// Writes the table that `fill` gives as CSV. Text that a spreadsheet would run as a formula gets a `'` before it.
pub fn write_csv(out: &mut dyn Write, fill: &dyn Fn(&mut dyn RowSink) -> Result<()>) -> Result<()> {
    let mut csv = Csv(csv::WriterBuilder::new().has_headers(false).from_writer(out));
    fill(&mut csv)?;
    Ok(csv.0.flush()?)
}

struct Csv<'a>(csv::Writer<&'a mut dyn Write>);

impl RowSink for Csv<'_> {
    fn header(&mut self, columns: &[&str]) -> Result<()> {
        self.row(&columns.iter().map(|&name| name.into()).collect::<Vec<_>>())
    }

    fn row(&mut self, cells: &[Cell]) -> Result<()> {
        Ok(self.0.serialize(Row(cells)).map_err(io::Error::from)?)
    }
}

struct Row<'a>(&'a [Cell]);

impl Serialize for Row<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(Guarded))
    }
}

struct Guarded<'a>(&'a Cell);

impl Serialize for Guarded<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                out.serialize_str(&format!("'{text}"))
            }
            // A small number is quicker to write as one.
            &Cell::Whole(number) if number == i128::from(number as i32) => out.serialize_i32(number as i32),
            cell => cell.serialize(out),
        }
    }
}
