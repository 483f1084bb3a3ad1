//! Results as text for a terminal. Styles are stripped wherever they are not wanted.

mod advice;
mod card;
mod guide;
mod ranking;
mod review;
mod story;
mod summary;
mod sweep;
mod verdict;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};

pub use advice::advice;
#[cfg(feature = "cli")]
pub use advice::{choices, situation};
pub use card::card;
#[cfg(feature = "plot")]
pub use guide::part_name;
pub use ranking::ranking;
#[cfg(feature = "plot")]
pub use ranking::subject;
pub use review::reviewed;
#[cfg(feature = "plot")]
pub use review::yardstick_name;
pub use story::replay;
#[cfg(feature = "cli")]
pub use story::{JeopardyStory, TileStory};
pub use summary::{solved, summary};
#[cfg(feature = "plot")]
pub use sweep::sweep_subject;
pub use sweep::{sweep_verdict, swept};
pub use verdict::verdict;

use crate::load::{Applied, Entry};
use crate::study::{NoExact, Sampling, Setup};
use crate::words::printable;
use crate::{Measure, Run};

pub const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

const LINE_WIDTH: usize = 100;

pub fn heading(setup: &Setup, subject: &str) -> String {
    format!("{BOLD}{}: {subject}{BOLD:#}\n{DIM}{}{DIM:#}", setup.title, setup.rules)
}

/// ` against optimal`, or nothing for one who plays alone.
pub fn against(opponent: Option<&Entry>) -> String {
    opponent.map(|it| format!(" against {}", it.label)).unwrap_or_default()
}

/// What a difference in this measure is counted in.
fn unit(measure: Measure) -> &'static str {
    match measure {
        Measure::MeanTurns => "turns",
        _ if measure.is_rate() => "percentage points",
        _ => "points",
    }
}

/// Takes out the codes of the styles. A user's text has none, as it is all [`printable`].
pub fn unstyled(text: &str) -> String {
    let mut parts = text.split('\u{1b}');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| plain + part.split_once('m').map_or(part, |(_, rest)| rest))
}

/// Columns under a dim header. A heading that starts with `<` is set to the left, and others to the
/// right. A column with nothing in it is left out.
fn table(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    laid_out(&header.iter().map(AsRef::as_ref).collect::<Vec<_>>(), &rows.into_iter().collect::<Vec<_>>())
}

fn laid_out(header: &[&str], rows: &[Vec<String>]) -> String {
    let used = (0..header.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty()));
    let used: Vec<(usize, &str)> = used.map(|column| (column, header[column])).collect();
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(used.iter().map(|(_, heading)| heading.trim_start_matches('<')));
    table.add_rows(rows.iter().map(|row| used.iter().map(|&(column, _)| &row[column])));
    for (column, (_, heading)) in table.column_iter_mut().zip(&used) {
        column.set_padding((0, 2));
        column.set_cell_alignment(if heading.starts_with('<') { CellAlignment::Left } else { CellAlignment::Right });
    }
    let text = table.trim_fmt();
    let (header, body) = text.split_once('\n').unwrap_or_default();
    format!("{DIM}{header}{DIM:#}\n{body}")
}

fn wrapped(paragraph: &str) -> String {
    wrapped_to(paragraph, LINE_WIDTH)
}

pub fn wrapped_to(paragraph: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in paragraph.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

fn paragraphs(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The name of a game or strategy, as a shell needs it.
fn argument(typed: &str) -> String {
    let is_plain = typed.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./".contains(letter));
    let typed = if typed.starts_with('-') { format!("./{}", printable(typed)) } else { printable(typed) };
    if is_plain { typed } else { format!("'{}'", typed.replace('\'', r"'\''")) }
}

/// The flags by which these strategies' files were read.
fn file_flags<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let mut flags: Vec<String> = Vec::new();
    for Applied { key, value } in entries.into_iter().flat_map(|entry| &entry.applied) {
        let value = if value.is_empty() { String::new() } else { format!(" {}", argument(value)) };
        let flag = format!(" --{}{value}", key.replace('_', "-"));
        flags.extend((!flags.contains(&flag)).then_some(flag));
    }
    flags.concat()
}

/// The flags that name a game of this run.
fn series_flags(sampling: Sampling) -> String {
    let cap = sampling.max_turns.filter(|&cap| cap != Run::DEFAULT_MAX_TURNS).map(|cap| format!(" --max-turns {cap}"));
    format!("{} --seed {}", cap.unwrap_or_default(), sampling.seed)
}

/// `remedy` is the command that waits for the exact values.
fn no_exact(reason: &NoExact, remedy: &str) -> String {
    match reason {
        NoExact::Slow => format!("The exact values would take a while at this size. For them, run:\n  {remedy}"),
        NoExact::TooLarge => "There are no exact values: this game is too large for `sim solve`.".into(),
        NoExact::ManyPlayers => "There are no exact values: a game for three or more is only simulated.".into(),
        NoExact::Unsolvable(why) => wrapped(&format!("There are no exact values, since {why}.")),
    }
}
