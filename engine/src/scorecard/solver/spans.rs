//! The scores at which a payoff is still in doubt, which are one more dimension of a position.

use std::ops::Range;

use super::layout::Layout;
use crate::Payoff;
use crate::scorecard::{Rules, Scorecard};

/// A score past all doubt, to which no game can add enough to overflow.
pub const DECIDED: u32 = u32::MAX / 2;

/// The positions of one card: first one for all scores that are decided, and then one for each of the others.
#[derive(Clone, Debug, Default)]
pub struct Span {
    pub first: u64,
    pub in_doubt: Range<u32>,
    /// The most that the card can still gain.
    pub most_gain: u32,
}

impl Span {
    /// The first of the numbers of so many scores from `score` up, if they are all in doubt.
    #[inline(always)]
    pub fn run(&self, score: u32, scores: u32) -> Option<usize> {
        let Range { start, end } = self.in_doubt;
        (score >= start && score + scores <= end).then(|| self.first as usize + 1 + (score - start) as usize)
    }

    pub fn size(&self) -> u64 {
        1 + self.in_doubt.len() as u64
    }
}

/// One for each card of the layout, with the scores that can follow from `start`.
pub fn spans(rules: &Rules, layout: &Layout, start: Scorecard, payoff: &Payoff) -> Vec<Span> {
    let mut spans = vec![Span::default(); layout.size() as usize];
    let turns = start.turns_taken()..rules.boxes();
    let cards = |filled| layout.groups(filled).into_iter().flat_map(|group| layout.cards(rules, group));

    for card in turns.clone().rev().flat_map(cards) {
        let gains = next_cards(rules, card).map(|next| next.score + spans[layout.card_number(next)].most_gain);
        spans[layout.card_number(card)].most_gain = gains.max().unwrap_or(0);
    }

    let [least, sure] = payoff.ends().map(|score| score.clamp(0, DECIDED.into()) as u32);
    spans[layout.card_number(start)].in_doubt = start.score..start.score + 1;
    for card in turns.flat_map(cards) {
        let span = &mut spans[layout.card_number(card)];
        let reached = span.in_doubt.start.max(least.saturating_sub(span.most_gain))..span.in_doubt.end.min(sure);
        span.in_doubt = if reached.is_empty() { 0..0 } else { reached.clone() };
        for next in next_cards(rules, card).filter(|&next| !reached.is_empty() && !rules.open(next).is_empty()) {
            widen(&mut spans[layout.card_number(next)].in_doubt, reached.start + next.score..reached.end + next.score);
        }
    }
    spans[layout.numbers(rules.boxes())].iter_mut().for_each(|span| span.in_doubt = 0..0);

    let mut count = 0;
    for span in &mut spans {
        span.first = count;
        count += span.size();
    }
    spans
}

fn widen(range: &mut Range<u32>, more: Range<u32>) {
    *range = if Range::is_empty(range) { more } else { range.start.min(more.start)..range.end.max(more.end) };
}

/// Every card that one turn can make of this one. Only dice that are all alike can be a joker.
fn next_cards(rules: &Rules, card: Scorecard) -> impl Iterator<Item = Scorecard> {
    let marks = rules.marks();
    let usual = rules.usually_allowed(card).flat_map(|place| &marks.all[marks.of_box[place].clone()]);
    let jokers = rules.lattice().alike.iter().filter(move |_| rules.has_jokers(card.filled));
    let jokers =
        jokers.flat_map(move |&throw| rules.allowed(card, throw).map(move |it| rules.with_throw(card, throw, it)));
    usual.map(move |&mark| rules.with_mark(card, mark)).chain(jokers)
}
