//! The library as the page's worker calls it: a request in JSON, and its answer in JSON.
//!
//! A request says all that its answer depends on, so the page can stop any work by starting a new worker. What is kept
//! between requests only saves time. `src/engine/protocol.ts` describes the same requests for TypeScript.

mod failure;
mod grade;
mod lab;
mod party;
mod rules;
mod strategy;

use std::cell::RefCell;

use serde::Deserialize;
use serde_json::{Value, json};
use sim::load::Solutions;
use sim::{Task, Watcher};
use wasm_bindgen::prelude::*;

use crate::failure::Failure;
use crate::lab::{Experiment, Lab};
use crate::party::{Move, Room, Seating};
use crate::rules::Rules;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
enum Request {
    Games,
    Describe { rules: Rules },
    WithList { rules: Rules, key: String, items: Vec<Value> },
    View { seating: Seating, moves: Vec<Move> },
    Advice { seating: Seating, moves: Vec<Move> },
    Grades { seating: Seating, moves: Vec<Move> },
    Report { experiment: Experiment },
    Pictures { experiment: Experiment },
    Csv { experiment: Experiment },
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
        Ok(answer) => json!({ "answer": answer }).to_string(),
        Err(failure) => json!({ "failure": failure }).to_string(),
    }
}

/// The text of a file, in whatever encoding it was saved.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    sim::load::decode(bytes).into()
}

fn answer(request: Request, Memory { solutions, room, lab }: &mut Memory) -> Result<Value, Failure> {
    match request {
        Request::Games => Ok(rules::built_in()),
        Request::Describe { rules } => rules.describe(),
        Request::WithList { rules, key, items } => Ok(rules.game()?.text_with_list(&key, &items)?.into()),
        Request::View { seating, moves } => Ok(room.replay(seating, &moves, solutions)?.view()),
        Request::Advice { seating, moves } => grade::advice(&room.replay(seating, &moves, solutions)?),
        Request::Grades { seating, moves } => grade::grades(&room.replay(seating, &moves, solutions)?),
        Request::Report { experiment } => lab.run(experiment, solutions)?.report(),
        Request::Pictures { experiment } => lab.run(experiment, solutions)?.pictures(),
        Request::Csv { experiment } => lab.run(experiment, solutions)?.csv(),
    }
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
