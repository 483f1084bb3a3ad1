//! From names and files to rules and strategies.
//!
//! A request in [`study`](crate::study) holds a [`Game`], its [`Contender`]s, and the [`Options`] by which
//! their files are read.

mod contender;
mod find;
mod game;
mod game_file;
mod loader;
pub(crate) mod names;
mod options;
pub(crate) mod setup;
mod source;
pub(crate) mod stored;

pub use contender::Contender;
pub use game::Game;
pub(crate) use game_file::FilePath;
pub(crate) use loader::Loader;
pub(crate) use names::{Name, check_opponent, needs_an_opponent};
pub use options::Options;
pub(crate) use options::Role;
pub(crate) use setup::Setup;
pub(crate) use source::ending;
pub(crate) use source::{Language, Source};
