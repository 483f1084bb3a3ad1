//! Distributions of scores: one as a histogram, or several over each other.

use std::io;
use std::ops::Range;

use crate::Distribution;
use plotters::prelude::*;

use super::canvas::{
    Area, Axis, Drawn, GREY, INK, Mark, PALETTE, SIZE, SKY, Ticks, block, chart, legend, picture, shortened,
};
use crate::report::bins::Bins;
use crate::report::scores::score_name;
use crate::report::text::measure_name;
use crate::study::{Ranking, Subject, Summary};
use crate::words::{Scale, counted};

const MOST_BARS: i64 = 220;
const MOST_NAMED_BARS: usize = 40;

/// Where each bin stands along the axis.
struct Layout {
    axis: Axis,
    /// Runs of bins with no break between them, each bin with its extent.
    runs: Vec<Vec<(usize, Range<f64>)>>,
}

impl Layout {
    fn to_scale(bins: &Bins, score: &str) -> Self {
        let axis =
            Axis::new(bins.axis(score), bins.extent(0).start..bins.extent(bins.ranges.len() - 1).end, Ticks::Whole);
        Self { axis, runs: vec![(0..bins.ranges.len()).map(|bin| (bin, bins.extent(bin))).collect()] }
    }

    /// Leaves out the empty bins if they would take up most of the picture, as in Dirty Dice.
    fn snug(bins: &Bins, score: &str, is_filled: impl Fn(usize) -> bool) -> Self {
        let filled: Vec<usize> = (0..bins.ranges.len()).filter(|&bin| is_filled(bin)).collect();
        if !(1..=MOST_NAMED_BARS.min(bins.ranges.len() / 4)).contains(&filled.len()) {
            return Self::to_scale(bins, score);
        }
        let (mut names, mut runs) = (Vec::new(), Vec::new());
        for run in filled.chunk_by(|a, b| a + 1 == *b) {
            names.extend((!runs.is_empty()).then(|| "…".to_owned()));
            runs.push(
                run.iter()
                    .zip(names.len()..)
                    .map(|(&bin, place)| (bin, place as f64 - 0.5..place as f64 + 0.5))
                    .collect(),
            );
            names.extend(run.iter().map(|&bin| bins.label(bin)));
        }
        Self { axis: Axis::of_names(&bins.axis(score), names), runs }
    }

    fn lines(&self, heights: &[f64]) -> impl Iterator<Item = Vec<(f64, f64)>> {
        let point = |(bin, extent): &(usize, Range<f64>)| (extent.start.midpoint(extent.end), heights[*bin]);
        self.runs.iter().map(move |run| run.iter().map(point).collect())
    }
}

fn share_axis<'a>(heights: impl Iterator<Item = &'a f64>, of: &str) -> Axis {
    Axis::new(format!("Share of {of}"), 0.0..1.05 * heights.copied().fold(1e-4, f64::max), Ticks::Percent)
}

pub fn summary(summary: &Summary) -> io::Result<String> {
    let (frequencies, exact) = (summary.counts.as_ref().map(Distribution::frequencies), summary.exact.as_ref().ok());
    let bins = Bins::spanning(frequencies.iter().chain(exact), summary.setup.scoring, MOST_BARS);
    let run = summary.sampling.map(|run| format!("simulated: {}, seed {}", counted(run.games, "game"), run.seed));
    let mut series =
        frequencies.iter().zip(run).chain(exact.zip(Some("exact".into()))).map(|(it, name)| (bins.weights(it), name));
    let ((bars, bars_name), line) = (series.next().unwrap_or_default(), series.next());

    let score = match (&summary.subject, score_name(&summary.subject)) {
        (Subject::Match { .. }, name) => format!("{name} of {}", shortened(&summary.strategy.label)),
        (_, name) => name.into(),
    };
    let of = if matches!(summary.subject, Subject::Turn) { "turns" } else { "games" };
    let y = share_axis(bars.iter().chain(line.iter().flat_map(|(heights, _)| heights)), of);
    let layout = Layout::snug(&bins, &score, |bin| {
        bars.get(bin) > Some(&0.0) || line.as_ref().is_some_and(|(heights, _)| heights[bin] > 0.0)
    });
    let headline = summary.figures.first_key_value().filter(|_| summary.subject != Subject::Turn).and_then(
        |(&measure, figure)| Some(format!("{} {}; ", measure_name(measure), Scale::brief(measure, figure.best()?))),
    );
    let title = format!("{}: {}", summary.setup.title, summary.players(" against "));
    picture(SIZE, [&title, &format!("{}{}", headline.unwrap_or_default(), summary.setup.rules)], |area| {
        let line_key = line.as_ref().map(|(_, name)| (Mark::Line(INK), name.clone()));
        let area =
            legend(area, &[(Mark::Block(SKY.into()), bars_name)].into_iter().chain(line_key).collect::<Vec<_>>())?;
        let mut chart = chart(&area, &layout.axis, &y)?;
        let is_crowded = layout.runs.iter().flatten().count() > 120;
        for (bin, across) in layout.runs.iter().flatten() {
            let gap = if is_crowded { 0.0 } else { 0.08 * (across.end - across.start) };
            let height = bars.get(*bin).filter(|&&height| height > 0.0);
            chart.draw_series(height.map(|&height| block(across.start + gap..across.end - gap, 0.0..height, SKY)))?;
        }
        for points in line.iter().flat_map(|(heights, _)| layout.lines(heights)) {
            chart.draw_series(LineSeries::new(points, INK.filled().stroke_width(1)).point_size(if is_crowded {
                0
            } else {
                2
            }))?;
        }
        Ok(())
    })
}

/// The best ways of playing have a colour each, and any others share grey.
pub fn overlaid(area: &Area, ranking: &Ranking) -> Drawn {
    let order = ranking.order();
    let distinct: Vec<usize> = order.iter().copied().filter(|&place| ranking.rows[place].twin == place).collect();
    let scores = distinct.iter().map(|&place| &ranking.rows[place]);
    let scores: Vec<Distribution<f64>> = scores
        .map(|row| row.counts.as_ref().map(Distribution::frequencies).or(row.exact_scores.clone()).unwrap_or_default())
        .collect();
    let bins = Bins::spanning(&scores, ranking.setup.scoring, MOST_BARS);
    let heights: Vec<Vec<f64>> = scores.iter().map(|scores| bins.weights(scores)).collect();

    let key = |&place: &usize| {
        let (_, colour) = distinct.iter().zip(PALETTE).find(|(first, _)| **first == ranking.rows[place].twin)?;
        let value =
            ranking.figure(place).best().map(|value| Scale::of_digits(ranking.measure, value, 4).show(value))?;
        Some((Mark::Line(colour), format!("{} ({value})", shortened(ranking.label(place)))))
    };
    let mut keys: Vec<_> = order.iter().filter_map(key).take(2 * PALETTE.len()).collect();
    keys.extend((keys.len() < order.len()).then(|| (Mark::Line(GREY), format!("{} more", order.len() - keys.len()))));
    let (area, layout) = (legend(area, &keys)?, Layout::to_scale(&bins, "Score"));
    let mut chart = chart(&area, &layout.axis, &share_axis(heights.iter().flatten(), "games"))?;
    // The leader is thick and lies under its rivals, so that a near twin does not hide it.
    for rank in (PALETTE.len()..heights.len()).chain(0..heights.len().min(PALETTE.len())) {
        let style =
            PALETTE.get(rank).map_or(GREY.stroke_width(1), |colour| colour.stroke_width(if rank == 0 { 6 } else { 2 }));
        chart.draw_series(layout.lines(&heights[rank]).map(|points| PathElement::new(points, style)))?;
    }
    Ok(())
}
