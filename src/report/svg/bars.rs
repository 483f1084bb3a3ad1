//! A bar for each of some named figures, with its value written at its end.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Drawn, FAINT, INK, LABEL, fitted, font, shortened, text_width, write};
use crate::model::Figure;
use crate::words::Scale;

pub struct Bar {
    pub name: String,
    pub figure: Figure,
    pub colour: RGBColor,
}

/// Draws them from the top. `mark` is a value to draw a line at, with its name.
pub fn bars(area: &Area, bars: &[Bar], scale: Scale, mark: Option<(f64, &str)>) -> Drawn {
    let (width, height) = area.dim_in_pixel();
    let footer = if mark.is_some() { 26 } else { 0 };
    let row = ((height as i32 - footer) / bars.len().max(1) as i32).min(44);
    let size = (f64::from(row) - 4.0).min(LABEL + 1.0);
    let longest = bars.iter().map(|bar| text_width(&shortened(&bar.name), size)).max().unwrap_or(0);
    let left = (longest + 24).min(width as i32 / 2);
    let value = |bar: &Bar| bar.figure.best().unwrap_or(0.0);
    let most = bars.iter().map(|bar| value(bar) + bar.figure.margin()).chain(mark.map(|it| it.0)).fold(1e-12, f64::max);
    let room = width as i32 - left - text_width(&scale.show(most), size) - 16;
    let across = |value: f64| left + (value.max(0.0) / most * f64::from(room)).round() as i32;

    for (bar, top) in bars.iter().zip((0..).step_by(row.max(1) as usize)) {
        let corners = [(left, top + row / 6), (across(value(bar)).max(left + 1), top + row - row / 6)];
        area.draw(&Rectangle::new(corners, bar.colour.filled()))?;
    }
    if let Some((value, name)) = mark {
        let (x, bottom) = (across(value), row * bars.len() as i32);
        area.draw(&PathElement::new([(x, 0), (x, bottom + 4)], FAINT))?;
        write(area, name, font(LABEL - 1.0).color(&FAINT), (x, bottom + 16), HPos::Center)?;
    }
    for (bar, middle) in bars.iter().zip((row / 2..).step_by(row.max(1) as usize)) {
        let name = shortened(&bar.name);
        write(area, &name, fitted(&name, size, left - 12), (left - 10, middle), HPos::Right)?;
        let [low, high] = [-1.0, 1.0].map(|side| across(value(bar) + side * bar.figure.margin()));
        if low < high {
            area.draw(&PathElement::new([(low, middle), (high, middle)], INK.stroke_width(2)))?;
        }
        let text = bar.figure.best().map(|value| scale.show(value)).unwrap_or_default();
        let plate = [
            (high + 5, middle - size as i32 / 2 - 1),
            (high + 8 + text_width(&text, size), middle + size as i32 / 2 + 1),
        ];
        area.draw(&Rectangle::new(plate, WHITE.filled()))?;
        write(area, &text, font(size), (high + 8, middle), HPos::Left)?;
    }
    Ok(())
}
