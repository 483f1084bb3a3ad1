//! How a person can play a tile game perfectly, on one screen.

use sim_engine::tiles::{Greedy, Policy, Rules, Solution};

use super::advice::{listed, throw_name};
use crate::model::{Block, Guide};
use crate::words::{Scale, counted, gap_words, roughly};
use crate::{Measure, Result};

const MOST_DEPARTURES: usize = 8;

/// It tells where perfect play departs from greedy-sum.
pub fn guide(rules: &Rules, solution: &Solution) -> Result<Guide> {
    let departures = solution.departures(&Policy::new(rules, &Greedy)?)?;
    let guide = |words: String, table| Guide { words: words.into(), table, rivals: Vec::new(), opponent: None };
    let positions = &departures.positions;
    let rule = "Take the fewest tiles, and of those the highest, as greedy-sum does.";
    if positions.is_empty() {
        return Ok(guide(format!("{rule} Under these rules that is perfect."), None));
    }
    let points = |value| Scale::brief(solution.measure(), value);
    let is_for_points = solution.measure() == Measure::MeanScore;
    let share =
        Scale::brief(Measure::ClearRate, positions.iter().map(|it| it.chance).sum::<f64>() / departures.choices);
    let loss = gap_words(solution.measure(), positions.iter().map(|it| it.chance * it.made.cost).sum());
    let places = counted(positions.len() as u64, "position");
    let words = format!(
        "{rule} Optimal play departs from it in {places}, which make up {share} of its real choices and cost it \
         {loss}. These matter most:"
    );
    let rows = positions.iter().take(MOST_DEPARTURES).map(|it| {
        let throw = throw_name(rules, it.throw);
        let how_often = format!("1 game in {}", roughly((1.0 / it.chance).round()));
        vec![listed(it.open), throw, it.made.decision.to_string(), it.best.to_string(), points(it.made.cost), how_often]
    });
    Ok(guide(
        words,
        Some(Block::table(
            &[
                "<open",
                "throw",
                "greedy-sum",
                "optimal",
                if is_for_points { "points saved" } else { "chance saved" },
                "<comes up",
            ],
            rows,
        )),
    ))
}
