//! One turn, worked out from its end back, for eight cards side by side.
//!
//! A throw is worth its best box. A set of kept dice is worth the mean of the sets that have one more die, so one pass
//! from the larger sets to the smaller values every way to keep. The best part of a set is the set itself or the best
//! part of one with a die fewer, so one pass the other way gives each throw its worth with one more throw in hand.
//! Neither pass needs a matrix of chances.
//!
//! A plan needs the best choice, and not just its worth. So the choice's number is written over the last twelve bits
//! of the worth, and the same `max` carries it along. That also settles ties, which rounding would otherwise do: the
//! higher number wins, and that is the first box, or the most dice kept.

use super::Solution;
use crate::Backend;
use crate::scorecard::rules::BoxSet;
use crate::scorecard::{Choice, Faces, Rules, Scorecard, State};
use crate::simd::FloatLanes;

pub const LANES: usize = 8;

pub(super) type Lanes = FloatLanes<LANES>;

const TAG: u64 = (1 << 12) - 1;

/// More than the place of any box.
const LAST_PLACE: usize = 31;

/// In a plan, every worth is raised by this much. Some programs switch off the arithmetic of numbers near 0.
const LIFT: f64 = 1.0;

/// Rounds a worth to what a plan can tell apart.
#[inline(always)]
pub(super) fn coarse(worth: f64) -> f64 {
    f64::from_bits((worth.to_bits() + TAG.div_ceil(2)) & !TAG)
}

#[inline(always)]
fn tagged<const IS_PLAN: bool>(worth: f64, tag: usize) -> f64 {
    if IS_PLAN { f64::from_bits(coarse(worth).to_bits() | tag as u64) } else { worth }
}

#[inline(always)]
fn untagged<const IS_PLAN: bool>(worth: f64) -> f64 {
    if IS_PLAN { f64::from_bits(worth.to_bits() & !TAG) } else { worth }
}

#[inline(always)]
fn tag(worth: f64) -> usize {
    (worth.to_bits() & TAG) as usize
}

/// Working memory. Each worth in it is the mean of all that is gained from here on.
pub struct Planner<'a> {
    rules: &'a Rules,
    /// What later turns gain. Without it, only this turn counts.
    future: Option<&'a Solution>,
    backend: Backend,
    marks: Vec<Lanes>,
    /// For each throw, its best box.
    boxes: Vec<Lanes>,
    sets: Vec<Lanes>,
    /// For each number of throws left from 1, and each set: in a plan its best part, and in ratings itself if kept.
    stages: Vec<Lanes>,
}

/// The best choices for the cards that were planned, each known by its lane.
pub struct Plan<'a>(&'a Planner<'a>);

/// The worth of every choice, for the cards that were rated.
pub struct Ratings<'a>(&'a Planner<'a>);

impl<'a> Planner<'a> {
    pub fn new(rules: &'a Rules, future: Option<&'a Solution>, backend: Backend) -> Self {
        let sets = rules.lattice().throws.end;
        let zeros = |count| vec![Lanes::splat(0.0); count];
        Self {
            rules,
            future,
            backend,
            marks: zeros(rules.marks().all.len()),
            boxes: zeros(rules.lattice().throws.len()),
            sets: zeros(sets),
            stages: zeros(sets * usize::from(rules.rolls() - 1)),
        }
    }

    /// What each card gains from the start of its turn on.
    pub fn gains(&mut self, cards: &[Scorecard]) -> [f64; LANES] {
        self.backend.vectorised(
            #[inline(always)]
            || {
                self.fill::<false>(cards);
                for _ in 1..self.rules.rolls() {
                    self.throw();
                    self.keep::<false>();
                }
                let lattice = self.rules.lattice();
                let mut mean = Lanes::splat(0.0);
                for (&worth, &chance) in self.sets[lattice.throws.clone()].iter().zip(&lattice.chances) {
                    mean = mean + worth * chance;
                }
                mean.0
            },
        )
    }

    pub fn plan(&mut self, cards: &[Scorecard]) -> Plan<'_> {
        self.backend.vectorised(
            #[inline(always)]
            || {
                self.fill::<true>(cards);
                for rolls_left in 1..self.rules.rolls() {
                    self.throw();
                    self.keep::<true>();
                    let stage = self.stage(rolls_left);
                    for throw in self.rules.lattice().throws.clone() {
                        self.stages[stage + throw] = self.sets[throw];
                        self.sets[throw] = self.sets[throw].map(untagged::<true>);
                    }
                }
            },
        );
        Plan(self)
    }

    pub fn rate(&mut self, cards: &[Scorecard]) -> Ratings<'_> {
        self.backend.vectorised(
            #[inline(always)]
            || {
                self.fill::<false>(cards);
                for rolls_left in 1..self.rules.rolls() {
                    self.throw();
                    let stage = self.stage(rolls_left);
                    let (kept, all_kept) = self.stages[stage..].split_at_mut(self.rules.lattice().throws.start);
                    kept.copy_from_slice(&self.sets[..kept.len()]);
                    all_kept[..self.boxes.len()].copy_from_slice(&self.boxes);
                    self.keep::<false>();
                }
            },
        );
        Ratings(self)
    }

    #[inline(always)]
    fn stage(&self, rolls_left: u8) -> usize {
        usize::from(rolls_left - 1) * self.sets.len()
    }

    /// The worth of going from one card to the next.
    #[inline(always)]
    fn worth(&self, card: Scorecard, next: Scorecard) -> f64 {
        f64::from(next.score - card.score) + self.future.map_or(0.0, |future| future.gain(next))
    }

    /// Gives each throw the worth of its best box.
    #[inline(always)]
    fn fill<const IS_PLAN: bool>(&mut self, cards: &[Scorecard]) {
        let rules = self.rules;
        let mut places = [0; LAST_PLACE];
        let in_use = BoxSet(cards.iter().fold(0, |boxes, &card| boxes | rules.usually_allowed(card).0));
        for (slot, place) in places.iter_mut().zip(in_use) {
            *slot = place;
            self.value_marks::<IS_PLAN>(cards, place);
        }
        for (best, marks) in self.boxes.iter_mut().zip(rules.marks().by_throw()) {
            let mut worth = Lanes::splat(0.0);
            for &place in &places[..in_use.len()] {
                worth = worth.max(self.marks[usize::from(marks[place])]);
            }
            *best = worth;
        }
        for (lane, &card) in cards.iter().enumerate().filter(|(_, card)| rules.has_jokers(card.filled)) {
            self.value_jokers::<IS_PLAN>(card, lane);
        }
        for (set, best) in self.sets[rules.lattice().throws.clone()].iter_mut().zip(&self.boxes) {
            *set = best.map(untagged::<IS_PLAN>);
        }
    }

    /// A card that may not fill this box gets 0, which no real choice is below.
    #[inline(always)]
    fn value_marks<const IS_PLAN: bool>(&mut self, cards: &[Scorecard], place: usize) {
        let rules = self.rules;
        let mut is_allowed = Lanes::splat(0.0);
        let mut beyond_points = Lanes::splat(0.0);
        let numbers = rules.marks().of_box[place].clone();
        for number in numbers.clone() {
            let mark = rules.marks().all[number];
            if number == numbers.start || rules.has_echo(place) {
                for (lane, &card) in cards.iter().enumerate() {
                    if rules.usually_allowed(card).contains(place) {
                        is_allowed.0[lane] = 1.0;
                        beyond_points.0[lane] = self.worth(card, rules.with_mark(card, mark)) - f64::from(mark.points);
                    }
                }
            }
            let worth = beyond_points + is_allowed * (f64::from(mark.points) + if IS_PLAN { LIFT } else { 0.0 });
            self.marks[number] = worth.map(|worth| tagged::<IS_PLAN>(worth, LAST_PLACE - place));
        }
    }

    #[inline(always)]
    fn value_jokers<const IS_PLAN: bool>(&mut self, card: Scorecard, lane: usize) {
        let rules = self.rules;
        for &throw in &rules.lattice().alike {
            let mut best = 0.0;
            for place in rules.allowed(card, throw) {
                let worth = self.worth(card, rules.with_throw(card, throw, place)) + if IS_PLAN { LIFT } else { 0.0 };
                let worth = tagged::<IS_PLAN>(worth, LAST_PLACE - place);
                best = if worth > best { worth } else { best };
            }
            self.boxes[rules.lattice().place(throw)].0[lane] = best;
        }
    }

    /// From the worth of each throw to that of each smaller set, if it is kept and the other dice are thrown.
    #[inline(always)]
    fn throw(&mut self) {
        let lattice = self.rules.lattice();
        let sets = &mut self.sets[..];
        let chance = 1.0 / lattice.sides as f64;
        for set in (0..lattice.throws.start).rev() {
            let mut sum = Lanes::splat(0.0);
            for larger in lattice.larger(set) {
                sum = sum + sets[larger.index()];
            }
            sets[set] = sum * chance;
        }
    }

    /// From those to the worth of each set's best part. To keep a whole throw is to fill a box with it.
    #[inline(always)]
    fn keep<const IS_PLAN: bool>(&mut self) {
        let lattice = self.rules.lattice();
        let sets = &mut self.sets[..];
        for set in 0..sets.len() {
            let own = set.checked_sub(lattice.throws.start).map_or(&sets[set], |throw| &self.boxes[throw]);
            let mut best = own.map(|worth| tagged::<IS_PLAN>(worth, set));
            for smaller in lattice.smaller(set) {
                best = best.max(sets[smaller.index()]);
            }
            sets[set] = best;
        }
    }
}

impl Plan<'_> {
    #[inline(always)]
    pub fn kept(&self, lane: usize, throw: Faces, rolls_left: u8) -> Faces {
        Faces(tag(self.0.stages[self.0.stage(rolls_left) + throw.index()].0[lane]) as u16)
    }

    #[inline(always)]
    pub fn place(&self, lane: usize, throw: Faces) -> usize {
        LAST_PLACE - tag(self.0.boxes[self.0.rules.lattice().place(throw)].0[lane])
    }

    #[inline(always)]
    pub fn choice(&self, lane: usize, state: State) -> Choice {
        match state.rolls_left {
            0 => Choice::Fill(self.place(lane, state.dice)),
            rolls_left => Choice::Keep(self.kept(lane, state.dice, rolls_left)),
        }
    }
}

impl Ratings<'_> {
    pub fn worth(&self, lane: usize, State { card, dice, rolls_left }: State, choice: Choice) -> f64 {
        match choice {
            Choice::Fill(place) => self.0.worth(card, self.0.rules.with_throw(card, dice, place)),
            Choice::Keep(kept) => self.0.stages[self.0.stage(rolls_left) + kept.index()].0[lane],
        }
    }

    /// The first of the best choices, with its worth.
    pub fn best(&self, lane: usize, state: State) -> (Choice, f64) {
        let rated = state.choices(self.0.rules).into_iter().map(|choice| (choice, self.worth(lane, state, choice)));
        rated.reduce(|best, next| if coarse(next.1) > coarse(best.1) { next } else { best }).expect("a box is allowed")
    }

    /// What a choice gives up against the `best` worth. It is 0 for all that a plan could take for the best.
    pub fn cost(&self, lane: usize, state: State, choice: Choice, best: f64) -> f64 {
        let cost = best - self.worth(lane, state, choice);
        if cost > 1e-11 * (best + LIFT) { cost } else { 0.0 }
    }
}
