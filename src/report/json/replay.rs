//! The object of `sim replay`.

use serde::ser::SerializeSeq;
use serde::{Serialize, Serializer};

use super::{About, Pairs, keys};
use crate::jeopardy::{self, Effect, Roll, Rules, Seat};
use crate::report::{Cell, log};
use crate::study::{Recording, Replayed};
use crate::{Error, Result, tiles};

keys! {
    struct ReplayKeys<'a> {
        ..about: About<'a>,
        seed: u64,
        number: u64,
        ..log: Pairs<Cell>,
        events: Events<'a>,
    }
}

impl Serialize for Replayed {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // The log's `game` is the `number`.
        let log = log::columns(&self.end).iter().copied().zip(log::row(self.number, &self.end)).skip(1);
        let keys = ReplayKeys {
            about: About::new(&self.setup, Some(&self.strategy), self.opponent.as_ref()),
            seed: self.seed,
            number: self.number,
            log: Pairs(log.filter(|(_, cell)| *cell != Cell::Empty).collect()),
            events: Events(&self.recording),
        };
        keys.serialize(out)
    }
}

keys! {
    #[derive(Default)]
    struct EventKeys {
        turn: u32,
        player?: &'static str,
        seat?: u32,
        event: &'static str,
        open?: Vec<u8>,
        dice?: Vec<Cell>,
        effect?: &'static str,
        choice?: String,
        points?: u32,
        total?: u32,
        score?: i32,
        opponent_score?: i32,
    }
}

/// They are written as the game is played again, and never held all at once.
struct Events<'a>(&'a Recording);

impl Serialize for Events<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (mut events, mut failure) = (out.serialize_seq(None)?, None);
        let mut write = |keys: EventKeys| {
            failure = events.serialize_element(&keys).err();
            if failure.is_some() { Err(Error::Stopped) } else { Ok(()) }
        };
        let played = match self.0 {
            Recording::Tiles(game) => {
                let mut scribe = TileScribe::default();
                game.play(&mut |event| scribe.keys(event).map_or(Ok(()), &mut write)).map(drop)
            }
            Recording::Jeopardy(game) => {
                let mut scribe = JeopardyScribe::default();
                game.play(&mut |seat, event| scribe.keys(&game.rules, seat, event).try_for_each(&mut write)).map(drop)
            }
        };
        played.map_err(|error| failure.unwrap_or_else(|| serde::ser::Error::custom(error)))?;
        events.end()
    }
}

#[derive(Default)]
struct TileScribe {
    turn: u32,
    open: Vec<u8>,
}

impl TileScribe {
    fn keys(&mut self, event: tiles::Event) -> Option<EventKeys> {
        let keys = EventKeys { turn: self.turn, ..EventKeys::default() };
        match event {
            tiles::Event::Facing(board) => {
                (self.turn, self.open) = (self.turn + 1, board.open().iter().collect());
                None
            }
            tiles::Event::Thrown(throw) => {
                let dice = throw.faces().map(|face| u32::from(face).into()).collect();
                Some(EventKeys { event: "throw", open: Some(self.open.clone()), dice: Some(dice), ..keys })
            }
            tiles::Event::Took(tiles) => Some(EventKeys { event: "choice", choice: Some(tiles.to_string()), ..keys }),
        }
    }
}

#[derive(Default)]
struct JeopardyScribe {
    turn: u32,
    /// The least total at which rolling on is a choice, in this turn.
    least_choice: u32,
    /// The total at which the next throw, if there is one, was chosen.
    chosen_at: Option<u32>,
    last_throw: jeopardy::Throw,
}

impl JeopardyScribe {
    fn keys(&mut self, rules: &Rules, seat: Seat, event: jeopardy::Event) -> impl Iterator<Item = EventKeys> + use<> {
        use jeopardy::Event;
        self.turn += u32::from(matches!(event, Event::Started(_)));
        let (turn, place) = (self.turn, self.turn.saturating_sub(1) % rules.players() as u32);
        let base =
            |event| EventKeys { turn, player: Some(seat.name()), seat: Some(place + 1), event, ..Default::default() };
        let choice = |word: &str, total| EventKeys { choice: Some(word.into()), total: Some(total), ..base("choice") };
        let dice = |faces: &[u8]| Some(faces.iter().map(|&face| face_cell(rules.face_name(face))).collect());
        let throw = |faces: &[u8], effect| EventKeys { dice: dice(faces), effect, ..base("throw") };

        let is_throw = matches!(event, Event::Rolled { .. } | Event::Thrown { .. });
        let rolled = self.chosen_at.take().filter(|&total| is_throw && total >= self.least_choice);
        let keys = match event {
            Event::Seated(_) => None,
            Event::Started(position) => {
                let is_reply = position.opponent >= rules.goal();
                self.least_choice = if is_reply { u32::MAX } else { rules.least_hold(position) };
                None
            }
            Event::Rolled { roll: Roll::Adds(face), total } => {
                self.chosen_at = Some(total);
                Some(EventKeys { points: Some(face.into()), total: Some(total), ..throw(&[face], None) })
            }
            Event::Rolled { roll: Roll::Bust(face), .. } => Some(throw(&[face], Some("bust"))),
            Event::Thrown { throw: thrown, effect, total } => {
                self.last_throw = thrown;
                Some(match effect {
                    Effect::Bust => throw(thrown.faces(), Some("bust")),
                    Effect::Wipe => throw(thrown.faces(), Some("wipe")),
                    Effect::Scores([only]) if only.kept == 0 => {
                        let (points, total) = (Some(only.points), Some(total.saturating_add(only.points)));
                        EventKeys { points, total, ..throw(thrown.faces(), None) }
                    }
                    Effect::Scores(_) => throw(thrown.faces(), None),
                })
            }
            Event::Scored { option, total, must_throw, .. } => {
                self.chosen_at = (!must_throw).then_some(total);
                let kept = rules.dice_of(self.last_throw, &option).filter(|_| option.kept > 0);
                kept.map(|kept| EventKeys {
                    dice: dice(kept.faces()),
                    points: Some(option.points),
                    ..choice("keep", total)
                })
            }
            Event::Held(total) => Some(choice("hold", total)),
            Event::Ended { gain, position } => {
                let opponent_score = (rules.players() > 1).then_some(position.opponent);
                Some(EventKeys { points: Some(gain), score: Some(position.score), opponent_score, ..base("end") })
            }
        };
        [rolled.map(|total| choice("roll", total)), keys].into_iter().flatten()
    }
}

/// A numbered face is a number, and any other its name.
fn face_cell(name: &str) -> Cell {
    name.parse::<i64>().map_or_else(|_| name.into(), Cell::from)
}
