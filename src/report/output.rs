//! The files that each result can give.

use std::io::Write;
use std::path::Path;

use sim_engine::write_csv;

use crate::report::Report;
use crate::words::printable;
use crate::{Error, Key, Notice, Result, Watcher, message};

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

    /// A warning, if `path` has the ending of another kind of file.
    pub fn doubt(self, path: &Path) -> Option<Notice> {
        let ending = path.extension()?.to_string_lossy().to_ascii_lowercase();
        let (own, holds) = match self {
            _ if self.is_picture() => return None,
            Self::Script => ("rhai", "a Rhai script"),
            _ => ("csv", "CSV"),
        };
        let remedy = match ending.as_str() {
            "json" | "jsonl" => message!("; for JSON, redirect what ", Key::Option("json"), " prints"),
            "svg" | "png" | "pdf" | "jpg" => message!("; ", Key::Option("plot"), " draws a picture"),
            "xlsx" | "xls" | "ods" | "tsv" => message!(", which any spreadsheet opens"),
            "csv" | "rhai" | "py" | "toml" | "yaml" | "html" | "md" | "parquet" | "gz" | "zip" if ending != own => {
                message!()
            }
            _ => return None,
        };
        let name = printable(&path.with_extension(own).to_string_lossy());
        Some(Notice::Caution(message!(
            self.key(),
            " writes {holds} whatever the file is called, so name it {name}",
            remedy
        )))
    }

    /// Whether it is drawn as SVG.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Convergence | Self::Plot | Self::Leaderboard)
    }

    /// Writes it, unless it is the log, which is written as the games are played.
    pub fn write(self, report: &dyn Report, out: &mut dyn Write, watcher: &dyn Watcher) -> Result<()> {
        let text = match self {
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
