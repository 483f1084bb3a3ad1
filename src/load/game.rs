//! A game as a request names it: usual rules, and changes to them.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use sim_engine::fingerprint;

use super::game_file::{self, BUILT_IN, GameFile};
use super::{Contender, FilePath, Kind};
use crate::family::{AnyRules, Builder, Family, with_rules};
use crate::study::Trials;
use crate::words::{printable, suggestion};
use crate::{Accepts, Error, Fault, Key, Notice, Result, Setting, Value, message, typed};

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
    builder: Arc<dyn Builder>,
    changes: Vec<(&'static Setting, Value)>,
    /// Compiling a game's throws takes a moment, so it is done once.
    checked: OnceLock<AnyRules>,
}

impl Game {
    /// The games that come with the library.
    pub fn all_built_in() -> Vec<Self> {
        BUILT_IN.iter().filter_map(|(name, _)| Self::built_in_called(name)).collect()
    }

    /// The paths of the game files in `./games`, but for those that a built-in game's name hides.
    pub fn files() -> Vec<PathBuf> {
        let paths = fs::read_dir(FOLDER).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_hidden = |path: &PathBuf| BUILT_IN.iter().any(|(name, _)| stem(path).eq_ignore_ascii_case(name));
        let mut paths: Vec<PathBuf> = paths.filter(|path| is_toml(path) && !is_hidden(path)).collect();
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
        Ok(game.map_err(|error| error.about(printable(&path.to_string_lossy())))?.saved_as(path))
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
            return Err(Error::in_text(None, "a game file may have at most 1 MiB"));
        }
        let file = game_file::parse(name, text.as_ref())?;
        // Comments and layout change no hash. Rules that need a flag to work have only their text to go by.
        let rules = match file.builder.checked() {
            Ok(rules) => format!("{} {rules}", with_rules!(rules, |rules| rules.base())),
            Err(_) => file.text.clone(),
        };
        Ok(Self::of(format!("{}@{}", file.title, &fingerprint(rules.as_bytes())[..8]), file))
    }

    /// The same game as if it had been read from `path`, which messages and suggested commands then name.
    #[must_use]
    pub fn saved_as(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    fn built_in_called(name: &str) -> Option<Self> {
        game_file::built_in(name).map(|(name, file)| Self::of(name.into(), file))
    }

    fn of(name: String, file: GameFile) -> Self {
        let builder = file.builder.clone();
        Self { name, path: None, builder, file: file.into(), changes: Vec::new(), checked: OnceLock::new() }
    }

    /// The same game with one setting changed. `key` is as in a game file.
    pub fn try_with(mut self, key: &str, value: Value) -> Result<Self, Fault> {
        let setting = self.setting(key)?;
        self.builder = self.builder.with(key, setting.try_check(value)?)?;
        self.changes.retain(|&(changed, _)| changed != setting);
        self.changes.push((setting, value));
        Ok(Self { checked: OnceLock::new(), ..self })
    }

    /// The same, with the value as a person types it: `10k`, `10,000` or `last-turn`.
    pub fn with_typed(self, key: &str, text: &str) -> Result<Self, Fault> {
        let setting = self.setting(key)?;
        let count = typed::count(text).filter(|_| setting.accepts != Accepts::Name).and_then(|it| it.try_into().ok());
        let Some(count) = count else { return self.try_with(key, setting.try_parse(text)?) };
        let as_number = self.clone().try_with(key, Value::Number(count));
        // `100,200` is one number where the rules can work with that, and otherwise one for each seat.
        match setting.try_parse(text) {
            Ok(seats @ Value::Numbers(_)) if !as_number.as_ref().is_ok_and(|game| game.checked().is_ok()) => {
                self.try_with(key, seats)
            }
            _ => as_number,
        }
    }

    /// Reads the path of one value in the lists of its file, such as `faces.shark.weight`.
    pub(crate) fn file_path(&self, typed: &str) -> Result<FilePath, Fault> {
        let path = self.file.path(typed)?;
        match self.changes.iter().find(|(setting, _)| setting.key == path.key) {
            Some((setting, _)) => {
                let clash = message!(Key::Rule(setting.key), " replaces the list that {typed} is in: leave one out");
                Err(Fault::setting(clash))
            }
            None => Ok(path),
        }
    }

    /// The same game with that value changed.
    pub(crate) fn with_value_at(&self, path: &FilePath, typed: &str) -> Result<Self, Fault> {
        let text = self.file.with(path, typed)?;
        let file = game_file::parse(self.title(), text.as_bytes()).map_err(game_file::without_line)?;
        let edited = Self { path: self.path.clone(), ..Self::of(self.name.clone(), file.without_lines()) };
        self.changes.iter().try_fold(edited, |game, &(setting, value)| game.try_with(setting.key, value))
    }

    /// Finds one of its settings by key or flag.
    pub fn setting(&self, key: &str) -> Result<&'static Setting, Fault> {
        Setting::find(self.kind().settings, key).map_err(|unknown| {
            let elsewhere = Kind::ALL.iter().find_map(|kind| Setting::find(kind.settings, key).ok());
            elsewhere.map_or(unknown.into(), |setting| self.foreign(Key::Rule(setting.key)))
        })
    }

    /// Checks the settings together, and gives the value of each one that this game has.
    pub fn values(&self) -> Result<Vec<(&'static Setting, Value)>, Fault> {
        let rules = self.checked()?;
        Ok(self.kind().settings.iter().filter_map(|setting| Some((setting, rules.get(setting.key)?))).collect())
    }

    pub(crate) fn checked(&self) -> Result<AnyRules, Fault> {
        if let Some(rules) = self.checked.get() {
            return Ok(rules.clone());
        }
        let rules = self.builder.checked().map_err(|fault| self.located(fault))?;
        Ok(self.checked.get_or_init(|| rules).clone())
    }

    /// Blames a fault on its line of the game file, unless a change has brought it about.
    fn located(&self, fault: Fault) -> Fault {
        let is_changed = |(key, _)| self.changes.iter().any(|(setting, _)| setting.key == key);
        if fault.blamed().is_some_and(is_changed) || self.file.builder.checked().is_ok() {
            return fault;
        }
        let error = self.file.locate(&fault);
        self.path.iter().fold(error, |error, path| error.about(printable(&path.to_string_lossy()))).into()
    }

    /// Warnings of rules that may not be what was meant.
    pub fn doubts(&self) -> Vec<Notice> {
        let Ok(rules) = self.checked() else { return Vec::new() };
        let dropped = self.changes.iter().filter_map(|(Setting { key, .. }, _)| {
            Some(format!("setting `{key}` drops all of its `{}`", self.file.builder.dropped_by(key)?))
        });
        let subject = self.path.as_ref().map_or(self.name.clone(), |path| printable(&path.to_string_lossy()));
        let doubts = dropped.chain(self.hidden_file()).chain(with_rules!(rules, |rules| Family::doubts(rules)));
        doubts.map(|text| Notice::Doubt { subject: subject.clone(), text }).collect()
    }

    /// A warning, if this is a built-in game and the folder has other rules under its name.
    fn hidden_file(&self) -> Option<String> {
        let (_, text) = BUILT_IN.iter().find(|(name, _)| *name == self.name)?;
        let path = Path::new(FOLDER).join(&self.name).with_extension("toml");
        let differs = fs::read(&path).ok()? != text.as_bytes();
        differs.then(|| {
            format!("the built-in game is played, and not your {}. To play the file, give its path", path.display())
        })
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

    /// Its rules in a few sentences.
    pub fn in_words(&self) -> Result<Vec<String>, Fault> {
        Ok(with_rules!(self.checked()?, |rules| rules.in_words()))
    }

    /// What each face of its dice is called, from face 1.
    pub fn face_names(&self) -> Result<Vec<String>, Fault> {
        Ok(with_rules!(self.checked()?, |rules| rules.face_names()))
    }

    /// About how many seconds one thread takes to work out perfect play. `None` if that is out of reach.
    pub fn seconds_to_solve(&self) -> Option<f64> {
        with_rules!(self.checked().ok()?, |rules| rules.solving_cost()).map(|nanoseconds| nanoseconds as f64 * 1e-9)
    }

    /// The items of one of its file's lists, such as `keep`, or of its base's.
    pub fn list(&self, key: &str) -> Option<serde_json::Value> {
        self.file.list(key)
    }

    /// The text of its file with other items in that list. Its comments are lost.
    pub fn text_with_list(&self, key: &str, items: &[serde_json::Value]) -> Result<String> {
        self.file.with_list(key, items)
    }

    /// The text of its file with all that [`Game::with`] has changed. If that is anything, its comments are lost.
    pub fn text_with_changes(&self) -> Result<String> {
        self.file.with_changes(&self.changes)
    }

    /// The file that it was read from.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Its family.
    pub fn kind(&self) -> &'static Kind {
        self.builder.kind()
    }

    /// What [`Game::with`] has changed.
    pub fn changes(&self) -> &[(&'static Setting, Value)] {
        &self.changes
    }

    /// How many games to play with these strategies, where the user has not said.
    pub fn usual_games<'a>(&self, contenders: impl IntoIterator<Item = &'a Contender>) -> u64 {
        let is_asked = self.kind().asks_as_it_plays && contenders.into_iter().any(|it| it.is_own(self.kind()));
        if is_asked { Trials::FEW_GAMES } else { Trials::default().games }
    }

    /// Refuses any of these options that was given, unless this game's family takes it.
    pub(crate) fn check_options(&self, given: &[(&'static str, bool)]) -> Result<(), Fault> {
        let foreign = given.iter().find(|&&(key, is_given)| is_given && !self.kind().takes(key));
        foreign.map_or(Ok(()), |(key, _)| Err(self.foreign(Key::Option(key))))
    }

    fn foreign(&self, key: Key) -> Fault {
        let owners: Vec<&str> = Kind::with_key(key.name()).map(|kind| kind.games).collect();
        Fault::setting(message!(key, " is for ", owners.join(", and for "), ", not ", self.name()))
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

fn stem(path: &Path) -> String {
    printable(&path.file_stem().unwrap_or_default().to_string_lossy())
}
