//! A choice with its exact value.

use crate::Figures;
use crate::jeopardy::Choice;
use crate::tiles::{self, Decision, Throw};

/// One choice, and where it leads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rated {
    /// Such as `roll`, `2+3` or `one die`.
    pub choice: String,
    /// The exact results of making it.
    pub figures: Figures<f64>,
    /// What it gives up against the best choice.
    pub cost: f64,
    pub(crate) detail: Detail,
}

/// What else a person is told of a choice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    None,
    /// What is typed for it in Elimination.
    Letter(tiles::Removal),
    /// What the dice score, and what is best done next.
    Keep {
        points: u32,
        then: Choice,
    },
}

impl Rated {
    pub(crate) fn of_tiles(rules: &tiles::Rules, throw: Option<Throw>, outlooks: &[tiles::Outlook]) -> Vec<Self> {
        let rate = |outlook: &tiles::Outlook| Self {
            choice: outlook.decision.to_string(),
            detail: match (outlook.decision, throw) {
                (Decision::Take(tiles), Some(throw)) => rules.letter(throw, tiles).map_or(Detail::None, Detail::Letter),
                _ => Detail::None,
            },
            figures: outlook.figures.clone(),
            cost: outlook.cost,
        };
        outlooks.iter().map(rate).collect()
    }
}
