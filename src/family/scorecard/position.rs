//! A position of a scorecard game, as someone describes it.

use sim_engine::scorecard::{Mark, Rules, Scorecard, State, Summary};

use super::advice::CardPosition;
use super::words;
use crate::family::{Form, PositionKey};
use crate::model::Position;
use crate::words::printable;
use crate::{Error, Key, Result, message, typed};

pub const KEYS: &[PositionKey] = &[
    // It is listed so that whoever gives it is sent to `throw`.
    PositionKey { key: "dice", form: Form::One("N"), help: "" },
    PositionKey { key: "throw", form: Form::Several("FACE"), help: "The dice just thrown" },
    PositionKey {
        key: "filled",
        form: Form::Several("BOX=N,…"),
        help: "The boxes filled so far, each with its points [default: none]",
    },
    PositionKey { key: "open", form: Form::One("BOX,…"), help: "" },
    PositionKey { key: "score", form: Form::One("N"), help: "" },
    PositionKey {
        key: "upper",
        form: Form::One("N"),
        help: "With --open, the total of the upper boxes, without the bonus",
    },
    PositionKey {
        key: "earns_joker_points",
        form: Form::Truth,
        help: "With --open, whether the joker box holds more than 0",
    },
    PositionKey {
        key: "rolls_left",
        form: Form::One("N"),
        help: "The throws that this turn has left [default: all but the first]",
    },
];

const THROW: Key = Key::Option("throw");
const OPEN: Key = Key::Option("open");
const FILLED: Key = Key::Option("filled");
pub const SCORE: Key = Key::Option("score");

pub fn read(rules: &Rules, position: &Position) -> Result<CardPosition> {
    if position.get("dice").is_some() {
        return Err(Error::setting(message!("in a scorecard game, the faces are given with ", THROW)));
    }
    let score = position.read("score", typed::within(0..=1_000_000))?;
    let card = match position.get("open") {
        Some(open) => summed_up(rules, position, open, score)?,
        None => written_out(rules, position, score)?,
    };
    let state = match (position.get("throw"), position.read("rolls_left", typed::whole)?) {
        (None, None) => State::new(rules, card),
        (None, Some(_)) => return Err(Error::setting(message!(Key::Option("rolls_left"), " needs a ", THROW))),
        (Some(throw), rolls_left) => {
            let most = rules.rolls() - 1;
            let rolls_left = sim_engine::within(Key::Option("rolls_left"), rolls_left.unwrap_or(most), 0..=most)?;
            let state = words::faces(rules, throw).and_then(|it| State::after_throw(rules, card, &it, rolls_left));
            state.map_err(|error| error.about(THROW))?
        }
    };
    let has_lower_points = (0..rules.boxes()).any(|place| card.is_filled(place) && !rules.is_upper(place));
    let has_all_points = !has_lower_points && (position.get("upper").is_some() || card.turns_taken() == 0);
    let knows_its_score = position.get("open").is_none() || score.is_some() || has_all_points;
    Ok(CardPosition { knows_its_score, ..CardPosition::new(rules, state) })
}

/// A card with each of its filled boxes. A `score` adds any joker points.
fn written_out(rules: &Rules, position: &Position, score: Option<u32>) -> Result<Scorecard> {
    if let Some(key) = ["upper", "earns_joker_points"].into_iter().find(|key| position.get(key).is_some()) {
        return Err(Error::setting(message!(Key::Option(key), " needs the boxes that are ", OPEN)));
    }
    let card = marks(rules, position).and_then(|marks| rules.card(&marks)).map_err(|error| error.about(FILLED))?;
    let Some(score) = score else { return Ok(card) };
    let with_jokers = score.checked_sub(card.score()).and_then(|points| rules.with_joker_points(card, points).ok());
    with_jokers.ok_or_else(|| {
        let fact =
            format!(" add up to {}, and no jokers make that {score}. To give only the totals, set ", card.score());
        Error::setting(message!(SCORE, ": the boxes that are ", FILLED, "{fact}", OPEN))
    })
}

/// A card with its `open` boxes and its totals.
fn summed_up(rules: &Rules, position: &Position, open: &str, score: Option<u32>) -> Result<Scorecard> {
    if position.get("filled").is_some() {
        return Err(Error::setting(message!("give the boxes once: either those ", OPEN, " or those ", FILLED)));
    }
    let open: Vec<usize> = items(open)
        .map(|name| words::find_box(rules, name))
        .collect::<Result<_>>()
        .map_err(|error| error.about(OPEN))?;
    let upper = position.read("upper", typed::whole)?;
    let is_upper_with =
        |is_open: bool| (0..rules.boxes()).any(|it| rules.is_upper(it) && open.contains(&it) == is_open);
    if upper.is_none() && rules.bonus().is_some() && is_upper_with(true) && is_upper_with(false) {
        let upper = Key::Option("upper");
        return Err(Error::setting(message!(
            "the bonus depends on the total of the upper boxes that are filled: set ",
            upper
        )));
    }
    let earns_joker_points = position.read("earns_joker_points", typed::truth)?.unwrap_or(false);
    rules.card_like(&Summary { open, upper, score, earns_joker_points })
}

/// Reads the boxes that are `filled`, such as `sixes=18,chance=22`.
pub fn marks(rules: &Rules, position: &Position) -> Result<Vec<Mark>> {
    let mark = |pair: &str| {
        let wrong = || Error::setting(format!("write each box as NAME=POINTS, not `{}`", printable(pair)));
        let (name, points) = pair.split_once('=').ok_or_else(wrong)?;
        let points = typed::count(points).and_then(|points| points.try_into().ok()).ok_or_else(wrong)?;
        Ok(Mark { place: words::find_box(rules, name.trim())?, points })
    };
    items(position.get("filled").unwrap_or_default()).map(mark).collect()
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}
