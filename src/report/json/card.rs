//! The object of `sim card`.

use serde::{Serialize, Serializer};

use super::{About, keys};
use crate::study::{Card, Figure, FoundCard};
use crate::{Figures, Measure};

keys! {
    struct FoundKeys<'a> {
        ..about: About<'a>,
        ranked_by: Measure,
        card: &'a Card,
        ..figures: &'a Figures<Figure>,
        gap: Figure,
        figures_for_players?: usize,
    }
}

impl Serialize for FoundCard {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let keys = FoundKeys {
            about: About::new(&self.setup, None, self.opponent.as_ref()),
            ranked_by: self.shortfall.measure,
            card: &self.card,
            figures: &self.figures,
            gap: Figure::exactly(self.shortfall.gap),
            figures_for_players: self.for_players.map(|_| self.setup.players),
        };
        keys.serialize(out)
    }
}
