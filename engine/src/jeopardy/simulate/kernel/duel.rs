//! Pig and Dirty Dice: two players with a simple die, and the first to the goal wins.
//!
//! A score is held as its need, the goal less the score, so that both fit one 32-bit lane. The halves change
//! places at each turn, and the mover's need is always the low one.
//!
//! The games that the opponent starts are played one turn ahead. After that the same seat moves in all of them.

use std::hint::select_unpredictable;

use super::games::{Games, index};
use super::shape::Shape;
use super::turn::{Movers, Roller};
use crate::dice::SeedKey;
use crate::dice::lanes::Generators;
use crate::jeopardy::play::{Outcome, PastGoal};
use crate::jeopardy::policy::Playbook;
use crate::jeopardy::rules::{Grid, Layout, Seat, Twist};
use crate::simd::{Halves, Job, Pool, Register, Words};

const IMPLEMENTS: &[Twist] = &[Twist::Theft, Twist::BustPoints, Twist::HeadStart, Twist::FixedOrder];

pub(super) fn suits(book: &Playbook) -> bool {
    book.rules.is_within(IMPLEMENTS) && book.past_goal == PastGoal::Holds
}

pub(super) const NEEDS: usize = 2;
const TAG: usize = 3;

#[derive(Default)]
pub(super) struct Scratch {
    /// The generator's high and low words, both needs, and a tag: the game's place in the batch, and below
    /// that a bit that is set if the opponent started it.
    playing: Pool<4>,
    /// The same, for the games that the player starts, during the others' first turn.
    waiting: Pool<4>,
    /// A bit for each game that has just ended, by vector.
    ending: Vec<u64>,
    /// Those games' places in `playing`.
    ended: Pool<1>,
}

pub(super) struct Duel<'a> {
    pub games: Games<'a>,
    pub roller: Roller<'a>,
    pub shapes: [&'a Shape; 2],
    pub scratch: &'a mut Scratch,
}

impl Job for Duel<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<R: Register>(mut self) -> Option<()> {
        // The turns are those of a game that the opponent started.
        let ([mut playing, mut waiting], mut turns, max_turns) = (self.deal::<R>(), 0, self.games.run.max_turns);
        while playing + waiting > 0 {
            turns += 1;
            let seat = Seat::player_if(turns % 2 == 0);
            let Self { games, roller, shapes, scratch } = &mut self;
            let mut movers = Needs::new(&mut scratch.playing, games, seat, playing);
            roller.play::<R>(shapes[seat as usize], &mut movers, playing);
            if waiting > 0 {
                scratch.playing.extend(&mut playing, &scratch.waiting, std::mem::take(&mut waiting));
            }
            if seat == Seat::Opponent || turns >= max_turns {
                if self.games.run.watcher.should_stop() {
                    return None;
                }
                playing = self.retire::<R>(seat, playing, turns);
            }
        }
        Some(())
    }
}

impl Duel<'_> {
    /// Sorts the games by who starts them, and returns how many are playing and how many waiting.
    #[inline(always)]
    fn deal<R: Register>(&mut self) -> [usize; 2] {
        let (grid, count, mut playing, mut waiting) = (self.games.rules.grid, self.games.outcomes.len(), 0, 0);
        let needs = (grid.span - grid.first_spot().mine) | (grid.span - grid.first_spot().theirs) << 16;
        for at in Words::<R>::vectors(count) {
            let (Generators { high, low }, places) = self.games.deal::<R>(at);
            let (is_second, present) = ((places << 31).signs(), Words::<R>::lanes_before(count - at));
            let game = [high, low, Words::splat(needs as u32), Words::count_from(at as u32) << 1 | places];
            self.scratch.playing.append(&mut playing, game, present & is_second);
            self.scratch.waiting.append(&mut waiting, game, present & !is_second);
        }
        [playing, waiting]
    }

    /// Records the games that have ended with the turn of `mover` or the one before, and returns how many go on.
    #[inline(always)]
    fn retire<R: Register>(&mut self, mover: Seat, mut games: usize, turns: u32) -> usize {
        let (Scratch { playing, ending, ended, .. }, goal) = (&mut *self.scratch, self.games.rules.goal());
        let (max_turns, outcomes) = (self.games.run.max_turns, &mut *self.games.outcomes);
        ending.resize(games.div_ceil(Words::<R>::LANES), 0);
        for (ending, at) in ending.iter_mut().zip(Words::<R>::vectors(games)) {
            let needs = playing.load::<R>(NEEDS, at);
            let mut ends = ((needs - Words::splat(1 << 16)) | ((needs << 16) - Words::splat(1))).signs();
            if turns >= max_turns {
                ends |= if turns > max_turns { u64::MAX } else { (playing.load::<R>(TAG, at) << 31).signs() };
            }
            *ending = ends & Words::<R>::lanes_before(games - at);
        }
        let count = ended.list::<R>(ending);
        for &at in ended.column(0, count).iter().rev() {
            let [_, _, needs, tag] = playing.swap_remove(at as usize, &mut games);
            let (waiter_need, mover_need, place) = (i32::from(needs as i16), needs as i32 >> 16, tag & 1);
            let (first, scores) = (Seat::player_if(place == 0), mover.orient([goal - mover_need, goal - waiter_need]));
            // Of level scores, the first mover's leads.
            let player_leads = scores[0] - place as i32 >= scores[1];
            let leader = select_unpredictable(player_leads, Seat::Player, Seat::Opponent);
            outcomes[tag as usize >> 1] = Outcome {
                winner: (waiter_need.min(mover_need) <= 0).then_some(leader),
                first,
                turns: turns + place - 1 - u32::from(waiter_need <= 0),
                scores,
                place: place as u8,
                best_place: u8::from(leader != first),
            };
        }
        // The rest of the last vector sits every turn out, so that it never makes that vector late.
        playing.store(NEEDS, games, Words::<R>::splat(0));
        games
    }
}

/// The games in play, during a turn of `seat`.
pub(super) struct Needs<'a, 'g> {
    playing: &'a mut Pool<4>,
    games: &'a Games<'g>,
    seat: Seat,
    count: usize,
    grid: Grid,
}

impl<'a, 'g> Needs<'a, 'g> {
    #[inline(always)]
    pub fn new(playing: &'a mut Pool<4>, games: &'a Games<'g>, seat: Seat, count: usize) -> Self {
        Self { playing, games, seat, count, grid: games.rules.grid }
    }

    #[inline(always)]
    fn scores<R: Register>(&self, at: usize) -> [Words<R>; 2] {
        let (needs, span) = (self.playing.load::<R>(NEEDS, at), Words::splat(self.grid.span as u32));
        [span - (needs & Words::splat(0xffff)), span - (needs >> 16)]
    }
}

impl<R: Register> Movers<R> for Needs<'_, '_> {
    #[inline(always)]
    fn advance(&mut self, at: usize, key: SeedKey) -> Generators<R> {
        Generators::advance(self.playing, at, key)
    }

    #[inline(always)]
    fn generators(&self, at: usize) -> Generators<R> {
        Generators::load(self.playing, at)
    }

    #[inline(always)]
    fn index(&self, at: usize, layout: &Layout) -> Words<R> {
        index(layout, self.scores(at), false)
    }

    /// Once the other has won, the mover sits the turn out.
    #[inline(always)]
    fn most(&self, at: usize) -> Halves<R> {
        let needs = self.playing.load::<R>(NEEDS, at);
        needs.low_halves() & Halves::splat(0).less(needs.high_halves())
    }

    #[inline(always)]
    fn limit(&self, at: usize, threshold: Halves<R>) -> Halves<R> {
        threshold.min(self.most(at))
    }

    #[inline(always)]
    fn end(&mut self, at: usize, mut gain: Halves<R>, unsettled: Option<Halves<R>>) {
        if let Some(unsettled) = unsettled
            && let lanes @ 1.. = unsettled.signs() & Words::<R>::lanes_before(self.count - at)
        {
            let (turn, start) = ((self.seat, false, 0), self.generators(at));
            gain = self.games.replay(turn, start, self.scores(at), lanes, gain.widen()).low_halves();
        }
        let needs = self.playing.load::<R>(NEEDS, at);
        // A need falls as its score rises.
        let [mine, theirs] = self.grid.end_turn([needs.low_halves(), needs.high_halves()], Halves::splat(0) - gain);
        self.playing.store(NEEDS, at, Words::join(theirs, mine));
    }
}
