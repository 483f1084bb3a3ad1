//! What a person needs to know to play perfectly, cut down to one screen.

use super::hold_map::{HoldMap, natural_threshold};
use crate::jeopardy::{Choice, Position};
use crate::{Result, tiles};

const GRID_SIDE: u32 = 10;

/// In a jeopardy game, a threshold of `None` goes for the win, and `centre` is a good fixed threshold.
pub enum Guide {
    /// Where perfect play departs from greedy-sum.
    Tiles { rules: Box<tiles::Rules>, departures: tiles::Departures },
    /// Where one score tells the position. The `exception` is a score, and a total past its threshold that rolls on.
    ByScore { thresholds: Vec<(i32, Option<u32>)>, exception: Option<(i32, u32)>, centre: u32 },
    /// For some of the scores, against each of them.
    ByBothScores { scores: Vec<i32>, thresholds: Vec<Vec<Option<u32>>>, centre: u32 },
}

impl Guide {
    pub fn of_tiles(rules: &tiles::Rules, solution: &tiles::Solution) -> Result<Self> {
        let departures = solution.departures(&tiles::Policy::new(rules, &tiles::Greedy)?)?;
        Ok(Self::Tiles { rules: rules.clone().into(), departures })
    }

    pub fn of_jeopardy(map: &HoldMap) -> Result<Self> {
        if map.rules.steals() { Self::by_score(map) } else { Self::by_both_scores(map) }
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

    fn by_both_scores(map: &HoldMap) -> Result<Self> {
        let (start, goal) = (map.rules.start(), map.rules.goal());
        let scores: Vec<i32> = (start..goal).step_by(goal.abs_diff(start).div_ceil(GRID_SIDE) as usize).collect();
        let thresholds = map.grid(&scores)?.iter().map(|row| row.iter().map(|it| it.total()).collect()).collect();
        Ok(Self::ByBothScores { scores, thresholds, centre: natural_threshold(&map.rules) })
    }
}

/// The least total past the threshold at which the strategy rolls.
fn rolls_again(map: &HoldMap, position: Position, threshold: Option<u32>) -> Result<Option<u32>> {
    let need = map.rules.need(position);
    for total in threshold.unwrap_or(need)..need {
        if map.choice(position, total)? == Some(Choice::Roll) {
            return Ok(Some(total));
        }
    }
    Ok(None)
}
