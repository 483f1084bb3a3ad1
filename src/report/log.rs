//! A row for each game.

use std::io::{self, BufWriter, Write};

use sim_engine::{Logged, log_line};

use super::Cell;
use crate::study::Played;

/// Streams the games of [`PreparedSimulation::play_each`](crate::study::PreparedSimulation::play_each) as CSV.
pub struct Log<W: Write> {
    out: BufWriter<W>,
    line: Vec<u8>,
}

impl<W: Write> Log<W> {
    /// Writes nothing until the first game.
    pub fn new(out: W) -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, out), line: Vec::new() }
    }

    /// Games come in order, from 0.
    pub fn add(&mut self, game: u64, end: &Played) -> io::Result<()> {
        if game == 0 {
            writeln!(self.out, "{}", columns(end).join(","))?;
        }
        self.line.clear();
        end.log(|cells| log_line(&mut self.line, game, cells));
        self.out.write_all(&self.line)
    }

    /// Writes out the last rows.
    pub fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub(super) fn columns(end: &Played) -> Vec<&'static str> {
    [&["game"], end.columns()].concat()
}

pub(super) fn row(game: u64, end: &Played) -> Vec<Cell> {
    let cell = |cell: &Logged| match *cell {
        Logged::Number(number) => number.into(),
        Logged::Word(word) => word.into(),
        Logged::Empty => Cell::Empty,
    };
    end.log(|cells| [game.into()].into_iter().chain(cells.iter().map(cell)).collect())
}
