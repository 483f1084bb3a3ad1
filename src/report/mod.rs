//! A study's result as text, JSON, CSV or a picture. Nothing here prints or opens a file.
//!
//! Every result is a [`Report`], and implements serde's `Serialize` with the keys of the command's `--json`.

mod balance;
mod bins;
mod card;
mod json;
pub(crate) mod log;
pub(crate) mod output;
mod results;
mod review;
mod rows;
mod scores;
pub(crate) mod shell;
#[cfg(feature = "plot")]
pub(crate) mod svg;
mod sweep;
pub(crate) mod text;

use std::any::Any;
use std::io::Write;

use self::json::Json;
use self::output::Output;
#[cfg(feature = "plot")]
pub use self::svg::Picture;
pub use crate::model::Rows;
use crate::model::{Block, Colours, Sampling};
use crate::{Notice, Result, RowSink, Watcher};
pub use sim_engine::Cell;

/// The forms that every result has.
pub trait Report: Json + Any + Send + Sync {
    /// What the command prints.
    fn text(&self) -> String {
        in_memory(|out| self.write_text(out, Colours::NONE))
    }

    /// What the command prints under `--json`.
    fn json(&self) -> String {
        in_memory(|out| self.write_json(out, None))
    }

    /// What it shows, in a few plain sentences.
    fn verdict(&self) -> String;

    /// The rows of its CSV.
    fn rows(&self) -> Rows;

    /// Its warnings and notes, which none of the other forms includes.
    fn notices(&self) -> &[Notice];

    /// Itself, if it can be drawn.
    #[cfg(feature = "plot")]
    fn picture(&self) -> Option<&dyn Picture> {
        None
    }

    // The rest is for our own front ends.

    /// Its words and tables as data, for a front end to lay out.
    #[doc(hidden)]
    fn blocks(&self) -> Vec<Block>;

    /// Streams its text, which may be too long to hold.
    #[doc(hidden)]
    fn write_text(&self, out: &mut dyn Write, colours: Colours) -> Result<()> {
        Ok(writeln!(out, "{}", text::laid_out(&self.blocks(), colours))?)
    }

    /// Streams one of the tables that it has beside its rows.
    #[doc(hidden)]
    fn write_table(&self, table: Output, _out: &mut dyn RowSink, _watcher: &dyn Watcher) -> Result<()> {
        Err(table.missing())
    }

    /// A Rhai script that plays as it says.
    #[doc(hidden)]
    fn script(&self) -> Option<String> {
        None
    }

    /// Whether its rows and its picture need no more work.
    #[doc(hidden)]
    fn is_complete(&self) -> bool {
        true
    }

    /// Does any long work that its rows or its picture still need.
    #[doc(hidden)]
    fn complete(&self, _watcher: &dyn Watcher) -> Result<()> {
        Ok(())
    }

    /// The games that it consists of, if it is a run of games.
    #[doc(hidden)]
    fn sampling(&self) -> Option<Sampling> {
        None
    }

    /// A name for its CSV that no other result shares, if that is saved unasked.
    #[doc(hidden)]
    fn file_name(&self) -> Option<String> {
        None
    }
}

fn in_memory(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> String {
    let mut text = Vec::new();
    // A vector takes every write, and a game that is told has been played once without fault.
    _ = write(&mut text);
    String::from_utf8_lossy(&text).trim_end().into()
}
