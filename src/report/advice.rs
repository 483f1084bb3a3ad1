//! The choices in one position, rated.

use sim::tiles::{self, Aim, Decision};
use sim::{Figures, Measure, jeopardy};

pub struct Advice {
    /// What the choices are ranked by.
    pub(super) measure: Measure,
    /// The best first.
    pub(super) choices: Vec<Rated>,
}

pub(super) struct Rated {
    pub choice: String,
    /// What a person types for it in Elimination.
    pub letter: Option<char>,
    pub figures: Figures<f64>,
    pub cost: f64,
}

impl Advice {
    pub fn of_tiles(game: tiles::Game, aim: Aim, outlooks: &[tiles::Outlook]) -> Self {
        let rate = |outlook: &tiles::Outlook| Rated {
            choice: outlook.decision.to_string(),
            letter: match (game, outlook.decision) {
                (tiles::Game::Elimination, Decision::Take(tiles)) => Some(if tiles.len() == 1 { 'S' } else { 'D' }),
                _ => None,
            },
            figures: outlook.figures.clone(),
            cost: outlook.cost,
        };
        Self { measure: aim.measure(), choices: outlooks.iter().map(rate).collect() }
    }

    pub fn of_jeopardy(outlooks: &[jeopardy::Outlook]) -> Self {
        let rate = |outlook: &jeopardy::Outlook| Rated {
            choice: outlook.choice.to_string(),
            letter: None,
            figures: [(Measure::WinRate, outlook.win_rate)].into(),
            cost: outlook.cost,
        };
        Self { measure: Measure::WinRate, choices: outlooks.iter().map(rate).collect() }
    }
}
