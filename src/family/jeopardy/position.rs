//! A moment of a roll-or-hold turn, as someone describes it.

use sim_engine::jeopardy::{Ending, Moment, Position, Rules, Throw, Turn};

use super::advice::{Seating, TurnPosition, typed_faces};
use crate::family::{Form, PositionKey};
use crate::model;
use crate::words::listed;
use crate::{Error, Key, Result, message, typed};

pub const KEYS: &[PositionKey] = &[
    PositionKey { key: "dice", form: Form::One("N"), help: "How many dice the next throw has" },
    PositionKey {
        key: "score",
        form: Form::One("N"),
        help: "Your score, without the turn total, or on a scorecard with any bonus and joker points [default: the start]",
    },
    PositionKey {
        key: "opponent_score",
        form: Form::One("N"),
        help: "The other player's score, or all the others' in the order in which they follow you; in dirty-dice it follows from yours",
    },
    PositionKey {
        key: "seat",
        form: Form::One("N"),
        help: "Your place in the order of play, at a table of three or more with equal turns",
    },
    PositionKey { key: "total", form: Form::One("N"), help: "The turn total so far [default: 0]" },
    PositionKey { key: "strikes", form: Form::One("N"), help: "The strikes so far [default: 0]" },
    PositionKey {
        key: "reply",
        form: Form::Truth,
        help: "Whether reaching the goal gives the opponent a reply; under equal turns, false for the second mover",
    },
    PositionKey {
        key: "throw",
        form: Form::Several("FACE"),
        help: "The dice just thrown, to rate the ways to keep them",
    },
    PositionKey {
        key: "keep",
        form: Form::Several("FACE"),
        help: "The dice kept from that throw, to rate rolling and holding after that",
    },
];

const THROW: Key = Key::Option("throw");

impl TurnPosition {
    pub fn read(rules: &Rules, given: &model::Position, game: &str) -> Result<Self> {
        let position = scores(rules, given, game)?;
        let total = given.read("total", typed::within(0..=1_000_000))?.unwrap_or(0);
        rules.check_position(position, total)?;
        let (dice, throw) = thrown(rules, given, game)?;
        let reply = given.read("reply", typed::truth)?;
        let seating = (rules.players() > 2).then(|| seating(rules, given, position, reply)).transpose()?;
        let turn = match &seating {
            Some(Seating { scores, mover, .. }) => Turn::at_table(rules, scores, *mover, total)?,
            None if given.get("seat").is_some() => {
                return Err(Error::setting(message!(
                    Key::Option("seat"),
                    " is for three players or more: between two, set ",
                    Key::Option("reply")
                )));
            }
            None => Turn::new(rules, position, total, 1).last_of_round(reply == Some(false)),
        };
        if reply.is_some_and(|reply| reply != turn.reply()) {
            let follows = if turn.reply() { "always follows" } else { "cannot follow" };
            return Err(Error::setting(message!(Key::Option("reply"), " cannot be so: here a reply {follows}")));
        }
        let strikes = given.read("strikes", typed::within(0..=255))?;
        let turn = turn.with_stage(dice, strikes)?;
        if total == 0 && rules.has_options() && turn.dice() != rules.stages()[0].dice {
            let reason = format!("dice have been kept if {} are left, so the total is not 0", turn.dice());
            return Err(Error::Position(reason));
        }
        let at = Self { others: others(&turn, dice, strikes, reply), ..Self::of(&turn, seating, throw) };
        let keep = Key::Option("keep");
        match given.get("keep") {
            Some(_) if throw.is_none() => {
                Err(Error::setting(message!(keep, " needs the ", THROW, " that the dice are from")))
            }
            Some(kept) => {
                let place = at.option(kept).map_err(|error| error.about(keep))?;
                let option = at.options()?[place];
                Ok(at.after(&option))
            }
            None => Ok(at),
        }
    }
}

/// The other moments that a game can come to, with the turn's scores and total and whatever else is given.
fn others(turn: &Turn, dice: Option<u8>, strikes: Option<u8>, reply: Option<bool>) -> Vec<Moment> {
    let fits = |stage: &(u8, u8)| dice.is_none_or(|it| it == stage.0) && strikes.is_none_or(|it| it == stage.1);
    let stages = turn.rules().stages_at(turn.total()).into_iter().filter(fits).chain([(turn.dice(), turn.strikes())]);
    let mut moments = Vec::new();
    for (dice, strikes) in stages {
        let at_stage = Turn::new(turn.rules(), turn.position(), turn.total(), 1).with_stage(Some(dice), Some(strikes));
        let Ok(at_stage) = at_stage else { continue };
        if turn.rules().players() > 2 {
            moments.push(Moment { reply: Moment::of(turn).reply, ..Moment::of(&at_stage) });
            continue;
        }
        let turns = [false, true].map(|is_last| at_stage.clone().last_of_round(is_last));
        moments.extend(turns.iter().filter(|it| reply.is_none_or(|reply| reply == it.reply())).map(Moment::of));
    }
    moments.dedup();
    moments.retain(|moment| *moment != Moment::of(turn));
    moments
}

fn scores(rules: &Rules, given: &model::Position, game: &str) -> Result<Position> {
    let the_rest = |score: i32| (2 * rules.start()).saturating_sub(score);
    let highest = given.read("opponent_score", scores_of_others(rules))?.and_then(|others| others.into_iter().max());
    Ok(match (given.read("score", typed::whole)?, highest) {
        (None, None) => rules.opening(),
        (Some(score), Some(opponent)) => Position { score, opponent },
        (Some(score), None) if rules.players() == 1 => Position { score, opponent: rules.start() },
        (Some(score), None) if rules.steals() => Position { score, opponent: the_rest(score) },
        (None, Some(opponent)) if rules.steals() => Position { score: the_rest(opponent), opponent },
        _ => {
            let both = message!(Key::Option("score"), " and ", Key::Option("opponent_score"));
            return Err(Error::setting(message!(game, " needs both ", both)));
        }
    })
}

/// How many dice the throw has, and their faces if it has been made.
fn thrown(rules: &Rules, given: &model::Position, game: &str) -> Result<(Option<u8>, Option<Throw>)> {
    let (count, typed) = match (given.read("dice", typed::list)?.as_deref(), given.get("throw")) {
        (None, typed) => (None, typed),
        (Some(&[count]), typed) => (Some(count), typed),
        (Some(_), None) => (None, given.get("dice")),
        (Some(_), Some(_)) => return Err(Error::setting(message!("give the faces once, as the ", THROW))),
    };
    let Some(typed) = typed else { return Ok((count, None)) };
    if !rules.has_options() {
        let remedy = message!("add the throw's points to the ", Key::Option("total"), ", and leave out its faces");
        return Err(Error::setting(message!(game, " has no dice to choose from: ", remedy)));
    }
    let throw = typed_faces(rules, typed).and_then(|faces| rules.throw(&faces));
    let throw = throw.map_err(|error| error.about(THROW))?;
    Ok((count.or(Some(throw.faces().len() as u8)), Some(throw)))
}

/// Everyone's score at a table of three or more, with what had to be assumed of that.
fn seating(
    rules: &Rules,
    given: &model::Position,
    Position { score, opponent }: Position,
    reply: Option<bool>,
) -> Result<Seating> {
    let players = rules.players();
    let is_reply = opponent >= rules.goal();
    let seat: Option<usize> = given.read("seat", typed::within(1..=players as u64))?;
    let Some(mut others) = given.read("opponent_score", scores_of_others(rules))? else {
        let mover = seat.map_or(if reply == Some(false) { players - 1 } else { 0 }, |seat| seat - 1);
        return Ok(Seating { scores: rules.first_scores(), mover, assumed: Vec::new() });
    };
    let mut assumed = Vec::new();
    if others.len() == 1 {
        others = vec![score.min(opponent); players - 1];
        others[if is_reply && reply != Some(true) { 0 } else { players - 2 }] = opponent;
        let scores = listed(others.iter().map(i32::to_string));
        assumed.push(("opponent_score", format!("that the others have {scores}, in the order of play")));
    }

    // Under equal turns, whoever has reached the goal did so earlier in this round.
    let first_at_the_goal = others.iter().position(|&other| other >= rules.goal());
    let usual = match reply {
        Some(false) => players - 1,
        _ => first_at_the_goal.map_or(0, |later| players - 1 - later),
    };

    if seat.is_none() && rules.ending() == Ending::EqualTurns && reply != Some(false) {
        assumed.push(("seat", format!("that you have seat {}", usual + 1)));
    }
    let mover = seat.map_or(usual, |seat| seat - 1);
    let mut scores = [vec![score], others].concat();
    scores.rotate_right(mover);
    Ok(Seating { scores, mover, assumed })
}

/// Reads one score, or one for each of the other players. `1,000` is one score.
fn scores_of_others(rules: &Rules) -> impl Fn(&str) -> Result<Vec<i32>, String> {
    let others = rules.players() - 1;
    move |text| {
        let parts: Vec<&str> = text.split([',', ' ']).filter(|part| !part.is_empty()).collect();
        let is_grouped = parts.iter().any(|part| part.len() > 1 && part.starts_with('0'));
        match typed::whole(text) {
            _ if others > 1 && parts.len() == others && !is_grouped => {
                parts.into_iter().map(|part| Ok(typed::whole(part)?)).collect()
            }
            Err(_) if others > 1 => Err(format!("expected the highest of the other scores, or all {others} of them")),
            one => Ok(vec![one?]),
        }
    }
}
