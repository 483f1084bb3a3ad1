//! A moment of a jeopardy turn at which someone must choose, and what each choice there is worth.

use std::fmt;
use std::sync::Arc;

use sim_engine::Field;
use sim_engine::jeopardy::{Effect, Ending, Keep, KeepOutlook, Moment, Position, Rules, Solution, Throw, Turn};

use crate::family::{Assumption, BestPlay, Form, PositionKey, Situation, downcast};
use crate::model::{self, Rated, Rating};
use crate::words::{counted, dice_count, printable};
use crate::{Aim, Cell, Error, Key, Result, Watcher, message, typed};

pub const KEYS: &[PositionKey] = &[
    PositionKey { key: "dice", form: Form::One("N"), help: "How many dice the next throw has" },
    PositionKey { key: "score", form: Form::One("N"), help: "Your score, without the turn total [default: the start]" },
    PositionKey {
        key: "opponent_score",
        form: Form::One("N"),
        help: "The other player's score; in dirty-dice it follows from yours",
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

#[derive(Clone, Debug)]
pub struct TurnPosition {
    pub rules: Rules,
    pub moment: Moment,
    /// The dice just thrown, where the choice is which to keep.
    pub throw: Option<Throw>,
    /// The other moments that its description fits.
    others: Vec<Moment>,
}

impl TurnPosition {
    pub fn of(turn: &Turn, throw: Option<Throw>) -> Self {
        Self { rules: turn.rules().clone(), moment: Moment::of(turn), throw, others: Vec::new() }
    }

    pub fn read(rules: &Rules, given: &model::Position, game: &str) -> Result<Self> {
        let position = scores(rules, given, game)?;
        let total = given.read("total", typed::within(0..=1_000_000))?.unwrap_or(0);
        rules.check_position(position, total)?;
        let (dice, throw) = thrown(rules, given, game)?;
        let reply = given.read("reply", typed::truth)?;
        let turn = Turn::new(rules, position, total, 1).last_of_round(reply == Some(false));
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
        let at = Self { others: others(&turn, dice, strikes, reply), ..Self::of(&turn, throw) };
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

    fn turn(&self) -> Result<Turn<'_>> {
        let Moment { score, opponent, total, dice, strikes, reply, .. } = self.moment;
        let turn = Turn::new(&self.rules, Position { score, opponent }, total, 1);
        turn.last_of_round(reply == Some(false)).with_stage(dice, strikes)
    }

    /// The ways to score the throw: none if it busts, or if there is no throw.
    pub fn options(&self) -> Result<&[Keep]> {
        match self.throw.map(|throw| self.turn()?.effect(throw)).transpose()? {
            Some(Effect::Scores(options)) => Ok(options),
            _ => Ok(&[]),
        }
    }

    /// The place among the options of keeping the dice that a person has typed.
    pub fn option(&self, typed: &str) -> Result<usize> {
        let kept = self.rules.throw(&typed_faces(&self.rules, typed)?)?;
        self.rules.option_of(self.throw.unwrap_or_default(), self.options()?, kept)
    }

    /// Where the turn stands once an option is taken.
    fn after(mut self, option: &Keep) -> Self {
        for moment in self.others.iter_mut().chain([&mut self.moment]) {
            moment.total += option.points;
            moment.dice = moment.dice.and(Some(option.dice));
        }
        Self { throw: None, ..self }
    }

    /// An option as people say it: `1 1 5`.
    pub fn name(&self, option: &Keep) -> String {
        let dice = self.throw.and_then(|throw| self.rules.dice_of(throw, option)).unwrap_or_default();
        let mut faces = dice.faces().to_vec();
        faces.sort_unstable();
        spoken(&self.rules, &faces)
    }
}

impl Situation for TurnPosition {
    fn solve(&self, _aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        self.rules.check_perfect()?;
        Ok(Arc::new(Solution::optimal_from(&self.rules, self.turn()?.position(), watcher)?))
    }

    fn rate(&self, best: &dyn Fn() -> Result<Arc<dyn BestPlay>>, _watcher: &dyn Watcher) -> Result<Rating> {
        let turn = self.turn()?;
        let options = self.options()?;
        if self.throw.is_some() && options.is_empty() {
            return Ok(Rating::default());
        }
        let best = best()?;
        let solution: &Solution = downcast(&*best);
        let rated = |choice, value, cost| Rated::new(choice, [(solution.measure(), value)].into(), cost);
        if self.throw.is_some() {
            let rate = |KeepOutlook { option, then, value, cost, .. }| Rated {
                label: format!("keep {} for {}, then {then}", self.name(&option), option.points),
                points: Some(option.points),
                then: Some(then.to_string()),
                ..rated(self.name(&option), value, cost)
            };
            return Ok(solution.advise_keep(&turn, options)?.into_iter().map(rate).collect());
        }
        let outlooks = solution.advise_turn(&turn)?;
        Ok(outlooks.iter().map(|it| rated(it.choice.to_string(), it.value, it.cost)).collect())
    }

    fn dead_end(&self) -> String {
        "Nothing scores, so the turn busts.".into()
    }

    fn assumption(&self) -> Option<Assumption> {
        let differs = |field: &Field| self.others.iter().any(|other| other.get(*field) != self.moment.get(*field));
        let open: Vec<Field> = [Field::Dice, Field::Strikes, Field::Reply].into_iter().filter(differs).collect();
        let keys = open.iter().map(|field| message!(Key::Option(field.name())));
        let words =
            |moment: Moment| open.iter().filter_map(|&field| in_words(moment, field)).collect::<Vec<_>>().join(" and ");
        let other = |&moment: &Moment| (words(moment), Box::new(Self { moment, ..self.clone() }) as Box<dyn Situation>);
        Some(Assumption {
            missing: keys.reduce(|all, key| message!(all, " and ", key))?,
            assumed: words(self.moment),
            others: self.others.iter().map(other).collect(),
        })
    }
}

impl fmt::Display for TurnPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Moment { score, opponent, total, .. } = self.moment;
        let against = if self.rules.players() > 1 { format!(" against {opponent}") } else { String::new() };
        let thrown = self.throw.map(|throw| format!("a throw of {}", spoken(&self.rules, throw.faces())));
        let words = |field| in_words(self.moment, field);
        let reply = words(Field::Reply).filter(|_| self.rules.ending() == Ending::EqualTurns);
        let more = [words(Field::Strikes), thrown.or(words(Field::Dice)), reply];
        write!(f, "On {score}{against}, with a turn total of {total}")?;
        more.into_iter().flatten().try_for_each(|part| write!(f, ", {part}"))
    }
}

fn in_words(moment: Moment, field: Field) -> Option<String> {
    let value = moment.get(field)?;
    Some(match field {
        Field::Dice => format!("{} to throw", dice_count(value as u8)),
        Field::Strikes => counted(value as u64, "strike"),
        _ => if value == 0 { "no reply to come" } else { "a reply to come" }.into(),
    })
}

/// The other moments that a game can come to, with the turn's scores and total and whatever else is given.
fn others(turn: &Turn, dice: Option<u8>, strikes: Option<u8>, reply: Option<bool>) -> Vec<Moment> {
    let fits = |stage: &(u8, u8)| dice.is_none_or(|it| it == stage.0) && strikes.is_none_or(|it| it == stage.1);
    let stages = turn.rules().stages_at(turn.total()).into_iter().filter(fits).chain([(turn.dice(), turn.strikes())]);
    let mut moments = Vec::new();
    for (dice, strikes) in stages {
        let at_stage = Turn::new(turn.rules(), turn.position(), turn.total(), 1).with_stage(Some(dice), Some(strikes));
        let Ok(at_stage) = at_stage else { continue };
        let turns = [false, true].map(|is_last| at_stage.clone().last_of_round(is_last));
        moments.extend(turns.iter().filter(|it| reply.is_none_or(|reply| reply == it.reply())).map(Moment::of));
    }
    moments.dedup();
    moments.retain(|moment| *moment != Moment::of(turn));
    moments
}

fn scores(rules: &Rules, given: &model::Position, game: &str) -> Result<Position> {
    let the_rest = |score: i32| (2 * rules.start()).saturating_sub(score);
    Ok(match (given.read("score", typed::whole)?, given.read("opponent_score", typed::whole)?) {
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

/// A cell for each of its game's [`Rules::fields`].
pub fn cells(moment: Moment) -> impl Iterator<Item = Cell> {
    Field::ALL.into_iter().filter_map(move |field| Some(field.cell(moment.get(field)?)))
}

/// Reads faces by their names: `1 1 5`, `1,1,5` or `brain shot`, and `115` where every name is one letter.
pub fn typed_faces(rules: &Rules, typed: &str) -> Result<Vec<u8>> {
    let is_terse = (1..=u8::MAX).all(|face| rules.face_name(face).chars().count() <= 1);
    let words = typed.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | '+'));
    let names = |word: &str| match is_terse && word.chars().all(|letter| letter.is_ascii_digit()) {
        true => word.chars().map(String::from).collect(),
        false => vec![printable(word)],
    };
    let names: Vec<String> = words.filter(|word| !word.is_empty()).flat_map(names).collect();
    if names.is_empty() {
        return Err(Error::setting(format!("name the faces of the dice, such as {}", spoken(rules, &[1, 1]))));
    }
    names.iter().map(|name| rules.face(name)).collect()
}

/// The names of faces, with spaces between them.
pub fn spoken(rules: &Rules, faces: &[u8]) -> String {
    printable(&faces.iter().map(|&face| rules.face_name(face)).collect::<Vec<_>>().join(" "))
}
