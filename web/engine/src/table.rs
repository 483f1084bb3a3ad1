//! A game at the page's table. The page keeps only the moves, and each request plays those again.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use sim::internal::{self, Colours, Deal, GameTable, Next, Opponents, Play, Record, Scene, Seating, Solutions};
use sim::study::Position;
use tsify::Tsify;

use crate::Worker;
use crate::failure::Failure;
use crate::rules::Rules;
use crate::strategy::Strategy;

/// More than the page shows of what went before.
const MOST_FRAMES: usize = 200;

#[derive(Deserialize, Tsify)]
pub struct Moment {
    seats: Seats,
    /// What people have typed as their names, in order.
    names: Vec<String>,
    /// There is none where people throw real dice.
    #[tsify(optional)]
    seed: Option<String>,
    moves: Vec<Move>,
    /// How many of them were made under version 1 of the page, in which nobody had a choice in a reply.
    old_moves: usize,
}

#[derive(PartialEq, Deserialize, Tsify)]
struct Seats {
    rules: Rules,
    /// In a game for one, how many people each have a board. In other games the rules say how many play.
    people: usize,
    #[tsify(optional)]
    computer: Option<Strategy>,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "snake_case")]
enum Move {
    /// The faces of real dice, or none for the seed's.
    Throw(Vec<String>),
    /// A choice, in the words of its offer.
    Say(String),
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

/// The last seats, with their strategies loaded.
#[derive(Default)]
pub struct Room(Option<(Seats, Arc<Seating>)>);

impl Room {
    pub fn replay(
        &mut self,
        Moment { seats, names, seed, moves, old_moves }: Moment,
        solutions: &Solutions,
    ) -> Result<Film, Failure> {
        let seats = if old_moves > 0 { seats.of_version_1()? } else { seats };
        let seating = match self.0.take() {
            Some((last, seating)) if last == seats => seating,
            _ => seats.load(solutions)?,
        };
        self.0 = Some((seats, seating.clone()));
        let seed =
            seed.map(|text| internal::seed(&text).map_err(|why| internal::refusal("seed", &text, why))).transpose()?;
        let table = GameTable::new(seating, Deal::Separate(seed.unwrap_or(0)), &names);
        let mut film = Film {
            scores: table.scores(),
            table,
            is_seeded: seed.is_some(),
            last_moved: None,
            moves: 0,
            old_moves,
            frames: VecDeque::new(),
        };
        film.play_on()?;
        moves.iter().try_for_each(|next| film.make(next))?;
        Ok(film)
    }
}

impl Seats {
    /// The moves that the computer has made must stay. In version 1, `optimal` knew only of the leader, or of no rival.
    fn of_version_1(mut self) -> Result<Self, Failure> {
        let game = self.rules.game()?;
        let earlier = match game.rules()?.players() {
            3.. => "optimal-for-two",
            1 if !game.family().takes("opponent") => "optimal-mean",
            _ => return Ok(self),
        };
        self.computer = self.computer.map(|computer| computer.in_place_of("optimal", earlier));
        Ok(self)
    }

    fn load(&self, solutions: &Solutions) -> Result<Arc<Seating>, Failure> {
        let mut request = Play::new(self.rules.game()?.sharing(solutions.clone()));
        let is_alone = request.game.family().takes("opponent") && request.game.rules()?.players() == 1;
        request.people = self.people;
        request.opponents = match &self.computer {
            _ if is_alone => Opponents::Usual,
            Some(computer) => Opponents::Computer(computer.contender()?),
            None => Opponents::People,
        };
        Ok(request.run(&Worker)?)
    }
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
}

impl Film {
    pub fn view(self) -> View {
        let Self { table, frames, .. } = self;
        View {
            frames: frames.into(),
            boards: table.scenes(),
            winners: table.winners(),
            names: table.names,
            people: table.people,
        }
    }

    fn make(&mut self, next: &Move) -> Result<(), Failure> {
        let scene = self.table.game().scene();
        self.moves += 1;
        self.last_moved = Some((self.table.seats().start, scene.turn));
        match next {
            Move::Throw(_) if scene.to_throw.is_none() => return Err(Failure::plain("no throw is due")),
            Move::Throw(_) if self.is_seeded => self.table.advance(&Worker)?,
            Move::Throw(faces) => self.table.throw(faces)?,
            Move::Say(_) if self.table.next() != Next::Choice => return Err(Failure::plain("no choice is due")),
            Move::Say(words) => {
                self.say(words)?;
                return self.play_on();
            }
            Move::Arrange { boards, current } => {
                self.table.arrange(&boards.iter().map(|it| it.as_ref().map(position)).collect::<Vec<_>>(), *current)?;
                self.last_moved = None;
                self.scores = self.table.scores();
            }
        }
        self.add_event();
        self.play_on()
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
        let is_under_way = self.is_seeded && self.last_moved == Some((board, scene.turn));
        scene.to_throw.is_some() && self.table.people[board + scene.mover] && !is_under_way
    }

    fn add_event(&mut self) {
        self.add_frame(self.table.game().records().last().map(happening));
    }

    fn add_frame(&mut self, event: Option<Happening>) {
        let (game, seats) = (self.table.game(), self.table.seats());
        let scene = game.scene();
        let is_told = event.is_some_and(|event| event != Happening::NoGain);
        let sentence = if is_told { game.sentence(self.table.voice(Colours::NONE)) } else { None };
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
