//! A user's program as a strategy, in any language.

use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::strategy::richest;
use super::{BoxOption, Rules, Strategy, Turn};
use crate::guest::{
    Argument, Class, Code, Datum, Function, Guest, Interface, Question, Returned, Returns, until_failure,
};
use crate::{Answer, Result, ScriptOptions};

const KEEP: Function = Function { name: "keep", parameters: &["turn"], returns: Returns::Dice, is_optional: false };
const BOX: Function =
    Function { name: "box", parameters: &["turn", "options"], returns: Returns::Name, is_optional: true };

const FIELDS: [&str; 6] = ["dice", "rolls_left", "open", "upper", "score", "earns_joker_points"];
const TURN: Class = Class { name: "ScorecardTurn", fields: &FIELDS };
const OPTION: Class = Class { name: "BoxOption", fields: &["name", "points"] };

/// One question in this many is put a second time.
const CHECKED: usize = 32;

/// A program with `keep(turn)`, and perhaps `box(turn, options)`.
pub struct GuestStrategy(Arc<dyn Guest>);

impl GuestStrategy {
    /// The main function, and the optional one.
    pub const FUNCTIONS: [&Function; 2] = [&KEEP, &BOX];

    /// Plays by a program that is running already.
    pub fn new(guest: Arc<dyn Guest>) -> Self {
        Self(guest)
    }

    /// Runs a program's top level.
    pub fn start(rules: &Rules, code: Code, options: &ScriptOptions) -> Result<Self> {
        let interface = Interface {
            main: &KEEP,
            optional: Some(&BOX),
            classes: &[&TURN, &OPTION],
            samples: Vec::new(),
            answers_a_game: rules.boxes() as u64 * u64::from(rules.rolls() - 1).max(1),
        };
        code.start(&interface, options).map(Self)
    }

    /// The program.
    pub fn guest(&self) -> &Arc<dyn Guest> {
        &self.0
    }

    /// One turn of each kind that `keep` can tell apart, and the place among those of every turn.
    fn tell_apart<'a>(&self, turns: &'a [Turn]) -> (Vec<&'a Turn>, Vec<usize>) {
        let Some(read) = self.0.fields_read(&KEEP) else { return (turns.iter().collect(), (0..turns.len()).collect()) };
        let [dice, rolls_left, open, upper, score, earns] = FIELDS.map(|field| read.iter().any(|it| it == field));
        let mut distinct = Vec::new();
        let mut known = FxHashMap::default();
        let place = |turn: &'a Turn| {
            let of_the_turn = (dice.then_some(&turn.dice), rolls_left.then_some(turn.rolls_left));
            let of_the_card = (open.then_some(&turn.open), upper.then_some(turn.upper), score.then_some(turn.score));
            *known.entry((of_the_turn, of_the_card, earns && turn.earns_joker_points)).or_insert_with(|| {
                distinct.push(turn);
                distinct.len() - 1
            })
        };
        let places = turns.iter().map(place).collect();
        (distinct, places)
    }

    /// Asks some questions again, out of order, to catch random numbers and memory.
    fn ask(&self, function: &Function, questions: &[Question]) -> impl Iterator<Item = Answer<Returned>> + use<> {
        let mut answers = self.0.ask_each(function, questions);
        if answers.len() == questions.len() && questions.len() > 1 {
            let places = (0..questions.len()).step_by(CHECKED).rev();
            let again: Vec<Question> = places.clone().map(|place| questions[place].clone()).collect();
            for (place, second) in places.zip(self.0.ask_each(function, &again)) {
                match (&answers[place], second) {
                    (Ok(first), Ok(second)) if *first != second => answers[place] = Err(two_ways(function).into()),
                    (Ok(_), Err(failure)) => answers[place] = Err(failure),
                    _ => {}
                }
            }
        }
        answers.into_iter()
    }
}

impl Strategy for GuestStrategy {
    fn keep(&self, turn: &Turn) -> Answer<Vec<u8>> {
        self.keep_in_each(std::slice::from_ref(turn)).remove(0)
    }

    fn choose_box(&self, turn: &Turn, options: &[BoxOption]) -> Answer<String> {
        self.choose_box_in_each(&[(turn.clone(), options.to_vec())]).remove(0)
    }

    fn time_per_answer(&self) -> Duration {
        self.0.time_per_answer()
    }

    fn keep_in_each(&self, turns: &[Turn]) -> Vec<Answer<Vec<u8>>> {
        let (distinct, places) = self.tell_apart(turns);
        let questions: Vec<Question> =
            distinct.into_iter().map(|it| Question { position: record(it), choices: None }).collect();
        let face = |number: i64| u8::try_from(number).map_err(|_| format!("`keep` kept {number}, which is no face"));
        let faces = |answer: Answer<Returned>| match answer? {
            Returned::Numbers(numbers) => Ok(numbers.into_iter().map(face).collect::<Result<_, _>>()?),
            other => Err(other.misfit(&KEEP)),
        };
        let mut answers: Vec<Answer<Vec<u8>>> = self.ask(&KEEP, &questions).map(faces).collect();
        let answer = |place: usize| match answers.get_mut(place)? {
            Ok(kept) => Some(Ok(kept.clone())),
            failure => Some(std::mem::replace(failure, Ok(Vec::new()))),
        };
        until_failure(places.into_iter().map_while(answer))
    }

    fn choose_box_in_each(&self, turns: &[(Turn, Vec<BoxOption>)]) -> Vec<Answer<String>> {
        if !self.0.has_optional() {
            return turns.iter().map(|(_, options)| Ok(richest(options))).collect();
        }
        let question = |(turn, options): &(Turn, Vec<BoxOption>)| {
            let options = options.iter().map(|it| vec![Datum::Name(it.name), Datum::Number(it.points)]);
            Question { position: record(turn), choices: Some(Argument::Records(&OPTION, options.collect())) }
        };
        let name = |answer: Answer<Returned>| match answer? {
            Returned::Name(name) => Ok(name),
            other => Err(other.misfit(&BOX)),
        };
        self.ask(&BOX, &turns.iter().map(question).collect::<Vec<_>>()).map(name).collect()
    }
}

fn record(turn: &Turn) -> Argument {
    let values = vec![
        Datum::Numbers(turn.dice.clone()),
        Datum::Number(turn.rolls_left.into()),
        Datum::Names(turn.open.clone()),
        Datum::Number(turn.upper),
        Datum::Number(turn.score),
        Datum::Truth(turn.earns_joker_points),
    ];
    Argument::Record(&TURN, values)
}

fn two_ways(Function { name, .. }: &Function) -> String {
    format!(
        "`{name}` answered in two ways, so it uses random numbers or keeps state. It must decide from its arguments alone"
    )
}
