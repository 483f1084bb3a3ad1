//! The plain game: the script in Rhai's own interpreter. The compiled form is held to it.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock};

use rhai::{Array, Dynamic, Engine, EvalAltResult, Position};

use crate::guest::rhai::compiled::{Dialect, Heap, Word};
use crate::guest::rhai::engine::{CALL, Call, Outcome, engine};
use crate::guest::rhai::{faults, helpers};
use crate::scripted::events::Throw;
use crate::scripted::{Rules, Scores};
use crate::{Dice, Error, Result};

/// It is far more than the compiled form may take, which has always played the game first.
const ALLOWANCE: u32 = 2_000_000_000;

/// The engine of all games.
pub static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = engine(Dialect::ITEMS_IN_A_GAME);
    let truths = || Dynamic::from(vec![Dynamic::FALSE, Dynamic::TRUE]);
    engine
        .register_fn("roll", |die: Dynamic| throw(&die, |heap, die| Throw::roll(heap, die, None)))
        .register_fn("roll", |count: i64, die: Dynamic| {
            throw(&die, |heap, die| Throw::roll(heap, die, Some(Word::small(count))))
        })
        .register_fn("draw", |weights: Dynamic| throw(&weights, Throw::draw))
        .register_fn("draw", |weights: Dynamic, _names: Dynamic| throw(&weights, Throw::draw))
        .register_fn("choose", |_player: Dynamic, _name: Dynamic, options: Dynamic| choose(options))
        .register_fn("choose", |_name: Dynamic, options: Dynamic| choose(options))
        .register_fn("ask", move |_player: Dynamic, _name: Dynamic| choose(truths()))
        .register_fn("ask", move |_name: Dynamic| choose(truths()))
        .register_fn("gain", gain)
        .register_fn("say", |_text: Dynamic| with_game(|_| Ok(())))
        .register_fn("finish", finish);
    engine
});

thread_local! {
    static GAME: RefCell<Option<Plain>> = const { RefCell::new(None) };
}

struct Plain {
    rules: Rules,
    dice: Dice,
    /// The place of each option that is to be taken.
    choices: std::vec::IntoIter<usize>,
    heap: Heap,
    gained: i64,
    scores: Option<Scores>,
}

/// Plays a game with these dice and these choices.
pub fn play(rules: &Rules, dice: Dice, choices: Vec<usize>) -> Result<Scores> {
    let program = rules.program();
    let script = Arc::clone(&program.shared);
    CALL.set(Call { constants: program.constants.clone(), script, allowance: ALLOWANCE, ..Call::default() });
    let choices = choices.into_iter();
    GAME.set(Some(Plain { rules: rules.clone(), dice, choices, heap: Heap::default(), gained: 0, scores: None }));
    let stopped = rules.top_level().run().err();
    GAME.take().and_then(|game| game.scores).ok_or_else(|| match stopped {
        Some(error) => faults::explain(*error, &program.shared.helpers, ALLOWANCE),
        None => Error::in_text(None, "the game has come to the end of its text without a call of `finish`"),
    })
}

fn with_game<T>(event: impl FnOnce(&mut Plain) -> Result<T, String>) -> Outcome<T> {
    let outside = "this is run outside the course of the game, as a constant's value is. Declare it with `let`";
    let outcome = GAME.with_borrow_mut(|game| event(game.as_mut().ok_or(outside)?))?;
    CALL.with_borrow_mut(|call| call.trace.steps = 0);
    Ok(outcome)
}

fn throw(die: &Dynamic, read: impl Fn(&Heap, Word) -> Result<Throw, String>) -> Outcome {
    with_game(|Plain { rules, dice, heap, .. }| {
        let die = heap.import(die, &|_| true)?;
        let value = read(heap, die)?.make(heap, dice, &mut Vec::new()).map_err(|error| error.to_string())?;
        Ok(rules.program().export(heap, value))
    })
}

fn choose(options: Dynamic) -> Outcome {
    let options = options.flatten();
    let numbers = options.clone().try_cast::<std::ops::Range<i64>>().map(|range| range.start..=range.end - 1);
    let all: Array = match numbers.or(options.clone().try_cast()) {
        Some(numbers) => numbers.map(Dynamic::from).collect(),
        None => options.into_array()?,
    };
    let mut options = Array::new();
    for option in all {
        if options.iter().all(|other| helpers::order(other, &option).is_ne()) {
            options.push(option);
        }
    }
    with_game(|game| {
        let place = if options.len() == 1 { Some(0) } else { game.choices.next() };
        place
            .and_then(|place| options.get(place).cloned())
            .ok_or("the compiled game has not asked this question".into())
    })
}

fn gain(points: i64) -> Outcome<()> {
    with_game(|game| {
        game.gained += points;
        Ok(())
    })
}

fn finish(given: Dynamic) -> Outcome<()> {
    let given = given.flatten();
    let all = given.clone().into_array().unwrap_or(vec![given]);
    with_game(|game| {
        let mut scores = Scores::default();
        for (score, given) in scores.0.iter_mut().zip(all) {
            *score = given.as_int()? + game.gained;
        }
        game.scores = Some(scores);
        Ok(())
    })?;
    Err(EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into())
}
