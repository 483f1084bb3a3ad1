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
    }
}

keys! {
    struct TileKeys<'a> {
        weights: &'a [u32],
    }
}

keys! {
    /// Each band is given by its least score. A threshold of null goes for the win.
    struct ThresholdKeys<'a> {
        score_bands: &'a [i32],
        opponent_bands?: &'a [i32],
        stages?: Vec<StageKeys>,
        thresholds: &'a [Vec<Option<u32>>],
    }
}

keys! {
    struct StageKeys {
        dice: u8,
        strikes: u8,
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Tiles(card, _) => TileKeys { weights: card.weights() }.serialize(out),
            Self::Thresholds(card, rules) => {
                let (stages, is_staged) =
                    (card.stages().iter().map(|&(dice, strikes)| StageKeys { dice, strikes }), card.stages().len() > 1);
                let keys = ThresholdKeys {
                    score_bands: card.scores(),
                    opponent_bands: (!is_staged && rules.players() > 1 && !rules.steals()).then(|| card.opponents()),
                    stages: is_staged.then(|| stages.collect()),
                    thresholds: card.thresholds(),
                };
                keys.serialize(out)
            }
        }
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
        };
        keys.serialize(out)
    }
}
