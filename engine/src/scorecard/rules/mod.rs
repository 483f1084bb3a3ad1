//! The rules: which boxes a throw may go into, what it scores there, and what else that gains.

mod boxes;
mod card;
mod check;
mod lattice;
mod marks;
mod settings;
mod summary;

use std::sync::Arc;

use self::boxes::Column;
pub use self::boxes::{Points, ScoreBox};
pub(super) use self::card::BoxSet;
pub use self::card::{Mark, Scorecard};
pub use self::lattice::Faces;
pub(super) use self::lattice::{Lattice, Tier};
use self::marks::Marks;
use self::settings::Terms;
pub use self::settings::{Joker, RulesBuilder, SETTINGS};
pub use self::summary::Summary;
use crate::{Die, Error, Result};

/// The checked rules of a scorecard game. A box is known by its place on the card, counted from 0.
#[derive(Clone, Debug)]
pub struct Rules(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    builder: RulesBuilder,
    terms: Terms,
    die: Die,
    lattice: Lattice,
    columns: Vec<Column>,
    marks: Marks,
    all: BoxSet,
    upper: BoxSet,
    /// The joker box, or none.
    joker_box: BoxSet,
    /// For each throw whose dice are all alike, the upper boxes of its face.
    own_boxes: Vec<Option<BoxSet>>,
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.builder == other.0.builder
    }
}

impl Eq for Rules {}

impl Rules {
    fn new(builder: &RulesBuilder) -> Result<Self> {
        let terms = builder.terms();
        let lattice = Lattice::new(terms.dice, terms.sides);
        let columns = check::columns(&builder.boxes, &lattice)?;
        let places = || 0..columns.len();
        let mut own_boxes = vec![None; lattice.throws.len()];
        for (&throw, face) in lattice.alike.iter().zip(1..) {
            own_boxes[lattice.place(throw)] = Some(places().filter(|&it| columns[it].face == Some(face)).collect());
        }
        Ok(Self(Arc::new(Compiled {
            builder: builder.clone(),
            terms,
            die: Die::new(terms.sides.into())?,
            all: places().collect(),
            upper: places().filter(|&place| columns[place].face.is_some()).collect(),
            joker_box: check::joker_box(&terms, &columns)?.into_iter().collect(),
            own_boxes,
            marks: Marks::new(&columns),
            lattice,
            columns,
        })))
    }

    /// The die.
    #[inline]
    pub fn die(&self) -> Die {
        self.0.die
    }

    /// How many dice there are.
    #[inline]
    pub fn dice(&self) -> u8 {
        self.0.terms.dice
    }

    /// The most throws in a turn.
    #[inline]
    pub fn rolls(&self) -> u8 {
        self.0.terms.rolls
    }

    /// How many boxes there are, and so how many turns.
    #[inline]
    pub fn boxes(&self) -> usize {
        self.0.columns.len()
    }

    /// The name of a box.
    pub fn name(&self, place: usize) -> &'static str {
        self.0.columns[place].name
    }

    /// The place of the box with this name.
    pub fn find(&self, name: &str) -> Result<usize> {
        check::find(&self.0.columns, name).map_err(Error::Name)
    }

    /// Whether a box counts one face, and so towards the bonus.
    #[inline]
    pub fn is_upper(&self, place: usize) -> bool {
        self.0.upper.contains(place)
    }

    /// The upper total that gains the bonus, and its points. `None` in a game that has neither.
    pub fn bonus(&self) -> Option<(u32, u32)> {
        Some((self.0.terms.bonus_at.into(), self.0.terms.bonus_points)).filter(|&bonus| bonus != (0, 0))
    }

    /// Whether this card has reached the total that gains the bonus.
    #[inline]
    pub fn has_bonus(&self, card: Scorecard) -> bool {
        card.upper >= self.0.terms.bonus_at
    }

    /// Whether the bonus is gained on the way from `card` to `next`.
    #[inline]
    pub fn gains_bonus(&self, card: Scorecard, next: Scorecard) -> bool {
        self.has_bonus(next) && !self.has_bonus(card)
    }

    /// What a joker gains, once the joker box holds more than 0.
    #[inline]
    pub fn joker_points(&self) -> u32 {
        self.0.terms.joker_points
    }

    /// The faces of a set, in rising order.
    #[inline]
    pub fn faces(&self, set: Faces) -> &[u8] {
        self.0.lattice.faces(set)
    }

    /// The set that has these faces.
    pub fn set_of(&self, faces: &[u8]) -> Result<Faces> {
        if faces.len() > self.dice().into() {
            return Err(Error::setting(format!("this game has {} dice, not {}", self.dice(), faces.len())));
        }
        faces.iter().try_fold(Faces::NONE, |set, &face| Ok(self.0.lattice.with(set, self.die().check_face(face)?)))
    }

    /// Every throw of all the dice, with its chance.
    pub fn throws(&self) -> impl Iterator<Item = (Faces, f64)> {
        self.0.lattice.all_throws().zip(self.0.lattice.chances.iter().copied())
    }

    /// The card before the first turn.
    pub fn blank(&self) -> Scorecard {
        let score = if self.has_bonus(Scorecard::default()) { self.0.terms.bonus_points } else { 0 };
        Scorecard { score, ..Scorecard::default() }
    }

    /// The card that has these marks, if a game can lead to it. Its score leaves out any joker points.
    pub fn card(&self, marks: &[Mark]) -> Result<Scorecard> {
        let mut card = self.blank();
        for &mark in marks {
            crate::error::within("a box's place", mark.place, 0..=self.boxes() - 1)?;
            let name = self.name(mark.place);
            let possible = self.possible_points(mark.place);
            if card.is_filled(mark.place) {
                return Err(Error::Position(format!("`{name}` is filled twice")));
            } else if !possible.contains(&mark.points) {
                return Err(Error::Position(format!("`{name}` holds {}, not {}", one_of(&possible), mark.points)));
            }
            card = self.with_mark(card, mark);
        }
        self.check_order(card)
    }

    fn check_order(&self, card: Scorecard) -> Result<Scorecard> {
        match self.open(card).next().filter(|&first| self.is_in_order() && first < card.turns_taken()) {
            Some(first) => {
                Err(Error::Position(format!("boxes are filled in order, and `{}` is open", self.name(first))))
            }
            None => Ok(card),
        }
    }

    /// Every score that a box can hold, in rising order.
    fn possible_points(&self, place: usize) -> Vec<u32> {
        let column = &self.0.columns[place];
        let mut points = column.distinct_points();
        points.extend(column.fixed.filter(|fixed| self.0.terms.joker != Joker::None && !points.contains(fixed)));
        points
    }

    /// The same card, to which jokers have added so many points.
    pub fn with_joker_points(&self, card: Scorecard, points: u32) -> Result<Scorecard> {
        if points > self.most_joker_points(card) || !points.is_multiple_of(self.joker_points()) {
            return Err(Error::Position(format!("jokers cannot have added {points} points to this card")));
        }
        Ok(Scorecard { score: card.score + points, ..card })
    }

    fn most_joker_points(&self, card: Scorecard) -> u32 {
        if card.earns_joker_points() { self.joker_points() * (card.turns_taken() as u32 - 1) } else { 0 }
    }

    /// No game scores more than this.
    pub fn most_score(&self) -> u32 {
        let in_boxes: u32 = self.0.columns.iter().map(Column::most).sum();
        in_boxes + self.0.terms.bonus_points + self.joker_points() * (self.boxes() as u32 - 1)
    }

    /// The most that the upper ones among these boxes can total.
    pub(super) fn most_upper(&self, boxes: BoxSet) -> u16 {
        let faces = boxes.among(self.0.upper).filter_map(|place| self.0.columns[place].face);
        faces.map(|face| u16::from(face * self.dice())).sum()
    }

    #[inline(always)]
    pub(super) fn lattice(&self) -> &Lattice {
        &self.0.lattice
    }

    #[inline(always)]
    pub(super) fn marks(&self) -> &Marks {
        &self.0.marks
    }

    #[inline(always)]
    pub(super) fn bonus_at(&self) -> u16 {
        self.0.terms.bonus_at
    }

    #[inline(always)]
    pub(super) fn is_in_order(&self) -> bool {
        self.0.terms.in_order
    }

    #[inline(always)]
    pub(super) fn all_boxes(&self) -> BoxSet {
        self.0.all
    }

    /// Whether the points in a box bear on later turns, and not just on the score.
    #[inline(always)]
    pub(super) fn has_echo(&self, place: usize) -> bool {
        self.is_upper(place) || self.0.joker_box.contains(place)
    }

    #[inline(always)]
    pub(super) fn open(&self, card: Scorecard) -> BoxSet {
        self.0.all.without(card.filled)
    }

    /// The names of the boxes that are open on this card, in the card's order.
    pub fn open_names(&self, card: Scorecard) -> Vec<&'static str> {
        self.open(card).map(|place| self.name(place)).collect()
    }

    /// Whether dice all alike are a joker, with these boxes filled.
    #[inline(always)]
    pub(super) fn has_jokers(&self, filled: BoxSet) -> bool {
        !filled.among(self.0.joker_box).is_empty()
    }

    /// If this throw is a joker, the open upper boxes of its face.
    #[inline(always)]
    fn joker(&self, card: Scorecard, throw: Faces) -> Option<BoxSet> {
        let own = self.0.own_boxes[self.0.lattice.place(throw)].filter(|_| self.has_jokers(card.filled))?;
        Some(own.without(card.filled))
    }

    #[inline(always)]
    pub(super) fn is_joker(&self, card: Scorecard, throw: Faces) -> bool {
        self.joker(card, throw).is_some()
    }

    /// The boxes that a throw may go into, unless it is a joker.
    #[inline(always)]
    pub(super) fn usually_allowed(&self, card: Scorecard) -> BoxSet {
        if self.is_in_order() { self.open(card).only_first() } else { self.open(card) }
    }

    /// The boxes that this throw may go into.
    #[inline(always)]
    pub(super) fn allowed(&self, card: Scorecard, throw: Faces) -> BoxSet {
        let usual = self.usually_allowed(card);
        let Some(own) = self.joker(card, throw).filter(|_| self.0.terms.joker == Joker::Forced) else { return usual };
        let preferred = [usual.among(own), usual.without(self.0.upper)];
        preferred.into_iter().find(|boxes| !boxes.is_empty()).unwrap_or(usual)
    }

    /// What a throw puts in a box, unless it is a joker.
    #[inline(always)]
    pub(super) fn usual_mark(&self, throw: Faces, place: usize) -> Mark {
        Mark { place, points: self.0.columns[place].points[self.0.lattice.place(throw)] }
    }

    /// What this throw puts in a box.
    #[inline(always)]
    pub(super) fn mark(&self, card: Scorecard, throw: Faces, place: usize) -> Mark {
        let fits_any = self.0.terms.joker != Joker::None && self.joker(card, throw).is_some_and(BoxSet::is_empty);
        match self.0.columns[place].fixed {
            Some(points) if fits_any => Mark { place, points },
            _ => self.usual_mark(throw, place),
        }
    }

    /// The card with one more mark, and with the bonus if that gains it.
    #[inline(always)]
    pub(super) fn with_mark(&self, card: Scorecard, Mark { place, points }: Mark) -> Scorecard {
        let opens_jokers = self.0.joker_box.contains(place) && points > 0;
        let mut next = Scorecard {
            filled: card.filled.with(place),
            upper: card.upper + if self.is_upper(place) { points as u16 } else { 0 },
            earns_joker_points: card.earns_joker_points || opens_jokers,
            score: card.score + points,
        };
        if self.gains_bonus(card, next) {
            next.score += self.0.terms.bonus_points;
        }
        next
    }

    /// The card once this throw has gone into a box.
    #[inline(always)]
    pub(super) fn with_throw(&self, card: Scorecard, throw: Faces, place: usize) -> Scorecard {
        let mut next = self.with_mark(card, self.mark(card, throw, place));
        if card.earns_joker_points && self.is_joker(card, throw) {
            next.score += self.joker_points();
        }
        next
    }
}

/// `0, 6 or 12`, or `0 or 5 to 30`.
fn one_of(numbers: &[u32]) -> String {
    let mut words = Vec::new();
    for run in numbers.chunk_by(|a, b| a + 1 == *b) {
        match run {
            [first, _, .., last] => words.push(format!("{first} to {last}")),
            _ => words.extend(run.iter().map(u32::to_string)),
        }
    }
    match words.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
