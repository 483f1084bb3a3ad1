//! What a sweep measures at one point.

use super::Sweep;
use crate::jeopardy::{First, Solution};
use crate::load::{Family, Game, Loader, Rules};
use crate::study::{Figure, Sampling, Simulate, Solve, Subject, Summary};
use crate::tiles::Aim;
use crate::{Error, Estimate, Figures, Interval, Measure, Result, Value};

/// About a second, in the units of [`Solution::cost`].
const LARGE: u64 = 1_000_000_000;

/// One choice of values, and what came of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Point {
    /// The value of each variable.
    pub values: Vec<String>,
    /// Why it has no figures: the rules refuse it, or a strategy failed there.
    pub error: Option<String>,
    /// Its settings, as `flag=value`.
    pub rules: Option<String>,
    /// The games played, if it was simulated.
    pub sampling: Option<Sampling>,
    /// The strategy's figures. In a tile game, a turn is a throw.
    pub figures: Figures<Figure>,
    /// The chance that whoever moves first wins.
    pub first_wins: Option<Figure>,
    /// The same for each seat, with three players or more.
    pub seats: Vec<Figure>,
    /// The standard deviation of a game's length.
    pub turn_spread: Option<Figure>,
    /// What `optimal` wins above an even share against `best-turn`, or alone the turns that it saves over it.
    /// In a tile game, the gap between the best play and the worst.
    pub skill: Option<Figure>,
    /// How far the luckiest or unluckiest seat is from an even share of the wins.
    pub(crate) unfairness: Option<f64>,
    pub(crate) players: usize,
}

/// A point, with the summary that names its game and strategies.
pub struct Measured {
    pub point: Point,
    pub summary: Summary,
}

impl Measured {
    /// A game's length and the worth of skill are measured only where the sweep `is_about_rules`.
    pub fn of(sweep: &Sweep, request: &Simulate, is_about_rules: bool, shared: &Loader) -> Result<Self> {
        // Points with the same rules share their solution, and others would only push each other's out.
        let loader = if is_about_rules {
            Loader::new(&request.options, shared.watcher)
        } else {
            shared.with_options(&request.options)
        };
        let Played { mut summary, length } = Played::of(request, sweep.simulate, is_about_rules, &loader)?;
        let mut point = Point {
            rules: Some(summary.setup.rules.clone()),
            sampling: summary.sampling,
            figures: summary.figures.clone(),
            players: summary.setup.players,
            ..Point::default()
        };
        point.add_seats(&summary, &request.game.rules()?);
        if is_about_rules {
            point.add_length(&summary, length);
            point.skill =
                if_possible(skill(sweep, request, point.players, &loader))?.filter(|skill| skill.best().is_some());
        }
        summary.notices.extend(loader.finish(&request.game)?);
        Ok(Self { point, summary })
    }
}

impl Point {
    fn add_seats(&mut self, summary: &Summary, rules: &Rules) {
        if let Subject::Match { seats, .. } = &summary.subject {
            self.seats = seats.clone();
        }
        self.first_wins = match rules {
            Rules::Jeopardy(rules) if rules.players() == 2 => first_wins(&summary.figures, rules.first()),
            _ => self.seats.first().copied(),
        };
        let rates = self.seats.iter().chain(&self.first_wins).filter_map(|rate| rate.best());
        self.unfairness = rates.map(|rate| (rate - 1.0 / self.players as f64).abs()).reduce(f64::max);
    }

    fn add_length(&mut self, summary: &Summary, exact: Option<[f64; 2]>) {
        let played = if let Subject::Match { turns, .. } = &summary.subject { turns.as_ref() } else { None };
        let estimate = played.filter(|turns| turns.total() > 0).map(|turns| turns.frequencies().spread());
        let spread = Figure {
            estimate: estimate.map(|value| Estimate { value, interval: None }),
            exact: exact.map(|[_, spread]| spread),
        };
        self.turn_spread = spread.best().map(|_| spread);
        if let Some([mean, _]) = exact {
            self.figures.entry(Measure::MeanTurns).or_insert(Figure::exactly(mean));
        }
    }
}

/// A match, solved or simulated.
struct Played {
    summary: Summary,
    /// Its exact mean and spread.
    length: Option<[f64; 2]>,
}

impl Played {
    fn of(request: &Simulate, must_simulate: bool, wants_length: bool, loader: &Loader) -> Result<Self> {
        let simulated = || request.prepare_with(loader)?.play(loader.watcher);
        if must_simulate && request.game.family() == Family::Jeopardy {
            return Ok(Self { summary: simulated()?, length: None });
        }
        let mut solve = Solve::new(request.game.clone());
        (solve.strategy, solve.opponent, solve.guide) = (request.strategy.clone(), request.opponent.clone(), false);
        match solve.run_with(loader) {
            Ok(solved) => {
                let length = if wants_length { if_possible(solved.length(loader.watcher))? } else { None };
                Ok(Self { summary: if must_simulate { simulated()? } else { solved.summary }, length })
            }
            Err(error) if matches!(error.root(), Error::TooLarge(_)) => {
                Ok(Self { summary: simulated()?, length: None })
            }
            Err(error) => Err(error),
        }
    }
}

fn skill(sweep: &Sweep, request: &Simulate, players: usize, loader: &Loader) -> Result<Figure> {
    let figure = |strategy: &str, opponent: Option<&str>, measure| -> Result<Figure> {
        let mut request = request.clone();
        if opponent.is_some() {
            // Or the first move would count as skill.
            request.game = request.game.with("first", Value::Word(First::Random.name()))?;
        }
        (request.strategy, request.opponent) = (Some(strategy.into()), opponent.map(Into::into));
        Ok(Played::of(&request, false, false, loader)?.summary.figures.get(&measure).copied().unwrap_or_default())
    };
    let gap = |higher, lower, measure| Ok(less(figure(higher, None, measure)?, figure(lower, None, measure)?));
    match (request.game.family(), sweep.aim()) {
        (Family::Tiles, Aim::Clear) => gap("optimal-clear", "worst-clear", Measure::ClearRate),
        (Family::Tiles, _) => gap("worst", "optimal", Measure::MeanScore),
        (Family::Jeopardy, _) if players == 1 => gap("best-turn", "optimal", Measure::MeanTurns),
        (Family::Jeopardy, _) => {
            Ok(less(figure("optimal", Some("best-turn"), Measure::WinRate)?, Figure::exactly(1.0 / players as f64)))
        }
    }
}

/// A figure that is beside the point's own is left out where it cannot be had.
fn if_possible<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.root(), Error::Stopped) => Err(error),
        result => Ok(result.ok()),
    }
}

/// After a toss, the strategy moves first in half of the games and its opponent in the others.
fn first_wins(figures: &Figures<Figure>, first: First) -> Option<Figure> {
    let own = figures.get(&Measure::WinRateFirst).copied();
    let opponents = figures.get(&Measure::WinRateSecond).map(|&second| less(Figure::exactly(1.0), second));
    match first {
        First::Player => own,
        First::Opponent => opponents,
        _ => Some(blend([(0.5, own?), (0.5, opponents?)])),
    }
}

fn less(a: Figure, b: Figure) -> Figure {
    blend([(1.0, a), (-1.0, b)])
}

/// A weighted sum of figures from separate games, whose margins add as the sides of a right angle do.
fn blend(parts: [(f64, Figure); 2]) -> Figure {
    let exact = parts.iter().map(|(weight, figure)| Some(weight * figure.exact?)).sum();
    let value = parts
        .iter()
        .map(|(weight, it)| Some(weight * it.estimate.map(|it| it.value).or(it.exact)?))
        .sum::<Option<f64>>();
    let margins = parts.map(|(weight, it)| it.estimate.map_or(Some(0.0), |it| Some(weight * it.interval?.margin())));
    let margin = margins[0].zip(margins[1]).map(|(a, b)| a.hypot(b));
    let estimate = value.filter(|_| parts.iter().any(|(_, figure)| figure.estimate.is_some())).map(|value| Estimate {
        value,
        interval: margin.map(|margin| Interval { low: value - margin, high: value + margin }),
    });
    Figure { estimate, exact }
}

/// Whether solving the game takes enough memory that only one should be solved at a time.
pub fn is_large(game: &Game) -> bool {
    matches!(game.rules(), Ok(Rules::Jeopardy(rules)) if Solution::cost(&rules).is_some_and(|cost| cost > LARGE))
}
