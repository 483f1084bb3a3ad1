//! How one strategy, or one match, turns out.

use std::io;

use sim::{Distribution, Figures, jeopardy, tiles};

use super::{Entry, Figure, HoldMap, NoExact, Report, Sampling, Setup, csv, json, naming, svg, text};

pub struct Profile<'a> {
    pub(super) setup: Setup,
    pub(super) strategy: Entry,
    pub(super) opponent: Option<Entry>,
    pub sampling: Option<Sampling>,
    pub(super) figures: Figures<Figure>,
    /// The simulated scores.
    pub(super) counts: Option<Distribution<u64>>,
    pub exact: Result<Distribution<f64>, NoExact>,
    pub(super) subject: Subject,
    /// Whether the text leaves the scores out, to make room for a guide.
    pub brief: bool,
    /// Drawn in place of the scores.
    pub map: Option<HoldMap<'a>>,
}

pub(super) enum Subject {
    Tiles {
        clear_fraction: Option<(u128, u128)>,
        best_game: Option<u64>,
    },
    Match {
        turns: Option<Distribution<u64>>,
    },
    /// The scores are the opening turn's gains.
    Turn {
        bust: f64,
    },
}

impl Profile<'_> {
    fn new(setup: Setup, strategy: Entry, subject: Subject, exact: Result<Distribution<f64>, NoExact>) -> Self {
        let figures = Figures::new();
        Self {
            setup,
            strategy,
            opponent: None,
            sampling: None,
            figures,
            counts: None,
            exact,
            subject,
            brief: false,
            map: None,
        }
    }

    pub fn of_tiles(setup: Setup, strategy: Entry, exact: tiles::Exact) -> Self {
        let subject = Subject::Tiles { clear_fraction: exact.clear_fraction, best_game: None };
        Self { figures: Figure::all_exact(exact.figures()), ..Self::new(setup, strategy, subject, Ok(exact.scores)) }
    }

    pub fn of_match(setup: Setup, [strategy, opponent]: [Entry; 2], exact: Result<jeopardy::Exact, NoExact>) -> Self {
        Self {
            opponent: Some(opponent),
            figures: exact.as_ref().map(|exact| Figure::all_exact(exact.figures())).unwrap_or_default(),
            ..Self::new(setup, strategy, Subject::Match { turns: None }, exact.map(|exact| exact.scores))
        }
    }

    pub fn of_turn(
        mut setup: Setup,
        strategy: Entry,
        opponent: Option<Entry>,
        (gains, bust): (Distribution<f64>, f64),
    ) -> Self {
        setup.rules += " turn=opening";
        Self { opponent, ..Self::new(setup, strategy, Subject::Turn { bust }, Ok(gains)) }
    }

    pub fn add_tile_games(&mut self, sampling: Sampling, played: tiles::Simulation) {
        Figure::add_estimates(&mut self.figures, played.figures());
        if let Subject::Tiles { best_game, .. } = &mut self.subject {
            *best_game = played.best_game;
        }
        (self.sampling, self.counts) = (Some(sampling), Some(played.scores));
    }

    pub fn add_jeopardy_games(&mut self, sampling: Sampling, played: jeopardy::Simulation) {
        Figure::add_estimates(&mut self.figures, played.figures());
        self.subject = Subject::Match { turns: Some(played.turns) };
        (self.sampling, self.counts) = (Some(sampling), Some(played.scores));
    }

    pub fn file_name(&self, sampling: Sampling) -> String {
        let entries: Vec<&Entry> = [&self.strategy].into_iter().chain(&self.opponent).collect();
        naming::file_name(&self.setup, &self.players(" vs "), &entries, Some(sampling))
    }

    /// Both labels, with a word between them.
    pub(super) fn players(&self, between: &str) -> String {
        self.opponent
            .iter()
            .fold(self.strategy.label.clone(), |first, second| format!("{first}{between}{}", second.label))
    }

    /// What the scores are scores of.
    pub(super) fn score_name(&self) -> &'static str {
        match self.subject {
            Subject::Tiles { .. } => "Score",
            Subject::Match { .. } => "Final score",
            Subject::Turn { .. } => "Gain",
        }
    }
}

impl Report for Profile<'_> {
    fn text(&self) -> String {
        text::profile(self)
    }

    fn json(&self) -> json::Object {
        json::profile(self)
    }

    fn csv(&self, out: &mut dyn io::Write) -> io::Result<()> {
        csv::profile(self, out)
    }

    fn svg(&self) -> io::Result<String> {
        self.map.as_ref().map_or_else(|| svg::profile(self), |map| svg::hold_map(self, map))
    }
}
