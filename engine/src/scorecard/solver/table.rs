//! What each position is worth under the best play, worked out from the last turn back.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::expense;
use super::lanes::{LANES, Lanes};
use super::layout::Layout;
use super::planner::Planner;
use super::spans::DECIDED;
use crate::run::map_range_with;
use crate::scorecard::{Rules, Scorecard};
use crate::{Backend, Error, Payoff, Result, Watcher};

#[derive(Debug)]
pub struct Table {
    pub layout: Layout,
    /// With one, each value is its mean. Otherwise it is the mean of what is still to be gained.
    pub payoff: Option<Payoff>,
    values: Vec<f64>,
}

impl Table {
    /// Solves what can follow from the card `start`.
    pub fn new(
        rules: &Rules,
        start: Scorecard,
        payoff: Option<Payoff>,
        backend: Backend,
        watcher: &dyn Watcher,
    ) -> Result<Self> {
        let layout = expense::layout(rules, start, payoff.as_ref())?;
        watcher.expect(expense::of_solving(rules, &layout)?);
        let size = layout.size();
        let mut values = Vec::with_capacity(size as usize);
        values.resize(layout.numbers(rules.boxes()).end, 0.0);
        let mut table = Self { layout, payoff, values };

        let done = AtomicU64::new(0);
        for filled in (start.turns_taken()..rules.boxes()).rev() {
            let groups = table.layout.groups(filled);
            let solve = |planner: &mut Planner, group: usize| {
                let cards = (!watcher.should_stop()).then(|| table.layout.cards(rules, groups[group]))?;
                let values = values_of(&cards, planner);
                watcher.progress(done.fetch_add(cards.len() as u64, Relaxed), size);
                Some(values)
            };
            for values in map_range_with(groups.len(), || Planner::new(rules, Some(&table), backend), solve) {
                table.values.extend(values.ok_or(Error::Stopped)?);
            }
        }
        Ok(table)
    }

    /// Its value for a card between turns.
    #[inline(always)]
    pub fn value(&self, card: Scorecard) -> f64 {
        match &self.payoff {
            None => self.values[self.layout.card_number(card)],
            Some(payoff) => match self.layout.span(card).run(card.score, 1) {
                Some(number) => self.values[number],
                None => payoff.at(card.score.into()),
            },
        }
    }

    /// The same in a table with a payoff, for this card and for those with each of the next scores.
    #[inline(always)]
    pub fn values_from(&self, card: Scorecard) -> Lanes {
        let mut values = Lanes::default();
        match self.layout.span(card).run(card.score, LANES as u32) {
            Some(first) => values.0.copy_from_slice(&self.values[first..first + LANES]),
            None => values
                .0
                .iter_mut()
                .zip(card.score..)
                .for_each(|(it, score)| *it = self.value(Scorecard { score, ..card })),
        }
        values
    }

    /// Whether it knows this card's score, or has no need to.
    pub fn has_score(&self, card: Scorecard) -> bool {
        self.payoff.as_ref().is_none_or(|payoff| {
            let span = self.layout.span(card);
            span.in_doubt.contains(&card.score)
                || payoff.at(card.score.into()) == payoff.at((card.score + span.most_gain).into())
        })
    }
}

/// One card's scores share the lanes, where there are scores.
fn values_of(cards: &[Scorecard], planner: &mut Planner) -> Vec<f64> {
    let mut values = Vec::with_capacity(cards.len());
    for cards in cards.chunk_by(|a, b| a.score != DECIDED && b.score != DECIDED) {
        match cards[0].score {
            DECIDED => values.push(1.0),
            _ => cards.chunks(LANES).for_each(|cards| values.extend_from_slice(&planner.worths(cards)[..cards.len()])),
        }
    }
    values
}
