//! Axes with round ticks, and the chart between them.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::canvas::{Area, Chart, Drawn, GRID, INK, LABEL, fitted, font, pixel, text_width, write};
use crate::Measure;
use crate::words::{Scale, grouped, roughly};

/// The pixels that an axis's name takes.
const NAME_ROOM: i32 = 30;

#[derive(Clone)]
pub struct Axis {
    pub name: String,
    pub range: Range<f64>,
    ticks: Ticks,
}

#[derive(Clone)]
pub enum Ticks {
    Whole,
    Decimal,
    Percent,
    /// The axis holds logarithms to base 10.
    Powers,
    /// One name for each whole number from 0.
    Names(Vec<String>),
    None,
}

impl Ticks {
    pub fn of(measure: Measure) -> Self {
        if measure.is_rate() { Self::Percent } else { Self::Decimal }
    }
}

impl Axis {
    pub fn new(name: impl Into<String>, range: Range<f64>, ticks: Ticks) -> Self {
        Self { name: name.into(), range, ticks }
    }

    /// Spans the values, with room at both ends.
    pub fn around(name: &str, values: impl IntoIterator<Item = f64>, ticks: Ticks) -> Self {
        let Range { start: low, end: high } = span(values);
        let is_level = high - low <= 1e-9 * high.abs();
        let room = if is_level { (0.01 * high.abs()).max(1e-5) } else { 0.06 * (high - low) };
        Self::new(name, low - room..high + room, ticks)
    }

    pub fn of_names(name: &str, names: Vec<String>) -> Self {
        Self::new(name, -0.5..names.len() as f64 - 0.5, Ticks::Names(names))
    }

    /// The same range with nothing written on it, for a panel that shares its neighbour's axis.
    pub fn unmarked(&self) -> Self {
        Self::new("", self.range.clone(), Ticks::None)
    }

    pub fn length(&self) -> f64 {
        self.range.end - self.range.start
    }

    /// At most about `most` places along it, each with its label.
    pub fn marks(&self, most: usize) -> Vec<(f64, String)> {
        let step = round_step(self.length() / most.max(2) as f64);
        let multiples = |step: f64, label: &dyn Fn(f64) -> String| {
            let places = (self.range.start / step - 1e-9).ceil() as i64..=(self.range.end / step + 1e-9).floor() as i64;
            places.map(|place| place as f64 * step).map(|value| (value, label(value))).collect::<Vec<_>>()
        };
        let in_steps = |measure| move |value| Scale::of_digits(measure, 1.01 * step, 1).show(value);
        match &self.ticks {
            Ticks::Whole => multiples(step.max(1.0), &|value| grouped(value.round() as i64)),
            Ticks::Decimal => multiples(step, &in_steps(Measure::MeanScore)),
            Ticks::Percent => {
                let is_chance = |(value, _): &(f64, String)| (-1e-9..=1.0 + 1e-9).contains(value);
                multiples(step, &in_steps(Measure::WinRate)).into_iter().filter(is_chance).collect()
            }
            Ticks::Powers => multiples(step.max(1.0), &|power| roughly(10_f64.powi(power.round() as i32))),
            Ticks::Names(names) => {
                let marks = names.iter().enumerate().map(|(place, name)| (place as f64, name.clone()));
                marks.step_by(names.len().div_ceil(most.max(1)).max(1)).collect()
            }
            Ticks::None => Vec::new(),
        }
    }

    fn is_named(&self) -> bool {
        matches!(self.ticks, Ticks::Names(_))
    }

    /// Its labels along `pixels`, where a number wants `spacing` of them and a name shrinks to fit.
    fn labels(&self, pixels: i32, spacing: i32) -> Labels {
        let marks = self.marks((pixels / if self.is_named() { 11 } else { spacing }).max(0) as usize);
        let size = (f64::from(pixels) * 0.85 / marks.len().max(1) as f64).clamp(9.0, LABEL).floor();
        let longest = marks.iter().map(|(_, label)| text_width(label, size)).max().unwrap_or(0);
        Labels { marks, size, longest }
    }

    fn name_room(&self) -> i32 {
        if self.name.is_empty() { 0 } else { NAME_ROOM }
    }
}

struct Labels {
    marks: Vec<(f64, String)>,
    size: f64,
    longest: i32,
}

/// From the least value to the greatest, or from 0 to 1 if there are none.
pub fn span(values: impl IntoIterator<Item = f64>) -> Range<f64> {
    values
        .into_iter()
        .map(|value| value..value)
        .reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
        .unwrap_or(0.0..1.0)
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10_f64.powi(least.log10().floor() as i32);
    [1.0, 2.0, 5.0]
        .map(|step| step * power)
        .into_iter()
        .find(|&step| step >= least * (1.0 - 1e-9))
        .unwrap_or(10.0 * power)
}

/// The pixels that a chart keeps for its axes. Panels line up by sharing them.
#[derive(Clone, Copy)]
pub struct Margins {
    pub left: i32,
    pub bottom: i32,
}

impl Margins {
    pub fn of(area: &Area, x: &Axis, y: &Axis) -> Self {
        let (width, height) = area.dim_in_pixel();
        let left = y.labels(height as i32 - 54, 45).longest.max(44) + 14 + y.name_room();
        let (labels, stand_up) = across(x, width as i32 - left);
        Self { left, bottom: depth(&labels, stand_up) + x.name_room() }
    }
}

/// The labels of a level axis, and whether they must stand on end to fit.
fn across(x: &Axis, pixels: i32) -> (Labels, bool) {
    let labels = x.labels(pixels, x.labels(pixels, 60).longest + 40);
    let stand_up = x.is_named() && (labels.longest + 4) * labels.marks.len() as i32 > pixels;
    (labels, stand_up)
}

fn depth(labels: &Labels, stand_up: bool) -> i32 {
    if stand_up { labels.longest + 12 } else { 28 }
}

/// Draws the axes and the grid.
pub fn chart<'a, 'b>(area: &'b Area<'a>, x: &Axis, y: &Axis) -> Drawn<Chart<'a, 'b>> {
    chart_within(area, x, y, Margins::of(area, x, y))
}

pub fn chart_within<'a, 'b>(area: &'b Area<'a>, x: &Axis, y: &Axis, margins: Margins) -> Drawn<Chart<'a, 'b>> {
    let mut frame = ChartBuilder::on(area);
    frame.margin_top(8).margin_right(8).margin_left(margins.left).margin_bottom(margins.bottom);
    let chart = frame.build_cartesian_2d(x.range.clone(), y.range.clone())?;
    let place = |x, y| pixel(area, &chart, (x, y));
    let ((left, bottom), (right, top)) = (place(x.range.start, y.range.start), place(x.range.end, y.range.end));
    let line = |from, to, colour: RGBColor| area.draw(&PathElement::new([from, to], colour));

    let (labels_across, stand_up) = across(x, right - left);
    for (value, label) in &labels_across.marks {
        let (at, style) = (place(*value, y.range.start).0, font(labels_across.size));
        if !x.is_named() {
            line((at, top), (at, bottom), GRID)?;
            line((at, bottom), (at, bottom + 5), INK)?;
        }
        match stand_up {
            true => write(area, label, style.transform(FontTransform::Rotate270), (at, bottom + 8), HPos::Right)?,
            false => write(area, label, style, (at, bottom + 17), HPos::Center)?,
        }
    }
    let labels = y.labels(bottom - top, 45);
    for (value, label) in &labels.marks {
        let at = place(x.range.start, *value).1;
        if !y.is_named() {
            line((left, at), (right, at), GRID)?;
            line((left - 5, at), (left, at), INK)?;
        }
        write(area, label, font(labels.size), (left - 9, at), HPos::Right)?;
    }
    area.draw(&PathElement::new([(left, top), (left, bottom), (right, bottom)], INK))?;

    if !x.name.is_empty() {
        let at = (left.midpoint(right), bottom + depth(&labels_across, stand_up) + NAME_ROOM / 2);
        write(area, &x.name, fitted(&x.name, LABEL + 1.0, right - left + 40), at, HPos::Center)?;
    }
    if !y.name.is_empty() {
        let style = fitted(&y.name, LABEL + 1.0, bottom - top + 40).transform(FontTransform::Rotate270);
        write(area, &y.name, style, (NAME_ROOM / 2, top.midpoint(bottom)), HPos::Center)?;
    }
    Ok(chart)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(range: Range<f64>, ticks: Ticks) -> Vec<String> {
        Axis::new("", range, ticks).marks(5).into_iter().map(|(_, label)| label).collect()
    }

    #[test]
    fn ticks_are_round_and_have_the_same_decimals() {
        assert_eq!(labels(0.4885..0.5061, Ticks::Percent), ["49.0%", "49.5%", "50.0%", "50.5%"]);
        assert_eq!(labels(0.97..1.015, Ticks::Percent), ["97%", "98%", "99%", "100%"]);
        assert_eq!(labels(19.8..21.2, Ticks::Whole), ["20", "21"]);
        assert_eq!(labels(3.9..6.0, Ticks::Powers), ["10,000", "100,000", "1 million"]);
    }
}
