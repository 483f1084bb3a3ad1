//! A report as a list of blocks, which a terminal and a page each lay out in their own way.

use serde::Serialize;

/// One part of a report. No text in it has codes or markup.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(missing_docs, reason = "each variant's own line tells of its fields")]
pub enum Block {
    /// The game and what the report is about, with the rules.
    Heading { title: String, rules: String },
    /// Figures in columns.
    Table { caption: Option<String>, columns: Vec<Column>, rows: Vec<Vec<String>> },
    /// A few sentences.
    Paragraph { text: String },
    /// The same, in small print.
    Note { text: String },
    /// Paragraphs under a title.
    Section { title: String, paragraphs: Vec<String> },
    /// What the report shows, in plain words.
    Verdict { paragraphs: Vec<String> },
    /// Short lines under a title.
    List { title: String, items: Vec<Item> },
    /// A line for a shell, after the words that say what it is for.
    Command { purpose: String, line: String },
    /// The share of the games in each range of a value. A range with no share stands for some that are left out.
    Histogram { name: String, bars: Vec<(String, Option<f64>)> },
}

/// A column of a [`Block::Table`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Column {
    /// Its heading, which may be empty.
    pub name: String,
    /// Whether it holds words, which are set to the left, and not numbers.
    pub is_text: bool,
}

/// A line of a [`Block::List`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Item {
    /// The line.
    pub text: String,
    /// Any small print under it.
    pub detail: Option<String>,
}

impl From<String> for Item {
    fn from(text: String) -> Self {
        Self { text, detail: None }
    }
}

impl Block {
    pub(crate) fn paragraph(text: impl Into<String>) -> Self {
        Self::Paragraph { text: text.into() }
    }

    pub(crate) fn note(text: impl Into<String>) -> Self {
        Self::Note { text: text.into() }
    }

    pub(crate) fn command(purpose: impl Into<String>, line: impl ToString) -> Self {
        Self::Command { purpose: purpose.into(), line: line.to_string() }
    }

    /// A heading that starts with `<` is that of a column of words. A column with nothing in it is left out.
    pub(crate) fn table(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self::of_cells(&header.iter().map(AsRef::as_ref).collect::<Vec<_>>(), rows.into_iter().collect())
    }

    fn of_cells(header: &[&str], rows: Vec<Vec<String>>) -> Self {
        let used: Vec<usize> = (0..header.len()).filter(|&it| rows.iter().any(|row| !row[it].is_empty())).collect();
        let column = |name: &str| Column { name: name.trim_start_matches('<').into(), is_text: name.starts_with('<') };
        Self::Table {
            caption: None,
            columns: used.iter().map(|&it| column(header[it])).collect(),
            rows: rows.iter().map(|row| used.iter().map(|&it| row[it].clone()).collect()).collect(),
        }
    }

    pub(crate) fn captioned(mut self, words: String) -> Self {
        if let Self::Table { caption, .. } = &mut self {
            *caption = Some(words);
        }
        self
    }
}

/// A vector of the blocks that are given, each alone, as an option or in a vector.
macro_rules! blocks {
    ($($part:expr),* $(,)?) => {{
        let mut all: Vec<$crate::model::Block> = Vec::new();
        $(all.extend($part);)*
        all
    }};
}

pub(crate) use blocks;

impl IntoIterator for Block {
    type Item = Self;
    type IntoIter = std::iter::Once<Self>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}
