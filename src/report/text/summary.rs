//! The summary of `sim GAME` and `sim solve`.

use super::{against, no_exact, whose_seats};
use crate::load::Setup;
use crate::model::{Asking, Better, Block, BoxFigures, Figure, Guide, NoExact, blocks};
use crate::report::bins::Bins;
use crate::report::scores::quantiles;
use crate::report::shell::{ShellLine, flag};
use crate::study::{Shortfall, Solved, Summary};
use crate::words::{Scale, counted, gap_words, grouped, measure_name};
use crate::{Distribution, Measure, Run};

const MOST_BARS: usize = 16;

/// Significant digits of an exact value: beside an estimate, and alone.
pub(super) const BESIDE: i32 = 6;
const ALONE: i32 = 9;

pub fn summary(summary: &Summary) -> Vec<Block> {
    let frequencies = summary.counts.as_ref().map(Distribution::frequencies);
    let scores = frequencies.as_ref().or(summary.exact.as_ref().ok()).filter(|scores| scores.iter().next().is_some());
    blocks![
        headline(summary),
        scores.map(|scores| spreads(summary, scores)),
        scores.map(|scores| match summary.details.turns.as_ref() {
            // Alone, every game ends near the goal, and what differs is how long it took.
            Some(turns) if summary.setup.players == 1 => histogram(summary, "Turns", &turns.frequencies()),
            _ => histogram(summary, summary.score_name(), scores),
        }),
        best_game(summary),
    ]
}

/// A guide takes the room of the scores.
pub fn solved(solved: &Solved) -> Vec<Block> {
    let Some(how) = &solved.guide else { return summary(&solved.summary) };
    let summary = &solved.summary;
    let scores = summary.exact.as_ref().ok().filter(|_| !summary.details.boxes.is_empty());
    blocks![headline(summary), scores.map(|it| spreads(summary, it)), guide(&summary.setup, how)]
}

/// The main figure, read out.
pub fn summary_verdict(summary: &Summary) -> String {
    let first_wins = summary.figures.get(&Measure::WinRateFirst).and_then(|figure| figure.exact);
    let is_a_mirror = summary.opponent.as_ref() == Some(&summary.strategy) && summary.sampling.is_none();
    if let Some(rate) = first_wins.filter(|_| is_a_mirror) {
        let rate = Scale::of_digits(Measure::WinRate, rate, 5).short_of_certain(rate).trimmed(rate);
        return format!("With {} in every seat, whoever moves first wins {rate} of the games.", summary.strategy);
    }
    let is_of_turns = summary.setup.players == 1 && summary.figures.contains_key(&Measure::MeanTurns);
    let first = summary.figures.iter().find(|(measure, _)| !is_of_turns || **measure == Measure::MeanTurns);
    let Some((&measure, figure)) = first else { return "No game was finished.".into() };
    let name = &summary.strategy;
    let claim = |value: String| match measure {
        Measure::WinRate => format!("{name} wins {value} of its games{}", against(summary.opponent.as_ref())),
        Measure::MeanTurns => format!("{name} takes {value} turns on average"),
        _ => format!("{name} has a {} of {value}", measure_name(measure)),
    };
    let exact = figure.exact.map(|exact| Scale::of_digits(measure, exact, 5).short_of_certain(exact).trimmed(exact));
    let Some(estimate) = figure.estimate else { return format!("{}, exactly.", claim(exact.unwrap_or_default())) };
    let scale = Scale::of_estimate(measure, estimate);
    let margin = estimate.interval.map(|it| format!(", give or take {}", scale.show(it.margin()))).unwrap_or_default();
    let exact = exact.map(|exact| format!(" The exact figure is {exact}.")).unwrap_or_default();
    format!("In this run, {}{margin}.{exact}", claim(scale.show(estimate.value)))
}

fn guide(setup: &Setup, Guide { words, table, rivals, opponent }: &Guide) -> Vec<Block> {
    let compare = ShellLine::new("compare", setup).words(rivals).option("opponent", opponent.as_ref()).rules(setup);
    blocks![
        Block::Section { title: "How to play".into(), paragraphs: vec![words.spelt(&flag)] },
        table.clone(),
        Block::command("See what simple strategies lose:", compare),
    ]
}

fn headline(summary: &Summary) -> Vec<Block> {
    let basis = match summary.sampling {
        Some(sampling) => counted(sampling.games, "game"),
        None if summary.is_of_turn() => "the opening turn, exactly".into(),
        _ => "exactly".into(),
    };
    let seated = summary.opponent.as_ref().filter(|_| !summary.details.seats.is_empty());
    let reason = summary.exact.as_ref().err();
    let is_reviewable = reason == Some(&NoExact::Asked)
        && summary.strategy.can_be_typed
        && summary.setup.facts.asking == Asking::InPlay;
    blocks![
        summary.setup.heading(&format!("{}, {basis}", summary.players())),
        (!summary.figures.is_empty()).then(|| figures(summary)),
        seated.map(|opponent| Block::note(whose_seats(&summary.strategy, opponent))),
        summary.shortfall.map(|it| shortfall(summary, it)),
        boxes(summary),
        reason.and_then(|reason| no_exact(reason, command("solve", summary))),
        is_reviewable.then(|| Block::command("To see where its points go, run:", command("review", summary))),
    ]
}

fn shortfall(summary: &Summary, Shortfall { measure, gap, .. }: Shortfall) -> Block {
    let fact = format!("Compared with perfect play, it gives up {}", gap_words(measure, gap));
    match [&summary.strategy].into_iter().chain(&summary.opponent).all(|entry| entry.can_be_typed) {
        _ if gap == 0.0 => Block::paragraph("That is as good as perfect play."),
        true => Block::command(format!("{fact}. To see where, run:"), command("review", summary)),
        false => Block::paragraph(format!("{fact}; a review against the same opponent shows where.")),
    }
}

/// Another command on the same game, rules and strategies.
fn command(verb: &str, Summary { setup, strategy, opponent, .. }: &Summary) -> ShellLine {
    ShellLine::new(verb, setup)
        .rules(setup)
        .option("strategy", Some(&strategy.typed))
        .option("opponent", opponent.as_ref().map(|opponent| &opponent.typed))
        .files([strategy].into_iter().chain(opponent))
}

fn figures(summary: &Summary) -> Block {
    let digits = if summary.sampling.is_some() { BESIDE } else { ALONE };
    let row = |name: &str, measure: Measure, figure: Figure| {
        let odds =
            figure.exact.filter(|&exact| measure == Measure::ClearRate && exact > 0.0).map(|it| odds(summary, it));
        [figure_row(name, measure, figure, digits), vec![odds.unwrap_or_default()]].concat()
    };
    let rows = summary.figures.iter().map(|(&measure, &figure)| row(measure_name(measure), measure, figure));
    let seats = summary
        .details
        .seats
        .iter()
        .zip(1..)
        .map(|(&wins, seat)| row(&format!("seat {seat} wins"), Measure::WinRate, wins));
    let spread = summary.details.spread.filter(|_| summary.sampling.is_none());
    let spread = spread.map(|spread| row("spread", Measure::MeanScore, Figure::exactly(spread)));
    Block::table(&["<", "estimate", "95% interval", "exact", "<"], rows.chain(seats).chain(spread))
}

/// A name, an estimate, its interval, and the exact value with at least so many `digits`.
pub(super) fn figure_row(name: &str, measure: Measure, Figure { estimate, exact }: Figure, digits: i32) -> Vec<String> {
    let scale = estimate.map(|estimate| Scale::of_estimate(measure, estimate));
    let shown = estimate.zip(scale);
    let exact_scale = |exact| scale.into_iter().fold(Scale::of_digits(measure, exact, digits), Scale::finer);
    vec![
        name.to_owned(),
        shown.map(|(estimate, scale)| scale.show(estimate.value)).unwrap_or_default(),
        shown.and_then(|(estimate, scale)| Some(scale.interval(estimate.interval?))).unwrap_or_default(),
        exact.map(|exact| exact_scale(exact).short_of_certain(exact).trimmed(exact)).unwrap_or_default(),
    ]
}

fn boxes(summary: &Summary) -> Option<Block> {
    let columns = [(Measure::MeanScore, 10.0, 4), (Measure::ZeroRate, 0.1, 3)];
    let row = |it: &BoxFigures| {
        let cells = columns.into_iter().flat_map(|(measure, typical, digits)| {
            let Figure { estimate, exact } = it.figures.get(&measure).copied().unwrap_or_default();
            let show = |value| Scale::of_digits(measure, typical, digits).show(value);
            [estimate.map(|it| it.value), exact].map(|value| value.map(show).unwrap_or_default())
        });
        [it.name.to_owned()].into_iter().chain(cells).collect()
    };
    let header = match summary.sampling {
        Some(_) => ["<box", "mean score", "exact", "zero rate", "exact"],
        None => ["<box", "", "mean score", "", "zero rate"],
    };
    let boxes = &summary.details.boxes;
    (!boxes.is_empty()).then(|| Block::table(&header, boxes.iter().map(row)))
}

/// `1 in 14.0`, and for a solution the fraction itself.
fn odds(summary: &Summary, chance: f64) -> String {
    let one_in = Scale::of_digits(Measure::MeanScore, 1.0 / chance, 4).trimmed(1.0 / chance);
    match summary.details.clear_fraction {
        Some((numerator, denominator)) if summary.sampling.is_none() => {
            format!("1 in {one_in}, or {numerator}/{denominator}")
        }
        _ => format!("1 in {one_in}"),
    }
}

fn spreads(summary: &Summary, scores: &Distribution<f64>) -> Block {
    let row = |name: &str, values: &Distribution<f64>| {
        let cells = quantiles(values).map(|(_, _, value)| value.map(grouped).unwrap_or_default());
        [name.to_lowercase(), Scale::brief(Measure::MeanScore, values.spread())].into_iter().chain(cells).collect()
    };
    let turns = summary.details.turns.as_ref().map(|turns| row("turns", &turns.frequencies()));
    let header = [["<", "spread"].as_slice(), &quantiles(scores).map(|(_, heading, _)| heading)].concat();
    Block::table(&header, [row(summary.score_name(), scores)].into_iter().chain(turns))
}

fn histogram(summary: &Summary, name: &str, scores: &Distribution<f64>) -> Block {
    let bins = Bins::filling(scores, summary.setup.facts.binning, MOST_BARS);
    let weights = bins.weights(scores);
    let mut bars = Vec::new();
    for bin in (0..weights.len()).filter(|&bin| weights[bin] > 0.0) {
        if !bars.is_empty() && weights[bin - 1] == 0.0 {
            bars.push(("…".into(), None));
        }
        bars.push((bins.label(bin), Some(weights[bin])));
    }
    Block::Histogram { name: name.to_lowercase(), bars }
}

fn best_game(summary: &Summary) -> Option<Block> {
    let game = summary.details.best_game?;
    let mut scores = summary.counts.as_ref()?.iter();
    let (score, _) =
        if summary.setup.facts.better_score == Better::Higher { scores.next_back() } else { scores.next() }?;
    let run = summary.sampling?;
    let replay = command("replay", summary)
        .option("max_turns", run.max_turns.filter(|&cap| cap != Run::DEFAULT_MAX_TURNS).map(|cap| cap.to_string()))
        .option("seed", Some(run.seed.to_string()))
        .option("game", Some(game.to_string()));
    Some(Block::command(format!("The best game is number {game}, with a score of {}:", grouped(score)), replay))
}
