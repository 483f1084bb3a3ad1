//! Rated choices, for `sim advise` and for `?` at the prompt.

use sim::jeopardy::Position;
use sim::tiles::{Throw, Tiles};

use super::{heading, measure_name, paragraphs, table};
use crate::report::number::Scale;
use crate::report::{Advice, Setup};

pub fn advice_in(setup: &Setup, position: &str, rated: &Advice) -> String {
    let choices = (!rated.choices.is_empty()).then(|| advice(rated));
    paragraphs([Some(heading(setup, "each choice, with optimal play after it")), Some(format!("{position}.")), choices])
}

pub fn advice(advice: &Advice) -> String {
    let measures = advice.choices.first().into_iter().flat_map(|best| &best.figures);
    let scales: Vec<_> =
        measures.map(|(&it, &best)| (it, Scale::of_digits(it, best, 6).short_of_certain(best))).collect();
    let rows = advice.choices.iter().map(|rated| {
        let choice = rated.letter.map_or(rated.choice.clone(), |letter| format!("{letter}: {}", rated.choice));
        let figures = scales.iter().map(|(measure, scale)| scale.show(rated.figures[measure]));
        let call = if rated.cost > 0.0 {
            format!("worse by {}", Scale::brief(advice.measure, rated.cost))
        } else {
            "best".into()
        };
        [choice].into_iter().chain(figures).chain([call]).collect()
    });
    let names = scales.iter().map(|&(measure, _)| measure_name(measure));
    table(&["<choice"].into_iter().chain(names).chain(["<"]).collect::<Vec<_>>(), rows)
}

pub fn tile_position(open: Tiles, throw: Option<Throw>) -> String {
    let throw = throw.map_or("before the throw".into(), |throw| format!("a throw of {throw}"));
    format!("With {} open, {throw}", listed(open))
}

pub fn jeopardy_position(Position { score, opponent }: Position, total: u32) -> String {
    format!("On {score} against {opponent}, with a turn total of {total}")
}

/// As `--open` takes them.
pub(super) fn listed(tiles: Tiles) -> String {
    tiles.to_string().replace('+', ",")
}
