//! Scripts and policy tables as the engines take them.

use sim_engine::{Code, Columns, Result, ScriptOptions, jeopardy, tiles, write_csv};

/// `sim` holds for it at the goal, so that it can be set beside a built-in strategy.
pub fn hold_script(rules: &jeopardy::Rules, source: impl AsRef<[u8]>) -> Result<jeopardy::GuestStrategy> {
    jeopardy::GuestStrategy::start(rules, Code::Rhai(source.as_ref()), &ScriptOptions::default().as_written(false))
}

pub fn tile_script(rules: &tiles::Rules, source: &str) -> Result<tiles::GuestStrategy> {
    tiles::GuestStrategy::start(rules, Code::Rhai(source.as_bytes()), &ScriptOptions::default())
}

pub fn hold_table(rules: &jeopardy::Rules, csv: impl AsRef<[u8]>) -> Result<jeopardy::Table> {
    jeopardy::Table::read(rules, csv.as_ref(), &Columns::default())
}

pub fn tile_table(rules: &tiles::Rules, csv: impl AsRef<[u8]>) -> Result<tiles::Table> {
    tiles::Table::read(rules, csv.as_ref(), &Columns::default())
}

pub fn hold_csv(rules: &jeopardy::Rules, strategy: &dyn jeopardy::Strategy) -> Result<Vec<u8>> {
    let mut csv = Vec::new();
    write_csv(&mut csv, &|rows| jeopardy::Table::write(rules, strategy, rows))?;
    Ok(csv)
}

pub fn tile_csv(rules: &tiles::Rules, strategy: &dyn tiles::Strategy) -> Result<Vec<u8>> {
    let mut csv = Vec::new();
    write_csv(&mut csv, &|rows| tiles::Table::write(rules, strategy, rows))?;
    Ok(csv)
}
