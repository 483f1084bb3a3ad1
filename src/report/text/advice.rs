//! Rated choices, for `sim advise` and for `?` at the prompt.

use super::{heading, measure_name, paragraphs, table};
use crate::Measure;
use crate::jeopardy::Position;
use crate::study::{Advice, Rated, Situation};
use crate::tiles::{Removal, Tiles};
use crate::words::Scale;

pub fn advice(advice: &Advice) -> String {
    let rated = match advice.situation {
        Situation::Tiles { score, .. } if advice.choices.is_empty() => {
            format!("There is no legal move, so the game ends with a score of {score}.")
        }
        _ => choices(advice.measure, &advice.choices),
    };
    let heading = heading(&advice.setup, "each choice, with optimal play after it");
    paragraphs([heading, format!("{}.", situation(&advice.situation)), rated].map(Some))
}

/// `choices` are ranked by `measure`.
pub fn choices(measure: Measure, choices: &[Rated]) -> String {
    let measures = choices.first().into_iter().flat_map(|best| &best.figures);
    let scales: Vec<_> =
        measures.map(|(&it, &best)| (it, Scale::of_digits(it, best, 6).short_of_certain(best))).collect();
    let rows = choices.iter().map(|rated| {
        let letter = rated.letter.map_or("", |letter| if letter == Removal::Sum { "S: " } else { "D: " });
        let choice = format!("{letter}{}", rated.choice);
        let figures = scales.iter().map(|(measure, scale)| scale.show(rated.figures[measure]));
        let call =
            if rated.cost > 0.0 { format!("worse by {}", Scale::brief(measure, rated.cost)) } else { "best".into() };
        [choice].into_iter().chain(figures).chain([call]).collect()
    });
    let names = scales.iter().map(|&(measure, _)| measure_name(measure));
    table(&["<choice"].into_iter().chain(names).chain(["<"]).collect::<Vec<_>>(), rows)
}

pub fn situation(situation: &Situation) -> String {
    match *situation {
        Situation::Tiles { open, throw, .. } => {
            let throw = throw.map_or("before the throw".into(), |throw| format!("a throw of {throw}"));
            format!("With {} open, {throw}", listed(open))
        }
        Situation::Jeopardy { position: Position { score, opponent }, total } => {
            format!("On {score} against {opponent}, with a turn total of {total}")
        }
    }
}

/// As `--open` takes them.
pub(super) fn listed(tiles: Tiles) -> String {
    tiles.to_string().replace('+', ",")
}
