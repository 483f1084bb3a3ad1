//! The files that each result can give.

use std::io::Write;
use std::path::Path;

use sim_engine::write_csv;

use crate::load::ending;
use crate::report::Report;
use crate::words::printable;
use crate::{Error, Key, Result, Watcher, message};

/// The endings that say what a file holds.
const FORMATS: &str = "7z arrow bmp bz2 csv db doc docx feather gif gz h5 htm html ipynb jpeg jpg js json jsonl md ndjson npy npz \
    numbers ods parquet pdf pickle pkl png py r rds rhai rs sqlite svg tar tex tgz toml tsv webp xls xlsx xml xz yaml yml zip zst";

fn is_json(path: &Path) -> bool {
    ending(path) == "json"
}

/// One of a result's files. They are written in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Output {
    /// A row for each game of a simulation.
    Log,
    /// A picture of a simulation's estimate as the games add up.
    Convergence,
    /// A strategy's choice in every position.
    Policy,
    /// The value of every position.
    Values,
    /// The chance of each length of game.
    Lengths,
    /// A card as a Rhai script.
    Script,
    /// Any result's rows.
    Csv,
    /// Its picture.
    Plot,
    /// A row for each entry of a comparison.
    Standings,
    /// A plain picture of their ranks.
    Leaderboard,
}

impl Output {
    /// The option that asks for it.
    pub fn key(self) -> Key {
        Key::Option(match self {
            Self::Log => "log",
            Self::Convergence => "convergence",
            Self::Policy => "policy",
            Self::Values => "values",
            Self::Lengths => "lengths",
            Self::Script => "script",
            Self::Csv => "output",
            Self::Plot => "plot",
            Self::Standings => "standings",
            Self::Leaderboard => "leaderboard",
        })
    }

    /// What stands for its path in the help.
    pub(crate) fn placeholder(self) -> &'static str {
        match self {
            Self::Csv | Self::Log => "FILE",
            Self::Script => "FILE.rhai",
            _ if self.is_picture() => "FILE.svg",
            _ => "FILE.csv",
        }
    }

    /// Refuses a name that promises another format.
    pub fn check_name(self, path: &Path) -> Result<()> {
        let (own, does) = match self {
            _ if self.is_picture() => ("svg", "draws SVG"),
            Self::Script => ("rhai", "writes a Rhai script"),
            Self::Csv if is_json(path) => return Ok(()),
            Self::Csv => ("csv", "writes CSV or JSON"),
            _ => ("csv", "writes CSV"),
        };
        let ending = ending(path);
        let is_a_promise = FORMATS.split(' ').any(|format| format == ending) || self.is_picture() && !ending.is_empty();
        if is_a_promise && ending != own {
            let name = printable(&path.with_extension(own).to_string_lossy());
            return Err(Error::setting(message!(self.key(), " {does}, so name it {name}")));
        }
        Ok(())
    }

    /// Whether it is drawn as SVG.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Convergence | Self::Plot | Self::Leaderboard)
    }

    /// Writes it for this path, unless it is the log, which is written as the games are played.
    pub fn write(self, report: &dyn Report, path: &Path, out: &mut dyn Write, watcher: &dyn Watcher) -> Result<()> {
        let text = match self {
            Self::Csv if is_json(path) => return report.write_json(out, None),
            Self::Csv => return Ok(report.rows().write_csv(out)?),
            Self::Script => report.script(),
            #[cfg(feature = "plot")]
            _ if self.is_picture() => report.picture().map(|it| it.draw(self, super::svg::Layout::Wide)).transpose()?,
            _ => return write_csv(out, &|csv| report.write_table(self, csv, watcher)),
        };
        Ok(out.write_all(text.ok_or_else(|| self.missing())?.as_bytes())?)
    }

    pub(super) fn missing(self) -> Error {
        Error::setting(message!("this result has no ", self.key()))
    }
}
