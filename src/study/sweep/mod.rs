//! One game under many rules, or one script with many constants.

mod point;
mod swept;
mod variable;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sim_engine::{Quiet, map};

use self::point::Measured;
pub use self::point::Point;
pub use self::swept::{Merit, Swept};
pub use self::variable::Variable;
use super::{Simulate, Trials, flags};
use crate::load::{Contender, FilePath, Game, Loader, Options, Role};
use crate::{Aim, Error, Key, Result, Setting, Task, Watcher, message};

/// In nanoseconds. Such a solve takes much memory too.
const LARGE: u64 = 1_000_000_000;
const VARY: Key = Key::Option("vary");

/// Asks how a game changes with one or two of its rules, or a script's result with its constants.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
#[command(mut_arg("games", |arg| arg.help("Simulate every point with this many games [default: only those too large to solve]")))]
pub struct Sweep {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// A rule, a path in the game file such as faces.shark.weight, or a script's constant, and its values:
    /// 0..8, 50..300:50 or a,b,c. Give it twice for a grid
    #[arg(long, value_name = "NAME=VALUES", required = true)]
    pub vary: Vec<Variable>,

    /// A name from `sim list`, a script or a table [default: optimal]
    #[arg(short, long, value_name = "NAME")]
    pub strategy: Option<Contender>,

    /// The other players' strategy [default: optimal]
    #[arg(long, value_name = "NAME")]
    pub opponent: Option<Contender>,

    /// The games to play at a point that cannot be solved, or at every point if their number is set.
    #[command(flatten)]
    pub trials: Trials,

    /// What is best: the least mean score, or the best chance of clearing or of the target [default: any target, or else mean]
    #[arg(long, value_name = "AIM", value_parser = flags::aim(), ignore_case = true)]
    pub rank_by: Option<Aim>,

    /// How strategy files are read.
    #[command(flatten)]
    pub options: Options,
}

/// What a variable's name turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub enum Varied {
    Rule(Setting),
    /// A value in one of the game file's lists.
    Path(FilePath),
    Constant,
}

impl Sweep {
    /// Perfect play at every point, exactly wherever it can be solved. It still needs something to `vary`.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Measures every point. One that fails, or that the watcher stops, is reported with its reason.
    /// It is an error only if all do.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Swept> {
        self.game.check_options([("opponent", self.opponent.is_some())])?;
        self.game.check_options([("rank_by", self.rank_by.is_some())])?;
        let varied = self.varied()?;
        let grid = self.grid()?;
        let requests: Vec<_> = grid.iter().map(|values| self.request(&varied, values)).collect();

        watcher.begin(Task::Working("Sweeping"));
        let quiet = Quiet(watcher);
        let shared = Loader::new(&self.game, &self.options, &quiet);
        let is_about_rules = !varied.contains(&Varied::Constant);
        let done = AtomicU64::new(0);
        let measure = |request: &Result<Simulate>| {
            let measured = request.as_ref().ok().map(|request| Measured::of(self, request, is_about_rules, &shared));
            watcher.progress(done.fetch_add(1, Relaxed) + 1, grid.len() as u64);
            measured
        };
        // A large solve shares itself out, and several at once could fill the memory.
        let cost = |request: &Simulate| request.game.rules().ok()?.solving_cost();
        let measured = match requests.iter().flatten().any(|request| cost(request) > Some(LARGE)) {
            true => requests.iter().map(measure).collect(),
            false => map(&requests, measure),
        };
        let measured =
            requests.into_iter().zip(measured).filter_map(|(request, it)| it.or(request.err().map(Err))).collect();
        Swept::new(self, varied, grid, measured)
    }

    fn varied(&self) -> Result<Vec<Varied>> {
        let refuse = |why: String| Err(Error::setting(message!(VARY, " {why}")));
        if !(1..=2).contains(&self.vary.len()) {
            return refuse(format!("takes one variable or two, not {}", self.vary.len()));
        }
        let varied: Vec<Varied> = self.vary.iter().map(|it| self.identify(&it.name)).collect::<Result<_, _>>()?;
        match (&varied[..], &self.vary[..]) {
            ([a, b], [first, second]) if a == b && (*a != Varied::Constant || first.name == second.name) => {
                refuse(format!("names {} twice", first.name))
            }
            _ => match self.vary.iter().find(|variable| variable.values.is_empty()) {
                Some(empty) => refuse(format!("gives {} no values", empty.name)),
                None => Ok(varied),
            },
        }
    }

    fn identify(&self, name: &str) -> Result<Varied> {
        if let Some(setting) = self.game.constant(name) {
            for (role, script) in [(Role::Strategy, &self.strategy), (Role::Opponent, &self.opponent)] {
                if self.constants(script)?.iter().any(|constant| constant == name) {
                    return Err(role.shares(name, "vary"));
                }
            }
            return Ok(Varied::Rule(setting));
        } else if name.starts_with("game.") {
            return Err(self.game.no_constant(name).about(VARY));
        }
        if let (Some(role), name) = Role::of_constant(name) {
            let script = if role == Role::Strategy { &self.strategy } else { &self.opponent };
            if !self.constants(script)?.iter().any(|constant| constant == name) {
                let whose = Key::Option(if role == Role::Strategy { "strategy" } else { "opponent" });
                return Err(Error::setting(message!(VARY, ": the ", whose, " has no top-level constant `{name}`")));
            }
            return Ok(Varied::Constant);
        }
        if name.contains('.') && !self.game.file().is_program() {
            return self.game.file_path(name).map(Varied::Path).map_err(|error| error.about(VARY));
        }
        let no_rule = match self.game.setting(name) {
            Ok(setting) => return Ok(Varied::Rule(setting)),
            Err(no_rule) => no_rule.message(),
        };
        let constants =
            [self.game.constants(), self.constants(&self.strategy)?, self.constants(&self.opponent)?].concat();
        let hint = match &constants[..] {
            _ if constants.iter().any(|constant| constant == name) => return Ok(Varied::Constant),
            [] => "a number inside a list is named by its path, such as faces.NAME.weight".into(),
            _ => format!("the scripts' constants are {}", constants.join(", ")),
        };
        Err(Error::setting(message!(VARY, ": ", no_rule, "; {hint}")))
    }

    fn constants(&self, script: &Option<Contender>) -> Result<Vec<String>> {
        let Some(script) = script else { return Ok(Vec::new()) };
        Loader::new(&self.game, &self.options, &()).constants(self.game.rules()?, script)
    }

    /// The values of each point, in order.
    fn grid(&self) -> Result<Vec<Vec<String>>> {
        self.vary.iter().try_fold(vec![Vec::new()], |points: Vec<Vec<String>>, variable| {
            if points.len() * variable.values.len() > variable::MOST_POINTS {
                return Err(variable::too_many());
            }
            let with = |point: &[String], value: &String| point.iter().chain([value]).cloned().collect();
            Ok(points.iter().flat_map(|point| variable.values.iter().map(move |value| with(point, value))).collect())
        })
    }

    /// The match at one point. Its options are only the constants that are varied.
    fn request(&self, varied: &[Varied], values: &[String]) -> Result<Simulate> {
        let mut request = Simulate::new(self.game.clone());
        request.trials = self.trials.or_games(Trials::usual_games(&self.game, &self.strategy));
        for ((varied, variable), value) in varied.iter().zip(&self.vary).zip(values) {
            match varied {
                Varied::Rule(setting) => request.game = request.game.with_value(setting.key, setting.parse(value)?)?,
                Varied::Path(path) => request.game = request.game.with_value_at(path, value)?,
                Varied::Constant => request.options.set.push((variable.name.clone(), value.clone())),
            }
        }
        let rules = request.game.rules()?;
        let perfect = rules.perfect(request.game.aim(self.rank_by)?);
        request.strategy = self.strategy.clone().or(Some(perfect.into()));
        if rules.players() > 1 {
            request.opponent = self.opponent.clone().or(Some(perfect.into()));
        } else if self.vary.iter().all(|variable| !variable.name.to_lowercase().ends_with("players")) {
            // So that an opponent who can never play is refused.
            request.opponent = self.opponent.clone();
        }
        Ok(request)
    }
}
