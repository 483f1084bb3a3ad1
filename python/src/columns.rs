//! A table that the library writes as CSV, taken in as it comes and kept as one array for each column.

use std::io::{self, Write};

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};
use rustc_hash::FxHashMap;

/// Text is read in pieces of about this size.
const PIECE: usize = 1 << 20;

#[derive(Default)]
pub struct Columns {
    unread: Vec<u8>,
    columns: Vec<(String, Column)>,
}

/// It starts as the narrowest kind, and widens when a cell does not fit.
pub enum Column {
    Whole(Vec<i64>),
    /// An empty cell is not a number.
    Real(Vec<f64>),
    /// Each cell is the number of one of the distinct words.
    Words(Vec<i64>, FxHashMap<String, i64>),
}

impl Columns {
    pub fn finish(mut self) -> io::Result<Vec<(String, Column)>> {
        self.read(self.unread.len())?;
        Ok(self.columns)
    }

    fn read(&mut self, length: usize) -> io::Result<()> {
        let mut csv = csv::ReaderBuilder::new().has_headers(false).from_reader(&self.unread[..length]);
        let mut row = csv::StringRecord::new();
        while csv.read_record(&mut row)? {
            if self.columns.is_empty() {
                self.columns = row.iter().map(|name| (name.into(), Column::Whole(Vec::new()))).collect();
            } else {
                self.columns.iter_mut().zip(&row).try_for_each(|((_, column), cell)| column.push(cell))?;
            }
        }
        self.unread.drain(..length);
        Ok(())
    }
}

impl Write for Columns {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if crate::crew::is_stopped() {
            return Err(io::Error::other(sim::Error::Stopped));
        }
        self.unread.extend(bytes);
        if self.unread.len() > PIECE {
            self.read(self.unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Column {
    fn push(&mut self, cell: &str) -> io::Result<()> {
        *self = match self {
            Self::Whole(numbers) => match cell.parse() {
                Ok(number) => return push(numbers, number),
                Err(_) => Self::Real(numbers.iter().map(|&number| number as f64).collect()),
            },
            Self::Real(numbers) => match if cell.is_empty() { Ok(f64::NAN) } else { cell.parse() } {
                Ok(number) => return push(numbers, number),
                Err(_) => {
                    let mut words = Self::Words(Vec::new(), FxHashMap::default());
                    let text = |number: &f64| if number.is_nan() { String::new() } else { number.to_string() };
                    numbers.iter().try_for_each(|number| words.push(&text(number)))?;
                    words
                }
            },
            Self::Words(codes, words) => {
                let next = words.len() as i64;
                let code = words.get(cell).copied().unwrap_or_else(|| *words.entry(cell.into()).or_insert(next));
                return push(codes, code);
            }
        };
        self.push(cell)
    }
}

/// A table too large for the memory is an error, and not the end of the interpreter.
fn push<T>(cells: &mut Vec<T>, cell: T) -> io::Result<()> {
    cells.try_reserve(1)?;
    cells.push(cell);
    Ok(())
}

/// Its type code as in the `array` module, its bytes, and its words if it has any.
impl<'py> IntoPyObject<'py> for Column {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let (code, bytes, words): (_, &[u8], _) = match &self {
            Self::Whole(numbers) => ("q", bytemuck::cast_slice(numbers), None),
            Self::Real(numbers) => ("d", bytemuck::cast_slice(numbers), None),
            Self::Words(codes, words) => {
                let mut in_order = vec![""; words.len()];
                words.iter().for_each(|(word, &code)| in_order[code as usize] = word.as_str());
                ("q", bytemuck::cast_slice(codes), Some(in_order))
            }
        };
        let array = PyByteArray::new_with(py, bytes.len(), |array| {
            array.copy_from_slice(bytes);
            Ok(())
        });
        (code, array?, words).into_pyobject(py)
    }
}
