//! `choose(open, moves)`, and perhaps `one_die(open)`.

use std::sync::Mutex;

use pyo3::prelude::*;
use pyo3::types::PyBool;
use rustc_hash::FxHashMap;
use sim::Answer;
use sim::tiles::{DiceCount, Pick, Strategy, Tiles};

use super::{Function, misuse, take_turn};
use crate::values::{items, plain};

pub struct Callable {
    choose: Function,
    one_die: Option<Function>,
    /// Every move chosen, so that none is asked twice. The lock also keeps the calls from overlapping.
    answers: Mutex<FxHashMap<(Tiles, Vec<Tiles>), Tiles>>,
}

impl Callable {
    pub(super) fn new(choose: Function, one_die: Option<Function>) -> Self {
        Self { choose, one_die, answers: Mutex::default() }
    }
}

/// A `Vec<u8>` would become `bytes`.
fn list(tiles: &Tiles) -> Vec<u32> {
    tiles.iter().map(u32::from).collect()
}

fn tiles(answer: &Bound<PyAny>) -> Option<Tiles> {
    let numbers = items("choose", answer).ok()??.into_iter();
    let numbers = numbers.map(|tile| tile.extract().ok().filter(|_| !tile.is_instance_of::<PyBool>()));
    Tiles::new(numbers.collect::<Option<Vec<u8>>>()?).ok()
}

impl Strategy for Callable {
    fn choose(&self, open: Tiles, moves: &[Tiles]) -> Answer<Pick> {
        let (mut answers, question) = (take_turn(&self.answers), (open, moves.to_vec()));
        if let Some(&known) = answers.get(&question) {
            return Ok(Pick::Move(known));
        }
        let chosen = self.choose.call(|choose| {
            let answer = choose.call1((list(&open), moves.iter().map(list).collect::<Vec<_>>()))?;
            Ok(tiles(&answer).ok_or_else(|| misuse("choose", "a list of tiles from `moves`", &answer)))
        })?;
        answers.insert(question, chosen);
        Ok(Pick::Move(chosen))
    }

    fn dice(&self, open: Tiles) -> Answer<Option<DiceCount>> {
        let Some(one_die) = &self.one_die else { return Ok(None) };
        let _one_at_a_time = take_turn(&self.answers);
        let is_one = one_die.call(|one_die| {
            let answer = plain(&one_die.call1((list(&open),))?);
            Ok(answer.extract::<bool>().map_err(|_| misuse("one_die", "True or False", &answer)))
        })?;
        Ok(Some(if is_one { DiceCount::One } else { DiceCount::Two }))
    }
}
