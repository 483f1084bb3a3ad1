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
//!
//! A turn's first word takes a quicker form of the same. Ten faces add up to less than 128, so a byte can
//! hold the sum, and one shuffle then turns a digit into what it adds. The byte starts at 128 less the
//! limit, the bust face adds 255, and the minimum is signed.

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

/// Where the generators at the start of a turn are found.
pub(super) trait Source<R>: Copy {
    fn generators(self) -> Generators<R>;
}

impl<R: Register> Source<R> for Generators<R> {
    #[inline(always)]
    fn generators(self) -> Self {
        self
    }
}

/// What a turn is played under.
pub(super) trait Bounds<R: Register>: Copy {
    /// The total that must be held. A game in which it is 0 sits the turn out.
    fn most(self) -> Halves<R>;

    fn scores(self) -> [Words<R>; 2];

    #[inline(always)]
    fn is_last(self) -> bool {
        false
    }

    /// The total at which a turn stops, for a strategy that holds at `threshold`.
    #[inline(always)]
    fn limit(self, threshold: Halves<R>) -> Halves<R> {
        self.most().min(threshold)
    }
}

impl<R: Register> Bounds<R> for Turns<R> {
    #[inline(always)]
    fn most(self) -> Halves<R> {
        self.most.low_halves()
    }

    #[inline(always)]
    fn scores(self) -> [Words<R>; 2] {
        self.scores
    }

    #[inline(always)]
    fn is_last(self) -> bool {
        self.is_last
    }

    #[inline(always)]
    fn limit(self, threshold: Halves<R>) -> Halves<R> {
        let (limit, least) = (self.most().min(threshold), self.least.low_halves());
        limit.less(least).select(least, limit)
    }
}

/// Plays one turn in every game, from its first `word`. Returns the gains, and perhaps a mask of those
/// that are not to be trusted.
#[inline(always)]
pub(super) fn turn<R: Register>(
    roller: &Roller,
    shape: &Shape,
    word: Words<R>,
    start: impl Source<R>,
    bounds: impl Bounds<R>,
) -> (Halves<R>, Option<Halves<R>>) {
    let (dice, most, unlimited) = (TurnDice { roller, start, word }, bounds.most(), Halves::splat(NEVER as i16));
    match shape {
        Shape::Threshold(total) => {
            (dice.roll::<false>(bounds.limit(Halves::splat(*total as i16)), unlimited, NEVER).gain, None)
        }
        Shape::Rolls(rolls) => (dice.roll::<false>(most, Halves::splat(*rolls as i16), *rolls).gain, None),
        Shape::Table { stops, layout } => {
            let stops = (index(layout, bounds.scores(), bounds.is_last()) << 1).gather(stops);
            let Rolled { gain, bust } = dice.roll::<false>(bounds.limit(stops.low_halves()), unlimited, NEVER);
            (gain, Some(!bust & !gain.less(stops.high_halves()) & gain.less(most)))
        }
        Shape::Gamble(chance) => {
            let (mut luck, mut rolls, mut most_rolls) = (start.generators().branch(Branch::Luck), Halves::splat(0), 0);
            let mut rolling = rolls.less(most);
            while rolling.any() {
                (rolls, most_rolls) = (rolls - rolling, most_rolls + 1);
                rolling = rolling & !luck.happens(roller.key, *chance).low_halves();
            }
            (dice.roll::<true>(most, rolls, most_rolls).gain, None)
        }
    }
}

/// Plays such turns for [`rounds`].
pub(super) struct Thrower<'a> {
    pub roller: Roller,
    pub shapes: [&'a Shape; 2],
}

impl rounds::Thrower for Thrower<'_> {
    #[inline(always)]
    fn start<R: Register>(&mut self, seat: Seat, turns: Turns<R>, _at: usize, _present: u64) -> Words<R> {
        let word = { turns.generators }.next_word(self.roller.key);
        let (gain, unsettled) = turn(&self.roller, self.shapes[seat as usize], word, turns.generators, turns);
        let unsettled = unsettled.unwrap_or(Halves::splat(0)) | Halves::splat(tag::HIGHEST_TOTAL as i16).less(gain);
        gain.widen() << tag::TOTAL_AT | (unsettled & Halves::splat(tag::UNSETTLED as i16)).widen() << tag::STAGE_AT
    }
}

/// A simple die, as the kernel rolls it.
#[derive(Clone, Copy)]
pub(super) struct Roller {
    die: Die,
    bust_face: u8,
    bust_gain: u32,
    key: Key,
    /// What each digit adds to a byte, for a die of up to 16 sides.
    adds: [u8; 16],
}

impl Roller {
    pub fn new(rules: &Rules, key: Key) -> Self {
        let (die, bust_face) = (rules.die(), rules.bust_face());
        let adds =
            std::array::from_fn(|digit| Some(digit as u8 + 1).filter(|&face| face != bust_face).unwrap_or(u8::MAX));
        Self { die, bust_face, bust_gain: rules.grid.bust, key, adds }
    }
}

/// The dice of one turn: its first word, and the generators that any more branch from.
struct TurnDice<'a, R, S> {
    roller: &'a Roller,
    start: S,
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

impl<R: Register, S: Source<R>> TurnDice<'_, R, S> {
    /// Rolls until the bust face, a total of `limit`, or the last of `rolls`. None of those is
    /// above `most_rolls`, and unless `UNEVEN` all are equal to it.
    #[inline(always)]
    fn roll<const UNEVEN: bool>(&self, limit: Halves<R>, rolls: Halves<R>, most_rolls: u16) -> Rolled<R> {
        let (Roller { die, key, bust_gain, .. }, zero) = (self.roller, Halves::splat(0));
        let mut turn = Progress { over: zero - limit, rolls };
        let mut first_word = Some(self.word);
        if R::SHUFFLES && die.sides() <= 16 {
            (turn, first_word) = (self.roll_bytes::<UNEVEN>(limit, rolls, most_rolls), None);
        }
        if (turn.over & (zero - turn.rolls)).any() {
            let mut more = self.start.generators().branch(Branch::Words);
            while (turn.over & (zero - turn.rolls)).any() {
                let word = match first_word.take() {
                    Some(word) => word,
                    None => more.next_word(*key),
                };
                turn = self.roll_word(word, turn);
            }
        }
        let bust = Halves::splat(die.sides().into()).less(turn.over);
        Rolled { gain: bust.select(Halves::splat(*bust_gain as i16), turn.over + limit), bust }
    }

    /// Rolls the faces of one word.
    #[inline(always)]
    fn roll_word(&self, word: Words<R>, turn: Progress<R>) -> Progress<R> {
        let (die, zero, one) = (self.roller.die, Halves::splat(0), Halves::splat(1));
        let (sides, bust_digit) =
            (Halves::splat(die.sides().into()), Halves::splat(self.roller.bust_face.into()) - one);
        let (mut running, mut stop, mut rolls) = (turn.over, turn.over, turn.rolls);
        let (mut fractions, is_suspect) = split(die, word);
        for fraction in &mut fractions {
            for _ in 0..die.pairs_per_word() {
                let digit = fraction.mul_high(sides);
                *fraction = *fraction * sides;
                let adds = digit.equal(bust_digit).select(Halves::splat(BUST), digit + one);
                running = running.saturating_add(adds & zero.less(rolls));
                (stop, rolls) = (stop.min(running), rolls - one);
            }
        }
        self.unless_unfair(word, is_suspect, turn, stop.less(zero).select(running, stop))
    }

    /// [`Self::roll_word`] for the first word. Only the low byte of each lane counts.
    #[inline(always)]
    fn roll_bytes<const UNEVEN: bool>(&self, limit: Halves<R>, rolls: Halves<R>, most_rolls: u16) -> Progress<R> {
        let (Roller { die, adds, .. }, zero, low_byte) = (self.roller, Halves::splat(0), Halves::splat(0xff));
        let (sides, start) = (Halves::splat(die.sides().into()), Halves::splat(128) - limit.min(Halves::splat(127)));
        let (mut running, mut stop, mut left, mut most_rolls) = (start, start, rolls, u32::from(most_rolls));
        let (mut fractions, is_suspect) = split(*die, self.word);
        macro_rules! roll {
            ($fraction:expr) => {
                let added = $fraction.mul_high(sides).shuffle_bytes(adds);
                $fraction = $fraction * sides;
                running = running.add_bytes(if UNEVEN { added & zero.less(left) } else { added });
                (stop, left) = (stop.min_bytes(running), left - Halves::splat(1));
            };
        }
        for fraction in &mut fractions {
            let faces = most_rolls.min(die.pairs_per_word());
            most_rolls -= faces;
            // With its bound known, the loop of the usual die is unrolled.
            if faces == 5 && !UNEVEN {
                for _ in 0..5 {
                    roll!(*fraction);
                }
            } else {
                for _ in 0..faces {
                    roll!(*fraction);
                }
            }
        }
        let end = Halves::splat(127).less(stop & low_byte).select(stop, running) & low_byte;
        let over = end.equal(low_byte).select(Halves::splat(BUST), end - start - limit);
        self.unless_unfair(self.word, is_suspect, Progress { over: zero - limit, rolls }, over)
    }

    /// The turn once a word has brought it to `over`, or as it was where that word is passed over.
    #[inline(always)]
    fn unless_unfair(&self, word: Words<R>, is_suspect: bool, before: Progress<R>, over: Halves<R>) -> Progress<R> {
        let after = Progress { over, rolls: before.rolls - Halves::splat(2 * self.roller.die.pairs_per_word() as i16) };
        if !is_suspect {
            return after;
        }
        let unfair = unfair(self.roller.die, word).low_halves();
        Progress { over: unfair.select(before.over, after.over), rolls: unfair.select(before.rolls, after.rolls) }
    }
}
