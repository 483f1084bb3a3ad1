//! Every match of a round robin as a grid of colours, with each row's mean beside it.

use std::io;

use super::axis::{Axis, Margins, Ticks, chart_within};
use super::canvas::{legend, picture, shortened};
use super::series::basis;
use super::shades::Shades;
use super::shades::Square;
use super::side_by_side::keys;
use super::side_by_side::{dots, measure_axis};
use crate::Measure;
use crate::study::{HeadToHead, Ranking};
use crate::words::Scale;

const SIZE: (u32, u32) = (1400, 790);
const GRID_WIDTH: u32 = 900;

pub fn round_robin(ranking: &Ranking, rates: &HeadToHead, titles: [&str; 2]) -> io::Result<String> {
    // Strategies with a number stand in its order, so that the means make a curve.
    let mut places = ranking.order();
    places.sort_by_key(|&place| ranking.rows[place].entry.parameter);
    let rising: Vec<usize> = places.iter().copied().rev().collect();
    let names = |places: &[usize]| places.iter().map(|&place| shortened(ranking.name(place))).collect();
    let (x, y) = (Axis::of_names("Opponent", names(&places)), Axis::of_names("Strategy", names(&rising)));

    let cells = rising.iter().enumerate().flat_map(|(row, &strategy)| {
        let cell =
            move |(column, &opponent): (usize, &usize)| Square { column, row, value: rates[strategy][opponent].best() };
        places.iter().enumerate().map(cell)
    });
    let cells: Vec<Square> = cells.collect();
    let values = cells.iter().filter_map(|cell| cell.value);
    let reach = values.clone().fold(1e-4, |most, rate| (rate - 0.5).abs().max(most));
    let scale = Scale::of_digits(Measure::WinRate, 0.5, 3).finer(Scale::of_digits(Measure::WinRate, reach, 2));
    let name = format!("Win rate, {}", basis(rates.iter().flatten().copied()));
    let shades = Shades::diverging(&name, 0.5, values, Ticks::Percent);

    picture(SIZE, titles, &|area| {
        let below = shades.key(area)?;
        legend(&area.split_horizontally(GRID_WIDTH).1, &keys(ranking))?;
        let (left, right) = below.split_horizontally(GRID_WIDTH);
        let margins = Margins::of(&left, &x, &y);
        shades.fill(&left, &mut chart_within(&left, &x, &y, margins)?, &cells, |rate| scale.bare(rate))?;
        let means = measure_axis(ranking, 0.3);
        dots(
            &right,
            &mut chart_within(&right, &means, &y.unmarked(), Margins { left: 24, ..margins })?,
            ranking,
            &rising,
        )
    })
}
