//! Results as text for a terminal. Styles are stripped wherever they are not wanted.

mod advice;
mod balance;
mod card;
mod ranking;
mod review;
mod story;
mod summary;
mod sweep;
mod verdict;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};

pub(super) use advice::advice;
pub use advice::choices;
pub(super) use balance::balanced;
pub(super) use card::card;
pub(super) use ranking::ranking;
#[cfg(feature = "plot")]
pub(super) use ranking::subject;
pub(super) use review::reviewed;
#[cfg(feature = "plot")]
pub(super) use review::yardstick_name;
pub use story::{beside_perfect_play, slips};
pub(super) use summary::{solved, summary};
#[cfg(feature = "plot")]
pub(super) use sweep::sweep_subject;
pub(super) use sweep::{sweep_verdict, swept};
pub(super) use verdict::verdict;

use super::command::Command;
use crate::Measure;
use crate::load::Entry;
use crate::study::{NoExact, Setup};

/// The style of a heading.
pub const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();

const LINE_WIDTH: usize = 100;

/// The game and what a text is about, with the rules under them.
pub fn heading(setup: &Setup, subject: &str) -> String {
    format!("{BOLD}{}: {subject}{BOLD:#}\n{DIM}{}{DIM:#}", setup.title, setup.rules)
}

/// ` against optimal`, or nothing for one who plays alone.
pub(super) fn against(opponent: Option<&Entry>) -> String {
    opponent.map(|it| format!(" against {}", it.label)).unwrap_or_default()
}

/// Says whose play the seats' win rates are from.
fn whose_seats(strategy: &Entry, opponent: &Entry) -> String {
    match strategy == opponent {
        true => format!("The seats' win rates are for {} in every seat.", strategy.label),
        false => {
            format!("The seats' win rates are for {} in one seat and {} in the rest.", strategy.label, opponent.label)
        }
    }
}

/// What a difference in this measure is counted in.
fn unit(measure: Measure) -> &'static str {
    match measure {
        Measure::MeanTurns => "turns",
        _ if measure.is_rate() => "percentage points",
        _ => "points",
    }
}

/// Takes out the codes of the styles. A user's text has none, as it is all made printable.
pub fn unstyled(text: &str) -> String {
    let mut parts = text.split('\u{1b}');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| plain + part.split_once('m').map_or(part, |(_, rest)| rest))
}

/// Columns under a dim header. A heading that starts with `<` is set to the left, and others to the
/// right. A column with nothing in it is left out.
pub(crate) fn table(header: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> String {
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

pub(super) fn wrapped_to(paragraph: &str, width: usize) -> String {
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

/// `remedy` is the command that waits for the exact values.
fn no_exact(reason: &NoExact, remedy: Command) -> String {
    match reason {
        NoExact::Slow => format!("The exact values would take a while at this size. For them, run:\n  {remedy}"),
        NoExact::TooLarge => "There are no exact values: this game is too large for `sim solve`.".into(),
        NoExact::ManyPlayers => "There are no exact values: a game for three or more is only simulated.".into(),
        NoExact::Asked => "Your own strategies are asked as the games go, so they have no exact values.".into(),
        NoExact::FiguresOnly => String::new(),
        NoExact::Unsolvable(why) => wrapped(&format!("There are no exact values, since {why}.")),
    }
}
