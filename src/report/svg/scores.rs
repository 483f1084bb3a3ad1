//! Distributions of scores: one as a histogram, or several over each other.

use std::io;

use plotters::prelude::*;
use sim::Distribution;

use super::canvas::{
    Area, Axis, Drawn, GREY, INK, Mark, PALETTE, SIZE, SKY, Ticks, block, chart, legend, picture, shortened,
};
use crate::report::bins::Bins;
use crate::report::number::Scale;
use crate::report::profile::Subject;
use crate::report::text::{counted, measure_name};
use crate::report::{Profile, Ranking};

const MOST_BARS: i64 = 220;

fn axes<'a>(bins: &Bins, score: &str, heights: impl Iterator<Item = &'a f64>, of: &str) -> [Axis; 2] {
    let across = bins.extent(0).0..bins.extent(bins.ranges.len() - 1).1;
    let tallest = heights.copied().fold(1e-4, f64::max);
    [
        Axis::new(bins.axis(score), across, Ticks::Whole),
        Axis::new(format!("Share of {of}"), 0.0..1.05 * tallest, Ticks::Percent),
    ]
}

fn points(bins: &Bins, heights: &[f64]) -> Vec<(f64, f64)> {
    let middle = |(low, high): (f64, f64)| low.midpoint(high);
    heights.iter().enumerate().map(|(bin, &height)| (middle(bins.extent(bin)), height)).collect()
}

pub fn profile(profile: &Profile) -> io::Result<String> {
    let (frequencies, exact) = (profile.counts.as_ref().map(Distribution::frequencies), profile.exact.as_ref().ok());
    let bins = Bins::covering(frequencies.iter().chain(exact), profile.setup.scoring, MOST_BARS);
    let run = profile.sampling.map(|run| format!("simulated: {}, seed {}", counted(run.games, "game"), run.seed));
    let mut series =
        frequencies.iter().zip(run).chain(exact.zip(Some("exact".into()))).map(|(it, name)| (bins.weights(it), name));
    let ((bars, bars_name), line) = (series.next().unwrap_or_default(), series.next());

    let score = match (&profile.subject, profile.score_name()) {
        (Subject::Match { .. }, name) => format!("{name} of {}", shortened(&profile.strategy.label)),
        (_, name) => name.into(),
    };
    let of = if matches!(profile.subject, Subject::Turn { .. }) { "turns" } else { "games" };
    let [x, y] = axes(&bins, &score, bars.iter().chain(line.iter().flat_map(|(heights, _)| heights)), of);
    let headline = profile.figures.first_key_value().and_then(|(&measure, figure)| {
        Some(format!("{} {}; ", measure_name(measure), Scale::brief(measure, figure.best()?)))
    });
    let title = format!("{}: {}", profile.setup.title, profile.players(" against "));
    picture(SIZE, [&title, &format!("{}{}", headline.unwrap_or_default(), profile.setup.rules)], |area| {
        let line_key = line.as_ref().map(|(_, name)| (Mark::Line(INK), name.clone()));
        let area =
            legend(area, &[(Mark::Block(SKY.into()), bars_name)].into_iter().chain(line_key).collect::<Vec<_>>())?;
        let mut chart = chart(&area, &x, &y)?;
        chart.draw_series(bars.iter().enumerate().filter(|(_, height)| **height > 0.0).map(|(bin, &height)| {
            let (low, high) = bins.extent(bin);
            let gap = if bars.len() > 120 { 0.0 } else { 0.08 * (high - low) };
            block(low + gap..high - gap, 0.0..height, SKY)
        }))?;
        if let Some((heights, _)) = &line {
            let dots = if heights.len() > 120 { 0 } else { 2 };
            chart
                .draw_series(LineSeries::new(points(&bins, heights), INK.filled().stroke_width(1)).point_size(dots))?;
        }
        Ok(())
    })
}

/// The best strategies have a colour each, and any others share grey.
pub fn overlaid(area: &Area, ranking: &Ranking) -> Drawn {
    let order = ranking.order();
    let scores = order.iter().map(|&place| &ranking.rows[place]);
    let scores: Vec<Distribution<f64>> = scores
        .map(|row| row.counts.as_ref().map(Distribution::frequencies).or(row.exact_scores.clone()).unwrap_or_default())
        .collect();
    let bins = Bins::covering(&scores, ranking.setup.scoring, MOST_BARS);
    let heights: Vec<Vec<f64>> = scores.iter().map(|scores| bins.weights(scores)).collect();

    let measure = ranking.measure;
    let key = |(&place, colour): (&usize, RGBColor)| {
        let value = ranking.figure(place).best().map(|value| Scale::of_digits(measure, value, 4).show(value));
        (Mark::Line(colour), format!("{} ({})", shortened(ranking.label(place)), value.unwrap_or_default()))
    };
    let others = order.len().saturating_sub(PALETTE.len());
    let others = (others > 0).then(|| (Mark::Line(GREY), format!("{others} more")));
    let area = legend(area, &order.iter().zip(PALETTE).map(key).chain(others).collect::<Vec<_>>())?;
    let [x, y] = axes(&bins, "Score", heights.iter().flatten(), "games");
    let mut chart = chart(&area, &x, &y)?;
    for (rank, heights) in heights.iter().enumerate().rev() {
        // Near twins would hide each other, so the lines behind are thicker.
        let style = PALETTE.get(rank).map_or(GREY.stroke_width(1), |colour| colour.stroke_width(2 + rank as u32 % 2));
        chart.draw_series(LineSeries::new(points(&bins, heights), style))?;
    }
    Ok(())
}
