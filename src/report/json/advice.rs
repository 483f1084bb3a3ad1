//! The object of `sim advise`.

use serde::{Serialize, Serializer};

use super::About;
use crate::model::{Figure, Follows, Rated, keys};
use crate::study::Advice;
use crate::{Estimate, Figures, Measure};

keys! {
    struct AdviceKeys<'a> {
        ..about: About<'a>,
        ranked_by: Measure,
        figures_for_players?: usize,
        stand_in?: &'a str,
        ..figures: Figures<Figure>,
        choices: &'a [Rated],
    }
}

keys! {
    struct RatedKeys<'a> {
        choice: &'a str,
        ..figures: &'a Figures<Figure>,
        cost: Figure,
        points?: u32,
        then?: &'a str,
        follows?: &'a [Follows],
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let about = About::new(&self.setup, None, self.opponent.as_ref());
        let figures_for_players = self.setup.facts.is_solved_for_two().then_some(self.setup.players);
        let figures = Figure::all_exact(self.figures.clone());
        AdviceKeys {
            about,
            ranked_by: self.measure,
            figures_for_players,
            stand_in: self.stand_in.as_deref(),
            figures,
            choices: &self.choices,
        }
        .serialize(out)
    }
}

impl Serialize for Rated {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let figures = &self.figures;
        let cost = if self.is_estimated() {
            Figure::estimated(Estimate::new(self.cost, None))
        } else {
            Figure::exactly(self.cost)
        };
        let follows = Some(&self.follows[..]).filter(|follows| !follows.is_empty());
        RatedKeys { choice: &self.choice, figures, cost, points: self.points, then: self.then.as_deref(), follows }
            .serialize(out)
    }
}
