//! Rated choices, for `sim advise` and for `?` at the prompt.

use crate::Measure;
use crate::load::Setup;
use crate::model::{Block, Rated, blocks};
use crate::study::Advice;
use crate::words::{Scale, measure_name};

pub fn advice(advice: &Advice) -> Vec<Block> {
    let rated = match advice.choices.is_empty() {
        true => Block::paragraph(&advice.dead_end),
        false => choices(&advice.setup, advice.measure, &advice.choices),
    };
    let play = advice.opponent.as_ref().map_or("optimal play".into(), |it| format!("the best play against {it}"));
    let heading = advice.setup.heading(&format!("each choice, with {play} after it"));
    let worth = advice.figures.get(&Measure::MeanScore).filter(|_| advice.choices.is_empty());
    let worth = worth.map(|&mean| {
        format!(", the mean final score is {}", Scale::of_digits(Measure::MeanScore, mean, 6).trimmed(mean))
    });
    blocks![heading, Block::paragraph(format!("{}{}.", advice.situation, worth.unwrap_or_default())), rated]
}

/// A table of `choices`, which are ranked by `measure`.
pub fn choices(setup: &Setup, measure: Measure, choices: &[Rated]) -> Block {
    let measures = choices.first().into_iter().flat_map(|best| &best.figures);
    let scales: Vec<_> =
        measures.map(|(&it, &best)| (it, Scale::of_digits(it, best, 6).short_of_certain(best))).collect();
    let rows = choices.iter().map(|rated| {
        let figures = scales.iter().map(|(measure, scale)| scale.show(rated.figures[measure]));
        let call =
            if rated.cost > 0.0 { format!("worse by {}", Scale::brief(measure, rated.cost)) } else { "best".into() };
        [rated.label.clone()].into_iter().chain(figures).chain([call]).collect()
    });
    let name = |measure| if setup.players > 2 { "win rate in a game for two" } else { measure_name(measure) };
    let names = scales.iter().map(|&(measure, _)| name(measure));
    Block::table(&["<choice"].into_iter().chain(names).chain(["<"]).collect::<Vec<_>>(), rows)
}
