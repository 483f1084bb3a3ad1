//! Reading a table as people, spreadsheets and programs really save one. Nothing here knows a game.

mod columns;
mod header;
mod refusal;
mod shape;
mod split;
mod text;

use std::borrow::Cow;
use std::collections::HashMap;

use csv::StringRecord;

pub use self::columns::Columns;
pub(crate) use self::columns::{COLUMNS, Role};
pub(crate) use self::header::{Column, Header, Miss, describe};
pub(crate) use self::refusal::{Proposal, Refusal};
use self::shape::{Shape, has_row_labels};
use self::split::Separator;
use self::text::unquote;
pub(crate) use self::text::{could_be_thousands, is_void, real_number, truth, whole_number};
pub use self::text::{decode, excerpt, not_text};
pub(crate) use super::vocabulary::plain_name;
use crate::Message;

/// How far down the header may be, under titles and notes.
const HEADER_SEARCH: usize = 100;
/// The shape of a table is judged by this many rows.
const SAMPLE: usize = 100;

/// How a family has understood a header.
pub(crate) struct Found<L> {
    pub layout: L,
    pub places: Places,
}

/// The columns that a layout reads.
pub(crate) struct Places {
    /// Those that give a position.
    pub position: Vec<usize>,
    /// Those that say what to do there.
    pub verdict: Vec<usize>,
    /// Whether there is no header, and the row is the first of the data.
    pub is_data: bool,
}

/// A table whose header has been found.
pub(crate) struct Sheet<'a> {
    text: Cow<'a, str>,
    separator: Separator,
    /// Empty where there is none.
    header: Vec<String>,
    /// That of the header, or else of the first row.
    top_line: u64,
    shape: Shape,
    /// The columns that are read.
    places: Vec<usize>,
    has_row_labels: bool,
}

/// A row near the top, as it is tried for the header.
struct TopRow {
    separator: Separator,
    line: u64,
    cells: Vec<String>,
    has_row_labels: bool,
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
        recognise: &dyn Fn(&Header) -> Result<Found<L>, Miss>,
    ) -> Result<(Self, L), Refusal> {
        let mut text = decode(bytes);
        // With one kind of line ending, the reader's count of lines is the editor's.
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        let mut nearest = recognise(&Header { cells: &[], next: &[], columns }).err().unwrap_or(Miss::new(0, ""));
        let mut nearest_line = None;
        for separator in Separator::ALL {
            let mut top = top_rows(&text, separator, columns.width()).into_iter().peekable();
            while let Some(row) = top.next() {
                let row = row.over_its_columns(&text);
                let next = top.peek().map_or(&[][..], |next| &next.cells);
                match recognise(&Header { cells: &row.cells, next, columns }) {
                    Ok(Found { layout, places }) => return Ok((Self::new(text, row, places), layout)),
                    Err(miss) if miss.nearness > nearest.nearness => {
                        nearest = miss;
                        nearest_line = Some(row.line);
                    }
                    Err(_) => {}
                }
            }
        }
        match not_text(&text) {
            Some(why) => Err(Refusal::at(None, why)),
            None => Err(Refusal { line: nearest_line, reason: nearest.reason, proposals: nearest.proposals }),
        }
    }

    fn new(text: Cow<'a, str>, top: TopRow, Places { position, verdict, is_data }: Places) -> Self {
        let TopRow { separator, line, cells, has_row_labels } = top;
        let places = [&position[..], &verdict].concat();
        let last_read = places.iter().copied().max().unwrap_or(0);
        let width = cells.len().max(last_read + 1);
        let shape = Shape::new(separator, width, last_read, position, &sample(&text, separator, width, line));
        let header = if is_data { Vec::new() } else { cells };
        Self { text, separator, header, top_line: line, shape, places, has_row_labels }
    }

    /// Its header, which has no cells if there is none.
    pub fn header<'b>(&'b self, columns: &'b Columns) -> Header<'b> {
        Header { cells: &self.header, next: &[], columns }
    }

    /// Calls `each` for every row of data. Where the sheet says which game and rules it was made
    /// for, they must be `game` and `rules`.
    pub fn read(
        &self,
        game: &str,
        rules: &str,
        each: &mut dyn FnMut(&Row) -> Result<(), Message>,
    ) -> Result<(), Refusal> {
        let made_for_places = [self.place_of("game")?, self.place_of("rules")?];
        let mut checked = [String::new(), String::new()];
        // Without a header, nothing else shows how many columns there are.
        let mut unseen = self.places.iter().max().filter(|_| self.header.is_empty());
        for (line, record) in self.separator.rows(&self.text, self.shape.width).filter(|row| row.0 >= self.top_line) {
            let refuse = |reason: String| Refusal::at(Some(line), reason);
            self.shape.check_quotes(&record).map_err(refuse)?;
            let row = Row { line, record: &record };
            let is_header = line == self.top_line && !self.header.is_empty() || self.is_header_again(&row);
            if is_header || self.places.iter().all(|&place| row.at(place).is_empty()) {
                continue;
            }
            unseen.take_if(|&mut &place| !row.at(place).is_empty());
            let made_for = made_for_places.map(|place| place.map_or("", |place| row.at(place)));
            if made_for != checked {
                check_rules(made_for, game, rules).map_err(refuse)?;
                checked = made_for.map(str::to_owned);
            }
            match self.shape.check(&record).map_err(Message::from).and_then(|()| each(&row)) {
                Err(reason) if !row.is_decoration() => return Err(Refusal::at(Some(line), reason)),
                _ => {}
            }
        }
        unseen.map_or(Ok(()), |place| Err(Refusal::at(None, format!("no row has a column {}", place + 1))))
    }

    /// Ends the account of how it was read: what was left out, given that so many rows were of no use.
    pub fn left_out(&self, rows: usize) -> String {
        let labels =
            if self.has_row_labels { "; the first column has no heading, and only labels the rows" } else { "" };
        match rows {
            0 => labels.into(),
            1 => format!("{labels}; 1 row offers no choice or cannot arise"),
            _ => format!("{labels}; {rows} rows offer no choice or cannot arise"),
        }
    }

    fn place_of(&self, name: &str) -> Result<Option<usize>, Refusal> {
        let mut places = (0..self.header.len())
            .filter(|place| plain_name(&self.header[*place]) == name && !self.places.contains(place));
        match (places.next(), places.next()) {
            (place, None) => Ok(place),
            _ => Err(Refusal::at(Some(self.top_line), format!("two columns are called `{name}`"))),
        }
    }

    fn is_header_again(&self, row: &Row) -> bool {
        self.places.iter().all(|&place| {
            let cell = row.at(place);
            let title = self.header.get(place).map_or("?", String::as_str);
            cell == title
                || !cell.starts_with(|first: char| first.is_ascii_digit()) && plain_name(cell) == plain_name(title)
        }) && !self.header.is_empty()
    }
}

/// The first rows that are not empty.
fn top_rows(text: &str, separator: Separator, width: usize) -> Vec<TopRow> {
    let rows = separator.rows(text, width).take(HEADER_SEARCH + 1).map(|(line, record)| {
        let cells = record.iter().map(|cell| unquote(cell).to_owned()).collect();
        TopRow { separator, line, cells, has_row_labels: false }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty())).collect()
}

/// The first rows below this line.
fn sample(text: &str, separator: Separator, width: usize, line: u64) -> Vec<StringRecord> {
    separator.rows(text, width).filter(|row| row.0 > line).take(SAMPLE).map(|(_, record)| record).collect()
}

impl TopRow {
    /// With an empty heading in front, if the rows below start with labels that have none.
    fn over_its_columns(mut self, text: &str) -> Self {
        if self.cells.len() > 1 && !header::is_data(&self.cells[0]) {
            let is_indented = text.lines().nth(self.line as usize - 1).is_some_and(|line| line.starts_with("  "));
            let below = sample(text, self.separator, self.cells.len() + 1, self.line);
            self.has_row_labels = has_row_labels(self.cells.len(), is_indented, &below);
        }
        if self.has_row_labels {
            self.cells.insert(0, String::new());
        }
        self
    }
}

fn check_rules([made_for_game, made_for_rules]: [&str; 2], game: &str, rules: &str) -> Result<(), String> {
    let settings = |rules: &str| -> HashMap<String, String> {
        let pairs = rules.split_whitespace().map(|setting| setting.split_once('=').unwrap_or((setting, "")));
        pairs.map(|(flag, value)| (flag.to_lowercase(), value.to_lowercase())).collect()
    };
    // A spreadsheet may save other letters in an encoding that is not read.
    let name = |game: &str| plain_name(&game.replace(|letter: char| !letter.is_ascii(), ""));
    if !made_for_game.is_empty() && name(made_for_game) != name(game) {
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
