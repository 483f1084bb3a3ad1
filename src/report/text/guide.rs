//! How a person can play perfectly, on one screen.

use super::advice::listed;
use super::{BOLD, argument, paragraphs, table, wrapped};
use crate::jeopardy::{self, Ending};
use crate::study::{Chart, Grid, Guide, Part, Setup, Thresholds};
use crate::tiles::{Departures, Rules};
use crate::words::{Scale, counted, dice_count, roughly};
use crate::{Figures, Measure};

const MOST_DEPARTURES: usize = 8;
const MOST_BANDS: usize = 48;
const BANDS_ACROSS: usize = 4;

const GO_FOR_THE_WIN: &str = "Where it says win, go for the win: roll until you reach the goal.";

pub fn guide(setup: &Setup, guide: &Guide) -> String {
    let ((words, body), field) = match guide {
        Guide::Tiles { rules, departures } => (by_departures(rules, departures), String::new()),
        Guide::Jeopardy { rules, thresholds, rivals } => {
            let (words, body) = match thresholds {
                Thresholds::OneScore { thresholds, exception } => by_score(thresholds, *exception),
                Thresholds::BothScores(grid) => by_both_scores(grid),
                Thresholds::Parts(chart) => by_part(rules, chart),
            };
            ((words + left_to_advice(rules).as_str(), body), field(rules, rivals))
        }
    };
    let words = format!("{BOLD}How to play{BOLD:#}\n{}", wrapped(&words));
    let compare = format!("sim compare {}{field}{}", argument(&setup.typed), setup.flags);
    paragraphs([words, body, format!("See what simple strategies lose:\n  {compare}")].map(Some))
}

/// The strategies of a comparison that shows what `rivals` lose.
fn field(rules: &jeopardy::Rules, rivals: &[u32]) -> String {
    let (low, high) = (rivals[0], rivals[rivals.len() - 1]);
    let step = rivals.get(1).map(|second| second - low).filter(|&step| step > 1).map(|step| format!(":{step}"));
    let best_turn = if rules.is_simple() { "" } else { " best-turn" };
    let optimal = if rules.players() == 1 { "optimal" } else { "--opponent optimal" };
    format!("{best_turn} hold-at-{low}..{high}{} {optimal}", step.unwrap_or_default())
}

/// The choices that no table of thresholds can give.
fn left_to_advice(rules: &jeopardy::Rules) -> String {
    let has_replies = rules.ending() != Ending::FirstToGoal && rules.players() > 1;
    let reply = " Where a reply would follow, it can pay to roll on past the goal: `sim advise` tells how far.";
    let keep = " Keeping fewer dice for fewer points is often better: `sim advise --throw` rates the ways.";
    [(has_replies, reply), (rules.has_options(), keep)].iter().filter(|it| it.0).map(|it| it.1).collect()
}

/// `departures` are those of greedy-sum.
fn by_departures(rules: &Rules, departures: &Departures) -> (String, String) {
    let positions = &departures.positions;
    let rule = "Take the fewest tiles, and of those the highest, as greedy-sum does.";
    if positions.is_empty() {
        return (format!("{rule} Under these rules that is perfect."), String::new());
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
    (words, table(&["<open", "throw", "greedy-sum", "optimal", "points saved", "<comes up"], rows))
}

fn shown(threshold: Option<u32>) -> String {
    threshold.map_or("win".into(), |total| total.to_string())
}

/// Where points are stolen, one score tells the position.
fn by_score(thresholds: &[(i32, Option<u32>)], exception: Option<(i32, u32)>) -> (String, String) {
    let sprint = thresholds.iter().rposition(|(_, threshold)| threshold.is_some()).map_or(0, |last| last + 1);
    let (holding, sprinting) = thresholds.split_at(sprint);

    let mut bands: Vec<_> = holding.chunk_by(|a, b| a.1 == b.1).collect();
    if bands.len() >= MOST_BANDS {
        bands = holding.chunks(holding.len().div_ceil(MOST_BANDS - 1)).collect();
    }
    let span = |low: String, high: String| if low == high { low } else { format!("{low} to {high}") };
    let scores = |band: &[(i32, _)]| span(band[0].0.to_string(), band[band.len() - 1].0.to_string());
    let rows = bands.into_iter().map(|band| {
        let totals = band.iter().map(|(_, threshold)| threshold.unwrap_or(u32::MAX));
        let [low, high] = [totals.clone().min(), totals.max()].map(|total| shown(total.filter(|&it| it < u32::MAX)));
        vec![scores(band), span(low, high)]
    });
    let last = (!sprinting.is_empty()).then(|| vec![scores(sprinting), shown(None)]);

    let exception = exception.map(|(score, total)| {
        format!(
            " It can pay to roll on after leaping past that figure: on {score}, do so at {total}. --plot draws it all."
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

fn by_both_scores(Grid { scores, thresholds, exceptions, figures }: &Grid) -> (String, String) {
    let rows = scores.iter().zip(thresholds).map(|(score, thresholds)| {
        [score.to_string()].into_iter().chain(thresholds.iter().copied().map(shown)).collect()
    });
    let header: Vec<String> = ["you \\ opponent".into()].into_iter().chain(scores.iter().map(i32::to_string)).collect();
    let is_rounded = scores.windows(2).any(|pair| pair[1] - pair[0] > 1);
    let rounding = if is_rounded { "Round both scores to the nearest in the table, and hold" } else { "Hold" };
    let mut words = format!("{rounding} once the turn total reaches the figure for them. {GO_FOR_THE_WIN}");
    words += &cost(figures);
    if *exceptions > 0 {
        let pairs = counted(*exceptions, "pair");
        words += &format!(
            " It leaves out {pairs} of scores at which perfect play rolls on if a throw carries it well past the figure."
        );
    }
    (words, table(&header, rows))
}

fn by_part(rules: &jeopardy::Rules, Chart { positions, rows, left_out, figures }: &Chart) -> (String, String) {
    let is_by_both = !rules.steals() && rules.players() > 1;
    let column = |it: &jeopardy::Position| {
        if is_by_both { format!("{} v {}", it.score, it.opponent) } else { it.score.to_string() }
    };
    let scores = if is_by_both { "your score and the opponent's" } else { "your score" };
    let more = if *left_out > 0 {
        format!(" There is no room for {}.", counted(*left_out as u64, "more row"))
    } else {
        String::new()
    };
    let words = format!(
        "Find the column nearest to {scores}, and hold once the turn total reaches the figure in your row. \
         {GO_FOR_THE_WIN}{}{more}",
        cost(figures)
    );
    let header: Vec<String> = ["<".into()].into_iter().chain(positions.iter().map(column)).collect();
    let row = |(part, totals): &(Part, Vec<Option<u32>>)| {
        [part_name(*part)].into_iter().chain(totals.iter().copied().map(shown)).collect()
    };
    (words, table(&header, rows.iter().map(row)))
}

/// `moving first, 1 strike, 4 dice`.
pub fn part_name(Part { dice, strikes, is_last }: Part) -> String {
    let seat = is_last.map(|is_last| if is_last { "moving second" } else { "moving first" }.into());
    let strikes = strikes.map(|strikes| counted(strikes.into(), "strike"));
    [seat, strikes, dice.map(dice_count)].into_iter().flatten().collect::<Vec<String>>().join(", ")
}

/// What following a table gives, where that is known.
fn cost(figures: &Figures<f64>) -> String {
    let shown = |measure| figures.get(&measure).map(|&it| Scale::of_digits(measure, it, 4).trimmed(it));
    match (shown(Measure::WinRate), shown(Measure::MeanTurns)) {
        (Some(rate), _) => {
            format!(" Following the table, you win {rate} of your games, in place of the win rate above.")
        }
        (None, Some(turns)) => format!(" Following the table, you take {turns} turns on average."),
        (None, None) => String::new(),
    }
}
