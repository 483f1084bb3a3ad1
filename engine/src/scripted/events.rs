//! What a throw, a question and an ending mean.

use std::collections::BTreeSet;

use super::Rules;
use crate::guest::rhai::compiled::{Action, Cursor, Heap, Machine, Op, Word, at};
use crate::{Dice, Error, Result};

pub(super) const MOST_PLAYERS: usize = 6;
/// A win in parts that any number of players can share evenly.
pub(super) const WHOLE_WIN: u32 = 60;
const MOST_SIDES: i64 = 1_000_000;
const MOST_DICE: i64 = 1000;
/// In all the outcomes of one throw together.
const MOST_FACES: usize = 10_000_000;

/// A call of `roll` or `draw`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Throw {
    die: Die,
    /// With a count, it gives an array.
    pub count: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Die {
    Numbered(u32),
    Faces(Word),
    /// The weights, and their sum.
    Weighted(Word, u32),
}

impl Throw {
    #[inline(always)]
    pub fn at(heap: &Heap, cursor: &Cursor, op: &Op) -> Result<Self> {
        let die = cursor.get(op.inputs[0]);
        let throw = match op.action {
            Action::Draw => Self::draw(heap, die),
            _ => Self::roll(heap, die, op.inputs.get(1).map(|&count| cursor.get(count))),
        };
        throw.map_err(|reason| at(op, reason))
    }

    #[inline(always)]
    pub fn roll(heap: &Heap, die: Word, count: Option<Word>) -> Result<Self, String> {
        let die = match (die.whole(), heap.items(die)) {
            (Some(sides @ 1..=MOST_SIDES), _) => Die::Numbered(sides as u32),
            (_, Some([_, ..])) => Die::Faces(die),
            _ => return Err(heap.misfit("a die must be a number of sides up to 1,000,000, or an array of faces", die)),
        };
        let number = |count: Word| match count.whole() {
            Some(count @ 0..=MOST_DICE) => Ok(count as u32),
            _ => Err(heap.misfit("the number of dice must be from 0 to 1,000", count)),
        };
        Ok(Self { die, count: count.map(number).transpose()? })
    }

    pub fn draw(heap: &Heap, weights: Word) -> Result<Self, String> {
        let add = |sum: u32, weight: &Word| sum.checked_add(weight.whole()?.try_into().ok()?);
        match heap.items(weights).and_then(|all| all.iter().try_fold(0, add)) {
            Some(sum @ 1..) => Ok(Self { die: Die::Weighted(weights, sum), count: None }),
            Some(0) => Err(format!("there is nothing to draw from {}", heap.literal(weights))),
            _ => Err(heap.misfit("`draw` must be given whole weights of 0 or more, with a sum under 2^32", weights)),
        }
    }

    pub fn is_draw(self) -> bool {
        matches!(self.die, Die::Weighted(..))
    }

    #[inline]
    pub fn sides(self, heap: &Heap) -> u32 {
        match self.die {
            Die::Numbered(sides) => sides,
            Die::Faces(all) | Die::Weighted(all, _) => heap.row(all).len() as u32,
        }
    }

    #[inline]
    pub fn face(self, heap: &Heap, side: u32) -> Word {
        match self.die {
            Die::Numbered(_) => Word::small(i64::from(side) + 1),
            Die::Faces(faces) => heap.row(faces)[side as usize],
            Die::Weighted(..) => Word::small(side.into()),
        }
    }

    pub fn weight(self, heap: &Heap, side: u32) -> u32 {
        let Die::Weighted(weights, _) = self.die else { return 1 };
        heap.row(weights)[side as usize].whole().unwrap_or(0) as u32
    }

    /// The first side with the same face.
    #[inline]
    fn first_like(self, heap: &Heap, side: u32) -> u32 {
        let Die::Faces(faces) = self.die else { return side };
        let faces = heap.row(faces);
        faces.iter().take_while(|&&face| face != faces[side as usize]).count() as u32
    }

    /// Each die spends one word of the stream. `row` is working memory.
    #[inline(always)]
    pub fn make(self, heap: &mut Heap, dice: &mut Dice, row: &mut Vec<Word>) -> Result<Word> {
        let Some(count) = self.count else { return Ok(self.face(heap, self.side(heap, dice)?)) };
        row.clear();
        for _ in 0..count {
            row.push(Word(self.first_like(heap, self.side(heap, dice)?).into()));
        }
        row.sort_unstable_by_key(|side| side.0);
        row.iter_mut().for_each(|side| *side = self.face(heap, side.0 as u32));
        Ok(heap.array(row))
    }

    #[inline(always)]
    fn side(self, heap: &Heap, dice: &mut Dice) -> Result<u32> {
        if let Some(supplied) = dice.supplied_face() {
            return self.supplied_side(heap, supplied?);
        }
        let Die::Weighted(_, sum) = self.die else { return Ok(dice.draw(self.sides(heap))) };
        let mut left = dice.draw(sum);
        let mut side = 0;
        while let Some(rest) = left.checked_sub(self.weight(heap, side)) {
            (left, side) = (rest, side + 1);
        }
        Ok(side)
    }

    /// A supplied face is the number of a side, from 1.
    #[cold]
    fn supplied_side(self, heap: &Heap, number: u8) -> Result<u32> {
        let sides = self.sides(heap);
        let side = u32::from(number).checked_sub(1).filter(|&side| side < sides && self.weight(heap, side) > 0);
        side.ok_or_else(|| Error::setting(format!("this throw has {sides} sides, and cannot show side {number}")))
    }

    /// Each different result, with its chance.
    pub fn outcomes(self, heap: &mut Heap, op: &Op) -> Result<Vec<(Word, f64)>> {
        let faces = self.faces(heap);
        let Some(count) = self.count else { return Ok(faces) };
        let count = count as usize;
        let mut outcomes = Vec::new();
        // The places in `faces`, which never fall, count up like a mileometer.
        let mut places = vec![0; count];
        loop {
            let row: Vec<Word> = places.iter().map(|&place| faces[place].0).collect();
            outcomes.push((heap.array(&row), chance_in_any_order(&places, &faces)));
            if outcomes.len() * count > MOST_FACES {
                let fact = format!("the throw of {count} dice on line {} has too many outcomes to list", op.line);
                return Err(Error::too_large(format!("{fact}: throw them one at a time, and add them up as you go")));
            }
            let Some(last) = places.iter().rposition(|&place| place + 1 < faces.len()) else { return Ok(outcomes) };
            let next = places[last] + 1;
            places[last..].fill(next);
        }
    }

    /// Each different face of one die, with its chance.
    fn faces(self, heap: &Heap) -> Vec<(Word, f64)> {
        let mut weights = vec![0; self.sides(heap) as usize];
        for side in 0..self.sides(heap) {
            weights[self.first_like(heap, side) as usize] += self.weight(heap, side);
        }
        let sum = f64::from(weights.iter().sum::<u32>());
        let possible = (0..).zip(weights).filter(|&(_, weight)| weight > 0);
        possible.map(|(side, weight)| (self.face(heap, side), f64::from(weight) / sum)).collect()
    }
}

/// What a `draw` calls its results, if it names them. Only people hear of these.
#[derive(Default)]
pub(super) struct Names(Vec<String>);

impl Names {
    pub fn at(heap: &Heap, cursor: &Cursor, op: &Op) -> Result<Self> {
        let (Action::Draw, &[weights, given]) = (&op.action, &*op.inputs) else { return Ok(Self::default()) };
        let [weights, given] = [weights, given].map(|input| cursor.get(input));
        let names: Vec<String> = heap.items(given).unwrap_or_default().iter().map(|&name| heap.shown(name)).collect();
        let distinct = names.iter().collect::<BTreeSet<_>>().len();
        if distinct < names.len() || heap.items(weights).is_some_and(|weights| weights.len() != distinct) {
            return Err(at(op, heap.misfit("`draw` must be given a different name for each weight", given)));
        }
        Ok(Self(names))
    }

    pub fn of(&self, heap: &Heap, face: Word) -> String {
        let name = face.whole().and_then(|place| self.0.get(place as usize));
        name.cloned().unwrap_or_else(|| heap.shown(face))
    }
}

/// The multinomial formula, one die at a time, so that no part of it overflows.
fn chance_in_any_order(places: &[usize], faces: &[(Word, f64)]) -> f64 {
    let (mut chance, mut dice) = (1.0, 0.0);
    for alike in places.chunk_by(|a, b| a == b) {
        for number in 1..=alike.len() {
            dice += 1.0;
            chance *= faces[alike[0]].1 * dice / number as f64;
        }
    }
    chance.max(f64::MIN_POSITIVE)
}

/// A call of `choose` or `ask` that has several options.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub player: usize,
    pub name: Word,
    pub options: Word,
}

impl Question {
    /// `None` for any other operation.
    #[inline(always)]
    pub fn at(cursor: &Cursor, op: &Op) -> Option<Self> {
        let (Action::Choose { .. }, &[player, name, options]) = (&op.action, &*op.inputs) else { return None };
        Some(Self {
            player: cursor.get(player).whole()? as usize,
            name: cursor.get(name),
            options: cursor.get(options),
        })
    }
}

/// What each player ends with, in the order of their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Scores(pub(super) [i64; MOST_PLAYERS]);

impl Scores {
    /// Those that `finish` is given, with the cursor's gains.
    pub(super) fn at(machine: &Machine, cursor: &Cursor, op: &Op, players: usize) -> Result<Self> {
        let given = cursor.get(op.inputs[0]);
        let all = machine.heap.items(given).unwrap_or(std::slice::from_ref(&given));
        if all.len() != players {
            let must = match players {
                1 => "`finish` must be given one score, since PLAYERS is 1".into(),
                _ => format!("`finish` must be given an array of {players} scores"),
            };
            return Err(machine.misfit(op, &must, given));
        }
        let mut scores = Self::default();
        for (score, &word) in scores.0.iter_mut().zip(all) {
            *score = machine.points(op, "a score must be", word)? + cursor.gained;
        }
        Ok(scores)
    }

    /// One player's.
    pub fn of(self, player: usize) -> i64 {
        self.0[player]
    }

    /// The best of all the others'.
    pub fn best_other(self, rules: &Rules, player: usize) -> Option<i64> {
        let others = (0..rules.players()).filter(|&other| other != player);
        others.map(|other| self.0[other]).max_by_key(|score| score * rules.direction())
    }

    /// Those who have the best score.
    pub fn winners(self, rules: &Rules) -> impl Iterator<Item = usize> + Clone + use<> {
        let best = self.0[..rules.players()].iter().copied().max_by_key(|score| score * rules.direction());
        (0..rules.players()).filter(move |&player| Some(self.0[player]) == best)
    }

    /// A player's part of a [`WHOLE_WIN`].
    pub(super) fn parts(self, rules: &Rules, player: usize) -> u32 {
        let winners = self.winners(rules);
        if winners.clone().any(|winner| winner == player) { WHOLE_WIN / winners.count() as u32 } else { 0 }
    }

    /// What a player is after: the score of one who is alone, and otherwise the share of the win.
    pub(super) fn worth(self, rules: &Rules, player: usize) -> f64 {
        if rules.players() == 1 {
            self.0[0] as f64
        } else {
            f64::from(self.parts(rules, player)) / f64::from(WHOLE_WIN)
        }
    }
}
