//! A game as a request names it: usual rules, and changes to them.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::family::{Builder, Family, Rules};
use super::game_file::{self, BUILT_IN, GameFile};
use crate::fingerprint::fingerprint;
use crate::words::{printable, sort_by, suggestion};
use crate::{Error, Notice, Result, Setting, Value};

const FOLDER: &str = "games";
const MOST_BYTES: u64 = 1 << 20;

/// A game, with any changes to its rules.
///
/// ```
/// use sim::{Value, load::Game};
///
/// let short = Game::find("pig")?.with("goal", Value::Number(50))?;
/// assert_eq!(short.rules()?.get("goal"), Some(Value::Number(50)));
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    name: String,
    path: Option<PathBuf>,
    file: Arc<GameFile>,
    builder: Builder,
    changes: Vec<(&'static Setting, Value)>,
}

impl Game {
    /// The games that come with the library.
    pub fn built_in() -> Vec<Self> {
        BUILT_IN.iter().filter_map(|(name, _)| Self::built_in_called(name)).collect()
    }

    /// The paths of the game files in `./games`, but for those that a built-in game's name hides.
    pub(crate) fn files() -> Vec<PathBuf> {
        let paths = fs::read_dir(FOLDER).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_hidden = |path: &PathBuf| BUILT_IN.iter().any(|(name, _)| stem(path).eq_ignore_ascii_case(name));
        let mut paths: Vec<PathBuf> = paths.filter(|path| is_toml(path) && !is_hidden(path)).collect();
        sort_by(&mut paths, Ord::cmp);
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
        } else if is_toml(typed) && typed.exists() {
            Self::read(typed)
        } else if let Some(path) = files.iter().find(|path| stem(path) == name).or(files.iter().find(is_called)) {
            Self::read(path)
        } else if typed.metadata().is_ok_and(|found| !found.is_dir()) {
            Self::read(typed)
        } else if is_toml(typed) || name.contains(std::path::is_separator) {
            Err(Error::Name(format!("there is no file `{}`", printable(name))))
        } else {
            let names: Vec<String> =
                BUILT_IN.iter().map(|(name, _)| (*name).into()).chain(files.iter().map(|it| stem(it))).collect();
            let (name, all) = (printable(name), names.join(", "));
            let hint = suggestion(&name.to_lowercase(), names);
            Err(Error::Name(format!(
                "there is no game `{name}`{hint}; the games are {all}, or the path of a .toml file"
            )))
        }
    }

    /// Reads a game file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        let game = read.map_err(Error::from).and_then(|_| Self::parse(&stem(path), bytes));
        Ok(Self { path: Some(path.into()), ..game.map_err(|error| error.about(printable(&path.to_string_lossy())))? })
    }

    /// Reads the text of a game file. The game is called `name`, unless the text names it.
    ///
    /// ```
    /// let game = sim::load::Game::parse("short", "base = 'farkle'\ngoal = 2000")?;
    /// assert_eq!(game.rules()?.get("dice"), Some(sim::Value::Number(6)));
    /// # Ok::<(), sim::Error>(())
    /// ```
    pub fn parse(name: &str, text: impl AsRef<[u8]>) -> Result<Self> {
        if text.as_ref().len() as u64 > MOST_BYTES {
            return Err(Error::Text { line: None, reason: "a game file may have at most 1 MiB".into() });
        }
        let file = game_file::parse(name, text.as_ref())?;
        // Comments and layout change no hash. Rules that need a flag to work have only their text to go by.
        let rules = match file.builder.build() {
            Ok(Rules::Tiles(rules)) => format!("{} {rules}", rules.game()),
            Ok(Rules::Jeopardy(rules)) => format!("{} {rules}", rules.game()),
            Err(_) => file.text.clone(),
        };
        Ok(Self::of(format!("{}@{}", file.title, &fingerprint(rules.as_bytes())[..8]), file))
    }

    fn built_in_called(name: &str) -> Option<Self> {
        game_file::built_in(name).map(|(name, file)| Self::of(name.into(), file))
    }

    fn of(name: String, file: GameFile) -> Self {
        Self { name, path: None, builder: file.builder, file: file.into(), changes: Vec::new() }
    }

    /// The same game with one setting changed. `key` is as in a game file.
    pub fn with(mut self, key: &str, value: Value) -> Result<Self> {
        let setting = self.setting(key)?;
        self.builder = self.builder.set(key, value)?;
        self.changes.retain(|&(changed, _)| changed != setting);
        self.changes.push((setting, value));
        Ok(self)
    }

    /// Finds one of its settings by key or flag.
    #[doc(hidden)]
    pub fn setting(&self, key: &str) -> Result<&'static Setting> {
        let other = self.family().other();
        Setting::find(self.family().settings(), key)
            .map_err(|unknown| Setting::find(other.settings(), key).map_or(unknown, |it| self.foreign(it.key)))
    }

    /// Checks the settings together.
    pub fn rules(&self) -> Result<Rules> {
        self.builder.build().map_err(|fault| {
            let is_changed = self.changes.iter().any(|(setting, _)| setting.key == fault.key);
            if is_changed || self.file.builder.build().is_ok() {
                return fault.into();
            }
            let error = self.file.locate(fault);
            match &self.path {
                Some(path) => error.about(printable(&path.to_string_lossy())),
                None => error,
            }
        })
    }

    /// Warnings of rules that may not be what was meant.
    pub(crate) fn doubts(&self) -> Vec<Notice> {
        let (Builder::Jeopardy(unchanged), Ok(Rules::Jeopardy(rules))) = (self.file.builder, self.rules()) else {
            return Vec::new();
        };
        let replaced = self.changes.iter().filter_map(|(Setting { key, .. }, _)| {
            Some(format!("setting `{key}` drops all of its `{}`", unchanged.replaced_by(key)?))
        });
        let subject = self.path.as_ref().map_or(self.name.clone(), |path| printable(&path.to_string_lossy()));
        replaced.chain(rules.doubts()).map(|text| Notice::Doubt { subject: subject.clone(), text }).collect()
    }

    /// The game as a file to edit, without what [`Game::with`] has changed.
    pub fn text(&self) -> String {
        self.file.editable()
    }

    /// What results call it: `dirty-dice`, or for a game file its name and a hash of its rules, as in `Mine@1a2b3c4d`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What people call it, such as `Dirty Dice`.
    pub fn title(&self) -> &str {
        &self.file.title
    }

    /// A line on its rules.
    pub fn about(&self) -> &str {
        &self.file.about
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Which kind of game it is.
    pub fn family(&self) -> Family {
        self.builder.family()
    }

    /// What [`Game::with`] has changed.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (&'static Setting, Value)> {
        self.changes.iter().copied()
    }

    /// Refuses any of these parts of a request that was given, unless this game is of their `family`.
    pub(crate) fn check_family(&self, family: Family, given: &[(&str, bool)]) -> Result<()> {
        let foreign = given.iter().find(|(_, is_given)| *is_given && family != self.family());
        foreign.map_or(Ok(()), |(key, _)| Err(self.foreign(key)))
    }

    fn foreign(&self, key: &str) -> Error {
        Error::Setting(format!("`{key}` is for {}, not {}", self.family().other().games(), self.name))
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn stem(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy())
}
