//! A user's program as a strategy, in any language.

use std::sync::Arc;

use super::Strategy;
use crate::guest::{Argument, Code, Field, FieldSet, Function, Guesses, Guest, Interface, Question, Returned, Returns};
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::rules::{Keep, Rules};
use crate::{Answer, Chance, Result, ScriptOptions, TurnView};

const HOLD: Function = Function { name: "hold", parameters: &["turn"], returns: Returns::Chance, is_optional: false };
const KEEP: Function =
    Function { name: "keep", parameters: &["turn", "options"], returns: Returns::Option, is_optional: true };

/// The most totals in a row of guesses, and how many of them may lie past the goal.
const LONGEST_ROW: u32 = 256;
const PAST_THE_GOAL: u32 = 6;
/// How many leads to beat are guessed at once, in a reply.
const LEADS: i32 = 128;

/// A program with `hold(turn)`, and perhaps `keep(turn, options)`.
pub struct GuestStrategy {
    guest: Arc<dyn Guest>,
    past_goal: PastGoal,
}

impl GuestStrategy {
    /// The main function, and the optional one.
    pub const FUNCTIONS: [&Function; 2] = [&HOLD, &KEEP];

    /// Plays by a program that is running already. Unless it plays `as_written`, it holds on a winning total.
    pub fn new(guest: Arc<dyn Guest>, as_written: bool) -> Self {
        Self { guest, past_goal: if as_written { PastGoal::Asked } else { PastGoal::Holds } }
    }

    /// Runs a program's top level.
    pub fn start(rules: &Rules, code: Code, options: &ScriptOptions) -> Result<Self> {
        let interface = Interface {
            main: &HOLD,
            optional: rules.has_options().then_some(&KEEP),
            classes: &[],
            samples: samples(rules),
            answers_a_game: 0,
        };
        Ok(Self::new(code.start(&interface, options)?, options.as_written))
    }

    /// The program.
    pub fn guest(&self) -> &Arc<dyn Guest> {
        &self.guest
    }

    #[inline]
    fn ask(&self, function: &Function, turn: &Turn, options: &[Keep]) -> Answer<Returned> {
        let guess = |read| guesses(turn, options, read);
        let (answer, read) = self.guest.ask(function, question(turn.view(), options), &guess);
        // A failure counts as having read the score too, so that it is reported where play first leads to it.
        turn.note(if answer.is_ok() { read } else { read.with(Field::Score) });
        answer
    }
}

impl Strategy for GuestStrategy {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        match self.ask(&HOLD, turn, &[])? {
            Returned::Truth(holds) => Ok(Choice::hold_if(holds)),
            Returned::Chance(chance) => Ok(Choice::HoldWith(Chance::new(chance)?)),
            other => Err(other.misfit(&HOLD)),
        }
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        if !self.guest.has_optional() || options.is_empty() {
            return Ok(Pick::FIRST);
        }
        match self.ask(&KEEP, turn, options)? {
            Returned::Place(place) => Ok(Pick::Option(place)),
            other => Err(other.misfit(&KEEP)),
        }
    }

    fn past_goal(&self) -> PastGoal {
        self.past_goal
    }

    fn most_questions(&self) -> u64 {
        self.guest.most_questions()
    }
}

/// There are no options in the question whether to hold.
#[inline]
fn question(turn: TurnView, options: &[Keep]) -> Question {
    let fields = |option: &Keep| [option.points, option.kept.into(), option.dice.into()];
    let choices = (!options.is_empty()).then(|| Argument::Options(options.iter().map(fields).collect()));
    Question { position: Argument::Turn(turn), choices }
}

/// The game's first turn, with a total that anyone rolls on, and with one that anyone holds.
fn samples(rules: &Rules) -> Vec<Question> {
    let high = rules.need(rules.opening()).saturating_sub(rules.unit()).max(rules.unit().saturating_mul(60));
    let turn = |total, rolls| question(Turn::new(rules, rules.opening(), total, rolls).view(), &[]);
    vec![turn(rules.unit(), 1), turn(high, 20)]
}

/// The other throws of the same dice, or else the same turn against every other score.
fn guesses(turn: &Turn, options: &[Keep], read: FieldSet) -> Guesses {
    let rules = turn.rules();
    let view = turn.view();
    let questions: Vec<Question> = if !options.is_empty() {
        turn.standing().forks().iter().map(|fork| question(view, &fork.options)).collect()
    } else if rules.grid.is_replying(turn.spot()) {
        // Against each higher lead, it is first asked at a total that much higher.
        let higher = |step| {
            let raised =
                |view: TurnView, field| view.with(field, view.get(field).saturating_add(step * rules.unit() as i32));
            question(raised(raised(view, Field::Opponent), Field::Total), &[])
        };
        (0..if read.contains(Field::Opponent) { LEADS } else { 0 }).map(higher).collect()
    } else if read.contains(Field::Opponent) && rules.varies(Field::Opponent) && !rules.steals() {
        let scores = (rules.start()..rules.goal()).step_by(rules.unit() as usize);
        scores.map(|opponent| question(view.with(Field::Opponent, opponent), &[])).collect()
    } else {
        Vec::new()
    };
    let scores = if read.contains(Field::Score) { rules.grid.span as usize } else { 1 };
    let rows_in_all = questions.len().max(1) * scores;
    Guesses { questions, row_length: row_length(turn, read), step: rules.unit(), rows_in_all }
}

/// How many totals, from the turn's own, a turn like it may reach.
fn row_length(turn: &Turn, read: FieldSet) -> u32 {
    let rules = turn.rules();
    let need = rules.grid.need(turn.spot()) + PAST_THE_GOAL;
    let highest =
        if read.contains(Field::Rolls) { turn.rolls.saturating_mul(rules.stages.widest) + 1 } else { u32::MAX };
    let end = if turn.units() < need { need } else { 2 * turn.units() };
    end.min(highest).saturating_sub(turn.units()).clamp(1, LONGEST_ROW)
}
