//! The frame that all pictures share: titles, axes, legends and colours.

use std::io;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Chart<'a, 'b> = ChartContext<'b, SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;

/// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
pub const BLUE: RGBColor = RGBColor(0, 114, 178);
pub const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub const SKY: RGBColor = RGBColor(86, 180, 233);
pub const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub const INK: RGBColor = RGBColor(34, 34, 34);
pub const PALETTE: [RGBColor; 7] = [BLUE, ORANGE, RGBColor(0, 158, 115), VERMILION, RGBColor(204, 121, 167), SKY, INK];
pub const GREY: RGBColor = RGBColor(200, 200, 200);
const GRID: RGBColor = RGBColor(232, 232, 232);

pub const SIZE: (u32, u32) = (1000, 620);
pub const LABEL: f64 = 15.0;
const MARGIN: i32 = 24;
const HEADER: i32 = 84;

/// Sizes are in pixels of the SVG, which are smaller than those of plotters.
pub fn font(size: f64) -> TextStyle<'static> {
    ("sans-serif", size * 1.24).into_font().color(&INK)
}

/// Generous, since the viewer picks the font.
pub fn text_width(text: &str, size: f64) -> i32 {
    (text.chars().count() as f64 * size * 0.6).ceil() as i32
}

/// A long name loses its middle, and keeps the hash at its end.
pub fn shortened(label: &str) -> String {
    let letters: Vec<char> = label.chars().collect();
    if letters.len() <= 28 {
        label.into()
    } else {
        letters[..17].iter().chain(&['…']).chain(&letters[letters.len() - 10..]).collect()
    }
}

pub fn write(area: &Area, text: &str, style: TextStyle, at: (i32, i32), anchor: HPos) -> Drawn {
    area.draw_text(text, &style.pos(Pos::new(anchor, VPos::Center)), at)
}

/// A whole picture, with what `draw` puts under the titles.
pub fn picture(
    size: (u32, u32),
    [title, subtitle]: [&str; 2],
    draw: impl FnOnce(&Area) -> Drawn,
) -> io::Result<String> {
    let mut svg = String::new();
    let drawn = (|| {
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        root.fill(&WHITE)?;
        let fitted = |text, most: f64| {
            font(most * (f64::from(size.0 as i32 - 2 * MARGIN) / f64::from(text_width(text, most))).min(1.0))
        };
        write(&root, title, fitted(title, 23.0), (MARGIN, 32), HPos::Left)?;
        write(&root, subtitle, fitted(subtitle, LABEL).color(&RGBColor(95, 95, 95)), (MARGIN, 62), HPos::Left)?;
        draw(&root.margin(HEADER, MARGIN / 2, MARGIN / 2, MARGIN))?;
        root.present()
    })();
    drawn.map_err(io::Error::other)?;
    // Smoothed edges would leave seams between the cells of a map, and sharp joins would spike.
    let svg = svg.replace("<rect ", "<rect shape-rendering=\"crispEdges\" ");
    Ok(svg.replace("<polyline ", "<polyline stroke-linejoin=\"round\" "))
}

/// How a series looks in the legend.
#[derive(Clone, Copy)]
pub enum Mark {
    Block(RGBAColor),
    Line(RGBColor),
    Dot(RGBColor),
    Tick(RGBColor),
}

/// Writes the legend across the top, where it hides no data, and returns the area under it.
pub fn legend<'a>(area: &Area<'a>, entries: &[(Mark, String)]) -> Drawn<Area<'a>> {
    let (left, width) = (MARGIN / 2, area.dim_in_pixel().0 as i32);
    let (mut x, mut y) = (left, 12);
    for (mark, name) in entries {
        let length = 32 + text_width(name, LABEL);
        if x > left && x + length > width {
            (x, y) = (left, y + 24);
        }
        match *mark {
            Mark::Block(colour) => area.draw(&Rectangle::new([(x, y - 7), (x + 24, y + 7)], colour.filled()))?,
            Mark::Line(colour) => area.draw(&PathElement::new([(x, y), (x + 24, y)], colour.stroke_width(3)))?,
            Mark::Tick(colour) => {
                area.draw(&PathElement::new([(x + 12, y - 8), (x + 12, y + 8)], colour.stroke_width(2)))?
            }
            Mark::Dot(colour) => area.draw(&Circle::new((x + 12, y), 4, colour.filled()))?,
        }
        write(area, name, font(LABEL), (x + 32, y), HPos::Left)?;
        x += length + 16;
    }
    Ok(area.margin(y + 22, 0, 0, 0))
}

pub struct Axis {
    pub name: String,
    pub range: Range<f64>,
    pub ticks: Ticks,
}

pub enum Ticks {
    Whole,
    Percent,
    /// One name for each whole number from 0.
    Names(Vec<String>),
}

impl Axis {
    pub fn new(name: impl Into<String>, range: Range<f64>, ticks: Ticks) -> Self {
        Self { name: name.into(), range, ticks }
    }

    /// Spans the values, with room at both ends.
    pub fn around(name: &str, values: impl Iterator<Item = f64>, ticks: Ticks) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = if low <= high { (low, high) } else { (0.0, 1.0) };
        let room = (0.06 * (high - low)).max(1e-5);
        Self::new(name, low - room..high + room, ticks)
    }

    pub fn of_names(name: &str, names: Vec<String>) -> Self {
        Self::new(name, -0.5..names.len() as f64 - 0.5, Ticks::Names(names))
    }

    fn label(&self, value: f64) -> String {
        match self.ticks {
            Ticks::Whole if (value - value.round()).abs() < 1e-6 => (value.round() as i64).to_string(),
            Ticks::Percent if (-1e-9..=1.0 + 1e-9).contains(&value) => {
                format!("{}%", (value.abs() * 1e9).round() / 1e7)
            }
            _ => String::new(),
        }
    }

    fn most_ticks(&self, room: u32) -> usize {
        match self.ticks {
            Ticks::Whole => (room as usize).min((self.range.end - self.range.start).ceil() as usize + 1),
            Ticks::Percent => room as usize,
            Ticks::Names(_) => 0,
        }
    }

    fn names(&self) -> &[String] {
        if let Ticks::Names(names) = &self.ticks { names } else { &[] }
    }

    /// The font size at which its names fit in `length` pixels, and how many of them to step by.
    fn fit(&self, length: u32) -> (f64, usize) {
        let room = f64::from(length) * 0.7 / self.names().len().max(1) as f64;
        (room.clamp(9.0, LABEL).floor(), (8.0 / room).ceil() as usize)
    }

    fn longest(&self, size: f64) -> i32 {
        self.names().iter().map(|name| text_width(name, size)).max().unwrap_or(0)
    }
}

/// Draws the axes and the grid.
pub fn chart<'a, 'b>(area: &'b Area<'a>, x: &Axis, y: &Axis) -> Drawn<Chart<'a, 'b>> {
    let (width, height) = area.dim_in_pixel();
    let ((x_size, x_step), (y_size, y_step)) = (x.fit(width), y.fit(height));
    let stands_up = x.longest(x_size) * x.names().len() as i32 > width as i32 * 2 / 3;
    let mut chart = ChartBuilder::on(area)
        .margin_top(8)
        .x_label_area_size(if stands_up { x.longest(x_size) + 36 } else { 54 })
        .y_label_area_size(88.max(y.longest(y_size) + 36))
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;

    chart
        .configure_mesh()
        .x_desc(&x.name)
        .y_desc(&y.name)
        .x_labels(x.most_ticks(width / 80))
        .y_labels(y.most_ticks(height / 45))
        .x_label_formatter(&|&value| x.label(value))
        .y_label_formatter(&|&value| y.label(value))
        .label_style(font(LABEL - 1.0))
        .axis_desc_style(font(LABEL + 1.0))
        .axis_style(INK)
        .max_light_lines(0)
        .light_line_style(TRANSPARENT)
        .bold_line_style(GRID)
        .draw()?;

    let (left, top) = area.get_base_pixel();
    for (place, name) in x.names().iter().enumerate().step_by(x_step) {
        let (across, down) = chart.backend_coord(&(place as f64, y.range.start));
        match stands_up {
            true => write(
                area,
                name,
                font(x_size).transform(FontTransform::Rotate270),
                (across - left, down - top + 8),
                HPos::Right,
            )?,
            false => write(area, name, font(x_size), (across - left, down - top + 16), HPos::Center)?,
        }
    }
    for (place, name) in y.names().iter().enumerate().step_by(y_step) {
        let (across, down) = chart.backend_coord(&(x.range.start, place as f64));
        write(area, name, font(y_size), (across - left - 8, down - top), HPos::Right)?;
    }
    Ok(chart)
}

/// The colour that is `share` of the way along `stops`.
pub fn blend(stops: &[RGBColor], share: f64) -> RGBColor {
    let along = share.clamp(0.0, 1.0) * (stops.len() - 1) as f64;
    let (from, to) = (stops[along.floor() as usize], stops[along.ceil() as usize]);
    let mix = |from: u8, to: u8| (f64::from(from) + (f64::from(to) - f64::from(from)) * along.fract()).round() as u8;
    RGBColor(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}

pub fn block(across: Range<f64>, up: Range<f64>, colour: impl Color) -> Rectangle<(f64, f64)> {
    Rectangle::new([(across.start, up.start), (across.end, up.end)], colour.filled())
}
