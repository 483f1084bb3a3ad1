//! A comparison: win rates as a curve or as dots, with the heat map of a round robin beside them.

use std::io;

use crate::Measure;
use plotters::prelude::*;

use super::canvas::{
    Area, Axis, BLUE, Drawn, INK, Mark, PALETTE, SIZE, SKY, Ticks, block, chart, legend, picture, shortened,
};
use super::distribution::overlaid;
use super::heat_map::heat_map;
use crate::load::Dial;
use crate::report::text::{measure_name, subject};
use crate::study::{Figure, Ranking};

const BAND: RGBAColor = RGBAColor(SKY.0, SKY.1, SKY.2, 0.5);

/// Strategies with no number are level lines across a curve, in these colours.
const LEVELS: &[RGBColor] = PALETTE.split_at(5).0.split_at(1).1;

pub fn ranking(ranking: &Ranking) -> io::Result<String> {
    let title = format!("{}: {}", ranking.setup.title, subject(ranking));
    let seed = ranking.sampling.map(|run| format!("seed {}; ", run.seed)).unwrap_or_default();
    let subtitle = format!("{seed}{}", ranking.setup.rules);
    if ranking.measure != Measure::WinRate {
        let subtitle = format!("{} in brackets; {subtitle}", measure_name(ranking.measure));
        return picture(SIZE, [&title, &subtitle], |area| overlaid(area, ranking));
    }

    let (dial, rows) = (main_dial(ranking), ranking.rows.len() as u32);
    let win_rates = |area: &Area| dial.map_or_else(|| dots(area, ranking), |dial| curve(area, ranking, dial));
    let Some(rates) = ranking.head_to_head() else {
        let height = if dial.is_some() { SIZE.1 } else { (200 + 18 * rows).clamp(400, 1600) };
        return picture((SIZE.0, height), [&title, &subtitle], win_rates);
    };
    let mut places = ranking.order();
    if dial.is_some() {
        places.sort_by_key(|&place| {
            ranking.rows[place].entry.dial.filter(|it| Some(it.0) == dial).map_or(u32::MAX, |it| it.1)
        });
    }
    picture((1500, 780), [&title, &subtitle], |area| {
        let (left, right) = area.split_horizontally(660);
        win_rates(&left.margin(0, 0, 0, 30))?;
        heat_map(&right, ranking, &rates, &places)
    })
}

/// The kind of numbered strategy that all but a few are of, if they make a curve.
fn main_dial(ranking: &Ranking) -> Option<Dial> {
    [Dial::HoldAt, Dial::Roll].into_iter().find(|&dial| {
        let on_it = ranking.rows.iter().filter(|row| row.entry.dial.is_some_and(|it| it.0 == dial)).count();
        on_it >= 2 && ranking.rows.len() - on_it <= LEVELS.len().min(on_it)
    })
}

fn rate_axis(ranking: &Ranking) -> Axis {
    let name = ranking
        .opponent
        .as_ref()
        .map_or("Win rate over the field".into(), |it| format!("Win rate against {}", shortened(&it.label)));
    let values = (0..ranking.rows.len()).map(|place| ranking.figure(place)).flat_map(|Figure { estimate, exact }| {
        let interval = estimate.and_then(|estimate| estimate.interval);
        [exact, interval.map(|it| it.low), interval.map(|it| it.high)]
    });
    Axis::around(&name, values.flatten(), Ticks::Percent)
}

fn keys(ranking: &Ranking, exact: Mark) -> Vec<(Mark, String)> {
    let simulated = [(Mark::Dot(BLUE), "simulated".into()), (Mark::Block(BAND), "95% interval".into())];
    let exact = ranking.no_exact.is_none().then(|| (exact, "exact".into()));
    simulated.into_iter().filter(|_| ranking.sampling.is_some()).chain(exact).collect()
}

fn curve(area: &Area, ranking: &Ranking, dial: Dial) -> Drawn {
    let number = |place: usize| ranking.rows[place].entry.dial.filter(|it| it.0 == dial).map(|it| f64::from(it.1));
    let mut points: Vec<(f64, Figure)> =
        (0..ranking.rows.len()).filter_map(|it| Some((number(it)?, ranking.figure(it)))).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let levels: Vec<(usize, RGBColor)> =
        ranking.order().into_iter().filter(|&it| number(it).is_none()).zip(LEVELS.iter().copied()).collect();

    let mut keys = keys(ranking, Mark::Line(INK));
    keys.extend(levels.iter().map(|&(place, colour)| (Mark::Line(colour), shortened(ranking.label(place)))));
    let area = legend(area, &keys)?;
    let name = if dial == Dial::HoldAt { "Hold threshold (hold-at-N)" } else { "Rolls in a turn (roll-N)" };
    let x = Axis::around(name, points.iter().map(|point| point.0), Ticks::Whole);
    let mut chart = chart(&area, &x, &rate_axis(ranking))?;

    let intervals = points.iter().filter_map(|&(x, figure)| Some((x, figure.estimate?.interval?)));
    let outline: Vec<_> =
        intervals.clone().map(|(x, it)| (x, it.low)).chain(intervals.rev().map(|(x, it)| (x, it.high))).collect();
    chart.draw_series((!outline.is_empty()).then(|| Polygon::new(outline, BAND.filled())))?;
    for (place, colour) in levels {
        let level =
            ranking.figure(place).best().into_iter().flat_map(|rate| [(x.range.start, rate), (x.range.end, rate)]);
        chart.draw_series(LineSeries::new(level, colour.stroke_width(2)))?;
    }
    let exact = points.iter().filter_map(|&(x, figure)| Some((x, figure.exact?)));
    let dots = if ranking.sampling.is_none() && points.len() <= 60 { 3 } else { 0 };
    chart.draw_series(LineSeries::new(exact, INK.filled().stroke_width(2)).point_size(dots))?;
    let estimates = points.iter().filter_map(|&(x, figure)| Some((x, figure.estimate?.value)));
    chart
        .draw_series(estimates.map(|point| Circle::new(point, if points.len() > 60 { 2 } else { 4 }, BLUE.filled())))?;
    Ok(())
}

fn dots(area: &Area, ranking: &Ranking) -> Drawn {
    let rising: Vec<usize> = ranking.order().into_iter().rev().collect();
    let area = legend(area, &keys(ranking, Mark::Tick(INK)))?;
    let y = Axis::of_names("Strategy", rising.iter().map(|&place| shortened(ranking.label(place))).collect());
    let mut chart = chart(&area, &rate_axis(ranking), &y)?;
    let half = (0.02 * rising.len() as f64).min(0.35);
    for (row, &place) in rising.iter().enumerate() {
        let (y, Figure { estimate, exact }) = (row as f64, ranking.figure(place));
        let interval = estimate.and_then(|estimate| estimate.interval);
        chart.draw_series(interval.map(|it| block(it.low..it.high, y - half..y + half, BAND)))?;
        chart.draw_series(
            exact.map(|x| PathElement::new([(x, y - 1.4 * half), (x, y + 1.4 * half)], INK.stroke_width(2))),
        )?;
        chart.draw_series(estimate.map(|estimate| Circle::new((estimate.value, y), 4, BLUE.filled())))?;
    }
    Ok(())
}
