//! A position of a scorecard game, and what each choice there is worth.

use std::fmt;
use std::sync::Arc;

use sim_engine::Payoff;
use sim_engine::scorecard::{self as engine, Choice, Due, Outlook, Rules, Solution, State};

use super::position::SCORE;
use super::words;
use crate::family::{Assumption, BestPlay, Situation, Solo, downcast};
use crate::model::{Depth, Follows, Rated, Rating};
use crate::words::grouped;
use crate::{Aim, Distribution, Error, Measure, Result, Watcher, message};

pub struct CardPosition {
    pub rules: Rules,
    pub state: State,
    /// Otherwise the card has the least score that fits what is known of it.
    pub knows_its_score: bool,
}

impl CardPosition {
    pub fn new(rules: &Rules, state: State) -> Self {
        Self { rules: rules.clone(), state, knows_its_score: true }
    }

    fn rated(&self, solution: &Solution, outlook: Outlook, depth: Depth) -> Result<Rated> {
        let Outlook { choice, mean_score, value, cost } = outlook;
        let figures = [(Measure::MeanScore, mean_score), (solution.measure(), value)].into();
        let mut rated = Rated::new(words::choice(&self.rules, choice), figures, cost);
        rated.points =
            self.state.marks(&self.rules).find(|mark| Choice::Fill(mark.place) == choice).map(|mark| mark.points);
        if let Some(points) = rated.points {
            rated.label = format!("{} for {points}", rated.choice);
        }
        if depth == Depth::Why {
            rated.follows = self.follows(solution, choice, value)?;
        }
        Ok(rated)
    }

    fn follows(&self, solution: &Solution, choice: Choice, value: f64) -> Result<Vec<Follows>> {
        let Choice::Keep(kept) = choice else {
            let mut next = self.state;
            next.choose(&self.rules, choice)?;
            let open = counted_boxes(self.rules.open_names(next.card()).len());
            return Ok(Follows::certain(
                format!("a score of {}, with {open} open", grouped(next.card().score())),
                value,
            ));
        };
        let in_words = |engine::Follows { dice, chance, value }| Follows {
            outcome: words::dice(&self.rules, dice),
            chance,
            value,
        };
        Ok(solution.follows(self.state, kept)?.into_iter().map(in_words).collect())
    }

    fn check_score(&self) -> Result<()> {
        self.knows_its_score
            .then_some(())
            .ok_or_else(|| Error::setting(message!("that chance depends on your points so far: set ", SCORE)))
    }
}

fn counted_boxes(count: usize) -> String {
    match count {
        0 => "no box".into(),
        1 => "1 box".into(),
        _ => format!("{count} boxes"),
    }
}

impl Situation for CardPosition {
    fn solve(&self, aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        match self.rules.target().filter(|_| aim == Aim::Target) {
            Some(target) => self.solve_for(target, watcher),
            None => Ok(Arc::new(Solution::optimal_from(&self.rules, self.state.card(), watcher)?)),
        }
    }

    fn rate(
        &self,
        best: &dyn Fn() -> Result<Arc<dyn BestPlay>>,
        depth: Depth,
        _watcher: &dyn Watcher,
    ) -> Result<Rating> {
        let best = best()?;
        let solution: &Solution = downcast(&*best);
        if solution.measure() != Measure::MeanScore {
            self.check_score()?;
        }
        let outlooks = solution.advise(self.state)?;
        let figures = match outlooks.first() {
            Some(best) => [(Measure::MeanScore, best.mean_score), (solution.measure(), best.value)].into(),
            None => solution.figures(self.state.card())?,
        };
        let choices =
            outlooks.into_iter().map(|outlook| self.rated(solution, outlook, depth)).collect::<Result<_>>()?;
        Ok(Rating { figures, choices, stand_in: None })
    }

    fn dead_end(&self) -> String {
        match self.state.due(&self.rules) {
            Due::Over => format!("The game is over, with a score of {}.", grouped(self.state.card().score())),
            _ => "Give a throw to have each choice rated.".into(),
        }
    }

    fn assumptions(&self) -> Vec<Assumption> {
        let assumed = format!("a score so far of {}", self.state.card().score());
        Vec::from_iter((!self.knows_its_score).then(|| Assumption {
            missing: message!(SCORE),
            assumed,
            others: Vec::new(),
        }))
    }

    fn solo(&self) -> Option<&dyn Solo> {
        Some(self)
    }
}

impl Solo for CardPosition {
    fn key(&self) -> String {
        format!("{:?}", self.state.card())
    }

    fn final_scores(&self, watcher: &dyn Watcher) -> Result<Distribution<f64>> {
        engine::final_scores(&self.rules, self.state.card(), watcher)
    }

    fn cost_of_final_scores(&self) -> Option<u64> {
        engine::final_scores_expense(&self.rules, self.state.card()).ok().map(|expense| expense.nanoseconds)
    }

    fn solve_for(&self, payoff: Payoff, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        self.check_score()?;
        Ok(Arc::new(Solution::playing_for(&self.rules, self.state.card(), payoff, watcher)?))
    }

    fn can_solve_within(&self, payoff: &Payoff, nanoseconds: u64) -> bool {
        engine::payoff_expense(&self.rules, self.state.card(), payoff, nanoseconds)
            .is_ok_and(|it| it.nanoseconds <= nanoseconds)
    }
}

impl fmt::Display for CardPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, state, .. } = self;
        write!(f, "With {}", words::card(rules, state.card()))?;
        match state.due(rules) {
            Due::Over => Ok(()),
            Due::Throw => write!(f, ", before the throw"),
            _ => write!(
                f,
                ", {} thrown and {}",
                words::dice(rules, state.dice()),
                words::throws_left(state.rolls_left())
            ),
        }
    }
}
