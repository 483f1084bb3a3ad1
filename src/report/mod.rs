//! A study's result as text, JSON, CSV or a picture. Nothing here prints or opens a file.
//!
//! Every result is a [`Report`], and implements serde's `Serialize` with the keys of the command's `--json`.

mod balance;
mod bins;
mod blocks;
mod card;
mod command;
mod json;
mod log;
mod review;
mod rows;
mod scores;
#[cfg(feature = "plot")]
pub(crate) mod svg;
mod sweep;
mod table;
pub mod text;

pub(crate) use bins::Binning;
pub(crate) use blocks::blocks;
pub use blocks::{Block, Column, Item};
pub(crate) use card::{Face, Print};
pub use command::{argument, flag};
pub(crate) use json::keys;
pub use json::render as json_with_output;
pub use log::Log;
#[cfg(feature = "plot")]
pub(crate) use svg::Bearing;
#[cfg(feature = "plot")]
pub use svg::{Paper, Picture};
pub use table::{Cell, Rows};
pub(crate) use table::{cells, headed_csv, write_records};

use crate::Notice;
use crate::study::{Advice, Balanced, FoundCard, Ranking, Replayed, Reviewed, Solved, Summary, Swept};

/// The forms that every result has.
pub trait Report: serde::Serialize {
    /// What the command prints on a terminal, with codes for bold and colour.
    fn styled(&self) -> String;

    /// The rows of its CSV.
    fn rows(&self) -> Rows;

    /// Its warnings and notes, which none of the other forms includes.
    fn notices(&self) -> &[Notice];

    /// The same words and tables as data, for a front end to lay out.
    fn blocks(&self) -> Vec<Block> {
        self.text().lines().map(Block::paragraph).collect()
    }

    /// What the command prints, as plain text.
    fn text(&self) -> String {
        text::unstyled(&self.styled())
    }

    /// What the command prints under `--json`.
    fn json(&self) -> String {
        json::render(self, None)
    }
}

impl Report for Solved {
    fn styled(&self) -> String {
        text::styled(&self.blocks())
    }

    fn blocks(&self) -> Vec<Block> {
        text::solved(self)
    }

    fn rows(&self) -> Rows {
        self.whole(&()).unwrap_or(&self.summary).rows()
    }

    fn notices(&self) -> &[Notice] {
        &self.summary.notices
    }
}

/// Implements [`Report`] for results that keep their own `notices`, from a function for each form.
macro_rules! reports {
    ($($result:ty: $text:path, $rows:path;)*) => {$(
        impl Report for $result {
            fn styled(&self) -> String {
                text::styled(&self.blocks())
            }

            fn blocks(&self) -> Vec<Block> {
                $text(self)
            }

            fn rows(&self) -> Rows {
                $rows(self)
            }

            fn notices(&self) -> &[Notice] {
                &self.notices
            }
        }
    )*};
}

reports! {
    Summary: text::summary, rows::summary;
    Ranking: text::ranking, rows::ranking;
    Reviewed: text::reviewed, rows::reviewed;
    Swept: text::swept, rows::swept;
    Balanced: text::balanced, rows::balanced;
    FoundCard: text::card, rows::card;
    Advice: text::advice, rows::advice;
}

impl Report for Replayed {
    fn styled(&self) -> String {
        let mut story = Vec::new();
        // The game has been played once without fault, and a vector takes every write.
        _ = self.write_story(&mut story);
        String::from_utf8_lossy(&story).trim_end().into()
    }

    fn rows(&self) -> Rows {
        let mut rows = Rows::new(log::columns(&self.end));
        rows.push(log::row(self.number, &self.end));
        rows
    }

    fn notices(&self) -> &[Notice] {
        &self.notices
    }
}

impl Summary {
    /// Its main figure, in plain words.
    pub fn verdict(&self) -> String {
        text::summary_verdict(self)
    }
}

impl Reviewed {
    /// What the strategy loses, and mostly why, in plain words.
    pub fn verdict(&self) -> String {
        text::review_verdict(self)
    }
}

impl FoundCard {
    /// What the card is worth, in plain words.
    pub fn verdict(&self) -> String {
        card::worth(self).join(" ")
    }
}

impl Balanced {
    /// What the figures show, in plain words.
    pub fn verdict(&self) -> String {
        balance::reading(self).join(" ")
    }
}

impl Ranking {
    /// A row for each entry, skipped ones too, with its rank, its result, and any error or finding.
    pub fn standings(&self) -> Rows {
        rows::standings(self)
    }

    /// What the comparison shows, in plain words.
    pub fn verdict(&self) -> String {
        // Scripts read this, and find its strategies among the rows by their whole labels.
        let mut labelled = self.clone();
        labelled.rows.iter_mut().for_each(|row| row.entry.name = row.entry.label.clone());
        text::verdict(&labelled).join(" ")
    }
}

impl Swept {
    /// What the sweep shows, in plain words.
    pub fn verdict(&self) -> String {
        text::sweep_verdict(self).join(" ")
    }
}
