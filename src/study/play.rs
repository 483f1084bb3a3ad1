//! People as players, on the same engines.

use super::shortfall::if_possible;
use super::{InPlay, Setup, Study};
use crate::family::{Aim, AnyRules, BEST_TURN, Cast, Family, OPTIMAL, Solutions, State, with_rules};
use crate::load::{Contender, Game, Loader, Name, Options, check_opponent};
use crate::{Dice, Distribution, Fault, Figures, Measure, Notice, Run, Watcher};

/// In the units of [`Family::solving_cost`]: no wait before the first throw.
const AT_ONCE: u64 = 20_000_000;

/// Asks for games in which people make the choices.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Play {
    /// The game.
    pub game: Game,
    /// Who has the other seats.
    pub company: Company,
    /// How strategy files are read.
    pub options: Options,
}

/// Who plays beside the first person.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Company {
    /// The computer, as well as the game's size allows, or nobody in a game for one.
    Usual,
    /// The computer, with this strategy.
    Computer(Contender),
    /// Other people. In a family that has no opponents, two people each play a game of their own.
    People,
    /// No person at all: the computer plays a game for one with this strategy.
    OnlyComputer(Contender),
}

/// The result of a [`Play`]: all that stays the same from one game to the next.
#[non_exhaustive]
pub struct Sitting {
    /// The game.
    pub setup: Setup,
    /// Who plays, or what for.
    pub subject: String,
    /// How to play, in a few lines.
    pub instructions: String,
    /// What a choice's cost is measured in.
    pub measure: Measure,
    /// The scores of perfect play, in a game that is played for its score and is quickly solved.
    pub perfect_scores: Option<Distribution<f64>>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
    casts: Vec<Cast>,
    state: Box<dyn State>,
    solutions: Solutions,
    rules: AnyRules,
}

impl Study for Play {
    type Answer = Sitting;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Sitting, Fault> {
        with_rules!(self.check()?, |rules| self.seat_under(rules, &Loader::new(&self.options, watcher)))
    }
}

impl Play {
    /// One person, in the usual company.
    pub fn new(game: Game) -> Self {
        Self { game, company: Company::Usual, options: Options::default() }
    }

    /// Refuses rules or a company that cannot work, without loading anything.
    pub fn check_company(&self) -> Result<(), Fault> {
        self.check().map(drop)
    }

    /// Reads faces as a person types them, for [`Dice::with_faces`] and [`InPlay::throw`].
    pub fn faces(&self, typed: &str) -> Result<Vec<u8>, Fault> {
        Ok(with_rules!(self.game.checked()?, |rules| Family::faces(rules, typed))?)
    }

    /// The mean length of a game between sensible players, if that is quick to find.
    pub fn typical_turns(&self) -> Option<f64> {
        with_rules!(self.game.checked().ok()?, |rules| rules.typical_turns())
    }

    fn check(&self) -> Result<AnyRules, Fault> {
        self.game.check_options(&[("opponent", self.opponent().is_some())])?;
        let rules = self.game.checked()?;
        let has_company =
            matches!(self.company, Company::Computer(_) | Company::People) && self.game.kind().takes("opponent");
        check_opponent(rules.players(), has_company)?;
        Name::opponent(self.game.kind(), self.opponent(), OPTIMAL)?;
        Ok(rules)
    }

    fn opponent(&self) -> Option<&Contender> {
        if let Company::Computer(contender) = &self.company { Some(contender) } else { None }
    }

    fn seat_under<F: Family>(&self, rules: &F, loader: &Loader) -> Result<Sitting, Fault> {
        let [aim_in_words, instructions] = rules.instructions(self.game.about());
        let (subject, casts, computer) = match (&self.company, rules.players()) {
            (Company::People, 1) => (aim_in_words, vec![["Player 1", ""], ["Player 2", ""]], None),
            (Company::People, players) => (format!("{players} people at one keyboard"), vec![["Player"; 2]], None),
            (_, 1) => (aim_in_words, vec![["You", ""]], None),
            _ => {
                let best = if rules.solving_cost().is_some() { OPTIMAL } else { BEST_TURN };
                let computer = loader.load(rules, &Name::opponent(F::KIND, self.opponent(), best)?, None)?;
                let subject = format!("you against the computer, which plays {}", computer.entry);
                (subject, vec![["You", "Computer"]], Some(computer.policy))
            }
        };
        let own = match &self.company {
            Company::OnlyComputer(it) => {
                Some(loader.load(rules, &Name::opponent(F::KIND, Some(it), "")?, None)?.policy)
            }
            _ => None,
        };
        let measure = rules.measure(Aim::Mean);
        let perfect_scores = || {
            let perfect = loader.built_in(rules, OPTIMAL)?.policy;
            Ok(rules.evaluate([&perfect; 2], loader.watcher)?.scores.ok())
        };
        let shows_scores = measure == Measure::MeanScore && rules.solving_cost().is_some_and(|cost| cost <= AT_ONCE);
        Ok(Sitting {
            setup: Setup::new(&self.game, rules),
            subject,
            instructions,
            measure,
            perfect_scores: if shows_scores { if_possible(perfect_scores())?.flatten() } else { None },
            notices: loader.finish(&self.game)?,
            casts,
            state: rules.state([own, computer], Run::DEFAULT_MAX_TURNS),
            solutions: loader.solutions.clone(),
            rules: self.game.checked()?,
        })
    }
}

impl Sitting {
    /// How many games make a round: two where people each play one of their own, and otherwise one.
    pub fn boards(&self) -> usize {
        self.casts.len()
    }

    /// What perfect play gets from the start. The game is solved when this is first needed.
    pub fn perfect_figures(&self, watcher: &dyn Watcher) -> Result<Figures<f64>, Fault> {
        with_rules!(self.rules, |rules| Ok(rules.value(&*self.solutions.perfect(rules, Aim::Mean, watcher)?)?))
    }

    /// Begins one of those games, counted from 0.
    pub fn deal(&self, board: usize, dice: Dice) -> InPlay {
        InPlay::new(self.state.copy(), dice, self.casts[board % self.boards()], self.solutions.clone())
    }
}
