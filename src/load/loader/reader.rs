//! What differs between the two families in reading a file.

use std::sync::Arc;

use super::{Loaded, Loader};
use crate::load::source::{Kind, Source};
use crate::load::{BuiltIn, JeopardyName, Name, TileName};
use crate::sheet::Holes;
use crate::{Columns, Remark, Result, ScriptOptions, jeopardy, tiles};

/// A script or a Python file, whose top level has run.
pub struct Code<S: ?Sized> {
    pub strategy: Arc<S>,
    pub constants: Vec<String>,
    /// A hash of the user's other files that it has read.
    pub imports: Option<String>,
    pub remarks: Box<dyn Fn() -> Vec<Remark>>,
}

macro_rules! code {
    ($loaded:expr, $imports:expr) => {{
        let loaded = Arc::new($loaded?);
        let (strategy, constants) = (loaded.clone(), loaded.constants().to_vec());
        Ok(Code { strategy, constants, imports: $imports(&*loaded), remarks: Box::new(move || loaded.remarks()) })
    }};
}

/// A table with its holes filled.
pub struct Filled<B: BuiltIn> {
    pub strategy: Arc<B::Strategy>,
    pub policy: B::Policy,
    pub holes: Holes,
}

pub trait Reader: BuiltIn<Policy: Send> + Send + Sync {
    type Rules: Sync;
    type Table;

    fn load(loader: &Loader, rules: &Self::Rules, name: &Name<Self>) -> Result<Loaded<Self>>;

    fn policy(rules: &Self::Rules, strategy: &Self::Strategy) -> Result<Self::Policy>;

    fn code(rules: &Self::Rules, source: &Source, options: &ScriptOptions) -> Result<Code<Self::Strategy>>;

    /// A winning position in which the strategy would roll, were it asked.
    fn overruled(_policy: &Self::Policy, _strategy: &Self::Strategy) -> Option<String> {
        None
    }

    fn table(rules: &Self::Rules, bytes: &[u8], columns: &Columns) -> Result<(Arc<Self::Table>, Vec<Remark>)>;

    fn as_strategy(table: Arc<Self::Table>) -> Arc<Self::Strategy>;

    /// With no fallback, only the count of holes means anything.
    fn fill(
        rules: &Self::Rules,
        table: Arc<Self::Table>,
        fallback: Option<Arc<Self::Strategy>>,
    ) -> Result<Filled<Self>>;
}

/// The part of [`Reader`] that reads the same for both.
macro_rules! alike {
    ($family:ident) => {
        type Rules = $family::Rules;
        type Table = $family::Table;

        fn policy(rules: &Self::Rules, strategy: &Self::Strategy) -> Result<Self::Policy> {
            $family::Policy::new(rules, strategy)
        }

        fn table(rules: &Self::Rules, bytes: &[u8], columns: &Columns) -> Result<(Arc<Self::Table>, Vec<Remark>)> {
            let table = Arc::new($family::Table::with_columns(rules, bytes, columns)?);
            Ok((table.clone(), table.remarks()))
        }

        fn as_strategy(table: Arc<Self::Table>) -> Arc<Self::Strategy> {
            table
        }

        fn fill(
            rules: &Self::Rules,
            table: Arc<Self::Table>,
            fallback: Option<Arc<Self::Strategy>>,
        ) -> Result<Filled<Self>> {
            let patched = Arc::new($family::Patched::new(table, fallback));
            let policy = Self::policy(rules, &*patched)?;
            Ok(Filled { holes: patched.holes(&policy)?, strategy: patched, policy })
        }
    };
}

impl Reader for TileName {
    alike!(tiles);

    fn load(loader: &Loader, rules: &Self::Rules, name: &Name<Self>) -> Result<Loaded<Self>> {
        loader.tiles(rules, name)
    }

    fn code(rules: &Self::Rules, source: &Source, options: &ScriptOptions) -> Result<Code<Self::Strategy>> {
        match source.kind {
            Kind::Python => code!(tiles::Python::load(rules, &source.path, options), tiles::Python::imports),
            #[cfg(feature = "script")]
            _ => code!(tiles::Script::with_options(&source.bytes, options), |_| None),
            #[cfg(not(feature = "script"))]
            _ => Err(no_scripts()),
        }
    }
}

impl Reader for JeopardyName {
    alike!(jeopardy);

    fn load(loader: &Loader, rules: &Self::Rules, name: &Name<Self>) -> Result<Loaded<Self>> {
        loader.jeopardy(rules, name, None)
    }

    fn overruled(policy: &Self::Policy, strategy: &Self::Strategy) -> Option<String> {
        let (position, total) = policy.overruled(strategy)?;
        Some(format!("score {}, opponent {}, total {total}", position.score, position.opponent))
    }

    fn code(rules: &Self::Rules, source: &Source, options: &ScriptOptions) -> Result<Code<Self::Strategy>> {
        match source.kind {
            Kind::Python => code!(jeopardy::Python::load(rules, &source.path, options), jeopardy::Python::imports),
            #[cfg(feature = "script")]
            _ => code!(jeopardy::Script::with_options(rules, &source.bytes, options), |_| None),
            #[cfg(not(feature = "script"))]
            _ => Err(no_scripts()),
        }
    }
}

#[cfg(not(feature = "script"))]
fn no_scripts() -> crate::Error {
    crate::Error::Setting("a Rhai script needs this library's Cargo feature \"script\"".into())
}
