//! Exact figures, and how to play.

use std::sync::OnceLock;

use super::matches::{Players, check_exact};
use super::{Shortfall, Summary};
use crate::family::{BEST_RESPONSE, OPTIMAL, Tables};
use crate::load::{Contender, Game, Loader, Options, Setup};
use crate::model::{Guide, NoExact, StrategyMap};
use crate::{Aim, Distribution, Error, Key, Result, RowSink, Task, Watcher, cells, message};

/// Asks for a strategy's exact figures, however long they take.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Solve {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// A name from `sim list`, a .py or .rhai script or a .csv policy [default: optimal]
    #[arg(short, long, value_name = "NAME")]
    pub strategy: Option<Contender>,

    /// The other player's strategy [default: optimal]
    #[arg(long, value_name = "NAME")]
    pub opponent: Option<Contender>,

    /// Solve the opening turn's gain, in place of the whole game
    #[arg(long)]
    pub turn: bool,

    /// Work out the distribution of scores and its quantiles, as -o and --plot do, however large the game
    #[arg(long)]
    pub distribution: bool,

    /// Whether to spare the guide to perfect play, which is otherwise worked out where no strategy is named.
    #[arg(skip)]
    pub skips_guide: bool,

    /// How strategy files are read.
    #[command(flatten)]
    pub options: Options,
}

/// The result of a [`Solve`].
pub struct Solved {
    /// The exact figures.
    pub summary: Summary,
    /// The game, which other requests need not solve again.
    pub game: Game,
    pub(crate) guide: Option<Guide>,
    players: Players,
    with_distribution: OnceLock<Summary>,
}

impl Solve {
    /// Perfect play of the whole game, with its guide.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Works the figures out.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Solved> {
        let loader = Loader::new(&self.game, &self.options, watcher);
        let mut solved = self.run_with(&loader)?;
        let Solved { summary, players, guide, .. } = &mut solved;
        summary.shortfall = Shortfall::of(self.strategy.as_ref(), &summary.figures, players, &loader)?;
        if !self.skips_guide && !self.turn && self.strategy.is_none() {
            let best = loader.perfect(&players.rules, Aim::Mean)?;
            *guide = Some(best.guide(players.seats.each_ref(), watcher)?);
        }
        summary.notices.extend(loader.finish(&self.game)?);
        Ok(solved)
    }

    /// The figures alone, as part of a larger study, which keeps the loader's notices.
    pub(super) fn run_with(&self, loader: &Loader) -> Result<Solved> {
        let rules = self.game.rules()?;
        self.game.check_options([("turn", self.turn)])?;
        let race = rules.race().filter(|_| self.turn);
        let mut names = Players::names(&self.game, [&self.strategy, &self.opponent], [OPTIMAL; 2])?;
        let responds = names[0].is(BEST_RESPONSE);
        if let Some(refusal) = rules.distribution_refusal().filter(|_| self.distribution) {
            return Err(refusal);
        }
        if !self.turn {
            check_exact(rules)?;
        } else if !responds {
            // Nobody else bears on the opening turn, so no opponent need be solved for.
            names[1] = names[0].clone();
        }
        let players = Players::load(rules, &names, loader)?;
        let setup = Setup::new(&self.game)?;
        let summary = match race {
            Some(race) => {
                let gains = race.opening_turn(players.policies()[0]);
                Summary::new(setup.of_turn(), players.strategy(), players.opponent().filter(|_| responds), Ok(gains))
            }
            None => Summary::new(setup, players.strategy(), players.opponent(), Ok(players.solve(loader.watcher)?)),
        };
        let game = self.game.clone().sharing(loader.solutions.clone());
        let mut solved = Solved { summary, game, guide: None, players, with_distribution: OnceLock::new() };
        if self.distribution && solved.summary.exact == Err(NoExact::FiguresOnly) {
            solved.summary.exact = Ok(solved.distribution(loader.watcher)?);
        }
        Ok(solved)
    }
}

/// The policy tables of a game whose positions can be listed.
pub(crate) fn policy_tables(game: &Game) -> Result<&dyn Tables> {
    game.rules()?.tables().ok_or_else(|| game.family().too_many_positions("a policy table"))
}

impl Solved {
    /// The summary with its distribution, even if that was left out at first.
    pub(crate) fn whole(&self, watcher: &dyn Watcher) -> Result<&Summary> {
        match self.with_distribution.get() {
            None if self.summary.exact.is_ok() => Ok(&self.summary),
            None => {
                let exact = Ok(self.distribution(watcher)?);
                Ok(self.with_distribution.get_or_init(|| Summary { exact, ..self.summary.clone() }))
            }
            Some(summary) => Ok(summary),
        }
    }

    fn distribution(&self, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        watcher.begin(Task::Working("Working out the distribution"));
        self.players.rules.distribution(self.players.policies(), watcher)
    }

    pub(super) fn lengths(&self, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        self.players.rules.lengths(self.players.policies(), watcher)
    }

    /// The standard deviation of a game's length.
    pub(super) fn length_spread(&self, watcher: &dyn Watcher) -> Result<f64> {
        match self.players.rules.race() {
            Some(race) => race.length_spread(self.players.policies(), watcher),
            None => Ok(self.lengths(watcher)?.spread()),
        }
    }

    /// Where the strategy rolls and where it holds, if that can be drawn.
    #[cfg_attr(not(feature = "plot"), expect(dead_code))]
    pub(crate) fn strategy_map(&self) -> Result<Option<StrategyMap>> {
        match self.players.rules.race() {
            Some(race) if !self.summary.is_of_turn() => race.strategy_map(&self.players.seats[0]),
            _ => Ok(None),
        }
    }

    /// The strategy's choice in every position.
    pub(crate) fn write_policy(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        watcher.begin(Task::Working("Writing the policy"));
        policy_tables(&self.game)?.write_table(&self.players.seats[0].strategy, out)
    }

    /// The value of every position under perfect play, whatever strategy was solved.
    pub(crate) fn write_values(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        if let players @ 3.. = self.players.rules.players() {
            let reason = message!("values are known for ", Key::Rule("players"), " 1 or 2, not {players}");
            return Err(Error::setting(reason));
        }
        let solutions = self.game.solutions().cloned().unwrap_or_default();
        solutions.perfect(&self.players.rules, Aim::Mean, watcher)?.write_values(out, watcher)
    }

    /// The chance of every length of game from 1, even one that no game has.
    pub(crate) fn write_lengths(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        let lengths = self.lengths(watcher)?;
        let longest = lengths.iter().next_back().map_or(0, |(turns, _)| turns);
        out.header(&["turns", "exact"])?;
        (1..=longest).try_for_each(|turns| out.row(&cells![turns, lengths.weight(turns)]))
    }
}
