//! The tile games as a [`Family`]: one player removes tiles, and the low score wins.

mod advice;
mod builder;
mod card;
mod guide;
mod review;
mod solver;
mod state;
mod strategies;
mod words;

use sim_engine::tiles::{self as engine, GuestStrategy, Rules, SETTINGS, Scoring};

pub use self::strategies::own;
use self::strategies::{BUILT_IN, GREEDY};
use super::{
    AnyPolicy, Cards, EachGame, Family, Form, GameRules, OPTIMAL, OPTIMAL_MEAN, PositionKey, RANDOM, Seats, Simulator,
};
use super::{Tables, numbered_faces, owned};
use crate::model::{Asking, Better, Binning, Compared, Details, Facts, GameEnd, Sampled, Suggestions};
use crate::{Aim, Measure, Result, Run};

pub static FAMILY: Family = Family {
    title: "Tile games",
    games: "elimination and shut-the-box and games like them",
    settings: SETTINGS,
    lists: &[],
    game_files: "tile games, which need base = \"elimination\" or \"shut-the-box\"",
    options: &["rank_by", "rival"],
    position: &[
        PositionKey {
            key: "dice",
            form: Form::One("A,B|N"),
            help: "In a tile game the faces thrown, without which the position before the throw is rated; in other \
                   games, how many dice the next throw has",
        },
        PositionKey {
            key: "open", form: Form::One("A,B,…"), help: "The tiles or the boxes still open [default: all]"
        },
    ],
    strategies: BUILT_IN,
    strategy_files: "a .py or .rhai script, or a .csv policy",
    functions: GuestStrategy::FUNCTIONS,
    base: builder::base,
    program: None,
};

impl GameRules for Rules {
    fn facts(&self) -> Facts {
        Facts {
            base: self.game().name().into(),
            rules: self.to_string(),
            values: FAMILY.values(|key| self.get(key)),
            players: 1,
            solved_players: 1,
            measure: if self.target().is_some() { Measure::TargetRate } else { Measure::MeanScore },
            better_score: Better::Lower,
            binning: if self.scoring() == Scoring::Digits { Binning::Digits } else { Binning::Even },
            asking: Asking::Beforehand,
            turns: Some("throws".into()),
            faces: numbered_faces(self.die()),
            usual_strategy: GREEDY.into(),
        }
    }

    fn suggestions(&self, aim: Aim) -> Suggestions {
        let tries_to_win =
            |name: &&str| !name.starts_with("worst") && (*name != OPTIMAL_MEAN || self.target().is_some());
        Suggestions {
            compared: BUILT_IN.iter().map(|it| it.name).filter(tries_to_win).map(String::from).collect(),
            ladder: [RANDOM, GREEDY, OPTIMAL].map(|name| vec![name.into()]).into(),
            unskilled: if aim == Aim::Clear { "worst-clear" } else { "worst" }.into(),
            stand_ins: owned([GREEDY; 2]),
            for_scale: owned(["shut-the-box", "elimination"]),
        }
    }

    fn tables(&self) -> Option<&dyn Tables> {
        Some(self)
    }

    fn cards(&self) -> Option<&dyn Cards> {
        Some(self)
    }
}

impl Simulator for Rules {
    fn simulate(&self, [policy, _]: Seats, run: &Run, each: Option<EachGame>) -> Result<Sampled> {
        let played = match each {
            Some(each) => {
                engine::simulate_each(policy.get(), run, |game, score| each(game, GameEnd::with_score(score)))
            }
            None => engine::simulate(policy.get(), run),
        }?;
        let details = Details { best_game: played.best_game, ..Details::default() };
        Ok(Sampled { games: played.games, unfinished: 0, figures: played.figures(), scores: played.scores, details })
    }

    fn compare(&self, policies: &[AnyPolicy], _strategies: usize, aim: Aim, run: &Run) -> Result<Compared> {
        let played = engine::compare(&policies.iter().map(AnyPolicy::get).collect::<Vec<_>>(), aim, run)?;
        let rows = played.rows.into_iter().map(|row| (row.figures(), Some(row.scores))).collect();
        Ok(Compared { games: played.games, unfinished: 0, rows, pairings: Vec::new(), gaps: played.gaps })
    }
}
