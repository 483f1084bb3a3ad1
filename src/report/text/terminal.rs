//! Blocks, laid out for a terminal.

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, Table, presets};

use crate::report::{Block, Column, Item};

/// The style of a heading.
pub const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();
const LINE_WIDTH: usize = 100;
const BAR_WIDTH: f64 = 44.0;

pub fn styled(blocks: &[Block]) -> String {
    blocks.iter().map(laid_out).collect::<Vec<_>>().join("\n\n")
}

/// Takes out the codes of the styles. A user's text has none, as it is all made printable.
pub fn unstyled(text: &str) -> String {
    let mut parts = text.split('\u{1b}');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |plain, part| plain + part.split_once('m').map_or(part, |(_, rest)| rest))
}

fn laid_out(block: &Block) -> String {
    match block {
        Block::Heading { title, rules } => format!("{BOLD}{title}{BOLD:#}\n{DIM}{rules}{DIM:#}"),
        Block::Table { caption: None, columns, rows } => table(columns, rows),
        Block::Table { caption: Some(caption), columns, rows } => format!("{caption}\n{}", table(columns, rows)),
        Block::Paragraph { text } => wrapped(text, ""),
        Block::Note { text } => format!("{DIM}{}{DIM:#}", wrapped(text, "")),
        Block::Section { title, paragraphs } => titled(title, paragraphs.iter().map(|it| wrapped(it, ""))),
        Block::Verdict { paragraphs } => titled("Verdict", paragraphs.iter().map(|it| wrapped(it, ""))),
        Block::List { title, items } => titled(title, items.iter().map(item)),
        Block::Command { purpose, line } => format!("{}\n  {line}", wrapped(purpose, "")),
        Block::Histogram { name, bars } => histogram(name, bars),
    }
}

fn titled(title: &str, lines: impl Iterator<Item = String>) -> String {
    lines.fold(format!("{BOLD}{title}{BOLD:#}"), |text, line| format!("{text}\n{line}"))
}

fn item(Item { text, detail }: &Item) -> String {
    let detail = detail.as_ref().map(|detail| format!("\n    {DIM}{}{DIM:#}", wrapped(detail, "    ")));
    format!("  {}{}", wrapped(text, "      "), detail.unwrap_or_default())
}

fn table(columns: &[Column], rows: &[Vec<String>]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(columns.iter().map(|column| &column.name)).add_rows(rows);
    for (column, Column { is_text, .. }) in table.column_iter_mut().zip(columns) {
        column.set_padding((0, 2));
        column.set_cell_alignment(if *is_text { CellAlignment::Left } else { CellAlignment::Right });
    }
    let text = table.trim_fmt();
    let (header, body) = text.split_once('\n').unwrap_or_default();
    format!("{DIM}{header}{DIM:#}\n{body}")
}

fn histogram(name: &str, bars: &[(String, Option<f64>)]) -> String {
    let tallest = bars.iter().filter_map(|&(_, share)| share).fold(0.0, f64::max);
    let width = bars.iter().map(|(label, _)| label.chars().count()).chain([name.len()]).max().unwrap_or(0);
    let line = |(label, share): &(String, Option<f64>)| {
        let Some(share) = share else { return format!("\n{label:>width$}") };
        let percent = if *share < 0.0005 { "<0.1%".into() } else { format!("{:.1}%", 100.0 * share) };
        format!("\n{label:>width$} {percent:>6} {}", bar(share / tallest)).trim_end().into()
    };
    format!("{DIM}{name:>width$}{DIM:#}{}", bars.iter().map(line).collect::<String>())
}

fn bar(length: f64) -> String {
    let eighths = (8.0 * BAR_WIDTH * length).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Every line but the first starts with `indent`.
fn wrapped(paragraph: &str, indent: &str) -> String {
    crate::words::lines(paragraph, LINE_WIDTH - indent.len()).join(&format!("\n{indent}"))
}
