//! The fast path: a batch of games, stepped together one round of turns at a time.
//!
//! Games with the same first mover are always at the same turn, so the seat and the count of turns
//! need no lane. A score is held as its need: the goal less the score.

mod shape;
mod turn;

use std::hint::select_unpredictable;

use self::turn::turn;
use super::{Choice, Event, Outcome, Players, Policy, Rules, Seat, Turn, loop_game};
use crate::dice::Key;
use crate::dice::lanes::Generators;
use crate::simd::{Halves, Job, Pool, Register, Words};
use crate::{Backend, Dice, Error, Result, Run, Watcher};

/// A policy, ready for the kernel.
pub(super) struct Entrant<'a> {
    policy: &'a Policy,
    shape: shape::Shape,
}

impl<'a> Entrant<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, shape: shape::Shape::of(policy) }
    }
}

/// One thread's working memory.
pub(super) struct Scratch {
    /// The generator's high and low words, both needs, and the game's place in the batch.
    playing: Box<Pool<4>>,
    /// A bit for each game that has just ended, by vector.
    ending: Vec<u64>,
    /// Those games' places in `playing`.
    ended: Box<Pool<1>>,
}

impl Scratch {
    pub fn new() -> Self {
        Self { playing: Pool::new(), ending: Vec::new(), ended: Pool::new() }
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
                self.play_round::<R>(opener, playing, turns);
                playing = self.retire::<R>(opener, playing, turns);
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
        let on = |heads| if self.rules.first().seat(heads) == opener { u64::MAX } else { 0 };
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

    /// Gives both players a turn, and notes which games end.
    #[inline(always)]
    fn play_round<R: Register>(&mut self, opener: Seat, games: usize, turns: u32) {
        let (rules, turns_left) = (self.rules, self.run.max_turns - turns);
        let [first, second] = opener.orient(self.entrants);
        let (zero, stolen) = (Halves::<R>::splat(0), Halves::splat(-i16::from(rules.steals())));
        self.scratch.ending.clear();
        self.scratch.playing.clear_after(games);
        for at in (0..games).step_by(Words::<R>::LANES) {
            let ([high, low, needs, _], present) = self.scratch.playing.read(at, games);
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
            self.scratch.playing.write(at, [generators.high, generators.low, Words::join(first_need, second_need)]);
            self.scratch.ending.push(present & !go_on);
        }
    }

    /// Records the games that ended in the round after `turns`, and returns how many go on.
    #[inline(always)]
    fn retire<R: Register>(&mut self, opener: Seat, mut games: usize, turns: u32) -> usize {
        let (Scratch { playing, ending, ended }, rules, mut count) = (&mut *self.scratch, self.rules, 0);
        for (vector, &lanes) in ending.iter().enumerate() {
            ended.append(&mut count, [Words::<R>::count_from((vector * Words::<R>::LANES) as u32)], lanes);
        }
        let whole_round = self.run.max_turns.min(turns + 2);
        for &at in ended.column(0, count).iter().rev() {
            let [_, _, needs, place] = playing.swap_remove(at as usize, &mut games);
            let (first_need, second_need) = (i32::from(needs as i16), needs as i32 >> 16);
            let turns = select_unpredictable(first_need <= 0, turns + 1, whole_round);
            let scores = [rules.goal() - first_need, rules.goal() - second_need];
            self.outcomes[place as usize] = Outcome::new(&rules, opener, turns, scores);
        }
        games
    }
}
