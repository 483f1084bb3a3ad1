//! One turn with a simple die, in a whole pool of games.
//!
//! It takes a few passes, each short enough to keep its values in registers. The first draws every turn's
//! word. The second finds where each turn stops, if that differs from game to game. The third rolls the words,
//! which ends all the turns of most vectors. The others are *late*: their turns that go on are packed together
//! and rolled out, and then those vectors end too.

use super::faces::{Faces, Progress};
use super::shape::{NEVER, Shape};
use crate::Chance;
use crate::dice::lanes::Generators;
use crate::dice::{Branch, SeedKey};
use crate::jeopardy::rules::{Layout, Rules};
use crate::simd::{BATCH, Halves, Pool, Register, Words};

/// The games that take the turn. Each method is for those from `at` on.
pub(super) trait Movers<R: Register> {
    /// Steps the generators to this turn's.
    fn advance(&mut self, at: usize, key: SeedKey) -> Generators<R>;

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

// Columns of `turns`, and then of `going`.
const WORD: usize = 0;
const STOP: usize = 1;
const OVER: usize = 2;
const PLACE: usize = 2;

#[derive(Default)]
pub(super) struct Scratch {
    /// Each turn's first word, its entry of a [`Shape::Table`] or its rolls, and [`Progress::over`] if it is late.
    turns: Pool<3>,
    /// The turns that go on, while they toss or roll more words: the high and low words of a generator, the game's
    /// place, and [`Progress`].
    going: Pool<4>,
    /// The late vectors.
    late: Vec<usize>,
}

pub(super) struct Roller<'a> {
    faces: Faces,
    bust_gain: u32,
    key: SeedKey,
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
    pub fn new(rules: &Rules, key: SeedKey, scratch: &'a mut Scratch) -> Self {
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
        if !self.scratch.late.is_empty() {
            let going = self.pack_late(stop, movers, games);
            self.roll_out::<R>(going);
            self.end_late(stop, movers);
        }
    }

    /// Finds the rolls after which each gambler holds, and returns the most.
    #[inline(always)]
    fn toss<R: Register>(&mut self, chance: Chance, movers: &impl Movers<R>, games: usize) -> u16 {
        let (Scratch { turns, going, .. }, key) = (&mut *self.scratch, self.key);
        for at in Words::<R>::vectors(games) {
            let luck = movers.generators(at).branch(Branch::Luck);
            going.write(at, [luck.high, luck.low, Words::count_from(at as u32)]);
            turns.store(STOP, at, Words::<R>::splat(1));
        }
        let (mut left, mut rolls) = (games, 1);
        loop {
            let tossing = std::mem::take(&mut left);
            for at in Words::<R>::vectors(tossing) {
                let ([high, low, places, _], present) = going.read::<R>(at, tossing);
                going.append(
                    &mut left,
                    [high, low, places],
                    present & !Generators { high, low }.happens(chance).signs(),
                );
            }
            if left == 0 {
                return rolls;
            }
            rolls += 1;
            let stops = &mut turns.column_mut(STOP)[..BATCH];
            going.column(PLACE, left).iter().for_each(|&place| stops[place as usize % BATCH] = rolls.into());
            for at in Words::<R>::vectors(left) {
                Generators::<R>::advance(going, at, key);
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

    /// Packs the turns that go on after their first word, and returns their number.
    #[inline(always)]
    fn pack_late<R: Register>(&mut self, stop: Stop, movers: &impl Movers<R>, games: usize) -> usize {
        let (Scratch { turns, going, late }, faces, mut count) = (&mut *self.scratch, self.faces, 0);
        for &at in &*late {
            let ([word, stops, over], present) = turns.read::<R>(at, games);
            let rolls = if let Stop::Rolls(_) = stop { stops.low_halves() } else { Halves::splat(NEVER as i16) };
            let start = Progress { over: Halves::splat(0) - stop.limit(stops, movers, at), rolls };
            let turn = match faces.fit_bytes::<R>() {
                true => faces.unless_unfair(word, start, over.low_halves()),
                false => faces.roll(word, start),
            };
            turns.store(OVER, at, turn.over.widen());
            if let go_on @ 1.. = turn.goes_on().signs() & present {
                let (Generators { high, low }, places) = (movers.generators(at), Words::count_from(at as u32));
                going.append(&mut count, [high, low, places, Words::join(turn.over, turn.rolls)], go_on);
            }
        }
        count
    }

    /// Rolls more words, until none of so many turns is `left`.
    #[inline(always)]
    fn roll_out<R: Register>(&mut self, mut left: usize) {
        let (Scratch { turns, going, .. }, mut is_branched) = (&mut *self.scratch, false);
        while left > 0 {
            let rolling = std::mem::take(&mut left);
            for at in Words::<R>::vectors(rolling) {
                let ([high, low, places, turn], present) = going.read::<R>(at, rolling);
                let last = Generators { high, low };
                let more = if is_branched { last.step(self.key) } else { last.branch(Branch::Words) };
                let turn =
                    self.faces.roll(more.word(), Progress { over: turn.low_halves(), rolls: turn.high_halves() });
                let (overs, results) = (turns.column_mut(OVER), (places << 16 | turn.over.widen()).to_array());
                for result in &results[..present.count_ones() as usize] {
                    overs[*result as usize >> 16] = result & 0xffff;
                }
                let columns = [more.high, more.low, places, Words::join(turn.over, turn.rolls)];
                going.append(&mut left, columns, turn.goes_on().signs() & present);
            }
            is_branched = true;
        }
    }

    #[inline(always)]
    fn end_late<R: Register>(&mut self, stop: Stop, movers: &mut impl Movers<R>) {
        let (Scratch { turns, late, .. }, bust_gain) = (&mut *self.scratch, Halves::splat(self.bust_gain as i16));
        while let Some(at) = late.pop() {
            let (stops, over) = (turns.load::<R>(STOP, at), turns.load::<R>(OVER, at).low_halves());
            let (is_bust, total) = (self.faces.is_bust(over), over + stop.limit(stops, movers, at));
            let unsettled = match stop {
                Stop::Totals => is_unsettled(stops, total, movers.most(at)) & !is_bust,
                _ => Halves::splat(0),
            };
            movers.end(at, is_bust.select(bust_gain, total), Some(unsettled));
        }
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
