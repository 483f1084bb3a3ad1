//! A roll-or-hold game in progress, for a person, a learner or a replay.

use std::sync::Arc;

use super::advice::Standpoint;
use super::story::{self, Story};
use super::{Choice, Event, Keep, Moment, Outcome, Pick, Policy, Roll, Rules, Stage, Throw, Turn};
use crate::family::{Cast, Question, Record, State};
use crate::study::{Arrangement, Board, Due, Observed, Offer, Played, Scene, Verb};
use crate::{Dice, Field, Result};

/// The first actions. Those that keep dice come after them.
const CHOICES: [Choice; 2] = [Choice::Roll, Choice::Hold];
const HOLD: usize = 1;

#[derive(Clone)]
pub struct Bout {
    fixed: Arc<Fixed>,
    game: super::State,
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

pub fn played(rules: &Rules, outcome: Outcome) -> Played {
    if rules.players() == 1 { Played::Solitaire(outcome) } else { Played::Jeopardy(outcome) }
}

impl Bout {
    pub fn new(rules: &Rules, seats: [Option<Policy>; 2], max_turns: u32) -> Self {
        let fixed =
            Fixed { rules: *rules, seats, max_turns, fields: rules.fields().collect(), options: rules.most_options() };
        let game = super::State::new(rules, &mut Dice::new(0, 0), max_turns);
        Self { fixed: fixed.into(), game, last: None, rolled_on: None }
    }

    fn policy(&self) -> Option<&Policy> {
        self.fixed.seats[self.game.seat(self.game.mover()) as usize].as_ref()
    }

    /// Those among which dice to keep are being chosen.
    fn options(&self) -> &'static [Keep] {
        if let super::Due::Keep(_, options) = self.game.due() { options } else { &[] }
    }

    fn standpoint(&self) -> Standpoint {
        Standpoint::of(&self.game.turn(), (!self.options().is_empty()).then(|| self.game.last_throw()))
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
            return vec![Offer::new(Verb::Roll, self.choice(0)), hold];
        }
        let offer = |(kept, place): (Throw, usize)| {
            let pieces = self.names_of(kept.faces());
            let words = pieces.join(" ").to_lowercase();
            let points = Some(self.options()[place].points);
            Offer { verb: Verb::Keep, words, choice: self.choice(CHOICES.len() + place), pieces, points }
        };
        self.fixed.rules.ways_to_keep(self.game.last_throw(), self.options()).into_iter().map(offer).collect()
    }

    fn story(&self, cast: Cast) -> Story<'_> {
        Story { rules: &self.fixed.rules, game: &self.game, cast }
    }
}

impl State for Bout {
    fn copy(&self) -> Box<dyn State> {
        Box::new(self.clone())
    }

    fn deal(&mut self, dice: &mut Dice) {
        self.game = super::State::new(&self.fixed.rules, dice, self.fixed.max_turns);
    }

    fn due(&self) -> Due {
        match self.game.due() {
            super::Due::Over(outcome) => Due::Over(played(&self.fixed.rules, outcome)),
            super::Due::Choice | super::Due::Keep(..) if self.policy().is_none() => Due::Choice,
            _ => Due::Event,
        }
    }

    fn advance(&mut self, dice: &mut Dice) -> Result<()> {
        self.rolled_on = None;
        match (self.game.due(), self.policy()) {
            (super::Due::Choice, Some(policy)) => {
                let choice = policy.choice(&self.game.turn())?;
                self.rolled_on = (self.game.choose(choice, dice)? == Choice::Roll).then(|| self.game.turn().total());
            }
            (super::Due::Keep(_, options), Some(policy)) => {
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

    fn actions(&self) -> Vec<String> {
        let keeps = (0..self.fixed.options).map(|place| format!("keep option {place}"));
        CHOICES.iter().map(Choice::to_string).chain(keeps).collect()
    }

    fn allowed(&self) -> Vec<usize> {
        match self.game.due() {
            super::Due::Choice => (0..CHOICES.len()).collect(),
            _ => (CHOICES.len()..).take(self.options().len()).collect(),
        }
    }

    fn obvious(&self) -> Option<usize> {
        (self.game.due() == super::Due::Choice && self.reaches_the_goal() && !self.game.turn().reply()).then_some(HOLD)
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
            super::Due::Over(Outcome { scores, .. }) => {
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
            people: (0..rules.players()).map(|place| fixed.seats[game.seat(place) as usize].is_none()).collect(),
            mover: game.mover(),
            turn: game.turn_number(),
            dice: self.names_of(&faces),
            to_throw: game.dice_to_throw(),
            offers: if self.due() == Due::Choice { self.offers() } else { Vec::new() },
            winner: match game.due() {
                super::Due::Over(outcome) => outcome.winner.map(|_| outcome.best_place.into()),
                _ => None,
            },
            board: Board::Race {
                start: rules.start(),
                goal: rules.goal(),
                total: turn.total(),
                dice: turn.dice(),
                strikes: rules.varies(Field::Strikes).then(|| turn.strikes()),
                is_reply: turn.is_reply(),
            },
            events: self.records(),
        }
    }

    fn arrange(&mut self, position: &Arrangement) -> Result<()> {
        let Arrangement { ref scores, mover, total, dice, strikes, .. } = *position;
        self.game = self.game.at(scores, mover, total, dice, strikes)?;
        self.last = None;
        Ok(())
    }

    fn question(&self) -> Box<dyn Question> {
        Box::new(self.standpoint())
    }

    fn choice(&self, action: usize) -> String {
        let kept = || self.standpoint().name(&self.options()[action - CHOICES.len()]);
        CHOICES.get(action).map_or_else(kept, Choice::to_string)
    }

    fn prompt(&self) -> String {
        if !self.options().is_empty() {
            return "  Keep which dice?".into();
        }
        let goal = match self.reaches_the_goal() {
            true if self.game.turn().reply() || self.fixed.rules.players() == 1 => "Holding now reaches the goal. ",
            true => "Holding now wins. ",
            false => "",
        };
        format!("  {goal}Roll or hold? [r/h]")
    }

    fn understand(&self, typed: &str) -> Result<usize, String> {
        match (self.options(), typed) {
            ([], "0" | "r" | "roll") => Ok(0),
            ([], "1" | "h" | "hold") => Ok(HOLD),
            ([], _) => Err("  Type r or 0 to roll, h or 1 to hold, ? for advice or q to leave.".into()),
            ([most, ..], _) => {
                let at = self.standpoint();
                let most = at.name(most);
                let retry =
                    |why| format!("  Not allowed: {why}. Type dice such as {most}, ? for advice or q to leave.");
                at.option(typed).map(|place| CHOICES.len() + place).map_err(retry)
            }
        }
    }

    fn names(&self, cast: Cast) -> Vec<String> {
        self.story(cast).names()
    }

    fn mover(&self) -> usize {
        self.game.mover()
    }

    fn told(&self, cast: Cast) -> String {
        self.last.map(|event| self.story(cast).tell(event)).unwrap_or_default()
    }

    fn records(&self) -> Vec<Record> {
        self.last.map(|event| story::records(&self.game, self.rolled_on, event)).unwrap_or_default()
    }

    fn ending(&self, cast: Cast) -> String {
        let super::Due::Over(outcome) = self.game.due() else { return String::new() };
        self.story(cast).ending(&outcome)
    }
}
