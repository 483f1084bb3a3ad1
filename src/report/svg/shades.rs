//! Colours that stand for numbers, and grids of them.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Ticks, span};
use super::canvas::{Area, BLUE, Chart, Drawn, GREY, INK, LABEL, VERMILION, block, font, pixel, text_width, write};

/// From light to dark, so that the order shows without hue.
const RISING: &[RGBColor] =
    &[RGBColor(250, 246, 200), RGBColor(150, 212, 180), RGBColor(40, 140, 190), RGBColor(13, 46, 105)];
const DIVERGING: &[RGBColor] = &[VERMILION, RGBColor(247, 247, 247), BLUE];

const BAR_LENGTH: i32 = 400;
const BAR_STRIPE: usize = 4;

/// An even scale of colours over an axis.
pub struct Shades {
    axis: Axis,
    stops: &'static [RGBColor],
}

impl Shades {
    pub fn rising(name: &str, values: impl IntoIterator<Item = f64>, ticks: Ticks) -> Self {
        let Range { start, end } = span(values);
        let end = end.max(start + 1e-6 * start.abs().max(1e-3));
        Self { axis: Axis::new(name, start..end, ticks), stops: RISING }
    }

    /// White at `centre`, and as deep for a value above it as for one as far below.
    pub fn diverging(name: &str, centre: f64, values: impl IntoIterator<Item = f64>, ticks: Ticks) -> Self {
        let reach = values.into_iter().fold(1e-4, |most, value| (value - centre).abs().max(most));
        Self { axis: Axis::new(name, centre - reach..centre + reach, ticks), stops: DIVERGING }
    }

    pub fn colour(&self, value: f64) -> RGBColor {
        let share = (value - self.axis.range.start) / self.axis.length();
        let along = share.clamp(0.0, 1.0) * (self.stops.len() - 1) as f64;
        let (from, to) = (self.stops[along.floor() as usize], self.stops[along.ceil() as usize]);
        let mix =
            |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * along.fract()).round() as u8;
        RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
    }

    /// Draws the scale across the top, after its name, and returns the area under it.
    pub fn key<'a>(&self, area: &Area<'a>) -> Drawn<Area<'a>> {
        let (Axis { name, range, .. }, width) = (&self.axis, area.dim_in_pixel().0 as i32);
        write(area, name, font(LABEL), (12, 12), HPos::Left)?;
        let left = 32 + text_width(name, LABEL);
        let length = BAR_LENGTH.min(width - left - 24).max(60);
        for along in (0..length).step_by(BAR_STRIPE) {
            let colour = self.colour(range.start + self.axis.length() * f64::from(along + 2) / f64::from(length));
            area.draw(&Rectangle::new([(left + along, 4), (left + along + BAR_STRIPE as i32, 20)], colour.filled()))?;
        }
        for (value, label) in self.axis.marks(length as usize / 56) {
            let at = left + ((value - range.start) / self.axis.length() * f64::from(length)).round() as i32;
            area.draw(&PathElement::new([(at, 20), (at, 25)], INK))?;
            write(area, &label, font(LABEL - 2.0), (at, 34), HPos::Center)?;
        }
        Ok(area.margin(48, 0, 0, 0))
    }

    /// Fills a cell around each pair of whole numbers, in grey where it has no value. The values are
    /// written in too, if they all fit.
    pub fn fill(&self, area: &Area, chart: &mut Chart, cells: &[Square], show: impl Fn(f64) -> String) -> Drawn {
        let ((left, bottom), (right, top)) = (pixel(area, chart, (0.0, 0.0)), pixel(area, chart, (1.0, 1.0)));
        let widest = cells.iter().filter_map(|cell| Some(text_width(&show(cell.value?), 1e3))).max().unwrap_or(1);
        let size = (1e3 * f64::from(right - left - 6) / f64::from(widest)).min(0.7 * f64::from(bottom - top));
        for &Square { column, row, value } in cells {
            let (x, y, colour) = (column as f64, row as f64, value.map_or(GREY, |value| self.colour(value)));
            chart.draw_series([block(x - 0.5..x + 0.5, y - 0.5..y + 0.5, colour)])?;
            if let Some(value) = value.filter(|_| size >= 10.0) {
                let style = font(size.min(LABEL + 3.0).floor()).color(ink_on(colour));
                write(area, &show(value), style, pixel(area, chart, (x, y)), HPos::Center)?;
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub struct Square {
    pub column: usize,
    /// From the bottom.
    pub row: usize,
    pub value: Option<f64>,
}

/// Black or white, whichever can be read on this colour.
pub fn ink_on(RGBColor(red, green, blue): RGBColor) -> &'static RGBColor {
    let lightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    if lightness < 128.0 { &WHITE } else { &INK }
}
