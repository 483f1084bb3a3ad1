//! People and strategies at one table. The page keeps only their moves, and each request plays those again.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sim::load::Solutions;
use sim::study::{Arrangement, Board, Company, Due, InPlay, Play, Scene, Sitting, Study};
use sim::{Dice, typed};

use crate::Worker;
use crate::failure::Failure;
use crate::rules::Rules;
use crate::strategy::{self, Strategy};

const MOST_PEOPLE: usize = 6;
/// More than the page shows of what went before.
const MOST_FRAMES: usize = 200;

#[derive(Clone, PartialEq, Deserialize)]
pub struct Seating {
    rules: Rules,
    /// In a game for one, how many people each have a board. In other games the rules say how many play.
    people: usize,
    computer: Option<Strategy>,
    /// `None` where people throw real dice.
    seed: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    /// The faces of real dice, or none for the seed's.
    Throw(Vec<String>),
    /// A choice, in the words of its offer.
    Say(String),
    /// A position for each board that is to change, and the board that is to move.
    Arrange { boards: Vec<Option<Arrangement>>, current: usize },
}

/// The last seating, with its strategies loaded.
#[derive(Default)]
pub struct Room(Option<Seated>);

struct Seated {
    seating: Seating,
    people: Sitting,
    /// The computer, where it has a board of its own.
    rival: Option<Sitting>,
    boards: usize,
    faces: Vec<String>,
    seed: Option<u64>,
}

impl Room {
    pub fn replay(&mut self, seating: Seating, moves: &[Move], solutions: &Solutions) -> Result<Party<'_>, Failure> {
        let seated = match self.0.take().filter(|seated| seated.seating == seating) {
            Some(seated) => seated,
            None => Seated::new(seating, solutions)?,
        };
        let mut party = Party::new(self.0.insert(seated))?;
        moves.iter().try_for_each(|next| party.make(next))?;
        Ok(party)
    }
}

impl Seated {
    fn new(seating: Seating, solutions: &Solutions) -> Result<Self, Failure> {
        let game = seating.rules.game()?;
        let sit = |company| {
            let mut request = Play::new(game.clone());
            request.company = company;
            request.options.solutions = Some(solutions.clone());
            request.answer(&Worker)
        };
        let computer = strategy::optional(seating.computer.as_ref())?;
        let players = game.values()?.into_iter().find(|(setting, _)| setting.key == "players");
        let (people, rival, boards) = match (players.and_then(|(_, value)| value.number::<usize>()), computer) {
            (Some(1), _) => (sit(Company::Usual)?, None, 1),
            (Some(_), computer) => (sit(computer.map_or(Company::People, Company::Computer))?, None, 1),
            (None, _) if !(1..=MOST_PEOPLE).contains(&seating.people) => {
                return Err(Failure::plain(format!("1 to {MOST_PEOPLE} people can play")));
            }
            (None, computer) => {
                (sit(Company::Usual)?, computer.map(Company::OnlyComputer).map(sit).transpose()?, seating.people)
            }
        };
        let seed = seating.seed.as_deref().map(seed).transpose()?;
        Ok(Self { faces: game.face_names()?, seating, people, rival, boards, seed })
    }
}

pub fn seed(text: &str) -> Result<u64, Failure> {
    typed::count(text).ok_or_else(|| Failure::plain(format!("the seed must be a whole number, not {text:?}")))
}

/// One moment, for the page to show.
#[derive(Serialize)]
struct Frame {
    /// The place among all the players of whoever the scene's mover is.
    seat: usize,
    scores: Vec<i64>,
    /// How many moves came before it.
    moves: usize,
    scene: Scene,
}

/// A real choice that a person has made.
pub struct Decision {
    pub seat: usize,
    pub before: InPlay,
    pub action: usize,
}

/// One game for all, or one for each player.
pub struct Party<'a> {
    seated: &'a Seated,
    boards: Vec<InPlay>,
    current: usize,
    /// The board and the turn of the last move. The seed's dice wait for a person only at the start of a turn.
    last_moved: Option<(usize, u32)>,
    moves: usize,
    scores: Vec<i64>,
    frames: VecDeque<Frame>,
    pub decisions: Vec<Decision>,
}

impl<'a> Party<'a> {
    fn new(seated: &'a Seated) -> Result<Self, Failure> {
        let sittings = std::iter::repeat_n(&seated.people, seated.boards).chain(&seated.rival);
        let deal = |(sitting, number): (&Sitting, u64)| sitting.deal(0, Dice::new(seated.seed.unwrap_or(0), number));
        let mut party = Self {
            seated,
            boards: sittings.zip(0..).map(deal).collect(),
            current: 0,
            last_moved: None,
            moves: 0,
            scores: Vec::new(),
            frames: VecDeque::new(),
            decisions: Vec::new(),
        };
        party.count_scores();
        party.play_on()?;
        Ok(party)
    }

    pub fn sitting(&self) -> &Sitting {
        &self.seated.people
    }

    pub fn game(&self) -> &InPlay {
        &self.boards[self.current]
    }

    pub fn scores(&self) -> &[i64] {
        &self.scores
    }

    /// Whether each player is a person.
    pub fn people(&self) -> Vec<bool> {
        self.boards.iter().flat_map(|board| board.scene().people).collect()
    }

    pub fn has_flawed_computer(&self) -> bool {
        self.seated.seating.computer.as_ref().is_some_and(|it| it.name != "optimal" && self.seated.rival.is_none())
    }

    /// `None` while play goes on.
    pub fn winners(&self) -> Option<Vec<usize>> {
        let Due::Over(_) = self.game().due() else { return None };
        if self.boards.len() == 1 {
            return Some(self.game().scene().winner.filter(|_| self.scores.len() > 1).into_iter().collect());
        }
        let merit = |score: &i64| score * self.sitting().setup.direction(self.sitting().measure) as i64;
        let best = self.scores.iter().map(merit).max();
        Some((0..self.scores.len()).filter(|&seat| Some(merit(&self.scores[seat])) == best).collect())
    }

    pub fn view(&self) -> Value {
        let boards: Vec<Scene> = self.boards.iter().map(InPlay::scene).collect();
        json!({ "frames": self.frames, "boards": boards, "people": self.people(), "winners": self.winners() })
    }

    fn make(&mut self, next: &Move) -> Result<(), Failure> {
        let scene = self.game().scene();
        self.moves += 1;
        self.last_moved = Some((self.current, scene.turn));
        let seat = self.current + scene.mover;
        let game = &mut self.boards[self.current];
        match next {
            Move::Throw(_) if scene.to_throw.is_none() => return Err(Failure::plain("no throw is due")),
            Move::Throw(_) if self.seated.seed.is_some() => game.advance_untold()?,
            Move::Throw(names) => {
                let face = |name| self.seated.faces.iter().position(|known| known == name).map(|it| it as u8 + 1);
                let faces: Option<Vec<u8>> = names.iter().map(face).collect();
                let faces = faces.filter(|faces| scene.to_throw == faces.len().try_into().ok());
                game.throw(&faces.ok_or_else(|| Failure::plain("those are not the dice of this throw"))?)?;
            }
            Move::Say(_) if game.due() != Due::Choice => return Err(Failure::plain("no choice is due")),
            Move::Say(words) => {
                let action = game.understand(words).map_err(Failure::plain)?;
                let before = game.clone();
                game.choose(action)?;
                self.decisions.extend((scene.offers.len() > 1).then_some(Decision { seat, before, action }));
                return self.play_on();
            }
            Move::Arrange { boards, current } => {
                self.boards
                    .iter_mut()
                    .zip(boards)
                    .try_for_each(|(game, position)| position.iter().try_for_each(|it| game.arrange(it)))?;
                self.current = (*current).min(self.boards.len() - 1);
                self.last_moved = None;
                self.count_scores();
            }
        }
        self.film();
        self.play_on()
    }

    /// Goes on until a person is needed, or every game has ended.
    fn play_on(&mut self) -> Result<(), Failure> {
        loop {
            let scene = self.game().scene();
            let is_under_way = self.seated.seed.is_some() && self.last_moved == Some((self.current, scene.turn));
            match self.game().due() {
                Due::Choice => return Ok(()),
                Due::Event if scene.to_throw.is_some() && scene.people[scene.mover] && !is_under_way => {
                    // Neither the deal nor a choice to roll on is an event, so it has no frame yet.
                    if self.frames.back().is_none_or(|frame| frame.moves < self.moves) {
                        self.film().forget_events();
                    }
                    return Ok(());
                }
                Due::Event => {
                    self.boards[self.current].advance_untold()?;
                    if self.film().has_filled_a_box() {
                        self.pass_the_dice();
                    }
                }
                _ if self.pass_the_dice() => {}
                _ => return Ok(()),
            }
        }
    }

    /// Moves on to the next board that is still in play, if there is one.
    fn pass_the_dice(&mut self) -> bool {
        let count = self.boards.len();
        let is_in_play = |board: &usize| !matches!(self.boards[*board].due(), Due::Over(_));
        let Some(next) = (1..=count).map(|step| (self.current + step) % count).find(is_in_play) else { return false };
        if std::mem::replace(&mut self.current, next) != next {
            self.film().forget_events();
        }
        true
    }

    fn count_scores(&mut self) {
        self.scores = self.boards.iter().flat_map(|board| board.scene().scores).collect();
    }

    fn film(&mut self) -> &mut Frame {
        let scene = self.game().scene();
        self.scores[self.current..][..scene.scores.len()].copy_from_slice(&scene.scores);
        if self.frames.len() == MOST_FRAMES {
            self.frames.pop_front();
        }
        let frame = Frame { seat: self.current + scene.mover, scores: self.scores.clone(), moves: self.moves, scene };
        self.frames.push_back(frame);
        let last = self.frames.len() - 1;
        &mut self.frames[last]
    }
}

impl Frame {
    fn has_filled_a_box(&self) -> bool {
        matches!(self.scene.board, Board::Card { .. }) && self.scene.events.iter().any(|event| event.score.is_some())
    }

    /// A board's last events were told when it last had the dice.
    fn forget_events(&mut self) {
        self.scene.events.clear();
    }
}
