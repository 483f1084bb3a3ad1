//! A game as a request names it: usual rules, and changes to them.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use sim_engine::{Accepts, fingerprint};

use super::FilePath;
use super::game_file::{self, GameFile};
use crate::family::{Builder, FAMILIES, Family, Rules, Solutions};
use crate::words::{printable, suggestion};
use crate::{Aim, Error, Key, Notice, Result, Setting, Value, message, typed};

pub(super) const MOST_BYTES: u64 = 1 << 20;

/// A game, with any changes to its rules. The default is Elimination.
///
/// ```
/// let short = sim::load::Game::find("pig")?.with("goal", "50")?;
/// assert_eq!(short.rules_as::<sim::jeopardy::Rules>()?.goal(), 50);
/// # Ok::<(), sim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    name: String,
    path: Option<PathBuf>,
    file: Arc<GameFile>,
    builder: Arc<dyn Builder>,
    changes: Vec<(Setting, Value)>,
    /// Compiling a game's throws takes a moment, so it is done once.
    checked: OnceLock<Rules>,
    solutions: Option<Solutions>,
}

impl Default for Game {
    fn default() -> Self {
        Self::built_in_called("elimination").expect("it is built in")
    }
}

impl Game {
    /// Reads the text of a game file. The game is called `name`, unless the text names it.
    ///
    /// ```
    /// let game = sim::load::Game::parse("short", "base = 'farkle'\ngoal = 2000")?;
    /// assert_eq!(game.title(), "short");
    /// # Ok::<(), sim::Error>(())
    /// ```
    pub fn parse(name: &str, text: impl AsRef<[u8]>) -> Result<Self> {
        Ok(Self::hashed(game_file::parse(name, within_limit(text.as_ref())?)?))
    }

    /// Reads a game that is written as a Rhai program.
    ///
    /// ```
    /// # #[cfg(feature = "script")] {
    /// let game = sim::load::Game::program("best-of-two", "finish(max(roll(6), roll(6)));")?;
    /// let solved = sim::study::Solve::new(game).run(&())?;
    /// assert!((solved.summary.figures[&sim::Measure::MeanScore].exact.unwrap() - 161.0 / 36.0).abs() < 1e-12);
    /// # }
    /// # Ok::<(), sim::Error>(())
    /// ```
    pub fn program(name: &str, text: impl AsRef<[u8]>) -> Result<Self> {
        let file = game_file::program(name, within_limit(text.as_ref())?)?;
        file.builder.settings()?;
        Ok(Self::hashed(file))
    }

    /// The same as [`Game::parse`] for a game file's keys and values, which have no lines for a message to name.
    #[doc(hidden)]
    pub fn of_keys(name: &str, keys: &toml::Table) -> Result<Self> {
        let file = within_limit(keys.to_string().as_bytes())
            .and_then(|text| game_file::parse(name, text))
            .map_err(game_file::without_line)?;
        Ok(Self::hashed(file.without_lines()))
    }

    fn hashed(file: GameFile) -> Self {
        Self::new(String::new(), file).named_by_hash()
    }

    fn named_by_hash(self) -> Self {
        // Comments and layout change no hash. Rules that need a flag to work have only their text to go by.
        let checked = Rules::new(&*self.builder).ok();
        let rules =
            checked.as_ref().map_or(self.file.text.clone(), |it| format!("{} {}", it.facts.base, it.facts.rules));
        let name = format!("{}@{}", self.file.title, &fingerprint(rules.as_bytes())[..8]);
        Self { name, checked: checked.map(OnceLock::from).unwrap_or_default(), ..self }
    }

    pub(super) fn built_in_called(name: &str) -> Option<Self> {
        game_file::built_in(name).map(|(name, file)| Self::new(name.into(), file))
    }

    fn new(name: String, file: GameFile) -> Self {
        let builder = file.builder.clone();
        let checked = OnceLock::new();
        Self { name, path: None, builder, file: file.into(), changes: Vec::new(), checked, solutions: None }
    }

    /// The same game as if it had been read from `path`, which messages and suggested commands then name.
    #[must_use]
    pub fn saved_as(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// The same game, which is then solved only once for all the requests that share these `solutions`.
    #[doc(hidden)]
    pub fn sharing(self, solutions: Solutions) -> Self {
        Self { solutions: Some(solutions), ..self }
    }

    /// The same game with one setting changed. `key` is as in a game file, and the value is as a person types it: `10k`,
    /// `10,000` or `last-turn`.
    pub fn with(self, key: &str, text: &str) -> Result<Self> {
        let setting = self.setting(key)?;
        let count = typed::count(text)
            .filter(|_| !matches!(setting.accepts, Accepts::Name | Accepts::Code))
            .and_then(|it| it.try_into().ok());
        let Some(count) = count else { return self.with_value(key, setting.parse(text)?) };
        let as_number = self.clone().with_value(key, Value::Number(count));
        // `100,200` is one number where the rules can work with that, and otherwise one for each seat.
        match setting.parse(text) {
            Ok(seats @ Value::Numbers(_)) if !as_number.as_ref().is_ok_and(|game| game.rules().is_ok()) => {
                self.with_value(key, seats)
            }
            _ => as_number,
        }
    }

    pub(crate) fn with_value(mut self, key: &str, value: Value) -> Result<Self> {
        let setting = self.setting(key)?;
        self.builder = self.builder.with(key, setting.check(value)?)?;
        self.changes.retain(|&(changed, _)| changed != setting);
        self.changes.push((setting, value));
        let changed = Self { checked: OnceLock::new(), ..self };
        // A program's constants are part of its hash.
        Ok(if changed.file.is_program() && changed.name.contains('@') { changed.named_by_hash() } else { changed })
    }

    /// The same game with those of some constants that are its own. Each name may begin with `game.`.
    #[doc(hidden)]
    pub fn with_constants(mut self, constants: &[(String, String)]) -> Result<Self> {
        for (typed, value) in constants {
            match self.constant(typed) {
                Some(setting) => self = self.with(setting.key, value)?,
                None if typed.starts_with("game.") => return Err(self.no_constant(typed).about(Key::Option("set"))),
                None => {}
            }
        }
        Ok(self)
    }

    /// The setting that a name such as `GOAL` or `game.GOAL` stands for, in a game that is a program.
    pub(crate) fn constant(&self, typed: &str) -> Option<Setting> {
        self.setting(typed.strip_prefix("game.").unwrap_or(typed)).ok().filter(|_| self.file.is_program())
    }

    /// Whether that is one which has been replaced.
    pub(crate) fn has_set(&self, typed: &str) -> bool {
        self.constant(typed).is_some_and(|setting| self.changes.iter().any(|(changed, _)| *changed == setting))
    }

    /// The names of a program's constants.
    #[doc(hidden)]
    pub fn constants(&self) -> Vec<String> {
        let settings = self.builder.settings().ok().filter(|_| self.file.is_program());
        settings.into_iter().flatten().map(|setting| setting.key.into()).collect()
    }

    pub(crate) fn no_constant(&self, typed: &str) -> Error {
        let name = printable(typed.strip_prefix("game.").unwrap_or(typed));
        Error::Name(format!(
            "{} has no top-level constant `{name}`{}",
            self.title(),
            suggestion(&name, self.constants())
        ))
    }

    /// Reads the path of one value in the lists of its file, such as `faces.shark.weight`.
    pub(crate) fn file_path(&self, typed: &str) -> Result<FilePath> {
        if let Some(seat) = self.seat_path(typed) {
            return seat;
        }
        let path = self.file.path(typed)?;
        match self.changes.iter().find(|(setting, _)| setting.key == path.key) {
            Some((setting, _)) => {
                let clash = message!(Key::Rule(setting.key), " replaces the list that {typed} is in: leave one out");
                Err(Error::setting(clash))
            }
            None => Ok(path),
        }
    }

    /// The path of one seat's number in a rule that has one for each, such as `head_start.2`.
    fn seat_path(&self, typed: &str) -> Option<Result<FilePath>> {
        let (key, seat) = typed.split_once('.')?;
        let setting = self.setting(key).ok().filter(|setting| setting.each_seat)?;
        let seat = self.rules().and_then(|rules| {
            let seat = typed::within(1..=rules.players() as u64)(seat);
            seat.map_err(|why| Error::setting(printable(&format!("{typed} names no seat: {why}"))))
        });
        Some(seat.map(|seat: usize| FilePath::of_seat(setting.key, seat - 1)))
    }

    /// The same game with that value changed.
    pub(crate) fn with_value_at(&self, path: &FilePath, typed: &str) -> Result<Self> {
        if let Some(seat) = path.seat {
            let facts = &self.rules()?.facts;
            let mut numbers: Vec<i64> = match facts.value(&path.key) {
                Some(Value::Numbers(numbers)) => numbers.to_vec(),
                one => {
                    // One number is the last seat's, or if it is negative the first's.
                    let number: i64 = one.and_then(Value::number).unwrap_or(0);
                    let mut numbers = vec![0; facts.players];
                    numbers[if number < 0 { 0 } else { facts.players - 1 }] = number.abs();
                    numbers
                }
            };
            numbers[seat] = typed::whole(typed).map_err(|why| typed::refusal(&path.key, typed, why))?;
            return self.clone().with_value(&path.key, Value::numbers(&numbers));
        }
        let text = self.file.with(path, typed)?;
        let file = game_file::parse(self.title(), text.as_bytes()).map_err(game_file::without_line)?;
        let edited = Self { path: self.path.clone(), ..Self::new(self.name.clone(), file.without_lines()) };
        self.changes.iter().try_fold(edited, |game, &(setting, value)| game.with_value(setting.key, value))
    }

    /// Finds one of its settings by key or flag.
    #[doc(hidden)]
    pub fn setting(&self, key: &str) -> Result<Setting> {
        Setting::find(&self.builder.settings()?, key).copied().map_err(|unknown| {
            if let Some(name) = self.constants().into_iter().find(|name| name.eq_ignore_ascii_case(key)) {
                return Error::setting(message!(
                    "this game has {name} as a constant: write ",
                    Key::Option("set"),
                    " {name}=…"
                ));
            }
            let elsewhere = FAMILIES.iter().find_map(|family| Setting::find(family.settings, key).ok());
            elsewhere.map_or(unknown, |setting| self.foreign(Key::Rule(setting.key)))
        })
    }

    /// Checks the settings together.
    #[doc(hidden)]
    pub fn rules(&self) -> Result<&Rules> {
        if let Some(rules) = self.checked.get() {
            return Ok(rules);
        }
        let rules = Rules::new(&*self.builder).map_err(|error| self.located(error))?;
        Ok(self.checked.get_or_init(|| rules))
    }

    /// Its rules as its family's own type, such as [`jeopardy::Rules`](crate::jeopardy::Rules).
    pub fn rules_as<R: Any + Clone>(&self) -> Result<R> {
        let rules: &dyn Any = &**self.rules()?;
        let other_family = || Error::setting(format!("{} is a game of another family", self.name));
        rules.downcast_ref().cloned().ok_or_else(other_family)
    }

    /// Blames an error on its line of the game file, unless a change has brought it about.
    fn located(&self, error: Error) -> Error {
        let is_changed = |key| self.changes.iter().any(|(setting, _)| setting.key == key);
        let error = match error {
            Error::Text { .. } if self.file.is_program() => error,
            Error::Rule { key, .. } if is_changed(key) => return error,
            _ if self.file.builder.checked().is_ok() => return error,
            _ => self.file.locate(&error),
        };
        match &self.path {
            Some(path) => error.about(printable(&path.to_string_lossy())),
            None => error,
        }
    }

    /// Warnings of rules that may not be what was meant.
    pub fn doubts(&self) -> Vec<Notice> {
        let Ok(rules) = self.rules() else { return Vec::new() };
        let dropped = self.changes.iter().filter_map(|(Setting { key, .. }, _)| {
            Some(format!("setting `{key}` drops all of its `{}`", self.file.builder.dropped_by(key)?))
        });
        let subject = printable(&self.typed());
        let doubts = dropped.chain(self.file.dropped.iter().cloned()).chain(self.hidden_file()).chain(rules.doubts());
        doubts.map(|text| Notice::Doubt { subject: subject.clone(), text }).collect()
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

    /// What names it on the command line.
    pub(crate) fn typed(&self) -> String {
        self.path().map_or(self.name.clone(), |path| path.to_string_lossy().into())
    }

    /// Its text, without what [`Game::with`] has changed.
    #[doc(hidden)]
    pub fn file(&self) -> &GameFile {
        &self.file
    }

    #[doc(hidden)]
    pub fn family(&self) -> &'static Family {
        self.builder.family()
    }

    /// What [`Game::with`] has changed.
    #[doc(hidden)]
    pub fn changes(&self) -> &[(Setting, Value)] {
        &self.changes
    }

    pub(crate) fn solutions(&self) -> Option<&Solutions> {
        self.solutions.as_ref()
    }

    /// What a request is after: the aim that it ranks by, or else the game's own.
    pub(crate) fn aim(&self, rank_by: Option<Aim>) -> Result<Aim> {
        self.check_options([("rank_by", rank_by.is_some())])?;
        let own = self.rules()?.facts.aim();
        if rank_by == Some(Aim::Target) && own != Aim::Target {
            return Err(Error::setting(message!(Key::Option("rank_by"), " target needs a ", Key::Rule("target"))));
        }
        Ok(rank_by.unwrap_or(own))
    }

    /// Refuses any of these options that was given, unless this game's family takes it.
    pub(crate) fn check_options<'a>(&self, given: impl IntoIterator<Item = (&'a str, bool)>) -> Result<()> {
        let foreign = given.into_iter().find(|&(key, is_given)| is_given && !self.family().takes(key));
        foreign.map_or(Ok(()), |(key, _)| Err(self.foreign(Key::option(key))))
    }

    /// Refuses a rule or an option that is for other families.
    pub(crate) fn foreign(&self, key: Key) -> Error {
        let owners: Vec<&str> = Family::with_key(key.name()).map(|family| family.games).collect();
        Error::setting(message!(key, " is for ", owners.join(", and for "), ", not ", self.name()))
    }
}

fn within_limit(text: &[u8]) -> Result<&[u8]> {
    if text.len() as u64 > MOST_BYTES {
        return Err(Error::in_text(None, "a game file may have at most 1 MiB"));
    }
    Ok(text)
}
