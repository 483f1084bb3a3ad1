//! The library's words as the page says them.

use sim::internal::{Key, Message};

/// The page's fields are called after the settings' keys.
pub fn in_words(message: &Message) -> String {
    without_commands(&message.spelt(&|key: Key| format!("“{}”", key.name().replace('_', " "))))
}

/// The same text, less any clause that sends its reader to the terminal.
pub fn without_commands(text: &str) -> String {
    let shorter = |sentence: &str| {
        let flag = if sentence.starts_with("--") { Some(0) } else { sentence.find(" --") };
        let Some(command) = flag.into_iter().chain(sentence.find("`sim ")).min() else {
            return sentence.to_owned();
        };
        let clause = sentence[..command].rfind([':', ';']);
        clause.map(|end| format!("{}. ", &sentence[..end])).unwrap_or_default()
    };
    let rest: String = text.split_inclusive(". ").map(shorter).collect();
    if rest.is_empty() { text.into() } else { rest.trim_end().into() }
}
