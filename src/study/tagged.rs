//! The parts of results that hand a caller a family's own types. The studies and reports never look inside them.

use std::fmt;

use serde::{Serialize, Serializer};
use sim_engine::Logged;

use super::Figure;
use crate::jeopardy::{self, Moment, Outcome, Seat};
use crate::tiles::{self, Decision, Throw, Tiles};
use crate::{Distribution, Figures, scorecard};

/// What a [`Summary`](super::Summary) is of, with whatever only that kind has.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Subject {
    /// A tile game.
    #[non_exhaustive]
    Tiles {
        /// The chance of clearing the board in lowest terms, if the strategy leaves nothing to chance.
        clear_fraction: Option<(u128, u128)>,
        /// The number of the first simulated game with the lowest score.
        best_game: Option<u64>,
    },
    /// A whole jeopardy game.
    #[non_exhaustive]
    Match {
        /// The lengths of the simulated games.
        turns: Option<Distribution<u64>>,
        /// With three players or more, the simulated win rate of each seat in the order of play.
        seats: Vec<Figure>,
    },
    /// The opening turn of a jeopardy game. The scores are its gains.
    Turn,
    /// A scorecard game.
    #[non_exhaustive]
    Scorecard {
        /// In the card's order.
        boxes: Vec<BoxFigures>,
        /// The exact standard deviation of the score.
        spread: Option<f64>,
        /// The number of the first simulated game with the highest score.
        best_game: Option<u64>,
    },
}

/// What goes into one box of a scorecard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BoxFigures {
    /// The box.
    pub name: &'static str,
    /// Its mean score, and the chance that it holds 0.
    #[serde(flatten)]
    pub figures: Figures<Figure>,
}

impl Subject {
    /// What is known of a match before any game is played or solved.
    pub(crate) const MATCH: Self = Self::Match { turns: None, seats: Vec::new() };

    /// The same, with what a simulation found.
    pub(super) fn with_games(&self, played: Self) -> Self {
        match played {
            Self::Tiles { best_game, .. } => Self::Tiles { clear_fraction: self.clear_fraction(), best_game },
            Self::Scorecard { mut boxes, best_game, .. } => {
                for (played, known) in boxes.iter_mut().zip(self.boxes()) {
                    played
                        .figures
                        .iter_mut()
                        .zip(known.figures.values())
                        .for_each(|((_, it), known)| it.exact = known.exact);
                }
                Self::Scorecard { boxes, spread: self.spread(), best_game }
            }
            played => played,
        }
    }

    pub(crate) fn score_name(&self) -> &'static str {
        match self {
            Self::Tiles { .. } | Self::Scorecard { .. } => "Score",
            Self::Match { .. } => "Final score",
            Self::Turn => "Gain",
        }
    }

    pub(crate) fn clear_fraction(&self) -> Option<(u128, u128)> {
        if let Self::Tiles { clear_fraction, .. } = self { *clear_fraction } else { None }
    }

    pub(crate) fn best_game(&self) -> Option<u64> {
        if let Self::Tiles { best_game, .. } | Self::Scorecard { best_game, .. } = self { *best_game } else { None }
    }

    pub(crate) fn boxes(&self) -> &[BoxFigures] {
        if let Self::Scorecard { boxes, .. } = self { boxes } else { &[] }
    }

    /// That of the scores, where it can be known without them.
    pub(crate) fn spread(&self) -> Option<f64> {
        if let Self::Scorecard { spread, .. } = self { *spread } else { None }
    }

    pub(crate) fn turns(&self) -> Option<&Distribution<u64>> {
        if let Self::Match { turns, .. } = self { turns.as_ref() } else { None }
    }

    pub(crate) fn seats(&self) -> &[Figure] {
        if let Self::Match { seats, .. } = self { seats } else { &[] }
    }
}

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Played {
    /// A tile game, with its score.
    Tiles(u64),
    /// A jeopardy game for two or more.
    Jeopardy(Outcome),
    /// A jeopardy game for one.
    Solitaire(Outcome),
    /// A scorecard game, with its score.
    Scorecard(u64),
}

impl Played {
    /// The player's score, and then the best of the others' if there are any.
    pub fn scores(&self) -> Vec<i64> {
        match *self {
            Self::Tiles(score) | Self::Scorecard(score) => vec![score as i64],
            Self::Jeopardy(outcome) => outcome.scores.map(i64::from).into(),
            Self::Solitaire(outcome) => vec![outcome.scores[0].into()],
        }
    }

    /// All players' turns together, in a game that has no bound on them.
    pub fn turns(&self) -> Option<u32> {
        self.outcome().map(|outcome| outcome.turns)
    }

    /// Whether it came to its end, and was not given up after too many turns.
    pub fn is_finished(&self) -> bool {
        self.outcome().is_none_or(|outcome| outcome.winner.is_some())
    }

    /// What a learner gets for it.
    pub(super) fn reward(&self) -> f64 {
        match *self {
            Self::Tiles(score) => 0.0 - score as f64,
            Self::Scorecard(score) => score as f64,
            Self::Solitaire(outcome) => -f64::from(outcome.turns),
            Self::Jeopardy(outcome) => {
                outcome.winner.map_or(0.0, |winner| if winner == Seat::Player { 1.0 } else { -1.0 })
            }
        }
    }

    /// The columns of a log, after the game's number.
    pub(crate) fn columns(&self) -> &'static [&'static str] {
        self.outcome().map_or(&["score"], |_| &["score", "result", "first", "turns", "opponent_score"])
    }

    /// Shows `read` a cell for each of those. A log has millions, so they own no text.
    pub(crate) fn log<T>(&self, read: impl FnOnce(&[Logged]) -> T) -> T {
        let outcome = match *self {
            Self::Tiles(score) | Self::Scorecard(score) => return read(&[Logged::Number(score as i64)]),
            Self::Jeopardy(outcome) | Self::Solitaire(outcome) => outcome,
        };
        let result = match outcome.winner {
            Some(Seat::Player) => "won",
            Some(Seat::Opponent) => "lost",
            None => "unfinished",
        };
        read(&[
            Logged::Number(outcome.scores[0].into()),
            Logged::Word(result),
            Logged::Word(outcome.first.name()),
            Logged::Number(outcome.turns.into()),
            if let Self::Jeopardy(_) = self { Logged::Number(outcome.scores[1].into()) } else { Logged::Empty },
        ])
    }

    fn outcome(&self) -> Option<Outcome> {
        match *self {
            Self::Tiles(_) | Self::Scorecard(_) => None,
            Self::Jeopardy(outcome) | Self::Solitaire(outcome) => Some(outcome),
        }
    }
}

/// A position of any family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// In a tile game.
    #[non_exhaustive]
    Tiles {
        /// The open tiles.
        open: Tiles,
        /// The throw, or `None` where the number of dice is being chosen.
        throw: Option<Throw>,
    },
    /// In a roll-or-hold game.
    Turn(Moment),
    /// In a scorecard game.
    Scorecard(scorecard::State),
}

/// Something that a player of any family can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// A move or a number of dice in a tile game.
    Tiles(Decision),
    /// Throw again.
    Roll,
    /// End the turn.
    Hold,
    /// Set more dice aside from the throw that follows, whatever it shows.
    KeepMore,
    /// The same with fewer.
    KeepFewer,
    /// Set as many dice aside for fewer points.
    KeepPoorer,
    /// The same for more.
    KeepRicher,
    /// Keep these faces in a scorecard game. A 0 is no die.
    Keep([u8; 8]),
    /// Fill the box with this name.
    Fill(&'static str),
}

impl Action {
    pub(crate) fn keeping(faces: &[u8]) -> Self {
        Self::Keep(std::array::from_fn(|place| faces.get(place).copied().unwrap_or(0)))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tiles(decision) => decision.fmt(f),
            Self::Roll => f.write_str("roll"),
            Self::Hold => f.write_str("hold"),
            Self::KeepMore => f.write_str("keep more dice"),
            Self::KeepFewer => f.write_str("keep fewer dice"),
            Self::KeepPoorer => f.write_str("keep fewer points"),
            Self::KeepRicher => f.write_str("keep more points"),
            Self::Keep([0, ..]) => f.write_str("keep nothing"),
            Self::Keep(faces) => {
                f.write_str("keep")?;
                faces.iter().filter(|&&face| face > 0).try_for_each(|face| write!(f, " {face}"))
            }
            Self::Fill(name) => f.write_str(name),
        }
    }
}

/// A card of any family.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Card {
    /// A number for each tile, under these rules.
    Tiles(tiles::Card, Box<tiles::Rules>),
    /// Thresholds for a roll-or-hold game, under these rules.
    Thresholds(jeopardy::Card, jeopardy::Rules),
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Tiles(card, _) => tiles::card::keys(card).serialize(out),
            Self::Thresholds(card, rules) => jeopardy::card::keys(card, rules).serialize(out),
        }
    }
}
