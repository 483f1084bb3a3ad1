//! The games of roll or hold as a [`Family`]: Dirty Dice, Pig, and house rules from Two-Dice Pig to Farkle.

mod advice;
mod builder;
mod card;
mod guide;
mod hold_map;
mod position;
mod race;
mod ratings;
mod review;
mod solver;
mod state;
mod story;
mod strategies;
mod strategy_map;
mod thresholds;

use sim_engine::jeopardy::{self as engine, Game, GuestStrategy, Matches, Outcome, Policy, Rules, SETTINGS, Seat};

pub use self::strategies::own;
use self::strategies::{BUILT_IN, HOLD_AT, ladder, natural_thresholds};
use super::{AnyPolicy, BEST_TURN, Cards, Census, EachGame, Family, GameRules, Race, Responder, Seats};
use super::{Simulator, Tables, owned};
use crate::model::{Asking, Better, Binning, Compared, Contest, Details, Facts, Figure, Finish, GameEnd, Pairing};
use crate::model::{Sampled, Side, Suggestions};
use crate::{Aim, Measure, Result, Run};

pub static FAMILY: Family = Family {
    title: "Roll-or-hold games",
    games: "dirty-dice and pig and games like them",
    settings: SETTINGS,
    lists: &[("faces", Some("sides")), ("throws", Some("bust_face")), ("strikes", None), ("keep", None)],
    game_files: "games of roll or hold, and this file is a game of another family",
    options: &["opponent", "max_turns", "turn", "size"],
    position: position::KEYS,
    strategies: BUILT_IN,
    strategy_files: "a .py or .rhai script, or a .csv policy",
    functions: GuestStrategy::FUNCTIONS,
    base: builder::base,
    program: None,
};

impl GameRules for Rules {
    fn facts(&self) -> Facts {
        let faces = (1..=u8::MAX).map(|face| self.face_name(face)).take_while(|name| !name.is_empty());
        Facts {
            base: self.game().name().into(),
            rules: self.to_string(),
            values: FAMILY.values(|key| self.get(key)),
            players: self.players(),
            solved_players: self.players().min(2),
            measure: if self.players() == 1 { Measure::MeanTurns } else { Measure::WinRate },
            better_score: Better::Higher,
            binning: Binning::Even,
            asking: Asking::Beforehand,
            turns: Some("turns".into()),
            faces: faces.map(String::from).collect(),
            usual_strategy: usual_strategy(self).into(),
        }
    }

    fn suggestions(&self, _aim: Aim) -> Suggestions {
        let mut compared: Vec<String> = natural_thresholds(self).into_iter().map(|it| HOLD_AT.called(it)).collect();
        if self.game() == Game::House {
            compared.push(BEST_TURN.into());
        }
        Suggestions {
            compared,
            ladder: ladder(self),
            unskilled: BEST_TURN.into(),
            stand_ins: owned([BEST_TURN; 2]),
            for_scale: owned(["pig", "dirty-dice"]),
        }
    }

    fn doubts(&self) -> Vec<String> {
        self.doubts()
    }

    fn tables(&self) -> Option<&dyn Tables> {
        Some(self)
    }

    fn cards(&self) -> Option<&dyn Cards> {
        Some(self)
    }

    fn responder(&self) -> Option<&dyn Responder> {
        Some(self)
    }

    fn census(&self) -> Option<&dyn Census> {
        Some(self)
    }

    fn race(&self) -> Option<&dyn Race> {
        Some(self)
    }
}

fn usual_strategy(rules: &Rules) -> &'static str {
    match rules.game() {
        Game::DirtyDice => "hold-at-21",
        Game::Pig => "hold-at-20",
        Game::House => BEST_TURN,
    }
}

impl Simulator for Rules {
    fn simulate(&self, seats: Seats, run: &Run, each: Option<EachGame>) -> Result<Sampled> {
        let policies = seats.map(AnyPolicy::get);
        let played = match each {
            Some(each) => engine::simulate_each(policies, run, |game, outcome| each(game, game_end(self, outcome))),
            None => engine::simulate(policies, run),
        }?;
        let places = if self.players() > 2 { played.places() } else { Vec::new() };
        let seats = places.into_iter().map(Figure::estimated).collect();
        Ok(Sampled {
            games: played.games,
            unfinished: played.unfinished,
            figures: played.figures(),
            scores: played.scores,
            details: Details { turns: Some(played.turns), seats, ..Details::default() },
        })
    }

    fn pairings(&self, policies: &[AnyPolicy], strategies: usize) -> Result<Vec<Pairing>> {
        let matches = matches(policies, strategies)?;
        Ok(matches.pairings().map(|(it, _)| Pairing { seats: it.seats, mutual: it.mutual }).collect())
    }

    fn compare(&self, policies: &[AnyPolicy], strategies: usize, _aim: Aim, run: &Run) -> Result<Compared> {
        let engine::Comparison { games, unfinished, rows, pairings, gaps } =
            engine::compare(&matches(policies, strategies)?, run)?;
        Ok(Compared { games, unfinished, rows: rows.into_iter().map(|row| (row, None)).collect(), pairings, gaps })
    }
}

/// The first `strategies` play the policy after them, or else each other, or alone in a game for one.
fn matches(policies: &[AnyPolicy], strategies: usize) -> Result<Matches<'_>> {
    let policies: Vec<&Policy> = policies.iter().map(AnyPolicy::get).collect();
    match policies.split_at(strategies) {
        (strategies, [opponent]) => Matches::against(strategies, opponent),
        (strategies, _) if policies[0].rules().players() == 1 => Matches::alone(strategies),
        (strategies, _) => Matches::round_robin(strategies),
    }
}

fn game_end(rules: &Rules, Outcome { winner, first, turns, scores, .. }: Outcome) -> GameEnd {
    let finish = match winner {
        Some(Seat::Player) => Finish::Won,
        Some(Seat::Opponent) => Finish::Lost,
        None => Finish::Unfinished,
    };
    let opponent_score = (rules.players() > 1).then_some(scores[1].into());
    let contest = Contest { finish, first: side(first), turns: Some(turns), opponent_score };
    GameEnd { score: Some(scores[0].into()), contest: Some(contest) }
}

fn side(seat: Seat) -> Side {
    if seat == Seat::Player { Side::Player } else { Side::Opponent }
}
