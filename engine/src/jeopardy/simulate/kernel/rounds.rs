//! Any number of players and any ending, one turn at a time.

use super::games::Games;
use super::seated::{Playing, SCORES, Seated, scores};
use super::shape::Shape;
use super::tag;
use super::turn::Roller;
use crate::dice::lanes::Generators;
use crate::jeopardy::play::Outcome;
use crate::jeopardy::rules::{Ending, MOST_PLAYERS, Seat, Twist};
use crate::simd::{Job, Pool, Register, Words};

/// Any but a simple die needs the thrower of [`staged`](super::staged).
pub(super) const IMPLEMENTS: &[Twist] = &[
    Twist::Players,
    Twist::Theft,
    Twist::Replies,
    Twist::BustPoints,
    Twist::LeastHold,
    Twist::HeadStart,
    Twist::FixedOrder,
    Twist::Throws,
];

/// A way to play the turns of many games.
pub(super) trait Thrower {
    /// Plays each mover's turn, and gives it the tag that the turn ends with.
    fn play<R: Register>(&mut self, seat: Seat, movers: &mut Seated);
}

impl Thrower for (Roller<'_>, [&Shape; 2]) {
    #[inline(always)]
    fn play<R: Register>(&mut self, seat: Seat, movers: &mut Seated) {
        self.0.play::<R>(self.1[seat as usize], movers, movers.games);
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    playing: Playing,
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
                let (grid, book) = (self.games.rules.grid, &self.games.policies[seat as usize].book);
                let throws_on = book.past_goal.is_asked(grid.ending.gives_reply(mover + 1 == players));
                let Scratch { playing: pool, ends, .. } = &mut *self.scratch;
                self.thrower
                    .play::<R>(seat, &mut Seated { playing: pool, ends, games: playing, grid, mover, throws_on });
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
        let playing = self.games.deal_place::<R, _>(place, self.games.outcomes.len(), &mut self.scratch.playing);
        for (column, score) in (SCORES..).zip(self.games.rules.grid.first_scores) {
            self.scratch.playing.column_mut(column)[..playing].fill(score as u32);
        }
        playing
    }

    /// Adds the turns' gains to the scores, and notes which games end.
    #[inline(always)]
    fn score_turns<R: Register>(&mut self, seat: Seat, mover: usize, games: usize, turns: u32) {
        let (grid, next) = (self.games.rules.grid, (mover + 1) % self.games.rules.players());
        let (zero, span) = (Words::<R>::splat(0), Words::splat(grid.span as u32));
        self.scratch.ending.clear();
        for at in Words::<R>::vectors(games) {
            let scores @ [mine, _] = scores::<R>(&self.scratch.playing, grid.players, mover, at);
            let (tags, present) = (self.scratch.ends.load::<R>(0, at), Words::<R>::lanes_before(games - at));
            let end = tags & Words::splat(tag::STAGE);
            let [is_bust, is_wipe, is_unsettled] = [
                end.equal(Words::splat(tag::BUST << tag::STAGE_AT)),
                end.equal(Words::splat(tag::WIPE << tag::STAGE_AT)),
                end.equal(Words::splat(tag::UNSETTLED << tag::STAGE_AT)),
            ];
            let mut gain = is_bust.select(Words::splat(grid.bust), is_wipe.select(zero - mine, tags >> tag::TOTAL_AT));
            let mut unsettled = is_unsettled.signs() & present;
            // The vector code ends every reply as soon as it leads.
            let mut followed = 0;
            if self.games.policies[seat as usize].book.builds_leads() {
                let is_open = match grid.ending {
                    Ending::LastTurn => self.scratch.playing.load::<R>(SCORES + next, at).less(span).signs(),
                    _ if next == 0 => 0,
                    _ => present,
                };
                followed = present & is_open & !scores[1].less(span).signs();
                unsettled |= followed;
            }
            if unsettled != 0 {
                let generators = Generators::load(&self.scratch.playing, at);
                gain = self.games.replay((seat, next == 0, followed), generators, scores, unsettled, gain);
            }

            let playing = &mut self.scratch.playing;
            let [mine, theirs] = grid.end_turn(scores, gain);
            playing.store(SCORES + mover, at, mine);
            if grid.steals {
                playing.store(SCORES + next, at, theirs);
            }
            // The game is over once this has reached the goal.
            let decisive = match grid.ending {
                Ending::FirstToGoal => mine,
                Ending::EqualTurns if next == 0 => mine.max(theirs),
                Ending::EqualTurns => zero,
                Ending::LastTurn => playing.load(SCORES + next, at),
            };
            let go_on = if turns < self.games.run.max_turns { decisive.less(span).signs() } else { 0 };
            self.scratch.ending.push(present & !go_on);
        }
    }

    /// Records the games that have ended, and returns how many go on.
    #[inline(always)]
    fn retire<R: Register>(&mut self, place: usize, games: usize, turns: u32) -> usize {
        let count = self.scratch.ended.list::<R>(&self.scratch.ending);
        let take_out = match self.games.rules.players() {
            1 => Self::take_out::<{ SCORES + 1 }>,
            2 => Self::take_out::<{ SCORES + 2 }>,
            3 => Self::take_out::<{ SCORES + 3 }>,
            4 => Self::take_out::<{ SCORES + 4 }>,
            5 => Self::take_out::<{ SCORES + 5 }>,
            _ => Self::take_out::<{ SCORES + MOST_PLAYERS }>,
        };
        take_out(self, count, place, games, turns)
    }

    /// With the number of columns known, this compiles to no inner loop, and touches no column that is out of use.
    fn take_out<const COLUMNS: usize>(&mut self, count: usize, place: usize, mut games: usize, turns: u32) -> usize {
        let Scratch { playing, ended, .. } = &mut *self.scratch;
        for &at in ended.column(0, count).iter().rev() {
            let game = playing.swap_remove::<COLUMNS>(at as usize, &mut games);
            let (number, scores) = (game[SCORES - 1], bytemuck::cast_slice(&game[SCORES..]));
            self.games.outcomes[number as usize] = Outcome::new(&self.games.rules, place, turns, scores);
        }
        games
    }
}
