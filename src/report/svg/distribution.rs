//! Distributions of scores: one as a histogram, or several one above another.

use std::io;
use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Margins, Ticks, chart, chart_within};
use super::canvas::{
    Area, Chart, Drawn, FAINT, INK, LABEL, Layout, Mark, SIZE, SKY, block, font, legend, picture, shortened,
    text_width, write,
};
use super::series::basis;
use crate::Distribution;
use crate::model::Binning;
use crate::report::bins::Bins;
use crate::study::{Ranking, Summary};
use crate::words::{Scale, counted, measure_name};

const MOST_BARS: i64 = 220;
const MOST_NAMED_BARS: usize = 40;
const MOST_STACKED: usize = 10;

/// Where each bin stands along the axis.
struct Spacing {
    axis: Axis,
    /// Runs of bins with no break between them, each bin with its extent.
    runs: Vec<Vec<(usize, Range<f64>)>>,
}

impl Spacing {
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

    fn is_crowded(&self) -> bool {
        self.runs.iter().flatten().count() > 120
    }

    fn bars(&self, chart: &mut Chart, heights: &[f64]) -> Drawn {
        let gap = if self.is_crowded() { 0.0 } else { 0.08 };
        let bar = |(bin, across): &(usize, Range<f64>)| {
            let (height, gap) =
                (*heights.get(*bin).filter(|&&height| height > 0.0)?, gap * (across.end - across.start));
            Some(block(across.start + gap..across.end - gap, 0.0..height, SKY))
        };
        chart.draw_series(self.runs.iter().flatten().filter_map(bar)).map(drop)
    }

    /// The tops of the bars, as one line.
    fn outline(&self, heights: &[f64]) -> Vec<(f64, f64)> {
        let top = |(bin, across): &(usize, Range<f64>)| [(across.start, heights[*bin]), (across.end, heights[*bin])];
        self.runs.iter().flatten().flat_map(top).collect()
    }

    fn lines(&self, heights: &[f64]) -> impl Iterator<Item = Vec<(f64, f64)>> {
        let point = |(bin, extent): &(usize, Range<f64>)| (extent.start.midpoint(extent.end), heights[*bin]);
        self.runs.iter().map(move |run| run.iter().map(point).collect())
    }
}

fn share_axis<'a>(heights: impl Iterator<Item = &'a f64>, of: &str) -> Axis {
    Axis::new(format!("Share of {of}"), 0.0..1.05 * heights.copied().fold(1e-4, f64::max), Ticks::Percent)
}

/// One distribution, as a panel of a larger picture. Its far tail is left out.
pub fn histogram(area: &Area, shares: &Distribution<f64>, name: &str, binning: Binning) -> Drawn {
    let bins = Bins::central(shares, binning, MOST_BARS / 4);
    let heights = bins.weights(shares);
    let spacing = Spacing::to_scale(&bins, name);
    spacing.bars(&mut chart(area, &spacing.axis, &share_axis(heights.iter(), "games"))?, &heights)
}

pub fn scores(summary: &Summary, title: &str, layout: Layout) -> io::Result<String> {
    let (frequencies, exact) = (summary.counts.as_ref().map(Distribution::frequencies), summary.exact.as_ref().ok());
    let bins = Bins::spanning(frequencies.iter().chain(exact), summary.setup.facts.binning, MOST_BARS);
    let run = summary.sampling.map(|run| format!("simulated: {}, seed {}", counted(run.games, "game"), run.seed));
    let mut series =
        frequencies.iter().zip(run).chain(exact.zip(Some("exact".into()))).map(|(it, name)| (bins.weights(it), name));
    let ((bars, bars_name), line) = (series.next().unwrap_or_default(), series.next());

    let score = match summary.score_name() {
        name if summary.is_of_turn() || summary.setup.facts.is_for_a_score() => name.into(),
        name => format!("{name} of {}", shortened(&summary.strategy.name)),
    };
    let of = if summary.is_of_turn() { "turns" } else { "games" };
    let y = share_axis(bars.iter().chain(line.iter().flat_map(|(heights, _)| heights)), of);
    let spacing = Spacing::snug(&bins, &score, |bin| {
        bars.get(bin) > Some(&0.0) || line.as_ref().is_some_and(|(heights, _)| heights[bin] > 0.0)
    });
    let headline =
        summary.figures.first_key_value().filter(|_| !summary.is_of_turn()).and_then(|(&measure, figure)| {
            Some(format!("{} {} {}; ", basis([*figure]), measure_name(measure), Scale::brief(measure, figure.best()?)))
        });
    picture(
        layout.size(SIZE, 440),
        [title, &format!("{}{}", headline.unwrap_or_default(), summary.setup.shown_rules())],
        &|area| {
            let line_key = line.as_ref().map(|(_, name)| (Mark::Line(INK), name.clone()));
            let area = legend(
                area,
                &[(Mark::Block(SKY.into()), bars_name.clone())].into_iter().chain(line_key).collect::<Vec<_>>(),
            )?;
            let mut chart = chart(&area, &spacing.axis, &y)?;
            spacing.bars(&mut chart, &bars)?;
            let size = if spacing.is_crowded() { 0 } else { 2 };
            for points in line.iter().flat_map(|(heights, _)| spacing.lines(heights)) {
                chart.draw_series(LineSeries::new(points, INK.filled().stroke_width(1)).point_size(size))?;
            }
            Ok(())
        },
    )
}

/// A histogram for each way of playing, best first. The best one's outline lies over the others.
pub fn stacked(ranking: &Ranking, titles: [&str; 2]) -> io::Result<String> {
    let distinct: Vec<usize> = ranking.order().into_iter().filter(|&place| ranking.rows[place].twin == place).collect();
    let shown = &distinct[..distinct.len().min(MOST_STACKED)];
    let rows = shown.iter().map(|&place| &ranking.rows[place]);
    let scores: Vec<Distribution<f64>> = rows
        .map(|row| row.counts.as_ref().map(Distribution::frequencies).or(row.exact_scores.clone()).unwrap_or_default())
        .collect();
    let bins = Bins::spanning(&scores, ranking.setup.facts.binning, MOST_BARS);
    let heights: Vec<Vec<f64>> = scores.iter().map(|scores| bins.weights(scores)).collect();
    let (spacing, mut y) = (Spacing::to_scale(&bins, "Score"), share_axis(heights.iter().flatten(), "games"));
    y.name.clear();

    let captions: Vec<Vec<String>> = shown.iter().map(|&place| caption(ranking, place)).collect();
    let left = 64 + captions.iter().flatten().map(|line| text_width(line, LABEL)).max().unwrap_or(0);
    let mut keys = vec![(
        Mark::Block(SKY.into()),
        format!("share of games, {}", if ranking.sampling.is_some() { "simulated" } else { "exact" }),
    )];
    keys.extend(
        (shown.len() > 1).then(|| (Mark::Line(INK), format!("the same for {}", shortened(ranking.name(shown[0]))))),
    );
    let left_out = (shown.len() < distinct.len()).then(|| format!("the best {} ways of playing; ", shown.len()));
    let subtitle = format!("{}{}", left_out.unwrap_or_default(), titles[1]);

    let row_height = (460 / shown.len() as i32).max(84);
    picture((SIZE.0 + 100, (190 + row_height * shown.len() as i32) as u32), [titles[0], &subtitle], &|area| {
        let mut rest = legend(area, &keys)?;
        for (rank, (heights_here, caption)) in heights.iter().zip(&captions).enumerate() {
            let is_last = rank + 1 == shown.len();
            let (x, bottom) = if is_last { (spacing.axis.clone(), 58) } else { (spacing.axis.unmarked(), 6) };
            let row;
            (row, rest) = rest.split_vertically(row_height - 6 + bottom);
            let mut chart = chart_within(&row, &x, &y, Margins { left, bottom })?;
            spacing.bars(&mut chart, heights_here)?;
            chart.draw_series((rank > 0).then(|| PathElement::new(spacing.outline(&heights[0]), INK)))?;
            for (line, place) in caption.iter().zip(0..) {
                let style = font(LABEL).color(if place + 1 == caption.len() as i32 { &FAINT } else { &INK });
                write(
                    &row,
                    line,
                    style,
                    (12, row_height / 2 + 20 * place - 10 * (caption.len() as i32 - 1)),
                    HPos::Left,
                )?;
            }
        }
        Ok(())
    })
}

/// The strategies that play as this one does, and then their figure.
fn caption(ranking: &Ranking, place: usize) -> Vec<String> {
    let twins = (0..ranking.rows.len()).filter(|&other| ranking.rows[other].twin == place);
    let mut lines: Vec<String> = twins.map(|twin| shortened(ranking.name(twin))).collect();
    if lines.len() > 2 {
        lines = vec![lines[0].clone(), format!("and {} alike", lines.len() - 1)];
    }
    let (figure, measure) = (ranking.figure(place), ranking.measure);
    let value = figure.best().map(|value| Scale::of_digits(measure, value, 4).show(value)).unwrap_or_default();
    lines.push(format!("{} {} {value}", basis([figure]), measure_name(measure)));
    lines
}
