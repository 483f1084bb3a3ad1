//! From bytes to text, and from a cell's text to a name or a number.

use std::borrow::Cow;

/// Text in UTF-8, or in UTF-16 with a byte-order mark. Any other byte past ASCII becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Why a file that could not be read may be no text at all.
pub fn not_text(text: &str) -> Option<&'static str> {
    text.contains('\0').then_some("this is not plain text, or is UTF-16 with no byte-order mark: save it as UTF-8")
}

/// A cell without its padding, or the quotes that padding hides from the CSV reader.
pub(super) fn unquote(cell: &str) -> &str {
    // U+FFFD is what becomes of the dashes and the no-break space of Windows-1252.
    let is_padding = |letter: char| letter.is_whitespace() || "\u{feff}\u{200b}\u{1a}\u{fffd}".contains(letter);
    let cell = cell.trim_matches(is_padding);
    cell.strip_prefix('"').and_then(|cell| cell.strip_suffix('"')).map_or(cell, str::trim)
}

/// A cell quoted for a message, cut short if it is long.
pub fn excerpt(cell: &str) -> String {
    let start: String = cell.chars().take(80).collect();
    format!("`{}{}`", start.escape_debug(), if start.len() < cell.len() { "…" } else { "" })
}

/// Whether a cell is one of the ways to say that there is nothing here.
pub(crate) fn is_void(cell: &str) -> bool {
    ["", "-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "none", "null"]
        .iter()
        .any(|void| cell.eq_ignore_ascii_case(void))
}

/// Reads 1 and 0, or a word for either.
pub(crate) fn truth(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "true" | "t" | "yes" | "y" => Some(true),
        "false" | "f" | "no" | "n" => Some(false),
        _ => whole_number(cell).filter(|number| (0..=1).contains(number)).map(|number| number == 1),
    }
}

/// Reads a number with a decimal point or comma.
pub(crate) fn real_number(cell: &str) -> Option<f64> {
    cell.replace('−', "-").replace(',', ".").parse().ok().filter(|number: &f64| !number.is_nan())
}

/// Reads `21`, `21.0`, `21,00` or `2.1E+01`, but not `1,000` or `1.000`, which could be either.
pub(crate) fn whole_number(cell: &str) -> Option<i32> {
    if let Ok(plain) = cell.parse() {
        return Some(plain);
    }
    let number = real_number(cell).filter(|_| !could_be_thousands(cell))?;
    (number.fract() == 0.0 && number.abs() <= i32::MAX.into()).then_some(number as i32)
}

pub(crate) fn could_be_thousands(cell: &str) -> bool {
    cell.split_once(['.', ',']).is_some_and(|(whole, part)| {
        part.len() == 3
            && part.bytes().all(|digit| digit.is_ascii_digit())
            && !whole.trim_matches(['-', '−', '+', '0']).is_empty()
    })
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
}
