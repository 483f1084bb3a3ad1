//! The library as the page's worker calls it: a request in JSON, and its answer in JSON.
//!
//! A request says all that its answer depends on, so the page can stop any work by starting a new worker. What is kept
//! between requests only saves time. The build declares every type here for TypeScript.

mod failure;
mod grade;
mod lab;
mod rules;
mod strategy;
mod table;

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::internal::Solutions;
use sim::{Task, Watcher};
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::failure::Failure;
use crate::grade::{Advice, Grades};
use crate::lab::{Experiment, Lab, Pictures, Report};
use crate::rules::{Description, Listing, Rules};
use crate::table::{Moment, Room, View};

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
    Grades(Moment),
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
    Grades(Grades),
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

/// The text of a file, in whatever encoding it was saved.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    sim::internal::decode(bytes).into()
}

fn answer(asked: Asked, Memory { solutions, room, lab }: &mut Memory) -> Result<Answered, Failure> {
    Ok(match asked {
        Asked::Games => Answered::Games(rules::built_in()),
        Asked::Describe { rules } => Answered::Describe(rules.describe()?.into()),
        Asked::WithList { rules, key, items } => Answered::WithList(rules.game()?.file().with_list(&key, &items)?),
        Asked::View(moment) => Answered::View(room.replay(moment, solutions)?.view()),
        Asked::Advice(moment) => Answered::Advice(grade::advice(&room.replay(moment, solutions)?.table)?),
        Asked::Grades(moment) => Answered::Grades(grade::grades(&room.replay(moment, solutions)?.table)?),
        Asked::Report { experiment } => Answered::Report(lab.run(experiment, solutions)?.report()),
        Asked::Pictures { experiment } => Answered::Pictures(lab.run(experiment, solutions)?.pictures()?),
        Asked::Csv { experiment } => Answered::Csv(lab.run(experiment, solutions)?.csv()?),
    })
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = watcher)]
    fn begin(task: &str);
    #[wasm_bindgen(js_namespace = watcher)]
    fn progress(share: f64);
}

/// Tells the worker how its work is going.
struct Worker;

impl Watcher for Worker {
    fn begin(&self, task: Task) {
        begin(&task.to_string());
    }

    fn progress(&self, done: u64, total: u64) {
        progress(done as f64 / total.max(1) as f64);
    }
}
