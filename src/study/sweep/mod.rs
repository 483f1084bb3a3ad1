//! One game under many rules, or one script with many constants.

mod point;
mod swept;
mod variable;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use point::Point;
use sim_engine::{Quiet, map};
pub(crate) use swept::Merit;
pub use swept::Swept;
pub use variable::Variable;

use self::point::Measured;
use super::{Simulate, Study, Trials, setup};
use crate::family::{Aim, Family, with_rules};
use crate::load::{Contender, FilePath, Game, Loader, Options};
use crate::{Fault, Key, Setting, Task, Watcher, message};

/// About a second, in the units of [`Family::solving_cost`]. Such a solve takes much memory too.
const LARGE: u64 = 1_000_000_000;
const VARY: Key = Key::Option("vary");

/// Asks how a game changes with one or two of its rules, or a script's result with its constants.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The game.
    pub game: Game,
    /// One variable, or two for a grid in which the first changes slowest.
    pub vary: Vec<Variable>,
    /// The strategy to report on, in place of `optimal`.
    pub strategy: Option<Contender>,
    /// The other players' strategy, in place of `optimal`.
    pub opponent: Option<Contender>,
    /// What is best in a tile game, in place of the least mean score.
    pub rank_by: Option<Aim>,
    /// Whether to simulate every point, and not just those that cannot be solved.
    pub simulate: bool,
    /// The games to play at a point that is simulated.
    pub trials: Trials,
    /// How strategy files are read.
    pub options: Options,
}

/// What a variable's name turned out to be.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Knob {
    Rule(&'static Setting),
    /// A value in one of the game file's lists.
    Path(FilePath),
    Constant,
}

impl Study for Sweep {
    type Answer = Swept;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Swept, Fault> {
        self.measure(watcher)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategy.iter().chain(&self.opponent).chain(&self.options.fallback))
    }
}

impl Sweep {
    /// Perfect play at every point, exactly wherever it can be solved.
    pub fn new(game: Game, vary: impl IntoIterator<Item = Variable>) -> Self {
        let (strategy, opponent, rank_by, trials, options) = Default::default();
        Self { game, vary: vary.into_iter().collect(), strategy, opponent, rank_by, simulate: false, trials, options }
    }

    /// Measures every point. One that fails, or that the watcher stops, is reported with its reason.
    /// It is an error only if all do.
    fn measure(&self, watcher: &dyn Watcher) -> Result<Swept, Fault> {
        self.game.check_options(&[("rank_by", self.rank_by.is_some()), ("opponent", self.opponent.is_some())])?;
        let knobs = self.knobs()?;
        let grid = self.grid()?;
        let requests: Vec<_> = grid.iter().map(|values| self.request(&knobs, values)).collect();

        watcher.begin(Task::Working("Sweeping"));
        let quiet = Quiet(watcher);
        let shared = Loader::new(&self.options, &quiet);
        let is_about_rules = !knobs.contains(&Knob::Constant);
        let done = AtomicU64::new(0);
        let measure = |request: &Result<Simulate, Fault>| {
            let measured = request.as_ref().ok().map(|request| Measured::of(self, request, is_about_rules, &shared));
            watcher.progress(done.fetch_add(1, Relaxed) + 1, grid.len() as u64);
            measured
        };
        // A large solve shares itself out, and several at once could fill the memory.
        let cost = |request: &Simulate| with_rules!(request.game.checked().ok()?, |rules| rules.solving_cost());
        let measured = match requests.iter().flatten().any(|request| cost(request) > Some(LARGE)) {
            true => requests.iter().map(measure).collect(),
            false => map(&requests, measure),
        };
        let measured =
            requests.into_iter().zip(measured).filter_map(|(request, it)| it.or(request.err().map(Err))).collect();
        Swept::new(self, knobs, grid, measured)
    }

    fn aim(&self) -> Aim {
        self.rank_by.unwrap_or(Aim::Mean)
    }

    fn knobs(&self) -> Result<Vec<Knob>, Fault> {
        let refuse = |why: String| Err(Fault::setting(message!(VARY, " {why}")));
        if !(1..=2).contains(&self.vary.len()) {
            return refuse(format!("takes one variable or two, not {}", self.vary.len()));
        }
        let knobs: Vec<Knob> = self.vary.iter().map(|it| self.knob(&it.name)).collect::<Result<_, _>>()?;
        match (&knobs[..], &self.vary[..]) {
            ([a, b], [first, second]) if a == b && (*a != Knob::Constant || first.name == second.name) => {
                refuse(format!("names {} twice", first.name))
            }
            _ => match self.vary.iter().find(|variable| variable.values.is_empty()) {
                Some(empty) => refuse(format!("gives {} no values", empty.name)),
                None => Ok(knobs),
            },
        }
    }

    fn knob(&self, name: &str) -> Result<Knob, Fault> {
        if name.contains('.') {
            return self.game.file_path(name).map(Knob::Path).map_err(|fault| fault.about(VARY));
        }
        self.game.setting(name).map(Knob::Rule).or_else(|no_rule| {
            let constants = self.constants()?;
            match &constants[..] {
                _ if constants.iter().any(|constant| constant == name) => Ok(Knob::Constant),
                [] => Err(Fault::setting(message!(
                    VARY,
                    ": ",
                    no_rule.message(),
                    "; a number inside a list is named by its path, such as faces.NAME.weight"
                ))),
                _ => Err(Fault::setting(message!(
                    VARY,
                    ": ",
                    no_rule.message(),
                    "; the scripts' constants are ",
                    constants.join(", ")
                ))),
            }
        })
    }

    fn constants(&self) -> Result<Vec<String>, Fault> {
        let loader = Loader::new(&self.options, &());
        let mut constants = Vec::new();
        for contender in self.strategy.iter().chain(&self.opponent) {
            constants.extend(with_rules!(self.game.checked()?, |rules| loader.constants(rules, contender))?);
        }
        Ok(constants)
    }

    /// The values of each point, in order.
    fn grid(&self) -> Result<Vec<Vec<String>>, Fault> {
        self.vary.iter().try_fold(vec![Vec::new()], |points: Vec<Vec<String>>, variable| {
            if points.len() * variable.values.len() > variable::MOST_POINTS {
                return Err(variable::too_many().into());
            }
            let with = |point: &[String], value: &String| point.iter().chain([value]).cloned().collect();
            Ok(points.iter().flat_map(|point| variable.values.iter().map(move |value| with(point, value))).collect())
        })
    }

    /// The match at one point.
    fn request(&self, knobs: &[Knob], values: &[String]) -> Result<Simulate, Fault> {
        let mut request = Simulate::new(self.game.clone());
        request.trials = self.trials;
        request.options = self.options.clone();
        for ((knob, variable), value) in knobs.iter().zip(&self.vary).zip(values) {
            match knob {
                Knob::Rule(setting) => request.game = request.game.try_with(setting.key, setting.try_parse(value)?)?,
                Knob::Path(path) => request.game = request.game.with_value_at(path, value)?,
                Knob::Constant => request.options.scripts = request.options.scripts.set(&variable.name, value),
            }
        }
        let rules = request.game.checked()?;
        let perfect = with_rules!(rules, |rules| rules.extremes(self.aim())[0]);
        request.strategy = self.strategy.clone().or(Some(perfect.into()));
        if rules.players() > 1 {
            request.opponent = self.opponent.clone().or(Some(perfect.into()));
        } else if self.vary.iter().all(|variable| variable.name != "players") {
            // So that an opponent who can never play is refused.
            request.opponent = self.opponent.clone();
        }
        Ok(request)
    }
}
