//! An estimate and its interval, closing on the exact value.

use std::io;

use plotters::prelude::*;

use super::axis::{Axis, Ticks, chart};
use super::canvas::{BAND, BLUE, INK, Mark, SIZE, capitalised, legend, picture};
use super::series::{extremes, level};
use crate::model::Figure;
use crate::study::{Convergence, Summary};
use crate::words::{Scale, counted, measure_name};

pub fn convergence(summary: &Summary, Convergence { measure, steps }: &Convergence) -> io::Result<String> {
    let (figure, games) = (summary.figures[measure], summary.sampling.map_or(1, |run| run.games));
    // The first few games swing so widely that they would flatten all the rest.
    let shown = steps.iter().filter(|&&(size, _)| size >= 100 || games < 10_000);
    let points: Vec<_> = shown.map(|&(size, estimate)| ((size as f64).log10(), estimate)).collect();
    let (first, last) = (points[0].0, points[points.len() - 1].0);
    let x = Axis::new("Games played", first.min(last - 1.0).max(0.0)..last + 0.2, Ticks::Powers);
    let values = points.iter().flat_map(|&(_, estimate)| extremes(Figure { estimate: Some(estimate), ..figure }));
    let y = Axis::around(&capitalised(measure_name(*measure)), values, Ticks::of(*measure));

    let scale = figure.estimate.map_or(Scale::of_digits(*measure, 1.0, 4), |it| Scale::of_estimate(*measure, it));
    let ends_on = figure.estimate.map(|it| format!(", ending on {}", scale.show(it.value))).unwrap_or_default();
    let mut keys = vec![(Mark::Line(BLUE), format!("simulated{ends_on}")), (Mark::Block(BAND), "95% interval".into())];
    let precisely = |exact| scale.finer(Scale::of_digits(*measure, exact, 4)).trimmed(exact);
    keys.extend(figure.exact.map(|exact| (Mark::Line(INK), format!("exact: {}", precisely(exact)))));

    let title = format!("{}: {}, as the games add up", summary.setup.title, summary.players());
    let seed = summary.sampling.map_or(0, |run| run.seed);
    picture(
        SIZE,
        [&title, &format!("{}, seed {seed}; {}", counted(games, "game"), summary.setup.shown_rules())],
        &|area| {
            let area = legend(area, &keys)?;
            let mut chart = chart(&area, &x, &y)?;
            let ends = points.iter().filter_map(|&(x, estimate)| Some((x, estimate.interval?)));
            let outline: Vec<_> =
                ends.clone().map(|(x, it)| (x, it.low)).chain(ends.rev().map(|(x, it)| (x, it.high))).collect();
            chart.draw_series((!outline.is_empty()).then(|| Polygon::new(outline, BAND.filled())))?;
            figure.exact.map_or(Ok(()), |exact| level(&mut chart, exact, INK.stroke_width(2)))?;
            chart.draw_series(LineSeries::new(points.iter().map(|&(x, it)| (x, it.value)), BLUE.stroke_width(3)))?;
            chart.draw_series(points.last().map(|&(x, it)| Circle::new((x, it.value), 5, BLUE.filled()))).map(drop)
        },
    )
}
