//! The chance of winning after each gain that is short of the goal, from games that are played on.
//!
//! Only a few gains are played from, all with the same dice. Between them, the log of the odds goes in step with that of
//! the game for two. So noise moves the level of the figures, and hardly the choices.

use super::{Crowd, MOST_TURNS, SEED, with_leader_moved};
use crate::jeopardy::play::{Scoreboard, play_turn};
use crate::jeopardy::rules::{Seat, Spot};
use crate::jeopardy::solver::chain::add_scaled;
use crate::jeopardy::solver::layers::Node;
use crate::run::try_map;
use crate::{Dice, Error, Result, Watcher};

/// Games are played in rounds of so many, until the turns or the games of their [`Care`] are spent.
const ROUND: u64 = 250;
/// The middle gain is this many times the total at which a roll breaks even.
const MIDDLE: u32 = 3;
/// Where few games are won or lost, they show no slope. It is then taken to be this much of that for two.
const LEAST_SLOPE: f64 = 0.6;

/// How much work goes into an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Care {
    /// Enough to tell what a choice costs.
    Rough,
    /// Enough to give its chance to about a percentage point.
    Full,
}

impl Care {
    fn is_spent(self, games: u64, turns: u64) -> bool {
        let share = if self == Self::Rough { 8 } else { 1 };
        games * share >= 20_000 || turns * share >= 1_000_000
    }
}

/// What the games gave.
pub struct Estimates {
    /// By the gain.
    pub short: Vec<f64>,
    pub wipe: f64,
    pub games: u64,
}

impl Crowd {
    /// The mover of `board` has the turn at `spot`, which is no reply.
    pub(super) fn estimate(
        &self,
        board: Scoreboard,
        spot: Spot,
        care: Care,
        watcher: &dyn Watcher,
    ) -> Result<Estimates> {
        let rules = self.rules();
        let last = rules.grid.need(spot) - 1;
        let mut gains = vec![0, (MIDDLE * rules.break_even() / rules.unit()).min(last), last];
        gains.dedup();
        let ends: Vec<Option<u32>> =
            gains.iter().map(|gain| Some(gain * rules.unit())).chain(rules.has_wipes().then_some(None)).collect();
        let (wins, games) = self.play_on(board, &ends, care, watcher)?;
        let seen = |place: usize| log_odds([wins[place] as f64 + 0.5, (games - wins[place]) as f64 + 0.5]);

        let for_two = |gain| self.log_odds_for_two(spot, gain);
        let mut levels: Vec<f64> = (0..gains.len()).map(seen).collect();
        for place in (1..gains.len()).rev() {
            let rise = LEAST_SLOPE * (for_two(gains[place]) - for_two(gains[place - 1]));
            // The end at which few games were won is the one that is least known.
            if levels[place] < 0.0 {
                levels[place - 1] = levels[place - 1].min(levels[place] - rise);
            }
        }
        for place in 1..gains.len() {
            let rise = LEAST_SLOPE * (for_two(gains[place]) - for_two(gains[place - 1]));
            levels[place] = levels[place].max(levels[place - 1] + rise);
        }

        let mut short = vec![chance(levels[0])];
        for (gains, levels) in gains.windows(2).zip(levels.windows(2)) {
            let (from, rise) = (for_two(gains[0]), for_two(gains[1]) - for_two(gains[0]));
            let share = |gain| if rise > 0.0 { (for_two(gain) - from) / rise } else { 1.0 };
            short.extend(
                (gains[0] + 1..=gains[1]).map(|gain| chance(levels[0] + share(gain) * (levels[1] - levels[0]))),
            );
        }
        let wipe = if rules.has_wipes() { chance(seen(gains.len())).min(short[0]) } else { 0.0 };
        Ok(Estimates { short, wipe, games })
    }

    fn log_odds_for_two(&self, spot: Spot, gain: u32) -> f64 {
        let node = Node { seat: Seat::Player, spot: with_leader_moved(self.rules(), spot, self.part) };
        let mut odds = self.for_two.values.after(node, gain);
        add_scaled(&mut odds, 1.0, self.for_two.values.baseline(node));
        log_odds(odds)
    }

    /// How often the mover wins after each of the `ends` of the turn, and in how many games.
    fn play_on(
        &self,
        board: Scoreboard,
        ends: &[Option<u32>],
        care: Care,
        watcher: &dyn Watcher,
    ) -> Result<(Vec<u64>, u64)> {
        let (mut wins, mut games, mut turns) = (vec![0; ends.len()], 0, 0);
        while !care.is_spent(games, turns) {
            if watcher.should_stop() {
                return Err(Error::Stopped);
            }
            let round: Vec<(usize, u64)> =
                (0..ends.len()).flat_map(|end| (games..games + ROUND).map(move |game| (end, game))).collect();
            let played = try_map(&round, |&(end, game)| self.play_one(board, ends[end], game))?;
            for ((end, _), (has_won, length)) in round.into_iter().zip(played) {
                wins[end] += u64::from(has_won);
                turns += u64::from(length);
            }
            games += ROUND;
        }
        Ok((wins, games))
    }

    /// Whether the mover wins, and the turns that the game takes.
    fn play_one(&self, mut board: Scoreboard, end: Option<u32>, game: u64) -> Result<(bool, u32)> {
        let (rules, place, mut dice) = (self.rules(), board.mover(), Dice::new(SEED, game));
        board.end_turn(rules, end);
        while board.goes_on(rules, MOST_TURNS) {
            let gain = play_turn(board.next_turn(rules), Seat::Player, &mut [&self.policy; 2], &mut dice)?;
            board.end_turn(rules, gain);
        }
        let outcome = board.outcome(rules);
        Ok((outcome.winner.is_some() && usize::from(outcome.best_place) == place, outcome.turns))
    }
}

fn log_odds(odds: [f64; 2]) -> f64 {
    let [wins, losses] = odds.map(|chance| chance.max(1e-15));
    (wins / losses).ln()
}

fn chance(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
