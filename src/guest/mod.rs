//! What the two languages of a user's strategy, Rhai and Python, have in common.

mod options;
mod remarks;
mod view;

pub use options::ScriptOptions;
pub use remarks::Remark;
pub(crate) use remarks::Remarks;
pub(crate) use view::{Field, FieldSet, TurnView};
