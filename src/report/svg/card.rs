//! A card to print, cut out and take to the table.

use std::io;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Ticks;
use super::canvas::{Area, Drawn, FAINT, GREY, GRID, INK, Layout, capitalised, fitted, font, sheet, text_width, write};
use super::shades::Shades;
use crate::model::CardFace;
use crate::report::card::{cell, worth};
use crate::study::FoundCard;
use crate::words::lines;

const EDGE: i32 = 44;
const LEAST_WIDTH: i32 = 760;
const ROW: i32 = 48;
const LINE: i32 = 26;
const WORDS: f64 = 18.0;

pub fn card(found: &FoundCard, layout: Layout) -> io::Result<String> {
    let face = &found.card.face;
    let stub = stub_width(face);
    let least_width = if layout == Layout::Wide { LEAST_WIDTH } else { LEAST_WIDTH * 2 / 3 };
    let inner = (stub + column_width(face) * face.columns.len() as i32).max(least_width - 2 * EDGE);
    let letters = (f64::from(inner) / (0.54 * WORDS)) as usize;
    let mut rule = lines(&face.rule, letters);
    for line in &face.lines {
        rule.push(String::new());
        rule.extend(lines(line, letters));
    }
    let notes = lines(&worth(found).join(" "), letters * 6 / 5);
    let size = (inner + 2 * EDGE, 2 * EDGE + 60 + LINE * (rule.len() + notes.len()) as i32 + height(face));
    sheet((size.0 as u32, size.1 as u32), &|area| {
        area.draw(&Rectangle::new([(12, 12), (size.0 - 12, size.1 - 12)], INK.stroke_width(2)))?;
        write(area, &found.setup.title, fitted(&found.setup.title, 32.0, inner), (EDGE, EDGE + 12), HPos::Left)?;
        let mut y = EDGE + 56;
        for line in &rule {
            write(area, line, font(WORDS), (EDGE, y), HPos::Left)?;
            y += LINE;
        }
        if !face.columns.is_empty() {
            draw(&area.margin(y, 0, EDGE, EDGE), face, stub)?;
        }
        y += height(face);
        for line in &notes {
            write(area, line, font(15.0), (EDGE, y + 10), HPos::Left)?;
            y += LINE - 4;
        }
        let small_print = format!("Exact figures. Best found, not proved best. {}", found.setup.shown_rules());
        write(area, &small_print, fitted(&small_print, 12.0, inner * 9 / 8).color(&FAINT), (EDGE, y + 14), HPos::Left)
    })
}

fn numbers(face: &CardFace) -> impl Iterator<Item = Option<u32>> {
    face.rows.iter().flat_map(|(_, cells)| cells).copied()
}

/// What stands over the rows' labels.
fn corner(face: &CardFace) -> &str {
    face.down.as_ref().unwrap_or(&face.across)
}

/// The width of the rows' labels.
fn stub_width(face: &CardFace) -> i32 {
    let labels = face.rows.iter().map(|(label, _)| label.as_str()).chain([corner(face)]);
    20 + labels.map(|label| text_width(label, WORDS)).max().unwrap_or(0)
}

fn column_width(face: &CardFace) -> i32 {
    let widths = numbers(face).map(|number| text_width(&cell(number), 26.0));
    20 + face.columns.iter().map(|label| text_width(label, WORDS)).chain(widths).max().unwrap_or(0)
}

/// The room over the columns for what they are.
fn overhead(face: &CardFace) -> i32 {
    if face.down.is_some() && !face.across.is_empty() { LINE } else { 0 }
}

fn height(face: &CardFace) -> i32 {
    let rows = face.rows.len() + usize::from(!face.columns.is_empty());
    overhead(face) + ROW * rows as i32 + 12
}

fn draw(area: &Area, face: &CardFace, stub: i32) -> Drawn {
    let (width, top) = ((area.dim_in_pixel().0 as i32 - stub) / face.columns.len() as i32, overhead(face) - 8);
    let (right, label) = (stub + width * face.columns.len() as i32, font(WORDS));
    let shades = Shades::rising("", numbers(face).flatten().map(f64::from), Ticks::None);
    if overhead(face) > 0 {
        write(area, &capitalised(&face.across), label.color(&FAINT), (stub.midpoint(right), top - 4), HPos::Center)?;
    }
    write(area, &capitalised(corner(face)), label.color(&FAINT), (stub - 14, top + ROW / 2 + 4), HPos::Right)?;
    for (name, x) in face.columns.iter().zip((stub..).step_by(width as usize)) {
        write(area, name, label.clone(), (x + width / 2, top + ROW / 2 + 4), HPos::Center)?;
    }
    for ((name, cells), y) in face.rows.iter().zip((top + ROW..).step_by(ROW as usize)) {
        write(area, &capitalised(name), label.clone(), (stub - 14, y + ROW / 2), HPos::Right)?;
        for (&number, x) in cells.iter().zip((stub..).step_by(width as usize)) {
            // Pale, to spare ink and to stay legible in black and white.
            let tint = number.map_or(GRID.into(), |number| shades.colour(number.into()).mix(0.3));
            area.draw(&Rectangle::new([(x, y), (x + width, y + ROW)], tint.filled()))?;
            area.draw(&Rectangle::new([(x, y), (x + width, y + ROW)], GREY))?;
            write(area, &cell(number), font(26.0), (x + width / 2, y + ROW / 2), HPos::Center)?;
        }
    }
    Ok(())
}
