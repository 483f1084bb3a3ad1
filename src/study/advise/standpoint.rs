//! A moment of a jeopardy turn at which someone must choose, and what each choice there is worth.

use super::{Detail, Rated};
use crate::jeopardy::{Effect, Ending, Keep, KeepOutlook, Position, Rules, Solution, Throw, Turn};
use crate::words::printable;
use crate::{Error, Figures, Result};

#[derive(Clone, Copy, Debug)]
pub struct Standpoint {
    pub rules: Rules,
    pub position: Position,
    pub total: u32,
    pub dice: u8,
    pub strikes: u8,
    pub reply: bool,
    /// The dice just thrown, where the choice is which to keep.
    pub throw: Option<Throw>,
}

impl Standpoint {
    pub fn of(turn: &Turn, throw: Option<Throw>) -> Self {
        let (position, total, dice, strikes) = (turn.position(), turn.total(), turn.dice(), turn.strikes());
        Self { rules: *turn.rules(), position, total, dice, strikes, reply: turn.reply(), throw }
    }

    fn turn(&self) -> Result<Turn<'_>> {
        let turn = Turn::new(&self.rules, self.position, self.total, 1).last_of_round(!self.reply);
        turn.with_stage(Some(self.dice), Some(self.strikes))
    }

    /// The ways to score the throw: none if it busts, or if there is no throw.
    pub fn options(&self) -> Result<&'static [Keep]> {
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
    pub fn after(self, option: &Keep) -> Self {
        Self { total: self.total + option.points, dice: option.dice, throw: None, ..self }
    }

    /// An option as people say it: `1 1 5`.
    pub fn name(&self, option: &Keep) -> String {
        let dice = self.throw.and_then(|throw| self.rules.dice_of(throw, option)).unwrap_or_default();
        let mut faces = dice.faces().to_vec();
        faces.sort_unstable();
        spoken(&self.rules, &faces)
    }

    /// The choices, with the best first.
    pub fn rate(&self, solution: &Solution) -> Result<Vec<Rated>> {
        let (turn, measure) = (self.turn()?, solution.measure());
        let rated = |choice, value, cost, detail| {
            let mut figures = Figures::new();
            figures.insert(measure, value);
            Rated { choice, figures, cost, detail }
        };
        if self.throw.is_some() {
            let options = self.options()?;
            let outlooks = if options.is_empty() { Vec::new() } else { solution.advise_keep(&turn, options)? };
            let rate = |it: &KeepOutlook| {
                let detail = Detail::Keep { points: it.option.points, then: it.then };
                rated(self.name(&it.option), it.value, it.cost, detail)
            };
            return Ok(outlooks.iter().map(rate).collect());
        }
        // Advice for Pig and Dirty Dice has always rated passing the turn too.
        let is_plain = self.rules.is_simple() && self.rules.ending() == Ending::FirstToGoal;
        let outlooks = match self.total == 0 && is_plain && self.rules.least_hold(self.position) == 1 {
            true => solution.advise(self.position, 0)?.into(),
            false => solution.advise_turn(&turn)?,
        };
        Ok(outlooks.iter().map(|it| rated(it.choice.to_string(), it.value, it.cost, Detail::None)).collect())
    }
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
        return Err(Error::Setting(format!("name the faces of the dice, such as {}", spoken(rules, &[1, 1]))));
    }
    names.iter().map(|name| rules.face(name)).collect()
}

/// The names of faces, with spaces between them.
pub fn spoken(rules: &Rules, faces: &[u8]) -> String {
    printable(&faces.iter().map(|&face| rules.face_name(face)).collect::<Vec<_>>().join(" "))
}
