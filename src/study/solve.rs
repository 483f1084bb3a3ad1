//! Exact figures, and how to play.

use std::io::Write;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::matches::Players;
use super::{Advice, Advise, NoExact, Setup, Shortfall, Study, Summary, setup};
use crate::family::{Aim, BEST_RESPONSE, Family, Guide, OPTIMAL, Solutions, with_rules};
use crate::load::{Contender, Game, Loader, Options};
use crate::report::write_records;
use crate::{Distribution, Fault, Task, Watcher};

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
    /// Whether to work out the distribution of scores at once, in a game where that takes longer than the figures.
    /// Otherwise it is worked out when the result's rows or picture need it.
    pub distribution: bool,
    /// How strategy files are read.
    pub options: Options,
}

/// The result of a [`Solve`].
#[non_exhaustive]
pub struct Solved {
    /// The exact figures.
    pub summary: Summary,
    pub(crate) guide: Option<Guide>,
    pub(crate) played: Box<dyn SolvedMatch>,
    game: Game,
    solutions: Solutions,
    with_distribution: OnceLock<Summary>,
}

/// One of the large tables behind a [`Solved`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Appendix {
    /// The strategy's choice in every position.
    Policy,
    /// The value of every position under perfect play, whatever strategy was solved.
    Values,
    /// The chance of each length of game.
    Lengths,
}

/// [`Players`] of any family.
pub(crate) trait SolvedMatch: Send + Sync {
    fn write_policy(&self, out: &mut dyn Write) -> Result<(), Fault>;
    fn distribution(&self, watcher: &dyn Watcher) -> crate::Result<Distribution<f64>>;
    fn lengths(&self, watcher: &dyn Watcher) -> Result<Distribution<f64>, Fault>;
    fn length_spread(&self, watcher: &dyn Watcher) -> Result<f64, Fault>;
    #[cfg(feature = "plot")]
    fn draw(&self, summary: &Summary, paper: crate::report::Paper) -> Option<crate::Result<String>>;
}

impl<F: Family> SolvedMatch for Players<F> {
    fn write_policy(&self, out: &mut dyn Write) -> Result<(), Fault> {
        self.rules.write_policy(&self.seats[0].strategy, out)
    }

    fn distribution(&self, watcher: &dyn Watcher) -> crate::Result<Distribution<f64>> {
        watcher.begin(Task::Working("Working out the distribution"));
        self.rules.distribution(self.policies(), watcher)
    }

    fn lengths(&self, watcher: &dyn Watcher) -> Result<Distribution<f64>, Fault> {
        self.rules.lengths(self.policies(), watcher)
    }

    fn length_spread(&self, watcher: &dyn Watcher) -> Result<f64, Fault> {
        self.rules.length_spread(self.policies(), watcher)
    }

    #[cfg(feature = "plot")]
    fn draw(&self, summary: &Summary, paper: crate::report::Paper) -> Option<crate::Result<String>> {
        self.rules.draw(&self.seats[0], summary, paper)
    }
}

impl Study for Solve {
    type Answer = Solved;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Solved, Fault> {
        let loader = Loader::new(&self.options, watcher);
        let mut solved = with_rules!(self.game.checked()?, |rules| self.solve_under(rules, &self.strategy, &loader))?;
        solved.summary.notices.extend(loader.finish(&self.game)?);
        Ok(solved)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategy.iter().chain(&self.opponent).chain(&self.options.fallback))
    }
}

impl Solve {
    /// Perfect play of the whole game, with its guide.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            strategy: None,
            opponent: None,
            turn: false,
            guide: true,
            distribution: false,
            options: Options::default(),
        }
    }

    /// Refuses a table that the result could not write, without solving anything.
    pub fn check_table(&self, table: Appendix) -> Result<(), Fault> {
        if table == Appendix::Policy { self.game.kind().check_listable("a policy table") } else { Ok(()) }
    }

    /// The same as part of a larger study, which keeps the loader's notices. Only `judged` gets a shortfall.
    pub(super) fn solve_under<F: Family>(
        &self,
        rules: &F,
        judged: &Option<Contender>,
        loader: &Loader,
    ) -> Result<Solved, Fault> {
        self.game.check_options(&[("turn", self.turn), ("opponent", self.opponent.is_some())])?;
        let mut names = Players::names(rules, [&self.strategy, &self.opponent], [OPTIMAL; 2])?;
        let responds = names[0].is(BEST_RESPONSE);
        if self.distribution {
            rules.check_distribution()?;
        }
        if !self.turn {
            rules.check_exact()?;
        } else if !responds {
            // Nobody else bears on the opening turn, so no opponent need be solved for.
            names[1] = names[0].clone();
        }
        let players = Players::load(rules, &names, loader)?;
        let setup = Setup::new(&self.game, rules);

        let mut summary = if self.turn {
            let gains = rules.opening_turn(players.policies()[0])?;
            Summary::new(setup.of_turn(), players.strategy(), players.opponent().filter(|_| responds), Ok(gains))
        } else {
            Summary::new(setup, players.strategy(), players.opponent(), Ok(players.solve(loader.watcher)?))
        };
        if self.distribution && summary.exact == Err(NoExact::FiguresOnly) {
            summary.exact = Ok(players.distribution(loader.watcher)?);
        }
        summary.shortfall = Shortfall::of(judged, &summary.figures, &players, loader)?;
        let solutions = loader.solutions.clone();
        let guide = (self.guide && !self.turn && self.strategy.is_none())
            .then(|| rules.guide(players.seats.each_ref().map(|seat| &**seat), &solutions, loader.watcher))
            .transpose()?;
        Ok(Solved {
            summary,
            guide,
            played: Box::new(players),
            game: self.game.clone(),
            solutions,
            with_distribution: OnceLock::new(),
        })
    }
}

impl Solved {
    /// The summary with its distribution, even if that was left out at first.
    pub fn whole(&self, watcher: &dyn Watcher) -> crate::Result<&Summary> {
        match self.with_distribution.get() {
            None if self.summary.exact.is_ok() => Ok(&self.summary),
            None => {
                let exact = Ok(self.played.distribution(watcher)?);
                Ok(self.with_distribution.get_or_init(|| Summary { exact, ..self.summary.clone() }))
            }
            Some(summary) => Ok(summary),
        }
    }

    /// A request for advice in the opening position of this game, to be changed and given to [`Solved::advise`].
    pub fn opening(&self) -> Advise {
        Advise::new(self.game.clone())
    }

    /// Answers as [`Advise`] does, but solves this game only once however often it is asked.
    ///
    /// ```
    /// use sim::load::Game;
    /// use sim::study::{Solve, Study};
    ///
    /// let solved = Solve::new(Game::find("dirty-dice")?).answer(&())?;
    /// let mut position = solved.opening();
    /// position.total = Some(30);
    /// assert_eq!(solved.advise(&position, &())?.choices[0].choice, "hold");
    /// # Ok::<(), sim::Fault>(())
    /// ```
    pub fn advise(&self, position: &Advise, watcher: &dyn Watcher) -> Result<Advice, Fault> {
        position.answer_from(Some(&self.solutions), watcher)
    }

    /// Whether [`Solved::advise`] would answer at once, with nothing left to solve.
    pub fn has_advice(&self, position: &Advise) -> bool {
        let aim = position.rank_by.unwrap_or(Aim::Mean);
        position
            .game
            .checked()
            .is_ok_and(|rules| with_rules!(rules, |rules| self.solutions.known(rules, aim).is_some()))
    }

    /// Writes one of its tables as CSV.
    pub fn write_table(&self, table: Appendix, out: &mut dyn Write, watcher: &dyn Watcher) -> Result<(), Fault> {
        match table {
            Appendix::Policy => {
                watcher.begin(Task::Working("Writing the policy"));
                self.played.write_policy(out)
            }
            Appendix::Values => {
                with_rules!(self.game.checked()?, |rules| rules.write_values(&self.solutions, out, watcher))
            }
            Appendix::Lengths => {
                // There is a row for every length from 1, even one that no game has.
                let lengths = self.played.lengths(watcher)?;
                let longest = lengths.iter().next_back().map_or(0, |(turns, _)| turns);
                let rows = (1..=longest).map(|turns| Ok((turns, lengths.weight(turns))));
                Ok(write_records(&["turns", "exact"], rows, out)?)
            }
        }
    }
}
