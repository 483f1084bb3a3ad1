//! How one strategy, or one match, turns out.

use super::forecast::Match;
use super::{Convergence, Figure, NoExact, Sampling, Setup, Shortfall, reliability};
use crate::load::Entry;
use crate::{Distribution, Figures, Notice, jeopardy, tiles};

/// The result of a [`Simulate`](super::Simulate), and the figures of a [`Solve`](super::Solve).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The game.
    pub setup: Setup,
    /// The strategy whose figures these are.
    pub strategy: Entry,
    /// Whom it played.
    pub opponent: Option<Entry>,
    /// The games that were played, if any.
    pub sampling: Option<Sampling>,
    /// The rates and means.
    pub figures: Figures<Figure>,
    /// The simulated scores.
    pub counts: Option<Distribution<u64>>,
    /// The exact chance of each score.
    pub exact: Result<Distribution<f64>, NoExact>,
    /// What the scores are scores of.
    pub subject: Subject,
    /// How far the strategy is from perfect, if it is the user's own and that is quick to find.
    pub shortfall: Option<Shortfall>,
    /// How the first figure settled as the games added up, if that was asked for.
    pub convergence: Option<Convergence>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
}

/// What a [`Summary`] is of, with whatever only that kind has.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Subject {
    /// A tile game.
    #[non_exhaustive]
    Tiles {
        /// The chance of clearing the board in lowest terms, if the strategy leaves nothing to chance.
        clear_fraction: Option<(u128, u128)>,
        /// The number of the first simulated game with the lowest score.
        best_game: Option<u64>,
    },
    /// A whole jeopardy game.
    #[non_exhaustive]
    Match {
        /// The lengths of the simulated games.
        turns: Option<Distribution<u64>>,
        /// With three players or more, the simulated win rate of each seat in the order of play.
        seats: Vec<Figure>,
    },
    /// The opening turn of a jeopardy game. The scores are its gains.
    Turn,
}

impl Summary {
    fn new(setup: Setup, strategy: Entry, subject: Subject, exact: Result<Distribution<f64>, NoExact>) -> Self {
        let (opponent, sampling, figures, counts, shortfall, convergence, notices) = Default::default();
        Self { setup, strategy, opponent, sampling, figures, counts, exact, subject, shortfall, convergence, notices }
    }

    pub(super) fn of_tiles(setup: Setup, strategy: Entry, exact: tiles::Exact) -> Self {
        let subject = Subject::Tiles { clear_fraction: exact.clear_fraction, best_game: None };
        Self { figures: Figure::all_exact(exact.figures()), ..Self::new(setup, strategy, subject, Ok(exact.scores)) }
    }

    pub(super) fn of_match(setup: Setup, played: &Match, exact: Result<jeopardy::Exact, NoExact>) -> Self {
        let subject = Subject::Match { turns: None, seats: Vec::new() };
        Self {
            opponent: played.opponent(),
            figures: exact.as_ref().map(|exact| Figure::all_exact(exact.figures())).unwrap_or_default(),
            ..Self::new(setup, played.entries[0].clone(), subject, exact.map(|exact| exact.scores))
        }
    }

    pub(super) fn of_turn(setup: Setup, strategy: Entry, (gains, bust): (Distribution<f64>, f64)) -> Self {
        let figures = Figure::of_turn(&gains, bust);
        Self { figures, ..Self::new(setup.of_turn(), strategy, Subject::Turn, Ok(gains)) }
    }

    pub(super) fn add_tile_games(&mut self, sampling: Sampling, played: tiles::Simulation) {
        Figure::add_estimates(&mut self.figures, played.figures());
        if let Subject::Tiles { best_game, .. } = &mut self.subject {
            *best_game = played.best_game;
        }
        self.add_scores(sampling, played.scores);
    }

    pub(super) fn add_jeopardy_games(&mut self, sampling: Sampling, played: jeopardy::Simulation) {
        Figure::add_estimates(&mut self.figures, played.figures());
        let seats = played.places().into_iter().filter(|_| self.setup.players > 2);
        let seats = seats.map(|estimate| Figure { estimate: Some(estimate), exact: None }).collect();
        self.subject = Subject::Match { turns: Some(played.turns), seats };
        self.add_scores(sampling, played.scores);
    }

    fn add_scores(&mut self, sampling: Sampling, counts: Distribution<u64>) {
        let seen = counts.frequencies();
        let evidence = (&self.figures, Some(self.exact.as_ref().unwrap_or(&seen)));
        self.notices.extend(reliability::doubt(sampling, [evidence].into_iter()));
        (self.sampling, self.counts) = (Some(sampling), Some(counts));
    }

    /// A name for its CSV that shows the main facts, and that no other run shares.
    pub fn file_name(&self) -> String {
        self.file_name_with(self.sampling)
    }

    pub(super) fn file_name_with(&self, sampling: Option<Sampling>) -> String {
        let entries: Vec<&Entry> = [&self.strategy].into_iter().chain(&self.opponent).collect();
        self.setup.file_name(&self.players(" vs "), &entries, sampling)
    }

    /// Both labels, with a word between them.
    pub(crate) fn players(&self, between: &str) -> String {
        self.opponent
            .iter()
            .fold(self.strategy.label.clone(), |first, second| format!("{first}{between}{}", second.label))
    }
}
