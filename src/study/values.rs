//! The tables behind an exact answer, as CSV: the value of every position, and the length of a game.

use std::io::{self, Write};

use crate::load::Loader;
use crate::tiles::{self, Aim};
use crate::{Distribution, Measure, Result};

/// Each figure is that of the play which is best for it.
pub fn of_tiles(rules: &tiles::Rules, loader: &Loader, out: impl Write) -> Result<()> {
    let (lowest, surest) = (loader.tile_solution(rules, Aim::Mean)?, loader.tile_solution(rules, Aim::Clear)?);
    let row = |open| {
        Ok((
            tiles::Tiles::to_string(&open),
            lowest.value(open)?[&Measure::MeanScore],
            surest.value(open)?[&Measure::ClearRate],
        ))
    };
    write(&["open", Measure::MeanScore.key(), Measure::ClearRate.key()], rules.positions().map(row), out)
}

/// There is a row for every length from 1, even one that no game has.
pub fn lengths(lengths: &Distribution<f64>, out: impl Write) -> Result<()> {
    let longest = lengths.iter().next_back().map_or(0, |(turns, _)| turns);
    write(&["turns", "exact"], (1..=longest).map(|turns| Ok((turns, lengths.weight(turns)))), out)
}

fn write(header: &[&str], rows: impl Iterator<Item = Result<impl serde::Serialize>>, out: impl Write) -> Result<()> {
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    csv.write_record(header).map_err(io::Error::from)?;
    for row in rows {
        csv.serialize(row?).map_err(io::Error::from)?;
    }
    Ok(csv.flush()?)
}
