//! A pool of games for any number of players, as one turn sees it.

use super::games::index;
use super::tag;
use super::turn::Movers;
use crate::dice::SeedKey;
use crate::dice::lanes::Generators;
use crate::jeopardy::rules::MOST_PLAYERS;
use crate::jeopardy::rules::{Grid, HIGHEST_TOTAL, Layout};
use crate::simd::{Halves, Pool, Register, Words};

pub(super) const SCORES: usize = 3;

/// The generator's high and low words, the game's place in the batch, and the scores in the order of play.
pub(super) type Playing = Pool<{ SCORES + MOST_PLAYERS }>;

/// The mover's score and the best other one, in the games from `at` on.
#[inline(always)]
pub(super) fn scores<R: Register>(playing: &Playing, players: usize, mover: usize, at: usize) -> [Words<R>; 2] {
    // One who plays alone faces the unused second column, which stays at 0.
    let mut best = playing.load::<R>(SCORES + usize::from(mover == 0), at);
    if players > 2 {
        for other in (1..players).filter(|&other| other != mover) {
            best = best.max(playing.load(SCORES + other, at));
        }
    }
    [playing.load(SCORES + mover, at), best]
}

/// The games in play, during one player's turn. Each method is for those from `at` on.
pub(super) struct Seated<'a> {
    pub playing: &'a mut Playing,
    /// The tag that each turn ends with.
    pub ends: &'a mut Pool<1>,
    pub games: usize,
    pub grid: Grid,
    pub mover: usize,
    /// Whether the mover may throw on past the goal.
    pub throws_on: bool,
}

impl Seated<'_> {
    #[inline(always)]
    pub fn scores<R: Register>(&self, at: usize) -> [Words<R>; 2] {
        scores(self.playing, self.grid.players, self.mover, at)
    }

    #[inline(always)]
    pub fn is_last(&self) -> bool {
        self.mover + 1 == self.grid.players
    }

    /// [`Grid::limits`]: the least total that may be held, and the least that must be.
    #[inline(always)]
    pub fn limits<R: Register>(&self, at: usize) -> [Words<R>; 2] {
        let (grid, mine) = (&self.grid, self.playing.load::<R>(SCORES + self.mover, at));
        let span = Words::splat(grid.span as u32);
        let least = mine.equal(Words::splat(0)).select(Words::splat(grid.opening), Words::splat(grid.least));
        let most = if self.throws_on { Words::splat(HIGHEST_TOTAL) } else { (span - mine).max(least) };
        if !grid.has_replies() {
            return [least, most];
        }
        let [_, theirs] = self.scores(at);
        let (is_open, to_beat) = (theirs.less(span), (theirs - mine + Words::splat(1)).max(least));
        [is_open.select(least, to_beat), is_open.select(most, to_beat)]
    }
}

impl<R: Register> Movers<R> for Seated<'_> {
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
        index(layout, self.scores(at), self.is_last())
    }

    #[inline(always)]
    fn most(&self, at: usize) -> Halves<R> {
        self.limits(at)[1].low_halves()
    }

    #[inline(always)]
    fn limit(&self, at: usize, threshold: Halves<R>) -> Halves<R> {
        let [least, most] = self.limits(at);
        let (limit, least) = (most.low_halves().min(threshold), least.low_halves());
        limit.less(least).select(least, limit)
    }

    #[inline(always)]
    fn end(&mut self, at: usize, gain: Halves<R>, unsettled: Option<Halves<R>>) {
        let unsettled = unsettled.unwrap_or(Halves::splat(0)) | Halves::splat(tag::HIGHEST_TOTAL as i16).less(gain);
        let stage = (unsettled & Halves::splat(tag::UNSETTLED as i16)).widen();
        self.ends.store(0, at, gain.widen() << tag::TOTAL_AT | stage << tag::STAGE_AT);
    }
}
