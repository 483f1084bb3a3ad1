//! Rated choices, for `sim advise` and for `?` at the prompt.

use super::{heading, paragraphs, table};
use crate::Measure;
use crate::jeopardy::Position;
use crate::study::{Advice, Detail, Part, Rated, Situation, Standpoint, spoken};
use crate::tiles::{Removal, Tiles};
use crate::words::{Scale, counted, dice_count, measure_name};

pub fn advice(advice: &Advice) -> String {
    let rated = match advice.situation {
        Situation::Tiles { score, .. } if advice.choices.is_empty() => {
            format!("There is no legal move, so the game ends with a score of {score}.")
        }
        Situation::Jeopardy(_) if advice.choices.is_empty() => "Nothing scores, so the turn busts.".into(),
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
        let choice = match rated.detail {
            Detail::None => rated.choice.clone(),
            Detail::Letter(letter) => format!("{}: {}", if letter == Removal::Sum { 'S' } else { 'D' }, rated.choice),
            Detail::Keep { points, then } => format!("keep {} for {points}, then {then}", rated.choice),
        };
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
        Situation::Jeopardy(at) => standpoint(&at),
    }
}

fn standpoint(at: &Standpoint) -> String {
    let Standpoint { rules, position: Position { score, opponent }, total, dice, strikes, reply, throw } = *at;
    let varies = Part::all(&rules).first().copied().unwrap_or_default();
    let against = if rules.players() > 1 { format!(" against {opponent}") } else { String::new() };
    let thrown = throw.map(|throw| format!("a throw of {}", spoken(&rules, throw.faces())));
    let more = [
        varies.strikes.map(|_| counted(strikes.into(), "strike")),
        thrown.or(varies.dice.map(|_| format!("{} to throw", dice_count(dice)))),
        varies.is_last.map(|_| if reply { "a reply to come" } else { "no reply to come" }.into()),
    ];
    let more: String = more.into_iter().flatten().map(|part| format!(", {part}")).collect();
    format!("On {score}{against}, with a turn total of {total}{more}")
}

/// As `--open` takes them.
pub(super) fn listed(tiles: Tiles) -> String {
    tiles.to_string().replace('+', ",")
}
