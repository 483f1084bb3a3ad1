//! Figures along an axis, drawn so that exact and simulated values cannot be mixed up.

use plotters::prelude::*;

use super::canvas::{BAND, BLUE, Chart, Drawn, INK, Mark};
use crate::model::Figure;

/// With more points than this, markers would run together.
const MOST_MARKED: usize = 60;

/// Says what [`Figure::best`] gives for these figures.
pub fn basis(figures: impl IntoIterator<Item = Figure>) -> &'static str {
    let known = figures.into_iter().filter(|figure| figure.best().is_some());
    match known
        .fold((false, false), |(exact, sampled), it| (exact || it.exact.is_some(), sampled || it.exact.is_none()))
    {
        (true, true) => "exact or else simulated",
        (false, true) => "simulated",
        (_, false) => "exact",
    }
}

/// Every value that must be on the axis for this figure to show.
pub fn extremes(Figure { estimate, exact }: Figure) -> impl Iterator<Item = f64> {
    let interval = estimate.and_then(|estimate| estimate.interval);
    [exact, estimate.map(|it| it.value), interval.map(|it| it.low), interval.map(|it| it.high)].into_iter().flatten()
}

/// The legend for these figures, where exact values have the mark given.
pub fn keys(figures: impl IntoIterator<Item = Figure> + Clone, exact: Mark) -> Vec<(Mark, String)> {
    let any = |has: fn(Figure) -> bool| figures.clone().into_iter().any(has);
    let (is_simulated, is_exact) = (any(|it| it.estimate.is_some()), any(|it| it.exact.is_some()));
    let keys = [(is_simulated, Mark::Dot(BLUE), "simulated"), (is_simulated, Mark::Block(BAND), "95% interval")];
    let keys = keys.into_iter().chain([(is_exact, exact, "exact")]);
    keys.filter(|&(is_shown, ..)| is_shown).map(|(_, mark, name)| (mark, name.into())).collect()
}

/// Draws exact values as a line, and estimates as dots in the band of their intervals. A missing
/// value leaves a break.
pub fn curve(chart: &mut Chart, points: &[(f64, Figure)]) -> Drawn {
    let is_crowded = points.len() > MOST_MARKED;
    let interval = |&(x, figure): &(f64, Figure)| Some((x, figure.estimate?.interval?));
    for run in points.split(|point| interval(point).is_none()).filter(|run| !run.is_empty()) {
        let ends = run.iter().filter_map(interval);
        let outline: Vec<_> =
            ends.clone().map(|(x, it)| (x, it.low)).chain(ends.rev().map(|(x, it)| (x, it.high))).collect();
        match run.len() {
            1 => chart.draw_series([PathElement::new(outline, BAND.stroke_width(12))])?,
            _ => chart.draw_series([Polygon::new(outline, BAND.filled())])?,
        };
    }
    for run in points.split(|(_, figure)| figure.exact.is_none()).filter(|run| !run.is_empty()) {
        let is_marked = run.len() == 1 || !is_crowded && run.iter().all(|(_, figure)| figure.estimate.is_none());
        let exact = run.iter().filter_map(|&(x, figure)| Some((x, figure.exact?)));
        chart.draw_series(LineSeries::new(exact, INK.filled().stroke_width(2)).point_size(if is_marked {
            4
        } else {
            0
        }))?;
    }
    let estimates = points.iter().filter_map(|&(x, figure)| Some((x, figure.estimate?.value)));
    chart
        .draw_series(estimates.map(|point| Circle::new(point, if is_crowded { 2 } else { 4 }, BLUE.filled())))
        .map(drop)
}

/// A line across the whole chart.
pub fn level(chart: &mut Chart, height: f64, style: ShapeStyle) -> Drawn {
    let (across, is_in_view) = (chart.x_range(), chart.y_range().contains(&height));
    chart
        .draw_series(is_in_view.then(|| PathElement::new([(across.start, height), (across.end, height)], style)))
        .map(drop)
}
