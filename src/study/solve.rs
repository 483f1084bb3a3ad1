//! Exact figures, and how to play.

use std::sync::{Arc, OnceLock};

use super::matches::{Players, check_exact};
use super::{Advice, Advise, Shortfall, Summary};
use crate::family::{BEST_RESPONSE, BestPlay, OPTIMAL, Rules, Solutions, Tables};
use crate::load::{Contender, Game, Loader, Options, Setup};
use crate::model::{Entry, Guide, NoExact, StrategyMap};
use crate::{Distribution, Error, Key, Result, RowSink, Task, Watcher, cells, message};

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
    response: OnceLock<Arc<dyn BestPlay>>,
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
            let best = loader.perfect(&players.rules, players.rules.facts.aim())?;
            *guide = Some(best.guide(players.seats.each_ref(), watcher)?);
        }
        summary.notices.extend(loader.finish(&self.game)?);
        Ok(solved)
    }

    /// Refuses before any work what [`Solved::write_values`] would.
    pub(crate) fn check_values(&self) -> Result<()> {
        let [strategy, opponent] = Players::names(&self.game, [&self.strategy, &self.opponent], [OPTIMAL; 2])?;
        is_response(self.game.rules()?, [&strategy.entry(), &opponent.entry()]).map(drop)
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
            if self.opponent.is_some() {
                let clash = message!("no ", Key::Option("opponent"), " bears on the opening ", Key::Option("turn"));
                return Err(Error::setting(clash.and(", except for best-response: leave one of them out")));
            }
            // So that no opponent need be solved for.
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
        let mut solved = Solved {
            summary,
            game,
            guide: None,
            players,
            with_distribution: OnceLock::new(),
            response: OnceLock::new(),
        };
        if self.distribution && solved.summary.exact == Err(NoExact::FiguresOnly) {
            solved.summary.exact = Ok(solved.distribution(loader.watcher)?);
        }
        Ok(solved)
    }
}

/// Whether the values of a match are those of a best response, and not those of perfect play. Other matches have none.
fn is_response(rules: &Rules, [strategy, opponent]: [&Entry; 2]) -> Result<bool> {
    let players = rules.players();
    if rules.facts.is_solved_for_two() {
        return Err(Error::setting(message!("values are known for ", Key::Rule("players"), " 1 or 2, not {players}")));
    }
    let is_perfect = players == 1 || opponent.is(OPTIMAL);
    if !is_perfect && !strategy.is(BEST_RESPONSE) {
        let fact = format!("values against {opponent} are known only for the best play against it");
        return Err(Error::setting(message!(
            "{fact}: set ",
            Key::Option("strategy"),
            " {BEST_RESPONSE}, or leave out the ",
            Key::Option("opponent")
        )));
    }
    Ok(!is_perfect)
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

    /// The value of every position, under the best play against this match's opponent.
    pub(crate) fn write_values(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        let Players { rules, seats } = &self.players;
        let best = match is_response(rules, seats.each_ref().map(|seat| &seat.entry))? {
            true => self.response(watcher)?,
            false => self.game.solutions().cloned().unwrap_or_default().perfect(rules, rules.facts.aim(), watcher)?,
        };
        best.write_values(out, watcher)
    }

    /// The opponent, if the best play against it is not perfect play.
    fn flawed_opponent(&self) -> Option<&Entry> {
        self.summary
            .opponent
            .as_ref()
            .filter(|opponent| !self.players.rules.facts.is_solved_for_two() && !opponent.is(OPTIMAL))
    }

    fn response(&self, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        if let Some(known) = self.response.get() {
            return Ok(known.clone());
        }
        let loader = Loader::new(&self.game, &Options::default(), watcher);
        let response = loader.response(&self.players.rules, Some(&self.players.seats[1].policy))?;
        Ok(self.response.get_or_init(|| response).clone())
    }

    /// Rates the choices in a position of its game, with the best play against this match's opponent.
    #[doc(hidden)]
    pub fn advise(&self, request: &Advise, watcher: &dyn Watcher) -> Result<Advice> {
        match self.flawed_opponent() {
            Some(opponent) => {
                Ok(Advice { opponent: Some(opponent.clone()), ..request.rate(Some(self.response(watcher)?), watcher)? })
            }
            None => request.run(watcher),
        }
    }

    /// Whether that leaves nothing to work out.
    #[doc(hidden)]
    pub fn can_advise_at_once(&self, request: &Advise) -> bool {
        if self.flawed_opponent().is_some() {
            return self.response.get().is_some();
        }
        let rules = &self.players.rules;
        let known = |solutions: &Solutions| solutions.known(rules, request.rank_by.unwrap_or(rules.facts.aim()));
        request.rival.is_empty() && self.game.solutions().and_then(known).is_some()
    }

    /// The chance of every length of game from 1, even one that no game has.
    pub(crate) fn write_lengths(&self, out: &mut dyn RowSink, watcher: &dyn Watcher) -> Result<()> {
        let lengths = self.lengths(watcher)?;
        let longest = lengths.iter().next_back().map_or(0, |(turns, _)| turns);
        out.header(&["turns", "exact"])?;
        (1..=longest).try_for_each(|turns| out.row(&cells![turns, lengths.weight(turns)]))
    }
}
