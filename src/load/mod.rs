//! From names and files to rules and strategies.
//!
//! A request in [`study`](crate::study) holds a [`Game`], its [`Contender`]s, and the [`Options`] by which
//! their files are read.

mod contender;
mod entry;

mod game;
mod game_file;
mod loader;
mod names;
mod options;
mod source;

pub use contender::Contender;
pub use entry::Entry;
pub use game::Game;
pub use names::{Listing, strategies};
pub use options::Options;
/// The text of a file in any of the encodings that people save one in.
pub use sim_engine::decode;

pub(crate) use entry::Applied;
pub(crate) use game_file::{Path as FilePath, TomlTable, TomlValue};
pub(crate) use loader::{Loaded, Loader};
pub(crate) use names::{Name, check_opponent, needs_an_opponent};
pub(crate) use source::{Language, Source};

pub use crate::family::{Kind, Solutions};
pub use crate::released::{Family, Rules};
