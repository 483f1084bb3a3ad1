//! Where a strategy loses, and how much.
//!
//! Let the strategy play up to some choice and the yardstick from then on. Moving that point past one
//! more choice lowers the result by just what that choice costs. So the gap between the two is the sum,
//! over all positions, of how often the strategy comes there times the cost of its choice.

mod findings;
mod loss;

use std::path::PathBuf;

pub use findings::Finding;
pub use loss::{Action, Loss, Place};

#[cfg(feature = "plot")]
pub(crate) use loss::Fault;

use super::forecast::{self, Match};
use super::{Setup, Shortfall, setup, yardstick};
use crate::load::{Contender, Entry, Family, Game, JeopardyName, Loader, Name, Options, Rules};
use crate::tiles::{self, Aim};
use crate::{Measure, Notice, Result, Task, Watcher, jeopardy};

/// Asks where a strategy loses to the best response to its opponent, or in a game for one to perfect play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub game: Game,
    /// The strategy to review, in place of the game's usual one.
    pub strategy: Option<Contender>,
    /// The other player's strategy, in place of `optimal`.
    pub opponent: Option<Contender>,
    /// What is best in a tile game, in place of the least mean score.
    pub rank_by: Option<Aim>,
    /// How strategy files are read.
    pub options: Options,
}

/// The result of a [`Review`]. All its figures are exact.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewed {
    /// The game.
    pub setup: Setup,
    /// The strategy reviewed.
    pub strategy: Entry,
    /// The other player's strategy.
    pub opponent: Option<Entry>,
    /// What the results and losses are measured in.
    pub measure: Measure,
    /// The strategy's result.
    pub result: f64,
    /// The yardstick's result.
    pub yardstick: f64,
    /// How much worse the first is than the second: the sum of the losses.
    pub gap: f64,
    /// One half, less the strategy's win rate against the best response to it, with a toss for the first move.
    pub exploitability: Option<f64>,
    /// Every position with a loss, the costliest first.
    pub losses: Vec<Loss>,
    /// The same losses in plain words, the costliest first.
    pub findings: Vec<Finding>,
    /// Its warnings and notes.
    pub notices: Vec<Notice>,
    pub(crate) rules: Rules,
}

impl Review {
    /// The game's usual strategy, against perfect play.
    pub fn new(game: Game) -> Self {
        Self { game, strategy: None, opponent: None, rank_by: None, options: Options::default() }
    }

    /// The files that it will read.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategy.iter().chain(&self.opponent).chain(&self.options.fallback))
    }

    /// Reviews it, unless the watcher stops that.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Reviewed> {
        self.game.check_family(Family::Tiles, &[("rank_by", self.rank_by.is_some())])?;
        self.game.check_family(Family::Jeopardy, &[("opponent", self.opponent.is_some())])?;
        let loader = Loader::new(&self.options, watcher);
        let mut reviewed = match Setup::of(&self.game)? {
            (Rules::Tiles(rules), setup) => self.tiles(rules, setup, &loader)?,
            (Rules::Jeopardy(rules), setup) => self.jeopardy(&rules, setup, &loader)?,
        };
        reviewed.notices = loader.finish(&self.game)?;
        Ok(reviewed)
    }

    fn tiles(&self, rules: Box<tiles::Rules>, setup: Setup, loader: &Loader) -> Result<Reviewed> {
        let player = loader.tiles_or_usual(&rules, self.strategy.as_ref())?;
        let aim = self.rank_by.unwrap_or(Aim::Mean);
        let (solution, measure) = (loader.tile_solution(&rules, aim)?, aim.measure());
        let losses =
            solution.departures(&player.policy)?.positions.iter().map(|it| Loss::of_tiles(&rules, it)).collect();
        let results = [tiles::evaluate(&player.policy).figures(), solution.value(rules.board().open())?];
        Ok(Reviewed::new(setup, player.entry, measure, results.map(|it| it[&measure]), losses, Rules::Tiles(rules)))
    }

    fn jeopardy(&self, rules: &jeopardy::Rules, setup: Setup, loader: &Loader) -> Result<Reviewed> {
        let (measure, watcher) = (yardstick::measure(rules)?, loader.watcher);
        let mut names =
            Name::of_match(rules, [self.strategy.as_ref(), self.opponent.as_ref()], JeopardyName::usual(rules))?;
        if self.opponent.is_none() && measure == Measure::WinRate {
            names[1] = Name::BuiltIn(JeopardyName::Optimal);
        }
        let players = loader.jeopardy_match(rules, &names)?;
        let only = Match::of(&players);
        let result = forecast::solve(&[only], watcher)?[0].figures()[&measure];
        let best = yardstick::against(&players[1], loader)?;

        watcher.begin(Task::Working("Reviewing"));
        let losses = best.mistakes(only.policies, watcher)?.into_iter().map(Loss::of_turn).collect();
        let results = [result, best.figures()[&measure]];
        let mut reviewed =
            Reviewed::new(setup, only.entries[0].clone(), measure, results, losses, Rules::Jeopardy(*rules));
        if measure == Measure::WinRate {
            let response = yardstick::against(&players[0], loader)?.figures();
            let with_a_toss = response[&Measure::WinRateFirst].midpoint(response[&Measure::WinRateSecond]);
            reviewed.exploitability = Some(Shortfall::new(measure, 0.5, with_a_toss).gap);
            reviewed.opponent = Some(only.entries[1].clone());
        }
        Ok(reviewed)
    }
}

impl Reviewed {
    fn new(
        setup: Setup,
        strategy: Entry,
        measure: Measure,
        [result, yardstick]: [f64; 2],
        mut losses: Vec<Loss>,
        rules: Rules,
    ) -> Self {
        losses.sort_by(|a, b| b.loss().total_cmp(&a.loss()));
        // Unlike the difference of the results, this sum keeps its digits however small it is.
        let gap = losses.iter().rev().fold(0.0, |sum, it| sum + it.loss());
        let findings = findings::findings(&losses, if let Rules::Jeopardy(rules) = rules { Some(rules) } else { None });
        let (opponent, exploitability, notices) = Default::default();
        Self {
            setup,
            strategy,
            opponent,
            measure,
            result,
            yardstick,
            gap,
            exploitability,
            losses,
            findings,
            notices,
            rules,
        }
    }
}
