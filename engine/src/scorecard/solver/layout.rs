//! A number for each card that plays differently from the others.
//!
//! What is still to be gained depends on the boxes filled, on whether jokers earn points, and on the upper total. That
//! total matters only while the bonus is in doubt, so all cards on which it is won or lost share one number. Yahtzee
//! is left with about 400,000. For one who plays for a payoff, each of those has a [`Span`] of scores.

use std::ops::Range;

use super::spans::{DECIDED, Span, spans};
use crate::Payoff;
use crate::scorecard::rules::BoxSet;
use crate::scorecard::{Rules, Scorecard};

/// A group has at least this many cards, so that its last few waste little of a vector.
const GROUP: usize = 512;

/// The cards of the last turn come first, so that solving a turn only appends to what is known.
#[derive(Clone, Debug)]
pub struct Layout {
    /// By the boxes filled.
    rows: Vec<Row>,
    /// By the number of boxes filled.
    turns: Vec<Turn>,
    bonus_at: u16,
    has_joker_points: bool,
    /// By the card's number, or none where the score does not matter.
    spans: Vec<Span>,
}

/// The cards that have the same boxes filled.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    first: u32,
    /// The bonus is in doubt at this many upper totals, from `lowest` up.
    in_doubt: u16,
    lowest: u16,
}

#[derive(Clone, Debug, Default)]
struct Turn {
    filled: Vec<BoxSet>,
    numbers: Range<u64>,
}

impl Layout {
    pub fn whole(rules: &Rules) -> Self {
        Self::new(rules, BoxSet::default())
    }

    /// It has the cards that can follow from one with these boxes filled. No game has as many as 2³¹.
    pub fn new(rules: &Rules, start: BoxSet) -> Self {
        let mut turns = vec![Turn::default(); rules.boxes() + 1];
        let sets = (0..=rules.all_boxes().0).map(BoxSet).filter(|set| set.among(start) == start);
        for filled in sets.filter(|set| !rules.is_in_order() || (set.0 + 1).is_power_of_two()) {
            turns[filled.len()].filled.push(filled);
        }
        let bonus_at = rules.bonus_at();
        let most = rules.most_upper(rules.all_boxes());
        let mut rows = vec![Row::default(); 1 << rules.boxes()];
        let mut count = 0;
        for turn in turns.iter_mut().rev() {
            turn.numbers.start = count;
            for &filled in &turn.filled {
                let most_so_far = rules.most_upper(filled);
                let lowest = bonus_at.saturating_sub(most - most_so_far);
                let in_doubt = bonus_at.min(most_so_far + 1).saturating_sub(lowest);
                rows[filled.0 as usize] = Row { first: count as u32, in_doubt, lowest };
                count += (u64::from(in_doubt) + 1) * joker_states(rules, filled).len() as u64;
            }
            turn.numbers.end = count;
        }
        Self { rows, turns, bonus_at, has_joker_points: rules.joker_points() > 0, spans: Vec::new() }
    }

    /// It has the cards that can follow from `start`, each with every score at which the payoff is in doubt.
    pub fn with_scores(rules: &Rules, start: Scorecard, payoff: &Payoff) -> Self {
        let mut layout = Self::new(rules, start.filled);
        let spans = spans(rules, &layout, start, payoff);
        let count = spans.iter().map(Span::size).sum();
        let first = |card: u64| spans.get(card as usize).map_or(count, |span| span.first);
        for Turn { numbers, .. } in &mut layout.turns {
            *numbers = first(numbers.start)..first(numbers.end);
        }
        Self { spans, ..layout }
    }

    pub fn size(&self) -> u64 {
        self.turns[0].numbers.end
    }

    /// The most cards of any one turn.
    pub fn widest(&self) -> u64 {
        self.turns.iter().map(|turn| turn.numbers.end - turn.numbers.start).max().unwrap_or(0)
    }

    /// Those of the cards that have so many boxes `filled`.
    pub fn numbers(&self, filled: usize) -> Range<usize> {
        let Range { start, end } = self.turns[filled].numbers;
        start as usize..end as usize
    }

    #[inline(always)]
    pub fn number(&self, card: Scorecard) -> usize {
        let number = self.card_number(card);
        self.spans.get(number).map_or(number, |span| span.run(card.score, 1).unwrap_or(span.first as usize))
    }

    /// That of a layout with scores.
    #[inline(always)]
    pub fn span(&self, card: Scorecard) -> &Span {
        &self.spans[self.card_number(card)]
    }

    /// The number that a card has if its score does not matter.
    #[inline(always)]
    pub fn card_number(&self, card: Scorecard) -> usize {
        let Row { first, in_doubt, lowest } = self.rows[card.filled.0 as usize];
        let above = card.upper.wrapping_sub(lowest);
        let by_upper = if above < in_doubt { above + 1 } else { 0 };
        let earns_joker_points = card.earns_joker_points & self.has_joker_points;
        first as usize + usize::from(by_upper) + usize::from(earns_joker_points) * usize::from(in_doubt + 1)
    }

    /// Cuts the cards that have so many boxes `filled` into groups, for threads to share.
    pub fn groups(&self, filled: usize) -> Vec<&[BoxSet]> {
        let sets = &self.turns[filled].filled;
        sets.chunks((GROUP * sets.len()).div_ceil(self.numbers(filled).len().max(1)).max(1)).collect()
    }

    /// A card for each number of a group, in order. If the bonus is not in doubt, it is won, and so is the payoff.
    /// Where the score does not matter, it is 0.
    pub fn cards(&self, rules: &Rules, group: &[BoxSet]) -> Vec<Scorecard> {
        let mut cards = Vec::new();
        for &filled in group {
            let Row { in_doubt, lowest, .. } = self.rows[filled.0 as usize];
            for &earns_joker_points in joker_states(rules, filled) {
                let totals = [self.bonus_at].into_iter().chain(lowest..lowest + in_doubt);
                cards.extend(totals.map(|upper| Scorecard { filled, upper, earns_joker_points, score: 0 }));
            }
        }
        if self.spans.is_empty() {
            return cards;
        }
        let scores = |card| {
            [DECIDED].into_iter().chain(self.span(card).in_doubt.clone()).map(move |score| Scorecard { score, ..card })
        };
        cards.into_iter().flat_map(scores).collect()
    }
}

fn joker_states(rules: &Rules, filled: BoxSet) -> &'static [bool] {
    if rules.has_jokers(filled) && rules.joker_points() > 0 { &[false, true] } else { &[false] }
}
