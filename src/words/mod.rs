//! Numbers and names, fit to be shown to people.

mod measure;
mod number;

pub use measure::{gap_words, measure_name};
pub use number::{Scale, grouped, roughly};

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
    let known: Vec<String> = known.into_iter().collect();
    let nearest = sim_engine::nearest(name, known.iter().map(String::as_str));
    nearest.map(|known| format!(" (did you mean `{known}`?)")).unwrap_or_default()
}

/// Breaks a paragraph between its words, into lines of at most `width` where no word is longer.
pub fn lines(paragraph: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// `0, 3 and 5`.
pub fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
