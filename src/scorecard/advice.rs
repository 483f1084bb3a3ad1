//! A position of a scorecard game, and what each choice there is worth.

use std::fmt;

use super::{Choice, Due, Mark, Outlook, Rules, Scorecard, Solution, State, words};
use crate::family::{Aim, Question, Rating, Solutions};
use crate::study::{Advise, Rated};
use crate::words::{grouped, printable};
use crate::{Error, Fault, Key, Measure, Result, Watcher, message, typed};

const THROW: Key = Key::Option("throw");

pub struct Standpoint {
    pub rules: Rules,
    pub state: State,
}

impl Standpoint {
    pub fn asked(rules: &Rules, request: &Advise) -> Result<Self, Fault> {
        if request.dice.is_some() {
            return Err(Fault::setting(message!("in a scorecard game, the faces are given with ", THROW)));
        }
        let card = card(rules, request.filled.as_deref().unwrap_or_default());
        let card = card.map_err(|error| Fault::from(error).about(Key::Option("filled")))?;
        let state = match (&request.throw, request.rolls_left) {
            (None, None) => State::new(rules, card),
            (None, Some(_)) => return Err(Fault::setting(message!(Key::Option("rolls_left"), " needs a ", THROW))),
            (Some(throw), rolls_left) => {
                let most = rules.rolls() - 1;
                let rolls_left = sim_engine::within_option("rolls_left", rolls_left.unwrap_or(most), 0..=most)?;
                let state = words::faces(rules, throw).and_then(|it| State::after_throw(rules, card, &it, rolls_left));
                state.map_err(|error| Fault::from(error).about(THROW))?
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

impl Question for Standpoint {
    fn rate(&self, aim: Aim, solutions: Option<&Solutions>, watcher: &dyn Watcher) -> Result<Rating, Fault> {
        let card = self.state.card();
        let solution = match solutions {
            Some(solutions) => solutions.perfect(&self.rules, aim, watcher)?,
            None => Solution::optimal_from(&self.rules, card, watcher)?.into(),
        };
        let outlooks = solution.advise(self.state)?;
        let mean_score = outlooks.first().map_or(solution.mean_score(card)?, |best| best.mean_score);
        let choices = outlooks.into_iter().map(|outlook| self.rated(outlook)).collect();
        Ok(Rating { figures: [(Measure::MeanScore, mean_score)].into(), choices })
    }

    fn dead_end(&self) -> String {
        match self.state.due(&self.rules) {
            Due::Over => format!("The game is over, with a score of {}.", grouped(self.state.card().score())),
            _ => "Give a throw to have each choice rated.".into(),
        }
    }
}

impl fmt::Display for Standpoint {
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

/// Reads `sixes=18,chance=22`.
fn card(rules: &Rules, filled: &str) -> Result<Scorecard> {
    let mark = |pair: &str| {
        let wrong = || Error::Setting(format!("write each box as NAME=POINTS, not `{}`", printable(pair.trim())));
        let (name, points) = pair.split_once('=').ok_or_else(wrong)?;
        let points = typed::count(points).and_then(|points| points.try_into().ok()).ok_or_else(wrong)?;
        Ok(Mark { place: rules.find(name.trim())?, points })
    };
    rules.card(&filled.split(',').filter(|pair| !pair.trim().is_empty()).map(mark).collect::<Result<Vec<_>>>()?)
}
