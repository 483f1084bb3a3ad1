//! What a person needs to know to play perfectly, cut down to one screen.

use super::hold_map::{HoldMap, natural_threshold};
use crate::jeopardy::{self, Choice, Policy, Position, Turn};
use crate::run::try_map;
use crate::{Figures, Result, Watcher, tiles};

const GRID_SIDE: u32 = 10;

/// In a jeopardy game, a threshold of `None` goes for the win, and `centre` is a good fixed threshold.
pub enum Guide {
    /// Where perfect play departs from greedy-sum.
    Tiles { rules: Box<tiles::Rules>, departures: tiles::Departures },
    /// Where one score tells the position. The `exception` is a score, and a total past its threshold that rolls on.
    ByScore { thresholds: Vec<(i32, Option<u32>)>, exception: Option<(i32, u32)>, centre: u32 },
    /// For some of the scores, against each of them.
    ByBothScores { grid: Grid, centre: u32 },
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
    /// Goes by the nearest scores, and the higher of two that are as near.
    fn holds(&self, turn: &Turn) -> bool {
        let nearest = |score: i32| self.scores.windows(2).take_while(|pair| 2 * score >= pair[0] + pair[1]).count();
        self.thresholds[nearest(turn.score())][nearest(turn.opponent())].is_some_and(|total| turn.total() >= total)
    }
}

impl Guide {
    pub fn of_tiles(rules: &tiles::Rules, solution: &tiles::Solution) -> Result<Self> {
        let departures = solution.departures(&tiles::Policy::new(rules, &tiles::Greedy)?)?;
        Ok(Self::Tiles { rules: rules.clone().into(), departures })
    }

    pub fn of_jeopardy(map: &HoldMap, opponent: &Policy, watcher: &dyn Watcher) -> Result<Self> {
        if map.rules.steals() { Self::by_score(map) } else { Self::by_both_scores(map, opponent, watcher) }
    }

    fn by_score(map: &HoldMap) -> Result<Self> {
        let (mut thresholds, mut exception) = (Vec::new(), None);
        for position in map.rules.positions() {
            let threshold = map.threshold(position)?.total();
            exception = rolls_again(map, position, threshold)?.map(|total| (position.score, total)).or(exception);
            thresholds.push((position.score, threshold));
        }
        Ok(Self::ByScore { thresholds, exception, centre: natural_threshold(&map.rules) })
    }

    fn by_both_scores(map: &HoldMap, opponent: &Policy, watcher: &dyn Watcher) -> Result<Self> {
        let (start, goal) = (map.rules.start(), map.rules.goal());
        let scores: Vec<i32> = (start..goal).step_by(goal.abs_diff(start).div_ceil(GRID_SIDE) as usize).collect();
        let thresholds = map.grid(&scores)?.iter().map(|row| row.iter().map(|it| it.total()).collect()).collect();
        let positions: Vec<Position> = map.rules.positions().collect();
        let is_exception =
            |&position: &Position| Ok(rolls_again(map, position, map.threshold(position)?.total())?.is_some());
        let exceptions = try_map(&positions, is_exception)?.into_iter().map(u64::from).sum();

        let mut grid = Grid { scores, thresholds, exceptions, figures: Figures::new() };
        let follower = Policy::new(&map.rules, &|turn: &Turn| grid.holds(turn))?;
        grid.figures = jeopardy::evaluate([&follower, opponent], watcher)?.figures();
        Ok(Self::ByBothScores { grid, centre: natural_threshold(&map.rules) })
    }
}

/// The least total past the threshold that a turn can leap to, and at which the strategy rolls on.
fn rolls_again(map: &HoldMap, position: Position, threshold: Option<u32>) -> Result<Option<u32>> {
    let Some(threshold) = threshold else { return Ok(None) };
    let (sides, bust) = (map.rules.die().sides(), map.rules.bust_face());
    let leaps = (1..=sides).filter(|&face| face != bust).map(u32::from);
    for total in (threshold..map.rules.need(position)).take(sides.into()) {
        let mut origins = leaps.clone().filter_map(|leap| total.checked_sub(leap));
        let is_reached = origins.any(|from| from < threshold && (from == 0 || map.rules.is_total(from)));
        if is_reached && map.choice(position, total)? == Some(Choice::Roll) {
            return Ok(Some(total));
        }
    }
    Ok(None)
}
