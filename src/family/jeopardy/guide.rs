//! How a person can play a roll-or-hold game perfectly, on one screen.

use sim_engine::Field;
use sim_engine::jeopardy::{Policy, Position, Rules};

use super::hold_map::{HoldMap, Part};
use super::strategies::{HOLD_AT, Shared, natural_thresholds};
use super::thresholds::{ByScore, Chart, Grid};
use crate::family::{BEST_TURN, OPTIMAL, Player};
use crate::model::{Block, Guide};
use crate::words::{Scale, counted};
use crate::{Figures, Key, Measure, Message, Result, Task, Watcher, message};

const MOST_BANDS: usize = 48;
const BANDS_ACROSS: usize = 4;

const GO_FOR_THE_WIN: &str = "Where it says win, go for the win: roll until you reach the goal.";

pub fn guide(players: [&Player; 2], watcher: &dyn Watcher) -> Result<Guide> {
    watcher.begin(Task::Working("Writing the guide"));
    let policies: [&Policy; 2] = players.map(|player| player.policy.get());
    let rules = policies[0].rules();
    let map = HoldMap::new(rules.clone(), players[0].strategy.get::<Shared>().clone());
    let (words, table) = match &map.parts()[..] {
        [map] if rules.steals() || rules.players() == 1 => by_score(&ByScore::of(map)?),
        [map] => by_both_scores(&Grid::of(map, policies, watcher)?),
        parts => by_part(rules, &Chart::of(&map, parts, policies[1], watcher)?),
    };
    let opponent = (rules.players() > 1).then(|| OPTIMAL.into());
    Ok(Guide { words: words.and(left_to_advice(rules)), table: Some(table), rivals: rivals(rules), opponent })
}

fn rivals(rules: &Rules) -> Vec<String> {
    let totals = natural_thresholds(rules);
    let step = totals.get(1).map(|second| second - totals[0]).filter(|&step| step > 1).map(|step| format!(":{step}"));
    let range = format!("{}..{}{}", totals[0], totals[totals.len() - 1], step.unwrap_or_default());
    let best_turn = (!rules.is_simple()).then(|| BEST_TURN.into());
    let optimal = (rules.players() == 1).then(|| OPTIMAL.into());
    [best_turn, Some(HOLD_AT.called(range)), optimal].into_iter().flatten().collect()
}

/// The choices that no table of thresholds can give.
fn left_to_advice(rules: &Rules) -> Message {
    let reply = message!(
        " If the other player still gets a turn, it can pay to roll on past the goal: `sim advise` tells how far."
    );
    let keep = message!(
        " Keeping fewer dice for fewer points is often better: `sim advise ",
        Key::Option("throw"),
        "` rates the ways."
    );
    let all = [rules.varies(Field::Reply).then_some(reply), rules.has_options().then_some(keep)];
    all.into_iter().flatten().fold(message!(), Message::and)
}

fn shown(threshold: Option<u32>) -> String {
    threshold.map_or("win".into(), |total| total.to_string())
}

/// Where points are stolen, one score tells the position.
fn by_score(ByScore { thresholds, exception }: &ByScore) -> (Message, Block) {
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
        message!(
            " There are a few exceptions. For example, if your score is {score} and a throw takes your turn total to \
             {total}, it is better to roll again. ",
            Key::Option("plot"),
            " draws every position."
        )
    });
    let words = message!(
        "Hold once the turn total reaches the figure for your score. {GO_FOR_THE_WIN}",
        exception.unwrap_or_default()
    );
    let bands: Vec<Vec<String>> = rows.chain(last).collect();
    let height = bands.len().div_ceil(BANDS_ACROSS);
    let band = |place: usize| bands.get(place).cloned().unwrap_or(vec![String::new(); 2]);
    let rows = (0..height).map(|row| (0..BANDS_ACROSS).flat_map(|column| band(column * height + row)).collect());
    (words, Block::table(&["your score", "<hold at   "].repeat(BANDS_ACROSS), rows))
}

fn by_both_scores(Grid { scores, thresholds, exceptions, figures }: &Grid) -> (Message, Block) {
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
            " At {pairs} of scores, a throw can jump past the figure to a total where rolling is better again. The \
             table does not show those."
        );
    }
    (words.into(), Block::table(&header, rows))
}

fn by_part(rules: &Rules, Chart { positions, rows, left_out, figures }: &Chart) -> (Message, Block) {
    let is_by_both = !rules.steals() && rules.players() > 1;
    let column = |it: &Position| {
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
        [part.to_string()].into_iter().chain(totals.iter().copied().map(shown)).collect()
    };
    (words.into(), Block::table(&header, rows.iter().map(row)))
}

/// What following a table gives, where that is known.
fn cost(figures: &Figures<f64>) -> String {
    let shown = |measure| figures.get(&measure).map(|&it| Scale::of_digits(measure, it, 4).trimmed(it));
    match (shown(Measure::WinRate), shown(Measure::MeanTurns)) {
        (Some(rate), _) => {
            format!(" If you follow the table, you win {rate} of your games against perfect play.")
        }
        (None, Some(turns)) => format!(" If you follow the table, you take {turns} turns on average."),
        (None, None) => String::new(),
    }
}
