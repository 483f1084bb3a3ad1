//! One turn in many games at once.

use super::Entrant;
use super::shape::{NEVER, Shape};
use crate::Dice;
use crate::dice::lanes::{Generators, split, unfair};
use crate::dice::{Branch, Key};
use crate::jeopardy::{Policy, Position, Rules, Seat, one_turn};
use crate::simd::{Halves, Register, Words};

/// What the bust face adds: enough to end any turn, and to be told from any real overshoot.
const BUST: i16 = i16::MAX;

/// Plays one turn in every game, and returns the gains. A game with a need of 0 sits it out.
#[inline(always)]
pub(super) fn turn<R: Register>(
    rules: &Rules,
    key: Key,
    entrant: &Entrant,
    generators: &mut Generators<R>,
    need: Halves<R>,
    other_need: Halves<R>,
) -> Halves<R> {
    let (start, zero) = (*generators, Halves::splat(0));
    let unlimited = Halves::splat(NEVER as i16);
    let dice = TurnDice { rules, key, start, word: generators.next_word(key) };
    match &entrant.shape {
        Shape::Threshold(total) => dice.roll::<false>(need.min(Halves::splat(*total as i16)), unlimited, NEVER).gain,
        Shape::Rolls(rolls) => dice.roll::<false>(need, Halves::splat(*rolls as i16), *rolls).gain,
        Shape::Gamble(chance) => {
            let (mut luck, mut rolling, mut rolls) = (start.branch(Branch::Luck), zero.less(need), zero);
            let mut most_rolls = 0;
            while rolling.any() {
                (rolls, most_rolls) = (rolls - rolling, most_rolls + 1);
                rolling = rolling & !luck.happens(key, *chance).low_halves();
            }
            dice.roll::<true>(need, rolls, most_rolls).gain
        }
        Shape::Table { stops, stride } => {
            let stops = ((need.widen() + other_need.widen() * Words::splat(*stride)) << 1).gather(stops);
            let Rolled { gain, bust } = dice.roll::<false>(need.min(stops.low_halves()), unlimited, NEVER);
            let unsettled = !bust & !gain.less(stops.high_halves()) & gain.less(need);
            if unsettled.any() { replay(entrant.policy, key, start, [need, other_need], unsettled, gain) } else { gain }
        }
        Shape::Other => replay(entrant.policy, key, start, [need, other_need], zero.less(need), zero),
    }
}

/// Plays the turn again with the plain game wherever `unsettled` is set.
#[inline(always)]
fn replay<R: Register>(
    policy: &Policy,
    key: Key,
    start: Generators<R>,
    needs: [Halves<R>; 2],
    unsettled: Halves<R>,
    gain: Halves<R>,
) -> Halves<R> {
    let (states, needs) = (start.states(), [needs[0].widen().to_array(), needs[1].widen().to_array()]);
    let (mut gains, mut lanes) = (gain.widen().to_array(), unsettled.signs());
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize;
        gains[lane] = plain_turn(policy, key, states(lane), [needs[0][lane], needs[1][lane]]);
        lanes &= lanes - 1;
    }
    Words::load(&gains).low_halves()
}

#[inline(never)]
fn plain_turn(policy: &Policy, key: Key, state: u64, needs: [u32; 2]) -> u32 {
    let (rules, mut dice) = (policy.rules(), Dice::from_generator(key.resume(state)));
    let [score, opponent] = needs.map(|need| rules.goal() - need as i32);
    one_turn(rules, Seat::Player, Position { score, opponent }, &mut [policy; 2], &mut dice)
        .expect("a policy has a choice in every position")
}

/// The dice of one turn: its first word, and the generators that any more branch from.
struct TurnDice<'a, R> {
    rules: &'a Rules,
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

impl<R: Register> TurnDice<'_, R> {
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
        let bust = Halves::splat(self.rules.die().sides().into()).less(turn.over);
        Rolled { gain: bust.select(Halves::splat(self.rules.bust_points() as i16), turn.over + limit), bust }
    }

    /// Rolls the faces of one word.
    #[inline(always)]
    fn roll_word<const UNEVEN: bool>(&self, word: Words<R>, turn: Progress<R>, most_rolls: u16) -> Progress<R> {
        let (die, zero, one) = (self.rules.die(), Halves::splat(0), Halves::splat(1));
        let (sides, bust_digit) =
            (Halves::splat(die.sides().into()), Halves::splat(self.rules.bust_face().into()) - one);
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
