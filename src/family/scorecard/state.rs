//! A scorecard game in progress, for a person, a learner or a replay.
//!
//! The first actions keep dice: bit k of the action stands for the kth lowest die. The others each fill a box.

use sim_engine::scorecard::{self as engine, Choice, Faces, Mark, Policy, Rules, Scorecard};

use super::advice::CardPosition;
use super::{drawing, position, words};
use crate::family::{AnyPolicy, GameState, Narrator, Observable, Playable, Situation, Voice};
use crate::model::{Board, Colours, Due, GameEnd, Observed, Offer, Position, Record, Scene, Side, Verb, Wording};
use crate::words::{grouped, printable, suggestion};
use crate::{Dice, Error, Result, Watcher, typed};

impl Playable for Rules {
    fn start(&self, [policy, _]: [Option<&AnyPolicy>; 2], _max_turns: u32) -> Box<dyn GameState> {
        Box::new(InProgress::new(self, policy.map(AnyPolicy::get).cloned()))
    }

    fn situation(&self, position: &Position, _game: &str, _watcher: &dyn Watcher) -> Result<Box<dyn Situation>> {
        Ok(Box::new(position::read(self, position)?))
    }

    fn wording(&self, _about: &str) -> Wording {
        words::wording(self)
    }

    fn typed_faces(&self, text: &str) -> Result<Vec<u8>> {
        words::faces(self, text)
    }
}

#[derive(Clone)]
struct InProgress {
    rules: Rules,
    /// `None` for a person.
    policy: Option<Policy>,
    game: engine::State,
    marks: Vec<Option<u32>>,
    last: Event,
    /// Whether the next event is only the telling of the last.
    is_untold: bool,
}

#[derive(Clone, Copy)]
enum Event {
    Dealt,
    Thrown,
    Kept(Faces),
    Filled { mark: Mark, bonus: u32, joker: u32 },
}

impl InProgress {
    fn new(rules: &Rules, policy: Option<Policy>) -> Self {
        Self {
            rules: rules.clone(),
            is_untold: policy.is_none(),
            policy,
            game: engine::State::new(rules, rules.blank()),
            marks: vec![None; rules.boxes()],
            last: Event::Dealt,
        }
    }

    /// How many actions keep dice. None keeps them all, since a box can be filled at once.
    fn keeps(&self) -> usize {
        (1 << self.rules.dice()) - 1
    }

    fn kept_by(&self, action: usize) -> Vec<u8> {
        let faces = self.rules.faces(self.game.dice()).iter().enumerate();
        faces.filter(|(place, _)| action >> place & 1 == 1).map(|(_, &face)| face).collect()
    }

    fn choice_of(&self, action: usize) -> Choice {
        let keep = || Choice::Keep(self.rules.set_of(&self.kept_by(action)).unwrap_or_default());
        action.checked_sub(self.keeps()).map_or_else(keep, Choice::Fill)
    }

    fn can_keep(&self) -> bool {
        self.game.due(&self.rules) == engine::Due::Keep
    }

    fn make(&mut self, choice: Choice) -> Result<()> {
        let rules = &self.rules;
        let before = self.game.card();
        let mark = self.game.marks(rules).find(|mark| Choice::Fill(mark.place) == choice);
        self.game.choose(rules, choice)?;
        mark.iter().for_each(|mark| self.marks[mark.place] = Some(mark.points));
        self.last = mark.map_or(Event::Kept(self.game.dice()), |mark| self.filling(before, mark));
        Ok(())
    }

    /// What a `mark` has made of the card that was there `before`.
    fn filling(&self, before: Scorecard, mark: Mark) -> Event {
        let card = self.game.card();
        let is_new = self.rules.gains_bonus(before, card);
        let bonus = self.rules.bonus().filter(|_| is_new).map_or(0, |(_, points)| points);
        Event::Filled { mark, bonus, joker: card.score().saturating_sub(before.score() + mark.points + bonus) }
    }

    fn drawn(&self) -> String {
        drawing::draw(&self.rules, self.game.card(), &self.marks)
    }

    /// What a person could score with the throw.
    fn offers(&self, Colours { dim, .. }: Colours) -> String {
        let scoring = self.game.marks(&self.rules).filter(|mark| mark.points > 0);
        let offers: Vec<String> = scoring.map(|it| format!("{} {}", self.rules.name(it.place), it.points)).collect();
        let offers = if offers.is_empty() { "0 in every box".into() } else { offers.join(", ") };
        format!("\n{dim}That would score: {offers}.{dim:#}")
    }

    fn typed_box(&self, typed: &str) -> Result<usize, String> {
        let allowed: Vec<usize> = self.game.marks(&self.rules).map(|mark| mark.place).collect();
        let names = |places: &[usize]| places.iter().map(|&it| self.rules.name(it).to_owned()).collect::<Vec<_>>();
        let all = names(&allowed).join(", ");
        match words::boxes_like(&self.rules, typed, &allowed)[..] {
            [place] if allowed.contains(&place) => Ok(place),
            [place] if self.marks[place].is_some() => Err(format!("That box is filled. Choose from {all}.")),
            [_] => Err(format!("The rules do not allow that box here. Choose from {all}.")),
            [] => {
                let hint = suggestion(typed, names(&allowed));
                Err(format!("There is no box `{}`{hint}. Choose from {all}.", printable(typed)))
            }
            ref several => Err(format!("Which of {}?", names(several).join(", "))),
        }
    }

    fn typed_keep(&self, mut faces: Vec<u8>) -> Result<usize, String> {
        faces.sort_unstable();
        (0..self.keeps()).find(|&action| self.kept_by(action) == faces).ok_or_else(|| {
            match faces == self.rules.faces(self.game.dice()) {
                true => "To keep all the dice, name the box for them.".into(),
                false => format!("You can keep only some of {}.", words::dice(&self.rules, self.game.dice())),
            }
        })
    }
}

impl GameState for InProgress {
    fn copy(&self) -> Box<dyn GameState> {
        Box::new(self.clone())
    }

    fn due(&self) -> Due {
        match self.game.due(&self.rules) {
            _ if self.is_untold => Due::Event,
            engine::Due::Over => Due::Over(GameEnd::with_score(self.game.card().score().into())),
            engine::Due::Keep | engine::Due::Fill if self.policy.is_none() => Due::Choice,
            _ => Due::Event,
        }
    }

    fn advance(&mut self, dice: &mut Dice) -> Result<()> {
        match (std::mem::take(&mut self.is_untold), &self.policy) {
            (true, _) => {}
            (_, Some(policy)) if self.game.due(&self.rules) != engine::Due::Throw => {
                self.make(policy.choose(self.game, dice)?)?;
            }
            _ => {
                // Supplied faces can run out in the middle of a throw.
                let mut thrown = self.game;
                thrown.throw(&self.rules, dice)?;
                self.game = thrown;
                self.last = Event::Thrown;
            }
        }
        Ok(())
    }

    fn choose(&mut self, action: usize, _dice: &mut Dice) -> Result<()> {
        self.make(self.choice_of(action))?;
        self.is_untold = true;
        Ok(())
    }

    fn allowed(&self) -> Vec<usize> {
        let fills = self.game.marks(&self.rules).map(|mark| self.keeps() + mark.place);
        (0..self.keeps()).filter(|_| self.can_keep()).chain(fills).collect()
    }

    fn scene(&self) -> Scene {
        let Self { rules, game, .. } = self;
        let names = |set: Faces| rules.faces(set).iter().map(u8::to_string).collect::<Vec<_>>();
        let offer = |choice: Choice| match choice {
            Choice::Keep(kept) => Offer { pieces: names(kept), ..Offer::new(Verb::Keep, words::choice(rules, choice)) },
            Choice::Fill(place) => Offer {
                words: format!("box {}", rules.name(place).to_lowercase()),
                points: game.marks(rules).find(|mark| mark.place == place).map(|mark| mark.points),
                ..Offer::new(Verb::Fill, words::choice(rules, choice))
            },
        };
        let is_throwing = !self.is_untold && game.due(rules) == engine::Due::Throw;
        let (boxes, sums) = drawing::lines(rules, game.card(), &self.marks);
        Scene {
            scores: vec![game.card().score().into()],
            sides: vec![Side::Player],
            mover: 0,
            turn: game.card().turns_taken() as u32 + 1,
            dice: names(game.dice()),
            to_throw: is_throwing.then(|| rules.dice() - rules.faces(game.dice()).len() as u8),
            offers: game.choices(rules).into_iter().filter(|_| self.due() == Due::Choice).map(offer).collect(),
            winners: Vec::new(),
            passes_dice: matches!(self.last, Event::Filled { .. }),
            board: Board::Card { boxes, sums, rolls_left: game.rolls_left() },
        }
    }

    fn arrange(&mut self, position: &Position) -> Result<()> {
        let mut fresh = Self::new(&self.rules, self.policy.clone());
        fresh.correct(position)?;
        *self = fresh;
        Ok(())
    }

    fn correct(&mut self, correction: &Position) -> Result<()> {
        let marks = position::marks(&self.rules, correction)?;
        let joker_points = correction.read("joker_points", typed::whole)?.unwrap_or(0);
        let card = self.rules.with_joker_points(self.rules.card(&marks)?, joker_points)?;
        self.game = self.game.with_card(&self.rules, card);
        self.marks.fill(None);
        marks.iter().for_each(|mark| self.marks[mark.place] = Some(mark.points));
        Ok(())
    }

    /// The result is the whole card, with the new box last.
    fn end_turn(&mut self, result: &Position) -> Result<()> {
        let before = self.game.card();
        let mark = position::marks(&self.rules, result)?.pop().filter(|mark| self.marks[mark.place].is_none());
        let mark = mark.ok_or_else(|| Error::setting("a turn must fill a box that is open"))?;
        self.arrange(result)?;
        self.last = self.filling(before, mark);
        Ok(())
    }

    fn situation(&self) -> Box<dyn Situation> {
        Box::new(CardPosition::new(&self.rules, self.game))
    }
}

impl Observable for InProgress {
    fn actions(&self) -> Vec<String> {
        let keep = |action: usize| {
            let kept = (0..self.rules.dice()).filter(|die| action >> die & 1 == 1);
            let names: String = kept.map(|die| format!(" die_{}", die + 1)).collect();
            format!("keep{}", if action == 0 { " nothing" } else { &names })
        };
        (0..self.keeps()).map(keep).chain((0..self.rules.boxes()).map(|it| self.rules.name(it).into())).collect()
    }

    fn worst_end(&self) -> GameEnd {
        GameEnd::with_score(0)
    }

    fn fields(&self) -> Vec<Observed> {
        let rules = &self.rules;
        let sides = i32::from(rules.die().sides());
        let most_upper =
            (0..rules.boxes()).filter(|&it| rules.is_upper(it)).count() as i32 * sides * i32::from(rules.dice());
        let mut fields: Vec<Observed> =
            (1..=rules.dice()).map(|it| Observed::new(format!("die_{it}"), 0, sides)).collect();
        fields.push(Observed::new("rolls_left", 0, rules.rolls().into()));
        fields.extend((0..rules.boxes()).map(|place| Observed::new(format!("open_{}", rules.name(place)), 0, 1)));
        fields.push(Observed::new("upper", 0, most_upper.max(1)));
        fields.push(Observed::new("earns_joker_points", 0, 1));
        fields.push(Observed::new("score", 0, rules.most_score().max(1) as i32));
        fields
    }

    fn observation(&self) -> Vec<i32> {
        let card = self.game.card();
        let mut numbers: Vec<i32> = self.rules.faces(self.game.dice()).iter().map(|&face| face.into()).collect();
        numbers.resize(self.rules.dice().into(), 0);
        numbers.push(self.game.rolls_left().into());
        numbers.extend(self.marks.iter().map(|mark| i32::from(mark.is_none())));
        numbers.extend([card.upper() as i32, card.earns_joker_points().into(), card.score() as i32]);
        numbers
    }
}

impl Narrator for InProgress {
    fn choice(&self, action: usize) -> String {
        words::choice(&self.rules, self.choice_of(action))
    }

    fn prompt(&self) -> String {
        if self.can_keep() { "Keep which dice, or fill which box?" } else { "Which box?" }.into()
    }

    fn understand(&self, typed: &str) -> Result<usize, String> {
        let kept = typed.strip_prefix("keep ").unwrap_or(typed).trim();
        match words::faces(&self.rules, kept) {
            Ok(faces) if self.can_keep() => self.typed_keep(faces),
            _ if self.can_keep() && ["0", "-", "none", "nothing"].contains(&kept) => Ok(0),
            _ if self.can_keep() && !kept.contains(char::is_alphabetic) => {
                Err("Type the dice to keep, 0 to keep none, or a box's name; ? for advice or q to leave.".into())
            }
            _ => Ok(self.keeps() + self.typed_box(typed.strip_prefix("box ").unwrap_or(typed))?),
        }
    }

    fn sentence(&self, voice: Voice) -> Option<String> {
        let Colours { bold, good, .. } = voice.colours;
        let (rules, name) = (&self.rules, &voice.names[0]);
        Some(match self.last {
            Event::Dealt => return None,
            Event::Thrown => {
                let dice = words::dice(rules, self.game.dice());
                format!("The dice show {bold}{dice}{bold:#}, with {}.", words::throws_left(self.game.rolls_left()))
            }
            Event::Kept(kept) => format!("{name} kept {}.", words::dice(rules, kept)),
            Event::Filled { mark, bonus, joker } => {
                let mut told = format!("{name} scored {} in {}.", grouped(mark.points), rules.name(mark.place));
                for (points, source) in [(joker, "joker"), (bonus, "bonus")] {
                    if points > 0 {
                        told += &format!(" {good}The {source} adds {}.{good:#}", grouped(points));
                    }
                }
                told
            }
        })
    }

    fn transcript(&self, voice: Voice) -> String {
        let Some(sentence) = self.sentence(voice) else { return self.drawn() };
        let (rules, bold) = (&self.rules, voice.colours.bold);
        let is_person = self.policy.is_none();
        match self.last {
            Event::Thrown => {
                let turn =
                    format!("\n{bold}Turn {} of {}{bold:#}\n", self.game.card().turns_taken() + 1, rules.boxes());
                let turn = if self.game.rolls_left() + 1 == rules.rolls() { &turn } else { "" };
                let offers = if is_person { self.offers(voice.colours) } else { String::new() };
                format!("{turn}{sentence}{offers}")
            }
            Event::Filled { .. } if is_person && self.marks.contains(&None) => format!("{sentence}\n{}", self.drawn()),
            _ => sentence,
        }
    }

    fn records(&self) -> Vec<Record> {
        let card = self.game.card();
        let record = |event| Record { turn: card.turns_taken() as u32 + 1, event, ..Record::default() };
        vec![match self.last {
            Event::Dealt => return Vec::new(),
            Event::Thrown => {
                let dice = self.rules.faces(self.game.dice()).iter().map(|&face| face.into()).collect();
                Record { dice: Some(dice), ..record("throw") }
            }
            Event::Kept(kept) => {
                Record { choice: Some(words::choice(&self.rules, Choice::Keep(kept))), ..record("choice") }
            }
            Event::Filled { mark, .. } => Record {
                turn: card.turns_taken() as u32,
                choice: Some(self.rules.name(mark.place).into()),
                points: Some(mark.points),
                score: Some(card.score() as i32),
                ..record("choice")
            },
        }]
    }

    fn ending(&self, voice: Voice) -> String {
        let bold = voice.colours.bold;
        format!("\n{}\n\n{bold}Score: {}{bold:#}", self.drawn(), grouped(self.game.card().score()))
    }
}
