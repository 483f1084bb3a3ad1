//! What choices are worth, and how to make them.

use serde::Serialize;

use super::{Block, Figure};
use crate::{Figures, Message};

/// How much is wanted of a rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// What each choice costs, for which a rough estimate will do.
    Costs,
    /// The figures of each choice.
    Figures,
    /// Those, and what they are made up of.
    Why,
}

/// What a position is worth.
#[derive(Default)]
pub struct Rating {
    /// Those of the position itself, in a family that gives them.
    pub figures: Figures<f64>,
    /// The best first.
    pub choices: Vec<Rated>,
    /// The strategy whose estimates these are, with the reason that there are no exact values.
    pub stand_in: Option<(String, Message)>,
}

impl FromIterator<Rated> for Rating {
    fn from_iter<I: IntoIterator<Item = Rated>>(choices: I) -> Self {
        Self { choices: choices.into_iter().collect(), ..Self::default() }
    }
}

/// One choice, and where it leads.
#[derive(Clone, Debug, PartialEq)]
pub struct Rated {
    /// Such as `roll`, `2+3` or `one die`.
    pub choice: String,
    /// What a person is told of it, such as `keep 1 5 for 150, then roll`.
    pub label: String,
    /// The results of making it.
    pub figures: Figures<Figure>,
    /// What it gives up against the best choice.
    pub cost: f64,
    /// What it scores, where it sets dice aside or fills a box.
    pub points: Option<u32>,
    /// What is best done after that: `roll` or `hold`.
    pub then: Option<String>,
    /// What can follow it, if that was asked for. The values average to its ranked figure.
    pub follows: Vec<Follows>,
}

/// One thing that can follow a choice.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Follows {
    /// Such as the next throw.
    pub outcome: String,
    /// Its chance.
    pub chance: f64,
    /// What the choice then leads to.
    pub value: f64,
}

impl Follows {
    /// All that follows a choice whose outcome is sure.
    pub(crate) fn certain(outcome: impl Into<String>, value: f64) -> Vec<Self> {
        vec![Self { outcome: outcome.into(), chance: 1.0, value }]
    }
}

impl Rated {
    pub(crate) fn new(choice: String, figures: Figures<f64>, cost: f64) -> Self {
        Self {
            label: choice.clone(),
            choice,
            figures: Figure::all_exact(figures),
            cost,
            points: None,
            then: None,
            follows: Vec::new(),
        }
    }

    /// Whether its figures come from games that were played.
    pub fn is_estimated(&self) -> bool {
        self.figures.values().any(|figure| figure.exact.is_none())
    }
}

/// How a person can play perfectly, on one screen.
pub struct Guide {
    pub words: Message,
    pub table: Option<Block>,
    /// The strategies, and any common opponent, of a comparison that shows what simple play loses.
    pub rivals: Vec<String>,
    pub opponent: Option<String>,
}
