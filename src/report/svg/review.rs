//! Where a strategy loses: a map of positions for each habit.

use std::io;

use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Ticks, chart, round_step};
use super::canvas::{Area, Drawn, Layout, SIZE, block, capitalised, font, headed, panels, picture, write};
use super::shades::Shades;
use crate::model::MapAxis;
use crate::report::text::{against, yardstick_name};
use crate::study::Reviewed;
use crate::words::gap_words;

const MOST_PANELS: usize = 3;
const MOST_CELLS_ACROSS: f64 = 20.0;

/// A habit, or a stretch of an axis, with less than this share of the loss is left out.
const SLIGHT: f64 = 0.005;

/// An axis cut into cells of one round width.
struct Cuts {
    name: String,
    least: i64,
    width: i64,
    count: usize,
}

impl Cuts {
    /// It spans all but a slight share of the loss.
    fn new(reviewed: &Reviewed, axis: usize) -> Self {
        let map = &reviewed.losses.map;
        let MapAxis { name, at_least, step } = map.axes[axis].clone();
        let mut values: Vec<(i64, f64)> = map.points.iter().map(|point| (point.at[axis], point.loss)).collect();
        values.sort_by_key(|&(value, _)| value);
        let mut below = 0.0;
        values.retain(|&(_, loss)| {
            below += loss;
            below >= SLIGHT * reviewed.gap && below - loss <= (1.0 - SLIGHT) * reviewed.gap
        });
        let values = values.iter().map(|&(value, _)| value).chain(at_least.iter().copied());
        let (low, high) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        let width = step * round_step((((high - low) / step) as f64 / MOST_CELLS_ACROSS).max(1.0)) as i64;
        let least = low - low.rem_euclid(width);
        Self { name, least, width, count: ((high - least) / width + 1) as usize }
    }

    fn cell(&self, value: i64) -> Option<usize> {
        usize::try_from((value - self.least).div_euclid(self.width)).ok().filter(|&it| it < self.count)
    }

    /// Cells that hold one value each are centred on it.
    fn edge(&self, cell: usize) -> f64 {
        (self.least + self.width * cell as i64) as f64 - if self.width == 1 { 0.5 } else { 0.0 }
    }

    fn axis(&self) -> Axis {
        Axis::new(&self.name, self.edge(0)..self.edge(self.count), Ticks::Whole)
    }
}

/// The habits that matter, the costliest first, each with its share of the loss.
fn habits(reviewed: &Reviewed) -> Vec<(&str, f64)> {
    let shares = crate::report::review::habits(reviewed).into_iter().map(|(habit, loss)| (habit, loss / reviewed.gap));
    shares.filter(|&(_, share)| share >= SLIGHT).take(MOST_PANELS).collect()
}

pub fn reviewed(reviewed: &Reviewed, layout: Layout) -> io::Result<String> {
    let opponent = against(reviewed.opponent.as_ref());
    let title = format!("{}: where {} loses{opponent}", reviewed.setup.title, reviewed.strategy.name);
    let gap = gap_words(reviewed.measure, reviewed.gap);
    let basis = if reviewed.sample.is_some() { "simulated" } else { "exact" };
    let subtitle = format!("{basis} gap to {}: {gap}; {}", yardstick_name(reviewed), reviewed.setup.shown_rules());
    let habits = habits(reviewed);
    let width = (40 + 560 * habits.len() as u32).max(SIZE.0);
    let size = layout.size((width, 700), 150 + 340 * habits.len() as u32);
    picture(size, [&title, &subtitle], &|area| match habits[..] {
        [] => write(area, "It loses nowhere.", font(28.0), (size.0 as i32 / 2, 30), HPos::Center),
        _ => maps(area, reviewed, &habits, layout),
    })
}

fn maps(area: &Area, reviewed: &Reviewed, habits: &[(&str, f64)], layout: Layout) -> Drawn {
    let [x, y] = [0, 1].map(|axis| Cuts::new(reviewed, axis));
    let shares = |&(habit, _): &(&str, f64)| {
        let mut shares = vec![0.0; x.count * y.count];
        for point in reviewed.losses.map.points.iter().filter(|point| point.habit == habit) {
            if let (Some(column), Some(row)) = (x.cell(point.at[0]), y.cell(point.at[1])) {
                shares[row * x.count + column] += point.loss / reviewed.gap;
            }
        }
        shares
    };
    let shares: Vec<Vec<f64>> = habits.iter().map(shares).collect();
    let shades = Shades::rising("Share of the gap", shares.iter().flatten().copied().chain([0.0]), Ticks::Percent);

    for ((panel, (habit, share)), shares) in
        panels(&shades.key(area)?, habits.len(), layout.across(MOST_PANELS)).iter().zip(habits).zip(&shares)
    {
        let panel = headed(&panel.margin(0, 0, 0, 12), &format!("{}: {:.0}%", capitalised(habit), 100.0 * share))?;
        let cells = shares.iter().enumerate().filter(|&(_, &share)| share > 0.0).map(|(place, &share)| {
            let (column, row) = (place % x.count, place / x.count);
            block(x.edge(column)..x.edge(column + 1), y.edge(row)..y.edge(row + 1), shades.colour(share))
        });
        chart(&panel, &x.axis(), &y.axis())?.draw_series(cells)?;
    }
    Ok(())
}
