//! The library as the page's worker calls it: a request in JSON, and its answer in JSON.
//!
//! A request says all that its answer depends on, so the page can stop any work by starting a new worker. What is kept
//! between requests only saves time. The build declares every type here for TypeScript.

mod check;
mod comments;
mod failure;
mod film;
mod grade;
mod lab;
mod rules;
mod sheet;
mod strategy;
mod table;
mod watcher;
mod words;

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::internal::{Block, Solutions};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;
use crate::film::View;
use crate::grade::{Advice, Grades};
use crate::lab::{Attempted, Experiment, Lab, Pictures, Report, Teamwork};
use crate::rules::{Description, Listing, Rules};
use crate::table::{Moment, Room};

#[derive(Deserialize, Tsify)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Asked {
    Games,
    Describe {
        rules: Rules,
    },
    WithList {
        rules: Rules,
        key: String,
        #[tsify(type = "Group[]")]
        items: Vec<Value>,
    },
    View(Moment),
    Advice(Moment),
    Why {
        moment: Moment,
        choice: String,
    },
    Grades(Moment),
    /// Runs an experiment, unless its games prove slow. It then gives their number, so that they can be shared out.
    Attempt {
        experiment: Experiment,
    },
    Share {
        experiment: Experiment,
        team: Teamwork,
        member: u64,
    },
    Merge {
        experiment: Experiment,
        team: Teamwork,
        parts: Vec<(u64, String)>,
    },
    Report {
        experiment: Experiment,
    },
    Pictures {
        experiment: Experiment,
    },
    Csv {
        experiment: Experiment,
    },
}

#[derive(Serialize, Tsify)]
#[serde(tag = "ask", content = "answer", rename_all = "snake_case")]
enum Answered {
    Games(Vec<Listing>),
    Describe(Box<Description>),
    WithList(String),
    View(View),
    Advice(Advice),
    Why(Vec<Block>),
    Grades(Grades),
    Attempt(Attempted),
    Share(Vec<(u64, String)>),
    Merge(Report),
    Report(Report),
    Pictures(Pictures),
    Csv(String),
}

#[derive(Default)]
struct Memory {
    solutions: Solutions,
    room: Room,
    lab: Lab,
}

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::default();
}

/// Gives an object with either `answer` or `failure`.
#[wasm_bindgen]
pub fn ask(request: &str) -> String {
    let request = serde_json::from_str(request).map_err(|why| Failure::plain(format!("the request is unclear: {why}")));
    match request.and_then(|request| MEMORY.with_borrow_mut(|memory| answer(request, memory))) {
        Ok(answer) => json!(answer).to_string(),
        Err(failure) => json!({ "failure": failure }).to_string(),
    }
}

/// Whether this browser runs the engine rightly.
#[wasm_bindgen]
pub fn is_sound() -> bool {
    check::kernels_are_sound().unwrap_or(false)
}

/// Whether a game has been solved, so that this memory is worth keeping.
#[wasm_bindgen]
pub fn has_solved() -> bool {
    MEMORY.with_borrow(|memory| !memory.solutions.is_empty())
}

/// The text of a file, in whatever encoding it was saved.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    sim::internal::decode(bytes).into()
}

fn answer(asked: Asked, Memory { solutions, room, lab }: &mut Memory) -> Result<Answered, Failure> {
    Ok(match asked {
        Asked::Games => Answered::Games(rules::built_in()),
        Asked::Describe { rules } => Answered::Describe(rules.describe()?.into()),
        Asked::WithList { rules, key, items } => Answered::WithList(rules.with_list(&key, &items)?),
        Asked::View(moment) => Answered::View(room.replay(moment, solutions)?.view()),
        Asked::Advice(moment) => Answered::Advice(grade::advice(&room.replay(moment, solutions)?.table)?),
        Asked::Grades(moment) => Answered::Grades(grade::grades(&room.replay(moment, solutions)?.table)?),
        Asked::Why { moment, choice } => Answered::Why(grade::why(&room.replay(moment, solutions)?.table, &choice)?),
        Asked::Attempt { experiment } => Answered::Attempt(lab.attempt(experiment, solutions)?),
        Asked::Share { experiment, team, member } => Answered::Share(experiment.share(team, member, solutions)),
        Asked::Merge { experiment, team, parts } => Answered::Merge(lab.merge(experiment, team, parts, solutions)?),
        Asked::Report { experiment } => Answered::Report(lab.run(experiment, solutions)?.report()),
        Asked::Pictures { experiment } => Answered::Pictures(lab.run(experiment, solutions)?.pictures()?),
        Asked::Csv { experiment } => Answered::Csv(lab.run(experiment, solutions)?.csv()?),
    })
}
