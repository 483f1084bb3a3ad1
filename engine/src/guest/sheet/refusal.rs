//! Why a table is not read, and what the user could say to have it read.

use super::Columns;
use crate::{Error, Message, message};

/// Why a table is not read as it stands.
pub(crate) struct Refusal {
    pub line: Option<u64>,
    pub reason: Message,
    /// The likeliest first.
    pub proposals: Vec<Proposal>,
}

/// Columns under which a table might be read.
pub(crate) struct Proposal {
    pub columns: Columns,
    /// What that supposes of the table, such as "column 1 is the score".
    pub supposes: String,
}

impl Refusal {
    pub fn at(line: Option<u64>, reason: impl Into<Message>) -> Self {
        Self { line, reason: reason.into(), proposals: Vec::new() }
    }

    /// The fault, with a hint only where the table `reads_well` by it.
    pub fn explain(self, reads_well: &mut dyn FnMut(&Columns) -> bool) -> Error {
        let proposal = self.proposals.into_iter().find(|proposal| reads_well(&proposal.columns));
        let hint = proposal.map(|Proposal { columns, supposes }| message!(". If {supposes}, say ", columns.hint()));
        Error::in_text(self.line, self.reason.and(hint.unwrap_or_default()))
    }
}
