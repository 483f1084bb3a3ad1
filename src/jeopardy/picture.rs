//! A picture of where a strategy rolls and where it holds.

use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::hold_map::{HoldMap, Threshold};
use super::{Choice, Ending, Position};
use crate::Result;
use crate::report::svg::axis::{Axis, Ticks, chart, round_step};
use crate::report::svg::canvas::{
    Area, BLUE, Chart, Drawn, GREY, LABEL, Mark, ORANGE, Paper, SIZE, block, capitalised, font, headed, legend, panels,
    picture, write,
};
use crate::report::svg::contours::Bands;
use crate::report::svg::shades::Shades;
use crate::study::Summary;
use crate::words::grouped;

/// A larger game is sampled, to keep the file small. Where there are several maps, each has half as many.
const MOST_SCORES: u32 = 100;
const MOST_MAPS: usize = 16;
const MOST_BANDS: f64 = 10.0;

const UNANSWERED: RGBColor = RGBColor(250, 225, 235);

pub fn hold_map(summary: &Summary, map: &HoldMap, paper: Paper) -> Result<String> {
    let title = format!("{}: how {} plays", summary.setup.title, summary.strategy.name);
    let opponent = summary.opponent.as_ref().map(|it| format!("against {}; ", it.name)).unwrap_or_default();
    let mut maps = map.parts();
    let left_out = (maps.len() > MOST_MAPS).then(|| format!("the first {MOST_MAPS} of {} maps; ", maps.len()));
    maps.truncate(MOST_MAPS);
    if maps.is_empty() {
        maps.push(map.clone());
    }
    let titles =
        [title.as_str(), &format!("{}{opponent}{}", left_out.unwrap_or_default(), summary.setup.shown_rules())];
    if map.rules.steals() || map.rules.players() == 1 {
        by_total(titles, &maps, paper)
    } else {
        by_scores(titles, &maps, paper)
    }
}

/// How many maps stand in a row, and the size of the picture, where one map alone has the size given.
fn arrangement(maps: &[HoldMap], alone: (u32, u32), paper: Paper) -> (usize, (u32, u32)) {
    let across = match maps.len() {
        count if paper == Paper::Narrow => return (1, paper.size(alone, 220 + 380 * count as u32)),
        1 => return (1, alone),
        2 | 4 => 2,
        ..=9 => 3,
        _ => 4,
    };
    (across, (40 + 460 * across as u32, 190 + 430 * maps.len().div_ceil(across) as u32))
}

/// An area for each map, under the name of its part of the game if there are several.
fn areas<'a>(area: &Area<'a>, maps: &[HoldMap], across: usize) -> Drawn<Vec<Area<'a>>> {
    let named = |(panel, map): (Area<'a>, &HoldMap)| match maps.len() {
        1 => Ok(panel),
        _ => headed(&panel.margin(0, 0, 0, 8), &capitalised(&map.part.to_string())),
    };
    panels(area, maps.len(), across).into_iter().zip(maps).map(named).collect()
}

fn most_scores(maps: &[HoldMap]) -> u32 {
    if maps.len() > 1 { MOST_SCORES / 2 } else { MOST_SCORES }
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

/// Where one score tells the position, that leaves an axis for the turn total.
fn by_total(titles: [&str; 2], maps: &[HoldMap], paper: Paper) -> Result<String> {
    let (rules, unit) = (maps[0].rules, maps[0].rules.unit());
    let step = rules.positions().len().div_ceil(4 * most_scores(maps) as usize);
    let positions: Vec<Position> = rules.positions().step_by(step).collect();
    let thresholds = maps.iter().flat_map(|map| positions.iter().map(|&position| map.threshold(position)));
    let highest = thresholds.collect::<Result<Vec<_>>>()?.into_iter().filter_map(Threshold::total).max();
    let top = highest.map_or(u32::MAX, |it| (2 * it).max(10 * unit)).min(rules.need(positions[0]) + unit);
    let rise = unit * (top / unit).div_ceil(4 * MOST_SCORES);

    let (roll, hold, win) = (ORANGE, BLUE, GREY);
    let colour = |map: &HoldMap, position, total| match total < rules.need(position) {
        true => Ok(map.choice(position, total)?.map_or(UNANSWERED, |it| if it == Choice::Roll { roll } else { hold })),
        false => Ok(win),
    };
    let cells = |map, position| (rise..=top).step_by(rise as usize).map(|total| colour(map, position, total)).collect();
    let columns = maps.iter().map(|map| positions.iter().map(|&position| cells(map, position)).collect());
    let columns: Vec<Vec<Vec<RGBColor>>> = columns.collect::<Result<_>>()?;
    let at_the_goal = if rules.ending() == Ending::FirstToGoal { "hold, and win" } else { "at the goal" };
    let keys = [(roll, "roll"), (hold, "hold"), (win, at_the_goal)];
    let mut keys = Vec::from(keys.map(|(colour, name)| (Mark::Block(colour.into()), name.into())));
    keys.extend(unanswered(columns.iter().flatten().flatten()));

    let (width, rise) = ((step as u32 * unit).into(), f64::from(rise));
    let left = |position: &Position| f64::from(position.score) - f64::from(unit) / 2.0;
    let x = Axis::new(
        "Your score",
        left(&positions[0])..f64::mul_add(width, positions.len() as f64, left(&positions[0])),
        Ticks::Whole,
    );
    let y = Axis::new("Turn total", rise / 2.0..rise * (columns[0][0].len() as f64 + 0.5), Ticks::Whole);
    let (across, size) = arrangement(maps, SIZE, paper);
    Ok(picture(size, titles, &|area| {
        for (area, columns) in areas(&legend(area, &keys)?, maps, across)?.iter().zip(&columns) {
            let mut chart = chart(area, &x, &y)?;
            for (position, cells) in positions.iter().zip(columns) {
                column(&mut chart, left(position)..left(position) + width, (rise / 2.0, rise), cells)?;
            }
        }
        Ok(())
    })?)
}

/// With two scores on the axes, colour shows the total at which it first holds.
fn by_scores(titles: [&str; 2], maps: &[HoldMap], paper: Paper) -> Result<String> {
    let (scores, unit) = (maps[0].scores(most_scores(maps)), maps[0].rules.unit());
    let grids: Vec<Vec<Vec<Threshold>>> = maps.iter().map(|map| map.grid(&scores)).collect::<Result<_>>()?;
    let banding = Banding::new(grids.iter().flatten().flatten().filter_map(|threshold| threshold.total()), unit);
    let colour = |threshold: &Threshold| match *threshold {
        Threshold::At(total) => banding.colour(total),
        Threshold::Win => GREY,
        Threshold::Unknown => UNANSWERED,
    };
    let colours: Vec<RGBColor> = grids.iter().flatten().flatten().map(colour).collect();
    let keys = banding.keys().chain([(Mark::Block(GREY.into()), "a win".into())]);
    let keys: Vec<_> = keys.chain(unanswered(colours.iter())).collect();

    let side = scores.get(1).map_or(unit.into(), |second| f64::from(second - scores[0]));
    let corner = f64::from(scores[0]) - f64::from(unit) / 2.0;
    let axis = |name| Axis::new(name, corner..corner + side * scores.len() as f64, Ticks::Whole);
    let (across, size) = arrangement(maps, (840, 900), paper);
    Ok(picture(size, titles, &|area| {
        write(area, "Hold at a turn total of", font(LABEL), (12, 12), HPos::Left)?;
        for (area, grid) in areas(&legend(&area.margin(24, 0, 0, 0), &keys)?, maps, across)?.iter().zip(&grids) {
            let mut chart = chart(area, &axis("Your score"), &axis("The opponent's score"))?;
            for (thresholds, place) in grid.iter().zip(0..) {
                let left = corner + side * f64::from(place);
                column(
                    &mut chart,
                    left..left + side,
                    (corner, side),
                    &thresholds.iter().map(colour).collect::<Vec<_>>(),
                )?;
            }
            let cells = grid
                .iter()
                .map(|it| it.iter().map(|it| it.total().map(|total| banding.band(total))).collect())
                .collect();
            Bands { cells, corner, side }.draw_contours(area, &mut chart, banding.width)?;
        }
        Ok(())
    })?)
}

/// Thresholds in bands of one round width, each with a colour.
struct Banding {
    low: u32,
    high: u32,
    width: u32,
    unit: u32,
    shades: Shades,
}

impl Banding {
    fn new(totals: impl Iterator<Item = u32> + Clone, unit: u32) -> Self {
        let (low, high) = (totals.clone().min().unwrap_or(1), totals.max().unwrap_or(0));
        let width = unit * round_step((f64::from(high.abs_diff(low) / unit) / MOST_BANDS).max(1.0)) as u32;
        let shades = Shades::rising("", [low, high].map(|total| (total / width).into()), Ticks::None);
        Self { low, high, width, unit, shades }
    }

    fn band(&self, total: u32) -> u32 {
        total - total % self.width
    }

    fn colour(&self, total: u32) -> RGBColor {
        self.shades.colour((total / self.width).into())
    }

    fn keys(&self) -> impl Iterator<Item = (Mark, String)> {
        let name = |band: u32| match (band.max(self.unit), band + self.width - self.unit) {
            (first, last) if first == last => grouped(first),
            (first, last) => format!("{} to {}", grouped(first), grouped(last)),
        };
        let bands = (self.band(self.low)..=self.high).step_by(self.width as usize).filter(|_| self.low <= self.high);
        bands.map(move |band| (Mark::Block(self.colour(band).into()), name(band)))
    }
}
