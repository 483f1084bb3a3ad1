//! Writing files so that nothing is lost.

mod destination;
mod draft;
mod outputs;

pub use destination::{Destination, Extent};
pub use outputs::Outputs;
