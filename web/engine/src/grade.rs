//! What a choice is worth before it is made, and what a finished game's choices have cost.

use serde_json::{Value, json};
use sim::study::{Rated, Slip};
use sim::{Measure, brief};

use crate::Worker;
use crate::failure::Failure;
use crate::party::Party;

const MOST_SLIPS: usize = 3;

pub fn advice(party: &Party) -> Result<Value, Failure> {
    let measure = party.sitting().measure;
    let choice = |rated: &Rated| {
        json!({
            "choice": rated.choice,
            "then": rated.then,
            "value": rated.figures[&measure],
            "shown": brief(measure, rated.figures[&measure]),
            "cost": (rated.cost > 0.0).then(|| brief(measure, rated.cost)),
        })
    };
    let choices: Value = party.game().advice(&Worker)?.iter().map(choice).collect();
    Ok(json!({ "measure": measure, "choices": choices, "caveat": caveat(party) }))
}

fn caveat(party: &Party) -> Option<&'static str> {
    match (party.sitting().setup.players, party.scores().len()) {
        (3.., _) => Some(
            "This advice is not exact. With three or more players it is the best play for two, against the highest \
             other score, so your true chance is lower than shown.",
        ),
        (1, 2..) => Some("This advice is exact for the best average score. It takes no account of the others' scores."),
        _ => None,
    }
}

/// A grade for each person.
pub fn grades(party: &Party) -> Result<Value, Failure> {
    let measure = party.sitting().measure;
    let people = party.people();
    let mut slips: Vec<Vec<Slip>> = vec![Vec::new(); people.len()];
    for decision in &party.decisions {
        slips[decision.seat].extend(decision.before.grade(decision.action, &Worker)?);
    }
    let costs: Vec<f64> = slips.iter().map(|slips| slips.iter().fold(0.0, |sum, slip| sum + slip.made.cost)).collect();
    let mut grades = Vec::new();
    for (seat, slips) in slips.iter_mut().enumerate().filter(|&(seat, _)| people[seat]) {
        slips.sort_by(|a, b| b.made.cost.total_cmp(&a.made.cost));
        let slip = |slip: &Slip| {
            json!({
                "situation": slip.situation,
                "made": slip.made.choice,
                "best": slip.best.choice,
                "cost": brief(measure, slip.made.cost),
            })
        };
        grades.push(json!({
            "seat": seat,
            "choices": party.decisions.iter().filter(|decision| decision.seat == seat).count(),
            "mistakes": slips.len(),
            "cost": brief(measure, costs[seat]),
            "worst": slips.iter().take(MOST_SLIPS).map(slip).collect::<Value>(),
            "account": account(party, seat, &costs)?,
        }));
    }
    Ok(json!({ "measure": measure, "grades": grades, "caveat": caveat(party) }))
}

/// Steps from what perfect play expects to what came about. Luck is whatever the choices do not explain.
fn account(party: &Party, seat: usize, costs: &[f64]) -> Result<Option<Value>, Failure> {
    let sitting = party.sitting();
    let measure = sitting.measure;
    let perfect = sitting.perfect_figures(&Worker)?;
    let (par, result, gifts) = match (measure, sitting.setup.players) {
        (_, 3..) => return Ok(None),
        (Measure::WinRate, _) => {
            let has_won = party.winners().is_some_and(|winners| winners.contains(&seat));
            (perfect[&[Measure::WinRateFirst, Measure::WinRateSecond][seat]], f64::from(has_won), costs[1 - seat])
        }
        (Measure::MeanTurns, _) => (perfect[&measure], f64::from(party.game().scene().turn), 0.0),
        _ => (perfect[&measure], party.scores()[seat] as f64, 0.0),
    };
    let direction = sitting.setup.direction(measure);
    let own = -direction * costs[seat];
    let step = |name: &str, change: f64| {
        let sign = if change > 0.0 {
            "+"
        } else if change < 0.0 {
            "−"
        } else {
            ""
        };
        json!({ "name": name, "shown": format!("{sign}{}", brief(measure, change.abs())), "gain": direction * change })
    };
    let luck = if party.has_flawed_computer() { "Luck, and the computer's mistakes" } else { "Luck" };
    let gift = (gifts > 0.0).then(|| step("The other player's mistakes", gifts));
    let steps = [Some(step("Your choices", own)), gift, Some(step(luck, result - par - own - gifts))];
    let steps: Value = steps.into_iter().flatten().collect();
    Ok(Some(json!({ "par": brief(measure, par), "steps": steps, "result": brief(measure, result) })))
}
