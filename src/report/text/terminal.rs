//! Blocks, laid out for a terminal.

use anstyle::Style;
use comfy_table::{CellAlignment, Table, presets};

use crate::model::{Block, Colours, Column, Item};

const LINE_WIDTH: usize = 100;
const BAR_WIDTH: f64 = 44.0;

pub fn laid_out(blocks: &[Block], colours: Colours) -> String {
    blocks.iter().map(|it| block(it, colours)).collect::<Vec<_>>().join("\n\n")
}

fn block(block: &Block, Colours { bold, dim, .. }: Colours) -> String {
    let titled = |title: &str, lines: Vec<String>| [vec![format!("{bold}{title}{bold:#}")], lines].concat().join("\n");
    let all_wrapped = |paragraphs: &[String]| paragraphs.iter().map(|it| wrapped(it, "")).collect();
    match block {
        Block::Heading { title, rules } if rules.is_empty() => format!("{bold}{title}{bold:#}"),
        Block::Heading { title, rules } => format!("{bold}{title}{bold:#}\n{dim}{rules}{dim:#}"),
        Block::Table { caption: None, columns, rows } => table(columns, rows, dim),
        Block::Table { caption: Some(caption), columns, rows } => format!("{caption}\n{}", table(columns, rows, dim)),
        Block::Paragraph { text } => wrapped(text, ""),
        Block::Note { text } => format!("{dim}{}{dim:#}", wrapped(text, "")),
        Block::Section { title, paragraphs } => titled(title, all_wrapped(paragraphs)),
        Block::Verdict { paragraphs } => titled("Verdict", all_wrapped(paragraphs)),
        Block::List { title, items } => titled(title, items.iter().map(|it| item(it, dim)).collect()),
        Block::Command { purpose, line } => format!("{}\n  {line}", wrapped(purpose, "")),
        Block::Histogram { name, bars } => histogram(name, bars, dim),
    }
}

fn item(Item { text, detail }: &Item, dim: Style) -> String {
    let detail = detail.as_ref().map(|detail| format!("\n    {dim}{}{dim:#}", wrapped(detail, "    ")));
    format!("  {}{}", wrapped(text, "      "), detail.unwrap_or_default())
}

fn table(columns: &[Column], rows: &[Vec<String>], dim: Style) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(columns.iter().map(|column| &column.name)).add_rows(rows);
    for (column, Column { is_text, .. }) in table.column_iter_mut().zip(columns) {
        column.set_padding((0, 2));
        column.set_cell_alignment(if *is_text { CellAlignment::Left } else { CellAlignment::Right });
    }
    let text = table.trim_fmt();
    let (header, body) = text.split_once('\n').unwrap_or_default();
    format!("{dim}{header}{dim:#}\n{body}")
}

fn histogram(name: &str, bars: &[(String, Option<f64>)], dim: Style) -> String {
    let tallest = bars.iter().filter_map(|&(_, share)| share).fold(0.0, f64::max);
    let width = bars.iter().map(|(label, _)| label.chars().count()).chain([name.len()]).max().unwrap_or(0);
    let line = |(label, share): &(String, Option<f64>)| {
        let Some(share) = share else { return format!("\n{label:>width$}") };
        let percent = if *share < 0.0005 { "<0.1%".into() } else { format!("{:.1}%", 100.0 * share) };
        format!("\n{label:>width$} {percent:>6} {}", bar(share / tallest)).trim_end().into()
    };
    format!("{dim}{name:>width$}{dim:#}{}", bars.iter().map(line).collect::<String>())
}

fn bar(length: f64) -> String {
    let eighths = (8.0 * BAR_WIDTH * length).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Every line but the first starts with `indent`.
fn wrapped(paragraph: &str, indent: &str) -> String {
    crate::words::lines(paragraph, LINE_WIDTH - indent.len()).join(&format!("\n{indent}"))
}
