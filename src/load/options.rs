//! How the strategy files of a request are read.

use super::{Applied, Contender, Solutions};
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
    /// Lets requests that share it solve a game only once.
    pub solutions: Option<Solutions>,
}

impl Options {
    /// All that could change how a file plays.
    pub(super) fn given(&self) -> Vec<Applied> {
        let columns = Some(("columns", self.columns.to_string())).filter(|(_, columns)| !columns.is_empty());
        let fallback = self.fallback.as_ref().map(|fallback| ("fallback", fallback.label().to_owned()));
        let all = self.scripts.given().into_iter().chain(columns).chain(fallback);
        all.map(|(key, value)| Applied { key, value }).collect()
    }
}
