//! Every match of a round robin, as a grid of colours.

use crate::Measure;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{
    Area, Axis, BLUE, Drawn, GREY, INK, Mark, VERMILION, blend, block, chart, font, legend, shortened,
};
use crate::study::HeadToHead;
use crate::study::Ranking;
use crate::words::Scale;

const MOST_WITH_NUMBERS: usize = 14;

/// `places` gives the order of the rows, from the top, and of the columns.
pub fn heat_map(area: &Area, ranking: &Ranking, rates: &HeadToHead, places: &[usize]) -> Drawn {
    let reach =
        rates.iter().flatten().filter_map(|rate| rate.best()).fold(1e-4, |most, rate| (rate - 0.5).abs().max(most));
    // The square root keeps close matches from fading to white beside lopsided ones.
    let depth = |rate: f64| ((rate - 0.5).abs() / reach).sqrt().copysign(rate - 0.5);
    let colour = |rate: f64| blend(&[VERMILION, RGBColor(247, 247, 247), BLUE], depth(rate).midpoint(1.0));
    let scale = Scale::of_digits(Measure::WinRate, 0.5, 3).finer(Scale::of_digits(Measure::WinRate, reach, 2));

    let key = |share: f64| (Mark::Block(colour(0.5 + share * reach).into()), scale.show(0.5 + share * reach));
    let area = legend(area, &[-1.0, -0.25, 0.0, 0.25, 1.0].map(key))?;
    let names = places.iter().map(|&place| shortened(ranking.label(place)));
    let basis = if ranking.no_exact.is_some() { "Simulated" } else { "Exact" };
    let y = Axis::of_names(&format!("{basis} win rate of this strategy"), names.clone().rev().collect());
    let mut chart = chart(&area, &Axis::of_names("against this opponent", names.collect()), &y)?;
    for (row, &strategy) in places.iter().rev().enumerate() {
        for (column, &opponent) in places.iter().enumerate() {
            let (x, y, rate) = (column as f64, row as f64, rates[strategy][opponent].best());
            chart.draw_series([block(x - 0.5..x + 0.5, y - 0.5..y + 0.5, rate.map_or(GREY, colour))])?;
            if let Some(rate) = rate.filter(|_| places.len() <= MOST_WITH_NUMBERS) {
                let ink = if depth(rate) > 0.75 { &WHITE } else { &INK };
                let style = font(if places.len() > 6 { 13.0 } else { 18.0 }).color(ink);
                chart.draw_series([Text::new(
                    scale.bare(rate),
                    (x, y),
                    style.pos(Pos::new(HPos::Center, VPos::Center)),
                )])?;
            }
        }
    }
    Ok(())
}
