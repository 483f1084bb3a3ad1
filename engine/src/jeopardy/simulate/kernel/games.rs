//! What every kernel does with a batch: dealing its games, and replaying turns with the plain game.

use super::followers::Followers;
use crate::dice::SeedKey;
use crate::dice::lanes::Generators;
use crate::jeopardy::play::{Outcome, PastGoal, Turn, play_turn};
use crate::jeopardy::policy::{Playbook, Policy};
use crate::jeopardy::rules::{First, Layout, Rules, Seat, Spot};
use crate::simd::{Pool, Register, Words, lanes_of};
use crate::{Dice, Run};

/// A batch of one match.
pub(super) struct Games<'a> {
    pub policies: [&'a Policy; 2],
    pub rules: Rules,
    pub key: SeedKey,
    pub run: &'a Run<'a>,
    pub first: u64,
    pub outcomes: &'a mut [Outcome],
}

impl Games<'_> {
    /// The generators of the games from `at` on, and the player's place in each, which their first words give.
    #[inline(always)]
    pub fn deal<R: Register>(&self, at: usize) -> (Generators<R>, Words<R>) {
        let generators = Generators::new(self.key, self.first, Words::count_from(at as u32));
        let drawn = generators.place(self.rules.players());
        (
            generators,
            if self.rules.first() == First::Random { drawn } else { Words::splat(self.rules.first().place(0)) },
        )
    }

    /// Puts those of the first `count` games in which the player has `place` into a pool, and returns their number.
    /// Its first columns get their generators, and then their places in the batch.
    #[inline(always)]
    pub fn deal_place<R: Register, const COLUMNS: usize>(
        &self,
        place: usize,
        count: usize,
        pool: &mut Pool<COLUMNS>,
    ) -> usize {
        let mut dealt = 0;
        for at in Words::<R>::vectors(count) {
            let (Generators { high, low }, places) = self.deal::<R>(at);
            let chosen = places.equal(Words::splat(place as u32)).signs() & Words::<R>::lanes_before(count - at);
            pool.append(&mut dealt, [high, low, Words::count_from(at as u32)], chosen);
        }
        dealt
    }

    /// Plays `seat`'s turn again in each of `lanes`, from the generators at its start and both scores.
    /// Returns `changes` with what those turns do to the mover's score. The `followed` lanes are replies that another follows.
    #[inline(always)]
    pub fn replay<R: Register>(
        &self,
        (seat, is_last, followed): (Seat, bool, u64),
        start: Generators<R>,
        scores: [Words<R>; 2],
        lanes: u64,
        changes: Words<R>,
    ) -> Words<R> {
        let (states, scores, mut changes) =
            (start.states(), [scores[0].to_array(), scores[1].to_array()], changes.to_array());
        for lane in lanes_of(lanes) {
            let spot =
                Spot { mine: scores[0][lane] as i32, theirs: scores[1][lane] as i32, reply: followed >> lane & 1 == 1 };
            changes[lane] = self.plain_turn(seat, is_last, states(lane), spot) as u32;
        }
        Words::load(&changes)
    }

    #[inline(never)]
    fn plain_turn(&self, seat: Seat, is_last: bool, state: u64, spot: Spot) -> i32 {
        let turn = Turn::at(&self.rules, spot);
        let turn = if spot.reply { turn } else { turn.last_of_round(is_last) };
        let mut players = Followers::new(self.policies, &());
        let gain = play_turn(turn, seat, &mut players, &mut Dice::from_generator(self.key.resume(state)));
        gain.expect("a policy has a choice in every position").map_or(-spot.mine, |gain| self.rules.units(gain as i32))
    }
}

/// [`Layout::index`], for the last player of a round or another.
#[inline(always)]
pub(super) fn index<R: Register>(layout: &Layout, [mine, theirs]: [Words<R>; 2], is_last: bool) -> Words<R> {
    let ([top, left], [row, column, sheet]) = (layout.corner, layout.strides);
    let first = Words::splat((i32::from(is_last) * sheet - top * row - left * column) as u32);
    first + mine * Words::splat(row as u32) + (theirs & Words::splat(column.wrapping_neg() as u32))
}

/// Whether every total that is at all likely fits the 16 bits that limits are held in.
pub(super) fn fits(book: &Playbook) -> bool {
    let (stages, throws_on) = (book.rules.compiled(), book.past_goal != PastGoal::Holds);
    stages.forced_run < 5000 && (!throws_on || stages.longest_turn().is_some_and(|longest| longest < 10_000))
}
