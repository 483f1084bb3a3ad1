//! From names and files to rules and strategies.
//!
//! A request in [`study`](crate::study) holds a [`Game`], its [`Contender`]s, and the [`Options`] by which
//! their files are read.

mod built_in;
mod contender;
mod entry;
mod family;
mod game;
mod game_file;
mod loader;
mod names;
mod options;
mod source;

pub use contender::Contender;
pub use entry::Entry;
pub use family::{Family, Rules};
pub use game::Game;
#[doc(hidden)]
pub use names::{Listing, strategies};
pub use options::Options;

pub(crate) use built_in::{BuiltIn, JeopardyName, TileName, range};
pub(crate) use entry::{Applied, Dial};
pub(crate) use loader::{Loaded, Loader, Quiet, Reader};
pub(crate) use names::{NEEDS_AN_OPPONENT, Name, check_opponent};
