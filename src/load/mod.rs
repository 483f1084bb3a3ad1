//! From names and files to rules and strategies.
//!
//! A request in [`study`](crate::study) holds a [`Game`], its [`Contender`]s, and the [`Options`] by which
//! their files are read.

mod built_in;
mod contender;
mod family;
mod files;
mod findings;
mod game;
mod game_file;
mod loader;
mod names;
mod options;
mod reader;
mod source;

pub use contender::{Contender, Dial, Entry};
pub use family::{Family, Rules};
pub use game::Game;
pub use names::{Listing, strategies};
pub use options::Options;

pub(crate) use built_in::{BuiltIn, JeopardyName, TileName, range};
pub(crate) use loader::{Loaded, Loader};
pub(crate) use names::{NEEDS_AN_OPPONENT, Name, check_opponent};
pub(crate) use options::Applied;
pub(crate) use reader::Reader;
