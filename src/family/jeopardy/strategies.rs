//! The built-in strategies of the roll-or-hold games, and those that users write.

use std::sync::Arc;

use sim_engine::jeopardy::{
    BestTurn, GuestStrategy, HoldAt, Patched, Policy, Random, RollCount, Rules, Solution, Strategy, Table,
};
use sim_engine::{Code, Columns, Guest, ScriptOptions};

use super::FAMILY;
use crate::family::Plays::{Best, ByRule, BySolving, InResponse};
use crate::family::{AnyPolicy, AnyStrategy, BEST_RESPONSE, BEST_TURN, BuiltIn, Filled, OPTIMAL, RANDOM, ReadTable};
use crate::family::{Strategies, Tables, downcast};
use crate::model::Parameter;
use crate::{Result, RowSink, Watcher};

/// In one step of a ladder of skill.
const MOST_THRESHOLDS: u32 = 60;

pub const HOLD_AT: BuiltIn = BuiltIn {
    parameter: Some(Parameter { meaning: "Hold threshold (hold-at-N)", most: 1_000_000 }),
    ..BuiltIn::new(
        "hold-at-",
        "Holds at a turn total of N or more (the default: 21 in dirty-dice, 20 in pig)",
        ByRule(|_, total| own(HoldAt(total))),
    )
};

/// Its numbers are few, since solving it follows every pair of a total and a count of rolls.
pub const ROLL: BuiltIn = BuiltIn {
    parameter: Some(Parameter { meaning: "Rolls in a turn (roll-N)", most: 1000 }),
    ..BuiltIn::new("roll-", "Holds after N rolls", ByRule(|_, rolls| own(RollCount(rolls))))
};

pub const BUILT_IN: &[BuiltIn] = &[
    HOLD_AT,
    ROLL,
    BuiltIn::new(RANDOM, "Holds with chance 1/2 at each choice", ByRule(|_, _| own(Random))),
    BuiltIn::new(
        BEST_TURN,
        "Plays for the greatest mean gain in each turn, as if there were no goal (the default in all other games)",
        ByRule(|rules, _| own(BestTurn::new(downcast(rules)))),
    ),
    BuiltIn::new(
        OPTIMAL,
        "Plays for the best chance against a perfect opponent; for three or more, the best play known",
        Best,
    ),
    BuiltIn::new(
        "optimal-for-two",
        "Plays perfectly for two, against the highest of the other scores",
        BySolving(|rules, watcher| Ok(own(Solution::optimal(downcast(rules), watcher)?))),
    ),
    BuiltIn::new(BEST_RESPONSE, "Plays for the best chance against this opponent", InResponse),
];

/// Up to eleven thresholds, around the one that gains most in the opening turn.
pub fn natural_thresholds(rules: &Rules) -> Vec<u32> {
    let centre = rules.break_even().min(rules.need(rules.opening())).div_ceil(rules.unit());
    let step = centre.div_ceil(25);
    let units = (0..=10).filter_map(|place| (centre + place * step).checked_sub(5 * step)).filter(|&it| it > 0);
    units.map(|units| units * rules.unit()).collect()
}

pub fn ladder(rules: &Rules) -> Vec<Vec<String>> {
    let highest = (rules.break_even().saturating_mul(2).min(rules.need(rules.opening()))).div_ceil(rules.unit());
    let step = highest.div_ceil(MOST_THRESHOLDS);
    let thresholds = (1..=highest / step).map(|steps| steps * step * rules.unit());
    let most = HOLD_AT.parameter.map_or(u32::MAX, |parameter| parameter.most);
    let thresholds = thresholds.filter(|&total| total <= most).map(|total| HOLD_AT.called(total)).collect();
    vec![vec![RANDOM.into()], thresholds, vec![BEST_TURN.into()], vec![OPTIMAL.into()]]
}

pub type Shared = Arc<dyn Strategy + Send>;

/// Makes your own strategy fit for [`Contender::own`](crate::load::Contender::own).
pub fn own(strategy: impl Strategy + Send + 'static) -> AnyStrategy {
    shared(Arc::new(strategy))
}

pub fn shared(strategy: Shared) -> AnyStrategy {
    AnyStrategy::new(&FAMILY, strategy)
}

impl Strategies for Rules {
    fn start_program(&self, code: Code, options: &ScriptOptions) -> Result<Arc<dyn Guest>> {
        Ok(GuestStrategy::start(self, code, options)?.guest().clone())
    }

    fn guest(&self, guest: Arc<dyn Guest>, as_written: bool) -> AnyStrategy {
        own(GuestStrategy::new(guest, as_written))
    }

    fn policy(&self, strategy: &AnyStrategy, _name: &str, _watcher: &dyn Watcher) -> Result<AnyPolicy> {
        Policy::new(self, &**strategy.get::<Shared>()).map(AnyPolicy::new)
    }
}

impl Tables for Rules {
    fn read_table(&self, bytes: &[u8], columns: &Columns) -> Result<ReadTable> {
        let table = Arc::new(Table::read(self, bytes, columns)?);
        let rules = self.clone();
        Ok(ReadTable {
            strategy: shared(table.clone()),
            remarks: table.remarks(),
            fill: Box::new(move |fallback| {
                let patched = Patched::new(table.clone(), fallback.map(AnyStrategy::get::<Shared>).cloned());
                let policy = Policy::new(&rules, &patched)?;
                Ok(Filled { holes: patched.holes(&policy)?, strategy: own(patched), policy: AnyPolicy::new(policy) })
            }),
        })
    }

    fn write_table(&self, strategy: &AnyStrategy, out: &mut dyn RowSink) -> Result<()> {
        Table::write(self, &**strategy.get::<Shared>(), out)
    }
}
