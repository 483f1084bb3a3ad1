//! What is said at the prompt once a game has ended.

use crate::load::Setup;
use crate::model::Better;
use crate::study::play::Mistake;
use crate::words::Scale;
use crate::{Distribution, Measure};

/// Names the first few of a person's mistakes. `name` is needed where more than one person plays.
pub fn mistakes(name: Option<&str>, mistakes: &[Mistake]) -> String {
    let verdict = match mistakes.iter().map(|mistake| mistake.times).sum() {
        0 => "no mistakes. Every choice was the best one.".to_owned(),
        1 => "one mistake.".to_owned(),
        count if mistakes.len() <= 3 => format!("{count} mistakes, the costliest first."),
        count => format!("{count} mistakes. The three costliest:"),
    };
    let unit = |measure| match measure {
        Measure::WinRate => "in the chance of winning",
        Measure::TargetRate => "in the chance of the target",
        Measure::MeanTurns => "turns on average",
        _ => "points on average",
    };
    let mut text = format!("Review{}: {verdict}", name.map(|name| format!(" of {name}")).unwrap_or_default());
    for Mistake { situation, measure, made, best, times } in mistakes.iter().take(3) {
        let (cost, unit) = (Scale::brief(*measure, made.cost), unit(*measure));
        let again = if *times > 1 { format!(" ({times} times)") } else { String::new() };
        text +=
            &format!("\n  {situation}{again}:\n    {} was better than {}, by {cost} {unit}.", best.choice, made.choice);
    }
    text
}

/// How a score stands among those of perfect play.
pub fn beside_perfect_play(setup: &Setup, score: i64, perfect: &Distribution<f64>) -> String {
    let share = |keep: fn(&i64, &i64) -> bool| {
        let chances = perfect.iter().filter(|(other, _)| keep(other, &score)).map(|(_, chance)| chance);
        Scale::brief(Measure::ClearRate, chances.sum())
    };
    let worse = if setup.facts.better_score == Better::Higher { i64::lt } else { i64::gt };
    let [beats, ties] = [worse, i64::eq].map(share);
    let mean = Scale::brief(Measure::MeanScore, perfect.mean());
    format!("That beats {beats} of the games of optimal play and ties {ties}; its mean is {mean}.")
}
