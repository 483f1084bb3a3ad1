//! How the strategy files of a request are read.

use super::{Applied, Contender};
use crate::{Columns, ScriptOptions};

/// How the strategy files of a request are read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// For Rhai scripts and Python files.
    pub scripts: ScriptOptions,
    /// Which columns of a policy table are which, where its header does not say.
    pub columns: Columns,
    /// Plays wherever a policy table has no row.
    pub fallback: Option<Contender>,
}

impl Options {
    /// All that could change how a file plays.
    pub(super) fn given(&self) -> Vec<Applied> {
        let constants = self.scripts.constants.iter().map(|(name, value)| ("set", Some(format!("{name}={value}"))));
        let others = [
            ("call", self.scripts.call.clone()),
            ("as_written", self.scripts.as_written.then(String::new)),
            ("columns", Some(self.columns.to_string()).filter(|columns| !columns.is_empty())),
            ("fallback", self.fallback.as_ref().map(|fallback| fallback.text().to_owned())),
        ];
        constants.chain(others).filter_map(|(key, value)| Some(Applied { key, value: value? })).collect()
    }
}
