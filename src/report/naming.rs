//! Names that are safe to show and to save under.

use super::{Entry, Sampling, Setup};

/// Sixteen hex digits that are the same on every machine: FNV-1a, stirred so that any part will do.
pub fn fingerprint(bytes: &[u8]) -> String {
    let step = |hash: u64, byte: u64| (hash ^ byte).wrapping_mul(0x100_0000_01b3);
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| step(hash, byte.into()));
    format!("{:016x}", (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// User text without the characters that would command a terminal, or break an SVG.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// A name that shows the main facts of a run, and ends in a hash of all of them.
pub(super) fn file_name(setup: &Setup, subject: &str, entries: &[&Entry], sampling: Option<Sampling>) -> String {
    let labels: Vec<&str> = entries.iter().map(|entry| entry.label.as_str()).collect();
    let max_turns = sampling.and_then(|sampling| sampling.max_turns).unwrap_or(0);
    let facts = format!("{}\n{subject}\n{}\n{max_turns}", setup.rules, labels.join("\n"));
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
    let subject: String = subject.chars().map(plain).take(100).collect();
    let run = sampling.map_or("exact".into(), |Sampling { games, seed, .. }| format!("n{games}-seed{seed}"));
    format!("{}-{subject}-{run}-{}.csv", setup.game, &fingerprint(facts.as_bytes())[..10])
}
