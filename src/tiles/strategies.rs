//! The built-in strategies of the tile games, and those that users write.

use std::sync::Arc;

use sim_engine::Guest;

use super::{Aim, Greedy, HighestTile, Patched, PreferDouble, Python, Random, Rules, Strategy, Table, Worst};
use crate::family::{Code, Family, Filled, Maker, OPTIMAL, Stock, Tabled};
use crate::load::{Language, Source};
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

pub fn code(rules: &Rules, source: &Source, options: &ScriptOptions) -> Result<Code<Rules>, Fault> {
    fn both(code: impl Strategy + Guest + 'static) -> Code<Rules> {
        let code = Arc::new(code);
        Code { strategy: code.clone(), guest: code }
    }
    match source.language {
        Language::Python => Ok(both(Python::load(rules, &source.path, options)?)),
        #[cfg(feature = "script")]
        _ => Ok(both(super::Script::with_options(&source.bytes, options)?)),
        #[cfg(not(feature = "script"))]
        _ => Err(Fault::setting("a Rhai script needs this library's Cargo feature \"script\"")),
    }
}

pub fn table(rules: &Rules, bytes: &[u8], columns: &Columns) -> Result<Tabled<Rules>, Fault> {
    let table = Arc::new(Table::with_columns(rules, bytes, columns)?);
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
