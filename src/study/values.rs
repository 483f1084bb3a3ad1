//! The tables behind an exact answer, as CSV: the value of every position, and the length of a game.

use std::io::{self, Write};

use crate::jeopardy::{self, Moment, Prospect};
use crate::load::Loader;
use crate::tiles::{self, Aim};
use crate::{Distribution, Error, Measure, Result, Task};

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

/// The chance to win after each choice, or for one player the turns still to come, this one included.
pub fn of_jeopardy(rules: &jeopardy::Rules, loader: &Loader, out: impl Write) -> Result<()> {
    if rules.players() > 2 {
        return Err(Error::Setting(format!("values are known for `players` 1 or 2, not {}", rules.players())));
    }
    let (solution, opening) = (loader.jeopardy_solution(rules)?, Moment::opening(rules));
    let parts =
        [("dice", opening.dice.is_some()), ("strikes", opening.strikes.is_some()), ("reply", opening.reply.is_some())];
    let parts = parts.into_iter().filter_map(|(name, matters)| matters.then_some(name));
    let mut csv = with_header(["score", "opponent", "total"].into_iter().chain(parts).chain(["roll", "hold"]), out)?;
    loader.watcher.begin(Task::Working("Writing the values"));
    solution.prospects(loader.watcher, |Prospect { moment, roll, hold }| {
        let Moment { score, opponent, total, dice, strikes, reply } = moment;
        let parts = (dice.as_slice(), strikes.as_slice(), reply.as_slice());
        Ok(csv.serialize((score, opponent, total, parts, roll, hold)).map_err(io::Error::from)?)
    })?;
    Ok(csv.flush()?)
}

/// There is a row for every length from 1, even one that no game has.
pub fn lengths(lengths: &Distribution<f64>, out: impl Write) -> Result<()> {
    let longest = lengths.iter().next_back().map_or(0, |(turns, _)| turns);
    write(&["turns", "exact"], (1..=longest).map(|turns| Ok((turns, lengths.weight(turns)))), out)
}

fn write(header: &[&str], rows: impl Iterator<Item = Result<impl serde::Serialize>>, out: impl Write) -> Result<()> {
    let mut csv = with_header(header.iter().copied(), out)?;
    for row in rows {
        csv.serialize(row?).map_err(io::Error::from)?;
    }
    Ok(csv.flush()?)
}

fn with_header<'a, W: Write>(header: impl Iterator<Item = &'a str>, out: W) -> io::Result<csv::Writer<W>> {
    let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    csv.write_record(header)?;
    Ok(csv)
}
