//! A moment of a jeopardy turn at which someone must choose, and what each choice there is worth.

use std::fmt;
use std::sync::Arc;

use sim_engine::Field;
use sim_engine::jeopardy::{Care, Crowd, Effect, Ending, Keep, Moment, Position, Rater, Rules, Solution, Throw, Turn};

use super::ratings::Ratings;
use crate::family::{Assumption, BestPlay, Situation, Solver, downcast};
use crate::model::{Depth, Rating};
use crate::words::{counted, dice_count, listed, printable};
use crate::{Aim, Cell, Error, Key, Result, Watcher, message};

#[derive(Clone, Debug)]
pub struct TurnPosition {
    pub rules: Rules,
    pub moment: Moment,
    /// The dice just thrown, where the choice is which to keep.
    pub throw: Option<Throw>,
    /// The other moments that its description fits.
    pub(super) others: Vec<Moment>,
    /// It is needed only at a table of three or more.
    pub(super) seating: Option<Seating>,
}

/// Every player's score.
#[derive(Clone, Debug)]
pub struct Seating {
    /// In the order of play.
    pub scores: Vec<i32>,
    pub mover: usize,
    /// Each key that was left out, with what was taken for it.
    pub assumed: Vec<(&'static str, String)>,
}

impl TurnPosition {
    pub fn of(turn: &Turn, seating: Option<Seating>, throw: Option<Throw>) -> Self {
        Self { rules: turn.rules().clone(), moment: Moment::of(turn), throw, others: Vec::new(), seating }
    }

    fn turn(&self) -> Result<Turn<'_>> {
        let Moment { score, opponent, total, dice, strikes, reply, .. } = self.moment;
        let turn = match &self.seating {
            Some(Seating { scores, mover, .. }) => Turn::at_table(&self.rules, scores, *mover, total)?,
            None => Turn::new(&self.rules, Position { score, opponent }, total, 1).last_of_round(reply == Some(false)),
        };
        turn.with_stage(dice, strikes)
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
    pub(super) fn after(mut self, option: &Keep) -> Self {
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
    fn solve(&self, aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        if self.seating.is_some() {
            return self.rules.solve(aim, watcher);
        }
        self.rules.check_perfect()?;
        Ok(Arc::new(Solution::optimal_from(&self.rules, self.turn()?.position(), watcher)?))
    }

    fn rate(
        &self,
        best: &dyn Fn() -> Result<Arc<dyn BestPlay>>,
        depth: Depth,
        watcher: &dyn Watcher,
    ) -> Result<Rating> {
        let turn = self.turn()?;
        let options = self.options()?;
        if self.throw.is_some() && options.is_empty() {
            return Ok(Rating::default());
        }
        let best = best()?;
        let rate = |rater: Rater, games| Ratings { position: self, rater, games, depth }.all(options);
        match &self.seating {
            Some(Seating { scores, mover, .. }) => {
                let care = if depth == Depth::Costs { Care::Rough } else { Care::Full };
                downcast::<Crowd>(&*best).with_rater((scores, *mover), &turn, care, watcher, rate)
            }
            None => downcast::<Solution>(&*best).with_rater(&turn, |rater| rate(rater, None)),
        }
    }

    fn is_in_the_last_round(&self) -> bool {
        self.seating.is_some() && self.moment.opponent >= self.rules.goal()
    }

    fn dead_end(&self) -> String {
        "Nothing scores, so the turn busts.".into()
    }

    fn assumptions(&self) -> Vec<Assumption> {
        let of_seating = |(key, assumed): &(&'static str, String)| Assumption {
            missing: message!(Key::Option(key)),
            assumed: assumed.clone(),
            others: Vec::new(),
        };
        self.seating.iter().flat_map(|seating| &seating.assumed).map(of_seating).chain(self.of_the_turn()).collect()
    }
}

impl TurnPosition {
    /// What its description left open of the turn.
    fn of_the_turn(&self) -> Option<Assumption> {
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
        let against = match &self.seating {
            Some(Seating { scores, mover, .. }) => {
                let others = scores.iter().cycle().skip(mover + 1).take(scores.len() - 1);
                format!(" against {}", listed(others.map(i32::to_string)))
            }
            None if self.rules.players() > 1 => format!(" against {opponent}"),
            None => String::new(),
        };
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
