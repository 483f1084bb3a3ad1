//! How perfect play opens a scorecard game, on one screen.

use sim_engine::scorecard::{Choice, Faces, Outlook, Rules, Solution, State};

use super::words;
use crate::model::{Block, Guide};
use crate::words::Scale;
use crate::{Key, Measure, Result, message};

const MOST_ROWS: usize = 12;

/// A first choice, and the first throws that call for it.
struct Opening {
    choice: Choice,
    chance: f64,
    /// The sum of each throw's chance times its value.
    weighed_value: f64,
    example: Faces,
}

pub fn guide(rules: &Rules, solution: &Solution) -> Result<Guide> {
    let openings = openings(rules, solution)?;
    let shown = &openings[..openings.len().min(MOST_ROWS)];
    let share = |chance| Scale::of_digits(Measure::BonusRate, 0.1, 3).show(chance);
    let score = Scale::of_digits(solution.measure(), solution.figures(rules.blank())?[&solution.measure()], 4);
    let rows = shown.iter().map(|it| {
        let choice = words::choice(rules, it.choice);
        vec![choice, share(it.chance), words::dice(rules, it.example), score.show(it.weighed_value / it.chance)]
    });
    let covered = Scale::brief(Measure::BonusRate, shown.iter().map(|it| it.chance).sum());
    let words = message!(
        "These are the commonest best choices after a game's first throw, and they cover {covered} of such throws. \
         For any other position, ask `sim advise` with ",
        Key::Option("filled"),
        " and ",
        Key::Option("throw"),
        "."
    );
    let figure = if solution.measure() == Measure::MeanScore { "mean final score" } else { "target rate" };
    let table = Block::table(&["<best choice", "first throws", "<for example", figure], rows);
    Ok(Guide { words, table: Some(table), rivals: Vec::new(), opponent: None })
}

/// The commonest first.
fn openings(rules: &Rules, solution: &Solution) -> Result<Vec<Opening>> {
    let mut openings: Vec<Opening> = Vec::new();
    let mut throws: Vec<(Faces, f64)> = rules.throws().collect();
    throws.sort_by(|a, b| b.1.total_cmp(&a.1));
    for (example, chance) in throws {
        let state = State::after_throw(rules, rules.blank(), rules.faces(example), rules.rolls() - 1)?;
        let Outlook { choice, value, .. } = solution.advise(state)?[0];
        let place = openings.iter().take_while(|opening| opening.choice != choice).count();
        if place == openings.len() {
            openings.push(Opening { choice, chance: 0.0, weighed_value: 0.0, example });
        }
        openings[place].chance += chance;
        openings[place].weighed_value += chance * value;
    }
    openings.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    Ok(openings)
}
