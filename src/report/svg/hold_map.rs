//! Where a jeopardy strategy rolls and where it holds.

use std::io;
use std::ops::Range;

use plotters::prelude::*;
use sim::jeopardy::{Choice, Position};

use super::canvas::{
    Area, Axis, BLUE, Chart, Drawn, GREY, Mark, ORANGE, SIZE, Ticks, blend, block, chart, legend, picture,
};
use crate::report::{HoldMap, Profile};

/// A larger game is sampled, to keep the file small.
const MOST_COLUMNS: usize = 200;

/// From dark to light, so that the order shows without hue.
const THRESHOLDS: [RGBColor; 4] = [RGBColor(13, 36, 80), BLUE, RGBColor(110, 195, 170), RGBColor(245, 232, 90)];

pub fn hold_map(profile: &Profile, map: &HoldMap) -> io::Result<String> {
    let title = format!("{}: how {} plays", profile.setup.title, profile.strategy.label);
    let opponent = profile.opponent.as_ref().map(|it| format!("against {}; ", it.label)).unwrap_or_default();
    let titles = [title.as_str(), &format!("{opponent}{}", profile.setup.rules)];
    if map.rules.steals() {
        picture(SIZE, titles, |area| by_total(area, map))
    } else {
        picture((820, 820), titles, |area| by_scores(area, map))
    }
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
fn by_total(area: &Area, map: &HoldMap) -> Drawn {
    let (rules, step) = (map.rules, map.rules.positions().len().div_ceil(2 * MOST_COLUMNS));
    let positions: Vec<Position> = rules.positions().step_by(step).collect();
    let highest = positions.iter().filter_map(|&position| map.threshold(position)).max().unwrap_or(u32::MAX);
    let top = highest.saturating_mul(2).max(10).min(rules.need(positions[0]) + 1);

    let (roll, hold, win) = (ORANGE, BLUE, GREY);
    let keys = [(roll, "roll"), (hold, "hold"), (win, "hold, and win")];
    let area = legend(area, &keys.map(|(colour, name)| (Mark::Block(colour.into()), name.into())))?;
    let scores =
        f64::from(positions[0].score) - 0.5..f64::from(positions[positions.len() - 1].score) + step as f64 - 0.5;
    let y = Axis::new("Turn total", 0.5..f64::from(top) + 0.5, Ticks::Whole);
    let mut chart = chart(&area, &Axis::new("Your score", scores, Ticks::Whole), &y)?;
    for position in positions {
        let colour = |total| match total < rules.need(position) {
            true => {
                map.choice(position, total).map_or(WHITE, |choice| if choice == Choice::Roll { roll } else { hold })
            }
            false => win,
        };
        let left = f64::from(position.score) - 0.5;
        column(&mut chart, left..left + step as f64, (0.5, 1.0), &(1..=top).map(colour).collect::<Vec<_>>())?;
    }
    Ok(())
}

/// With two scores on the axes, colour shows the total at which it first holds.
fn by_scores(area: &Area, map: &HoldMap) -> Drawn {
    let (start, goal) = (map.rules.start(), map.rules.goal());
    let step = (start..goal).len().div_ceil(MOST_COLUMNS / 2);
    let scores = (start..goal).step_by(step);
    let of_score = |score| scores.clone().map(|opponent| map.threshold(Position { score, opponent })).collect();
    let thresholds: Vec<Vec<Option<u32>>> = scores.clone().map(of_score).collect();
    let known = thresholds.iter().flatten().flatten().copied();
    let (low, high) = (known.clone().min().unwrap_or(1), known.max().unwrap_or(0));
    let colour = |total: u32| blend(&THRESHOLDS, f64::from(total - low) / f64::from(high.abs_diff(low).max(1)));

    let steps = high.abs_diff(low).min(5);
    let totals = (0..=steps).filter(|_| low <= high).map(|step| low + (high - low) * step / steps.max(1));
    let key =
        |total| (Mark::Block(colour(total).into()), format!("{}{total}", if total == low { "hold at " } else { "" }));
    let keys = totals.map(key).chain([(Mark::Block(GREY.into()), "roll for the win".into())]);
    let area = legend(area, &keys.collect::<Vec<_>>())?;
    let edge = f64::from(start) - 0.5;
    let axis = |name| Axis::new(name, edge..edge + (step * thresholds.len()) as f64, Ticks::Whole);
    let mut chart = chart(&area, &axis("Your score"), &axis("The opponent's score"))?;
    for (score, thresholds) in scores.zip(&thresholds) {
        let (left, cells) = (f64::from(score) - 0.5, thresholds.iter().map(|total| total.map_or(GREY, colour)));
        column(&mut chart, left..left + step as f64, (edge, step as f64), &cells.collect::<Vec<_>>())?;
    }
    Ok(())
}
