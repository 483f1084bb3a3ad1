//! Following a policy forwards through every card that it can reach, a turn at a time.

use std::borrow::Cow;

use super::lanes::{self, LANES, Lanes};
use super::layout::Layout;
use super::planner::{Plan, Planner};
use crate::run::{Spares, map_range};
use crate::scorecard::rules::BoxSet;
use crate::scorecard::{Mark, Policy, Rules, Scorecard};
use crate::{Backend, Error, Result, Watcher};

/// One way for a turn to go. Its cards are counted from the first of their turns.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub from: u32,
    pub to: u32,
    /// Its chance, once the card `from` is reached.
    pub chance: f64,
    pub gain: u32,
    pub points: u16,
    pub place: u8,
    pub gains_bonus: bool,
}

pub struct Walk<'a> {
    policy: &'a Policy,
    backend: Backend,
    pub layout: Cow<'a, Layout>,
    /// The boxes filled so far.
    turn: usize,
    /// The chance of each card of this turn.
    pub reached: Vec<f64>,
}

impl<'a> Walk<'a> {
    pub fn new(policy: &'a Policy, start: Scorecard, backend: Backend) -> Self {
        let (layout, turn) = (policy.layout(), start.turns_taken());
        let mut reached = vec![0.0; layout.numbers(turn).len()];
        reached[layout.number(start) - layout.numbers(turn).start] = 1.0;
        Self { policy, backend, layout, turn, reached }
    }

    /// How many cards the next turn has, or `None` at the end of the game.
    pub fn cards_ahead(&self) -> Option<usize> {
        (self.turn < self.policy.rules().boxes()).then(|| self.layout.numbers(self.turn + 1).len())
    }

    /// Plays one turn. It shows `hear` all its steps in a fixed order, a few at a time, with [`Walk::reached`].
    pub fn advance(&mut self, watcher: &dyn Watcher, hear: &mut dyn FnMut(&[Step], &[f64])) -> Result<()> {
        let mut next = vec![0.0; self.layout.numbers(self.turn + 1).len()];
        let spares = Spares::default();
        for groups in self.layout.groups(self.turn).chunks(4 * rayon::current_num_threads()) {
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            let steps = |group| spares.lend(|| Scratch::new(self), |scratch| scratch.steps(groups[group]));
            let mut done = 0;
            for steps in map_range(groups.len(), steps) {
                for step in &steps {
                    next[step.to as usize] += self.reached[step.from as usize] * step.chance;
                }
                hear(&steps, &self.reached);
                done = steps.last().map_or(done, |step| step.from);
            }
            let size = self.layout.size();
            watcher.progress(size - self.layout.numbers(self.turn).end as u64 + u64::from(done), size);
        }
        drop(spares);
        self.reached = next;
        self.turn += 1;
        Ok(())
    }

    #[inline(always)]
    fn place(&self, card: Scorecard, turn: usize) -> usize {
        self.layout.number(card) - self.layout.numbers(turn).start
    }
}

/// What one thread needs to find the steps of some cards.
struct Scratch<'a> {
    walk: &'a Walk<'a>,
    planner: Option<Planner<'a>>,
    /// The chance of keeping each set, and that each throw has just fallen.
    sets: Vec<Lanes>,
    /// The chance that the turn ends with each throw.
    last: Vec<Lanes>,
    /// The chance of each mark, for one card.
    marks: Vec<f64>,
    /// The same if every box were open, and took the first throw unless its dice were all alike.
    blind_marks: Vec<f64>,
}

impl<'a> Scratch<'a> {
    fn new(walk: &'a Walk<'a>) -> Self {
        let rules = walk.policy.rules();
        let lattice = rules.lattice();
        let zeros = |count| vec![Lanes::splat(0.0); count];
        let mut blind_marks = vec![0.0; rules.marks().all.len()];
        for (throw, chance) in rules.throws().filter(|(throw, _)| !lattice.alike.contains(throw)) {
            for numbers in &rules.marks().numbers {
                blind_marks[usize::from(numbers[lattice.place(throw)])] += chance;
            }
        }
        Self {
            walk,
            planner: walk.policy.planner(walk.backend),
            sets: zeros(lattice.throws.end),
            last: zeros(lattice.throws.len()),
            marks: vec![0.0; blind_marks.len()],
            blind_marks,
        }
    }

    fn steps(&mut self, group: &[BoxSet]) -> Vec<Step> {
        let walk = self.walk;
        let mut cards = walk.layout.cards(walk.policy.rules(), group);
        cards.retain(|&card| walk.reached[walk.place(card, walk.turn)] > 0.0);
        let mut steps = Vec::with_capacity(cards.len() * self.marks.len() / 2);
        let Some(mut planner) = self.planner.take() else {
            cards.iter().for_each(|&card| self.at_random(Steps::new(walk, card, &mut steps)));
            return steps;
        };
        for cards in cards.chunks(LANES) {
            let plan = planner.plan(cards);
            walk.backend.vectorised(
                #[inline(always)]
                || self.throw_by(&plan, walk.policy.rules()),
            );
            for (lane, &card) in cards.iter().enumerate() {
                self.fill_by(&plan, lane, Steps::new(walk, card, &mut steps));
            }
        }
        self.planner = Some(planner);
        steps
    }

    /// Finds the chance that the turn ends with each throw.
    #[inline(always)]
    fn throw_by(&mut self, plan: &Plan, rules: &Rules) {
        let lattice = rules.lattice();
        let first_throw = lattice.throws.start;
        for (thrown, &chance) in self.sets[first_throw..].iter_mut().zip(&lattice.chances) {
            *thrown = Lanes::splat(chance);
        }
        self.last.fill(Lanes::default());
        for rolls_left in (1..rules.rolls()).rev() {
            let sets = &mut self.sets[..];
            sets[..first_throw].fill(Lanes::default());
            for ((kept, last), throw) in plan.kept(rolls_left).iter().zip(&mut self.last).zip(first_throw..) {
                let thrown = std::mem::take(&mut sets[throw]);
                for (lane, &kept) in kept.iter().enumerate() {
                    sets[usize::from(kept)].0[lane] += thrown.0[lane];
                }
                // What has come back to the throw itself keeps all the dice.
                *last = *last + std::mem::take(&mut sets[throw]);
            }
            lanes::spread(lattice, sets);
        }
        for (last, &thrown) in self.last.iter_mut().zip(&self.sets[first_throw..]) {
            *last = *last + thrown;
        }
    }

    fn fill_by(&mut self, plan: &Plan, lane: usize, mut steps: Steps) {
        let rules = self.walk.policy.rules();
        let lattice = rules.lattice();
        if rules.has_jokers(steps.card.filled) {
            for &throw in &lattice.alike {
                let chance = std::mem::take(&mut self.last[lattice.place(throw)].0[lane]);
                steps.add_throw(throw, plan.place(lane, throw), chance);
            }
        }
        let numbers = &rules.marks().numbers[..];
        for (throw, (place, last)) in plan.places(lane).zip(&self.last).enumerate() {
            self.marks[usize::from(numbers[place][throw])] += last.0[lane];
        }
        for place in rules.usually_allowed(steps.card) {
            for number in rules.marks().of_box[place].clone() {
                steps.add_mark(rules.marks().all[number], std::mem::take(&mut self.marks[number]));
            }
        }
    }

    /// Dice that are kept without a look at them end up as a first throw does.
    fn at_random(&self, mut steps: Steps) {
        let rules = self.walk.policy.rules();
        for &throw in &rules.lattice().alike {
            let allowed = rules.allowed(steps.card, throw);
            let chance = rules.lattice().chances[rules.lattice().place(throw)] / allowed.len() as f64;
            allowed.for_each(|place| steps.add_throw(throw, place, chance));
        }
        let allowed = rules.usually_allowed(steps.card);
        for number in allowed.flat_map(|place| rules.marks().of_box[place].clone()) {
            steps.add_mark(rules.marks().all[number], self.blind_marks[number] / allowed.len() as f64);
        }
    }
}

/// Collects the steps from one card.
struct Steps<'a> {
    walk: &'a Walk<'a>,
    card: Scorecard,
    from: u32,
    all: &'a mut Vec<Step>,
}

impl<'a> Steps<'a> {
    #[inline]
    fn new(walk: &'a Walk<'a>, card: Scorecard, all: &'a mut Vec<Step>) -> Self {
        Self { walk, card, from: walk.place(card, walk.turn) as u32, all }
    }

    #[inline(always)]
    fn add_mark(&mut self, mark: Mark, chance: f64) {
        self.add(mark, self.walk.policy.rules().with_mark(self.card, mark), chance);
    }

    #[inline(always)]
    fn add_throw(&mut self, throw: crate::scorecard::Faces, place: usize, chance: f64) {
        let rules = self.walk.policy.rules();
        self.add(rules.mark(self.card, throw, place), rules.with_throw(self.card, throw, place), chance);
    }

    #[inline(always)]
    fn add(&mut self, mark: Mark, next: Scorecard, chance: f64) {
        let rules = self.walk.policy.rules();
        if chance > 0.0 {
            self.all.push(Step {
                from: self.from,
                to: self.walk.place(next, self.walk.turn + 1) as u32,
                chance,
                gain: next.score - self.card.score,
                points: mark.points as u16,
                place: mark.place as u8,
                gains_bonus: rules.gains_bonus(self.card, next),
            });
        }
    }
}
