//! Pig and Dirty Dice: two players with a simple die, and the first to the goal wins.
//!
//! A score is held as its need, the goal less the score, so that both fit one 32-bit lane.

use std::hint::select_unpredictable;

use super::games::Games;
use super::shape::Shape;
use super::turn::{Bounds, turn};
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

#[derive(Default)]
pub(super) struct Scratch {
    /// The generator's high and low words, both needs, and the game's place in the batch.
    playing: Pool<4>,
    /// A bit for each game that has just ended, by vector.
    ending: Vec<u64>,
    /// Those games' places in `playing`.
    ended: Pool<1>,
}

pub(super) struct Duel<'a> {
    pub games: Games<'a>,
    pub shapes: [&'a Shape; 2],
    pub scratch: &'a mut Scratch,
}

impl Job for Duel<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<R: Register>(mut self) -> Option<()> {
        for opener in [Seat::Player, Seat::Opponent] {
            let (mut playing, mut turns) = (self.deal::<R>(opener), 0);
            while playing > 0 {
                if self.games.run.watcher.should_stop() {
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

impl Duel<'_> {
    /// Puts the games that `opener` starts into the pool, and returns their number.
    #[inline(always)]
    fn deal<R: Register>(&mut self, opener: Seat) -> usize {
        let (grid, count, mut playing) = (self.games.rules.grid, self.games.outcomes.len(), 0);
        let needs = [grid.first_spot().mine, grid.first_spot().theirs].map(|score| (grid.span - score) as u32);
        for at in (0..count).step_by(Words::<R>::LANES) {
            let (generators, places) = self.games.deal::<R>(at);
            let opens = places.equal(Words::splat(opener as u32)).signs() & Words::<R>::lanes_before(count - at);
            let game = [
                generators.high,
                generators.low,
                Words::splat(needs[0] | needs[1] << 16),
                Words::count_from(at as u32),
            ];
            self.scratch.playing.append(&mut playing, game, opens);
        }
        playing
    }

    /// Gives both players a turn, and notes which games end.
    #[inline(always)]
    fn play_round<R: Register>(&mut self, opener: Seat, games: usize, turns: u32) {
        let turns_left = self.games.run.max_turns - turns;
        let (zero, stolen) = (Halves::<R>::splat(0), Halves::splat(-i16::from(self.games.rules.steals())));
        self.scratch.ending.clear();
        self.scratch.playing.clear_after(games);
        for at in (0..games).step_by(Words::<R>::LANES) {
            let ([high, low, needs, _], present) = self.scratch.playing.read(at, games);
            let mut generators = Generators { high, low };
            let (mut first_need, mut second_need) = (needs.low_halves(), needs.high_halves());

            let gain = self.turn(opener, &mut generators, first_need, second_need);
            (first_need, second_need) = (first_need - gain, second_need + (gain & stolen));
            if turns_left > 1 {
                let unless_over = zero.less(first_need) & second_need;
                let gain = self.turn(opener.other(), &mut generators, unless_over, first_need);
                (first_need, second_need) = (first_need + (gain & stolen), second_need - gain);
            }

            let undecided = (zero.less(first_need) & zero.less(second_need)).signs();
            let go_on = if turns_left > 2 { undecided } else { 0 };
            self.scratch.playing.write(at, [generators.high, generators.low, Words::join(first_need, second_need)]);
            self.scratch.ending.push(present & !go_on);
        }
    }

    /// Returns the gains. A game with a need of 0 sits the turn out.
    #[inline(always)]
    fn turn<R: Register>(
        &self,
        seat: Seat,
        generators: &mut Generators<R>,
        need: Halves<R>,
        other_need: Halves<R>,
    ) -> Halves<R> {
        let (Games { rules, key, .. }, start) = (&self.games, *generators);
        let span = Words::splat(rules.grid.span as u32);
        let scores = [span - need.widen(), span - other_need.widen()];
        let bounds = Bounds { least: None, most: need, scores, is_last: false };
        let (gain, unsettled) = turn(rules, *key, self.shapes[seat as usize], generators, bounds);
        match unsettled {
            Some(unsettled) if unsettled.any() => {
                self.games.replay((seat, false), start, scores, unsettled.signs(), gain.widen()).low_halves()
            }
            _ => gain,
        }
    }

    /// Records the games that ended in the round after `turns`, and returns how many go on.
    #[inline(always)]
    fn retire<R: Register>(&mut self, opener: Seat, mut games: usize, turns: u32) -> usize {
        let (Scratch { playing, ending, ended }, goal) = (&mut *self.scratch, self.games.rules.goal());
        let count = ended.list::<R>(ending);
        let whole_round = self.games.run.max_turns.min(turns + 2);
        for &at in ended.column(0, count).iter().rev() {
            let [_, _, needs, number] = playing.swap_remove(at as usize, &mut games);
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
