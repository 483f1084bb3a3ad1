//! The built-in strategies of the tile games, and those that users write.

use std::sync::Arc;

use sim_engine::tiles::{Greedy, GuestStrategy, HighestTile, Patched, Policy, PreferDouble, Random, Rules};
use sim_engine::tiles::{Strategy, Table, Worst};
use sim_engine::{Code, Columns, Guest, ScriptOptions};

use super::FAMILY;
use crate::family::Plays::{Best, ByRule, Perfectly};
use crate::family::{
    AnyPolicy, AnyStrategy, BuiltIn, Filled, OPTIMAL, OPTIMAL_MEAN, RANDOM, ReadTable, Strategies, Tables, downcast,
};
use crate::{Aim, Result, RowSink, Watcher};

pub const GREEDY: &str = "greedy-sum";

pub const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        also: Some("greedy"),
        ..BuiltIn::new(
            GREEDY,
            "Takes the fewest tiles, so the sum where it can (the default; also called greedy)",
            ByRule(|_, _| own(Greedy)),
        )
    },
    BuiltIn::new("prefer-double", "Takes two tiles where it can", ByRule(|_, _| own(PreferDouble))),
    BuiltIn::new("highest-tile", "Takes the highest tile that it can", ByRule(|_, _| own(HighestTile))),
    BuiltIn::new(RANDOM, "Makes any legal move, each with the same chance", ByRule(|_, _| own(Random))),
    BuiltIn::new(OPTIMAL, "Plays for the least mean score, or for the best chance of any target", Best),
    BuiltIn::new(
        OPTIMAL_MEAN,
        "Plays for the least mean score, whatever the target or the rivals",
        Perfectly(Aim::Mean),
    ),
    BuiltIn::new("optimal-clear", "Plays for the best chance of clearing the board", Perfectly(Aim::Clear)),
    BuiltIn::new(
        "worst",
        "Plays as badly as can be, to show how much skill matters",
        ByRule(|rules, _| own(Worst::new(downcast(rules), rules.facts().aim()))),
    ),
    BuiltIn::new(
        "worst-clear",
        "Plays for the least chance of clearing the board",
        ByRule(|rules, _| own(Worst::new(downcast(rules), Aim::Clear))),
    ),
];

type Shared = Arc<dyn Strategy + Send>;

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

    fn guest(&self, guest: Arc<dyn Guest>, _as_written: bool) -> AnyStrategy {
        own(GuestStrategy::new(self, guest))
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
