//! Advice and grades, with their figures as the page needs them.

use serde::Serialize;
use sim::Measure;
use sim::internal::{self, Block, Depth, GameTable, TableAdvice};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;
use crate::watcher::Worker;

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
    is_estimate: bool,
    cost: f64,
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
    cost: f64,
    worst: Vec<Mistake>,
    account: Option<Account>,
}

#[derive(Serialize, Tsify)]
struct Mistake {
    situation: String,
    made: String,
    best: String,
    #[tsify(type = "Measure")]
    measure: Measure,
    cost: f64,
}

#[derive(Serialize, Tsify)]
struct Account {
    par: f64,
    steps: Vec<AccountStep>,
    result: f64,
}

#[derive(Serialize, Tsify)]
struct AccountStep {
    name: &'static str,
    /// It is positive where the player was the better for it.
    gain: f64,
}

pub fn advice(table: &GameTable) -> Result<Advice, Failure> {
    let TableAdvice { measure, choices, caveat } = table.advice(Depth::Figures, &Worker)?;
    let rated = |rated: internal::Rated| Rated {
        value: rated.figures[&measure].best().unwrap_or_default(),
        is_estimate: rated.is_estimated(),
        cost: rated.cost.min(f64::MAX),
        choice: rated.choice,
        then: rated.then,
    };
    Ok(Advice { measure, choices: choices.into_iter().map(rated).collect(), caveat })
}

/// What can follow one choice.
pub fn why(table: &GameTable, choice: &str) -> Result<Vec<Block>, Failure> {
    let TableAdvice { measure, mut choices, .. } = table.advice(Depth::Why, &Worker)?;
    choices.retain(|rated| rated.choice == choice);
    Ok(internal::reasons(measure, &choices).into_iter().collect())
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
        measure: it.measure,
        cost: it.made.cost,
    };
    let mut grades = Vec::new();
    for (seat, grade) in all.iter().enumerate().filter(|&(seat, _)| table.people[seat]) {
        grades.push(Grade {
            seat,
            choices: grade.choices,
            mistakes: grade.mistakes.len(),
            cost: grade.cost,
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
    let direction = table.seating().direction(table.seating().measure());
    let step = |(name, change): (_, f64)| AccountStep { name, gain: direction * change };
    Account { par, steps: steps.into_iter().map(step).collect(), result }
}
