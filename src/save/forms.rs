//! The files that each result can give.

use std::io::Write;
use std::path::Path;

use crate::report::{Picture, Report};
use crate::study::{Appendix, Balanced, FoundCard, Ranking, Reviewed, Solved, Summary, Swept};
use crate::words::printable;
use crate::{Fault, Key, Notice, Watcher, message};

/// One of a result's files. They are written in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Form {
    /// A row for each game of a simulation.
    Log,
    /// A picture of a simulation's estimate as the games add up.
    Convergence,
    /// [`Appendix::Policy`].
    Policy,
    /// [`Appendix::Values`].
    Values,
    /// [`Appendix::Lengths`].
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

impl Form {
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

    pub(super) fn is_picture(self) -> bool {
        matches!(self, Self::Convergence | Self::Plot | Self::Leaderboard)
    }
}

/// A result that can be saved.
pub trait Savable {
    /// Writes one of its files, but for the log.
    fn write(&self, form: Form, out: &mut dyn Write, watcher: &dyn Watcher) -> Result<(), Fault>;

    /// Whether it was cut short.
    fn is_partial(&self) -> bool {
        false
    }
}

/// The files that every result has.
fn write_common(result: &(impl Report + Picture), form: Form, out: &mut dyn Write) -> Result<(), Fault> {
    match form {
        Form::Csv => Ok(result.rows().write_csv(out)?),
        Form::Plot => Ok(out.write_all(result.svg()?.as_bytes())?),
        _ => Err(Fault::setting(message!("this result has no ", form.key()))),
    }
}

fn is_interrupted(notices: &[Notice]) -> bool {
    notices.iter().any(|notice| matches!(notice, Notice::Interrupted { .. }))
}

impl Savable for Summary {
    fn write(&self, form: Form, out: &mut dyn Write, _: &dyn Watcher) -> Result<(), Fault> {
        match form {
            Form::Convergence => Ok(out.write_all(self.convergence_svg()?.as_bytes())?),
            _ => write_common(self, form, out),
        }
    }

    fn is_partial(&self) -> bool {
        is_interrupted(&self.notices)
    }
}

impl Savable for Solved {
    fn write(&self, form: Form, out: &mut dyn Write, watcher: &dyn Watcher) -> Result<(), Fault> {
        match form {
            Form::Policy => self.write_table(Appendix::Policy, out, watcher),
            Form::Values => self.write_table(Appendix::Values, out, watcher),
            Form::Lengths => self.write_table(Appendix::Lengths, out, watcher),
            _ => write_common(self, form, out),
        }
    }
}

impl Savable for Ranking {
    fn write(&self, form: Form, out: &mut dyn Write, _: &dyn Watcher) -> Result<(), Fault> {
        match form {
            Form::Standings => Ok(self.standings().write_csv(out)?),
            Form::Leaderboard => Ok(out.write_all(self.leaderboard_svg()?.as_bytes())?),
            _ => write_common(self, form, out),
        }
    }

    fn is_partial(&self) -> bool {
        is_interrupted(&self.notices)
    }
}

impl Savable for Reviewed {
    fn write(&self, form: Form, out: &mut dyn Write, _: &dyn Watcher) -> Result<(), Fault> {
        write_common(self, form, out)
    }
}

impl Savable for Balanced {
    fn write(&self, form: Form, out: &mut dyn Write, _: &dyn Watcher) -> Result<(), Fault> {
        write_common(self, form, out)
    }
}

impl Savable for Swept {
    fn write(&self, form: Form, out: &mut dyn Write, _: &dyn Watcher) -> Result<(), Fault> {
        write_common(self, form, out)
    }

    fn is_partial(&self) -> bool {
        self.is_partial || is_interrupted(&self.notices)
    }
}

impl Savable for FoundCard {
    fn write(&self, form: Form, out: &mut dyn Write, _: &dyn Watcher) -> Result<(), Fault> {
        match form {
            Form::Script => Ok(out.write_all(self.script().as_bytes())?),
            _ => write_common(self, form, out),
        }
    }
}
