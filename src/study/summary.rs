//! How one strategy, or one match, turns out.

use super::{Convergence, Shortfall, reliability};
use crate::load::Setup;
use crate::model::{Details, Entry, Exact, Figure, NoExact, Sampled, Sampling};
use crate::{Distribution, Figures, Measure, Notice};

/// The result of a [`Simulate`](super::Simulate), and the figures of a [`Solve`](super::Solve).
#[derive(Clone, Debug)]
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
    /// Results that only some games have.
    pub details: Details,
    /// How far the strategy is from perfect, if it is the user's own and that is quick to find.
    pub shortfall: Option<Shortfall>,
    /// How the first figure settled as the games added up, if that was asked for.
    pub convergence: Option<Convergence>,
    /// Warnings and notes.
    pub notices: Vec<Notice>,
}

impl Summary {
    pub(super) fn new(setup: Setup, strategy: Entry, opponent: Option<Entry>, exact: Result<Exact, NoExact>) -> Self {
        Self {
            setup,
            strategy,
            opponent,
            sampling: None,
            figures: exact.as_ref().map(|exact| Figure::all_exact(exact.figures[0].clone())).unwrap_or_default(),
            counts: None,
            details: exact.as_ref().map(|exact| exact.details.clone()).unwrap_or_default(),
            exact: exact.and_then(|exact| exact.scores),
            shortfall: None,
            convergence: None,
            notices: Vec::new(),
        }
    }

    pub(super) fn add_games(&mut self, sampling: Sampling, played: Sampled) {
        Figure::add_estimates(&mut self.figures, played.figures);
        self.details = self.details.with_games(played.details);
        let seen = played.scores.frequencies();
        let evidence = (&self.figures, Some(self.exact.as_ref().unwrap_or(&seen)));
        self.notices.extend(reliability::doubt(sampling, [evidence].into_iter()));
        self.sampling = Some(sampling);
        self.counts = Some(played.scores);
    }

    /// Whether it is of the opening turn alone.
    pub(crate) fn is_of_turn(&self) -> bool {
        self.figures.contains_key(&Measure::MeanGain)
    }

    /// What its scores are called.
    pub(crate) fn score_name(&self) -> &'static str {
        match self.setup.facts.measure {
            _ if self.is_of_turn() => "Gain",
            Measure::MeanScore | Measure::TargetRate => "Score",
            _ => "Final score",
        }
    }

    /// A name for its CSV that shows the main facts, and that no other run shares.
    pub(crate) fn file_name_with(&self, sampling: Option<Sampling>) -> String {
        let entries: Vec<&Entry> = [&self.strategy].into_iter().chain(&self.opponent).collect();
        let labels: Vec<&str> = entries.iter().map(|entry| entry.label.as_str()).collect();
        self.setup.file_name(&labels.join(" vs "), &entries, sampling)
    }

    /// `hold-at-20 against optimal`.
    pub(crate) fn players(&self) -> String {
        self.opponent.iter().fold(self.strategy.name.clone(), |first, second| format!("{first} against {second}"))
    }
}
