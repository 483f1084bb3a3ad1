//! The object of `sim card`.

use serde::{Serialize, Serializer};

use super::About;
use crate::model::{Figure, keys};
use crate::study::FoundCard;
use crate::{Figures, Measure};

keys! {
    struct FoundKeys<'a> {
        ..about: About<'a>,
        ranked_by: Measure,
        card: &'a serde_json::Value,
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
            card: &self.card.json,
            figures: &self.figures,
            gap: Figure::exactly(self.shortfall.gap),
            figures_for_players: self.for_players.map(|_| self.setup.players),
        };
        keys.serialize(out)
    }
}
