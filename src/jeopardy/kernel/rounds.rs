//! Any number of players and any ending, one turn at a time.

use super::games::Games;
use crate::dice::lanes::Generators;
use crate::jeopardy::game::{MOST_PLAYERS, Outcome, first_scores};
use crate::jeopardy::grid::{HIGHEST_TOTAL, Layout};
use crate::jeopardy::terms::{Ending, Seat};
use crate::simd::{Job, Pool, Register, Words};

/// A turn in one word: the game's place in the pool, then its stage, then its total in the top bits.
pub(super) mod tag {
    pub const STAGE_AT: u32 = 12;
    pub const TOTAL_AT: u32 = 18;
    pub const PLACE: u32 = (1 << STAGE_AT) - 1;
    pub const STAGE: u32 = (1 << TOTAL_AT) - 1 - PLACE;
    pub const HIGHEST_TOTAL: u32 = u32::MAX >> TOTAL_AT;

    /// These stand in place of a stage where a turn has ended other than by holding.
    pub const BUST: u32 = 61;
    pub const WIPE: u32 = 62;
    pub const UNSETTLED: u32 = 63;
}

/// The start of a turn, in many games.
#[derive(Clone, Copy)]
pub(super) struct Turns<R> {
    pub generators: Generators<R>,
    /// The mover's score and the best other one, and the limits that follow from them.
    pub scores: [Words<R>; 2],
    pub least: Words<R>,
    pub most: Words<R>,
    pub is_last: bool,
}

/// [`Layout::index`], for the last player of a round or another.
#[inline(always)]
pub(super) fn index<R: Register>(layout: &Layout, [mine, theirs]: [Words<R>; 2], is_last: bool) -> Words<R> {
    let ([top, left], [row, column, sheet]) = (layout.corner, layout.strides);
    let first = Words::splat((i32::from(is_last) * sheet - top * row - left * column) as u32);
    first + mine * Words::splat(row as u32) + (theirs & Words::splat(column.wrapping_neg() as u32))
}

/// A way to play the turns of many games.
pub(super) trait Thrower {
    /// Starts the turns of the games from `at` on. Returns the tags of those that end at once.
    fn start<R: Register>(&mut self, seat: Seat, turns: Turns<R>, at: usize, present: u64) -> Words<R>;

    /// Plays the others out, and puts their tags among the `ends`.
    #[inline(always)]
    fn finish<R: Register>(&mut self, _seat: Seat, _ends: &mut Pool<1>) {}
}

const HIGH: usize = 0;
const LOW: usize = 1;
const SCORES: usize = 3;

#[derive(Default)]
pub(super) struct Scratch {
    /// The generator's high and low words, the game's place in the batch, and the scores in the order of play.
    playing: Pool<{ SCORES + MOST_PLAYERS }>,
    /// The tag that each game's turn ended with.
    ends: Pool<1>,
    /// A bit for each game that has just ended, by vector, and those games' places in `playing`.
    ending: Vec<u64>,
    ended: Pool<1>,
}

pub(super) struct Rounds<'a, T> {
    pub games: Games<'a>,
    pub thrower: T,
    pub scratch: &'a mut Scratch,
}

impl<T: Thrower> Job for Rounds<'_, T> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<R: Register>(mut self) -> Option<()> {
        let players = self.games.rules.players();
        for place in 0..players {
            let (mut playing, mut turns) = (self.deal::<R>(place), 0);
            while playing > 0 {
                if self.games.run.watcher.should_stop() {
                    return None;
                }
                let mover = turns as usize % players;
                let seat = Seat::player_if(mover == place);
                turns += 1;
                self.play_turns::<R>(seat, mover, playing);
                self.score_turns::<R>(seat, mover, playing, turns);
                playing = self.retire::<R>(place, playing, turns);
            }
        }
        Some(())
    }
}

impl<T: Thrower> Rounds<'_, T> {
    /// Puts the games in which the player has `place` into the pool, and returns their number.
    #[inline(always)]
    fn deal<R: Register>(&mut self, place: usize) -> usize {
        let (count, mut playing) = (self.games.outcomes.len(), 0);
        for at in (0..count).step_by(Words::<R>::LANES) {
            let (generators, places) = self.games.deal::<R>(at);
            let chosen = places.equal(Words::splat(place as u32)).signs() & Words::<R>::lanes_before(count - at);
            self.scratch.playing.append(
                &mut playing,
                [generators.high, generators.low, Words::count_from(at as u32)],
                chosen,
            );
        }
        for (column, score) in (SCORES..).zip(first_scores(&self.games.rules.grid)) {
            self.scratch.playing.column_mut(column)[..playing].fill(score as u32);
        }
        playing
    }

    /// The generators, the mover's score and the best other one, of the games from `at` on.
    #[inline(always)]
    fn read<R: Register>(&self, mover: usize, at: usize) -> (Generators<R>, [Words<R>; 2]) {
        let (playing, players) = (&self.scratch.playing, self.games.rules.players());
        // One who plays alone faces the unused second column, which stays at 0.
        let mut best = playing.load::<R>(SCORES + usize::from(mover == 0), at);
        for other in 1..players {
            if other != mover && players > 2 {
                best = best.max(playing.load(SCORES + other, at));
            }
        }
        (
            Generators { high: playing.load(HIGH, at), low: playing.load(LOW, at) },
            [playing.load(SCORES + mover, at), best],
        )
    }

    #[inline(always)]
    fn play_turns<R: Register>(&mut self, seat: Seat, mover: usize, games: usize) {
        let (grid, is_last) = (self.games.rules.grid, mover + 1 == self.games.rules.players());
        let throws_on = self.games.policies[seat as usize].book.past_goal.is_asked(grid.ending.gives_reply(is_last));
        let (zero, span) = (Words::<R>::splat(0), Words::splat(grid.span as u32));
        for at in (0..games).step_by(Words::<R>::LANES) {
            // These are `Grid::limits`.
            let (generators, scores @ [mine, theirs]) = self.read::<R>(mover, at);
            let mut least = mine.equal(zero).select(Words::splat(grid.opening), Words::splat(grid.least));
            let mut most = if throws_on { Words::splat(HIGHEST_TOTAL) } else { (span - mine).max(least) };
            if grid.has_replies() {
                let (is_open, to_beat) = (theirs.less(span), (theirs - mine + Words::splat(1)).max(least));
                (least, most) = (is_open.select(least, to_beat), is_open.select(most, to_beat));
            }
            let turns = Turns { generators, scores, least, most, is_last };
            let tags = self.thrower.start(seat, turns, at, Words::<R>::lanes_before(games - at));
            self.scratch.ends.write(at, [tags]);
        }
        self.thrower.finish::<R>(seat, &mut self.scratch.ends);
    }

    /// Adds the turns' gains to the scores, and notes which games end.
    #[inline(always)]
    fn score_turns<R: Register>(&mut self, seat: Seat, mover: usize, games: usize, turns: u32) {
        let (grid, next) = (self.games.rules.grid, (mover + 1) % self.games.rules.players());
        let (zero, span) = (Words::<R>::splat(0), Words::splat(grid.span as u32));
        self.scratch.ending.clear();
        for at in (0..games).step_by(Words::<R>::LANES) {
            let (mut generators, scores @ [mine, theirs]) = self.read::<R>(mover, at);
            let (tags, present) = (self.scratch.ends.load::<R>(0, at), Words::<R>::lanes_before(games - at));
            let end = tags & Words::splat(tag::STAGE);
            let [is_bust, is_wipe, is_unsettled] = [
                end.equal(Words::splat(tag::BUST << tag::STAGE_AT)),
                end.equal(Words::splat(tag::WIPE << tag::STAGE_AT)),
                end.equal(Words::splat(tag::UNSETTLED << tag::STAGE_AT)),
            ];
            let mut gain = is_bust.select(Words::splat(grid.bust), is_wipe.select(zero - mine, tags >> tag::TOTAL_AT));
            let unsettled = is_unsettled.signs() & present;
            if unsettled != 0 {
                gain = self.games.replay((seat, next == 0), generators, scores, unsettled, gain);
            }

            generators.next_word(self.games.key);
            let playing = &mut self.scratch.playing;
            playing.write(at, [generators.high, generators.low]);
            playing.store(SCORES + mover, at, mine + gain);
            if grid.steals {
                playing.store(SCORES + next, at, theirs - gain);
            }
            // The game is over once this has reached the goal.
            let decisive = match grid.ending {
                Ending::FirstToGoal => mine + gain,
                Ending::EqualTurns if next == 0 => (mine + gain).max(theirs),
                Ending::EqualTurns => zero,
                Ending::LastTurn => playing.load(SCORES + next, at),
            };
            let go_on = if turns < self.games.run.max_turns { decisive.less(span).signs() } else { 0 };
            self.scratch.ending.push(present & !go_on);
        }
    }

    /// Records the games that have ended, and returns how many go on.
    #[inline(always)]
    fn retire<R: Register>(&mut self, place: usize, mut games: usize, turns: u32) -> usize {
        let (Scratch { playing, ending, ended, .. }, rules) = (&mut *self.scratch, &self.games.rules);
        let count = ended.list::<R>(ending);
        for &at in ended.column(0, count).iter().rev() {
            let [_, _, number, scores @ ..] = playing.swap_remove(at as usize, &mut games);
            let scores: [i32; MOST_PLAYERS] = bytemuck::cast(scores);
            self.games.outcomes[number as usize] = match rules.players() {
                // With its length known, the usual case compiles to no loop.
                2 => Outcome::new(rules, place, turns, &scores[..2]),
                players => Outcome::new(rules, place, turns, &scores[..players]),
            };
        }
        games
    }
}

/// Whether every total that is at all likely fits the 16 bits that limits are held in.
pub(super) fn fits(book: &crate::jeopardy::playbook::Playbook) -> bool {
    let (stages, throws_on) = (book.rules.compiled(), book.past_goal != crate::jeopardy::choice::PastGoal::Holds);
    stages.forced_run < 5000 && (!throws_on || stages.longest_turn().is_some_and(|longest| longest < 10_000))
}
