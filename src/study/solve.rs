//! Exact figures, and how to play.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::forecast::{self, Match};
use super::hold_map::HoldMap;
use super::{Guide, Setup, Shortfall, Summary, setup, shortfall, values};
use crate::load::{Contender, Dial, Family, Game, JeopardyName, Loaded, Loader, Name, Options, Rules, TileName};
use crate::tiles::{self, Aim};
use crate::{Distribution, Measure, Result, Watcher, jeopardy};

/// Asks for a strategy's exact figures, however long they take.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solve {
    /// The game.
    pub game: Game,
    /// The strategy to report on, in place of `optimal`.
    pub strategy: Option<Contender>,
    /// The other player's strategy, in place of `optimal`.
    pub opponent: Option<Contender>,
    /// Whether to solve the opening turn's gain, in place of the whole game.
    pub turn: bool,
    /// Whether to work out a guide to perfect play, where no strategy is named.
    pub guide: bool,
    /// How strategy files are read.
    pub options: Options,
}

/// The result of a [`Solve`].
#[non_exhaustive]
pub struct Solved {
    /// The exact figures.
    pub summary: Summary,
    pub(crate) guide: Option<Guide>,
    /// Where the strategy holds, if that can be drawn.
    #[cfg_attr(not(feature = "plot"), expect(dead_code))]
    pub(crate) map: Option<HoldMap>,
    players: Players,
}

enum Players {
    Tiles(Box<Loaded<TileName>>),
    Jeopardy([Arc<Loaded<JeopardyName>>; 2]),
}

impl Solve {
    /// Perfect play of the whole game, with its guide.
    pub fn new(game: Game) -> Self {
        Self { game, strategy: None, opponent: None, turn: false, guide: true, options: Options::default() }
    }

    /// The files that it will read.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategy.iter().chain(&self.opponent).chain(&self.options.fallback))
    }

    /// Solves it, unless the watcher stops that.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Solved> {
        let loader = Loader::new(&self.options, watcher);
        let mut solved = self.run_with(&loader)?;
        let Solved { summary, players, .. } = &mut solved;
        summary.shortfall = match players {
            _ if self.turn || !shortfall::is_wanted(&self.game, self.strategy.as_ref()) => None,
            Players::Tiles(player) => Shortfall::of_tiles(&summary.figures, player.policy.rules(), &loader)?,
            Players::Jeopardy([_, opponent]) => Shortfall::of_match(&summary.figures, opponent, &loader)?,
        };
        summary.notices.extend(loader.finish(&self.game)?);
        Ok(solved)
    }

    /// The same as part of a larger study, which keeps the loader's notices and needs no shortfall.
    pub(super) fn run_with(&self, loader: &Loader) -> Result<Solved> {
        self.game.check_family(Family::Jeopardy, &[("turn", self.turn), ("opponent", self.opponent.is_some())])?;
        match Setup::of(&self.game)? {
            (Rules::Tiles(rules), setup) => self.tiles(&rules, setup, loader),
            (Rules::Jeopardy(rules), setup) => self.jeopardy(&rules, setup, loader),
        }
    }

    fn wants_guide(&self) -> bool {
        self.guide && self.strategy.is_none()
    }

    fn tiles(&self, rules: &tiles::Rules, setup: Setup, loader: &Loader) -> Result<Solved> {
        let name = Name::of_key("strategy", self.strategy.as_ref(), TileName::Optimal(Aim::Mean))?;
        let player = loader.tiles(rules, &name)?;
        let guide = self.wants_guide().then(|| Guide::of_tiles(rules, &*loader.tile_solution(rules, Aim::Mean)?));
        let summary = Summary::of_tiles(setup, player.entry.clone(), tiles::evaluate(&player.policy));
        Ok(Solved { summary, guide: guide.transpose()?, map: None, players: Players::Tiles(player.into()) })
    }

    fn jeopardy(&self, rules: &jeopardy::Rules, setup: Setup, loader: &Loader) -> Result<Solved> {
        let mut names = Name::of_match(rules, [self.strategy.as_ref(), self.opponent.as_ref()], JeopardyName::Optimal)?;
        let responds = names[0].is(JeopardyName::BestResponse);
        if self.turn && !responds {
            // Nobody else bears on the opening turn, so no opponent need be solved for.
            names[1] = names[0].clone();
        }
        let players = loader.jeopardy_match(rules, &names)?;
        let only = Match::of(&players);

        if self.turn {
            let mut summary =
                Summary::of_turn(setup, only.entries[0].clone(), jeopardy::opening_turn(only.policies[0]));
            summary.opponent = responds.then(|| only.entries[1].clone());
            return Ok(Solved { summary, guide: None, map: None, players: Players::Jeopardy(players) });
        }
        let summary = Summary::of_match(setup, &only, Ok(forecast::solve(&[only], loader.watcher)?.remove(0)));
        let map = HoldMap::new(*rules, players[0].strategy.clone());
        let guide =
            self.wants_guide().then(|| Guide::of_jeopardy(&map, only.policies[1], loader.watcher)).transpose()?;
        let goes_by_totals =
            !matches!(names[0], Name::BuiltIn(JeopardyName::Random | JeopardyName::Numbered(Dial::Roll, _)));
        Ok(Solved { summary, guide, map: goes_by_totals.then_some(map), players: Players::Jeopardy(players) })
    }
}

impl Solved {
    /// Writes the strategy's choice in every position, as a policy table.
    pub fn write_policy(&self, out: impl io::Write) -> Result<()> {
        match &self.players {
            Players::Tiles(player) => tiles::Table::write(player.policy.rules(), &*player.strategy, out),
            Players::Jeopardy([player, _]) => jeopardy::Table::write(player.policy.rules(), &*player.strategy, out),
        }
    }

    /// Writes the value of every position under perfect play, whatever strategy was solved.
    pub fn write_values(&self, out: impl io::Write, watcher: &dyn Watcher) -> Result<()> {
        let options = Options::default();
        let loader = Loader::new(&options, watcher);
        match &self.players {
            Players::Tiles(player) => values::of_tiles(player.policy.rules(), &loader, out),
            Players::Jeopardy([player, _]) => values::of_jeopardy(player.policy.rules(), &loader, out),
        }
    }

    /// The chance of each length of game, until under 1e-12 is left. In a tile game, a turn is a throw.
    pub fn lengths(&self, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        match &self.players {
            Players::Tiles(player) => Ok(tiles::lengths(&player.policy)),
            Players::Jeopardy(players) => jeopardy::lengths(Match::of(players).policies, watcher),
        }
    }

    /// The mean and the standard deviation of those lengths.
    pub(super) fn length(&self, watcher: &dyn Watcher) -> Result<[f64; 2]> {
        match (&self.players, self.summary.figures.get(&Measure::MeanTurns).and_then(|turns| turns.exact)) {
            (Players::Jeopardy(players), Some(mean)) => {
                Ok([mean, jeopardy::length_spread(Match::of(players).policies, watcher)?])
            }
            _ => self.lengths(watcher).map(|lengths| [lengths.mean(), lengths.spread()]),
        }
    }

    /// Writes the chance of each length as CSV.
    pub fn write_lengths(&self, out: impl io::Write, watcher: &dyn Watcher) -> Result<()> {
        values::lengths(&self.lengths(watcher)?, out)
    }
}
