//! Results as JSON. A value that is unknown or undefined is left out, and nothing depends on a clock.

use std::path::Path;

use serde_json::{Map, Value, json};
use sim::jeopardy::Outcome;
use sim::{Distribution, Estimate, Figures, Interval};

use super::profile::Subject;
use super::ranking::worst_match;
use super::{Advice, Entry, Figure, Profile, Ranking, Sampling, Setup, csv, text};

pub type Object = Map<String, Value>;

/// `output` is the CSV's path, where the user did not choose it.
pub fn render(mut object: Object, output: Option<&Path>) -> String {
    object.extend(keys(json!({ "output": output.map(Path::to_string_lossy) })));
    format!("{:#}", Value::Object(object))
}

/// The keys of an object, less those that are null.
fn keys(object: Value) -> Object {
    let Value::Object(mut object) = object else { return Object::new() };
    object.retain(|_, value| !value.is_null());
    object
}

fn merged(parts: impl IntoIterator<Item = Value>) -> Object {
    parts.into_iter().flat_map(keys).collect()
}

fn about(setup: &Setup, strategy: Option<&Entry>, opponent: Option<&Entry>) -> Value {
    let [strategy, opponent] = [strategy, opponent].map(|entry| entry.map(|entry| &entry.label));
    json!({ "game": setup.game, "rules": setup.rules, "strategy": strategy, "opponent": opponent })
}

fn run(sampling: Option<Sampling>) -> Value {
    json!(sampling.map(|Sampling { games, seed, max_turns, unfinished }| {
        json!({ "games": games, "seed": seed, "max_turns": max_turns, "unfinished": unfinished })
    }))
}

fn figure(estimate: Option<(f64, Option<Interval>)>, exact: Option<f64>) -> Object {
    let (estimate, interval) = estimate.unzip();
    let (low, high) = interval.flatten().map(|Interval { low, high }| (low, high)).unzip();
    keys(json!({ "estimate": estimate, "low": low, "high": high, "exact": exact }))
}

fn figures(figures: &Figures<Figure>) -> Value {
    let parts = |Estimate { value, interval, .. }| (value, interval);
    figures.iter().map(|(measure, it)| (measure.key(), figure(it.estimate.map(parts), it.exact))).collect()
}

fn quantiles(values: &Distribution<f64>) -> Option<Object> {
    super::quantiles(values).into_iter().map(|(key, _, value)| Some((key.into(), value?.into()))).collect()
}

pub(super) fn profile(profile: &Profile) -> Object {
    let frequencies = profile.counts.as_ref().map(Distribution::frequencies);
    let exact = profile.exact.as_ref().ok();
    let spread = frequencies.as_ref().filter(|scores| scores.iter().next().is_some()).map(|it| (it.spread(), None));
    let scores = json!({
        "score_spread": Some(figure(spread, exact.map(Distribution::spread))).filter(|figure| !figure.is_empty()),
        "score_quantiles": frequencies.as_ref().or(exact).and_then(quantiles),
    });
    let own = match &profile.subject {
        Subject::Tiles { clear_fraction, best_game } => {
            let fraction = clear_fraction.map(|(numerator, denominator)| format!("{numerator}/{denominator}"));
            json!({ "clear_fraction": fraction, "best_game": best_game })
        }
        Subject::Match { turns } => {
            json!({ "turn_quantiles": turns.as_ref().and_then(|turns| quantiles(&turns.frequencies())) })
        }
        Subject::Turn { bust } => {
            json!({ "mean_gain": figure(None, exact.map(Distribution::mean)), "bust_rate": figure(None, Some(*bust)) })
        }
    };
    let about = about(&profile.setup, Some(&profile.strategy), profile.opponent.as_ref());
    merged([about, run(profile.sampling), figures(&profile.figures), own, scores])
}

pub(super) fn ranking(ranking: &Ranking) -> Object {
    let (order, rates) = (ranking.order(), ranking.head_to_head());
    let row = |&place: &usize| {
        let (gap, twin) = (ranking.gap(place, order[0]), ranking.rows[place].twin);
        let worst = rates.as_ref().and_then(|rates| worst_match(&rates[place]));
        let more = json!({
            "gap": figure(gap.map(|gap| (gap.value, gap.interval)), ranking.exact_gap(place, order[0])),
            "gap_is_real": gap.map(|gap| gap.is_real()),
            "worst_opponent": worst.map(|(opponent, _)| ranking.label(opponent)),
            "identical_to": (twin != place).then(|| ranking.label(twin)),
        });
        merged([json!({ "strategy": ranking.label(place) }), figures(&ranking.rows[place].figures), more])
    };
    let pairings = ranking.pairings.iter().map(|(pairing, [player, _])| {
        let [strategy, opponent] = pairing.seats.map(|place| ranking.label(place));
        merged([json!({ "strategy": strategy, "opponent": opponent }), figures(player)])
    });
    let unbeaten = rates.as_ref().map(|rates| ranking.unbeaten(rates).into_iter().map(|place| ranking.label(place)));
    let results = json!({
        "ranked_by": ranking.measure.key(),
        "rows": order.iter().map(row).collect::<Vec<_>>(),
        "pairings": rates.is_some().then(|| pairings.collect::<Vec<_>>()),
        "unbeaten": unbeaten.map(Iterator::collect::<Vec<_>>),
        "verdict": text::verdict(ranking).join(" "),
    });
    merged([about(&ranking.setup, None, ranking.opponent.as_ref()), run(ranking.sampling), results])
}

pub fn advice(setup: &Setup, advice: &Advice) -> Object {
    let choices = advice.choices.iter().map(|rated| {
        let exact = figures(&Figure::all_exact(rated.figures.clone()));
        merged([json!({ "choice": rated.choice }), exact, json!({ "cost": figure(None, Some(rated.cost)) })])
    });
    let results = json!({ "ranked_by": advice.measure.key(), "choices": choices.collect::<Vec<_>>() });
    merged([about(setup, None, None), results])
}

pub fn tile_game(setup: &Setup, strategy: &Entry, seed: u64, number: u64, score: u64) -> Object {
    merged([about(setup, Some(strategy), None), json!({ "seed": seed, "number": number, "score": score })])
}

pub fn jeopardy_game(
    setup: &Setup,
    [strategy, opponent]: &[Entry; 2],
    seed: u64,
    number: u64,
    outcome: &Outcome,
) -> Object {
    let game = json!({
        "seed": seed,
        "number": number,
        "score": outcome.scores[0],
        "result": csv::result(outcome),
        "first": outcome.first.name(),
        "turns": outcome.turns,
    });
    merged([about(setup, Some(strategy), Some(opponent)), game])
}
