//! Where a jeopardy strategy rolls and where it holds.

use std::ops::Range;

use crate::jeopardy::{Choice, Position};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Ticks, chart, round_step};
use super::canvas::{BLUE, Chart, Drawn, GREY, LABEL, Mark, ORANGE, SIZE, block, font, legend, picture, write};
use super::contours::Bands;
use super::shades::Shades;
use crate::Result;
use crate::study::{HoldMap, Summary, Threshold};

/// A larger game is sampled, to keep the file small.
const MOST_COLUMNS: usize = 200;

const MOST_BANDS: f64 = 10.0;

const UNANSWERED: RGBColor = RGBColor(250, 225, 235);

pub fn hold_map(summary: &Summary, map: &HoldMap) -> Result<String> {
    let title = format!("{}: how {} plays", summary.setup.title, summary.strategy.label);
    let opponent = summary.opponent.as_ref().map(|it| format!("against {}; ", it.label)).unwrap_or_default();
    let titles = [title.as_str(), &format!("{opponent}{}", summary.setup.rules)];
    if map.rules.steals() { by_total(titles, map) } else { by_scores(titles, map) }
}

/// The key of the cells for which a script or table has no answer, if there are any.
fn unanswered<'a>(mut cells: impl Iterator<Item = &'a RGBColor>) -> Option<(Mark, String)> {
    cells.any(|&cell| cell == UNANSWERED).then(|| (Mark::Block(UNANSWERED.into()), "no answer".into()))
}

/// Draws cells of height `step` upwards from `bottom`, with equal neighbours as one block.
fn column(chart: &mut Chart, across: Range<f64>, (bottom, step): (f64, f64), cells: &[RGBColor]) -> Drawn {
    let mut top = bottom;
    let blocks = cells.chunk_by(|a, b| a == b).map(|run| {
        let low = top;
        top += step * run.len() as f64;
        block(across.clone(), low..top, run[0])
    });
    chart.draw_series(blocks).map(drop)
}

/// Where points are stolen, one score tells the position, which leaves an axis for the turn total.
fn by_total(titles: [&str; 2], map: &HoldMap) -> Result<String> {
    let (rules, step) = (map.rules, map.rules.positions().len().div_ceil(2 * MOST_COLUMNS));
    let positions: Vec<Position> = rules.positions().step_by(step).collect();
    let thresholds = positions.iter().map(|&position| map.threshold(position)).collect::<Result<Vec<_>>>()?;
    let highest = thresholds.into_iter().filter_map(Threshold::total).max().unwrap_or(u32::MAX);
    let top = highest.saturating_mul(2).max(10).min(rules.need(positions[0]) + 1);

    let (roll, hold, win) = (ORANGE, BLUE, GREY);
    let colour = |position, total| match total < rules.need(position) {
        true => Ok(map.choice(position, total)?.map_or(UNANSWERED, |it| if it == Choice::Roll { roll } else { hold })),
        false => Ok(win),
    };
    let columns = positions.iter().map(|&position| (1..=top).map(|total| colour(position, total)).collect());
    let columns: Vec<Vec<RGBColor>> = columns.collect::<Result<_>>()?;
    let keys = [(roll, "roll"), (hold, "hold"), (win, "hold, and win")];
    let mut keys = Vec::from(keys.map(|(colour, name)| (Mark::Block(colour.into()), name.into())));
    keys.extend(unanswered(columns.iter().flatten()));

    Ok(picture(SIZE, titles, |area| {
        let area = legend(area, &keys)?;
        let scores =
            f64::from(positions[0].score) - 0.5..f64::from(positions[positions.len() - 1].score) + step as f64 - 0.5;
        let y = Axis::new("Turn total", 0.5..f64::from(top) + 0.5, Ticks::Whole);
        let mut chart = chart(&area, &Axis::new("Your score", scores, Ticks::Whole), &y)?;
        positions.iter().zip(&columns).try_for_each(|(position, cells)| {
            let left = f64::from(position.score) - 0.5;
            column(&mut chart, left..left + step as f64, (0.5, 1.0), cells)
        })
    })?)
}

/// With two scores on the axes, colour shows the total at which it first holds.
fn by_scores(titles: [&str; 2], map: &HoldMap) -> Result<String> {
    let (start, goal) = (map.rules.start(), map.rules.goal());
    let step = (start..goal).len().div_ceil(MOST_COLUMNS / 2);
    let scores: Vec<i32> = (start..goal).step_by(step).collect();
    let thresholds = map.grid(&scores)?;
    let known = thresholds.iter().flatten().filter_map(|threshold| threshold.total());
    let (low, high) = (known.clone().min().unwrap_or(1), known.max().unwrap_or(0));
    let width = round_step((f64::from(high.abs_diff(low)) / MOST_BANDS).max(1.0)) as u32;
    let band = |total: u32| total - total % width;
    let shades = Shades::rising("", [low, high].map(|total| band(total).into()), Ticks::None);
    let cell = |threshold: &Threshold| match *threshold {
        Threshold::At(total) => shades.colour(band(total).into()),
        Threshold::Win => GREY,
        Threshold::Unknown => UNANSWERED,
    };
    let columns: Vec<Vec<RGBColor>> = thresholds.iter().map(|row| row.iter().map(cell).collect()).collect();
    let cells = thresholds.iter().map(|row| row.iter().map(|it| it.total().map(band)).collect()).collect();
    let bands = Bands { cells, corner: f64::from(start) - 0.5, side: step as f64 };

    let name = |band: u32| if width == 1 { band.to_string() } else { format!("{band} to {}", band + width - 1) };
    let key = |band: u32| (Mark::Block(shades.colour(band.into()).into()), name(band));
    let keys = (band(low)..=high).step_by(width as usize).filter(|_| low <= high).map(key);
    let keys = keys.chain([(Mark::Block(GREY.into()), "a win".into())]);
    let keys: Vec<_> = keys.chain(unanswered(columns.iter().flatten())).collect();

    Ok(picture((840, 900), titles, |area| {
        write(area, "Hold at a turn total of", font(LABEL), (12, 12), HPos::Left)?;
        let area = legend(&area.margin(24, 0, 0, 0), &keys)?;
        let axis = |name| Axis::new(name, bands.corner..bands.corner + (step * scores.len()) as f64, Ticks::Whole);
        let mut chart = chart(&area, &axis("Your score"), &axis("The opponent's score"))?;
        for (&score, cells) in scores.iter().zip(&columns) {
            let left = f64::from(score) - 0.5;
            column(&mut chart, left..left + bands.side, (bands.corner, bands.side), cells)?;
        }
        bands.draw_contours(&area, &mut chart, width)
    })?)
}
