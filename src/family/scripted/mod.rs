//! Games that are written as programs, as a [`Family`].

mod advice;
mod builder;
mod card;
mod review;
mod solver;
mod state;
mod story;
mod strategies;

use sim_engine::scripted::{self as engine, ANSWER, Constant, Ending, Outcome, Policy, Rules};

use self::strategies::{BUILT_IN, LOOKAHEAD};
use super::{AnyPolicy, Cards, Census, EachGame, Fallbacks, Family, Form, GameRules, OPTIMAL, PositionKey, RANDOM};
use super::{Responder, Seats, Simulator, owned};
use crate::model::{Asking, Better, Binning, Compared, Contest, Details, Facts, Figure, Finish, GameEnd, Pairing};
use crate::model::{Sampled, Side, Suggestions};
use crate::words::printable;
use crate::{Aim, Error, Measure, Result, Run, Setting, Value, Watcher};

/// About how many steps of a compiled game take a second.
const STEPS_A_SECOND: f64 = 2e8;
/// In the `rules` of a result, a longer value is shown by its hash.
const LONGEST_VALUE: usize = 24;

pub static FAMILY: Family = Family {
    title: "Scripted games",
    games: "hog and zombie-dice and other scripted games",
    settings: &[],
    lists: &[],
    game_files: "scripted games",
    options: &["opponent", "max_turns", "size"],
    position: &[PositionKey {
        key: "at",
        form: Form::One("NAME=VALUE,…"),
        help: "The position, by the game's own variables and, where needed, its question, player and options",
    }],
    strategies: BUILT_IN,
    strategy_files: "or a .py or .rhai script with a function for each question",
    functions: [&ANSWER; 2],
    base: |_, _| None,
    program: Some(builder::program),
};

/// A game's rules, with what messages call its text.
#[derive(Clone, PartialEq)]
struct Scripted {
    rules: Rules,
    name: String,
}

impl Scripted {
    /// A strategy is a script too, so a fault on a line of the game says whose line that is.
    fn blame(&self, error: Error) -> Error {
        if matches!(error, Error::Text { line: Some(_), .. }) { error.about(self.name.as_str()) } else { error }
    }

    fn measure(&self) -> Measure {
        if self.rules.players() == 1 { Measure::MeanScore } else { Measure::WinRate }
    }

    fn game_end(&self, Outcome { seat, ending, .. }: Outcome) -> GameEnd {
        let scores = ending.scores();
        let contest = (self.rules.players() > 1).then(|| Contest {
            finish: self.finish(ending, seat),
            first: if seat == 0 { Side::Player } else { Side::Opponent },
            turns: None,
            opponent_score: scores.and_then(|scores| scores.best_other(&self.rules, seat)),
        });
        GameEnd { score: scores.map(|scores| scores.of(seat)), contest }
    }

    fn finish(&self, ending: Ending, seat: usize) -> Finish {
        match &ending.winners(&self.rules)[..] {
            winners if !winners.contains(&seat) => Finish::Lost,
            [_] => Finish::Won,
            _ => Finish::Tied,
        }
    }
}

impl GameRules for Scripted {
    fn facts(&self) -> Facts {
        let constants = self.rules.constants();
        let value = |Constant { name, text }: &Constant| {
            let setting = Setting::constant(name);
            let plain = text.parse().map(Value::Number).or(text.parse().map(Value::Switch));
            Some((setting, plain.or_else(|_| setting.parse(text)).ok()?))
        };
        Facts {
            base: self.rules.hash().into(),
            rules: constants.iter().map(pair).collect::<Vec<_>>().join(" "),
            values: constants.iter().filter_map(value).collect(),
            players: self.rules.players(),
            solved_players: self.rules.players(),
            measure: self.measure(),
            better_score: if self.rules.low_wins() { Better::Lower } else { Better::Higher },
            binning: Binning::Even,
            asking: Asking::Beforehand,
            turns: None,
            faces: Vec::new(),
            usual_strategy: OPTIMAL.into(),
        }
    }

    fn suggestions(&self, _aim: Aim) -> Suggestions {
        let steps = [RANDOM.into(), LOOKAHEAD.called(10), OPTIMAL.into()];
        let for_scale = if self.rules.players() == 1 { ["elimination", "shut-the-box"] } else { ["pig", "dirty-dice"] };
        Suggestions {
            compared: steps.to_vec(),
            ladder: steps.map(|name| vec![name]).into(),
            unskilled: RANDOM.into(),
            stand_ins: [200, 10].map(|playouts| LOOKAHEAD.called(playouts)),
            for_scale: owned(for_scale),
        }
    }

    fn cards(&self) -> Option<&dyn Cards> {
        Some(self)
    }

    fn responder(&self) -> Option<&dyn Responder> {
        (self.rules.players() > 1).then_some(self)
    }

    fn fallbacks(&self) -> Option<&dyn Fallbacks> {
        Some(self)
    }

    fn census(&self) -> Option<&dyn Census> {
        Some(self)
    }
}

/// `GOAL=100`, as one word.
fn pair(Constant { name, text }: &Constant) -> String {
    let value = printable(&text.replace(", ", ",").replace(": ", ":"));
    if value.len() <= LONGEST_VALUE && !value.contains(' ') {
        format!("{name}={value}")
    } else {
        format!("{name}=#{}", &sim_engine::fingerprint(text.as_bytes())[..8])
    }
}

impl Simulator for Scripted {
    fn simulate(&self, seats: Seats, run: &Run, each: Option<EachGame>) -> Result<Sampled> {
        let policies = seats.map(AnyPolicy::get);
        let played = match each {
            Some(each) => {
                engine::simulate(policies, run, Some(&mut |game, outcome| each(game, self.game_end(outcome))))
            }
            None => engine::simulate(policies, run, None),
        };
        let played = played.map_err(|error| self.blame(error))?;
        let seats = played.seats.into_iter().filter(|_| self.rules.players() > 2).map(Figure::estimated).collect();
        Ok(Sampled {
            games: played.games,
            unfinished: played.unfinished,
            figures: played.figures,
            scores: played.scores,
            details: Details { seats, best_game: played.best_game, ..Details::default() },
        })
    }

    fn seconds_a_game(&self, seats: Seats, watcher: &dyn Watcher) -> Result<f64> {
        let steps = engine::steps_a_game(seats.map(AnyPolicy::get), watcher).map_err(|error| self.blame(error))?;
        Ok(steps as f64 / STEPS_A_SECOND)
    }

    fn pairings(&self, policies: &[AnyPolicy], strategies: usize) -> Result<Vec<Pairing>> {
        let alone = |seats| Pairing { seats, mutual: false };
        Ok(match self.rules.players() {
            1 => (0..strategies).map(|place| alone([place; 2])).collect(),
            _ if policies.len() > strategies => (0..strategies).map(|place| alone([place, strategies])).collect(),
            players => {
                let mutual = players == 2;
                let all = (0..strategies).flat_map(|a| (0..strategies).map(move |b| [a, b]));
                all.filter(|[a, b]| a < b || a > b && !mutual).map(|seats| Pairing { seats, mutual }).collect()
            }
        })
    }

    fn compare(&self, policies: &[AnyPolicy], strategies: usize, _aim: Aim, run: &Run) -> Result<Compared> {
        let matches: Vec<_> =
            self.pairings(policies, strategies)?.into_iter().map(|it| (it.seats, it.mutual)).collect();
        let policies: Vec<&Policy> = policies.iter().map(AnyPolicy::get).collect();
        let played = engine::compare(&policies, strategies, &matches, run).map_err(|error| self.blame(error))?;
        let mut scores = played.scores.into_iter();
        Ok(Compared {
            games: played.games,
            unfinished: played.unfinished,
            rows: played.rows.into_iter().map(|figures| (figures, scores.next())).collect(),
            pairings: if self.rules.players() == 1 { Vec::new() } else { played.matches },
            gaps: played.gaps,
        })
    }
}
