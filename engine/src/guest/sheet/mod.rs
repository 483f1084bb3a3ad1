//! Reading a table as people, spreadsheets and programs really save one. Nothing here knows a game.

mod columns;
mod header;
mod split;
mod text;

use std::borrow::Cow;
use std::collections::HashMap;

use csv::StringRecord;

pub use self::columns::Columns;
pub(crate) use self::columns::Role;
pub(crate) use self::header::{Column, Header, Miss, describe};
use self::split::Separator;
use self::text::unquote;
pub(crate) use self::text::{could_be_thousands, heading, is_void, real_number, truth, whole_number};
pub use self::text::{decode, excerpt};
use crate::{Error, Result};

/// How far down the header may be, under titles and notes.
const HEADER_SEARCH: usize = 100;

/// How a family has understood a header.
pub(crate) struct Found<L> {
    pub layout: L,
    /// The columns that it reads.
    pub places: Vec<usize>,
    /// Whether there is no header, and the row is the first of the data.
    pub is_data: bool,
}

/// A table whose header has been found.
pub(crate) struct Sheet<'a> {
    text: Cow<'a, str>,
    separator: Separator,
    /// Empty where there is none.
    header: Vec<String>,
    width: usize,
    first_line: u64,
    places: Vec<usize>,
}

/// One row of data.
pub(crate) struct Row<'a> {
    pub line: u64,
    record: &'a StringRecord,
}

/// What a table lacks.
#[derive(Clone, Copy, Debug)]
pub struct Holes {
    /// The positions that play can reach, and that have no row.
    pub missing: usize,
    /// Their share of the choices in some trial games.
    pub share: f64,
}

impl Holes {
    pub(crate) const GAMES: u64 = 4000;

    pub(crate) fn new(missing: usize, in_holes: u64, choices: u64) -> Self {
        Self { missing, share: in_holes as f64 / choices.max(1) as f64 }
    }
}

/// What a table answers where it has no row.
#[derive(Debug, thiserror::Error)]
#[error("the table has no row for a position that play can reach")]
pub struct NoRow;

impl<'a> Sheet<'a> {
    /// Tries each separator on each of the first rows, until `recognise` knows one for a header.
    pub fn open<L>(
        bytes: &'a [u8],
        columns: &Columns,
        recognise: impl Fn(&Header) -> Result<Found<L>, Miss>,
    ) -> Result<(Self, L)> {
        let mut text = decode(bytes);
        // With one kind of line ending, the reader's count of lines is the editor's.
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        let mut nearest = (None, recognise(&Header { cells: &[], next: &[], columns }).err());
        for separator in Separator::ALL {
            let cells = |(line, record): (u64, StringRecord)| {
                (line, record.iter().map(|cell| unquote(cell).to_owned()).collect())
            };
            let mut top: Vec<(u64, Vec<String>)> =
                separator.rows(&text, columns.width()).take(HEADER_SEARCH + 1).map(cells).collect();
            top.retain(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
            for (place, (line, cells)) in top.iter().enumerate() {
                let next = top.get(place + 1).map_or(&[][..], |(_, next)| next);
                match recognise(&Header { cells, next, columns }) {
                    Ok(Found { layout, places, is_data }) => {
                        let (header, first_line) =
                            if is_data { (Vec::new(), *line) } else { (cells.clone(), line + 1) };
                        let width = cells.len().max(places.iter().max().map_or(0, |last| last + 1));
                        return Ok((Self { text, separator, header, width, first_line, places }, layout));
                    }
                    Err(miss) if nearest.1.as_ref().is_none_or(|nearest| miss.nearness > nearest.nearness) => {
                        nearest = (Some(*line), Some(miss));
                    }
                    Err(_) => {}
                }
            }
        }
        Err(Error::Text { line: nearest.0, reason: nearest.1.map(|miss| miss.reason).unwrap_or_default() })
    }

    /// Calls `each` for every row of data. Where the sheet says which game and rules it was made
    /// for, they must be `game` and `rules`.
    pub fn read(&self, (game, rules): (&str, &str), mut each: impl FnMut(&Row) -> Result<(), String>) -> Result<()> {
        let [game_place, rules_place] = ["game", "rules"].map(|name| self.place_of(name));
        let (made_for_places, mut checked) = ([game_place?, rules_place?], [String::new(), String::new()]);
        for (line, record) in self.separator.rows(&self.text, self.width).filter(|&(line, _)| line >= self.first_line) {
            let row = Row { line, record: &record };
            if self.places.iter().all(|&place| row.at(place).is_empty()) || self.is_header_again(&row) {
                continue;
            }
            let made_for = made_for_places.map(|place| place.map_or("", |place| row.at(place)));
            if made_for != checked {
                check_rules(made_for, game, rules).map_err(|reason| Error::Text { line: Some(line), reason })?;
                checked = made_for.map(str::to_owned);
            }
            match each(&row) {
                Err(reason) if !row.is_decoration() => return Err(Error::Text { line: Some(line), reason }),
                _ => {}
            }
        }
        Ok(())
    }

    fn place_of(&self, name: &str) -> Result<Option<usize>> {
        let mut places = (0..self.header.len())
            .filter(|place| heading(&self.header[*place]) == name && !self.places.contains(place));
        match (places.next(), places.next()) {
            (place, None) => Ok(place),
            _ => {
                Err(Error::Text { line: Some(self.first_line - 1), reason: format!("two columns are called `{name}`") })
            }
        }
    }

    fn is_header_again(&self, row: &Row) -> bool {
        self.places.iter().all(|&place| {
            let (cell, title) = (row.at(place), self.header.get(place).map_or("?", String::as_str));
            cell == title || !cell.starts_with(|first: char| first.is_ascii_digit()) && heading(cell) == heading(title)
        }) && !self.header.is_empty()
    }
}

fn check_rules([made_for_game, made_for_rules]: [&str; 2], game: &str, rules: &str) -> Result<(), String> {
    let settings = |rules: &str| -> HashMap<String, String> {
        let pairs = rules.split_whitespace().map(|setting| setting.split_once('=').unwrap_or((setting, "")));
        pairs.map(|(flag, value)| (flag.to_lowercase(), value.to_lowercase())).collect()
    };
    if !made_for_game.is_empty() && heading(made_for_game) != heading(game) {
        Err(format!("the table was made for {}, not {game}", excerpt(made_for_game)))
    } else if !made_for_rules.is_empty() && settings(made_for_rules) != settings(rules) {
        Err(format!("the table was made for other rules: {}, not `{rules}`", excerpt(made_for_rules)))
    } else {
        Ok(())
    }
}

impl Row<'_> {
    /// The cell, or nothing if the row lacks it.
    pub fn at(&self, place: usize) -> &str {
        self.record.get(place).map_or("", unquote)
    }

    pub fn text(&self, column: &Column) -> &str {
        self.at(column.place)
    }

    pub fn number(&self, column: &Column) -> Result<i32, String> {
        whole_number(self.text(column)).ok_or_else(|| self.wrong(column, "a plain whole number"))
    }

    /// Says that a cell is not what its column should hold.
    pub fn wrong(&self, column: &Column, wanted: &str) -> String {
        format!("{} must be {wanted}, not {}", column.name, excerpt(self.text(column)))
    }

    /// A comment, or a ruled line.
    pub fn is_decoration(&self) -> bool {
        let text = self.record.as_slice().trim();
        self.at(0) == "#" || text.starts_with("# ") || text.chars().all(|letter| "-=+:|` ".contains(letter))
    }
}

/// Says how many rows were of no use, if any were.
pub(crate) fn passed_over(rows: usize) -> String {
    match rows {
        0 => String::new(),
        1 => "; 1 row offers no choice or cannot arise".into(),
        _ => format!("; {rows} rows offer no choice or cannot arise"),
    }
}
