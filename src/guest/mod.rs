//! What the two languages of a user's strategy, Rhai and Python, have in common.

mod options;
mod remarks;
#[doc(hidden)]
mod view;

pub use options::ScriptOptions;
pub use remarks::Remark;
pub(crate) use remarks::Remarks;
pub use view::{Field, FieldSet, TurnView};
