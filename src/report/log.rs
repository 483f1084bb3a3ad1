//! A row for each game.

use std::io::{self, Write};

use super::Cell;
use super::table::cells;
use crate::jeopardy::{Outcome, Seat};
use crate::study::Played;

/// Streams the games of [`PreparedSimulation::play_each`](crate::study::PreparedSimulation::play_each) as CSV.
pub struct Log<W: Write>(csv::Writer<W>);

impl<W: Write> Log<W> {
    /// Writes nothing until the first game.
    pub fn new(out: W) -> Self {
        Self(csv::WriterBuilder::new().has_headers(false).buffer_capacity(1 << 16).from_writer(out))
    }

    /// Games come in order, from 0.
    pub fn add(&mut self, game: u64, end: &Played) -> io::Result<()> {
        if game == 0 {
            self.0.write_record(columns(end))?;
        }
        // Building `cells` for each of millions of games would take longer than playing them.
        let written = match end {
            Played::Tiles(score) => self.0.serialize((game, score)),
            Played::Jeopardy(outcome) => self.0.serialize((game, of_outcome(outcome), outcome.scores[1])),
            Played::Solitaire(outcome) => self.0.serialize((game, of_outcome(outcome), "")),
        };
        // The caller tells a reader that has left from a full disk by the error's kind.
        written.map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(why) => why,
            other => io::Error::other(format!("{other:?}")),
        })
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
