//! The keywords of one call. Each is read as the program reads its flag, and none may be left over.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use sim::load::{Contender, Game, Kind, Options};
use sim::save::{Files, Form};
use sim::study::{Study, Trials};
use sim::typed;

use crate::callable::Callables;
use crate::crew::Crew;
use crate::errors::{exception, mismatch, refusal};
use crate::game;
use crate::values::{items, joined, parsed, whole, word};

pub struct Keywords<'py> {
    given: Bound<'py, PyDict>,
    /// All that have been asked for, among which a slip's nearest is sought.
    known: Vec<String>,
    pub callables: Callables<'py>,
}

impl<'py> Keywords<'py> {
    pub fn new(game: &Game, given: &Bound<'py, PyDict>) -> PyResult<Self> {
        Ok(Self { given: given.copy()?, known: Vec::new(), callables: Callables::new(game.kind()) })
    }

    pub fn py(&self) -> Python<'py> {
        self.given.py()
    }

    pub fn put_back(&mut self, name: &str, value: Bound<'py, PyAny>) -> PyResult<()> {
        self.given.set_item(name, value)
    }

    /// The game under the rules among `given`, and the other keywords. One that is None is as good as left out.
    pub fn of_game(game: &Bound<'py, PyAny>, given: &Bound<'py, PyDict>) -> PyResult<(Game, Self)> {
        let mut game = game::read(game)?;
        let mut keywords = Self::new(&game, given)?;
        // This game's family comes first, so that the others' rules are left only to be refused.
        for setting in [game.kind()].iter().chain(Kind::ALL).flat_map(|kind| kind.settings) {
            for name in [setting.flag.replace('-', "_"), setting.key.into()] {
                let text = if setting.each_seat { keywords.joined(&name) } else { keywords.text(&name) };
                let Some(text) = text? else { continue };
                game = game.with_typed(setting.key, &text).map_err(exception)?;
            }
        }
        game.values().map_err(game::without_line)?;
        Ok((game, keywords))
    }

    pub fn take(&mut self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.known.push(name.into());
        Ok(Some(self.given.call_method1("pop", (name, self.given.py().None()))?).filter(|value| !value.is_none()))
    }

    pub fn text(&mut self, name: &str) -> PyResult<Option<String>> {
        self.take(name)?.map(|value| word(name, &value)).transpose()
    }

    /// The text of a keyword that takes a list too.
    pub fn joined(&mut self, name: &str) -> PyResult<Option<String>> {
        self.take(name)?.map(|value| joined(name, &value)).transpose()
    }

    pub fn read<T, E: Display>(&mut self, name: &str, parse: impl Fn(&str) -> Result<T, E>) -> PyResult<Option<T>> {
        self.joined(name)?.map(|text| parsed(name, &text, parse)).transpose()
    }

    pub fn parse<T: FromStr<Err: Display>>(&mut self, name: &str) -> PyResult<Option<T>> {
        self.read(name, str::parse)
    }

    /// Any whole number that `T` holds. Its limits are the library's to judge.
    pub fn whole<T: TryFrom<i128>>(&mut self, name: &str) -> PyResult<Option<T>> {
        self.read(name, whole)
    }

    pub fn switch(&mut self, name: &str) -> PyResult<bool> {
        Ok(self.truth(name)?.unwrap_or(false))
    }

    pub fn truth(&mut self, name: &str) -> PyResult<Option<bool>> {
        self.read(name, |text| match text {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err("expected True or False"),
        })
    }

    pub fn path(&mut self, name: &str) -> PyResult<Option<PathBuf>> {
        let not_a_path = |value| refusal(mismatch(&format!("`{name}` must be"), "a file's path", value));
        self.take(name)?.as_ref().map(|value| value.extract().map_err(|_| not_a_path(value))).transpose()
    }

    pub fn contender(&mut self, name: &str) -> PyResult<Option<Contender>> {
        self.take(name)?.map(|value| self.callables.contender(name, &value, None)).transpose()
    }

    /// A dict as its pairs, or else text in the flag's own `NAME=VALUE` form, alone or in a list.
    pub fn assignments(
        &mut self,
        name: &str,
        value: impl Fn(&str, &Bound<PyAny>) -> PyResult<String>,
    ) -> PyResult<Vec<String>> {
        let Some(given) = self.take(name)? else { return Ok(Vec::new()) };
        if let Ok(pairs) = given.cast::<PyMapping>() {
            let assignment = |pair: Bound<PyAny>| {
                let (key, given): (Bound<PyAny>, Bound<PyAny>) = pair.extract()?;
                Ok(format!("{}={}", word(name, &key)?, value(name, &given)?))
            };
            return pairs.items()?.iter().map(assignment).collect();
        }
        items(name, &given)?.unwrap_or_else(|| vec![given]).iter().map(|item| word(name, item)).collect()
    }

    /// It comes before any strategy, since `as_written` bears on callables too.
    pub fn options(&mut self) -> PyResult<Options> {
        let mut options = Options::default();
        self.callables.as_written = self.switch("as_written")?;
        let mut scripts = options.scripts.as_written(self.callables.as_written);
        for assignment in self.assignments("set", word)? {
            let (name, value) = parsed("set", &assignment, typed::constant)?;
            scripts = scripts.set(name, value);
        }
        if let Some(expression) = self.text("call")? {
            scripts = scripts.call(expression);
        }
        if let Some(seconds) = self.read("time_limit", typed::seconds)? {
            scripts = scripts.time_limit(seconds);
        }
        // A file that is named in a notebook should find the notebook's packages.
        let own = self.given.py().import("sys")?.getattr("executable")?.extract().ok();
        let python = self.path("python")?.map(Into::into).into_iter().chain(typed::python_of_the_environment());
        if let Some(python) = python.chain(own).find(|python| !python.is_empty()) {
            scripts = scripts.python(python);
        }
        let columns = self.assignments("columns", word)?;
        if !columns.is_empty() {
            options.columns = sim::Columns::try_parse(&columns.join(",")).map_err(exception)?;
        }
        (options.scripts, options.fallback) = (scripts, self.contender("fallback")?);
        Ok(options)
    }

    pub fn seed(&mut self) -> PyResult<u64> {
        Ok(self.read("seed", typed::seed)?.unwrap_or(Trials::default().seed))
    }

    /// Also says whether the number of games was given.
    pub fn trials(&mut self, usual_games: u64) -> PyResult<(Trials, bool)> {
        let games = self.read("games", typed::games)?;
        let mut trials = Trials::default();
        trials.games = games.unwrap_or(usual_games);
        trials.seed = self.seed()?;
        trials.max_turns = self.whole("max_turns")?;
        trials.backend = match self.parse("backend")? {
            None => typed::backend_of_the_environment().map_err(exception)?,
            chosen => chosen,
        };
        Ok((trials, games.is_some()))
    }

    /// Opens `output`, `plot` and the `others`, where they are given.
    pub fn files(&mut self, others: &[Form], request: &impl Study) -> PyResult<Files> {
        let mut files = Files::new(request.inputs());
        for &form in [Form::Csv, Form::Plot].iter().chain(others) {
            if let Some(path) = self.path(form.key().name())? {
                files.claim(form, &path).map_err(exception)?;
            }
        }
        Ok(files)
    }

    /// Reads the keywords that every call has, and refuses any that nothing has read.
    pub fn finish(mut self) -> PyResult<Crew> {
        let threads = self.read("threads", typed::threads)?.unwrap_or(0);
        let progress = self.take("progress")?.map(|progress| Arc::new(progress.unbind()));
        if let Some((name, _)) = self.given.iter().next() {
            let name = name.str()?.to_string_lossy().into_owned();
            // The program's short flag for it is `-n`.
            let hint = typed::suggestion(if name == "n" { "games" } else { &name }, self.known);
            return Err(refusal(format!("there is no keyword `{name}`{hint}")));
        }
        Ok(Crew { threads, progress, calls_python: !self.callables.is_empty() })
    }
}
