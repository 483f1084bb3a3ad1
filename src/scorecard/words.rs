//! Dice, cards and choices in words, and dice as people type them.

use super::{Choice, Faces, Rules, Scorecard};
use crate::words::counted;
use crate::{Result, typed};

/// `1 1 6`, or `nothing`.
pub fn dice(rules: &Rules, set: Faces) -> String {
    let faces: Vec<String> = rules.faces(set).iter().map(u8::to_string).collect();
    if faces.is_empty() { "nothing".into() } else { faces.join(" ") }
}

/// `keep 6 6 6`, or a box's name.
pub fn choice(rules: &Rules, choice: Choice) -> String {
    match choice {
        Choice::Keep(kept) => format!("keep {}", dice(rules, kept)),
        Choice::Fill(place) => rules.name(place).into(),
    }
}

/// Names the open boxes or the filled ones, whichever are fewer.
pub fn card(rules: &Rules, card: Scorecard) -> String {
    let open = rules.open_names(card);
    let filled: Vec<&str> = (0..rules.boxes()).filter(|&it| card.is_filled(it)).map(|it| rules.name(it)).collect();
    let boxes = match (&open[..], &filled[..]) {
        (_, []) => return "an empty card".into(),
        ([], _) => return "a full card".into(),
        _ if open.len() <= filled.len() => format!("only {} open", open.join(", ")),
        _ => format!("{} filled", filled.join(", ")),
    };
    if rules.bonus().is_some() { format!("{boxes} and an upper total of {}", card.upper()) } else { boxes }
}

pub fn throws_left(count: u8) -> String {
    if count == 0 { "no throw left".into() } else { format!("{} left", counted(count.into(), "throw")) }
}

/// Reads `1 1 6`, `1,1,6` or `116`. No die has a face of two digits.
pub fn faces(rules: &Rules, text: &str) -> Result<Vec<u8>> {
    typed::faces(rules.die(), &text.chars().flat_map(|letter| [letter, ' ']).collect::<String>())
}
