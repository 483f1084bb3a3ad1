//! What is said of single games, in `sim play` and `sim replay`.

use std::io::Write;

use super::heading;
use crate::study::{Replayed, Setup, Slip};
use crate::words::Scale;
use crate::{Distribution, Measure, Result};

impl Replayed {
    /// Streams the game move by move, with codes for bold and colour. It may be too long to hold as one text.
    pub fn write_story(&self, out: &mut dyn Write) -> Result<()> {
        let Self { setup, strategy, opponent, seed, number, .. } = self;
        let against = opponent.as_ref().map(|it| format!(" (Player) against {} (Opponent)", it.name));
        let subject = format!("{}{}, game {number} of seed {seed}", strategy.name, against.unwrap_or_default());
        writeln!(out, "{}", heading(setup, &subject))?;
        self.start.write_story(out)
    }
}

/// Names the costliest few of a person's slips. `name` is needed where more than one person plays.
pub fn slips(name: Option<&str>, measure: Measure, mut slips: Vec<Slip>) -> String {
    slips.sort_by(|a, b| b.made.cost.total_cmp(&a.made.cost));
    let verdict = match slips.len() {
        0 => "no mistakes. Every choice was the best one.".to_owned(),
        1 => "one mistake.".to_owned(),
        count @ 2..=3 => format!("{count} mistakes, the costliest first."),
        count => format!("{count} mistakes. The three costliest:"),
    };
    let unit = match measure {
        Measure::WinRate => "in the chance of winning",
        Measure::MeanTurns => "turns on average",
        _ => "points on average",
    };
    let mut text = format!("Review{}: {verdict}", name.map(|name| format!(" of {name}")).unwrap_or_default());
    for Slip { situation, made, best } in slips.iter().take(3) {
        let cost = Scale::brief(measure, made.cost);
        text += &format!("\n  {situation}:\n    {} was better than {}, by {cost} {unit}.", best.choice, made.choice);
    }
    text
}

/// How a score stands among those of perfect play.
pub fn beside_perfect_play(setup: &Setup, score: i64, perfect: &Distribution<f64>) -> String {
    let share = |keep: fn(&i64, &i64) -> bool| {
        let chances = perfect.iter().filter(|(other, _)| keep(other, &score)).map(|(_, chance)| chance);
        Scale::brief(Measure::ClearRate, chances.sum())
    };
    let worse = if setup.kind.prefers_high_scores { i64::lt } else { i64::gt };
    let [beats, ties] = [worse, i64::eq].map(share);
    let mean = Scale::brief(Measure::MeanScore, perfect.mean());
    format!("That beats {beats} of the games of optimal play and ties {ties}; its mean is {mean}.")
}
