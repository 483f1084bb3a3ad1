//! A row for each game.

use std::io::{self, Write};

use sim_engine::{Logged, log_line};

use crate::Cell;
use crate::model::GameEnd;

const BLOCK: usize = 1 << 16;

/// Streams a simulation's games as CSV.
pub struct Log<W: Write> {
    out: W,
    /// The lines that are not yet written.
    text: Vec<u8>,
}

impl<W: Write> Log<W> {
    /// Writes nothing until the first game.
    pub fn new(out: W) -> Self {
        Self { out, text: Vec::new() }
    }

    /// Games come in order, from 0.
    pub fn add(&mut self, game: u64, end: &GameEnd) -> io::Result<()> {
        if game == 0 {
            writeln!(self.text, "{}", columns(end).join(","))?;
        }
        end.log(|cells| log_line(&mut self.text, game, cells));
        if self.text.len() < BLOCK { Ok(()) } else { self.write_out() }
    }

    fn write_out(&mut self) -> io::Result<()> {
        let written = self.out.write_all(&self.text);
        self.text.clear();
        written
    }

    /// Writes out the last rows.
    pub fn finish(mut self) -> io::Result<()> {
        self.write_out()?;
        self.out.flush()
    }
}

impl<W: Write> Drop for Log<W> {
    fn drop(&mut self) {
        _ = self.write_out();
    }
}

pub(super) fn columns(end: &GameEnd) -> Vec<&'static str> {
    [&["game"], end.columns()].concat()
}

pub(super) fn row(game: u64, end: &GameEnd) -> Vec<Cell> {
    let cell = |cell: &Logged| match *cell {
        Logged::Number(number) => number.into(),
        Logged::Word(word) => word.into(),
        Logged::Empty => Cell::Empty,
    };
    end.log(|cells| [game.into()].into_iter().chain(cells.iter().map(cell)).collect())
}
