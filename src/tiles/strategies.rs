//! The built-in strategies of the tile games, and those that users write.

use std::sync::Arc;

use super::{Aim, Greedy, GuestStrategy, HighestTile, Patched, PreferDouble, Random, Rules, Table, Worst};
use crate::family::{Family, Filled, Maker, OPTIMAL, Program, Stock, Tabled};
use crate::guest::Code;
use crate::{Columns, Fault, ScriptOptions};

pub const GREEDY: &str = "greedy-sum";

pub const BUILT_IN: &[(Stock, Maker<Rules>)] = &[
    (
        Stock {
            also: Some("greedy"),
            ..Stock::new(GREEDY, "Takes the fewest tiles, so the sum where it can (the default; also called greedy)")
        },
        |_| Ok(Arc::new(Greedy)),
    ),
    (Stock::new("prefer-double", "Takes two tiles where it can"), |_| Ok(Arc::new(PreferDouble))),
    (Stock::new("highest-tile", "Takes the highest tile that it can"), |_| Ok(Arc::new(HighestTile))),
    (Stock::new("random", "Makes any legal move, each with the same chance"), |_| Ok(Arc::new(Random))),
    (Stock::new(OPTIMAL, "Plays for the least mean score"), |it| Ok(it.loader.perfect(it.rules, Aim::Mean)?)),
    (Stock::new("optimal-clear", "Plays for the best chance of clearing the board"), |it| {
        Ok(it.loader.perfect(it.rules, Aim::Clear)?)
    }),
    (Stock::new("worst", "Plays for the highest mean score, to show how much skill matters"), |it| {
        Ok(Arc::new(Worst::new(it.rules, Aim::Mean)))
    }),
    (Stock::new("worst-clear", "Plays for the least chance of clearing the board"), |it| {
        Ok(Arc::new(Worst::new(it.rules, Aim::Clear)))
    }),
];

pub fn program(rules: &Rules, code: Code, options: &ScriptOptions) -> Result<Program<Rules>, Fault> {
    let strategy = GuestStrategy::start(Some(rules), code, options)?;
    Ok(Program { guest: strategy.guest().clone(), strategy: Arc::new(strategy) })
}

pub fn table(rules: &Rules, bytes: &[u8], columns: &Columns) -> Result<Tabled<Rules>, Fault> {
    let table = Arc::new(Table::try_read(rules, bytes, columns)?);
    let rules = rules.clone();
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
