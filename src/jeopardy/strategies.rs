//! The built-in strategies of the roll-or-hold games, and those that users write.

use std::sync::Arc;

use super::{BestTurn, GuestStrategy, HoldAt, Patched, Random, RollCount, Rules, Table};
use crate::family::{Aim, BEST_RESPONSE, BEST_TURN, Dial, Family, Filled, Maker, OPTIMAL, Program, Stock, Tabled};
use crate::guest::Code;
use crate::load::needs_an_opponent;
use crate::{Columns, Fault, Notice, ScriptOptions};

pub const HOLD_AT: Stock = Stock {
    dial: Some(Dial { meaning: "Hold threshold (hold-at-N)", most: 1_000_000 }),
    ..Stock::new("hold-at-", "Holds at a turn total of N or more (the default: 21 in dirty-dice, 20 in pig)")
};
/// Its numbers are few, since solving it follows every pair of a total and a count of rolls.
pub const ROLL: Stock = Stock {
    dial: Some(Dial { meaning: "Rolls in a turn (roll-N)", most: 1000 }),
    ..Stock::new("roll-", "Holds after N rolls")
};
pub const RANDOM: Stock = Stock::new("random", "Holds with chance 1/2 at each choice");

pub const BUILT_IN: &[(Stock, Maker<Rules>)] = &[
    (HOLD_AT, |it| Ok(Arc::new(HoldAt(it.number)))),
    (ROLL, |it| Ok(Arc::new(RollCount(it.number)))),
    (RANDOM, |_| Ok(Arc::new(Random))),
    (
        Stock::new(
            BEST_TURN,
            "Plays for the greatest mean gain in each turn, as if there were no goal (the default in all other games)",
        ),
        |it| Ok(Arc::new(BestTurn::new(it.rules))),
    ),
    (Stock::new(OPTIMAL, "Plays for the best chance against a perfect opponent"), |it| {
        if it.rules.players() > 2 {
            it.loader.notify(Notice::OptimalForTwo);
        }
        Ok(it.loader.perfect(it.rules, Aim::Mean)?)
    }),
    (Stock::new(BEST_RESPONSE, "Plays for the best chance against this opponent"), |it| {
        let opponent = it.opponent.ok_or_else(|| Fault::setting(needs_an_opponent()))?;
        Ok(Arc::new(it.rules.respond(opponent, it.loader.watcher)?))
    }),
];

/// Up to eleven thresholds, around the one that gains most in the opening turn.
pub fn natural_thresholds(rules: &Rules) -> Vec<u32> {
    let centre = rules.break_even().min(rules.need(rules.opening())).div_ceil(rules.unit());
    let step = centre.div_ceil(25);
    let units = (0..=10).filter_map(|place| (centre + place * step).checked_sub(5 * step)).filter(|&it| it > 0);
    units.map(|units| units * rules.unit()).collect()
}

pub fn program(rules: &Rules, code: Code, options: &ScriptOptions) -> Result<Program<Rules>, Fault> {
    let strategy = GuestStrategy::start(rules, code, options)?;
    Ok(Program { guest: strategy.guest().clone(), strategy: Arc::new(strategy) })
}

pub fn table(rules: &Rules, bytes: &[u8], columns: &Columns) -> Result<Tabled<Rules>, Fault> {
    let table = Arc::new(Table::try_read(rules, bytes, columns)?);
    let rules = *rules;
    Ok(Tabled {
        strategy: table.clone(),
        remarks: table.remarks(),
        fill: Box::new(move |fallback| {
            let patched = Arc::new(Patched::new(table.clone(), fallback));
            let policy = Family::policy(&rules, &*patched)?;
            Ok(Filled { holes: patched.holes(&policy)?, strategy: patched, policy })
        }),
    })
}
