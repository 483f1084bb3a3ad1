//! Many matches between thresholds at once in a game of theft, where [`duel`](super::duel) would play each by itself.
//!
//! All matches throw the same dice in game k, and what a threshold gains in a turn does not depend on the scores,
//! until the turn that wins. So the gains are summed once for each threshold, on a [`Tape`], and a score in any match
//! is one sum less another. Playing a match is then one subtraction for each turn, to find the first that gets to the
//! goal. That last turn is left to `duel`'s own code.
//!
//! Without theft, games are too short for this to pay. A lane has one game number, and takes the next once all its matches have ended.

use super::duel::{NEEDS, Needs};
use super::games::Games;
use super::shape::{NEVER, Shape};
use super::tape::{TURNS, Tape};
use super::turn::Roller;
use super::{Recorder, UNPLAYED};
use crate::jeopardy::play::Outcome;
use crate::jeopardy::rules::Seat;
use crate::simd::{BATCH, Halves, HalvesRow, Job, Pool, Register, Words, lanes_of};

/// With fewer matches than this, a tape costs more than it saves.
pub(super) const FEWEST_MATCHES: usize = 3;

#[derive(Default)]
pub(super) struct Scratch {
    /// The high and low words of the generator of each game that waits for a lane, and its place in the batch.
    waiting: Pool<3>,
    endings: Vec<Ending>,
    /// Those whose last turn is being played, as `duel` keeps them.
    ending: Pool<4>,
}

/// What is known of a game of one match before its last turn.
struct Ending {
    of_match: usize,
    game: usize,
    turns: u32,
    /// The generator's high and low words, and both needs.
    columns: [u32; 3],
}

#[derive(Clone, Copy, Default)]
struct Lane {
    game: usize,
    /// Those before the tape's.
    turns: u32,
}

pub(super) struct Match {
    /// As the recorder knows it.
    pub place: usize,
    /// The player's and the opponent's.
    pub tracks: [usize; 2],
}

pub(super) struct League<'a, F> {
    /// With no outcomes, which go to the recorder.
    pub games: Games<'a>,
    pub size: usize,
    pub recorder: &'a mut F,
    pub matches: &'a [Match],
    pub tape: Tape,
    pub roller: Roller<'a>,
    pub scratch: &'a mut Scratch,
}

impl<F: Recorder> Job for League<'_, F> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<R: Register>(mut self) -> Option<()> {
        assert!(R::SHUFFLES, "no league is formed without shuffles");
        for place in 0..2 {
            let mut waiting = 0..self.games.deal_place::<R, _>(place, self.size, &mut self.scratch.waiting);
            let mut lanes = [Lane::default(); 64];
            // By match, the lanes in which it goes on.
            let mut playing = vec![0; self.matches.len()];
            let mut busy = 0;
            while busy != 0 || !waiting.is_empty() {
                if self.games.run.watcher.should_stop() {
                    return None;
                }
                let mut fresh = 0;
                for (lane, next) in lanes_of(Words::<R>::lanes_before(64) & !busy).zip(&mut waiting) {
                    let [high, low, game] = self.scratch.waiting.game(next);
                    self.tape.start::<R>(lane, [high, low]);
                    lanes[lane] = Lane { game: game as usize, turns: 0 };
                    fresh |= 1 << lane;
                }
                self.tape.advance::<R>();
                busy = 0;
                for (of_match, playing) in playing.iter_mut().enumerate() {
                    *playing = self.play::<R>(of_match, place, *playing | fresh, &lanes);
                    busy |= *playing;
                }
                for lane in lanes_of(busy) {
                    lanes[lane].turns += TURNS as u32;
                    if lanes[lane].turns >= self.games.run.max_turns {
                        self.give_up(lanes[lane].game, 1 << lane, &mut playing);
                        busy ^= 1 << lane;
                    }
                }
                let least = if busy == 0 { 1 } else { BATCH / 4 };
                while self.scratch.endings.len() >= least {
                    self.finish::<R>(place);
                }
            }
        }
        Some(())
    }
}

impl<F: Recorder> League<'_, F> {
    /// Takes one match through the tape's turns, and returns the lanes in which it goes on.
    #[inline(always)]
    fn play<R: Register>(&mut self, of_match: usize, place: usize, playing: u64, lanes: &[Lane; 64]) -> u64 {
        if playing == 0 {
            return 0;
        }
        let grid = self.games.rules.grid;
        let tracks =
            Seat::player_if(place == 0).orient(self.matches[of_match].tracks).map(|track| &self.tape.tracks[track]);
        // A bit for each turn that gets to the goal.
        let mut winning = Halves::<R>::splat(0);
        for round in (0..TURNS).step_by(2) {
            for (turn, mover, waiter) in [(round, tracks[0], tracks[1]), (round + 1, tracks[1], tracks[0])] {
                let short = waiter.gained[turn + 1].load() - mover.excess[turn].load();
                winning = winning | short.less(Halves::splat(0)) & Halves::splat(1 << turn);
            }
        }
        let ended = playing & !winning.equal(Halves::splat(0)).signs();
        let winning = HalvesRow::of(winning);

        for lane in lanes_of(ended) {
            let turn = winning.get::<R>(lane).trailing_zeros() as usize;
            let [mover, waiter] = [turn % 2, 1 - turn % 2];
            let gained = [tracks[mover].gained[turn].get::<R>(lane), tracks[waiter].gained[turn + 1].get::<R>(lane)];
            let scores = [mover, waiter].map(|place| i32::from(grid.first_scores[place]));
            let [mine, theirs] = grid.end_turn(scores, gained[0].into());
            let [theirs, mine] = grid.end_turn([theirs, mine], gained[1].into());
            let [my_need, their_need] = [mine, theirs].map(|score| u32::from((grid.span - score) as u16));
            let [high, low] = self.tape.generators[turn].each_ref().map(|row| row.0[lane]);
            let columns = [high, low, my_need | their_need << 16];
            let Lane { game, turns } = lanes[lane];
            self.scratch.endings.push(Ending {
                of_match: self.matches[of_match].place,
                game,
                turns: turns + turn as u32 + 1,
                columns,
            });
        }
        playing & !ended
    }

    /// Plays up to a batch of last turns, and records their games.
    #[inline(always)]
    fn finish<R: Register>(&mut self, place: usize) {
        let Self { games, roller, recorder, scratch, .. } = self;
        let count = scratch.endings.len().min(BATCH);
        let rest = scratch.endings.len() - count;
        scratch.endings[rest..].iter().enumerate().for_each(|(at, ending)| scratch.ending.set_game(at, ending.columns));
        // A turn that gets to the goal stops there, whatever its threshold.
        roller.play::<R>(
            &Shape::Threshold(NEVER),
            &mut Needs::new(&mut scratch.ending, games, Seat::Player, count),
            count,
        );
        let goal = games.rules.goal();
        for (Ending { of_match, game, turns, .. }, &needs) in
            scratch.endings.drain(rest..).zip(scratch.ending.column(NEEDS, count))
        {
            let best_place = (turns - 1) as u8 % 2;
            let winner = Seat::player_if(usize::from(best_place) == place);
            let outcome = Outcome {
                winner: (turns <= games.run.max_turns).then_some(winner),
                first: Seat::player_if(place == 0),
                turns,
                scores: winner.orient([goal - (needs as i32 >> 16), goal - i32::from(needs as i16)]),
                place: place as u8,
                best_place,
            };
            recorder.record(of_match, game, &[outcome]);
        }
    }

    /// Records a game that has run out of turns, in every match that is still playing it.
    fn give_up(&mut self, game: usize, lane: u64, playing: &mut [u64]) {
        for (of_match, playing) in playing.iter_mut().enumerate().filter(|(_, playing)| **playing & lane != 0) {
            self.recorder.record(self.matches[of_match].place, game, &[UNPLAYED]);
            *playing ^= lane;
        }
    }
}
