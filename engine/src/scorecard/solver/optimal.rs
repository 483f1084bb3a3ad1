//! The best play: the mean of what each card will still gain.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::expense;
use super::lanes::{LANES, coarse};
use super::layout::Layout;
use super::planner::Planner;
use crate::run::map_range_with;
use crate::scorecard::rules::BoxSet;
use crate::scorecard::{Choice, Due, Rules, Scorecard, State};
use crate::{Backend, Error, Result, Watcher};

/// A game that has been solved for the greatest mean final score.
#[derive(Debug)]
pub struct Solution {
    rules: Rules,
    /// The boxes that are filled on every card that it knows.
    start: BoxSet,
    layout: Layout,
    gains: Vec<f64>,
}

/// One choice, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// The choice.
    pub choice: Choice,
    /// The mean final score, with the best play after it.
    pub mean_score: f64,
    /// What it gives up against the best choice.
    pub cost: f64,
}

impl Solution {
    /// Solves the whole game.
    pub fn optimal(rules: &Rules, watcher: &dyn Watcher) -> Result<Self> {
        Self::optimal_from(rules, rules.blank(), watcher)
    }

    /// Solves only what can follow from this card.
    pub fn optimal_from(rules: &Rules, card: Scorecard, watcher: &dyn Watcher) -> Result<Self> {
        Self::on(Backend::fastest(), rules, card, watcher)
    }

    /// The same on a given back end. No result depends on it.
    pub fn on(backend: Backend, rules: &Rules, card: Scorecard, watcher: &dyn Watcher) -> Result<Self> {
        let layout = Layout::new(rules, card.filled);
        watcher.expect(expense::of_solving(rules, &layout)?);
        let size = layout.size();
        let mut gains = Vec::with_capacity(size as usize);
        gains.resize(layout.numbers(rules.boxes()).end, 0.0);
        let mut solution = Self { rules: rules.clone(), start: card.filled, layout, gains };
        let done = AtomicU64::new(0);
        for filled in (card.turns_taken()..rules.boxes()).rev() {
            let groups = solution.layout.groups(filled);
            let solve = |planner: &mut Planner, group: usize| {
                let cards = (!watcher.should_stop()).then(|| solution.layout.cards(rules, groups[group]))?;
                let mut gains = Vec::with_capacity(cards.len());
                cards.chunks(LANES).for_each(|cards| gains.extend_from_slice(&planner.gains(cards)[..cards.len()]));
                watcher.progress(done.fetch_add(cards.len() as u64, Relaxed), size);
                Some(gains)
            };
            for gains in map_range_with(groups.len(), || Planner::new(rules, Some(&solution), backend), solve) {
                solution.gains.extend(gains.ok_or(Error::Stopped)?);
            }
        }
        Ok(solution)
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The mean final score from this card, before its next throw.
    pub fn mean_score(&self, card: Scorecard) -> Result<f64> {
        self.check(card)?;
        Ok(f64::from(card.score) + self.gain(card))
    }

    /// Each choice after a throw, the best first.
    pub fn advise(&self, state: State) -> Result<Vec<Outlook>> {
        self.check(state.card)?;
        if !matches!(state.due(&self.rules), Due::Keep | Due::Fill) {
            return Ok(Vec::new());
        }
        let mut planner = Planner::new(&self.rules, Some(self), Backend::fastest());
        let ratings = planner.rate(&[state.card]);
        let worth = |choice| ratings.worth(0, state, choice);
        let mut choices = state.choices(&self.rules);
        choices.sort_by(|&a, &b| coarse(worth(b)).total_cmp(&coarse(worth(a))));
        let outlook = |&choice: &Choice| Outlook {
            choice,
            mean_score: f64::from(state.card.score) + worth(choice),
            cost: ratings.cost(0, state, choice, worth(choices[0])),
        };
        Ok(choices.iter().map(outlook).collect())
    }

    /// Each card that plays differently from the others, with the mean of what it will still gain.
    ///
    /// One card stands for all those on which the bonus is won or lost, and has the upper total that wins it.
    pub fn gains(&self) -> impl Iterator<Item = (Scorecard, f64)> {
        let groups = (0..=self.rules.boxes()).flat_map(|filled| self.layout.groups(filled));
        groups.flat_map(|group| self.layout.cards(&self.rules, group)).map(|card| (card, self.gain(card)))
    }

    #[inline(always)]
    pub(super) fn gain(&self, card: Scorecard) -> f64 {
        self.gains[self.layout.number(card)]
    }

    /// It is an error unless this solves the game with these rules from its blank card.
    pub(in crate::scorecard) fn check_whole(&self, rules: &Rules) -> Result<()> {
        if self.rules() != rules || !self.covers(rules.blank()) {
            return Err(Error::setting("the solution is not that of this whole game"));
        }
        Ok(())
    }

    fn covers(&self, card: Scorecard) -> bool {
        card.filled.among(self.start) == self.start && card.filled.without(self.rules.all_boxes()).is_empty()
    }

    fn check(&self, card: Scorecard) -> Result<()> {
        self.covers(card).then_some(()).ok_or_else(|| Error::Position("it cannot follow from the card solved".into()))
    }
}
