//! A comparison: the figure that it ranks by, as a curve or as a row of dots for each strategy.

use std::io;

use plotters::prelude::*;

use super::axis::{Axis, Ticks, chart, span};
use super::canvas::{
    Area, BAND, BLUE, Chart, Drawn, FAINT, GRID, INK, LABEL, Layout, Mark, PALETTE, SIZE, block, capitalised, legend,
    picture, pixel, shortened, tag, text_width,
};
use super::series::{self, extremes, level};
use crate::Measure;
use crate::model::{Figure, Parameter};
use crate::study::Ranking;
use crate::words::{Scale, measure_name};

/// Strategies with no number are level lines across a curve, in these colours.
const LEVELS: &[RGBColor] = PALETTE.split_at(5).0.split_at(1).1;

/// Fewer points than this make no curve.
const LEAST_POINTS: usize = 4;

/// The strategies side by side, against one opponent or none.
pub fn side_by_side(ranking: &Ranking, titles: [&str; 2], layout: Layout) -> io::Result<String> {
    if let Some(parameter) = main_parameter(ranking) {
        return picture(layout.size(SIZE, 500), titles, &|area| curve(area, ranking, parameter));
    }
    let height = (240 + 30 * ranking.rows.len() as u32).clamp(400, 1600);
    let room = if layout == Layout::Wide { 0.12 } else { 0.5 };
    picture(layout.size((SIZE.0, height), height), titles, &|area| {
        let rising: Vec<usize> = ranking.order().into_iter().rev().collect();
        let y = Axis::of_names("Strategy", rising.iter().map(|&place| shortened(ranking.name(place))).collect());
        let area = legend(area, &keys(ranking))?;
        dots(&area, &mut chart(&area, &measure_axis(ranking, room), &y)?, ranking, &rising)
    })
}

/// The kind of numbered strategy that all but a few are of, if they make a curve.
fn main_parameter(ranking: &Ranking) -> Option<Parameter> {
    ranking.rows.iter().filter_map(|row| Some(row.entry.parameter?.0)).find(|&parameter| {
        let on_it = ranking.rows.iter().filter(|row| row.entry.parameter.is_some_and(|it| it.0 == parameter)).count();
        on_it >= LEAST_POINTS && ranking.rows.len() - on_it <= LEVELS.len()
    })
}

fn figures(ranking: &Ranking) -> impl Iterator<Item = Figure> + Clone {
    (0..ranking.rows.len()).map(|place| ranking.figure(place))
}

/// Digits enough to tell the strategies apart.
fn scale(ranking: &Ranking) -> Scale {
    let (values, measure) = (span(figures(ranking).filter_map(Figure::best)), ranking.measure);
    let reach = (values.end - values.start).max(1e-4 * values.end.abs());
    Scale::of_digits(measure, values.end, 4).finer(Scale::of_digits(measure, reach, 2))
}

/// With `room` at its high end, as a share of its length, for the values to be written in.
pub fn measure_axis(ranking: &Ranking, room: f64) -> Axis {
    let name = match (ranking.measure, &ranking.opponent) {
        (Measure::WinRate, Some(opponent)) => format!("Win rate against {}", shortened(&opponent.name)),
        (Measure::WinRate, None) => "Win rate over the field".into(),
        (measure, _) => capitalised(measure_name(measure)),
    };
    let mut axis = Axis::around(&name, figures(ranking).flat_map(extremes), Ticks::of(ranking.measure));
    axis.range.end += room * axis.length();
    axis
}

/// The legend of [`dots`].
pub fn keys(ranking: &Ranking) -> Vec<(Mark, String)> {
    series::keys(figures(ranking), if ranking.sampling.is_some() { Mark::Ring(INK) } else { Mark::Dot(INK) })
}

fn curve(area: &Area, ranking: &Ranking, parameter: Parameter) -> Drawn {
    let number =
        |place: usize| ranking.rows[place].entry.parameter.filter(|it| it.0 == parameter).map(|it| f64::from(it.1));
    let mut points: Vec<(f64, Figure)> =
        (0..ranking.rows.len()).filter_map(|it| Some((number(it)?, ranking.figure(it)))).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let levels: Vec<(usize, RGBColor)> =
        ranking.order().into_iter().filter(|&it| number(it).is_none()).zip(LEVELS.iter().copied()).collect();
    let named = |place: usize| {
        let figure = ranking.figure(place);
        let value = figure.best().map(|value| format!(": {} {}", scale(ranking).show(value), series::basis([figure])));
        format!("{}{}", shortened(ranking.name(place)), value.unwrap_or_default())
    };

    let mut area = legend(area, &series::keys(figures(ranking), Mark::Line(INK)))?;
    if !levels.is_empty() {
        let keys: Vec<_> = levels.iter().map(|&(place, colour)| (Mark::Line(colour), named(place))).collect();
        area = legend(&area.margin(-8, 0, 0, 0), &keys)?;
    }

    let x = Axis::around(parameter.meaning, points.iter().map(|point| point.0), Ticks::Whole);
    let mut y = measure_axis(ranking, 0.0);
    let room = 0.06 * y.length();
    y.range = y.range.start - room..y.range.end + room;
    let mut chart = chart(&area, &x, &y)?;
    for (place, colour) in levels {
        ranking.figure(place).best().map_or(Ok(()), |value| level(&mut chart, value, colour.stroke_width(2)))?;
    }
    series::curve(&mut chart, &points)?;

    let best =
        ranking.order().into_iter().find_map(|place| Some((place, number(place)?, ranking.figure(place).best()?)));
    best.map_or(Ok(()), |(place, number, value)| {
        chart.draw_series([Circle::new((number, value), 9, INK.stroke_width(2))])?;
        // The label keeps inside the frame, on the side away from the other points.
        let (across, down) = pixel(&area, &chart, (number, value));
        let [left, right] = [x.range.start, x.range.end].map(|x| pixel(&area, &chart, (x, value)).0);
        let half = text_width(&named(place), LABEL) / 2 + 6;
        let across = across.min(right - half).max(left + half);
        tag(&area, &named(place), LABEL, (across, down - 26 * ranking.direction() as i32))
    })
}

/// Draws a row for each of these places, from the bottom.
pub fn dots(area: &Area, chart: &mut Chart, ranking: &Ranking, rising: &[usize]) -> Drawn {
    let (across, up, scale) = (chart.x_range(), chart.y_range(), scale(ranking));
    let row_height = f64::from(pixel(area, chart, (across.start, 0.0)).1 - pixel(area, chart, (across.start, 1.0)).1);
    let (half, radius) = ((8.0 / row_height.max(1.0)).min(0.4), (0.3 * row_height).clamp(2.0, 6.0) as i32);
    if ranking.measure == Measure::WinRate && across.contains(&0.5) {
        chart.draw_series([PathElement::new([(0.5, up.start), (0.5, up.end)], FAINT)])?;
    }
    for (row, &place) in rising.iter().enumerate() {
        let (y, figure) = (row as f64, ranking.figure(place));
        let (interval, Some(value)) = (figure.estimate.and_then(|it| it.interval), figure.best()) else { continue };
        chart.draw_series([PathElement::new([(across.start, y), (value, y)], GRID.stroke_width(2))])?;
        chart.draw_series(interval.map(|it| block(it.low..it.high, y - half..y + half, BAND)))?;
        let exact = if figure.estimate.is_some() { INK.stroke_width(2) } else { INK.filled() };
        chart.draw_series(figure.exact.map(|x| Circle::new((x, y), radius + 1, exact)))?;
        chart.draw_series(figure.estimate.map(|it| Circle::new((it.value, y), (radius - 2).max(2), BLUE.filled())))?;
        if row_height >= 12.0 {
            let ((x, y), size) = (pixel(area, chart, (span(extremes(figure)).end, y)), (row_height - 2.0).min(LABEL));
            let text = scale.show(value);
            tag(area, &text, size, (x + 14 + text_width(&text, size) / 2, y))?;
        }
    }
    Ok(())
}
