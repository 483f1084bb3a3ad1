//! Reading a CSV file as people and spreadsheets really save one.

use std::borrow::Cow;
use std::collections::BTreeMap;

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Result};

/// How far down the header may be, under titles and notes.
const HEADER_SEARCH: usize = 100;

/// Text in UTF-8 or UTF-16, with or without a byte-order mark, or else in Windows-1252.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        (None, _) => return str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode(bytes).0, Cow::Borrowed),
    };
    encoding.decode(bytes).0
}

/// A column: its name, and any others that it goes by.
pub(crate) type Column = &'static [&'static str];

const GAME: Column = &["game"];
const RULES: Column = &["rules"];

/// One row of data.
pub(crate) struct Row<'a> {
    pub line: u64,
    record: &'a StringRecord,
    header: &'a [String],
}

/// Calls `each` for every row under the header that has these `columns`. Where the sheet says
/// which game and rules it was made for, they must be `game` and `rules`.
pub(crate) fn read(
    bytes: &[u8],
    columns: &[Column],
    (game, rules): (&str, &str),
    mut each: impl FnMut(&Row) -> Result<(), String>,
) -> Result<()> {
    // With one kind of line ending, the reader's count of lines is the editor's.
    let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let (mut records, header) = find_header(&text, columns)?;
    let (mut record, mut checked) = (StringRecord::new(), [String::new(), String::new()]);
    while records.read_record(&mut record).map_err(|error| Error::Text { line: None, reason: error.to_string() })? {
        // The reader's position is before any empty lines that it passed over.
        let (line, start) = record.position().map_or((0, 0), |position| (position.line(), position.byte() as usize));
        let line = line + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count() as u64;
        let row = Row { line, record: &record, header: &header };
        let is_blank = columns.iter().all(|column| row.text(column).is_empty());
        if is_blank || columns.iter().all(|column| column.contains(&heading(row.text(column)).as_str())) {
            continue;
        }
        let made_for = [row.text(GAME), row.text(RULES)];
        if made_for != checked {
            check_rules(made_for, game, rules).map_err(|reason| Error::Text { line: Some(line), reason })?;
            checked = made_for.map(str::to_owned);
        }
        each(&row).map_err(|reason| Error::Text { line: Some(line), reason })?;
    }
    Ok(())
}

fn find_header<'a>(text: &'a str, columns: &[Column]) -> Result<(csv::Reader<&'a [u8]>, Vec<String>)> {
    let mut nearest: Option<Vec<&str>> = None;
    for delimiter in *b",;\t|" {
        let mut reader =
            ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
        let mut record = StringRecord::new();
        for _ in 0..HEADER_SEARCH {
            if !matches!(reader.read_record(&mut record), Ok(true)) {
                break;
            }
            let header: Vec<String> = record.iter().map(|cell| heading(unquote(cell))).collect();
            let count = |column: Column| header.iter().filter(|name| column.contains(&name.as_str())).count();
            let missing: Vec<&str> =
                columns.iter().filter(|column| count(column) == 0).map(|column| column[0]).collect();
            if missing.is_empty() {
                let twice = columns.iter().chain(&[GAME, RULES]).find(|column| count(column) > 1);
                let line = record.position().map(csv::Position::line);
                let refuse = |column: &Column| {
                    Err(Error::Text { line, reason: format!("two columns are called `{}`", column[0]) })
                };
                return twice.map_or(Ok((reader, header.clone())), refuse);
            }
            if nearest.as_ref().is_none_or(|nearest| missing.len() < nearest.len()) {
                nearest = Some(missing);
            }
        }
    }
    let all: Vec<&str> = columns.iter().map(|column| column[0]).collect();
    let lacks =
        nearest.filter(|missing| missing.len() < all.len()).map(|missing| format!("; it lacks {}", missing.join(", ")));
    let reason =
        format!("a policy table for this game needs the columns {}{}", all.join(", "), lacks.unwrap_or_default());
    Err(Error::Text { line: None, reason })
}

/// A cell without its padding, or the quotes that padding hides from the CSV reader.
fn unquote(cell: &str) -> &str {
    let cell = cell
        .trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{200b}' | '\u{1a}'));
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).map_or(cell, str::trim)
}

/// Lower case, with `_` between words.
pub(crate) fn heading(cell: &str) -> String {
    let mut name = String::new();
    let mut before = ' ';
    for letter in cell.chars() {
        let starts_word = !before.is_alphanumeric() || before.is_lowercase() && letter.is_uppercase();
        if letter.is_alphanumeric() {
            name.extend((starts_word && !name.is_empty()).then_some('_').into_iter().chain(letter.to_lowercase()));
        }
        before = letter;
    }
    name
}

fn check_rules([made_for_game, made_for_rules]: [&str; 2], game: &str, rules: &str) -> Result<(), String> {
    let settings = |rules: &str| -> BTreeMap<String, String> {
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

/// A cell quoted for a message, cut short if it is long.
pub(crate) fn excerpt(cell: &str) -> String {
    let start: String = cell.chars().take(80).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < cell.len() { "…" } else { "" })
}

impl Row<'_> {
    /// The cell, or nothing if the row or the sheet lacks it.
    pub fn text(&self, column: Column) -> &str {
        let place = self.header.iter().position(|name| column.contains(&name.as_str()));
        place.and_then(|place| self.record.get(place)).map_or("", unquote)
    }

    pub fn number(&self, column: Column) -> Result<i32, String> {
        let cell = self.text(column);
        whole_number(cell).ok_or_else(|| format!("`{}` must be a plain whole number, not {}", column[0], excerpt(cell)))
    }
}

/// Reads `21`, `21.0`, `21,00` or `2.1E+01`, but not `1,000` or `1.000`, which could be either.
pub(crate) fn whole_number(cell: &str) -> Option<i32> {
    let cell = cell.replace('−', "-").replace(',', ".");
    let could_be_thousands = cell.split_once('.').is_some_and(|(whole, part)| {
        part.len() == 3
            && part.bytes().all(|digit| digit.is_ascii_digit())
            && !whole.trim_matches(['-', '+', '0']).is_empty()
    });
    let number: f64 = cell.parse().ok()?;
    (!could_be_thousands && number.fract() == 0.0 && number.abs() <= i32::MAX.into()).then_some(number as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_only_where_they_have_one_meaning() {
        for cell in ["21", "+21", "021", "21.0", "21,00", "2.1E+01"] {
            assert_eq!(whole_number(cell), Some(21), "{cell}");
        }
        assert_eq!(whole_number("−5"), Some(-5));
        for cell in ["", "21.5", "1,000", "1.000", "nan", "inf", "1e30", "2 1", "Jan-21"] {
            assert_eq!(whole_number(cell), None, "{cell}");
        }
    }

    #[test]
    fn headings_ignore_case_and_punctuation() {
        for cell in ["total_from", "Total From", "TOTAL-FROM:", "totalFrom", "# total  from"] {
            assert_eq!(heading(cell), "total_from");
        }
    }
}
