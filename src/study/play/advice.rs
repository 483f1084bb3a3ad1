//! What each choice at a table is worth, and the computer's choices where it can do better than its strategy.

use std::sync::{Arc, PoisonError};

use super::GameTable;
use super::table::Moment;
use crate::family::{BestPlay, GameState, OPTIMAL, Situation};
use crate::model::{Depth, Due, Rated};
use crate::study::rivals::{Contest, Rival};
use crate::study::shortfall::if_possible;
use crate::{Measure, Result, Watcher};

/// The choices that are due, the best first.
pub struct TableAdvice {
    /// What they are ranked by.
    pub measure: Measure,
    /// Each with its figures.
    pub choices: Vec<Rated>,
    /// What the figures rest on, unless they are plainly exact.
    pub caveat: Option<&'static str>,
}

const TOO_EARLY: &str = "It is too early to work out the chance of winning, so this plays for the best mean score.";
const RIVALS: &str = "The chance of winning takes it that the others play for their best mean score.";
const ESTIMATED: &str = "This is the best play known, and its chances are estimated from games that were played on.";
const TOO_LARGE: &str = "The game is too large to solve, so these figures are estimated from games of random play.";

impl GameTable {
    /// Rates the choices that are due. The game is solved when this is first needed.
    pub fn advice(&self, depth: Depth, watcher: &dyn Watcher) -> Result<TableAdvice> {
        self.advice_at(&self.now, depth, watcher)
    }

    pub(super) fn advice_at(&self, moment: &Moment, depth: Depth, watcher: &dyn Watcher) -> Result<TableAdvice> {
        let situation = moment.game().situation();
        if let Some(best) = self.for_the_win(moment, &*situation, watcher)? {
            let choices = situation.rate(&|| Ok(best.clone()), depth, watcher)?.choices;
            let are_all_done = self.rivals(moment).iter().all(|rival| matches!(rival, Rival::Finished(_)));
            return Ok(TableAdvice { measure: Measure::WinRate, choices, caveat: (!are_all_done).then_some(RIVALS) });
        }
        let choices = self.usual_ratings(&*situation, depth, watcher)?;
        let caveat = match choices.iter().any(Rated::is_estimated) {
            _ if self.is_a_contest() => Some(TOO_EARLY),
            true if self.seating.rules.facts.is_solved_for_two() => Some(ESTIMATED),
            true => Some(TOO_LARGE),
            false => None,
        };
        Ok(TableAdvice { measure: self.seating.measure(), choices, caveat })
    }

    /// Those for the game's own aim, whatever the other boards have.
    pub(super) fn usual_ratings(
        &self,
        situation: &dyn Situation,
        depth: Depth,
        watcher: &dyn Watcher,
    ) -> Result<Vec<Rated>> {
        Ok(situation.rate(&|| self.seating.best(watcher), depth, watcher)?.choices)
    }

    /// Whether the best of several boards wins, with no target to play for in its place.
    fn is_a_contest(&self) -> bool {
        self.has_several_boards() && self.seating.measure() == Measure::MeanScore
    }

    /// The play for the greatest share of the win, once that is quick to work out.
    fn for_the_win(
        &self,
        moment: &Moment,
        situation: &dyn Situation,
        watcher: &dyn Watcher,
    ) -> Result<Option<Arc<dyn BestPlay>>> {
        let Some(own) = situation.solo().filter(|_| self.is_a_contest()) else { return Ok(None) };
        let contest = Contest { own, rivals: &self.rivals(moment), better: self.seating.rules.facts.better_score };
        self.seating.contests.solve(&contest, watcher)
    }

    fn rivals(&self, moment: &Moment) -> Vec<Rival> {
        let others = moment.boards.iter().enumerate().filter(|&(place, _)| place != moment.current);
        let rival = |game: &dyn GameState| match game.due() {
            Due::Over(end) => Rival::Finished(end.score.unwrap_or(0)),
            _ => Rival::Playing(game.situation()),
        };
        others.map(|(_, board)| rival(&*board.state)).collect()
    }

    /// A strategy sees only part of the table. So the computer that plays best takes the advice, where that is exact and
    /// sees more. Its choices are remembered, since a game may be played through again.
    pub(super) fn computers_choice(&self, watcher: &dyn Watcher) -> Result<Option<usize>> {
        let (game, seating) = (self.game(), &self.seating);
        let plays_best = seating.computer.as_ref().is_some_and(|computer| computer.entry.is(OPTIMAL));
        if !plays_best || game.allowed().len() < 2 || self.people[self.mover()] {
            return Ok(None);
        }
        let situation = game.situation();
        if !self.is_a_contest() && !situation.is_in_the_last_round() {
            return Ok(None);
        }

        let boards = self.now.boards.iter().flat_map(|board| board.state.observation()).map(i64::from);
        let key: Vec<i64> =
            boards.chain(self.scores()).chain([self.mover() as i64]).chain(self.boards_ended()).collect();
        let known = || seating.computers_choices.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&choice) = known().get(&key) {
            return Ok(choice);
        }
        let rated = match self.for_the_win(&self.now, &*situation, watcher)? {
            Some(best) => situation.rate(&|| Ok(best.clone()), Depth::Costs, watcher)?.choices,
            None if self.is_a_contest() => Vec::new(),
            None => if_possible(self.usual_ratings(&*situation, Depth::Costs, watcher))?.unwrap_or_default(),
        };
        let choice =
            rated.first().and_then(|best| game.allowed().into_iter().find(|&it| game.choice(it) == best.choice));
        known().insert(key, choice);
        Ok(choice)
    }

    fn boards_ended(&self) -> impl Iterator<Item = i64> {
        self.now.boards.iter().map(|board| matches!(board.state.due(), Due::Over(_)).into())
    }
}
