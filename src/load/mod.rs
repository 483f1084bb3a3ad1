//! From names and files to rules and strategies.
//!
//! A request in [`study`](crate::study) holds a [`Game`], its [`Contender`]s, and the [`Options`] by which
//! their files are read.

mod built_in;
mod contender;
mod game;
mod loader;
mod names;
mod source;

pub use contender::{Contender, Dial, Entry};
pub use game::{Family, Game, Rules};
pub use loader::Options;
pub use names::{Listing, strategies};

pub(crate) use built_in::{BuiltIn, JeopardyName, TileName, range};
pub(crate) use loader::{Loaded, Loader};
pub(crate) use names::{NEEDS_AN_OPPONENT, Name};
