//! Numbers and names, fit to be shown to people.

mod measure;
mod number;
mod order;

pub use measure::{gap_words, measure_name};
pub use number::{Scale, grouped, roughly};
pub use order::{sort_by, sort_by_key};

/// `1 game`, `2,000 games`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `1 die`, `3 dice`.
pub fn dice_count(dice: u8) -> String {
    format!("{dice} {}", if dice == 1 { "die" } else { "dice" })
}

/// User text without the characters that would command a terminal, or break an SVG.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// `` (did you mean `x`?)`` for the known name that is most like `name`, or nothing if none is like it.
pub fn suggestion(name: &str, known: impl IntoIterator<Item = String>) -> String {
    nearest(name, &mut known.into_iter()).map(|known| format!(" (did you mean `{known}`?)")).unwrap_or_default()
}

fn nearest(name: &str, known: &mut dyn Iterator<Item = String>) -> Option<String> {
    let likeness = |known: &str| if name.len() > 100 { 0.0 } else { strsim::jaro_winkler(name, known) };
    known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|known| likeness(known) > 0.7)
}
