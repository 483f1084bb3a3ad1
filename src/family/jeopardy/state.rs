//! A roll-or-hold game in progress, for a person, a learner or a replay.

use std::sync::Arc;

use sim_engine::Field;
use sim_engine::jeopardy::{self as engine, Choice, Event, Keep, Moment, Outcome, Pick, Policy, Roll, Rules, Stage};
use sim_engine::jeopardy::{Throw, Turn};

use super::advice::{self, Seating, TurnPosition};
use super::story::{self, Story};
use super::{game_end, side};
use crate::family::{AnyPolicy, GameState, Narrator, Observable, Playable, Situation, Voice};
use crate::model::{Board, Contest, Due, Finish, GameEnd, Observed, Offer, Position, Record, Scene, Verb, Wording};
use crate::{Dice, Result, Watcher, typed};

/// The first actions. Those that keep dice come after them.
const CHOICES: [Choice; 2] = [Choice::Roll, Choice::Hold];
const ROLL: usize = 0;
const HOLD: usize = 1;

#[derive(Clone)]
struct InProgress {
    fixed: Arc<Fixed>,
    game: engine::State,
    last: Option<Event>,
    /// The total on which the last event's throw was chosen, if it was a choice.
    rolled_on: Option<u32>,
}

struct Fixed {
    rules: Rules,
    /// `None` for people.
    seats: [Option<Policy>; 2],
    max_turns: u32,
    fields: Vec<Field>,
    /// The most options of any throw that offers a choice.
    options: usize,
}

impl Playable for Rules {
    fn start(&self, seats: [Option<&AnyPolicy>; 2], max_turns: u32) -> Box<dyn GameState> {
        let fixed = Fixed {
            rules: self.clone(),
            seats: seats.map(|policy| policy.map(AnyPolicy::get).cloned()),
            max_turns,
            fields: self.fields().collect(),
            options: self.most_options(),
        };
        let game = engine::State::new(self, &mut Dice::new(0, 0), max_turns);
        Box::new(InProgress { fixed: fixed.into(), game, last: None, rolled_on: None })
    }

    fn situation(&self, position: &Position, game: &str, _watcher: &dyn Watcher) -> Result<Box<dyn Situation>> {
        Ok(Box::new(TurnPosition::read(self, position, game)?))
    }

    fn wording(&self, about: &str) -> Wording {
        Wording {
            rules: story::in_words(self),
            aim: "reach the goal in as few turns as you can".into(),
            instructions: story::how_to_play(self, about),
        }
    }

    fn typed_faces(&self, text: &str) -> Result<Vec<u8>> {
        if self.is_simple() { typed::faces(self.die(), text) } else { advice::typed_faces(self, text) }
    }
}

impl InProgress {
    fn policy(&self) -> Option<&Policy> {
        self.fixed.seats[self.game.seat(self.game.mover()) as usize].as_ref()
    }

    /// Those among which dice to keep are being chosen.
    fn options(&self) -> &[Keep] {
        if let engine::Due::Keep(_, options) = self.game.due() { options } else { &[] }
    }

    fn position(&self) -> TurnPosition {
        let seating = || Seating { scores: self.game.scores(), mover: self.game.mover(), assumed: Vec::new() };
        let seating = (self.fixed.rules.players() > 2).then(seating);
        TurnPosition::of(&self.game.turn(), seating, (!self.options().is_empty()).then(|| self.game.last_throw()))
    }

    fn reaches_the_goal(&self) -> bool {
        let turn = self.game.turn();
        turn.total() >= self.fixed.rules.need(turn.position())
    }

    fn names_of(&self, faces: &[u8]) -> Vec<String> {
        faces.iter().map(|&face| self.fixed.rules.face_name(face).into()).collect()
    }

    fn offers(&self) -> Vec<Offer> {
        if self.options().is_empty() {
            let hold = Offer { points: Some(self.game.turn().total()), ..Offer::new(Verb::Hold, self.choice(HOLD)) };
            return vec![Offer::new(Verb::Roll, self.choice(ROLL)), hold];
        }
        let offer = |(kept, place): (Throw, usize)| {
            let pieces = self.names_of(kept.faces());
            let words = pieces.join(" ").to_lowercase();
            let points = Some(self.options()[place].points);
            let then = self.after_keeping(place).unwrap_or_default();
            Offer { verb: Verb::Keep, words, choice: self.choice(CHOICES.len() + place), pieces, points, then }
        };
        self.fixed.rules.ways_to_keep(self.game.last_throw(), self.options()).into_iter().map(offer).collect()
    }

    fn after_keeping(&self, option: usize) -> Result<Vec<Verb>> {
        // Neither step throws a die.
        let (mut game, dice) = (self.game.clone(), &mut Dice::new(0, 0));
        game.keep(Pick::Option(option), dice)?;
        game.advance(dice)?;
        Ok(match game.dice_to_throw() {
            _ if game.due() == engine::Due::Choice => vec![Verb::Roll, Verb::Hold],
            Some(_) => vec![Verb::Roll],
            None => vec![Verb::Hold],
        })
    }

    fn story<'a>(&'a self, voice: Voice<'a>) -> Story<'a> {
        let are_all_people = self.fixed.seats.iter().all(Option::is_none);
        Story { rules: &self.fixed.rules, game: &self.game, voice, are_all_people }
    }
}

impl GameState for InProgress {
    fn copy(&self) -> Box<dyn GameState> {
        Box::new(self.clone())
    }

    fn deal(&mut self, dice: &mut Dice) {
        self.game = engine::State::new(&self.fixed.rules, dice, self.fixed.max_turns);
    }

    fn due(&self) -> Due {
        match self.game.due() {
            engine::Due::Over(outcome) => Due::Over(game_end(&self.fixed.rules, outcome)),
            engine::Due::Choice | engine::Due::Keep(..) if self.policy().is_none() => Due::Choice,
            _ => Due::Event,
        }
    }

    fn advance(&mut self, dice: &mut Dice) -> Result<()> {
        self.rolled_on = None;
        match (self.game.due(), self.policy()) {
            (engine::Due::Choice, Some(policy)) => {
                let choice = policy.choice(&self.game.turn())?;
                let is_forced = self.game.turn().is_reply() && !self.reaches_the_goal();
                let rolls = self.game.choose(choice, dice)? == Choice::Roll;
                self.rolled_on = (rolls && !is_forced).then(|| self.game.turn().total());
            }
            (engine::Due::Keep(_, options), Some(policy)) => {
                let pick = policy.pick(&self.game.turn(), options)?;
                self.game.keep(pick, dice)?;
            }
            _ => {}
        }
        self.last = Some(self.game.advance(dice)?);
        Ok(())
    }

    fn choose(&mut self, action: usize, dice: &mut Dice) -> Result<()> {
        match CHOICES.get(action) {
            Some(&choice) => self.game.choose(choice, dice).map(drop),
            None => self.game.keep(Pick::Option(action - CHOICES.len()), dice),
        }
    }

    fn allowed(&self) -> Vec<usize> {
        match self.game.due() {
            engine::Due::Choice => (0..CHOICES.len()).collect(),
            _ => (CHOICES.len()..).take(self.options().len()).collect(),
        }
    }

    fn scene(&self) -> Scene {
        let Self { fixed, game, .. } = self;
        let (rules, turn) = (&fixed.rules, game.turn());
        let faces = match self.last {
            Some(Event::Rolled { roll: Roll::Adds(face) | Roll::Bust(face), .. }) => vec![face],
            Some(Event::Thrown { .. } | Event::Scored { .. }) => game.last_throw().faces().to_vec(),
            _ => Vec::new(),
        };
        Scene {
            scores: game.scores().into_iter().map(i64::from).collect(),
            sides: (0..rules.players()).map(|place| side(game.seat(place))).collect(),
            mover: game.mover(),
            turn: game.turn_number(),
            dice: self.names_of(&faces),
            to_throw: game.dice_to_throw(),
            offers: if self.due() == Due::Choice { self.offers() } else { Vec::new() },
            winners: match game.due() {
                engine::Due::Over(Outcome { winner: Some(_), best_place, .. }) if rules.players() > 1 => {
                    vec![best_place.into()]
                }
                _ => Vec::new(),
            },
            passes_dice: false,
            board: Board::Race {
                start: rules.start(),
                goal: rules.goal(),
                total: turn.total(),
                dice: turn.dice(),
                strikes: rules.varies(Field::Strikes).then(|| turn.strikes()),
                is_reply: turn.is_reply(),
            },
        }
    }

    fn arrange(&mut self, position: &Position) -> Result<()> {
        let mover = position.read("mover", typed::whole)?.unwrap_or(0);
        let total = position.read("total", typed::whole)?.unwrap_or(0);
        let [dice, strikes] = ["dice", "strikes"].map(|key| position.read(key, typed::whole));
        self.game = self.game.at(&position.numbers("scores")?, mover, total, dice?, strikes?)?;
        self.last = None;
        Ok(())
    }

    fn correct(&mut self, correction: &Position) -> Result<()> {
        let seat = correction.read("seat", typed::whole)?.unwrap_or(0);
        self.game.correct(seat, correction.read("change", typed::whole)?.unwrap_or(0))
    }

    fn end_turn(&mut self, result: &Position) -> Result<()> {
        self.game.end_turn(result.read("held", typed::whole)?)
    }

    fn situation(&self) -> Box<dyn Situation> {
        Box::new(self.position())
    }
}

impl Observable for InProgress {
    fn actions(&self) -> Vec<String> {
        let keeps = (0..self.fixed.options).map(|place| format!("keep option {place}"));
        CHOICES.iter().map(Choice::to_string).chain(keeps).collect()
    }

    /// The turn, and then each option of the throw just made, which is all 0 where there is none.
    fn fields(&self) -> Vec<Observed> {
        let Fixed { rules, fields, options, .. } = &*self.fixed;
        let most = |part: fn(&Stage) -> u8| rules.stages().iter().map(part).max().unwrap_or(0).into();
        let lowest = if rules.steals() { 2 * rules.start() - rules.goal() } else { rules.start() };
        // Before a reply, or with dice to keep, there are choices past the goal.
        let bound = |bound: i32| {
            if rules.varies(Field::Reply) || *options > 0 {
                bound.saturating_add_unsigned(rules.greatest_likely_gain())
            } else {
                bound
            }
        };
        let observed = |field: &Field| {
            let (least, most) = match field {
                Field::Score | Field::Opponent => (lowest, bound(rules.goal())),
                Field::Total => (0, bound(rules.goal() - lowest)),
                Field::Dice => (0, most(|stage| stage.dice)),
                Field::Strikes => (0, most(|stage| stage.strikes)),
                _ => (0, 1),
            };
            Observed::new(field.name(), least, most)
        };
        let most_points = rules.most_points();
        let option = |place| {
            let kept = Observed::new(format!("option_{place}_kept"), 0, most(|stage| stage.dice));
            [Observed::new(format!("option_{place}_points"), 0, most_points as i32), kept]
        };
        fields.iter().map(observed).chain((0..*options).flat_map(option)).collect()
    }

    fn observation(&self) -> Vec<i32> {
        let Fixed { rules, fields, options, .. } = &*self.fixed;
        let moment = match self.game.due() {
            engine::Due::Over(Outcome { scores, .. }) => {
                let mut moment = Moment::of(&Turn::new(rules, rules.opening(), 0, 0));
                [moment.score, moment.opponent] = scores;
                moment
            }
            _ => Moment::of(&self.game.turn()),
        };
        let offered = self.options().iter().map(|option| [option.points as i32, option.kept.into()]);
        let offered = offered.chain(std::iter::repeat([0, 0])).take(*options).flatten();
        fields.iter().filter_map(|&field| moment.get(field)).chain(offered).collect()
    }

    fn obvious(&self) -> Option<usize> {
        let turn = self.game.turn();
        match self.reaches_the_goal() {
            _ if self.game.due() != engine::Due::Choice => None,
            true => (!turn.reply()).then_some(HOLD),
            false => turn.is_reply().then_some(ROLL),
        }
    }

    fn worst_end(&self) -> GameEnd {
        let Fixed { rules, max_turns, .. } = &*self.fixed;
        let opponent_score = (rules.players() > 1).then_some(rules.goal().into());
        let contest =
            Contest { finish: Finish::Lost, first: side(self.game.seat(0)), turns: Some(*max_turns), opponent_score };
        GameEnd { score: Some(rules.start().into()), contest: Some(contest) }
    }
}

impl Narrator for InProgress {
    fn choice(&self, action: usize) -> String {
        let kept = || self.position().name(&self.options()[action - CHOICES.len()]);
        CHOICES.get(action).map_or_else(kept, Choice::to_string)
    }

    fn prompt(&self) -> String {
        if !self.options().is_empty() {
            return "  Keep which dice?".into();
        }
        let goal = match self.reaches_the_goal() {
            true if self.game.turn().is_reply() && self.game.turn().reply() => "Holding now takes the lead. ",
            true if self.game.turn().reply() || self.fixed.rules.players() == 1 => "Holding now reaches the goal. ",
            true => "Holding now wins. ",
            false => "",
        };
        let turn = self.game.turn();
        let against =
            if self.fixed.rules.players() > 1 { format!(" against {}", turn.opponent()) } else { String::new() };
        format!("  On {}{against}. {goal}Roll or hold? [r/h]", turn.score())
    }

    fn understand(&self, typed: &str) -> Result<usize, String> {
        match (self.options(), typed) {
            ([], "0" | "r" | "roll") => Ok(ROLL),
            ([], "1" | "h" | "hold") => Ok(HOLD),
            ([], _) => Err("  Type r or 0 to roll, h or 1 to hold, ? for advice or q to leave.".into()),
            ([most, ..], _) => {
                let at = self.position();
                let most = at.name(most);
                let retry =
                    |why| format!("  Not allowed: {why}. Type dice such as {most}, ? for advice or q to leave.");
                at.option(typed).map(|place| CHOICES.len() + place).map_err(retry)
            }
        }
    }

    fn sentence(&self, voice: Voice) -> Option<String> {
        self.story(voice).sentence(self.last?)
    }

    fn transcript(&self, voice: Voice) -> String {
        self.last.map(|event| self.story(voice).transcript(event)).unwrap_or_default()
    }

    fn records(&self) -> Vec<Record> {
        self.last.map(|event| story::records(&self.game, self.rolled_on, event)).unwrap_or_default()
    }

    fn ending(&self, voice: Voice) -> String {
        let engine::Due::Over(outcome) = self.game.due() else { return String::new() };
        self.story(voice).ending(&outcome)
    }
}
