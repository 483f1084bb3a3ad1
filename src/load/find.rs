//! Finding a game by its name or its path.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::game::MOST_BYTES;
use super::game_file::BUILT_IN;
use super::{Game, ending};
use crate::words::{printable, suggestion};
use crate::{Error, Result};

const FOLDER: &str = "games";

impl Game {
    /// The games that come with the library.
    pub fn all_built_in() -> Vec<Self> {
        BUILT_IN.iter().filter_map(|(name, _)| Self::built_in_called(name)).collect()
    }

    /// The paths of the game files in `./games`, but for those that a built-in game's name hides.
    pub fn files() -> Vec<PathBuf> {
        let paths = fs::read_dir(FOLDER).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_hidden = |path: &PathBuf| BUILT_IN.iter().any(|(name, _)| stem(path).eq_ignore_ascii_case(name));
        let mut paths: Vec<PathBuf> = paths.filter(|path| is_game_file(path) && !is_hidden(path)).collect();
        paths.sort();
        paths
    }

    /// Finds a game: a built-in one by its name, or a game file by its path or by its name in `./games`.
    pub fn find(name: &str) -> Result<Self> {
        let (typed, files) = (Path::new(name), Self::files());
        let is_called = |path: &&PathBuf| {
            [stem(path), path.file_name().unwrap_or_default().to_string_lossy().into()]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(name))
        };
        if let Some(game) = Self::built_in_called(name) {
            Ok(game)
        } else if is_game_file(typed) && typed.exists() {
            Self::read(typed)
        } else if let Some(path) = files.iter().find(|path| stem(path) == name).or(files.iter().find(is_called)) {
            Self::read(path)
        } else if typed.metadata().is_ok_and(|found| !found.is_dir()) {
            Self::read(typed)
        } else if is_game_file(typed) || name.contains(std::path::is_separator) {
            Err(Error::Name(format!("there is no file `{}`", printable(name))))
        } else {
            let names: Vec<String> =
                BUILT_IN.iter().map(|(name, _)| (*name).into()).chain(files.iter().map(|it| stem(it))).collect();
            let (name, all) = (printable(name), names.join(", "));
            let hint = suggestion(&name.to_lowercase(), names);
            Err(Error::Name(format!(
                "there is no game `{name}`{hint}; the games are {all}, or the path of a .toml or .rhai file"
            )))
        }
    }

    /// Reads a game file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        let game = read.map_err(Error::from).and_then(|_| {
            if ending(path) == "rhai" { Self::program(&stem(path), bytes) } else { Self::parse(&stem(path), bytes) }
        });
        Ok(game.map_err(|error| error.about(printable(&path.to_string_lossy())))?.saved_as(path))
    }

    /// A warning, if this is a built-in game and the folder has other rules under its name.
    pub(super) fn hidden_file(&self) -> Option<String> {
        let (_, text) = BUILT_IN.iter().find(|(name, _)| *name == self.name())?;
        let path =
            Path::new(FOLDER).join(self.name()).with_extension(if self.file().is_program() { "rhai" } else { "toml" });
        let differs = fs::read(&path).ok()? != text.as_bytes();
        differs.then(|| {
            format!("the built-in game is played, and not your {}. To play the file, give its path", path.display())
        })
    }
}

fn is_game_file(path: &Path) -> bool {
    matches!(ending(path).as_str(), "toml" | "rhai")
}

fn stem(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy())
}
