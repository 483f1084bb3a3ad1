//! Telling what a file holds, so that a result replaces no one's work, and is never taken for a strategy.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use sim_engine::{decode, fingerprint};

use super::source::{Language, ending};
use crate::family::FAMILIES;

/// Enough for any card that `sim` writes, and for the header of any table.
const START: u64 = 1 << 18;
/// A part of the header of each result that is CSV, in lower case and with commas.
const RESULTS: [&str; 13] = [
    "score,count,frequency,exact",
    "estimate,low,high,exact",
    "file,strategy,rank",
    "visits,cost,loss",
    "turns,exact",
    "game,score",
    "score_from,opponent_from",
    "tile,weight",
    "question,when,answer",
    "choice,win_rate",
    "choice,mean_score",
    "open,mean_score,clear_rate",
    "open,upper,earns_joker_points",
];
/// The words of which a table's header usually has two or more.
const TABLE_WORDS: &str =
    "score opponent total hold roll threshold choice action move open shut throw position tiles dice";
/// So many rows of numbers are taken for a table, whatever their header.
const TABLE_ROWS: usize = 8;

const CARD: &str = "// A card for ";
const SEAL: &str = "// sim may replace this file, until it is edited: ";
/// How the lines of a card from version 0.1.0 begin, below its header. It has no seal.
const OLD_CARD_LINES: [&str; 11] =
    ["fn ", "if ", "return ", "}", "let ", "for ", "best", "most", "sum ", "// Takes the option", "// Makes the move"];
/// The fingerprints of keep-pace.rhai and sprint.rhai in that version, without their white space.
const OLD_EXAMPLES: [&str; 2] = ["0fdc621802a3e8b2", "35c342551417bbb7"];

/// What is in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stored {
    /// A script or a Python file that someone wrote or edited.
    Script,
    /// A script as `sim card` wrote it.
    Card,
    GameFile,
    /// A policy table, or what may be one.
    Table,
    /// The values of rolling and holding: a result that also plays as a table.
    Values,
    /// Any other CSV that `sim` writes.
    Result,
    /// Something else, or nothing.
    Other,
}

impl Stored {
    /// What the ordinary file at this path holds, going by its ending and its start.
    pub fn at(path: &Path) -> Self {
        let mut bytes = Vec::new();
        if !path.is_file() {
            return Self::Other;
        }
        // One that cannot be read is known by its ending alone.
        _ = File::open(path).and_then(|file| file.take(START).read_to_end(&mut bytes));
        let text = decode(&bytes);
        let header = text.lines().next().unwrap_or_default().to_lowercase().replace([';', '\t'], ",").replace('"', "");
        match Language::of(path) {
            _ if is_card(&text) => Self::Card,
            Some(Language::Script | Language::Python) => Self::Script,
            _ if ending(path) == "toml" => Self::GameFile,
            _ if RESULTS.iter().any(|part| format!(",{header},").contains(&format!(",{part},"))) => Self::Result,
            _ if text.starts_with(['<', '{']) => Self::Other,
            _ if header.starts_with("score,") && header.ends_with(",roll,hold") => Self::Values,
            _ if has_a_function(&text) => Self::Script,
            _ if text.parse::<toml::Table>().is_ok_and(|keys| !keys.is_empty()) => Self::GameFile,
            _ if is_table(&text) => Self::Table,
            _ => Self::Other,
        }
    }
}

fn has_a_function(text: &str) -> bool {
    let mut names = FAMILIES.iter().map(|family| family.functions[0].name);
    names.any(|name| text.contains(&format!("fn {name}(")) || text.contains(&format!("def {name}(")))
}

fn is_table(text: &str) -> bool {
    let has_cells = |line: &&str| line.trim().contains([',', ';', '\t', '|', ' ']);
    let is_header = |line: &str| TABLE_WORDS.split(' ').filter(|word| line.to_lowercase().contains(word)).count() > 1;
    let lines = || text.split(['\n', '\r']).filter(has_cells);
    let rows = lines().filter(|line| line.contains(|letter: char| letter.is_ascii_digit())).count();
    rows >= TABLE_ROWS || rows > 0 && lines().take(100).any(|line| is_header(line) || line.starts_with("i,j"))
}

/// A card's script, with its heading and with a last line by which it is known to be unedited.
pub fn sealed_card(heading: &str, functions: &str) -> String {
    let text = format!("{CARD}{heading}\n{functions}\n");
    format!("{text}{SEAL}{}\n", without_spaces(&text))
}

fn is_card(text: &str) -> bool {
    match text.split_once(SEAL) {
        Some((above, seal)) => without_spaces(above) == seal.trim(),
        None => {
            let mut lines = text.lines().skip(2).map(str::trim).filter(|line| !line.is_empty());
            text.starts_with(CARD) && lines.all(|line| OLD_CARD_LINES.iter().any(|start| line.starts_with(start)))
        }
    }
}

/// Whether version 0.1.0 wrote or shipped this script. Those count on `sim` to hold for them at the goal.
pub(super) fn leaves_the_goal_to_sim(script: &[u8]) -> bool {
    let text = decode(script);
    let is_old_card = text.starts_with(CARD) && !text.contains(SEAL) && !text.contains("turn.goal");
    is_old_card || OLD_EXAMPLES.contains(&without_spaces(&text).as_str())
}

/// A fingerprint that no change of line endings alters.
fn without_spaces(text: &str) -> String {
    fingerprint(text.split_whitespace().collect::<String>().as_bytes())
}
