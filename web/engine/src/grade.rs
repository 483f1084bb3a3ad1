//! Advice and grades, with their figures as the page shows them.

use serde::Serialize;
use sim::Measure;
use sim::internal::{self, Depth, GameTable, TableAdvice, brief};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::Worker;
use crate::failure::Failure;

const MOST_MISTAKES: usize = 3;

/// Of all the library's measures, those that a game is played for.
#[wasm_bindgen(typescript_custom_section)]
const MEASURE: &str = r#"export type Measure = "win_rate" | "target_rate" | "mean_score" | "mean_turns";"#;

#[derive(Serialize, Tsify)]
pub struct Advice {
    #[tsify(type = "Measure")]
    measure: Measure,
    choices: Vec<Rated>,
    caveat: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
struct Rated {
    choice: String,
    then: Option<String>,
    value: f64,
    shown: String,
    cost: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct Grades {
    #[tsify(type = "Measure")]
    measure: Measure,
    grades: Vec<Grade>,
    caveat: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
struct Grade {
    seat: usize,
    choices: usize,
    mistakes: usize,
    cost: String,
    cost_in_wins: Option<String>,
    worst: Vec<Mistake>,
    account: Option<Account>,
}

#[derive(Serialize, Tsify)]
struct Mistake {
    situation: String,
    made: String,
    best: String,
    cost: String,
}

#[derive(Serialize, Tsify)]
struct Account {
    par: String,
    steps: Vec<AccountStep>,
    result: String,
}

#[derive(Serialize, Tsify)]
struct AccountStep {
    name: &'static str,
    shown: String,
    gain: f64,
}

pub fn advice(table: &GameTable) -> Result<Advice, Failure> {
    let TableAdvice { measure, choices, caveat } = table.advice(Depth::Figures, &Worker)?;
    let value = |rated: &internal::Rated| rated.figures[&measure].best().unwrap_or_default();
    let rated = |rated: internal::Rated| Rated {
        value: value(&rated),
        shown: brief(measure, value(&rated)),
        cost: (rated.cost > 0.0).then(|| brief(measure, rated.cost)),
        choice: rated.choice,
        then: rated.then,
    };
    Ok(Advice { measure, choices: choices.into_iter().map(rated).collect(), caveat })
}

/// A grade for each person.
pub fn grades(table: &GameTable) -> Result<Grades, Failure> {
    let measure = table.seating().measure();
    let all: Vec<internal::Grade> =
        (0..table.people.len()).map(|seat| table.grade(seat, &Worker)).collect::<Result<_, _>>()?;
    let mistake = |it: &internal::Mistake| Mistake {
        situation: it.situation.clone(),
        made: it.made.choice.clone(),
        best: it.best.choice.clone(),
        cost: brief(it.measure, it.made.cost),
    };
    let mut grades = Vec::new();
    for (seat, grade) in all.iter().enumerate().filter(|&(seat, _)| table.people[seat]) {
        grades.push(Grade {
            seat,
            choices: grade.choices,
            mistakes: grade.mistakes.len(),
            cost: brief(measure, grade.cost),
            cost_in_wins: (grade.cost_in_wins > 0.0).then(|| brief(Measure::WinRate, grade.cost_in_wins)),
            worst: grade.mistakes.iter().take(MOST_MISTAKES).map(mistake).collect(),
            account: table.account(seat, &all, &Worker)?.map(|it| account(table, it)),
        });
    }
    let is_a_crowd = table.seating().setup.players > 2;
    let caveat =
        is_a_crowd.then_some("With three or more players the costs are estimates, against the best play known.");
    Ok(Grades { measure, grades, caveat })
}

fn account(table: &GameTable, internal::Account { par, steps, result }: internal::Account) -> Account {
    let measure = table.seating().measure();
    let step = |(name, change): (_, f64)| {
        let sign = match change {
            0.0 => "",
            ..0.0 => "−",
            _ => "+",
        };
        let shown = format!("{sign}{}", brief(measure, change.abs()));
        AccountStep { name, shown, gain: table.seating().direction(measure) * change }
    };
    Account { par: brief(measure, par), steps: steps.into_iter().map(step).collect(), result: brief(measure, result) }
}
