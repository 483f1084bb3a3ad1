//! One turn with a simple die, in many games at once.
//!
//! A plain turn asks after each roll whether to go on. Here all ten faces of the turn's word are rolled
//! regardless, and the total at which the turn would have stopped is picked out afterwards. A lane holds
//! the total *less its limit*, the bust face adds 32,767, and sums stop at that. Holding at 10 in Pig:
//!
//! ```text
//! faces          4     3     5       1      6
//! running  −10  −6    −3     2   32767  32767
//! ```
//!
//! The running value only rises, so the first that is not negative is also the least such. Read as
//! unsigned, every negative number is above 32,767, so a plain unsigned minimum finds it: 2, which is a
//! total of 12. Had the 1 come before the 5, the minimum would be near 32,767, which no face can
//! overshoot by, and so tells a bust. If all are negative, the turn goes on with another word.

use super::rounds::{self, Turns, index, tag};
use super::shape::{NEVER, Shape};
use crate::Die;
use crate::dice::lanes::{Generators, split, unfair};
use crate::dice::{Branch, Key};
use crate::jeopardy::rules::Rules;
use crate::jeopardy::terms::Seat;
use crate::simd::{Halves, Register, Words};

/// What the bust face adds: enough to end any turn, and to be told from any real overshoot.
const BUST: i16 = i16::MAX;

/// What a turn is played under. A game in which `most` is 0 sits it out.
#[derive(Clone, Copy)]
pub(super) struct Bounds<R> {
    pub least: Option<Halves<R>>,
    pub most: Halves<R>,
    pub scores: [Words<R>; 2],
    pub is_last: bool,
}

impl<R: Register> Bounds<R> {
    /// The total at which a turn stops, for a strategy that holds at `threshold`.
    #[inline(always)]
    fn limit(&self, threshold: Halves<R>) -> Halves<R> {
        let limit = self.most.min(threshold);
        match self.least {
            Some(least) => limit.less(least).select(least, limit),
            None => limit,
        }
    }
}

/// Plays one turn in every game. Returns the gains, and perhaps a mask of those that are not to be trusted.
#[inline(always)]
pub(super) fn turn<R: Register>(
    rules: &Rules,
    key: Key,
    shape: &Shape,
    generators: &mut Generators<R>,
    bounds: Bounds<R>,
) -> (Halves<R>, Option<Halves<R>>) {
    let (start, zero, unlimited) = (*generators, Halves::splat(0), Halves::splat(NEVER as i16));
    let (die, bust_face) = rules.stages.simple.unwrap_or((Die::D6, 1));
    let dice = TurnDice { die, bust_face, bust_gain: rules.grid.bust, key, start, word: generators.next_word(key) };
    let (limit, rolls, until) = match shape {
        Shape::Threshold(total) => (bounds.limit(Halves::splat(*total as i16)), NEVER, None),
        Shape::Rolls(rolls) => (bounds.most, *rolls, None),
        Shape::Table { stops, layout } => {
            let stops = (index(layout, bounds.scores, bounds.is_last) << 1).gather(stops);
            (bounds.limit(stops.low_halves()), NEVER, Some(stops.high_halves()))
        }
        Shape::Gamble(chance) => {
            let (mut luck, mut rolling, mut rolls) = (start.branch(Branch::Luck), zero.less(bounds.most), zero);
            let mut most_rolls = 0;
            while rolling.any() {
                (rolls, most_rolls) = (rolls - rolling, most_rolls + 1);
                rolling = rolling & !luck.happens(key, *chance).low_halves();
            }
            return (dice.roll::<true>(bounds.most, rolls, most_rolls).gain, None);
        }
    };
    let Rolled { gain, bust } =
        dice.roll::<false>(limit, if rolls == NEVER { unlimited } else { Halves::splat(rolls as i16) }, rolls);
    match until {
        Some(until) => (gain, Some(!bust & !gain.less(until) & gain.less(bounds.most))),
        None => (gain, None),
    }
}

/// Plays such turns for [`rounds`].
pub(super) struct Thrower<'a> {
    pub rules: Rules,
    pub key: Key,
    pub shapes: [&'a Shape; 2],
}

impl rounds::Thrower for Thrower<'_> {
    #[inline(always)]
    fn start<R: Register>(&mut self, seat: Seat, turns: Turns<R>, _at: usize, _present: u64) -> Words<R> {
        let Turns { mut generators, scores, least, most, is_last } = turns;
        let bounds = Bounds { least: Some(least.low_halves()), most: most.low_halves(), scores, is_last };
        let (gain, unsettled) = turn(&self.rules, self.key, self.shapes[seat as usize], &mut generators, bounds);
        let unsettled = unsettled.unwrap_or(Halves::splat(0)) | Halves::splat(tag::HIGHEST_TOTAL as i16).less(gain);
        gain.widen() << tag::TOTAL_AT | (unsettled & Halves::splat(tag::UNSETTLED as i16)).widen() << tag::STAGE_AT
    }
}

/// The dice of one turn: its first word, and the generators that any more branch from.
struct TurnDice<R> {
    die: Die,
    bust_face: u8,
    bust_gain: u32,
    key: Key,
    start: Generators<R>,
    word: Words<R>,
}

struct Rolled<R> {
    gain: Halves<R>,
    bust: Halves<R>,
}

/// A turn under way. It goes on while `over` is below zero and `rolls` is above.
#[derive(Clone, Copy)]
struct Progress<R> {
    /// The total less its limit.
    over: Halves<R>,
    /// The rolls left.
    rolls: Halves<R>,
}

impl<R: Register> TurnDice<R> {
    /// Rolls until the bust face, a total of `limit`, or the last of `rolls`. None of those is
    /// above `most_rolls`, and unless `UNEVEN` all are equal to it.
    #[inline(always)]
    fn roll<const UNEVEN: bool>(&self, limit: Halves<R>, rolls: Halves<R>, most_rolls: u16) -> Rolled<R> {
        let (zero, start) = (Halves::splat(0), Progress { over: Halves::splat(0) - limit, rolls });
        let mut turn = self.roll_word::<UNEVEN>(self.word, start, most_rolls);
        if (turn.over & (zero - turn.rolls)).any() {
            let mut more = self.start.branch(Branch::Words);
            while (turn.over & (zero - turn.rolls)).any() {
                turn = self.roll_word::<true>(more.next_word(self.key), turn, NEVER);
            }
        }
        let bust = Halves::splat(self.die.sides().into()).less(turn.over);
        Rolled { gain: bust.select(Halves::splat(self.bust_gain as i16), turn.over + limit), bust }
    }

    /// Rolls the faces of one word.
    #[inline(always)]
    fn roll_word<const UNEVEN: bool>(&self, word: Words<R>, turn: Progress<R>, most_rolls: u16) -> Progress<R> {
        let (die, zero, one) = (self.die, Halves::splat(0), Halves::splat(1));
        let (sides, bust_digit) = (Halves::splat(die.sides().into()), Halves::splat(self.bust_face.into()) - one);
        // Rolling on regardless and keeping the first total to reach the limit, which is the least,
        // lets the rolls overlap in the processor: none waits to hear whether the last one stopped.
        let (mut running, mut stop, mut rolls) = (turn.over, turn.over, turn.rolls);
        let mut most_rolls = u32::from(most_rolls);
        for fraction in &mut split(die, word) {
            let faces = most_rolls.min(die.pairs_per_word());
            most_rolls -= faces;
            for _ in 0..faces {
                let digit = fraction.mul_high(sides);
                *fraction = *fraction * sides;
                let adds = digit.equal(bust_digit).select(Halves::splat(BUST), digit + one);
                running = running.saturating_add(if UNEVEN { adds & zero.less(rolls) } else { adds });
                (stop, rolls) = (stop.min(running), rolls - one);
            }
        }
        let fair = !unfair(die, word).low_halves();
        Progress {
            over: fair.select(stop.less(zero).select(running, stop), turn.over),
            rolls: turn.rolls - (fair & Halves::splat(2 * die.pairs_per_word() as i16)),
        }
    }
}
