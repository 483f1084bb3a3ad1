//! From text to rows of cells.

use csv::{ReaderBuilder, StringRecord};

/// What stands between the cells.
#[derive(Clone, Copy, Debug)]
pub(super) enum Separator {
    Byte(u8),
    /// Two spaces or more, so that a cell may have single ones.
    Gaps,
    Spaces,
}

impl Separator {
    /// Commas come late, since they also stand in sets of tiles and in decimals.
    pub const ALL: [Self; 6] =
        [Self::Byte(b'\t'), Self::Byte(b';'), Self::Byte(b'|'), Self::Byte(b','), Self::Gaps, Self::Spaces];

    /// Each row with its line, counted from 1. Rows are expected to have `width` cells, if that is not 0.
    pub fn rows<'a>(self, text: &'a str, width: usize) -> Box<dyn Iterator<Item = (u64, StringRecord)> + 'a> {
        let Self::Byte(delimiter) = self else {
            let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
            return Box::new(lines.map(move |(number, line)| (number, self.split_aligned(line, width))));
        };
        let reader =
            ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
        // Text in memory, with rows of any length, leaves the reader no way to fail.
        Box::new(reader.into_records().flatten().map(move |record| {
            // The reader's position is before any empty lines that it passed over.
            let (line, start) =
                record.position().map_or((0, 0), |position| (position.line(), position.byte() as usize));
            (line + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count() as u64, record)
        }))
    }

    fn split_aligned(self, line: &str, width: usize) -> StringRecord {
        // numpy puts this before a header.
        let line = if width == 0 { line.strip_prefix('#').unwrap_or(line) } else { line };
        let mut cells = words(line);
        if let Self::Gaps = self {
            let wide: Vec<&str> = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
            // A cell that fills its column leaves only one space.
            if wide.len() >= width || cells.len() != width {
                cells = wide;
            }
        }
        if cells.len() + 1 == width && line.starts_with("  ") {
            cells.insert(0, "");
        }
        cells.into()
    }
}

/// Splits at spaces that are outside brackets and quotes.
fn words(line: &str) -> Vec<&str> {
    let mut is_inside = false;
    let parts = line.split(|letter: char| {
        is_inside = "[{(".contains(letter) || is_inside != (letter == '"') && !"]})".contains(letter);
        letter.is_whitespace() && !is_inside
    });
    parts.filter(|part| !part.is_empty()).collect()
}
