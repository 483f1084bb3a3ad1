//! A row for each game.

use std::io::{self, BufWriter, Write};

use super::Cell;
use crate::study::Played;

/// Streams the games of [`PreparedSimulation::play_each`](crate::study::PreparedSimulation::play_each) as CSV.
pub struct Log<W: Write> {
    out: BufWriter<W>,
    line: Vec<u8>,
}

/// A cell of a log. None needs quotes.
pub(crate) enum Logged {
    Number(i64),
    Word(&'static str),
    Empty,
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
        let line = &mut self.line;
        line.clear();
        line.extend_from_slice(itoa::Buffer::new().format(game).as_bytes());
        end.log(&mut |cell| {
            line.push(b',');
            match cell {
                Logged::Number(number) => line.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
                Logged::Word(word) => line.extend_from_slice(word.as_bytes()),
                Logged::Empty => {}
            }
        });
        line.push(b'\n');
        self.out.write_all(line)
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
    let mut row = vec![game.into()];
    end.log(&mut |cell| {
        row.push(match cell {
            Logged::Number(number) => number.into(),
            Logged::Word(word) => word.into(),
            Logged::Empty => Cell::Empty,
        })
    });
    row
}
