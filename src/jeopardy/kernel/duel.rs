//! Pig and Dirty Dice: two players with a simple die, and the first to the goal wins.
//!
//! A score is held as its need, the goal less the score, so that both fit one 32-bit lane.

use std::hint::select_unpredictable;

use super::games::Games;
use super::shape::Shape;
use super::turn::{Bounds, Roller, Source, turn};
use crate::dice::lanes::Generators;
use crate::jeopardy::choice::PastGoal;
use crate::jeopardy::game::Outcome;
use crate::jeopardy::playbook::Playbook;
use crate::jeopardy::terms::Seat;
use crate::simd::{Halves, Job, Pool, Register, Words};

pub(super) fn suits(book: &Playbook) -> bool {
    let grid = book.rules.grid;
    grid.players == 2 && !grid.has_replies() && grid.opening == 1 && book.past_goal == PastGoal::Holds
}

const NEEDS: usize = 2;
const WORD: usize = 2;

/// The generators of the games from some place on, which few turns need to read.
#[derive(Clone, Copy)]
struct Drawn<'a>(&'a Pool<3>, usize);

impl<R: Register> Source<R> for Drawn<'_> {
    #[inline(always)]
    fn generators(self) -> Generators<R> {
        Generators { high: self.0.load(0, self.1), low: self.0.load(1, self.1) }
    }
}

#[derive(Clone, Copy)]
struct Needs<R> {
    need: Halves<R>,
    other_need: Halves<R>,
    span: i32,
}

impl<R: Register> Bounds<R> for Needs<R> {
    #[inline(always)]
    fn most(self) -> Halves<R> {
        self.need
    }

    #[inline(always)]
    fn scores(self) -> [Words<R>; 2] {
        let span = Words::splat(self.span as u32);
        [span - self.need.widen(), span - self.other_need.widen()]
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    /// The generator's high and low words, both needs, and the game's place in the batch.
    playing: Pool<4>,
    /// The same, for the games that the opponent starts, until their time comes.
    waiting: Pool<4>,
    /// The generator's words at the start of the turn, and the word that it gave.
    drawn: Pool<3>,
    /// A bit for each game that has just ended, by vector.
    ending: Vec<u64>,
    /// Those games' places in `playing`.
    ended: Pool<1>,
}

pub(super) struct Duel<'a> {
    pub games: Games<'a>,
    pub roller: Roller,
    pub shapes: [&'a Shape; 2],
    pub scratch: &'a mut Scratch,
}

impl Job for Duel<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<R: Register>(mut self) -> Option<()> {
        let counts = self.deal::<R>();
        for opener in [Seat::Player, Seat::Opponent] {
            let (mut playing, mut turns) = (counts[opener as usize], 0);
            while playing > 0 {
                if self.games.run.watcher.should_stop() {
                    return None;
                }
                self.play_round::<R>(opener, playing, turns);
                playing = self.retire::<R>(opener, playing, turns);
                turns += 2;
            }
            std::mem::swap(&mut self.scratch.playing, &mut self.scratch.waiting);
        }
        Some(())
    }
}

impl Duel<'_> {
    /// Puts the games into two pools by who starts them, and returns their numbers.
    #[inline(always)]
    fn deal<R: Register>(&mut self) -> [usize; 2] {
        let (grid, count, mut playing, mut waiting) = (self.games.rules.grid, self.games.outcomes.len(), 0, 0);
        let needs = (grid.span - grid.first_spot().mine) | (grid.span - grid.first_spot().theirs) << 16;
        for at in (0..count).step_by(Words::<R>::LANES) {
            let (generators, places) = self.games.deal::<R>(at);
            let (is_second, present) = ((places << 31).signs(), Words::<R>::lanes_before(count - at));
            let game = [generators.high, generators.low, Words::splat(needs as u32), Words::count_from(at as u32)];
            self.scratch.playing.append(&mut playing, game, present & !is_second);
            self.scratch.waiting.append(&mut waiting, game, present & is_second);
        }
        [playing, waiting]
    }

    /// Gives both players a turn, and notes which games end.
    #[inline(always)]
    fn play_round<R: Register>(&mut self, opener: Seat, games: usize, turns: u32) {
        let turns_left = self.games.run.max_turns - turns;
        self.scratch.playing.clear_after(games);
        for mover in 0..turns_left.min(2) as usize {
            self.draw::<R>(games);
            self.play_turns::<R>(opener, mover, games);
        }
        self.scratch.ending.clear();
        for at in (0..games).step_by(Words::<R>::LANES) {
            let needs = self.scratch.playing.load::<R>(NEEDS, at);
            let is_decided = (needs - Words::splat(1 << 16)) | ((needs << 16) - Words::splat(1));
            let ends = if turns_left > 2 { is_decided.signs() } else { u64::MAX };
            self.scratch.ending.push(Words::<R>::lanes_before(games - at) & ends);
        }
    }

    /// Draws a turn's word in every game. By itself, this loop and the next each fit the registers.
    #[inline(always)]
    fn draw<R: Register>(&mut self, games: usize) {
        let (Scratch { playing, drawn, .. }, key) = (&mut *self.scratch, self.games.key);
        for at in (0..games).step_by(Words::<R>::LANES) {
            let mut generators = Generators::<R> { high: playing.load(0, at), low: playing.load(1, at) };
            drawn.write(at, [generators.high, generators.low]);
            drawn.store(WORD, at, generators.next_word(key));
            playing.write(at, [generators.high, generators.low]);
        }
    }

    /// Plays the turn of the first mover, or of the second, which a game that is over sits out.
    #[inline(always)]
    fn play_turns<R: Register>(&mut self, opener: Seat, mover: usize, games: usize) {
        let (Scratch { playing, drawn, .. }, roller) = (&mut *self.scratch, self.roller);
        let seat = if mover == 0 { opener } else { opener.other() };
        let (shape, grid) = (self.shapes[seat as usize], self.games.rules.grid);
        let (zero, stolen) = (Halves::<R>::splat(0), Halves::splat(-i16::from(grid.steals)));
        for at in (0..games).step_by(Words::<R>::LANES) {
            // The halves change places at each turn, so the mover's need is always the low one.
            let needs = playing.load::<R>(NEEDS, at);
            let (need, other_need) = (needs.low_halves(), needs.high_halves());
            let bounds = Needs { need: zero.less(other_need) & need, other_need, span: grid.span };
            let word = drawn.load(WORD, at);
            let (mut gain, unsettled) = turn(&roller, shape, word, Drawn(drawn, at), bounds);
            if let Some(unsettled) = unsettled
                && unsettled.any()
            {
                let start = Drawn(drawn, at).generators();
                gain = self
                    .games
                    .replay((seat, false), start, bounds.scores(), unsettled.signs(), gain.widen())
                    .low_halves();
            }
            playing.store(NEEDS, at, Words::join(other_need + (gain & stolen), need - gain));
        }
    }

    /// Records the games that ended in the round after `turns`, and returns how many go on.
    #[inline(always)]
    fn retire<R: Register>(&mut self, opener: Seat, mut games: usize, turns: u32) -> usize {
        let (Scratch { playing, ending, ended, .. }, goal) = (&mut *self.scratch, self.games.rules.goal());
        let count = ended.list::<R>(ending);
        let whole_round = self.games.run.max_turns.min(turns + 2);
        for &at in ended.column(0, count).iter().rev() {
            let [_, _, needs, number] = playing.swap_remove(at as usize, &mut games);
            let needs = needs.rotate_left(16 * ((whole_round - turns) % 2));
            let (first_need, second_need) = (i32::from(needs as i16), needs as i32 >> 16);
            let best_place = u8::from(second_need < first_need);
            let leader = select_unpredictable(best_place == opener as u8, Seat::Player, Seat::Opponent);
            self.games.outcomes[number as usize] = Outcome {
                winner: (first_need.min(second_need) <= 0).then_some(leader),
                first: opener,
                turns: select_unpredictable(first_need <= 0, turns + 1, whole_round),
                scores: opener.orient([goal - first_need, goal - second_need]),
                place: opener as u8,
                best_place,
            };
        }
        games
    }
}
