//! A picture of where a strategy rolls and where it holds.

use std::io;
use std::ops::Range;

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, Ticks, chart, round_step};
use super::canvas::{
    Area, BLUE, Chart, Drawn, GREY, LABEL, Layout, Mark, ORANGE, SIZE, block, capitalised, font, headed, legend,
    panels, picture, write,
};
use super::contours::Bands;
use super::shades::Shades;
use crate::model::{Panel, Panels, Region, StrategyMap, Threshold};
use crate::study::Summary;
use crate::words::grouped;

const MOST_BANDS: f64 = 10.0;

const UNANSWERED: RGBColor = RGBColor(250, 225, 235);

pub fn strategy_map(summary: &Summary, map: &StrategyMap, layout: Layout) -> io::Result<String> {
    let title = format!("{}: how {} plays", summary.setup.title, summary.strategy.name);
    let opponent = summary.opponent.as_ref().map(|it| format!("against {}; ", it.name)).unwrap_or_default();
    let subtitle = |shown: usize| {
        let left_out =
            if shown < map.parts { format!("the first {shown} of {} maps; ", map.parts) } else { String::new() };
        format!("{left_out}{opponent}{}", summary.setup.shown_rules())
    };
    match &map.panels {
        Panels::ByTotal { lowest, width, rise, at_the_goal, panels } => {
            let corner = f64::from(*lowest) - f64::from(map.unit) / 2.0;
            by_total(
                [&title, &subtitle(panels.len())],
                panels,
                corner,
                [*width, *rise].map(f64::from),
                at_the_goal,
                layout,
            )
        }
        Panels::ByScores { scores, panels } => {
            by_scores([&title, &subtitle(panels.len())], panels, scores, map.unit, layout)
        }
    }
}

/// How many maps stand in a row, and the size of the picture, where one map alone has the size given.
fn grid(maps: usize, alone: (u32, u32), layout: Layout) -> (usize, (u32, u32)) {
    let across = match maps {
        _ if layout == Layout::Narrow => return (1, layout.size(alone, 220 + 380 * maps as u32)),
        1 => return (1, alone),
        2 | 4 => 2,
        ..=9 => 3,
        _ => 4,
    };
    (across, (40 + 460 * across as u32, 190 + 430 * maps.div_ceil(across) as u32))
}

/// An area for each map, under the name of its part of the game if there are several.
fn areas<'a, T>(area: &Area<'a>, maps: &[Panel<T>], across: usize) -> Drawn<Vec<Area<'a>>> {
    let named = |(panel, map): (Area<'a>, &Panel<T>)| match maps.len() {
        1 => Ok(panel),
        _ => headed(&panel.margin(0, 0, 0, 8), &capitalised(&map.name)),
    };
    panels(area, maps.len(), across).into_iter().zip(maps).map(named).collect()
}

fn cells<T>(maps: &[Panel<T>]) -> impl Iterator<Item = &T> + Clone {
    maps.iter().flat_map(|map| map.columns.iter().flatten())
}

/// The key of the cells for which a script or table has no answer, if there are any.
fn unanswered(mut cells: impl Iterator<Item = RGBColor>) -> Option<(Mark, String)> {
    cells.any(|cell| cell == UNANSWERED).then(|| (Mark::Block(UNANSWERED.into()), "no answer".into()))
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

/// The first column starts at the `corner`, and each cell has this width and rise.
fn by_total(
    titles: [&str; 2],
    maps: &[Panel<Region>],
    corner: f64,
    [width, rise]: [f64; 2],
    at_the_goal: &str,
    layout: Layout,
) -> io::Result<String> {
    let colour = |region: &Region| match region {
        Region::Roll => ORANGE,
        Region::Hold => BLUE,
        Region::Goal => GREY,
        Region::Unknown => UNANSWERED,
    };
    let keys = [(Region::Roll, "roll"), (Region::Hold, "hold"), (Region::Goal, at_the_goal)];
    let mut keys = Vec::from(keys.map(|(region, name)| (Mark::Block(colour(&region).into()), name.into())));
    keys.extend(unanswered(cells(maps).map(colour)));

    let left = |place: usize| corner + width * place as f64;
    let x = Axis::new("Your score", corner..left(maps[0].columns.len()), Ticks::Whole);
    let y = Axis::new("Turn total", rise / 2.0..rise * (maps[0].columns[0].len() as f64 + 0.5), Ticks::Whole);
    let (across, size) = grid(maps.len(), SIZE, layout);
    picture(size, titles, &|area| {
        for (area, map) in areas(&legend(area, &keys)?, maps, across)?.iter().zip(maps) {
            let mut chart = chart(area, &x, &y)?;
            for (place, regions) in map.columns.iter().enumerate() {
                let colours: Vec<RGBColor> = regions.iter().map(colour).collect();
                column(&mut chart, left(place)..left(place + 1), (rise / 2.0, rise), &colours)?;
            }
        }
        Ok(())
    })
}

/// Colour shows the total at which it first holds.
fn by_scores(
    titles: [&str; 2],
    maps: &[Panel<Threshold>],
    scores: &[i32],
    unit: u32,
    layout: Layout,
) -> io::Result<String> {
    let banding = Banding::new(cells(maps).filter_map(|threshold| threshold.total()), unit);
    let colour = |threshold: &Threshold| match *threshold {
        Threshold::At(total) => banding.colour(total),
        Threshold::Win => GREY,
        Threshold::Unknown => UNANSWERED,
    };

    let keys = banding.keys().chain([(Mark::Block(GREY.into()), "a win".into())]);
    let keys: Vec<_> = keys.chain(unanswered(cells(maps).map(colour))).collect();

    let side = scores.get(1).map_or(unit.into(), |second| f64::from(second - scores[0]));
    let corner = f64::from(scores[0]) - f64::from(unit) / 2.0;
    let axis = |name| Axis::new(name, corner..corner + side * scores.len() as f64, Ticks::Whole);
    let (across, size) = grid(maps.len(), (840, 900), layout);
    picture(size, titles, &|area| {
        write(area, "Hold at a turn total of", font(LABEL), (12, 12), HPos::Left)?;
        for (area, map) in areas(&legend(&area.margin(24, 0, 0, 0), &keys)?, maps, across)?.iter().zip(maps) {
            let mut chart = chart(area, &axis("Your score"), &axis("The opponent's score"))?;
            for (thresholds, place) in map.columns.iter().zip(0..) {
                let left = corner + side * f64::from(place);
                column(
                    &mut chart,
                    left..left + side,
                    (corner, side),
                    &thresholds.iter().map(colour).collect::<Vec<_>>(),
                )?;
            }
            let cells = map
                .columns
                .iter()
                .map(|it| it.iter().map(|it| it.total().map(|total| banding.band(total))).collect())
                .collect();
            Bands { cells, corner, side }.draw_contours(area, &mut chart, banding.width)?;
        }
        Ok(())
    })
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
