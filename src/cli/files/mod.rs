//! Writing files so that nothing is lost.

mod destination;
mod draft;
mod outputs;

pub use destination::Destination;
pub use outputs::Outputs;
