//! The fast path: a batch of games, stepped together one round of turns at a time.
//!
//! Games with the same first mover are always at the same turn, so the seat and the count of turns
//! need no lane. A score is held as its need: the goal less the score.

use super::shape::Shape;
use super::{Choice, Event, Outcome, Players, Policy, Position, Rules, Seat, Turn, loop_game, one_turn};
use crate::dice::lanes::{Generators, split, unfair};
use crate::dice::{Branch, Key};
use crate::simd::{Halves, Job, Pool, Register, Words};
use crate::{Backend, Dice, Die, Error, Result, Run, Watcher};

/// A policy, ready for the kernel.
pub(super) struct Entrant<'a> {
    policy: &'a Policy,
    shape: Shape,
}

impl<'a> Entrant<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, shape: Shape::of(policy) }
    }
}

/// One thread's working memory.
pub(super) struct Scratch {
    /// The generator's high and low words, both needs, and the game's place in the batch.
    playing: Box<Pool<4>>,
    /// Both needs, and the place.
    ended: Box<Pool<2>>,
}

impl Scratch {
    pub fn new() -> Self {
        Self { playing: Pool::new(), ended: Pool::new() }
    }
}

/// What a slice of outcomes holds before it is played.
pub(super) const UNPLAYED: Outcome = Outcome { winner: None, first: Seat::Player, turns: 0, scores: [0; 2] };

/// Fills `outcomes`, at most a batch, with the games from `first` on. `None` if the run was stopped.
pub(super) fn play(
    entrants: [&Entrant; 2],
    run: &Run,
    scratch: &mut Scratch,
    first: u64,
    outcomes: &mut [Outcome],
) -> Option<()> {
    let (rules, key) = (entrants[0].policy.rules(), Key::new(run.seed));
    if run.backend != Backend::Plain {
        return run.backend.run(Batch { entrants, rules: *rules, key, run, scratch, first, outcomes });
    }
    let mut players = Watched(entrants.map(|entrant| entrant.policy), run.watcher);
    for (outcome, game) in outcomes.iter_mut().zip(first..) {
        *outcome =
            loop_game(rules, &mut players, &mut Dice::from_generator(key.generator(game)), run.max_turns).ok()?;
    }
    Some(())
}

/// Two policies that give up when the run is stopped.
struct Watched<'a>([&'a Policy; 2], &'a dyn Watcher);

impl Players for Watched<'_> {
    #[inline]
    fn choose(&mut self, seat: Seat, turn: &Turn) -> Result<Choice> {
        self.0.choose(seat, turn)
    }

    #[inline]
    fn observe(&mut self, _seat: Seat, event: Event) -> Result<()> {
        if matches!(event, Event::Started(_)) && self.1.should_stop() { Err(Error::Stopped) } else { Ok(()) }
    }
}

struct Batch<'a> {
    entrants: [&'a Entrant<'a>; 2],
    rules: Rules,
    key: Key,
    run: &'a Run<'a>,
    scratch: &'a mut Scratch,
    first: u64,
    outcomes: &'a mut [Outcome],
}

impl Job for Batch<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<R: Register>(mut self) -> Option<()> {
        for opener in [Seat::Player, Seat::Opponent] {
            let (mut playing, mut turns) = (self.deal::<R>(opener), 0);
            while playing > 0 {
                if self.run.watcher.should_stop() {
                    return None;
                }
                playing = self.play_round::<R>(opener, playing, turns);
                turns += 2;
            }
        }
        Some(())
    }
}

impl Batch<'_> {
    /// Puts the games that `opener` starts into the pool, and returns their number.
    #[inline(always)]
    fn deal<R: Register>(&mut self, opener: Seat) -> usize {
        let on = |heads| if self.rules.first().seat(heads) == opener { u32::MAX } else { 0 };
        let (on_heads, on_tails) = (on(true), on(false));
        let (games, need, mut playing) = (self.outcomes.len(), Halves::<R>::splat(self.rules.span() as i16), 0);
        for at in (0..games).step_by(Words::<R>::LANES) {
            let places = Words::<R>::count_from(at as u32);
            let mut generators = Generators::new(self.key, self.first, places);
            let heads = generators.toss(self.key);
            let opens = (heads & on_heads | !heads & on_tails) & Words::<R>::lanes_before(games - at);
            let game = [generators.high, generators.low, Words::join(need, need), places];
            self.scratch.playing.append(&mut playing, game, opens);
        }
        playing
    }

    /// Gives both players a turn, records the games that end, and returns how many go on.
    #[inline(always)]
    fn play_round<R: Register>(&mut self, opener: Seat, games: usize, turns: u32) -> usize {
        let (rules, turns_left) = (self.rules, self.run.max_turns - turns);
        let [first, second] = opener.orient(self.entrants);
        let (zero, stolen) = (Halves::<R>::splat(0), Halves::splat(-i16::from(rules.steals())));
        let (mut playing, mut ended) = (0, 0);
        self.scratch.playing.clear_after(games);
        for at in (0..games).step_by(Words::<R>::LANES) {
            let ([high, low, needs, places], present) = self.scratch.playing.read(at, games);
            let mut generators = Generators { high, low };
            let (mut first_need, mut second_need) = (needs.low_halves(), needs.high_halves());

            let gain = turn(&rules, self.key, first, &mut generators, first_need, second_need);
            (first_need, second_need) = (first_need - gain, second_need + (gain & stolen));
            if turns_left > 1 {
                let unless_over = zero.less(first_need) & second_need;
                let gain = turn(&rules, self.key, second, &mut generators, unless_over, first_need);
                (first_need, second_need) = (first_need + (gain & stolen), second_need - gain);
            }

            let undecided = (zero.less(first_need) & zero.less(second_need)).signs();
            let go_on = if turns_left > 2 { undecided } else { 0 };
            let needs = Words::join(first_need, second_need);
            self.scratch.playing.append(
                &mut playing,
                [generators.high, generators.low, needs, places],
                present & go_on,
            );
            self.scratch.ended.append(&mut ended, [needs, places], present & !go_on);
        }
        for (&needs, &place) in self.scratch.ended.column(0, ended).iter().zip(self.scratch.ended.column(1, ended)) {
            let (first_need, second_need) = (i32::from(needs as i16), needs as i32 >> 16);
            let turns = turns + if first_need <= 0 { 1 } else { turns_left.min(2) };
            let scores = [rules.goal() - first_need, rules.goal() - second_need];
            self.outcomes[place as usize] = Outcome::new(&rules, opener, turns, scores);
        }
        playing
    }
}

/// What the bust face adds: enough to end any turn, and to be told from any real overshoot.
const BUST: i16 = i16::MAX;

/// Plays one turn in every game, and returns the gains. A game with a need of 0 sits it out.
#[inline(always)]
fn turn<R: Register>(
    rules: &Rules,
    key: Key,
    entrant: &Entrant,
    generators: &mut Generators<R>,
    need: Halves<R>,
    other_need: Halves<R>,
) -> Halves<R> {
    let (start, zero) = (*generators, Halves::splat(0));
    let dice = TurnDice { rules, key, start, word: generators.next_word(key) };
    match &entrant.shape {
        Shape::Threshold(total) => dice.roll::<false>(need.min(Halves::splat(*total as i16)), zero).gain,
        Shape::Rolls(rolls) => dice.roll::<true>(need, Halves::splat(*rolls as i16)).gain,
        Shape::Gamble(chance) => {
            let (mut luck, mut rolling, mut rolls) = (start.branch(Branch::Luck), zero.less(need), zero);
            while rolling.any() {
                rolls = rolls - rolling;
                rolling = rolling & !luck.happens(key, *chance).low_halves();
            }
            dice.roll::<true>(need, rolls).gain
        }
        Shape::Table { stops, stride } => {
            let stops = ((need.widen() + other_need.widen() * Words::splat(*stride)) << 1).gather(stops);
            let Rolled { gain, bust } = dice.roll::<false>(need.min(stops.low_halves()), zero);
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

impl<R: Register> TurnDice<'_, R> {
    /// Rolls until the bust face, a total of `limit`, or if `COUNTED` the last of `rolls`.
    #[inline(always)]
    fn roll<const COUNTED: bool>(&self, limit: Halves<R>, mut rolls: Halves<R>) -> Rolled<R> {
        let zero = Halves::splat(0);
        // The total less the limit: below zero for as long as the turn goes on.
        let mut over = zero - limit;
        if self.roll_word::<COUNTED>(self.word, &mut over, &mut rolls) {
            let mut more = self.start.branch(Branch::Words);
            while self.roll_word::<COUNTED>(more.next_word(self.key), &mut over, &mut rolls) {}
        }
        let bust = Halves::splat(self.rules.die().sides().into()).less(over);
        Rolled { gain: bust.select(Halves::splat(self.rules.bust_points() as i16), over + limit), bust }
    }

    /// Rolls the faces of one word, and says whether any turn goes on.
    #[inline(always)]
    fn roll_word<const COUNTED: bool>(&self, word: Words<R>, over: &mut Halves<R>, rolls: &mut Halves<R>) -> bool {
        let (die, zero, one) = (self.rules.die(), Halves::splat(0), Halves::splat(1));
        let (sides, bust_digit) =
            (Halves::splat(die.sides().into()), Halves::splat(i16::from(self.rules.bust_face()) - 1));
        // Rolling on regardless and keeping the first total to reach the limit, which is the least,
        // lets the rolls overlap in the processor: none waits to hear whether the last one stopped.
        let (mut running, mut stop, mut new_rolls) = (*over, *over, *rolls);
        let mut fractions = split(die, word);
        for fraction in &mut fractions {
            for roll in 0..Die::MOST_PAIRS {
                if roll < die.pairs_per_word() {
                    let digit = fraction.mul_high(sides);
                    *fraction = *fraction * sides;
                    let adds = digit.equal(bust_digit).select(Halves::splat(BUST), digit + one);
                    running = running.saturating_add(if COUNTED { adds & zero.less(new_rolls) } else { adds });
                    (stop, new_rolls) = (stop.min(running), new_rolls - one);
                }
            }
        }
        let new_over = stop.less(zero).select(running, stop);
        let passed_over = unfair(die, word).low_halves();
        (*over, *rolls) = (passed_over.select(*over, new_over), passed_over.select(*rolls, new_rolls));
        if COUNTED { (*over & zero.less(*rolls)).any() } else { over.any() }
    }
}
