//! A table that the library streams, kept as one array for each column.

use std::io;

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyTuple};
use rustc_hash::FxHashMap;
use sim::Error;
use sim::internal::{Cell, RowSink};

#[derive(Default)]
pub struct Columns(pub Vec<(String, Column)>);

/// It starts as the narrowest kind, and widens when a cell does not fit.
pub enum Column {
    Whole(Vec<i64>),
    /// An empty cell is not a number.
    Real(Vec<f64>),
    /// Each cell is the number of one of the distinct words.
    Words(Vec<i64>, FxHashMap<String, i64>),
}

impl RowSink for Columns {
    fn header(&mut self, columns: &[&str]) -> sim::Result<()> {
        self.0 = columns.iter().map(|&name| (name.into(), Column::Whole(Vec::new()))).collect();
        Ok(())
    }

    fn row(&mut self, cells: &[Cell]) -> sim::Result<()> {
        if crate::pool::is_stopped() {
            return Err(Error::Stopped);
        }
        Ok(self.0.iter_mut().zip(cells).try_for_each(|((_, column), cell)| column.push(cell))?)
    }
}

impl Column {
    fn push(&mut self, cell: &Cell) -> io::Result<()> {
        *self = match (&mut *self, cell) {
            (Self::Whole(numbers), &Cell::Whole(number)) => return push(numbers, number as i64),
            (Self::Whole(numbers), _) => Self::Real(numbers.iter().map(|&number| number as f64).collect()),
            (Self::Real(numbers), &Cell::Whole(number)) => return push(numbers, number as f64),
            (Self::Real(numbers), &Cell::Real(number)) => return push(numbers, number),
            (Self::Real(numbers), Cell::Empty) => return push(numbers, f64::NAN),
            (Self::Real(numbers), _) => {
                let mut words = Self::Words(Vec::new(), FxHashMap::default());
                let cell = |&number: &f64| if number.is_nan() { Cell::Empty } else { Cell::Real(number) };
                numbers.iter().try_for_each(|number| words.push(&cell(number)))?;
                words
            }
            (Self::Words(codes, words), _) => {
                let next = words.len() as i64;
                return push(codes, *words.entry(cell.to_string()).or_insert(next));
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
