//! How a person can play perfectly, on one screen.

use sim::Measure;
use sim::jeopardy::{Choice, Position};
use sim::tiles::{Departures, Rules};

use super::advice::listed;
use super::{BOLD, counted, paragraphs, table, wrapped};
use crate::report::number::{Scale, roughly};
use crate::report::{HoldMap, Setup, natural_threshold};

const MOST_DEPARTURES: usize = 8;
const MOST_BANDS: usize = 48;
const BANDS_ACROSS: usize = 4;
const GRID_SIDE: u32 = 10;

const GO_FOR_THE_WIN: &str = "Where it says win, go for the win: roll until you reach the goal.";

fn guide(words: &str, body: Option<String>, compare: &str) -> String {
    let words = format!("{BOLD}How to play{BOLD:#}\n{}", wrapped(words));
    paragraphs([Some(words), body, Some(format!("See what simple strategies lose:\n  sim compare {compare}"))])
}

/// `departures` are those of greedy-sum.
pub fn tile_guide(setup: &Setup, rules: &Rules, departures: &Departures) -> String {
    let (positions, compare) = (&departures.positions, format!("{}{}", setup.game, setup.flags));
    let rule = "Take the fewest tiles, and of those the highest, as greedy-sum does.";
    if positions.is_empty() {
        return guide(&format!("{rule} Under these rules that is perfect."), None, &compare);
    }
    let points = |value| Scale::brief(Measure::MeanScore, value);
    let share =
        Scale::brief(Measure::ClearRate, positions.iter().map(|it| it.chance).sum::<f64>() / departures.choices);
    let loss = points(positions.iter().map(|it| it.chance * it.made.cost).sum());
    let places = counted(positions.len() as u64, "position");
    let words = format!(
        "{rule} Optimal play departs from it in {places}, which make up {share} of its real choices and cost it \
         {loss} points a game. These matter most:"
    );
    let rows = positions.iter().take(MOST_DEPARTURES).map(|it| {
        let throw = it.throw.map_or("before".into(), |throw| rules.name_throw(throw));
        let how_often = format!("1 game in {}", roughly((1.0 / it.chance).round()));
        vec![listed(it.open), throw, it.made.decision.to_string(), it.best.to_string(), points(it.made.cost), how_often]
    });
    guide(
        &words,
        Some(table(&["<open", "throw", "greedy-sum", "optimal", "points saved", "<comes up"], rows)),
        &compare,
    )
}

pub fn jeopardy_guide(setup: &Setup, map: &HoldMap) -> String {
    let centre = natural_threshold(map.rules);
    let range = format!("hold-at-{}..{}", centre.saturating_sub(5).max(1), centre + 5);
    let compare = format!("{} {range} --opponent optimal{}", setup.game, setup.flags);
    let (words, body) = if map.rules.steals() { by_score(map) } else { by_both_scores(map) };
    guide(&words, Some(body), &compare)
}

fn shown(threshold: Option<u32>) -> String {
    threshold.map_or("win".into(), |total| total.to_string())
}

/// Where points are stolen, one score tells the position.
fn by_score(map: &HoldMap) -> (String, String) {
    let thresholds: Vec<(Position, Option<u32>)> = map.rules.positions().map(|it| (it, map.threshold(it))).collect();
    let sprint = thresholds.iter().rposition(|(_, threshold)| threshold.is_some()).map_or(0, |last| last + 1);
    let (holding, sprinting) = thresholds.split_at(sprint);

    let mut bands: Vec<_> = holding.chunk_by(|a, b| a.1 == b.1).collect();
    if bands.len() >= MOST_BANDS {
        bands = holding.chunks(holding.len().div_ceil(MOST_BANDS - 1)).collect();
    }
    let span = |low: String, high: String| if low == high { low } else { format!("{low} to {high}") };
    let scores = |band: &[(Position, _)]| span(band[0].0.score.to_string(), band[band.len() - 1].0.score.to_string());
    let rows = bands.into_iter().map(|band| {
        let totals = band.iter().map(|(_, threshold)| threshold.unwrap_or(u32::MAX));
        let [low, high] = [totals.clone().min(), totals.max()].map(|total| shown(total.filter(|&it| it < u32::MAX)));
        vec![scores(band), span(low, high)]
    });
    let last = (!sprinting.is_empty()).then(|| vec![scores(sprinting), shown(None)]);

    let rolls_again = |&(position, threshold): &(Position, Option<u32>)| {
        (threshold?..map.rules.need(position)).find(|&total| map.choice(position, total) == Some(Choice::Roll))
    };
    let exception = holding.iter().rev().find_map(|it| Some((it.0.score, rolls_again(it)?))).map(|(score, total)| {
        format!(
            " Near the goal it can pay to roll on past that figure: on {score}, do so at {total}. --plot draws it all."
        )
    });
    let words = format!(
        "Hold once the turn total reaches the figure for your score. {GO_FOR_THE_WIN}{}",
        exception.unwrap_or_default()
    );
    let bands: Vec<Vec<String>> = rows.chain(last).collect();
    let height = bands.len().div_ceil(BANDS_ACROSS);
    let band = |place: usize| bands.get(place).cloned().unwrap_or(vec![String::new(); 2]);
    let rows = (0..height).map(|row| (0..BANDS_ACROSS).flat_map(|column| band(column * height + row)).collect());
    (words, table(&["your score", "<hold at   "].repeat(BANDS_ACROSS), rows))
}

fn by_both_scores(map: &HoldMap) -> (String, String) {
    let (start, goal) = (map.rules.start(), map.rules.goal());
    let scores = (start..goal).step_by(goal.abs_diff(start).div_ceil(GRID_SIDE) as usize);
    let rows = scores.clone().map(|score| {
        let cells = scores.clone().map(|opponent| shown(map.threshold(Position { score, opponent })));
        [score.to_string()].into_iter().chain(cells).collect()
    });
    let header: Vec<String> =
        ["you \\ opponent".into()].into_iter().chain(scores.clone().map(|it| it.to_string())).collect();
    (format!("Hold once the turn total reaches the figure for the two scores. {GO_FOR_THE_WIN}"), table(&header, rows))
}
