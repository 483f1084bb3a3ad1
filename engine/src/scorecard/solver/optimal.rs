//! The best play: for the greatest mean final score, or first for a payoff and then for that.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::planner::Planner;
use super::spans::DECIDED;
use super::table::Table;
use crate::scorecard::rules::BoxSet;
use crate::scorecard::{Choice, Due, Faces, Rules, Scorecard, State};
use crate::{Backend, Error, Figures, Measure, Payoff, Quiet, Result, Watcher};

/// A game that has been solved.
#[derive(Debug)]
pub struct Solution {
    rules: Rules,
    /// The boxes that are filled on every card that it knows.
    start: BoxSet,
    gains: Table,
    /// There are none if it plays for the mean.
    chances: Option<Table>,
}

/// One choice, and where it leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// The choice.
    pub choice: Choice,
    /// The mean final score, with the best play for that after it.
    pub mean_score: f64,
    /// What it leads to in [`Solution::measure`].
    pub value: f64,
    /// What it gives up in that measure, against the best choice.
    pub cost: f64,
}

/// One throw that can follow the keeping of some dice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Follows {
    /// All the dice, with those that were kept.
    pub dice: Faces,
    /// Its chance.
    pub chance: f64,
    /// What its best choice leads to in [`Solution::measure`].
    pub value: f64,
}

impl Solution {
    /// Solves the whole game for the greatest mean final score.
    pub fn optimal(rules: &Rules, watcher: &dyn Watcher) -> Result<Self> {
        Self::optimal_from(rules, rules.blank(), watcher)
    }

    /// Solves only what can follow from this card.
    pub fn optimal_from(rules: &Rules, card: Scorecard, watcher: &dyn Watcher) -> Result<Self> {
        Self::on(Backend::fastest(), rules, card, watcher)
    }

    /// The same on a given back end. No result depends on it.
    pub fn on(backend: Backend, rules: &Rules, card: Scorecard, watcher: &dyn Watcher) -> Result<Self> {
        let gains = Table::new(rules, card, None, backend, watcher)?;
        Ok(Self { rules: rules.clone(), start: card.filled, gains, chances: None })
    }

    /// Solves what can follow from this card for the best mean payoff. Where choices tie, the better mean score decides.
    pub fn playing_for(rules: &Rules, card: Scorecard, payoff: Payoff, watcher: &dyn Watcher) -> Result<Self> {
        let chances = Some(Table::new(rules, card, Some(payoff), Backend::fastest(), watcher)?);
        Ok(Self { chances, ..Self::optimal_from(rules, card, &Quiet(watcher))? })
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What it plays for.
    pub fn measure(&self) -> Measure {
        self.table().payoff.as_ref().map_or(Measure::MeanScore, Payoff::measure)
    }

    /// The greatest mean final score from this card, before its next throw.
    pub fn mean_score(&self, card: Scorecard) -> Result<f64> {
        self.check(card)?;
        Ok(f64::from(card.score) + self.gains.value(card))
    }

    /// That, and the best mean of any payoff.
    pub fn figures(&self, card: Scorecard) -> Result<Figures<f64>> {
        let mut figures = Figures::from([(Measure::MeanScore, self.mean_score(card)?)]);
        figures.extend(self.chances.iter().map(|chances| (self.measure(), chances.value(card).min(1.0))));
        Ok(figures)
    }

    /// Each choice after a throw, the best first.
    pub fn advise(&self, state: State) -> Result<Vec<Outlook>> {
        self.check(state.card)?;
        if !matches!(state.due(&self.rules), Due::Keep | Due::Fill) {
            return Ok(Vec::new());
        }
        let mut planner = self.planner(Backend::fastest());
        let ratings = planner.rate(&[state.card]);
        let mut choices = state.choices(&self.rules);
        choices.sort_by_key(|&choice| Reverse(ratings.rank(0, state, choice)));
        let best = ratings.worth(0, state, choices[0]);
        let outlook = |&choice: &Choice| Outlook {
            choice,
            mean_score: f64::from(state.card.score) + ratings.of_means().worth(0, state, choice),
            value: self.measured(state.card, ratings.worth(0, state, choice)),
            cost: ratings.cost(0, state, choice, best),
        };
        Ok(choices.iter().map(outlook).collect())
    }

    /// Each throw that can follow, if some dice are `kept` from this one.
    pub fn follows(&self, state: State, kept: Faces) -> Result<Vec<Follows>> {
        self.check(state.card)?;
        let mut planner = self.planner(Backend::fastest());
        let ratings = planner.rate(&[state.card]);
        let outcomes = self.rules.lattice().outcomes(kept);
        let mut ways = BTreeMap::new();
        outcomes.iter().for_each(|&dice| ways.entry(self.rules.faces(dice)).or_insert((dice, 0.0)).1 += 1.0);
        let follows = |(dice, ways): (Faces, f64)| {
            let (_, worth) = ratings.best(0, State { dice, rolls_left: state.rolls_left.saturating_sub(1), ..state });
            Follows { dice, chance: ways / outcomes.len() as f64, value: self.measured(state.card, worth) }
        };
        Ok(ways.into_values().map(follows).collect())
    }

    /// Each card that plays differently from the others, with the mean of what it will still gain.
    ///
    /// One card stands for all those on which the bonus is won or lost, and has the upper total that wins it.
    pub fn gains(&self) -> impl Iterator<Item = (Scorecard, f64)> {
        self.values(&self.gains)
    }

    /// The same for each card and score at which any payoff is in doubt, with the mean of that.
    pub fn chances(&self) -> impl Iterator<Item = (Scorecard, f64)> {
        self.chances.iter().flat_map(|chances| self.values(chances)).filter(|(card, _)| card.score != DECIDED)
    }

    fn values(&self, table: &Table) -> impl Iterator<Item = (Scorecard, f64)> {
        let groups = (0..=self.rules.boxes()).flat_map(|filled| table.layout.groups(filled));
        groups.flat_map(|group| table.layout.cards(&self.rules, group)).map(|card| (card, table.value(card)))
    }

    /// That of what it plays for.
    pub(in crate::scorecard) fn table(&self) -> &Table {
        self.chances.as_ref().unwrap_or(&self.gains)
    }

    pub(in crate::scorecard) fn planner(&self, backend: Backend) -> Planner<'_> {
        let means = Planner::new(&self.rules, Some(&self.gains), backend);
        match &self.chances {
            Some(chances) => Planner::new(&self.rules, Some(chances), backend).with_means(means),
            None => means,
        }
    }

    /// A worth within the turn of this card, in its measure.
    fn measured(&self, card: Scorecard, worth: f64) -> f64 {
        if self.chances.is_some() { worth.min(1.0) } else { f64::from(card.score) + worth }
    }

    /// It is an error unless this solves the game with these rules from its blank card.
    pub(in crate::scorecard) fn check_whole(&self, rules: &Rules) -> Result<()> {
        if self.rules() != rules || self.check(rules.blank()).is_err() {
            return Err(Error::setting("the solution is not that of this whole game"));
        }
        Ok(())
    }

    fn check(&self, card: Scorecard) -> Result<()> {
        if card.filled.among(self.start) != self.start || !card.filled.without(self.rules.all_boxes()).is_empty() {
            return Err(Error::Position("it cannot follow from the card solved".into()));
        } else if !self.table().has_score(card) {
            return Err(Error::Position(format!("no game comes to this card with a score of {}", card.score)));
        }
        Ok(())
    }
}
