//! Rated choices, for `sim advise` and for `?` at the prompt.

use super::why::reasons;
use crate::Measure;

use crate::model::{Block, Figure, Rated, blocks};
use crate::study::Advice;
use crate::words::{Scale, measure_name};

pub fn advice(advice: &Advice) -> Vec<Block> {
    let rated = match advice.choices.is_empty() {
        true => Block::paragraph(&advice.dead_end),
        false => choices(advice.measure, &advice.choices),
    };
    let play = match &advice.opponent {
        _ if advice.stand_in.is_some() => "random play".into(),
        Some(opponent) => format!("the best play against {opponent}"),
        None if advice.choices.iter().any(Rated::is_estimated) => "the best play known".into(),
        None => "optimal play".to_owned(),
    };
    let heading = advice.setup.heading(&format!("each choice, with {play} after it"));
    let worth = advice.figures.get(&advice.measure).filter(|_| advice.choices.is_empty()).map(|&value| {
        let name = if advice.measure == Measure::MeanScore { "mean final score" } else { measure_name(advice.measure) };
        format!(", the {name} is {}", Scale::of_digits(advice.measure, value, 6).short_of_certain(value).trimmed(value))
    });
    let situation = Block::paragraph(format!("{}{}.", advice.situation, worth.unwrap_or_default()));
    blocks![heading, situation, rated, reasons(advice.measure, &advice.choices)]
}

/// A table of `choices`, which are ranked by `measure`.
pub fn choices(measure: Measure, choices: &[Rated]) -> Block {
    let best = choices.first().into_iter().flat_map(|best| &best.figures);
    let scale = |measure, figure: &Figure| match (figure.exact, figure.estimate) {
        (None, Some(estimate)) => Scale::of_estimate(measure, estimate),
        (exact, _) => Scale::of_digits(measure, exact.unwrap_or(0.0), 6).short_of_certain(exact.unwrap_or(0.0)),
    };
    let scales: Vec<_> = best.map(|(&measure, figure)| (measure, scale(measure, figure))).collect();
    let mean = |rated: &Rated| rated.figures.get(&Measure::MeanScore).and_then(|it| it.exact).unwrap_or(0.0);
    let is_behind_in_mean = |rated: &Rated| measure.is_rate() && (mean(rated) - mean(&choices[0])).abs() > 1e-9;
    let rows = choices.iter().map(|rated| {
        let figures = scales.iter().map(|&(measure, scale)| shown(rated.figures[&measure], scale));
        let call = match rated.cost {
            0.0 if is_behind_in_mean(rated) => "as good a chance".into(),
            0.0 => "best".into(),
            f64::INFINITY => "may never finish".into(),
            cost => format!("worse by {}", Scale::brief(measure, cost)),
        };
        [rated.label.clone()].into_iter().chain(figures).chain([call]).collect()
    });
    let names = scales.iter().map(|&(measure, _)| measure_name(measure).to_owned());
    Block::table(&["<choice".into()].into_iter().chain(names).chain(["<".into()]).collect::<Vec<_>>(), rows)
}

fn shown(figure: Figure, scale: Scale) -> String {
    match figure.best().filter(|value| value.is_finite()) {
        Some(value) if figure.margin() > 0.0 => format!("{} ± {}", scale.show(value), scale.show(figure.margin())),
        value => value.map(|value| scale.show(value)).unwrap_or_default(),
    }
}
