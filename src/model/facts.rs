//! What is known of one game without playing it.

use sim_engine::{Accepts, Better, Payoff};

use crate::{Aim, Measure, Setting, Value};

/// What the studies and reports need to know of a game's checked rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    /// The built-in game that these rules start from.
    pub base: String,
    /// The settings, as `flag=value`.
    pub rules: String,
    /// Each setting that the game has.
    pub values: Vec<(Setting, Value)>,
    pub players: usize,
    /// How many players its exact figures are for, which is fewer where a larger game is solved as one for two.
    pub solved_players: usize,
    /// What a good result is measured in, unless another aim is named.
    pub measure: Measure,
    pub better_score: Better,
    pub binning: Binning,
    pub asking: Asking,
    /// What a game's length is counted in, if it has one.
    pub turns: Option<String>,
    /// What each face is called, from face 1.
    pub faces: Vec<String>,
    /// What plays unless another is named.
    pub usual_strategy: String,
}

/// How a game's scores are grouped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binning {
    Even,
    /// By their number of digits.
    Digits,
}

/// When a user's strategy is asked for its choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asking {
    /// Once for each position, before any game.
    Beforehand,
    /// As the games go, since there are too many positions to ask them all.
    InPlay,
}

impl Facts {
    /// Whether its exact figures are those of a game for two, though it has more players.
    pub fn is_solved_for_two(&self) -> bool {
        self.solved_players < self.players
    }

    /// That of one of its family's rules. A program's constant may have the same name, and another meaning.
    pub fn value(&self, key: &str) -> Option<Value> {
        self.values
            .iter()
            .find(|(setting, _)| setting.key == key && setting.accepts != Accepts::Code)
            .map(|&(_, value)| value)
    }

    /// What each final score is worth, if the game has a target.
    pub fn target(&self) -> Option<Payoff> {
        Some(Payoff::of_target(self.value("target")?.number()?, self.better_score))
    }

    /// Whether it is played alone, for a good final score.
    pub fn is_for_a_score(&self) -> bool {
        matches!(self.measure, Measure::MeanScore | Measure::TargetRate)
    }

    /// What is played for, unless another aim is named.
    pub fn aim(&self) -> Aim {
        if self.measure == Measure::TargetRate { Aim::Target } else { Aim::Mean }
    }

    pub fn measure_for(&self, aim: Aim) -> Measure {
        if aim == self.aim() { self.measure } else { aim.measure() }
    }

    /// 1 where more of this measure is better, and -1 where less is.
    pub fn direction(&self, measure: Measure) -> f64 {
        match (measure, self.better_score) {
            (Measure::MeanTurns, _) | (Measure::MeanScore, Better::Lower) => -1.0,
            _ => 1.0,
        }
    }
}

/// Built-in strategies and games, by name, that suit a game where the user has named none.
pub struct Suggestions {
    /// The strategies of a comparison.
    pub compared: Vec<String>,
    /// Steps of skill, from random play to perfect. Of the strategies in one step, the best counts.
    pub ladder: Vec<Vec<String>>,
    /// The play against which the worth of skill is measured.
    pub unskilled: String,
    /// What plays in place of perfect play where that is out of reach: against a person, and in many games.
    pub stand_ins: [String; 2],
    /// A well-known game to set beside this one for scale, and one to set beside that.
    pub for_scale: [String; 2],
}

/// A game, explained to a person.
pub struct Wording {
    /// The rules in a few sentences, with nothing on how a choice is entered.
    pub rules: Vec<String>,
    /// What one who plays alone is to do.
    pub aim: String,
    /// How to play at the prompt.
    pub instructions: String,
}
