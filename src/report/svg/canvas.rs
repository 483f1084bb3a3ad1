//! The frame that all pictures share: titles, text, legends and colours.

use std::io;
use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::words::lines;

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
pub const GRID: RGBColor = RGBColor(232, 232, 232);
pub const FAINT: RGBColor = RGBColor(95, 95, 95);
/// An interval around an estimate.
pub const BAND: RGBAColor = RGBAColor(SKY.0, SKY.1, SKY.2, 0.5);

pub const SIZE: (u32, u32) = (1000, 620);
const NARROW: u32 = 420;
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

/// The largest font, up to size `most`, in which `text` is no wider than `width`.
pub fn fitted(text: &str, most: f64, width: i32) -> TextStyle<'static> {
    font(most * (f64::from(width) / f64::from(text_width(text, most))).min(1.0))
}

/// A long name loses its middle, since names often differ at their ends.
pub fn shortened(label: &str) -> String {
    let letters: Vec<char> = label.chars().collect();
    if letters.len() <= 28 {
        label.into()
    } else {
        letters[..17].iter().chain(&['…']).chain(&letters[letters.len() - 10..]).collect()
    }
}

/// `Mean score` for `mean score`.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.trim().chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn write(area: &Area, text: &str, style: TextStyle, at: (i32, i32), anchor: HPos) -> Drawn {
    area.draw_text(text, &style.pos(Pos::new(anchor, VPos::Center)), at)
}

/// Where a point of a chart lies in the area that the chart was drawn on.
pub fn pixel(area: &Area, chart: &Chart, point: (f64, f64)) -> (i32, i32) {
    let ((across, down), (left, top)) = (chart.backend_coord(&point), area.get_base_pixel());
    (across - left, down - top)
}

/// Writes on a white plate, so that it can be read over lines and colours.
pub fn tag(area: &Area, text: &str, size: f64, (x, y): (i32, i32)) -> Drawn {
    let (across, down) = (text_width(text, size) / 2 + 3, size as i32 / 2 + 2);
    area.draw(&Rectangle::new([(x - across, y - down), (x + across, y + down)], WHITE.mix(0.9).filled()))?;
    write(area, text, font(size), (x, y), HPos::Center)
}

/// The room that a picture has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A page or a large screen.
    Wide,
    /// A phone. Panels stand one above another.
    Narrow,
}

impl Layout {
    pub(crate) fn size(self, wide: (u32, u32), narrow_height: u32) -> (u32, u32) {
        if self == Self::Wide { wide } else { (NARROW, narrow_height) }
    }

    /// How many panels stand in a row.
    pub(crate) fn across(self, wide: usize) -> usize {
        if self == Self::Wide { wide } else { 1 }
    }
}

/// A whole picture, with what `draw` puts under the titles.
pub fn picture(size: (u32, u32), [title, subtitle]: [&str; 2], draw: &dyn Fn(&Area) -> Drawn) -> io::Result<String> {
    if size.0 <= NARROW {
        return narrow_picture(size, [title, subtitle], draw);
    }
    sheet(size, &|root| {
        let fitted = |text, most| fitted(text, most, size.0 as i32 - 2 * MARGIN);
        write(root, title, fitted(title, 23.0), (MARGIN, 32), HPos::Left)?;
        write(root, subtitle, fitted(subtitle, LABEL).color(&FAINT), (MARGIN, 62), HPos::Left)?;
        draw(&root.margin(HEADER, MARGIN / 2, MARGIN / 2, MARGIN))
    })
}

/// Its titles take as many lines as they need.
fn narrow_picture(size: (u32, u32), [title, subtitle]: [&str; 2], draw: &dyn Fn(&Area) -> Drawn) -> io::Result<String> {
    let titles = lines(title, 42).into_iter().map(|line| (line, font(17.0)));
    let subtitles = lines(subtitle, 52).into_iter().map(|line| (line, font(14.0).color(&FAINT)));
    let all: Vec<(String, TextStyle)> = titles.chain(subtitles).collect();
    let header = 20 + 21 * all.len() as i32;
    sheet((size.0, size.1 + header as u32 - HEADER as u32), &|root| {
        for ((line, style), y) in all.iter().zip((20..).step_by(21)) {
            write(root, line, style.clone(), (12, y), HPos::Left)?;
        }
        draw(&root.margin(header, 6, 0, 10))
    })
}

/// A white sheet, with what `draw` puts on it.
pub fn sheet(size: (u32, u32), draw: &dyn Fn(&Area) -> Drawn) -> io::Result<String> {
    let mut svg = String::new();
    let drawn = (|| {
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        root.fill(&WHITE)?;
        draw(&root)?;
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
    Ring(RGBColor),
    Frame,
}

/// Writes the legend across the top, where it hides no data, and returns the area under it.
pub fn legend<'a>(area: &Area<'a>, entries: &[(Mark, String)]) -> Drawn<Area<'a>> {
    let (left, width) = (MARGIN / 2, area.dim_in_pixel().0 as i32);
    // Every entry gets the same room, so that they stand in columns.
    let length = 32 + entries.iter().map(|(_, name)| text_width(name, LABEL)).max().unwrap_or(0);
    let (mut x, mut y) = (left, 12);
    for (mark, name) in entries {
        if x > left && x + length > width {
            (x, y) = (left, y + 24);
        }
        match *mark {
            Mark::Block(colour) => area.draw(&Rectangle::new([(x, y - 7), (x + 24, y + 7)], colour.filled()))?,
            Mark::Line(colour) => area.draw(&PathElement::new([(x, y), (x + 24, y)], colour.stroke_width(3)))?,
            Mark::Ring(colour) => area.draw(&Circle::new((x + 12, y), 7, colour.stroke_width(2)))?,
            Mark::Frame => area.draw(&frame((x, y - 7), (x + 24, y + 7)))?,
            Mark::Dot(colour) => area.draw(&Circle::new((x + 12, y), 4, colour.filled()))?,
        }
        write(area, name, font(LABEL), (x + 32, y), HPos::Left)?;
        x += length + 16;
    }
    Ok(area.margin(y + 22, 0, 0, 0))
}

/// Equal parts of `area`, row by row.
pub fn panels<'a>(area: &Area<'a>, count: usize, across: usize) -> Vec<Area<'a>> {
    let across = across.clamp(1, count.max(1));
    area.split_evenly((count.div_ceil(across).max(1), across))
}

/// Writes a panel's heading, and returns the area under it.
pub fn headed<'a>(area: &Area<'a>, heading: &str) -> Drawn<Area<'a>> {
    let width = area.dim_in_pixel().0 as i32;
    write(
        area,
        heading,
        fitted(heading, LABEL + 2.0, width - 24),
        (width / 2 + if width > NARROW as i32 { 32 } else { 0 }, 16),
        HPos::Center,
    )?;
    Ok(area.margin(28, 0, 0, 0))
}

pub fn block(across: Range<f64>, up: Range<f64>, colour: impl Color) -> Rectangle<(f64, f64)> {
    Rectangle::new([(across.start, up.start), (across.end, up.end)], colour.filled())
}

/// A thick outline between two corners.
pub fn frame<T: Copy>((left, top): (T, T), (right, bottom): (T, T)) -> PathElement<(T, T)> {
    let corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top), (right, top)];
    PathElement::new(corners, INK.stroke_width(3))
}
