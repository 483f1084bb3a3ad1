//! A sweep: a curve for each figure, or with two variables a map of the one that decides.

use std::io;

use plotters::prelude::*;

use super::axis::{Axis, Ticks, chart};
use super::canvas::{
    Area, Drawn, FAINT, INK, Layout, Mark, PALETTE, VERMILION, capitalised, frame, headed, legend, panels, picture,
    shortened,
};
use super::series::{self, basis, extremes, level};
use super::shades::Shades;
use super::shades::Square;
use crate::model::Figure;
use crate::report::sweep::Statistic;
use crate::report::text::sweep_subject;
use crate::study::{Merit, Swept, Variable, Varied};

const SIZE: (u32, u32) = (1200, 720);

pub fn swept(swept: &Swept, layout: Layout) -> io::Result<String> {
    let title = format!("{}: {}", swept.setup.title, sweep_subject(swept));
    let height = if swept.variables.len() > 1 { 560 } else { 200 + 230 * panel_statistics(swept).len() as u32 };
    picture(layout.size(SIZE, height), [&title, &swept.setup.shown_rules()], &|area| match &swept.variables[..] {
        [rows, columns] => map(area, swept, [rows, columns], layout),
        _ => curves(area, swept, layout),
    })
}

/// All the seats share the panel of the first.
fn panel_statistics(swept: &Swept) -> Vec<Statistic> {
    Statistic::shown(swept).into_iter().filter(|statistic| !matches!(statistic, Statistic::LaterSeat(_))).collect()
}

fn figures(swept: &Swept, statistic: Statistic) -> impl Iterator<Item = Figure> + Clone {
    swept.points.iter().map(move |point| statistic.read(point).unwrap_or_default())
}

/// The place of the best point, and what the legend calls it. Constants that suit different rules do not compete.
fn best(swept: &Swept) -> Option<(usize, String)> {
    let best = swept
        .best()
        .filter(|_| swept.merit() != Merit::Strength || swept.varied.iter().all(|it| *it == Varied::Constant))?;
    let word = match swept.merit() {
        Merit::Fairness => "fairest",
        Merit::Skill => "most skill",
        Merit::Strength => "best",
    };
    Some((swept.points.iter().position(|point| std::ptr::eq(point, best))?, format!("{word}: {}", swept.label(best))))
}

fn names(variable: &Variable) -> Axis {
    Axis::of_names(&variable.name, variable.values.iter().map(|value| shortened(value)).collect())
}

fn curves(area: &Area, swept: &Swept, layout: Layout) -> Drawn {
    let (variable, deciding, best) = (&swept.variables[0], Statistic::deciding(swept), best(swept));
    let (x, places) = match variable.numbers() {
        Some(numbers) => {
            let ticks = if numbers.iter().all(|number| number.fract() == 0.0) { Ticks::Whole } else { Ticks::Decimal };
            (Axis::around(&variable.name, numbers.iter().copied(), ticks), numbers)
        }
        None => (names(variable), (0..variable.values.len()).map(|place| place as f64).collect()),
    };
    let statistics = panel_statistics(swept);
    // Of two seats, the second is only the first upside down.
    let later: Vec<(Statistic, RGBColor)> = match Statistic::seats(swept).count() {
        3.. if statistics.contains(&Statistic::FirstWins) => Statistic::seats(swept).zip(PALETTE).skip(1).collect(),
        _ => Vec::new(),
    };
    let mut keys = series::keys(statistics.iter().flat_map(|&statistic| figures(swept, statistic)), Mark::Dot(INK));
    keys.extend(best.clone().map(|(_, words)| (Mark::Ring(VERMILION), words)));

    keys.extend(later.iter().map(|&(seat, colour)| (Mark::Line(colour), seat.name(swept))));
    let across = layout.across(if statistics.len() > 4 { 3 } else { 2 });
    for (panel, &statistic) in panels(&legend(area, &keys)?, statistics.len(), across).iter().zip(&statistics) {
        let is_of_seats = statistic == Statistic::FirstWins && !later.is_empty();
        let heading =
            if is_of_seats { "Each seat's wins, seat 1 in blue".into() } else { capitalised(&statistic.name(swept)) };
        let panel = headed(&panel.margin(0, 0, 0, 16), &heading)?;
        let mut points: Vec<(f64, Figure)> = places.iter().copied().zip(figures(swept, statistic)).collect();
        let chosen = best
            .as_ref()
            .filter(|_| statistic == deciding)
            .and_then(|&(at, _)| Some((points[at].0, points[at].1.best()?)));
        points.sort_by(|a, b| a.0.total_cmp(&b.0));

        let others = if statistic == Statistic::FirstWins { &later[..] } else { &[] };
        let all =
            others.iter().map(|&(seat, _)| seat).chain([statistic]).flat_map(|statistic| figures(swept, statistic));
        let y = Axis::around("", all.flat_map(extremes), Ticks::of(statistic.units(swept)));
        let mut chart = chart(&panel, &x, &y)?;
        for &(seat, colour) in others {
            let mut line: Vec<(f64, f64)> =
                places.iter().zip(figures(swept, seat)).filter_map(|(&x, it)| Some((x, it.best()?))).collect();
            line.sort_by(|a, b| a.0.total_cmp(&b.0));
            let width = if variable.numbers().is_some() { 2 } else { 0 };
            chart.draw_series(LineSeries::new(line, colour.filled().stroke_width(width)).point_size(3))?;
        }
        if let (Statistic::FirstWins, Some(even)) = (statistic, swept.even_share()) {
            level(&mut chart, even, FAINT.into())?;
        }
        // No line runs from one word to the next.
        let run = if variable.numbers().is_some() { points.len() } else { 1 };
        points.chunks(run).try_for_each(|points| series::curve(&mut chart, points))?;
        chart.draw_series(chosen.map(|point| Circle::new(point, 10, VERMILION.stroke_width(3))))?;
    }
    Ok(())
}

fn map(area: &Area, swept: &Swept, [rows, columns]: [&Variable; 2], layout: Layout) -> Drawn {
    let (statistic, across) = (Statistic::deciding(swept), columns.values.len());
    let cell =
        |(place, figure): (usize, Figure)| Square { column: place % across, row: place / across, value: figure.best() };
    let cells: Vec<Square> = figures(swept, statistic).enumerate().map(cell).collect();
    let (values, ticks) = (cells.iter().filter_map(|cell| cell.value), Ticks::of(statistic.units(swept)));
    let name = format!("{}, {}", capitalised(&statistic.name(swept)), basis(figures(swept, statistic)));
    let shades = match (statistic, swept.even_share()) {
        (Statistic::FirstWins, Some(even)) => Shades::diverging(&name, even, values, ticks),
        _ => Shades::rising(&name, values, ticks),
    };

    let (below, best, scale) = (shades.key(area)?, best(swept), statistic.scale(swept, 4));
    let mut chart = chart(&below, &names(columns), &names(rows))?;
    shades.fill(&below, &mut chart, &cells, |value| scale.bare(value))?;
    if let Some((place, words)) = best {
        if layout == Layout::Wide {
            legend(&area.split_horizontally(760).1, &[(Mark::Frame, words)])?;
        }
        let (x, y) = (cells[place].column as f64, cells[place].row as f64);
        chart.draw_series([frame((x - 0.5, y - 0.5), (x + 0.5, y + 0.5))])?;
    }
    Ok(())
}
