//! The points of a sweep, and which of them is best.

use super::point::Measured;
use super::{Point, Sweep, Variable, Varied};
use crate::load::Setup;
use crate::model::{Entry, Figure, TIE};
use crate::{Error, Measure, Notice, Result};

/// The result of a [`Sweep`].
#[derive(Clone, Debug)]
pub struct Swept {
    /// The game, with the settings that all the points share.
    pub setup: Setup,
    /// The strategy reported on.
    pub strategy: Entry,
    /// The other players' strategy.
    pub opponent: Option<Entry>,
    /// What was varied.
    pub variables: Vec<Variable>,
    /// In the order of the values, with the first variable changing slowest.
    pub points: Vec<Point>,
    /// The measure of a good result.
    pub measure: Measure,
    /// Its warnings and notes.
    pub notices: Vec<Notice>,
    pub(crate) varied: Vec<Varied>,
    /// The play against which the worth of skill is measured.
    pub(crate) unskilled: String,
}

/// What makes one point better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merit {
    /// The seats' chances are most even.
    Fairness,
    /// Skill matters most, where there is only one seat.
    Skill,
    /// The strategy does best, where its constants are varied.
    Strength,
}

impl Swept {
    pub(super) fn new(
        sweep: &Sweep,
        varied: Vec<Varied>,
        grid: Vec<Vec<String>>,
        measured: Vec<Result<Measured>>,
    ) -> Result<Self> {
        let Some(first) = measured.iter().flatten().min_by_key(|it| it.summary.opponent.is_none()).cloned() else {
            let error = measured.into_iter().find_map(Result::err).unwrap_or(Error::Stopped);
            return Err(if error.is_stop() { Error::Stopped } else { error.about(label(&sweep.vary, &grid[0])) });
        };
        let mut notices = Vec::new();
        for notice in measured.iter().flatten().flat_map(|it| &it.summary.notices) {
            if !notices.contains(notice) {
                notices.push(notice.clone());
            }
        }
        let left = measured.iter().filter(|it| it.as_ref().is_err_and(Error::is_stop)).count() as u64;
        if left > 0 {
            notices.push(Notice::SweepInterrupted { left, points: grid.len() as u64 });
        }

        let point = |(values, measured): (_, Result<Measured>)| match measured {
            Ok(measured) => Point { values, ..measured.point },
            Err(error) => Point { values, error: Some(error.into()), ..Point::default() },
        };
        let mut points: Vec<Point> = grid.into_iter().zip(measured).map(point).collect();
        let is_shared =
            |pair: &&str| points.iter().flat_map(|it| &it.rules).all(|rules| rules.split(' ').any(|it| it == *pair));
        let rules = first.summary.setup.rules.split(' ').filter(is_shared).collect::<Vec<_>>().join(" ");
        // Where the number of players varies, the games for two or more decide.
        let measure = first.measure;
        // Skill in a game for one is counted in turns, which cannot stand in a column of win rates.
        points.iter_mut().filter(|it| measure == Measure::WinRate && it.players == 1).for_each(|it| it.skill = None);
        Ok(Self {
            setup: Setup { rules, ..first.summary.setup },
            strategy: first.summary.strategy,
            opponent: first.summary.opponent,
            variables: sweep.vary.clone(),
            points,
            measure,
            unskilled: first.unskilled,
            notices,
            varied,
        })
    }

    /// The point with the fairest rules or the best constants, or in a game for one, that at which
    /// skill matters most. In a tie it is the first.
    pub fn best(&self) -> Option<&Point> {
        self.leaders(self.points.iter()).first().copied()
    }

    /// Each seat's even share of the wins, if all the points have as many players.
    #[cfg(feature = "plot")]
    pub(crate) fn even_share(&self) -> Option<f64> {
        let mut players = self.points.iter().map(|point| point.players).filter(|&players| players > 1);
        players.next().filter(|&first| players.all(|other| other == first)).map(|players| 1.0 / players as f64)
    }

    pub(crate) fn merit(&self) -> Merit {
        match self.varied.contains(&Varied::Constant) {
            true => Merit::Strength,
            false if self.points.iter().any(|point| point.unfairness.is_some()) => Merit::Fairness,
            false => Merit::Skill,
        }
    }

    /// The figure that the points are judged by.
    pub(crate) fn deciding(&self, point: &Point) -> Option<Figure> {
        match self.merit() {
            Merit::Fairness => point.first_wins,
            Merit::Skill => point.skill,
            Merit::Strength => point.figures.get(&self.measure).copied(),
        }
    }

    /// Whether it would weigh scores of different kinds against each other.
    pub(crate) fn mixes_scorings(&self) -> bool {
        let is_scoring = |varied: &Varied| matches!(varied, Varied::Rule(setting) if setting.key == "scoring");
        self.measure == Measure::MeanScore
            && self.varied.iter().all(|it| *it != Varied::Constant)
            && self.varied.iter().any(is_scoring)
    }

    /// Lower is better.
    pub(crate) fn demerit(&self, point: &Point) -> Option<f64> {
        match (self.merit(), self.deciding(point)?.best()?) {
            _ if self.mixes_scorings() => None,
            (Merit::Fairness, _) => point.unfairness,
            (Merit::Strength, value) => Some(-value * self.setup.facts.direction(self.measure)),
            (_, value) => Some(-value),
        }
    }

    /// The best of these points, and all that tie with it.
    pub(crate) fn leaders<'a>(&self, points: impl Iterator<Item = &'a Point>) -> Vec<&'a Point> {
        let rated: Vec<(f64, &Point)> = points.filter_map(|point| Some((self.demerit(point)?, point))).collect();
        let least = rated.iter().map(|&(demerit, _)| demerit).fold(f64::MAX, f64::min);
        let size = if self.merit() == Merit::Fairness { 1.0 } else { least.abs() };
        rated.into_iter().filter(|&(demerit, _)| demerit - least <= TIE * size).map(|(_, point)| point).collect()
    }

    /// `goal=50 head_start=4`.
    pub(crate) fn label(&self, point: &Point) -> String {
        label(&self.variables, &point.values)
    }
}

fn label(variables: &[Variable], values: &[String]) -> String {
    variables.iter().zip(values).map(|(it, value)| format!("{}={value}", it.name)).collect::<Vec<_>>().join(" ")
}
