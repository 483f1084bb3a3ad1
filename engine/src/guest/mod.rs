//! Running what users write: Rhai scripts, Python files and policy tables. Nothing here knows a game's rules.

mod options;
pub(crate) mod python;
mod remarks;
#[cfg(feature = "script")]
pub(crate) mod rhai;
pub(crate) mod sheet;
mod view;

pub use options::ScriptOptions;
pub use remarks::Remark;
pub(crate) use remarks::Remarks;
pub use view::{Field, FieldSet, TurnView};

/// A user's program whose top level has run.
pub trait Guest: Send + Sync {
    /// The names of its top-level constants.
    fn constants(&self) -> &[String];

    /// What it has printed so far, and any warnings.
    fn remarks(&self) -> Vec<Remark>;

    /// A hash of the user's other files that it has read.
    fn imports(&self) -> Option<String> {
        None
    }
}
