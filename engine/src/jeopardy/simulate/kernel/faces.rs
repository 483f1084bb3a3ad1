//! The faces of one word of a simple die, rolled in many turns at once.
//!
//! A plain turn asks after each roll whether to go on. Here all ten faces of a word are rolled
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

use crate::Die;
use crate::dice::lanes::{split, unfair};
use crate::jeopardy::rules::Rules;
use crate::simd::{Bytes, Halves, Register, Words};

/// What the bust face adds: enough to end any turn, and to be told from any real overshoot.
const BUST: i16 = i16::MAX;

/// A simple die, as the kernel rolls it.
#[derive(Clone, Copy)]
pub(super) struct Faces {
    die: Die,
    bust_face: u8,
    /// What each digit adds to a byte, for a die of up to 16 sides.
    adds: [u8; 16],
}

/// Turns under way. One goes on while `over` is below zero and `rolls` is above.
#[derive(Clone, Copy)]
pub(super) struct Progress<R> {
    /// The total less its limit.
    pub over: Halves<R>,
    /// The rolls left.
    pub rolls: Halves<R>,
}

impl<R: Register> Progress<R> {
    /// The top bit is set where the turn goes on.
    #[inline(always)]
    pub fn goes_on(self) -> Halves<R> {
        self.over & (Halves::splat(0) - self.rolls)
    }
}

/// What a turn's first word gave. All but the total are masks.
#[derive(Clone, Copy)]
pub(super) struct FirstWord<R> {
    /// It means nothing after a bust.
    pub total: Halves<R>,
    pub is_bust: Halves<R>,
    /// Only the top bit counts: the turn has neither bust nor reached its limit.
    pub is_short: Halves<R>,
    /// The word may be one to pass over.
    pub is_suspect: Halves<R>,
}

impl Faces {
    pub const MOST_PER_WORD: usize = 10;

    pub fn new(rules: &Rules) -> Self {
        let (die, bust_face) = (rules.die(), rules.bust_face());
        let adds =
            std::array::from_fn(|digit| Some(digit as u8 + 1).filter(|&face| face != bust_face).unwrap_or(u8::MAX));
        Self { die, bust_face, adds }
    }

    #[inline(always)]
    pub fn per_word(&self) -> u16 {
        2 * self.die.pairs_per_word() as u16
    }

    /// Whether [`Faces::roll_first`] can be used.
    #[inline(always)]
    pub fn fit_bytes<R: Register>(&self) -> bool {
        R::SHUFFLES && self.die.sides() <= 16
    }

    /// Rolls the faces of any word.
    #[inline(always)]
    pub fn roll<R: Register>(&self, word: Words<R>, turn: Progress<R>) -> Progress<R> {
        let (die, zero, one) = (self.die, Halves::splat(0), Halves::splat(1));
        let (sides, bust_digit) = (Halves::splat(die.sides().into()), Halves::splat(self.bust_face.into()) - one);
        let (mut running, mut stop, mut rolls) = (turn.over, turn.over, turn.rolls);
        for fraction in &mut split(die, word).0 {
            for _ in 0..die.pairs_per_word() {
                let digit = fraction.mul_high(sides);
                *fraction = *fraction * sides;
                let adds = digit.equal(bust_digit).select(Halves::splat(BUST), digit + one);
                running = running.saturating_add(adds & zero.less(rolls));
                (stop, rolls) = (stop.min(running), rolls - one);
            }
        }
        self.unless_unfair(word, turn, stop.less(zero).select(running, stop))
    }

    /// Rolls a turn's first word up to `limit`. Where `rolls` are counted, none is above the number beside them.
    #[inline(always)]
    pub fn roll_first<R: Register>(
        &self,
        word: Words<R>,
        limit: Halves<R>,
        rolls: Option<(Halves<R>, u16)>,
    ) -> FirstWord<R> {
        let (sides, start) = (Halves::splat(self.die.sides().into()), Bytes::splat(128).saturating_sub(limit.narrow()));
        let (mut running, mut stop, mut rolled) = (start, start, 0);
        let ([mut first, mut second], is_suspect) = split(self.die, word);
        macro_rules! roll {
            ($fraction:ident, $faces:expr) => {
                for _ in 0..$faces {
                    let mut added = $fraction.first_digits(sides).shuffle(&self.adds);
                    if let Some((rolls, _)) = rolls {
                        added = added.and(Bytes::splat(rolled).less(rolls.min(Halves::splat(127)).narrow()));
                    }
                    ($fraction, running, rolled) = ($fraction * sides, running.saturating_add(added), rolled + 1);
                    stop = stop.min(running);
                }
            };
        }
        let (half, most_rolls) = (self.per_word() / 2, rolls.map_or(u16::MAX, |(_, most)| most));
        // With their bounds known, the loops of the usual die are unrolled.
        if half == 5 && most_rolls >= 10 {
            roll!(first, 5);
            roll!(second, 5);
        } else {
            roll!(first, half.min(most_rolls));
            roll!(second, half.min(most_rolls.saturating_sub(half)));
        }
        // A byte that never got to 128 has its latest value in place of its least.
        let end = stop.saturating_add(running.saturating_sub(stop).and(Bytes::splat(u8::MAX).less(stop)));
        let (total, stop) = (end.saturating_sub(start).widen(), stop.widen());
        FirstWord { total, is_bust: stop.equal(Halves::splat(255)), is_short: stop - Halves::splat(128), is_suspect }
    }

    /// Adds each face of a word to `total` in the turns that are `going`, and notes the `totals` on the way. A bust
    /// leaves the total where it was. Returns a mask of those turns that have not bust.
    #[inline(always)]
    pub fn pass_totals<R: Register>(
        &self,
        fractions: [Halves<R>; 2],
        going: Halves<R>,
        total: &mut Bytes<R>,
        totals: &mut [Bytes<R>],
    ) -> Halves<R> {
        let sides = Halves::splat(self.die.sides().into());
        let mut is_scoring = (going & Halves::splat(0xff)).narrow();
        let (first, second) = totals.split_at_mut(totals.len() / 2);
        for (mut fraction, totals) in [(fractions[0], first), (fractions[1], second)] {
            for passed in totals {
                let added = fraction.first_digits(sides).shuffle(&self.adds);
                fraction = fraction * sides;
                is_scoring = is_scoring.and(Bytes::splat(0).less(added));
                *total = total.saturating_add(added.and(is_scoring));
                *passed = *total;
            }
        }
        Halves::splat(0).less(is_scoring.widen())
    }

    /// The turn once `word` has brought it to `over`, or as it was where that word is passed over.
    #[inline(always)]
    pub fn unless_unfair<R: Register>(&self, word: Words<R>, before: Progress<R>, over: Halves<R>) -> Progress<R> {
        let (is_unfair, rolled) = (unfair(self.die, word).low_halves(), Halves::splat(self.per_word() as i16));
        Progress { over: is_unfair.select(before.over, over), rolls: before.rolls - (rolled & !is_unfair) }
    }

    /// [`Progress::over`] after a first word.
    #[inline(always)]
    pub fn over<R: Register>(&self, first: FirstWord<R>, limit: Halves<R>) -> Halves<R> {
        first.is_bust.select(Halves::splat(BUST), first.total - limit)
    }

    /// A mask of the turns that have bust, by their [`Progress::over`].
    #[inline(always)]
    pub fn is_bust<R: Register>(&self, over: Halves<R>) -> Halves<R> {
        Halves::splat(self.die.sides().into()).less(over)
    }
}
