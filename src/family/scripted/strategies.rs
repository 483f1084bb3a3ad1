//! The built-in strategies of the scripted games, and those that users write.

use std::sync::Arc;

use sim_engine::scripted::{Policy, Strategy, start_program};
use sim_engine::{Code, Guest, ScriptOptions};

use super::{FAMILY, Scripted};
use crate::family::Plays::{Best, ByRule, InResponse};
use crate::family::{AnyPolicy, AnyStrategy, BEST_RESPONSE, BuiltIn, Fallbacks, OPTIMAL, RANDOM, Strategies, downcast};
use crate::model::Parameter;
use crate::{Result, Watcher};

pub const LOOKAHEAD: BuiltIn = BuiltIn {
    parameter: Some(Parameter { meaning: "Playouts of each option (lookahead-N)", most: 1_000_000 }),
    ..BuiltIn::new(
        "lookahead-",
        "Plays each option out N times at random, and takes the best",
        ByRule(|rules, playouts| any(Policy::lookahead(&downcast::<Scripted>(rules).rules, playouts))),
    )
};

pub const BUILT_IN: &[BuiltIn] = &[
    BuiltIn::new(OPTIMAL, "Plays for the best score, or the greatest share of the wins (the default)", Best),
    BuiltIn::new(BEST_RESPONSE, "Plays for the best chance against this opponent", InResponse),
    BuiltIn::new(
        RANDOM,
        "Takes any option, each with the same chance (the default in a game that is too large to solve)",
        ByRule(|rules, _| any(Policy::random(&downcast::<Scripted>(rules).rules))),
    ),
    LOOKAHEAD,
];

pub fn any(strategy: impl Into<Strategy>) -> AnyStrategy {
    AnyStrategy::new(&FAMILY, strategy.into())
}

impl Strategies for Scripted {
    fn start_program(&self, code: Code, options: &ScriptOptions) -> Result<Arc<dyn Guest>> {
        start_program(code, options)
    }

    fn guest(&self, guest: Arc<dyn Guest>, _as_written: bool) -> AnyStrategy {
        any(guest)
    }

    fn policy(&self, strategy: &AnyStrategy, name: &str, watcher: &dyn Watcher) -> Result<AnyPolicy> {
        let policy = strategy.get::<Strategy>().policy(&self.rules, name, watcher);
        policy.map(AnyPolicy::new).map_err(|error| self.blame(error))
    }
}

impl Fallbacks for Scripted {
    fn with_fallback(&self, strategy: &AnyStrategy, fallback: &AnyStrategy) -> AnyStrategy {
        any(strategy.get::<Strategy>().or_else(fallback.get()))
    }
}
