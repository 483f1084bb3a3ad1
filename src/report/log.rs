//! A row for each game.

use std::io::{self, BufWriter, Write};

use super::Cell;
use super::table::cells;
use crate::jeopardy::{Outcome, Seat};
use crate::study::Played;

/// Streams the games of [`PreparedSimulation::play_each`](crate::study::PreparedSimulation::play_each) as CSV.
pub struct Log<W: Write>(BufWriter<W>);

impl<W: Write> Log<W> {
    /// Writes nothing until the first game.
    pub fn new(out: W) -> Self {
        Self(BufWriter::with_capacity(1 << 16, out))
    }

    /// Games come in order, from 0.
    pub fn add(&mut self, game: u64, end: &Played) -> io::Result<()> {
        if game == 0 {
            writeln!(self.0, "{}", columns(end).join(","))?;
        }
        // No cell needs quotes, and building `cells` for each of millions of games would take longer than playing them.
        self.number(game, b",")?;
        let (outcome, has_opponent) = match end {
            Played::Tiles(score) => return self.number(*score, b"\n"),
            Played::Jeopardy(outcome) => (outcome, true),
            Played::Solitaire(outcome) => (outcome, false),
        };
        let (score, result, first, turns) = of_outcome(outcome);
        self.number(score, b",")?;
        [result, ",", first, ","].into_iter().try_for_each(|text| self.0.write_all(text.as_bytes()))?;
        self.number(turns, b",")?;
        if has_opponent { self.number(outcome.scores[1], b"\n") } else { self.0.write_all(b"\n") }
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer, after: &[u8; 1]) -> io::Result<()> {
        self.0.write_all(itoa::Buffer::new().format(number).as_bytes())?;
        self.0.write_all(after)
    }

    /// Writes out the last rows.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(super) fn columns(end: &Played) -> &'static [&'static str] {
    match end {
        Played::Tiles(_) => &["game", "score"],
        Played::Jeopardy(_) | Played::Solitaire(_) => &["game", "score", "result", "first", "turns", "opponent_score"],
    }
}

pub(super) fn row(game: u64, end: &Played) -> Vec<Cell> {
    match end {
        Played::Tiles(score) => cells![game, *score].into(),
        Played::Jeopardy(outcome) | Played::Solitaire(outcome) => {
            let (score, result, first, turns) = of_outcome(outcome);
            let opponent_score = matches!(end, Played::Jeopardy(_)).then_some(outcome.scores[1]);
            cells![game, score, result, first, turns, opponent_score].into()
        }
    }
}

fn of_outcome(outcome: &Outcome) -> (i32, &'static str, &'static str, u32) {
    let result = match outcome.winner {
        Some(Seat::Player) => "won",
        Some(Seat::Opponent) => "lost",
        None => "unfinished",
    };
    (outcome.scores[0], result, outcome.first.name(), outcome.turns)
}
