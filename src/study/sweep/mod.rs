//! One game under many rules, or one script with many constants.

mod point;
mod swept;
mod variable;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use point::Point;
pub(crate) use swept::Merit;
pub use swept::Swept;
pub use variable::Variable;

use self::point::Measured;
use super::{Simulate, Trials, setup};
use crate::load::{Contender, Family, Game, Loader, Options, Quiet, Rules};
use crate::run::map;
use crate::tiles::Aim;
use crate::{Error, Result, Setting, Task, Watcher};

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
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Knob {
    Rule(&'static Setting),
    Constant,
}

impl Sweep {
    /// Perfect play at every point, exactly wherever it can be solved.
    pub fn new(game: Game, vary: impl IntoIterator<Item = Variable>) -> Self {
        let (strategy, opponent, rank_by, trials, options) = Default::default();
        Self { game, vary: vary.into_iter().collect(), strategy, opponent, rank_by, simulate: false, trials, options }
    }

    /// The files that it will read.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategy.iter().chain(&self.opponent).chain(&self.options.fallback))
    }

    /// Measures every point. One that fails, or that the watcher stops, is reported with its reason.
    /// It is an error only if all do.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Swept> {
        self.game.check_family(Family::Tiles, &[("rank_by", self.rank_by.is_some())])?;
        self.game.check_family(Family::Jeopardy, &[("opponent", self.opponent.is_some())])?;
        let (knobs, grid) = (self.knobs()?, self.grid()?);
        let requests: Vec<Result<Simulate>> = grid.iter().map(|values| self.request(&knobs, values)).collect();

        watcher.begin(Task::Working("Sweeping"));
        let (quiet, done) = (Quiet(watcher), AtomicU64::new(0));
        let shared = Loader::new(&self.options, &quiet);
        let is_about_rules = !knobs.contains(&Knob::Constant);
        let measure = |request: &Result<Simulate>| {
            let measured = request.as_ref().ok().map(|request| Measured::of(self, request, is_about_rules, &shared));
            watcher.progress(done.fetch_add(1, Relaxed) + 1, grid.len() as u64);
            measured
        };
        // A large solve shares itself out, and several at once could fill the memory.
        let measured = match requests.iter().flatten().any(|it| point::is_large(&it.game)) {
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

    fn knobs(&self) -> Result<Vec<Knob>> {
        let refuse = |why: String| Err(Error::Setting(format!("`vary` {why}")));
        if !(1..=2).contains(&self.vary.len()) {
            return refuse(format!("takes one variable or two, not {}", self.vary.len()));
        }
        let knobs: Vec<Knob> = self.vary.iter().map(|it| self.knob(&it.name)).collect::<Result<_>>()?;
        match (&knobs[..], &self.vary[..]) {
            (&[a, b], [first, second]) if a == b && (a != Knob::Constant || first.name == second.name) => {
                refuse(format!("names {} twice", first.name))
            }
            _ => match self.vary.iter().find(|variable| variable.values.is_empty()) {
                Some(empty) => refuse(format!("gives {} no values", empty.name)),
                None => Ok(knobs),
            },
        }
    }

    fn knob(&self, name: &str) -> Result<Knob> {
        self.game.setting(name).map(Knob::Rule).or_else(|no_rule| {
            let constants = self.constants()?;
            match &constants[..] {
                _ if constants.iter().any(|constant| constant == name) => Ok(Knob::Constant),
                [] => Err(no_rule.about("`vary`")),
                _ => Err(Error::Setting(format!(
                    "`vary`: {no_rule}; the scripts' constants are {}",
                    constants.join(", ")
                ))),
            }
        })
    }

    fn constants(&self) -> Result<Vec<String>> {
        let (loader, rules) = (Loader::new(&self.options, &()), self.game.rules()?);
        let each = self.strategy.iter().chain(&self.opponent).map(|contender| loader.constants(&rules, contender));
        Ok(each.collect::<Result<Vec<_>>>()?.concat())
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

    /// The match at one point.
    fn request(&self, knobs: &[Knob], values: &[String]) -> Result<Simulate> {
        let perfect = if self.aim() == Aim::Clear { "optimal-clear" } else { "optimal" };
        let mut request = Simulate::new(self.game.clone());
        request.strategy = self.strategy.clone().or(Some(perfect.into()));
        (request.trials, request.options) = (self.trials, self.options.clone());
        for ((knob, variable), value) in knobs.iter().zip(&self.vary).zip(values) {
            match knob {
                Knob::Rule(setting) => request.game = request.game.with(setting.key, setting.parse(value)?)?,
                Knob::Constant => request.options.scripts = request.options.scripts.set(&variable.name, value),
            }
        }
        if matches!(request.game.rules()?, Rules::Jeopardy(rules) if rules.players() > 1) {
            request.opponent = self.opponent.clone().or(Some(perfect.into()));
        } else if self.vary.iter().all(|variable| variable.name != "players") {
            // So that an opponent who can never play is refused.
            request.opponent = self.opponent.clone();
        }
        Ok(request)
    }
}
