//! A game's moves, played again one by one, with a frame for each thing that happens.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sim::internal::{Board, Colours, GameTable, Next, Record, Scene};
use sim::study::Position;
use tsify::Tsify;

use crate::failure::Failure;
use crate::sheet::Sheet;
use crate::watcher::Worker;

/// More than the page shows of what follows one move.
const MOST_FRAMES: usize = 200;
/// Only a script's game that runs by itself has more.
const MOST_SENTENCES: usize = 5000;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// The faces of real dice, or none for the seed's.
    Throw(Vec<String>),
    /// A choice, in the words of its offer.
    Say(String),
    /// The same for dice to keep, and the choice that follows if there is one.
    SayThen(String, String),
    /// What came of a turn whose dice are not told.
    EndTurn(#[tsify(type = "object")] Map<String, Value>),
    /// What one board should have.
    Correct(usize, #[tsify(type = "object")] Map<String, Value>),
    /// What one entry of the score sheet should be.
    Rewrite(usize, i32),
    /// A position for each board that is to change, and the board that is to move.
    Arrange {
        #[tsify(type = "(object | null)[]")]
        boards: Vec<Option<Map<String, Value>>>,
        current: usize,
    },
}

#[derive(Serialize, Tsify)]
pub struct View {
    frames: Vec<Frame>,
    boards: Vec<Scene>,
    names: Vec<String>,
    people: Vec<bool>,
    winners: Option<Vec<usize>>,
    /// Those of the dice that are thrown next.
    faces: Vec<String>,
    history: Vec<String>,
    sheet: Sheet,
}

/// One moment, for the page to show.
#[derive(Serialize, Tsify)]
struct Frame {
    /// The place among all the players of whoever the scene's mover is.
    seat: usize,
    scores: Vec<i64>,
    /// How many moves came before it.
    moves: usize,
    scene: Scene,
    /// What has just happened, and that in words.
    event: Option<Happening>,
    sentence: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
enum Happening {
    Throw,
    Bust,
    Choice,
    /// A turn has ended with a gain, or with none.
    Gain,
    NoGain,
}

/// A table, with a frame for each of its last moments.
pub struct Film {
    pub table: GameTable,
    is_seeded: bool,
    /// The board and the turn of the last move. The seed's dice wait for a person only at the start of a turn.
    last_moved: Option<(usize, u32)>,
    moves: usize,
    old_moves: usize,
    scores: Vec<i64>,
    frames: VecDeque<Frame>,
    history: VecDeque<String>,
    sheet: Sheet,
}

impl Film {
    pub fn begin(table: GameTable, is_seeded: bool, old_moves: usize) -> Result<Self, Failure> {
        let mut film = Self {
            scores: table.scores(),
            sheet: Sheet::new(table.scores()),
            table,
            is_seeded,
            last_moved: None,
            moves: 0,
            old_moves,
            frames: VecDeque::new(),
            history: VecDeque::new(),
        };
        film.play_on()?;
        Ok(film)
    }

    pub fn view(self) -> View {
        let Self { table, frames, history, sheet, .. } = self;
        let mut faces: Vec<String> = Vec::new();
        for face in table.faces().into_iter().flatten() {
            if !faces.contains(&face) {
                faces.push(face);
            }
        }
        View {
            faces,
            history: history.into(),
            sheet,
            frames: frames.into(),
            boards: table.scenes(),
            winners: table.winners(),
            names: table.names,
            people: table.people,
        }
    }

    pub fn make(&mut self, next: &Move) -> Result<(), Failure> {
        let scene = self.table.game().scene();
        self.moves += 1;
        if !matches!(next, Move::Correct(..) | Move::Rewrite(..)) {
            self.last_moved = Some((self.table.seats().start, scene.turn));
        }
        match next {
            Move::Throw(_) if scene.to_throw.is_none() => return Err(Failure::plain("no throw is due")),
            Move::Throw(faces) => {
                if self.is_seeded {
                    self.table.advance(&Worker)?
                } else {
                    self.table.throw(faces)?
                }
                self.add_event();
            }
            Move::Say(words) => self.say(words)?,
            Move::SayThen(words, then) => {
                self.say(words)?;
                self.say_if_due(then)?;
            }
            Move::EndTurn(result) => self.table.end_turn(&position(result))?,
            Move::Correct(board, correction) => {
                self.table.correct(*board, &position(correction))?;
                self.show_correction();
            }
            Move::Rewrite(entry, gain) => {
                let (seat, change) = self.sheet.rewrite(*entry, (*gain).into())?;
                self.table.correct(0, &Position::default().with("seat", seat).with("change", change))?;
                self.show_correction();
            }
            Move::Arrange { boards, current } => {
                self.table.arrange(&boards.iter().map(|it| it.as_ref().map(position)).collect::<Vec<_>>(), *current)?;
                self.last_moved = None;
                self.sheet = Sheet::new(self.table.scores());
                self.show_correction();
            }
        }
        self.play_on()
    }

    fn show_correction(&mut self) {
        self.scores = self.table.scores();
        self.add_frame(None);
    }

    /// Makes a choice if it comes before the next throw.
    fn say_if_due(&mut self, words: &str) -> Result<(), Failure> {
        while self.table.next() == Next::Event && self.table.game().scene().to_throw.is_none() {
            self.table.advance(&Worker)?;
            self.add_event();
            if self.frames.back().is_some_and(|frame| matches!(frame.event, Some(Happening::Gain | Happening::NoGain)))
            {
                return Ok(());
            }
        }
        if self.table.next() == Next::Choice { self.say(words) } else { Ok(()) }
    }

    /// Goes on until a person is needed, or every game has ended.
    fn play_on(&mut self) -> Result<(), Failure> {
        loop {
            match self.table.next() {
                Next::Choice => match self.old_reply() {
                    Some(words) => self.say(words)?,
                    None => return Ok(()),
                },
                Next::End => return Ok(()),
                Next::Event if self.waits_for_a_throw() => {
                    // Neither the deal nor a choice to roll on is an event, so it has no frame yet.
                    if self.frames.back().is_none_or(|frame| frame.moves < self.moves) {
                        self.add_frame(None);
                    }
                    return Ok(());
                }
                Next::Event => {
                    self.table.advance(&Worker)?;
                    self.add_event();
                }
                Next::Handover => {
                    self.table.hand_over();
                    self.add_frame(None);
                }
            }
        }
    }

    fn say(&mut self, words: &str) -> Result<(), Failure> {
        if self.table.next() != Next::Choice {
            return Err(Failure::plain("no choice is due"));
        }
        Ok(self.table.choose(self.table.game().understand(words).map_err(Failure::plain)?)?)
    }

    /// The choice that the rules made in a reply, if an old move has led to one.
    fn old_reply(&self) -> Option<&'static str> {
        let scene = self.table.game().scene();
        let total = scene.total_in_reply()?;
        let Scene { scores, mover, offers, .. } = scene;
        let is_old = (1..=self.old_moves).contains(&self.moves) && offers.iter().any(|offer| offer.words == "hold");
        let leads = scores.iter().all(|&score| scores[mover] + i64::from(total) > score);
        is_old.then_some(if leads { "hold" } else { "roll" })
    }

    fn waits_for_a_throw(&self) -> bool {
        let scene = self.table.game().scene();
        let board = self.table.seats().start;
        // A program has no turns, so the seed's dice never wait there.
        let is_under_way = self.last_moved == Some((board, scene.turn)) || matches!(scene.board, Board::Program { .. });
        scene.to_throw.is_some() && self.table.people[board + scene.mover] && !(self.is_seeded && is_under_way)
    }

    fn add_event(&mut self) {
        let records = self.table.game().records();
        if let Some(record) = records.last() {
            self.sheet.note(record, self.table.mover(), &self.scores, &self.table.scores());
        }
        let throw = records.iter().find(|record| record.event == "throw");
        self.add_frame(throw.or(records.last()).map(happening));
    }

    fn add_frame(&mut self, event: Option<Happening>) {
        let (game, seats) = (self.table.game(), self.table.seats());
        let scene = game.scene();
        let follows_a_bust = self.frames.back().is_some_and(|frame| frame.event == Some(Happening::Bust));
        let is_told = event.is_some_and(|event| event != Happening::NoGain || !follows_a_bust);
        let sentence = if is_told { game.sentence(self.table.voice(Colours::NONE)) } else { None };
        self.history.extend(sentence.clone());
        if self.history.len() > MOST_SENTENCES {
            self.history.pop_front();
        }
        self.scores[seats.clone()].copy_from_slice(&scene.scores);
        if self.frames.len() == MOST_FRAMES {
            self.frames.pop_front();
        }
        let seat = seats.start + scene.mover;
        self.frames.push_back(Frame { seat, scores: self.scores.clone(), moves: self.moves, scene, event, sentence });
    }
}

fn happening(record: &Record) -> Happening {
    match (record.event, record.effect, record.points) {
        ("throw", None, _) => Happening::Throw,
        ("throw", Some(_), _) => Happening::Bust,
        ("end", _, Some(1..)) => Happening::Gain,
        ("end", ..) => Happening::NoGain,
        _ => Happening::Choice,
    }
}

/// The page stores a list as an array, and a name with its number as a pair.
fn position(stored: &Map<String, Value>) -> Position {
    fn text(value: &Value, separator: &str) -> String {
        match value {
            Value::Array(items) => items.iter().map(|item| text(item, "=")).collect::<Vec<_>>().join(separator),
            Value::String(word) => word.clone(),
            other => other.to_string(),
        }
    }
    stored.iter().fold(Position::default(), |position, (key, value)| position.with(key, text(value, ",")))
}
