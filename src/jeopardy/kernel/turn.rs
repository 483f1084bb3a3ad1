//! One turn with a simple die, in a whole pool of games.
//!
//! It takes a few passes, each short enough to keep its values in registers. The first draws every turn's
//! word. The second finds where each turn stops, if that differs from game to game. The third rolls the words,
//! which ends all the turns of most vectors. The last goes back to the other vectors.

use super::faces::{Faces, Progress};
use super::shape::{NEVER, Shape};
use crate::Chance;
use crate::dice::lanes::Generators;
use crate::dice::{Branch, Key};
use crate::jeopardy::grid::Layout;
use crate::jeopardy::rules::Rules;
use crate::simd::{BATCH, Halves, Pool, Register, Words};

/// The games that take the turn. Each method is for those from `at` on.
pub(super) trait Movers<R: Register> {
    /// Steps the generators to this turn's.
    fn advance(&mut self, at: usize, key: Key) -> Generators<R>;

    fn generators(&self, at: usize) -> Generators<R>;

    /// Each turn's [`Layout::index`].
    fn index(&self, at: usize, layout: &Layout) -> Words<R>;

    /// The total that must be held. A game in which it is 0 sits the turn out.
    fn most(&self, at: usize) -> Halves<R>;

    /// The total at which a turn stops, for a strategy that holds at `threshold`.
    fn limit(&self, at: usize, threshold: Halves<R>) -> Halves<R>;

    /// Takes the turns' gains, and perhaps a mask of those that the plain game has to settle.
    fn end(&mut self, at: usize, gain: Halves<R>, unsettled: Option<Halves<R>>);
}

const WORD: usize = 0;
const STOP: usize = 1;
const OVER: usize = 2;

#[derive(Default)]
pub(super) struct Scratch {
    /// Each turn's first word, its entry of a [`Shape::Table`] or its rolls, and [`Progress::over`] if it is late.
    turns: Pool<3>,
    /// The luck's high and low words and the game's place, for gamblers who have not yet held.
    gamblers: Pool<3>,
    /// The vectors that their first word did not end.
    late: Vec<usize>,
}

pub(super) struct Roller<'a> {
    faces: Faces,
    bust_gain: u32,
    key: Key,
    scratch: &'a mut Scratch,
}

/// What ends a turn, short of the rules' limits.
#[derive(Clone, Copy)]
enum Stop {
    Total(u16),
    /// The entries of a [`Shape::Table`], in their column.
    Totals,
    /// A number of rolls in the same column, of at most this.
    Rolls(u16),
}

impl<'a> Roller<'a> {
    pub fn new(rules: &Rules, key: Key, scratch: &'a mut Scratch) -> Self {
        Self { faces: Faces::new(rules), bust_gain: rules.grid.bust, key, scratch }
    }

    #[inline(always)]
    pub fn play<R: Register>(&mut self, shape: &Shape, movers: &mut impl Movers<R>, games: usize) {
        let (turns, key) = (&mut self.scratch.turns, self.key);
        for at in Words::<R>::vectors(games) {
            turns.store(WORD, at, movers.advance(at, key).word());
        }
        let stop = match *shape {
            Shape::Threshold(total) => Stop::Total(total),
            Shape::Table { ref stops, layout } => {
                let stops = &stops[..];
                for at in Words::<R>::vectors(games) {
                    turns.store(STOP, at, movers.index(at, &layout).gather(stops));
                }
                Stop::Totals
            }
            Shape::Rolls(rolls) => {
                turns.column_mut(STOP)[..games].fill(rolls.into());
                Stop::Rolls(rolls)
            }
            Shape::Gamble(chance) => Stop::Rolls(self.toss(chance, movers, games)),
        };
        // Each kind of stop gets a loop of its own.
        match stop {
            _ if !self.faces.fit_bytes::<R>() => self.scratch.late.extend(Words::<R>::vectors(games)),
            Stop::Total(total) => self.roll(Stop::Total(total), movers, games),
            Stop::Totals => self.roll(Stop::Totals, movers, games),
            Stop::Rolls(most) => self.roll(Stop::Rolls(most), movers, games),
        }
        while let Some(at) = self.scratch.late.pop() {
            self.roll_on(stop, movers, at);
        }
    }

    /// Finds the rolls after which each gambler holds, and returns the most.
    #[inline(always)]
    fn toss<R: Register>(&mut self, chance: Chance, movers: &impl Movers<R>, games: usize) -> u16 {
        let (Scratch { turns, gamblers, .. }, key) = (&mut *self.scratch, self.key);
        for at in Words::<R>::vectors(games) {
            let luck = movers.generators(at).branch(Branch::Luck);
            gamblers.write(at, [luck.high, luck.low, Words::count_from(at as u32)]);
            turns.store(STOP, at, Words::<R>::splat(1));
        }
        let (mut left, mut rolls) = (games, 1);
        loop {
            let tossing = std::mem::take(&mut left);
            for at in Words::<R>::vectors(tossing) {
                let (columns @ [high, low, _], present) = gamblers.read::<R>(at, tossing);
                gamblers.append(&mut left, columns, present & !Generators { high, low }.happens(chance).signs());
            }
            if left == 0 {
                return rolls;
            }
            rolls += 1;
            let stops = &mut turns.column_mut(STOP)[..BATCH];
            gamblers.column(2, left).iter().for_each(|&place| stops[place as usize % BATCH] = rolls.into());
            for at in Words::<R>::vectors(left) {
                Generators::<R>::advance(gamblers, at, key);
            }
        }
    }

    /// Rolls each turn's first word.
    #[inline(always)]
    fn roll<R: Register>(&mut self, stop: Stop, movers: &mut impl Movers<R>, games: usize) {
        let (Scratch { turns, late, .. }, faces) = (&mut *self.scratch, self.faces);
        let (bust_gain, per_word) = (Halves::splat(self.bust_gain as i16), Halves::splat(faces.per_word() as i16));
        for at in Words::<R>::vectors(games) {
            let stops = turns.load::<R>(STOP, at);
            let limit = stop.limit(stops, movers, at);
            let rolls = if let Stop::Rolls(most) = stop { Some((stops.low_halves(), most)) } else { None };
            let first = faces.roll_first(turns.load(WORD, at), limit, rolls);
            let is_late = first.is_suspect
                | match stop {
                    Stop::Total(_) => first.is_short,
                    Stop::Totals => first.is_short | is_unsettled(stops, first.total, movers.most(at)) & !first.is_bust,
                    Stop::Rolls(_) => first.is_short & per_word.less(stops.low_halves()),
                };
            if is_late.any() {
                turns.store(OVER, at, faces.over(first, limit).widen());
                late.push(at);
            } else {
                movers.end(at, first.is_bust.select(bust_gain, first.total), None);
            }
        }
    }

    /// Rolls to the end of the turns from `at` on.
    #[inline(always)]
    fn roll_on<R: Register>(&mut self, stop: Stop, movers: &mut impl Movers<R>, at: usize) {
        let (faces, ([word, stops, over], _)) = (self.faces, self.scratch.turns.read::<R>(at, at + 1));
        let limit = stop.limit(stops, movers, at);
        let rolls = if let Stop::Rolls(_) = stop { stops.low_halves() } else { Halves::splat(NEVER as i16) };
        let mut turn = Progress { over: Halves::splat(0) - limit, rolls };
        turn = if faces.fit_bytes::<R>() {
            faces.unless_unfair(word, turn, over.low_halves())
        } else {
            faces.roll(word, turn)
        };
        if turn.goes_on().any() {
            let mut more = movers.generators(at).branch(Branch::Words);
            while turn.goes_on().any() {
                (turn, more) = (faces.roll(more.word(), turn), more.step(self.key));
            }
        }
        let (is_bust, total) = (faces.is_bust(turn), turn.over + limit);
        let unsettled = if let Stop::Totals = stop {
            is_unsettled(stops, total, movers.most(at)) & !is_bust
        } else {
            Halves::splat(0)
        };
        movers.end(at, is_bust.select(Halves::splat(self.bust_gain as i16), total), Some(unsettled));
    }
}

impl Stop {
    #[inline(always)]
    fn limit<R: Register>(self, stops: Words<R>, movers: &impl Movers<R>, at: usize) -> Halves<R> {
        match self {
            Self::Total(total) => movers.limit(at, Halves::splat(total as i16)),
            Self::Totals => movers.limit(at, stops.low_halves()),
            Self::Rolls(_) => movers.most(at),
        }
    }
}

/// A mask of the totals that have gone past where a table's entry holds, and not as far as must be held.
#[inline(always)]
fn is_unsettled<R: Register>(stops: Words<R>, total: Halves<R>, most: Halves<R>) -> Halves<R> {
    !total.less(stops.high_halves()) & total.less(most)
}
