//! One turn, worked out from its end back, for eight cards at once.
//!
//! Of choices that tie, a plan takes the first box, or keeps the most dice.

mod ties;

use super::lanes::{self, LANES, Lanes, coarse, tagged, untag};
use super::table::Table;
use crate::Backend;
use crate::scorecard::rules::BoxSet;
use crate::scorecard::{Choice, Faces, Rules, Scorecard, State};

/// A box's tag is this less its place.
const LAST_PLACE: usize = 31;

/// In a plan, every worth is raised by this much. Some programs switch off the arithmetic of numbers near 0.
const LIFT: f64 = 1.0;

/// Working memory. Each worth in it is the mean of all that is gained from here on, or else of the payoff.
pub struct Planner<'a> {
    rules: &'a Rules,
    /// What later turns are worth. Without it, only this turn counts.
    future: Option<&'a Table>,
    /// What breaks the ties of one that plays for a payoff.
    means: Option<Box<Self>>,
    backend: Backend,
    marks: Vec<Lanes>,
    sets: Vec<Lanes>,
    /// For a plan: by the throws left and then by throw, the tag of the best choice.
    tags: Vec<[u16; LANES]>,
    /// For ratings: by the throws left from 1, the worth of keeping each set that is no throw.
    kept: Vec<Lanes>,
}

/// The best choices for the cards that were planned, each known by its lane.
pub struct Plan<'a>(&'a Planner<'a>);

/// The worth of every choice, for the cards that were rated.
pub struct Ratings<'a>(&'a Planner<'a>);

impl<'a> Planner<'a> {
    pub fn new(rules: &'a Rules, future: Option<&'a Table>, backend: Backend) -> Self {
        let throws = &rules.lattice().throws;
        Self {
            rules,
            future,
            means: None,
            backend,
            marks: vec![Lanes::default(); rules.marks().all.len()],
            sets: vec![Lanes::default(); throws.end],
            tags: vec![[0; LANES]; throws.len() * usize::from(rules.rolls())],
            kept: Vec::new(),
        }
    }

    pub fn with_means(self, means: Self) -> Self {
        Self { means: Some(means.into()), ..self }
    }

    /// The worth of each card at the start of its turn.
    pub fn worths(&mut self, cards: &[Scorecard]) -> [f64; LANES] {
        self.work_back(cards, false).0
    }

    pub fn rate(&mut self, cards: &[Scorecard]) -> Ratings<'_> {
        self.work_back(cards, true);
        if let Some(means) = &mut self.means {
            means.work_back(cards, true);
        }
        Ratings(self)
    }

    fn work_back(&mut self, cards: &[Scorecard], is_rating: bool) -> Lanes {
        let lattice = self.rules.lattice();
        self.kept.clear();
        self.backend.vectorised(
            #[inline(always)]
            || {
                self.fill::<false>(cards);
                for _ in 1..self.rules.rolls() {
                    lanes::throw(lattice, &mut self.sets);
                    if is_rating {
                        self.kept.extend_from_slice(&self.sets[..lattice.throws.start]);
                    }
                    lanes::keep::<false>(lattice, &mut self.sets);
                }
                let mut mean = Lanes::default();
                for (&worth, &chance) in self.sets[lattice.throws.clone()].iter().zip(&lattice.chances) {
                    mean = mean + worth * chance;
                }
                mean
            },
        )
    }

    pub fn plan(&mut self, cards: &[Scorecard]) -> Plan<'_> {
        if self.means.is_some() {
            self.plan_with_ties(cards);
            return Plan(self);
        }
        let lattice = self.rules.lattice();
        self.backend.vectorised(
            #[inline(always)]
            || {
                self.fill::<true>(cards);
                for (rolls_left, tags) in self.tags.chunks_mut(lattice.throws.len()).enumerate() {
                    if rolls_left > 0 {
                        lanes::throw(lattice, &mut self.sets);
                        lanes::keep::<true>(lattice, &mut self.sets);
                    }
                    for (tags, worths) in tags.iter_mut().zip(&mut self.sets[lattice.throws.clone()]) {
                        *tags = untag(worths);
                    }
                }
                self.bring_keeps_forward();
            },
        );
        Plan(self)
    }

    /// A whole throw as its own best part means that one more throw adds nothing, so the choice is that with one fewer.
    #[inline(always)]
    fn bring_keeps_forward(&mut self) {
        let throws = self.rules.lattice().throws.clone();
        for rolls_left in 2..usize::from(self.rules.rolls()) {
            let (fewer, more) = self.tags[(rolls_left - 1) * throws.len()..].split_at_mut(throws.len());
            for ((tags, fewer), throw) in more.iter_mut().zip(fewer).zip(throws.clone()) {
                for (tag, fewer) in tags.iter_mut().zip(*fewer) {
                    *tag = if *tag == throw as u16 { fewer } else { *tag };
                }
            }
        }
    }

    /// The worth of going from one card to the next.
    #[inline(always)]
    fn worth(&self, card: Scorecard, next: Scorecard) -> f64 {
        let later = self.future.map_or(0.0, |future| future.value(next));
        if self.chances().is_some() { later } else { f64::from(next.score - card.score) + later }
    }

    #[inline(always)]
    fn chances(&self) -> Option<&'a Table> {
        self.future.filter(|future| future.payoff.is_some())
    }

    /// The boxes that any of the cards may usually fill.
    #[inline(always)]
    fn in_use(&self, cards: &[Scorecard]) -> BoxSet {
        BoxSet(cards.iter().fold(0, |boxes, &card| boxes | self.rules.usually_allowed(card).0))
    }

    /// Gives each throw the worth of its best box.
    #[inline(always)]
    fn fill<const IS_PLAN: bool>(&mut self, cards: &[Scorecard]) {
        let rules = self.rules;
        let in_use = self.in_use(cards);
        let run = self.chances().filter(|_| is_a_run(cards));
        for place in in_use {
            match self.chances() {
                Some(chances) => self.value_marks_by(chances, cards, place, run.is_some()),
                None => self.value_marks::<IS_PLAN>(cards, place),
            }
        }
        let marks = &self.marks[..];
        let throws = &mut self.sets[rules.lattice().throws.clone()];
        throws.fill(Lanes::default());
        // Four boxes go in each pass, and one of them again where there are fewer.
        let mut places = in_use;
        while let Some(first) = places.next() {
            let mut numbers = || &rules.marks().numbers[places.next().unwrap_or(first)][..throws.len()];
            let [a, b, c, d] = [&rules.marks().numbers[first][..throws.len()], numbers(), numbers(), numbers()];
            for (throw, best) in throws.iter_mut().enumerate() {
                for numbers in [a, b, c, d] {
                    *best = best.max(marks[usize::from(numbers[throw])]);
                }
            }
        }
        if let Some(chances) = run {
            return self.value_jokers_of_a_run(chances, cards[0]);
        }
        for (lane, &card) in cards.iter().enumerate().filter(|(_, card)| rules.has_jokers(card.filled)) {
            self.value_jokers::<IS_PLAN>(card, lane);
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

    /// The same for a payoff, which is not the sum of the points and the rest.
    #[inline(always)]
    fn value_marks_by(&mut self, chances: &Table, cards: &[Scorecard], place: usize, is_a_run: bool) {
        let rules = self.rules;
        for number in rules.marks().of_box[place].clone() {
            let after = |card| rules.with_mark(card, rules.marks().all[number]);
            let worth = |&card: &Scorecard| {
                if rules.usually_allowed(card).contains(place) { chances.value(after(card)) } else { 0.0 }
            };
            self.marks[number] =
                if is_a_run { chances.values_from(after(cards[0])) } else { cards.iter().map(worth).collect() };
        }
    }

    #[inline(always)]
    fn value_jokers_of_a_run(&mut self, chances: &Table, first: Scorecard) {
        let rules = self.rules;
        for &throw in rules.lattice().alike.iter().filter(|_| rules.has_jokers(first.filled)) {
            let mut best = Lanes::default();
            for place in rules.allowed(first, throw) {
                best = best.max(chances.values_from(rules.with_throw(first, throw, place)));
            }
            self.sets[throw.index()] = best;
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
            self.sets[throw.index()].0[lane] = best;
        }
    }
}

/// Whether the cards differ only in their scores, which rise by 1.
#[inline(always)]
fn is_a_run(cards: &[Scorecard]) -> bool {
    cards.iter().zip(cards[0].score..).all(|(&card, score)| card == Scorecard { score, ..cards[0] })
}

impl Plan<'_> {
    /// For each throw, the number of the set that each lane keeps.
    #[inline(always)]
    pub fn kept(&self, rolls_left: u8) -> &[[u16; LANES]] {
        let throws = self.0.rules.lattice().throws.len();
        &self.0.tags[usize::from(rolls_left) * throws..][..throws]
    }

    /// For each throw, the place of the box that one lane fills.
    #[inline(always)]
    pub fn places(&self, lane: usize) -> impl Iterator<Item = usize> {
        self.kept(0).iter().map(move |tags| LAST_PLACE - usize::from(tags[lane]))
    }

    #[inline(always)]
    pub fn place(&self, lane: usize, throw: Faces) -> usize {
        LAST_PLACE - usize::from(self.kept(0)[self.0.rules.lattice().place(throw)][lane])
    }

    #[inline(always)]
    pub fn choice(&self, lane: usize, state: State) -> Choice {
        match state.rolls_left {
            0 => Choice::Fill(self.place(lane, state.dice)),
            rolls_left => Choice::Keep(Faces(self.kept(rolls_left)[self.0.rules.lattice().place(state.dice)][lane])),
        }
    }
}

impl Ratings<'_> {
    pub fn worth(&self, lane: usize, State { card, dice, rolls_left }: State, choice: Choice) -> f64 {
        let Planner { rules, kept, .. } = self.0;
        let of_box = |place| self.0.worth(card, rules.with_throw(card, dice, place));
        match choice {
            Choice::Fill(place) => of_box(place),
            Choice::Keep(all) if all == dice => rules.allowed(card, dice).map(of_box).fold(0.0, f64::max),
            Choice::Keep(part) => {
                kept[usize::from(rolls_left - 1) * rules.lattice().throws.start + part.index()].0[lane]
            }
        }
    }

    /// Those by the mean score.
    pub fn of_means(&self) -> Ratings<'_> {
        Ratings(self.0.means.as_deref().unwrap_or(self.0))
    }

    /// The greatest is the best. No worth is negative, so its bits are in the same order.
    pub fn rank(&self, lane: usize, state: State, choice: Choice) -> [u64; 2] {
        let bits = |planner| coarse(Ratings(planner).worth(lane, state, choice)).to_bits();
        [bits(self.0), self.0.means.as_deref().map_or(0, bits)]
    }

    /// The first of the best choices, with its worth.
    pub fn best(&self, lane: usize, state: State) -> (Choice, f64) {
        let choices = state.choices(self.0.rules).into_iter().rev();
        let best = choices.max_by_key(|&choice| self.rank(lane, state, choice)).expect("a box is allowed");
        (best, self.worth(lane, state, best))
    }

    /// What a choice gives up against the `best` worth. It is 0 for all that a plan could take for the best.
    pub fn cost(&self, lane: usize, state: State, choice: Choice, best: f64) -> f64 {
        let cost = best - self.worth(lane, state, choice);
        let lift = if self.0.means.is_some() { 0.0 } else { LIFT };
        if cost > 1e-11 * (best + lift) { cost } else { 0.0 }
    }
}
