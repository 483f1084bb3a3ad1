//! The best play known for three players or more.
//!
//! One of several rivals is likelier to finish soon than the leader alone is. So it plays perfectly for two, against a
//! leader who is moved part of the way to the goal. Simulations with a fixed seed find the part that does best against
//! itself. In a reply that others will follow, it builds a lead against the scores that losers usually have.
//!
//! Its advice sees every score, which a strategy does not: `last_round` is exact, and `playouts` estimates the rest.

mod advice;
mod ends;
mod last_round;
mod leads;
mod playouts;

use std::sync::{Arc, Mutex};

use self::advice::Prospects;
pub use self::playouts::Care;
use super::Solution;
use crate::jeopardy::play::{Choice, PastGoal, Pick, Turn};
use crate::jeopardy::policy::{Places, Playbook, Policy};
use crate::jeopardy::rules::{First, Keep, Rules, Spot};
use crate::jeopardy::simulate::{Matches, Simulation, compare, simulate};
use crate::jeopardy::strategy::Strategy;
use crate::run::Portion;
use crate::{Answer, Error, Measure, Quiet, Result, Run, Watcher};

/// So that the games of a run's usual seeds are not those that it was tuned on.
const SEED: u64 = 0xC0FFEE;
/// The search halves the parts from 0 to this, so many times.
const GREATEST_PART: f64 = 0.8;
const HALVINGS: u64 = 4;
/// How far to each side of a part its two challengers are.
const STEP: f64 = 0.1;
/// The most turns and games of each match in the search: with a simple die, and with other throws, which are slower.
const TURNS: [f64; 2] = [12e6, 3e6];
const GAMES: [f64; 2] = [400e3, 100e3];
const PILOT_GAMES: u64 = 1000;
/// A game that lasts longer tells nothing.
const MOST_TURNS: u32 = 20_000;

/// The best play known at a table of three or more. It is not perfect.
#[derive(Debug)]
pub struct Crowd {
    for_two: Solution,
    part: f64,
    policy: Policy,
    /// Those of the turn that was rated last.
    latest: Mutex<Option<Arc<Prospects>>>,
}

impl Crowd {
    /// Solves the game for two, and searches for the part. Neither the head starts nor who is first bear on that.
    pub fn new(rules: &Rules, watcher: &dyn Watcher) -> Result<Self> {
        let for_two = Solution::optimal(rules, &Portion::new(watcher, 0.0..0.6))?;
        let level = Rules { first: First::Random, ..rules.with_head_starts(&[]).unwrap_or(rules.clone()) };
        let quiet = Quiet(watcher);
        let run = |games| Run::new(games).seed(SEED).max_turns(MOST_TURNS).watcher(&quiet);

        let mut book = Playbook { rules: level, ..(*for_two.policy.book).clone() };
        let pilot = simulate([&Policy::of(book.clone()); 2], &run(PILOT_GAMES))?;
        if rules.grid.has_several_replies() {
            leads::build(&for_two.values, &pilot.scores.frequencies(), &mut book, watcher)?;
        }
        let unmoved = Policy::of(book);
        let part = search(&unmoved, &run(games_of_a_match(rules, &pilot)), &Portion::new(watcher, 0.6..1.0))?;
        let policy = moved(&unmoved, rules, part);
        Ok(Self { for_two, part, policy, latest: Mutex::default() })
    }

    /// How much of the way to the goal the leader is moved.
    pub fn part(&self) -> f64 {
        self.part
    }

    /// The perfect play for two that it is built on.
    pub fn for_two(&self) -> &Solution {
        &self.for_two
    }

    fn rules(&self) -> &Rules {
        self.policy.rules()
    }
}

fn games_of_a_match(rules: &Rules, pilot: &Simulation) -> u64 {
    let turns = pilot.figures().get(&Measure::MeanTurns).map_or(MOST_TURNS.into(), |turns| turns.value);
    let kind = usize::from(!rules.is_simple());
    (TURNS[kind] / turns).min(GAMES[kind]).ceil() as u64
}

/// Moves towards whichever of a bolder and a more careful challenger does better against a table of the part in hand.
fn search(unmoved: &Policy, run: &Run, watcher: &dyn Watcher) -> Result<f64> {
    let mut parts = 0.0..GREATEST_PART;
    for halving in 1..=HALVINGS {
        let part = parts.start.midpoint(parts.end);
        let step = STEP.min(part);
        let [careful, bold, table] = [part - step, part + step, part].map(|part| moved(unmoved, unmoved.rules(), part));
        let played = compare(&Matches::against(&[&careful, &bold], &table)?, run)?;
        if watcher.should_stop() {
            return Err(Error::Stopped);
        }
        match played.gaps.between(1, 0).is_some_and(|gap| gap.value > 0.0) {
            true => parts.start = part,
            false => parts.end = part,
        }
        watcher.progress(halving, HALVINGS);
    }
    Ok(parts.start.midpoint(parts.end))
}

/// The same plans, each for the turn in which the leader has yet to be moved.
fn moved(unmoved: &Policy, rules: &Rules, part: f64) -> Policy {
    let Places { layout, .. } = unmoved.book.turns;
    let cells = layout.spots(rules.grid).map(|spot| unmoved.book.turns.at(with_leader_moved(rules, spot, part)));
    unmoved.rearranged(rules, Places { layout, cells: cells.collect() })
}

fn with_leader_moved(rules: &Rules, spot: Spot, part: f64) -> Spot {
    Spot { theirs: spot.theirs + (part * f64::from(rules.grid.span - spot.theirs)) as i32, ..spot }
}

impl Strategy for Crowd {
    fn choose(&self, turn: &Turn) -> Answer<Choice> {
        Ok(self.policy.choice(turn)?)
    }

    fn keep(&self, turn: &Turn, options: &[Keep]) -> Answer<Pick> {
        Ok(self.policy.pick(turn, options)?)
    }

    fn past_goal(&self) -> PastGoal {
        self.policy.book.past_goal
    }

    fn ready_policy(&self) -> Option<Policy> {
        Some(self.policy.clone())
    }
}
