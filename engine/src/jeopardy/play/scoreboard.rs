//! The scores between turns, and how a game ends.

use std::hint::select_unpredictable;

use super::turn::Turn;
use crate::jeopardy::rules::{Ending, Grid, HIGHEST_TOTAL, MOST_PLAYERS, Position, Rules, Seat};
use crate::{Dice, Error, Result};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` if the game ran out of turns. A player who plays alone wins by finishing.
    pub winner: Option<Seat>,
    /// Who moved first.
    pub first: Seat,
    /// All players' turns together.
    pub turns: u32,
    /// The final scores of the player and of the best of the others.
    pub scores: [i32; 2],
    /// The player's place in the order of play, from 0.
    pub place: u8,
    /// The place of the winner, or of the leader in an unfinished game.
    pub best_place: u8,
}

impl Outcome {
    /// The game that stops after `turns`, with these scores in the order of play, in units.
    #[inline(always)]
    pub(crate) fn new(rules: &Rules, place: usize, turns: u32, scores: &[i32]) -> Self {
        let next = turns as usize % scores.len();
        let is_over = is_over(&rules.grid, scores, next);
        // A tie goes to whoever got there first, and so moved longest ago.
        let [mut best, mut other] = [if is_over { next } else { 0 }; 2];
        for _ in 1..scores.len() {
            other = if other + 1 == scores.len() { 0 } else { other + 1 };
            best = select_unpredictable(scores[other] > scores[best], other, best);
        }
        Self {
            winner: is_over.then_some(Seat::player_if(best == place)),
            first: Seat::player_if(place == 0),
            turns,
            scores: [rules.score(scores[place]), rules.score(best_other(scores, place))],
            place: place as u8,
            best_place: best as u8,
        }
    }
}

#[inline]
fn best_other(scores: &[i32], place: usize) -> i32 {
    if let [_, _] = scores {
        return scores[1 - place];
    }
    (0..scores.len()).filter(|&other| other != place).map(|other| scores[other]).max().unwrap_or(0)
}

/// Whether the game has ended, if the player at place `next` would be the one to move.
#[inline]
fn is_over(grid: &Grid, scores: &[i32], next: usize) -> bool {
    let is_reached = scores.iter().any(|&score| score >= grid.span);
    match grid.ending {
        Ending::FirstToGoal => is_reached,
        Ending::EqualTurns => is_reached && next == 0,
        Ending::LastTurn => scores[next] >= grid.span,
    }
}

/// A game between two turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scoreboard {
    /// In the order of play, in units.
    scores: [i32; MOST_PLAYERS],
    place: usize,
    mover: usize,
    turns: u32,
}

impl Scoreboard {
    /// Draws the player's place.
    #[inline]
    pub fn new(rules: &Rules, dice: &mut Dice) -> Self {
        let place = rules.first().place(dice.draw_place(rules.grid.players)) as usize;
        Self { place, ..Self::opening(rules) }
    }

    /// The start of a game in which it does not matter who has which place.
    pub fn opening(rules: &Rules) -> Self {
        Self { scores: rules.grid.first_scores.map(i32::from), place: 0, mover: 0, turns: 0 }
    }

    /// The same seats with these scores in points, and with the player at place `mover` to move.
    pub fn at(self, rules: &Rules, scores: &[i32], mover: usize) -> Result<Self> {
        if scores.len() != rules.players() || mover >= scores.len() {
            return Err(Error::Position(format!("the game has {} players", rules.players())));
        }
        let board = Self { mover, turns: mover as u32, ..self.with_scores(rules, scores)? };
        if is_over(&rules.grid, board.scores(rules), mover) {
            return Err(Error::Position(format!("the game is over, since a score has reached {}", rules.goal())));
        }
        Ok(board)
    }

    /// The same moment with other scores in points, which may end the game.
    pub fn with_scores(mut self, rules: &Rules, scores: &[i32]) -> Result<Self> {
        for (place, &score) in scores.iter().enumerate() {
            let opponent = if rules.steals() { scores[1 - place] } else { rules.start() };
            rules.check_steps(Position { score, opponent }).map_err(Error::Position)?;
            self.scores[place] = rules.units(score.saturating_sub(rules.start()));
        }
        if self.scores.iter().any(|&units| units > rules.grid.span + HIGHEST_TOTAL as i32) {
            return Err(Error::Position("no turn leads that far past the goal".into()));
        }
        Ok(self)
    }

    /// The same scores and mover, however long it took to get there.
    pub fn timeless(self) -> Self {
        Self { turns: self.mover as u32, ..self }
    }

    #[inline]
    pub fn goes_on(&self, rules: &Rules, max_turns: u32) -> bool {
        self.turns < max_turns && !is_over(&rules.grid, self.scores(rules), self.mover)
    }

    pub fn mover(&self) -> usize {
        self.mover
    }

    pub fn place(&self) -> usize {
        self.place
    }

    #[inline]
    pub fn seat(&self, place: usize) -> Seat {
        Seat::player_if(place == self.place)
    }

    #[inline]
    pub fn scores(&self, rules: &Rules) -> &[i32] {
        &self.scores[..rules.grid.players]
    }

    #[inline]
    pub fn next_turn<'a>(&self, rules: &'a Rules) -> Turn<'a> {
        let score = rules.score(self.scores[self.mover]);
        let opponent = rules.score(best_other(self.scores(rules), self.mover));
        let next = if self.mover + 1 == rules.players() { 0 } else { self.mover + 1 };
        let turn = Turn::new(rules, Position { score, opponent }, 0, 0).last_of_round(next == 0);
        let is_replying = rules.grid.has_several_replies() && opponent >= rules.goal();
        if is_replying { turn.before_reply(!is_over(&rules.grid, self.scores(rules), next)) } else { turn }
    }

    /// The gain is `None` after a wipe.
    #[inline]
    pub fn end_turn(&mut self, rules: &Rules, gain: Option<u32>) {
        let mover = self.mover;
        let change = gain.map_or(-self.scores[mover], |gain| rules.units(gain.min(i32::MAX as u32 / 2) as i32));
        // Only between two is anything taken from another, and every place has a partner in the array.
        let other = mover ^ 1;
        [self.scores[mover], self.scores[other]] =
            rules.grid.end_turn([self.scores[mover], self.scores[other]], change);
        self.mover = if mover + 1 == rules.players() { 0 } else { mover + 1 };
        self.turns += 1;
    }

    #[inline]
    pub fn outcome(&self, rules: &Rules) -> Outcome {
        Outcome::new(rules, self.place, self.turns, self.scores(rules))
    }
}
