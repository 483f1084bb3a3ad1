//! How the strategy files of a request are read.

use std::ffi::OsString;
use std::time::Duration;

use sim_engine::{Columns, ScriptOptions};

use super::{Contender, Game};
use crate::model::Applied;
use crate::{Error, Key, Result, message, typed};

/// How the strategy files of a request are read.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Strategy files")]
#[non_exhaustive]
pub struct Options {
    /// Replace a top-level constant of a script or a scripted game. Write game.NAME, strategy.NAME or opponent.NAME to say whose
    #[arg(long, value_name = "NAME=VALUE", value_parser = typed::constant)]
    pub set: Vec<(String, String)>,

    /// With false, hold for each script on a total that reaches the goal, without asking it [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = typed::truth)]
    pub as_written: Option<bool>,
    /// Run .py files unconfined, with your files and the network in their reach
    #[arg(long)]
    pub trust: bool,

    /// A Python expression that stands for the body of `hold`, `choose` or `keep` in every .py file
    #[arg(long, value_name = "EXPR")]
    pub call: Option<String>,

    /// The Python that runs .py files [default: $SIM_PYTHON, or python3]
    #[arg(long, value_name = "PROGRAM")]
    pub python: Option<OsString>,

    /// How long each .py file of a folder may take over all its answers. Any file may take a third of it over one
    #[arg(long, value_name = "SECONDS", value_parser = typed::seconds)]
    #[arg(default_value = ScriptOptions::DEFAULT_TIME_LIMIT.as_secs().to_string())]
    pub time_limit: Duration,

    /// Which columns of a table are which, by heading or number: score=a,opponent=b,total=c,roll=d
    #[arg(long, value_name = "ROLE=NAME,…", value_parser = columns)]
    pub columns: Option<Columns>,

    /// The strategy that plays wherever a table has no row, or a script has no function for a scripted game's question
    #[arg(long, value_name = "NAME")]
    pub fallback: Option<Contender>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            set: Vec::new(),
            as_written: None,
            trust: false,
            call: None,
            python: None,
            time_limit: ScriptOptions::DEFAULT_TIME_LIMIT,
            columns: None,
            fallback: None,
        }
    }
}

impl Options {
    /// The Python that `SIM_PYTHON` names.
    #[doc(hidden)]
    pub fn python_of_the_environment() -> Option<OsString> {
        std::env::var_os("SIM_PYTHON").filter(|python| !python.is_empty())
    }
}

fn columns(text: &str) -> Result<Columns, String> {
    text.parse().map_err(|error: crate::Error| error.root().to_string())
}

/// Whose strategy a file is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Strategy,
    Opponent,
}

impl Role {
    /// The error for a bare name in an `option`, which both this script and the game have.
    pub fn shares(self, name: &str, option: &'static str) -> Error {
        let whose = if self == Self::Strategy { "strategy" } else { "opponent" };
        let fact = format!("both the game and the {whose} have a constant {name}");
        Error::setting(message!(Key::Option(option), ": {fact}, so write game.{name} or {whose}.{name}"))
    }

    /// Parts a name such as `opponent.TARGET` into whose constant it is, and which.
    pub fn of_constant(typed: &str) -> (Option<Self>, &str) {
        match typed.split_once('.') {
            Some(("strategy", name)) => (Some(Self::Strategy), name),
            Some(("opponent", name)) => (Some(Self::Opponent), name),
            _ => (None, typed),
        }
    }
}

/// The same options as the engine takes them. Clones share the search for Python, which can be slow.
#[derive(Clone, Default)]
pub(super) struct Reading {
    /// All but the constants.
    pub scripts: ScriptOptions,
    /// Each name as it was typed, with its value.
    pub constants: Vec<(String, String)>,
    /// The bare names that were set for a scripted game, and the names of all its constants.
    pub of_the_game: Vec<String>,
    pub game_constants: Vec<String>,
    pub role: Role,
    pub as_written: Option<bool>,
    pub trust: bool,
    pub columns: Columns,
    pub fallback: Option<Contender>,
}

impl Reading {
    pub fn new(options: &Options) -> Self {
        let mut scripts = ScriptOptions::default().trust(options.trust).time_limit(options.time_limit);
        if let Some(expression) = &options.call {
            scripts = scripts.call(expression);
        }
        if let Some(python) =
            options.python.clone().filter(|python| !python.is_empty()).or_else(Options::python_of_the_environment)
        {
            scripts = scripts.python(python);
        }
        let Options { as_written, trust, .. } = *options;
        let columns = options.columns.clone().unwrap_or_default();
        Self { scripts, as_written, trust, columns, fallback: options.fallback.clone(), ..Self::default() }
            .with_constants(&options.set)
    }

    pub fn with_constants(mut self, constants: &[(String, String)]) -> Self {
        for (name, value) in constants {
            self.constants.retain(|(other, _)| other != name);
            self.constants.push((name.clone(), value.clone()));
        }
        self
    }

    /// Drops the constants that a game has taken.
    pub fn leave_to(&mut self, game: &Game) {
        self.of_the_game =
            self.constants.extract_if(.., |(typed, _)| game.has_set(typed)).map(|(typed, _)| typed).collect();
        self.game_constants = game.constants();
    }

    /// Refuses a bare name that the game has taken, if a script `has` it too.
    pub fn check_shared(&self, has: &dyn Fn(&str) -> bool) -> Result<()> {
        self.of_the_game.iter().find(|name| has(name)).map_or(Ok(()), |name| Err(self.role.shares(name, "set")))
    }

    /// The name by which a script in this role knows a constant, unless that is another's.
    pub fn own_name<'a>(&self, typed: &'a str) -> Option<&'a str> {
        let (role, name) = Role::of_constant(typed);
        role.is_none_or(|role| role == self.role).then_some(name)
    }

    /// The options of a script in this role.
    pub fn own_scripts(&self) -> ScriptOptions {
        let own = self.constants.iter().filter_map(|(typed, value)| Some((self.own_name(typed)?, value)));
        own.fold(self.scripts.clone(), |scripts, (name, value)| scripts.set(name, value))
    }

    /// All that could change how a file plays.
    pub fn given(&self) -> Vec<Applied> {
        let constants = self.constants.iter().map(|(name, value)| ("set", format!("{name}={value}")));
        let as_written = self.as_written.map(|truth| ("as_written", truth.to_string()));
        let trust = self.trust.then(|| ("trust", String::new()));
        let columns = Some(("columns", self.columns.to_string())).filter(|(_, columns)| !columns.is_empty());
        let fallback = self.fallback.as_ref().map(|fallback| ("fallback", fallback.label().to_owned()));
        let all = constants.chain(self.scripts.given()).chain(as_written).chain(trust).chain(columns).chain(fallback);
        all.map(|(key, value)| Applied { key, value }).collect()
    }
}
