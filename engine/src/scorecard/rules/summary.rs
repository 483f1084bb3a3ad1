//! A card of which only the open boxes and the totals are known.

use super::{BoxSet, Rules, Scorecard};
use crate::{Error, Result};

/// What a player can tell of a card without reading out every box.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// The places of the boxes that are not filled.
    pub open: Vec<usize>,
    /// The total of the upper boxes, without the bonus. It may be left out where the bonus is not in doubt.
    pub upper: Option<u32>,
    /// All the points. Without it, the card has only its upper total and any bonus.
    pub score: Option<u32>,
    /// Whether the joker box holds more than 0.
    pub earns_joker_points: bool,
}

impl Rules {
    /// The card that a summary describes, unless its totals are out of reach.
    pub fn card_like(&self, &Summary { ref open, upper, score, earns_joker_points }: &Summary) -> Result<Scorecard> {
        let refuse = |why: String| Err(Error::Position(why));
        let filled = self.all_boxes().without(open.iter().copied().collect());
        let totals = self.upper_totals(filled);
        let highest = upper.or(totals.last().copied()).unwrap_or(0);
        let upper = upper.unwrap_or(0);
        if !totals.contains(&upper) {
            return refuse(format!("the upper boxes that are filled cannot add up to {upper}"));
        } else if earns_joker_points && !self.has_jokers(filled) {
            return refuse("no joker box is filled, so jokers earn no points yet".into());
        }
        let mut card = Scorecard { filled, upper: upper as u16, earns_joker_points, score: 0 };
        let with_bonus =
            |upper: u32| upper + if upper >= self.bonus_at().into() { self.0.terms.bonus_points } else { 0 };
        let least = with_bonus(upper);
        let in_lower: u32 = filled.without(self.0.upper).map(|place| self.0.columns[place].most()).sum();
        let most = with_bonus(highest) + in_lower + self.most_joker_points(card);
        card.score = score.unwrap_or(least);
        if !(least..=most).contains(&card.score) {
            return refuse(format!("such a card has a score from {least} to {most}, not {}", card.score));
        }
        self.check_order(card)
    }

    /// Every total that the upper ones among these boxes can have.
    fn upper_totals(&self, boxes: BoxSet) -> Vec<u32> {
        boxes.among(self.0.upper).fold(vec![0], |totals, place| {
            let points = self.possible_points(place);
            let mut more: Vec<u32> = totals.iter().flat_map(|total| points.iter().map(move |it| total + it)).collect();
            more.sort_unstable();
            more.dedup();
            more
        })
    }
}
