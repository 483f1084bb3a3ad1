//! The built-in strategies of the scorecard games, and those that users write.

use std::sync::Arc;

use sim_engine::scorecard::{self as engine, GuestStrategy, Player, Policy, Rules, Strategy};
use sim_engine::{Code, Guest, ScriptOptions};

use super::FAMILY;
use crate::family::Plays::{Best, ByRule, Perfectly};
use crate::family::{AnyPolicy, AnyStrategy, BEST_TURN, BuiltIn, OPTIMAL, OPTIMAL_MEAN, RANDOM, Strategies};
use crate::{Aim, Result, Run, Watcher};

/// A user's strategy plays this many games as it loads, so that one that is plainly broken fails there.
const TRIAL_GAMES: u64 = 32;
/// In nanoseconds. If it takes no longer, it is then asked about every position, which gives its exact figures.
const QUICK: u64 = 1_500_000_000;

pub const BUILT_IN: &[BuiltIn] = &[
    BuiltIn::new(
        BEST_TURN,
        "Plays for the most points in this turn, on average (the default)",
        ByRule(|_, _| of_player(Player::BestTurn)),
    ),
    BuiltIn::new(
        RANDOM,
        "Keeps each die on the toss of a coin, and fills any box",
        ByRule(|_, _| of_player(Player::Random)),
    ),
    BuiltIn::new(OPTIMAL, "Plays for the greatest mean final score, or for the best chance of any target", Best),
    BuiltIn::new(
        OPTIMAL_MEAN,
        "Plays for the greatest mean final score, whatever the target or the rivals",
        Perfectly(Aim::Mean),
    ),
];

/// Makes your own strategy fit for [`Contender::own`](crate::load::Contender::own).
pub fn own(strategy: impl Strategy + 'static) -> AnyStrategy {
    of_player(Player::Own(Arc::new(strategy)))
}

pub fn of_player(player: Player) -> AnyStrategy {
    AnyStrategy::new(&FAMILY, player)
}

impl Strategies for Rules {
    fn start_program(&self, code: Code, options: &ScriptOptions) -> Result<Arc<dyn Guest>> {
        Ok(GuestStrategy::start(self, code, options)?.guest().clone())
    }

    fn guest(&self, guest: Arc<dyn Guest>, _as_written: bool) -> AnyStrategy {
        own(GuestStrategy::new(guest))
    }

    fn policy(&self, strategy: &AnyStrategy, name: &str, _watcher: &dyn Watcher) -> Result<AnyPolicy> {
        let policy = Policy::new(self, strategy.get::<Player>().clone())?;
        if policy.is_asked() {
            engine::simulate(&policy, &Run::new(TRIAL_GAMES))?;
            if engine::evaluation_expense(&policy).is_ok_and(|expense| expense.nanoseconds <= QUICK) {
                engine::evaluate(&policy, &())?;
            }
        }
        Ok(AnyPolicy::new(policy.named(name)))
    }
}
