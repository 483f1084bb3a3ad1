//! Rated choices, for `sim advise` and for `?` at the prompt.

use crate::Measure;
use crate::load::Setup;
use crate::model::{Block, Figure, Rated, blocks};
use crate::study::Advice;
use crate::words::{Scale, measure_name};

pub fn advice(advice: &Advice) -> Vec<Block> {
    let rated = match advice.choices.is_empty() {
        true => Block::paragraph(&advice.dead_end),
        false => choices(&advice.setup, advice.measure, &advice.choices),
    };
    let play = match &advice.opponent {
        _ if advice.stand_in.is_some() => "random play".into(),
        Some(opponent) => format!("the best play against {opponent}"),
        None => "optimal play".to_owned(),
    };
    let heading = advice.setup.heading(&format!("each choice, with {play} after it"));
    let worth = advice.figures.get(&Measure::MeanScore).filter(|_| advice.choices.is_empty());
    let worth = worth.map(|&mean| {
        format!(", the mean final score is {}", Scale::of_digits(Measure::MeanScore, mean, 6).trimmed(mean))
    });
    blocks![heading, Block::paragraph(format!("{}{}.", advice.situation, worth.unwrap_or_default())), rated]
}

/// A table of `choices`, which are ranked by `measure`.
pub fn choices(setup: &Setup, measure: Measure, choices: &[Rated]) -> Block {
    let best = choices.first().into_iter().flat_map(|best| &best.figures);
    let scale = |measure, figure: &Figure| match (figure.exact, figure.estimate) {
        (None, Some(estimate)) => Scale::of_estimate(measure, estimate),
        (exact, _) => Scale::of_digits(measure, exact.unwrap_or(0.0), 6).short_of_certain(exact.unwrap_or(0.0)),
    };
    let scales: Vec<_> = best.map(|(&measure, figure)| (measure, scale(measure, figure))).collect();
    let rows = choices.iter().map(|rated| {
        let figures = scales.iter().map(|&(measure, scale)| shown(rated.figures[&measure], scale));
        let call = match rated.cost {
            0.0 => "best".into(),
            f64::INFINITY => "may never finish".into(),
            cost => format!("worse by {}", Scale::brief(measure, cost)),
        };
        [rated.label.clone()].into_iter().chain(figures).chain([call]).collect()
    });
    let name = |measure| match measure_name(measure) {
        _ if setup.facts.is_solved_for_two() => "win rate in a game for two".into(),
        name if choices.iter().any(Rated::is_estimated) => format!("{name}, playing on at random"),
        name => name.to_owned(),
    };
    let names = scales.iter().map(|&(measure, _)| name(measure));
    Block::table(&["<choice".into()].into_iter().chain(names).chain(["<".into()]).collect::<Vec<_>>(), rows)
}

fn shown(figure: Figure, scale: Scale) -> String {
    match figure.best().filter(|value| value.is_finite()) {
        Some(value) if figure.margin() > 0.0 => format!("{} ± {}", scale.show(value), scale.show(figure.margin())),
        value => value.map(|value| scale.show(value)).unwrap_or_default(),
    }
}
