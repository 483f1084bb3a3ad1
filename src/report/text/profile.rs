//! The summary of `sim GAME` and `sim solve`.

use sim::{Distribution, Measure};

use super::{DIM, argument, counted, heading, measure_name, no_exact, paragraphs, series_flags, table};
use crate::report::bins::Bins;
use crate::report::number::{Scale, grouped};
use crate::report::profile::Subject;
use crate::report::{Figure, Profile, quantiles};

const BAR_WIDTH: f64 = 44.0;
const MOST_BARS: usize = 16;

/// Significant digits of an exact value: beside an estimate, and alone.
const BESIDE: i32 = 6;
const ALONE: i32 = 9;

pub fn profile(profile: &Profile) -> String {
    let basis = match (profile.sampling, &profile.subject) {
        (Some(sampling), _) => counted(sampling.games, "game"),
        (_, Subject::Turn { .. }) => "the opening turn, exactly".into(),
        _ => "exactly".into(),
    };
    let frequencies = profile.counts.as_ref().map(Distribution::frequencies);
    let scores = frequencies.as_ref().or(profile.exact.as_ref().ok()).filter(|scores| scores.iter().next().is_some());
    let solve = || format!("sim solve {}{}", profile.setup.game, flags(profile));
    paragraphs([
        Some(heading(&profile.setup, &format!("{}, {basis}", profile.players(" against ")))),
        Some(figures(profile)).filter(|_| scores.is_some() || !profile.figures.is_empty()),
        profile.exact.as_ref().err().map(|reason| no_exact(reason, &solve())),
        scores.filter(|_| !profile.brief).map(|scores| spreads(profile, scores)),
        scores.filter(|_| !profile.brief).map(|scores| histogram(profile, scores)),
        best_game(profile),
    ])
}

fn flags(profile: &Profile) -> String {
    let opponent = profile.opponent.as_ref().map(|opponent| format!(" --opponent {}", argument(opponent)));
    format!("{} --strategy {}{}", profile.setup.flags, argument(&profile.strategy), opponent.unwrap_or_default())
}

fn figures(profile: &Profile) -> String {
    let digits = if profile.sampling.is_some() { BESIDE } else { ALONE };
    let row = |name: &str, measure: Measure, Figure { estimate, exact }: Figure| {
        let scale = estimate.map(|estimate| Scale::of_estimate(measure, estimate));
        let shown = estimate.zip(scale);
        let exact_scale = |exact| scale.into_iter().fold(Scale::of_digits(measure, exact, digits), Scale::finer);
        vec![
            name.to_owned(),
            shown.map(|(estimate, scale)| scale.show(estimate.value)).unwrap_or_default(),
            shown.and_then(|(estimate, scale)| Some(scale.interval(estimate.interval?))).unwrap_or_default(),
            exact.map(|exact| exact_scale(exact).short_of_certain(exact).trimmed(exact)).unwrap_or_default(),
            exact
                .filter(|&exact| measure == Measure::ClearRate && exact > 0.0)
                .map(|it| odds(profile, it))
                .unwrap_or_default(),
        ]
    };
    let exactly = |value| Figure { estimate: None, exact: Some(value) };
    let rows = match (&profile.subject, &profile.exact) {
        (Subject::Turn { bust }, Ok(gains)) => {
            vec![
                row("mean gain", Measure::MeanScore, exactly(gains.mean())),
                row("bust rate", Measure::WinRate, exactly(*bust)),
            ]
        }
        _ => profile.figures.iter().map(|(&measure, &figure)| row(measure_name(measure), measure, figure)).collect(),
    };
    table(&["<", "estimate", "95% interval", "exact", "<"], rows)
}

/// `1 in 14.0`, and for a solution the fraction itself.
fn odds(profile: &Profile, chance: f64) -> String {
    let one_in = Scale::of_digits(Measure::MeanScore, 1.0 / chance, 4).trimmed(1.0 / chance);
    match profile.subject {
        Subject::Tiles { clear_fraction: Some((numerator, denominator)), .. } if profile.sampling.is_none() => {
            format!("1 in {one_in}, or {numerator}/{denominator}")
        }
        _ => format!("1 in {one_in}"),
    }
}

fn spreads(profile: &Profile, scores: &Distribution<f64>) -> String {
    let row = |name: &str, values: &Distribution<f64>| {
        let cells = quantiles(values).map(|(_, _, value)| value.map(grouped).unwrap_or_default());
        [name.to_lowercase(), Scale::brief(Measure::MeanScore, values.spread())].into_iter().chain(cells).collect()
    };
    let turns = match &profile.subject {
        Subject::Match { turns: Some(turns) } => Some(row("turns", &turns.frequencies())),
        _ => None,
    };
    let header = [["<", "spread"].as_slice(), &quantiles(scores).map(|(_, heading, _)| heading)].concat();
    table(&header, [row(profile.score_name(), scores)].into_iter().chain(turns))
}

fn histogram(profile: &Profile, scores: &Distribution<f64>) -> String {
    let bins = Bins::filling(scores, profile.setup.scoring, MOST_BARS);
    let weights = bins.weights(scores);
    let tallest = weights.iter().copied().fold(0.0, f64::max);
    let shown = (0..weights.len()).filter(|&bin| weights[bin] > 0.0);
    let width = shown.clone().map(|bin| bins.label(bin).len()).chain([profile.score_name().len()]).max().unwrap_or(0);
    let mut lines = vec![format!("{DIM}{:>width$}{DIM:#}", profile.score_name().to_lowercase())];
    for bin in shown {
        if lines.len() > 1 && weights[bin - 1] == 0.0 {
            lines.push(format!("{:>width$}", "…"));
        }
        let share = if weights[bin] < 0.0005 { "<0.1%".into() } else { format!("{:.1}%", 100.0 * weights[bin]) };
        lines.push(format!("{:>width$} {share:>6} {}", bins.label(bin), bar(weights[bin] / tallest)).trim_end().into());
    }
    lines.join("\n")
}

fn bar(length: f64) -> String {
    let eighths = (8.0 * BAR_WIDTH * length).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn best_game(profile: &Profile) -> Option<String> {
    let Subject::Tiles { best_game: Some(game), .. } = profile.subject else { return None };
    let (score, _) = profile.counts.as_ref()?.iter().next()?;
    let replay =
        format!("sim replay {}{}{} --game {game}", profile.setup.game, flags(profile), series_flags(profile.sampling?));
    Some(format!("The best game is number {game}, with a score of {}:\n  {replay}", grouped(score)))
}
