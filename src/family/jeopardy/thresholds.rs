//! What a person needs to know to play perfectly, cut down to one screen.

use sim_engine::jeopardy::{self as engine, Choice, Policy, Position, Turn};
use sim_engine::try_map;

use super::hold_map::{HoldMap, Part};
use crate::{Error, Figures, Result, Watcher};

const GRID_SIDE: u32 = 10;

/// A chart has a row for each part of the game, which leaves room for fewer scores.
const CHART_SIDE: u32 = 3;
const MOST_PARTS: usize = 24;

/// Perfect play's thresholds where one score tells the position. Here and below, `None` goes for the win.
pub struct ByScore {
    pub thresholds: Vec<(i32, Option<u32>)>,
    /// A score, and a total past its threshold that rolls on.
    pub exception: Option<(i32, u32)>,
}

impl ByScore {
    pub fn of(map: &HoldMap) -> Result<Self> {
        let (mut thresholds, mut exception) = (Vec::new(), None);
        for position in map.rules.positions() {
            let threshold = map.threshold(position)?.total();
            exception = rolls_again(map, position, threshold)?.map(|total| (position.score, total)).or(exception);
            thresholds.push((position.score, threshold));
        }
        Ok(Self { thresholds, exception })
    }
}

/// Perfect play's thresholds at a few positions, in each part of the game.
pub struct Chart {
    pub positions: Vec<Position>,
    pub rows: Vec<(Part, Vec<Option<u32>>)>,
    /// How many parts there was no room for.
    pub left_out: usize,
    /// The result of playing by the chart against the same opponent, if it tells all that a player needs.
    pub figures: Figures<f64>,
}

impl Chart {
    pub fn of(map: &HoldMap, parts: &[HoldMap], opponent: &Policy, watcher: &dyn Watcher) -> Result<Self> {
        let (rules, scores) = (&map.rules, map.scores(CHART_SIDE));
        let positions: Vec<Position> = match rules.steals() || rules.players() == 1 {
            true => rules.positions().step_by(rules.positions().len().div_ceil(GRID_SIDE as usize)).collect(),
            false => scores
                .iter()
                .flat_map(|&score| scores.iter().map(move |&opponent| Position { score, opponent }))
                .collect(),
        };
        let row = |map: &HoldMap| {
            Ok((map.part, positions.iter().map(|&it| Ok(map.threshold(it)?.total())).collect::<Result<_>>()?))
        };
        let rows = parts.iter().take(MOST_PARTS).map(row).collect::<Result<_>>()?;
        let mut chart =
            Chart { positions, rows, left_out: parts.len().saturating_sub(MOST_PARTS), figures: Figures::new() };
        if chart.left_out == 0 && !rules.has_options() {
            chart.figures = following(&|turn| chart.threshold(turn), opponent, watcher)?;
        }
        Ok(chart)
    }

    /// Goes by the nearest position.
    fn threshold(&self, turn: &Turn) -> Option<u32> {
        let Position { score, opponent } = turn.position();
        let distance = |it: &Position| it.score.abs_diff(score) + it.opponent.abs_diff(opponent);
        let column = (0..self.positions.len()).min_by_key(|&column| distance(&self.positions[column]));
        let row = self.rows.iter().find(|(part, _)| part.has(turn));
        row.zip(column).and_then(|((_, totals), column)| totals[column])
    }
}

/// Perfect play's thresholds at round scores, and how far they fall short of it.
pub struct Grid {
    pub scores: Vec<i32>,
    pub thresholds: Vec<Vec<Option<u32>>>,
    /// The pairs of scores at which a turn can leap past its threshold to a total that rolls on.
    pub exceptions: u64,
    /// The result of playing by the grid, against the same opponent.
    pub figures: Figures<f64>,
}

impl Grid {
    pub fn of(map: &HoldMap, [player, opponent]: [&Policy; 2], watcher: &dyn Watcher) -> Result<Self> {
        let scores = map.scores(GRID_SIDE);
        let thresholds = map.grid(&scores)?.iter().map(|row| row.iter().map(|it| it.total()).collect()).collect();
        // The first total that the dice can make is within one throw of the first hold, and a leap is one more.
        let near = 2 * u32::from(map.rules.die().sides()) + map.rules.least_hold(map.rules.opening());
        let may_be_one = |&position: &Position| {
            map.rules.is_simple() && player.gap_after_holding(position).is_some_and(|gap| gap <= near)
        };
        let positions: Vec<Position> = map.rules.positions().filter(may_be_one).collect();
        let is_exception =
            |&position: &Position| Ok(rolls_again(map, position, map.threshold(position)?.total())?.is_some());
        let exceptions = try_map::<_, _, Error>(&positions, is_exception)?.into_iter().map(u64::from).sum();

        let mut grid = Grid { scores, thresholds, exceptions, figures: Figures::new() };
        grid.figures = following(&|turn| grid.threshold(turn), opponent, watcher)?;
        Ok(grid)
    }

    /// Goes by the nearest scores, and the higher of two that are as near.
    fn threshold(&self, turn: &Turn) -> Option<u32> {
        let nearest = |score: i32| self.scores.windows(2).take_while(|pair| 2 * score >= pair[0] + pair[1]).count();
        self.thresholds[nearest(turn.score())][nearest(turn.opponent())]
    }
}

/// The exact figures of a player who follows a guide. There are none if that player would never finish.
fn following(guide: &dyn Fn(&Turn) -> Option<u32>, opponent: &Policy, watcher: &dyn Watcher) -> Result<Figures<f64>> {
    match engine::evaluate([&Policy::of_thresholds(opponent.rules(), guide), opponent], watcher) {
        Err(Error::Stopped) => Err(Error::Stopped),
        exact => Ok(exact.map(|exact| exact.figures()).unwrap_or_default()),
    }
}

/// The least total past the threshold that a turn can leap to, and at which the strategy rolls on.
fn rolls_again(map: &HoldMap, position: Position, threshold: Option<u32>) -> Result<Option<u32>> {
    let Some(threshold) = threshold.filter(|_| map.rules.is_simple()) else { return Ok(None) };
    let (sides, bust) = (map.rules.die().sides(), map.rules.bust_face());
    let leaps = (1..=sides).filter(|&face| face != bust).map(u32::from);
    for total in (threshold..map.rules.need(position)).take(sides.into()) {
        let mut origins = leaps.clone().filter_map(|leap| total.checked_sub(leap));
        let is_reached = origins.any(|from| from < threshold && (from == 0 || map.is_total(from)));
        if is_reached && map.choice(position, total)? == Some(Choice::Roll) {
            return Ok(Some(total));
        }
    }
    Ok(None)
}
