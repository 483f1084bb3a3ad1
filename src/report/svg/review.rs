//! Where a strategy loses: a map of positions for each kind of fault.

use std::io;

use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Ticks, chart, round_step};
use super::canvas::{Area, Drawn, SIZE, block, capitalised, font, headed, panels, picture, write};
use super::shades::Shades;
use crate::load::Rules;
use crate::report::text::{against, yardstick_name};
use crate::study::{Fault, Loss, Place, Reviewed};
use crate::words::{gap_words, sort_by};

const MOST_PANELS: usize = 3;
const MOST_CELLS_ACROSS: f64 = 20.0;

/// A kind of fault, or a stretch of an axis, with less than this share of the loss is left out.
const SLIGHT: f64 = 0.005;

/// An axis cut into cells of one round width.
struct Cuts {
    name: &'static str,
    /// Where a position lies along it.
    read: fn(&Place) -> i64,
    least: i64,
    width: i64,
    count: usize,
}

impl Cuts {
    /// It spans `at_least`, and all but a slight share of the loss.
    fn new(name: &'static str, read: fn(&Place) -> i64, reviewed: &Reviewed, at_least: &[i64]) -> Self {
        let mut values: Vec<(i64, f64)> = reviewed.losses.iter().map(|it| (read(&it.place), it.loss())).collect();
        values.sort_by_key(|&(value, _)| value);
        let mut below = 0.0;
        values.retain(|&(_, loss)| {
            below += loss;
            below >= SLIGHT * reviewed.gap && below - loss <= (1.0 - SLIGHT) * reviewed.gap
        });
        let values = values.iter().map(|&(value, _)| value).chain(at_least.iter().copied());
        let (low, high) = (values.clone().min().unwrap_or(0), values.max().unwrap_or(0));
        let unit = if let Rules::Jeopardy(rules) = reviewed.rules { rules.unit().into() } else { 1 };
        let width = unit * round_step((((high - low) / unit) as f64 / MOST_CELLS_ACROSS).max(1.0)) as i64;
        let least = low - low.rem_euclid(width);
        Self { name, read, least, width, count: ((high - least) / width + 1) as usize }
    }

    fn cell(&self, loss: &Loss) -> Option<usize> {
        usize::try_from(((self.read)(&loss.place) - self.least).div_euclid(self.width))
            .ok()
            .filter(|&it| it < self.count)
    }

    /// Cells that hold one value each are centred on it.
    fn edge(&self, cell: usize) -> f64 {
        (self.least + self.width * cell as i64) as f64 - if self.width == 1 { 0.5 } else { 0.0 }
    }

    fn axis(&self) -> Axis {
        Axis::new(self.name, self.edge(0)..self.edge(self.count), Ticks::Whole)
    }
}

fn axes(reviewed: &Reviewed) -> [Cuts; 2] {
    let cuts = |name, read, at_least: &[i64]| Cuts::new(name, read, reviewed, at_least);
    match &reviewed.rules {
        Rules::Tiles(rules) => {
            let open = |place: &Place| if let Place::Tiles { open, .. } = place { open.len() as i64 } else { 0 };
            let throw =
                |place: &Place| if let Place::Tiles { throw: Some(it), .. } = place { it.total().into() } else { 0 };
            let before = reviewed.losses.iter().any(|loss| throw(&loss.place) == 0);
            let name = if before { "Throw (0 is before it)" } else { "Throw" };
            [
                cuts(name, throw, &[2, 2 * i64::from(rules.die().sides())]),
                cuts("Tiles open", open, &[1, rules.board().size().into()]),
            ]
        }
        Rules::Jeopardy(rules) => {
            let score = |place: &Place| if let Place::Turn(it) = place { it.score.into() } else { 0 };
            let opponent = |place: &Place| if let Place::Turn(it) = place { it.opponent.into() } else { 0 };
            let total = |place: &Place| if let Place::Turn(it) = place { it.total.into() } else { 0 };
            let scores = [rules.start(), rules.goal() - 1].map(i64::from);
            let up = match rules.steals() || rules.players() == 1 {
                true => cuts("Turn total", total, &[]),
                false => cuts("The opponent's score", opponent, &scores),
            };
            [cuts("Its score", score, &scores), up]
        }
    }
}

/// The kinds of fault that matter, the costliest first, each with its share of the loss.
fn faults(reviewed: &Reviewed) -> Vec<(Fault, f64)> {
    let mut faults: Vec<(Fault, f64)> = Vec::new();
    for finding in &reviewed.findings {
        let (fault, share) = (finding.worst.fault, finding.loss / reviewed.gap);
        match faults.iter_mut().find(|(known, _)| *known == fault) {
            Some((_, sum)) => *sum += share,
            None => faults.push((fault, share)),
        }
    }
    sort_by(&mut faults, |a, b| b.1.total_cmp(&a.1));
    faults.into_iter().filter(|&(_, share)| share >= SLIGHT).take(MOST_PANELS).collect()
}

pub fn reviewed(reviewed: &Reviewed) -> io::Result<String> {
    let opponent = against(reviewed.opponent.as_ref());
    let title = format!("{}: where {}{opponent} loses", reviewed.setup.title, reviewed.strategy.label);
    let gap = gap_words(reviewed.measure, reviewed.gap);
    let subtitle = format!("exact gap to {}: {gap}; {}", yardstick_name(reviewed), reviewed.setup.rules);
    let faults = faults(reviewed);
    let width = (40 + 560 * faults.len() as u32).max(SIZE.0);
    picture((width, 700), [&title, &subtitle], &|area| match faults[..] {
        [] => write(area, "It loses nowhere.", font(28.0), (SIZE.0 as i32 / 2, 260), HPos::Center),
        _ => maps(area, reviewed, &faults),
    })
}

fn maps(area: &Area, reviewed: &Reviewed, faults: &[(Fault, f64)]) -> Drawn {
    let [x, y] = axes(reviewed);
    let shares = |&(fault, _): &(Fault, f64)| {
        let mut shares = vec![0.0; x.count * y.count];
        for loss in reviewed.losses.iter().filter(|loss| loss.fault == fault) {
            if let (Some(column), Some(row)) = (x.cell(loss), y.cell(loss)) {
                shares[row * x.count + column] += loss.loss() / reviewed.gap;
            }
        }
        shares
    };
    let shares: Vec<Vec<f64>> = faults.iter().map(shares).collect();
    let shades = Shades::rising("Share of the loss", shares.iter().flatten().copied().chain([0.0]), Ticks::Percent);

    for ((panel, (fault, share)), shares) in
        panels(&shades.key(area)?, faults.len(), MOST_PANELS).iter().zip(faults).zip(&shares)
    {
        let panel =
            headed(&panel.margin(0, 0, 0, 12), &format!("{}: {:.0}%", capitalised(&fault.to_string()), 100.0 * share))?;
        let cells = shares.iter().enumerate().filter(|&(_, &share)| share > 0.0).map(|(place, &share)| {
            let (column, row) = (place % x.count, place / x.count);
            block(x.edge(column)..x.edge(column + 1), y.edge(row)..y.edge(row + 1), shades.colour(share))
        });
        chart(&panel, &x.axis(), &y.axis())?.draw_series(cells)?;
    }
    Ok(())
}
