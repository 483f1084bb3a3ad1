//! A position of a scorecard game, and what each choice there is worth.

use std::fmt;
use std::sync::Arc;

use sim_engine::scorecard::{Choice, Due, Mark, Outlook, Rules, Solution, State};

use super::words;
use crate::family::{BestPlay, Situation, downcast};
use crate::model::{Position, Rated, Rating};
use crate::words::{grouped, printable};
use crate::{Aim, Error, Key, Measure, Result, Watcher, message, typed};

const THROW: Key = Key::Option("throw");

pub struct CardPosition {
    pub rules: Rules,
    pub state: State,
}

impl CardPosition {
    pub fn read(rules: &Rules, position: &Position) -> Result<Self> {
        if position.get("dice").is_some() {
            return Err(Error::setting(message!("in a scorecard game, the faces are given with ", THROW)));
        }
        let card = marks(rules, position).and_then(|marks| rules.card(&marks));
        let card = card.map_err(|error| error.about(Key::Option("filled")))?;
        let state = match (position.get("throw"), position.read("rolls_left", typed::whole)?) {
            (None, None) => State::new(rules, card),
            (None, Some(_)) => return Err(Error::setting(message!(Key::Option("rolls_left"), " needs a ", THROW))),
            (Some(throw), rolls_left) => {
                let most = rules.rolls() - 1;
                let rolls_left = sim_engine::within(Key::Option("rolls_left"), rolls_left.unwrap_or(most), 0..=most)?;
                let state = words::faces(rules, throw).and_then(|it| State::after_throw(rules, card, &it, rolls_left));
                state.map_err(|error| error.about(THROW))?
            }
        };
        Ok(Self { rules: rules.clone(), state })
    }

    fn rated(&self, Outlook { choice, mean_score, cost, .. }: Outlook) -> Rated {
        let rated = Rated::new(words::choice(&self.rules, choice), [(Measure::MeanScore, mean_score)].into(), cost);
        match self.state.marks(&self.rules).find(|mark| Choice::Fill(mark.place) == choice) {
            Some(Mark { points, .. }) => {
                Rated { label: format!("{} for {points}", rated.choice), points: Some(points), ..rated }
            }
            None => rated,
        }
    }
}

impl Situation for CardPosition {
    fn solve(&self, _aim: Aim, watcher: &dyn Watcher) -> Result<Arc<dyn BestPlay>> {
        Ok(Arc::new(Solution::optimal_from(&self.rules, self.state.card(), watcher)?))
    }

    fn rate(&self, best: &dyn Fn() -> Result<Arc<dyn BestPlay>>, _watcher: &dyn Watcher) -> Result<Rating> {
        let best = best()?;
        let solution: &Solution = downcast(&*best);
        let outlooks = solution.advise(self.state)?;
        let mean_score = outlooks.first().map_or(solution.mean_score(self.state.card())?, |best| best.mean_score);
        let choices = outlooks.into_iter().map(|outlook| self.rated(outlook)).collect();
        Ok(Rating { figures: [(Measure::MeanScore, mean_score)].into(), choices, stand_in: None })
    }

    fn dead_end(&self) -> String {
        match self.state.due(&self.rules) {
            Due::Over => format!("The game is over, with a score of {}.", grouped(self.state.card().score())),
            _ => "Give a throw to have each choice rated.".into(),
        }
    }
}

impl fmt::Display for CardPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, state } = self;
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

/// Reads the boxes that are `filled`, such as `sixes=18,chance=22`.
pub fn marks(rules: &Rules, position: &Position) -> Result<Vec<Mark>> {
    let mark = |pair: &str| {
        let wrong = || Error::setting(format!("write each box as NAME=POINTS, not `{}`", printable(pair.trim())));
        let (name, points) = pair.split_once('=').ok_or_else(wrong)?;
        let points = typed::count(points).and_then(|points| points.try_into().ok()).ok_or_else(wrong)?;
        Ok(Mark { place: rules.find(name.trim())?, points })
    };
    let filled = position.get("filled").unwrap_or_default();
    filled.split(',').filter(|pair| !pair.trim().is_empty()).map(mark).collect()
}
