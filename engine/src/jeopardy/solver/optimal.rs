//! Perfect play, and the best response to a known opponent.
//!
//! One [`Pass`] solves a game in which no score falls back to the start. With wipes, policy iteration is done once
//! more around the whole: the anchors are valued exactly under some plans, and a pass finds better plans against them.

use super::anchors::have_settled;
use super::layers::Node;
use super::pass::{Pass, Rival};
use super::replies::Replies;
use super::values::Values;
use crate::jeopardy::play::PastGoal;
use crate::jeopardy::policy::{Ledger, Plan, Playbook, Policy};
use crate::jeopardy::rules::{Detail, Position, Rules, Seat, Spot};
use crate::run::Portion;
use crate::{Error, Quiet, Result, Watcher};

/// A game with wipes takes about this many passes.
const USUAL_PASSES: u64 = 6;

/// Two players who improve at once could go round in circles. After this many passes the anchors are those of the
/// opponent's best response, so that the player only ever gains (Hoffman and Karp, 1966).
const EAGER_PASSES: u64 = 20;

/// Only rounding can keep the plans from settling within this.
const MOST_PASSES: u64 = 500;

/// The best choice in every position. As a [`Strategy`](crate::jeopardy::Strategy) it plays them. In a tie
/// it holds, and takes the earliest option.
///
/// With one player, the best is what takes the fewest turns. With three or more it is the best for two,
/// played against the highest of the other scores, which a [`Crowd`](super::Crowd) improves on.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) values: Values,
    pub(super) policy: Policy,
    pub(super) floor: Floor,
}

/// The least that the lower and the higher score can be, in the turns that are solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Floor([i32; 2]);

impl Floor {
    pub const NONE: Self = Self([i32::MIN; 2]);

    fn of(spot: Spot) -> Self {
        Self([spot.mine.min(spot.theirs), spot.mine.max(spot.theirs)])
    }

    pub fn admits(self, spot: Spot) -> bool {
        Self::of(spot).0.into_iter().zip(self.0).all(|(score, least)| score >= least)
    }
}

impl Solution {
    /// Solves the game for perfect players.
    pub fn optimal(rules: &Rules, watcher: &dyn Watcher) -> Result<Self> {
        rules.check_perfect()?;
        Self::solve(rules, None, Floor::NONE, watcher)
    }

    /// Solves as much of the game as it takes to advise at `position`: where no score can fall, only the scores from
    /// there up. Such a solution is good for nothing but advice, and refuses lower scores.
    pub fn optimal_from(rules: &Rules, position: Position, watcher: &dyn Watcher) -> Result<Self> {
        rules.check_perfect()?;
        let can_fall = rules.steals() || rules.has_wipes();
        Self::solve(rules, None, if can_fall { Floor::NONE } else { Floor::of(rules.spot(position, false)) }, watcher)
    }

    /// Finds the play with the best chance against `opponent`, in a game for two.
    pub fn best_response(opponent: &Policy, watcher: &dyn Watcher) -> Result<Self> {
        opponent.rules().check_response()?;
        Self::solve(opponent.rules(), Some(opponent), Floor::NONE, watcher)
    }

    /// Roughly the nanoseconds that [`Solution::optimal`] takes on one thread, judged from the size of
    /// the problem alone. `None` if it is past the limits.
    pub fn cost(rules: &Rules) -> Option<u64> {
        let passes = if rules.has_wipes() { USUAL_PASSES } else { 1 };
        Some(rules.check_optimisable("").ok()? as u64 * 3 * passes)
    }

    /// The rules that it solves.
    pub fn rules(&self) -> &Rules {
        &self.values.rules
    }

    fn solve(rules: &Rules, opponent: Option<&Policy>, floor: Floor, watcher: &dyn Watcher) -> Result<Self> {
        let guess = Plan::of_thresholds(rules.stages().iter().map(|_| rules.break_even() / rules.unit()));
        let mut blank = Playbook::new(rules, PastGoal::AskedBeforeReply, Detail::Both, guess);
        let mut values = Values::new(rules, Replies::unsolved(rules)?);
        if rules.grid.has_replies() {
            if rules.has_options() {
                Replies::plan(&values, &mut blank, watcher)?;
            }
            values.replies.evaluate(&blank, opponent);
        }
        let rival = match opponent {
            Some(opponent) => Rival::Fixed(opponent),
            None if rules.steals() => Rival::Perfect,
            None => Rival::Mirror,
        };
        // Perfect play of a whole game is nearly always evaluated next, which needs the gains of every turn.
        let ledger = (opponent.is_none() && floor == Floor::NONE).then(|| Ledger::blank(rules.layout()));
        let policy = match rules.has_wipes() {
            true => solve_with_wipes(&mut values, rival, &blank, watcher)?,
            false => Pass::new(&mut values, rival, watcher).run(blank, ledger, &|spot| floor.admits(spot))?,
        };
        // Odds go missing where a turn's only ways out are too unlikely to be followed.
        let [wins, losses] = values.whole_odds(Node { seat: Seat::Player, spot: rules.grid.first_spot() });
        if floor == Floor::NONE && !(wins + losses > 0.5 && losses.is_finite()) {
            return Err(Error::BeyondPrecision);
        }
        Ok(Self { values, policy, floor })
    }
}

fn solve_with_wipes(values: &mut Values, rival: Rival, blank: &Playbook, watcher: &dyn Watcher) -> Result<Policy> {
    let mut player = Policy::of(blank.clone());
    for pass in 0..MOST_PASSES {
        let [valuing, improving] = [0, 1].map(|half| Portion::of_unknown(watcher, 2 * pass + half, 2 * USUAL_PASSES));
        let before = values.anchor_figures();
        let mut meets = rival;
        match rival {
            Rival::Fixed(opponent) => values.value_anchors([&player, opponent], &valuing)?,
            _ if pass < EAGER_PASSES || values.turns.grid.is_solo() => values.value_anchors([&player; 2], &valuing)?,
            _ => {
                let response = Solution::solve(&values.rules, Some(&player), Floor::NONE, &Quiet(watcher))?;
                values.value_anchors([&player, &response.policy], &valuing)?;
                meets = Rival::Perfect;
            }
        }
        // Its ledger is let go before the next is filled.
        let book = player.book.clone();
        drop(player);
        player =
            Pass::new(values, meets, &improving)
                .run(blank.clone(), Some(Ledger::blank(book.turns.layout)), &|_| true)?;
        if player.book == book || have_settled(&values.anchor_figures(), &before) {
            return Ok(player);
        }
    }
    Err(Error::BeyondPrecision)
}
