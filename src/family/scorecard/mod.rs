//! The scorecard games as a [`Family`]: a few throws a turn, and then the dice go into one box.

mod advice;
mod builder;
mod drawing;
mod guide;
mod position;
mod review;
mod solver;
mod state;
mod strategies;
mod words;

use sim_engine::scorecard::{self as engine, GuestStrategy, Policy, Rules, SETTINGS};

use self::strategies::BUILT_IN;
pub use self::strategies::own;
use super::{AnyPolicy, BEST_TURN, EachGame, Family, GameRules, OPTIMAL, OPTIMAL_MEAN, RANDOM, Seats, Simulator};
use super::{numbered_faces, owned};
use crate::model::{
    Asking, Better, Binning, BoxFigures, Compared, Details, Facts, Figure, GameEnd, Sampled, Suggestions,
};
use crate::{Aim, Figures, Measure, Result, Run, Watcher};

/// Games seldom share a turn's plan where that depends on the score.
const SECONDS_A_TURN: f64 = 4e-6;

pub static FAMILY: Family = Family {
    title: "Scorecard games",
    games: "yahtzee and yatzy and games like them",
    settings: SETTINGS,
    lists: &[("boxes", None)],
    game_files: "scorecard games, which need `boxes`, or a `base` such as \"yahtzee\"",
    options: &["distribution", "rival"],
    position: position::KEYS,
    strategies: BUILT_IN,
    strategy_files: "or a .py or .rhai script",
    functions: GuestStrategy::FUNCTIONS,
    base: builder::base,
    program: None,
};

impl GameRules for Rules {
    fn facts(&self) -> Facts {
        Facts {
            base: "scorecard".into(),
            rules: self.to_string(),
            values: FAMILY.values(|key| self.get(key)),
            players: 1,
            solved_players: 1,
            measure: if self.target().is_some() { Measure::TargetRate } else { Measure::MeanScore },
            better_score: Better::Higher,
            binning: Binning::Even,
            asking: Asking::InPlay,
            turns: Some("turns".into()),
            faces: numbered_faces(self.die()),
            usual_strategy: BEST_TURN.into(),
        }
    }

    fn suggestions(&self, _aim: Aim) -> Suggestions {
        Suggestions {
            compared: BUILT_IN
                .iter()
                .filter(|it| it.name != OPTIMAL_MEAN || self.target().is_some())
                .map(|it| it.name.into())
                .collect(),
            ladder: [RANDOM, BEST_TURN, OPTIMAL].map(|name| vec![name.into()]).into(),
            unskilled: RANDOM.into(),
            stand_ins: owned([BEST_TURN; 2]),
            for_scale: owned(["yacht", "yahtzee"]),
        }
    }

    fn doubts(&self) -> Vec<String> {
        self.doubts()
    }
}

impl Simulator for Rules {
    fn simulate(&self, [policy, _]: Seats, run: &Run, mut each: Option<EachGame>) -> Result<Sampled> {
        let mut each = |game, score| each.as_mut().map_or(Ok(()), |each| each(game, GameEnd::with_score(score)));
        let played = engine::simulate_each(policy.get(), run, &mut each)?;
        let boxes = box_figures(self, played.boxes, Figure::estimated);
        let details = Details { boxes, best_game: played.best_game, ..Details::default() };
        Ok(Sampled { games: played.games, unfinished: 0, figures: played.figures, scores: played.scores, details })
    }

    fn seconds_a_game(&self, [policy, _]: Seats, _watcher: &dyn Watcher) -> Result<f64> {
        Ok(if policy.get::<Policy>().for_a_payoff().is_some() { SECONDS_A_TURN * self.boxes() as f64 } else { 0.0 })
    }

    fn compare(&self, policies: &[AnyPolicy], _strategies: usize, aim: Aim, run: &Run) -> Result<Compared> {
        let policies: Vec<Policy> = policies.iter().map(AnyPolicy::get).cloned().collect();
        let played = engine::compare(&policies, aim, run)?;
        let rows = played.rows.into_iter().map(|row| (row.figures, Some(row.scores))).collect();
        Ok(Compared { games: played.games, unfinished: 0, rows, pairings: Vec::new(), gaps: played.gaps })
    }
}

fn box_figures<T>(rules: &Rules, boxes: Vec<Figures<T>>, figure: fn(T) -> Figure) -> Vec<BoxFigures> {
    let of_box = |(place, figures): (usize, Figures<T>)| BoxFigures {
        name: rules.name(place).into(),
        figures: figures.into_iter().map(|(measure, value)| (measure, figure(value))).collect(),
    };
    boxes.into_iter().enumerate().map(of_box).collect()
}
