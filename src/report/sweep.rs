//! A sweep's figures, as all its forms name them.

use crate::model::{Asking, Figure};
use crate::study::{Merit, Point, Swept};
use crate::words::{Scale, measure_name};
use crate::{Cell, Measure};

/// One of the figures of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statistic {
    Of(Measure),
    FirstWins,
    /// The win rate of a later seat, counted from 1 for the second.
    LaterSeat(usize),
    TurnSpread,
    Skill,
}

impl Statistic {
    /// All those that a point has, with their figures.
    pub fn all(point: &Point) -> impl Iterator<Item = (Self, Figure)> {
        let statistics = point.figures.keys().map(|&measure| Self::Of(measure));
        let statistics = statistics.chain([Self::FirstWins, Self::TurnSpread, Self::Skill]);
        statistics.chain((1..point.seats.len()).map(Self::LaterSeat)).filter_map(|it| Some((it, it.read(point)?)))
    }

    /// Those that people are shown.
    pub fn shown(swept: &Swept) -> Vec<Self> {
        let (turns, is_mirror) = (Self::Of(Measure::MeanTurns), swept.opponent.as_ref() == Some(&swept.strategy));
        let mut statistics = match swept.measure {
            Measure::MeanScore | Measure::ClearRate | Measure::TargetRate => {
                [Measure::TargetRate, Measure::MeanScore, Measure::ClearRate, Measure::BonusRate].map(Self::Of).into()
            }
            Measure::WinRate if is_mirror && swept.merit() == Merit::Fairness => vec![],
            Measure::WinRate => vec![Self::Of(Measure::WinRate)],
            _ => vec![],
        };
        match swept.merit() {
            Merit::Strength if !statistics.is_empty() => {}
            _ => statistics.extend(Self::seats(swept).chain([turns, Self::TurnSpread, Self::Skill])),
        }
        // Where no game's length is in doubt, it says nothing.
        if swept.points.iter().all(|point| point.turn_spread.is_none_or(|spread| spread.exact == Some(0.0)))
            && swept.setup.facts.asking == Asking::InPlay
        {
            statistics.retain(|statistic| ![turns, Self::TurnSpread].contains(statistic));
        }
        statistics.retain(|statistic| swept.points.iter().any(|point| statistic.read(point).is_some()));
        statistics
    }

    pub fn seats(swept: &Swept) -> impl Iterator<Item = Self> + use<> {
        let players = swept.points.iter().map(|point| point.players).max().unwrap_or(0);
        [Self::FirstWins].into_iter().chain((1..players).map(Self::LaterSeat))
    }

    /// The one that the verdict goes by.
    pub fn deciding(swept: &Swept) -> Self {
        match swept.merit() {
            Merit::Fairness => Self::FirstWins,
            Merit::Skill => Self::Skill,
            Merit::Strength => Self::Of(swept.measure),
        }
    }

    pub fn read(self, point: &Point) -> Option<Figure> {
        match self {
            Self::Of(measure) => point.figures.get(&measure).copied(),
            Self::FirstWins => point.first_wins,
            Self::LaterSeat(place) => point.seat(place),
            Self::TurnSpread => point.turn_spread,
            Self::Skill => point.skill,
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Of(measure) => measure.key(),
            Self::FirstWins => "first_wins",
            Self::LaterSeat(place) => {
                ["", "second_wins", "third_wins", "fourth_wins", "fifth_wins", "sixth_wins"][place]
            }
            Self::TurnSpread => "turn_spread",
            Self::Skill => "skill",
        }
    }

    pub fn name(self, swept: &Swept) -> String {
        match self {
            Self::Of(Measure::MeanTurns) => format!("mean {}", swept.setup.facts.turns.as_deref().unwrap_or("turns")),
            Self::Of(measure) => measure_name(measure).into(),
            Self::FirstWins => "seat 1 wins".into(),
            Self::LaterSeat(place) => format!("seat {}", place + 1),
            Self::TurnSpread => "spread of length".into(),
            Self::Skill => "worth of skill".into(),
        }
    }

    /// The measure whose units it has.
    pub fn units(self, swept: &Swept) -> Measure {
        match self {
            Self::Of(measure) => measure,
            Self::FirstWins | Self::LaterSeat(_) => Measure::WinRate,
            Self::TurnSpread => Measure::MeanTurns,
            Self::Skill => swept.measure,
        }
    }

    /// One scale for all its values, with this many digits in the largest.
    pub fn scale(self, swept: &Swept, digits: i32) -> Scale {
        let largest =
            swept.points.iter().filter_map(|point| self.read(point)?.best()).map(f64::abs).fold(0.0, f64::max);
        Scale::of_digits(self.units(swept), largest, digits)
    }
}

/// A variable's value as the number or switch that it is, or else as text.
pub fn typed(value: &str) -> Cell {
    let real = value.parse().ok().filter(|real: &f64| real.is_finite()).map(Cell::Real);
    value.parse().ok().map(Cell::Whole).or(real).or(value.parse().ok().map(Cell::Truth)).unwrap_or_else(|| value.into())
}
