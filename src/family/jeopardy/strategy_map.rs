//! Where a strategy rolls and where it holds, sampled for a picture.

use sim_engine::jeopardy::{Choice, Ending, Position, Rules};

use super::hold_map::HoldMap;
use super::strategies::Shared;
use crate::Result;
use crate::model::{Panel, Panels, Region, StrategyMap};

/// A larger game is sampled, to keep the file small. Where there are several panels, each has half as many.
const MOST_SCORES: u32 = 100;
const MOST_PANELS: usize = 16;

pub fn of(rules: &Rules, strategy: &Shared) -> Result<StrategyMap> {
    let whole = HoldMap::new(rules.clone(), strategy.clone());
    let mut maps = whole.parts();
    if maps.is_empty() {
        maps.push(whole);
    }
    let parts = maps.len();
    maps.truncate(MOST_PANELS);
    let most_scores = if parts > 1 { MOST_SCORES / 2 } else { MOST_SCORES };
    let panels = if rules.steals() || rules.players() == 1 {
        by_total(rules, &maps, most_scores)?
    } else {
        let scores = maps[0].scores(most_scores);
        Panels::ByScores { panels: panels(&maps, |map| map.grid(&scores))?, scores }
    };
    Ok(StrategyMap { parts, unit: rules.unit(), panels })
}

fn panels<T>(maps: &[HoldMap], columns: impl Fn(&HoldMap) -> Result<Vec<Vec<T>>>) -> Result<Vec<Panel<T>>> {
    maps.iter().map(|map| Ok(Panel { name: map.part.to_string(), columns: columns(map)? })).collect()
}

fn by_total(rules: &Rules, maps: &[HoldMap], most_scores: u32) -> Result<Panels> {
    let unit = rules.unit();
    let step = rules.positions().len().div_ceil(4 * most_scores as usize);
    let positions: Vec<Position> = rules.positions().step_by(step).collect();
    let mut highest = None;
    for map in maps {
        for &position in &positions {
            highest = highest.max(map.threshold(position)?.total());
        }
    }
    let top = highest.map_or(u32::MAX, |it| (2 * it).max(10 * unit)).min(rules.need(positions[0]) + unit);
    let rise = unit * (top / unit).div_ceil(4 * MOST_SCORES);
    let totals = (rise..=top).step_by(rise as usize);
    let column = |map: &HoldMap, position| totals.clone().map(|total| region(map, position, total)).collect();
    Ok(Panels::ByTotal {
        lowest: positions[0].score,
        width: step as u32 * unit,
        rise,
        at_the_goal: if rules.ending() == Ending::FirstToGoal { "hold, and win" } else { "at the goal" }.into(),
        panels: panels(maps, |map| positions.iter().map(|&position| column(map, position)).collect())?,
    })
}

fn region(map: &HoldMap, position: Position, total: u32) -> Result<Region> {
    if total >= map.rules.need(position) {
        return Ok(Region::Goal);
    }
    Ok(match map.choice(position, total)? {
        Some(Choice::Roll) => Region::Roll,
        Some(_) => Region::Hold,
        None => Region::Unknown,
    })
}
