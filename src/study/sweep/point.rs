//! What a sweep measures at one point.

use std::sync::Arc;

use super::Sweep;
use crate::family::Solutions;
use crate::load::Loader;
use crate::model::{Figure, Sampling};
use crate::study::shortfall::if_possible;
use crate::study::{Simulate, Solve, Solved, Summary};
use crate::{Aim, Error, Estimate, Figures, Interval, Measure, Result, Value, Watcher};

/// One choice of values, and what came of it.
#[derive(Clone, Debug, Default)]
pub struct Point {
    /// The value of each variable.
    pub values: Vec<String>,
    /// Why it has no figures: the rules refuse it, or a strategy failed there.
    pub error: Option<Arc<Error>>,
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
    /// In a tile game, the gap between the best play and the worst, and in any other game that to random play.
    pub skill: Option<Figure>,
    /// 1 less the worst seat's chance over the best's. Unlike their difference, this does not shrink as seats are added.
    pub(crate) unfairness: Option<f64>,
    pub(crate) players: usize,
}

/// A point, with the summary that names its game and strategies.
#[derive(Clone)]
pub struct Measured {
    pub point: Point,
    pub summary: Summary,
    pub measure: Measure,
    pub unskilled: String,
}

impl Measured {
    /// A game's length and the worth of skill are measured only where the sweep `is_about_rules`.
    pub fn of(sweep: &Sweep, request: &Simulate, is_about_rules: bool, shared: &Loader) -> Result<Self> {
        let mut loader = shared.with_constants(&request.options.set);
        if is_about_rules {
            // Points with the same rules share their solution, and others would only push each other's out.
            loader.solutions = Solutions::default();
        }
        let rules = request.game.rules()?;
        let Trial { mut summary, length } =
            Trial::of(request, sweep.trials.names_the_games(), is_about_rules, &loader)?;
        let mut point = Point {
            rules: Some(summary.setup.rules.clone()),
            sampling: summary.sampling,
            figures: summary.figures.clone(),
            players: summary.setup.players,
            ..Point::default()
        };
        point.add_seats(&summary);
        let aim = request.game.aim(sweep.rank_by)?;
        if is_about_rules {
            point.add_length(&summary, length);
            point.skill = if_possible(skill(aim, request, &loader))?.filter(|skill| skill.best().is_some());
        }
        summary.notices.extend(loader.finish(&request.game)?);
        Ok(Self { point, summary, measure: rules.facts.measure_for(aim), unskilled: rules.suggestions(aim).unskilled })
    }
}

impl Point {
    /// Its error in words.
    pub(crate) fn failure(&self) -> Option<String> {
        self.error.as_ref().map(|error| if error.is_stop() { "interrupted".into() } else { error.to_string() })
    }

    /// The win rate of the seat at this place in the order of play, from 0.
    pub fn seat(&self, place: usize) -> Option<Figure> {
        match (self.players, place) {
            (2, 0) => self.first_wins,
            (2, 1) => self.first_wins.map(Figure::complement),
            _ => self.seats.get(place).copied(),
        }
    }

    fn add_seats(&mut self, summary: &Summary) {
        self.seats = summary.details.seats.clone();
        self.first_wins = match summary.setup.players {
            2 => first_wins(&summary.figures, summary.setup.facts.value("first")),
            _ => self.seats.first().copied(),
        };
        let mut rates: Vec<f64> = self.seats.iter().chain(&self.first_wins).filter_map(|rate| rate.best()).collect();
        if let [first] = rates[..] {
            rates.push(1.0 - first);
        }
        rates.sort_by(f64::total_cmp);
        self.unfairness = rates.first().zip(rates.last()).map(|(worst, best)| 1.0 - worst / best);
    }

    fn add_length(&mut self, summary: &Summary, exact: Option<[f64; 2]>) {
        let played = summary.details.turns.as_ref();
        let estimate = played.filter(|turns| turns.total() > 0).map(|turns| turns.frequencies().spread());
        let spread = Figure {
            estimate: estimate.map(|value| Estimate::new(value, None)),
            exact: exact.map(|[_, spread]| spread),
        };
        self.turn_spread = spread.best().map(|_| spread);
        if let Some([mean, _]) = exact {
            self.figures.entry(Measure::MeanTurns).or_insert(Figure::exactly(mean));
        }
    }
}

/// A match, solved or simulated.
struct Trial {
    summary: Summary,
    /// Its exact mean and spread.
    length: Option<[f64; 2]>,
}

impl Trial {
    fn of(request: &Simulate, must_simulate: bool, wants_length: bool, loader: &Loader) -> Result<Self> {
        let simulated = || request.prepare_with(loader)?.play(loader.watcher, None);
        // Where games can run out of turns, a simulation counts those itself.
        let is_counted = must_simulate && request.game.family().takes("max_turns");
        if is_counted || request.game.rules()?.exact_refusal().is_some() {
            return Ok(Self { summary: simulated()?, length: None });
        }
        let Simulate { game, strategy, opponent, .. } = request.clone();
        let solve = Solve { strategy, opponent, ..Solve::new(game) };
        match solve.run_with(loader) {
            Ok(solved) => {
                let length = if wants_length { if_possible(length(&solved, loader.watcher))? } else { None };
                Ok(Self { summary: if must_simulate { simulated()? } else { solved.summary }, length })
            }
            // Some strategies prove too large only once they are loaded.
            Err(error) if matches!(error.root(), Error::TooLarge(_)) => {
                Ok(Self { summary: simulated()?, length: None })
            }
            Err(error) => Err(error),
        }
    }
}

fn length(solved: &Solved, watcher: &dyn Watcher) -> Result<[f64; 2]> {
    let mean = match solved.summary.figures.get(&Measure::MeanTurns).and_then(|turns| turns.exact) {
        Some(mean) => mean,
        None => solved.lengths(watcher)?.mean(),
    };
    Ok([mean, solved.length_spread(watcher)?])
}

fn skill(aim: Aim, request: &Simulate, loader: &Loader) -> Result<Figure> {
    let rules = request.game.rules()?;
    let measure = rules.facts.measure_for(aim);
    let figure = |strategy: &str, opponent: Option<&str>| -> Result<Figure> {
        let mut request = request.clone();
        if opponent.is_some() {
            // Or the first move would count as skill.
            request.game = request.game.with_value("first", Value::Word("random"))?;
        }
        request.strategy = Some(strategy.into());
        request.opponent = opponent.map(Into::into);
        Ok(Trial::of(&request, false, false, loader)?.summary.figures.get(&measure).copied().unwrap_or_default())
    };
    let perfect = rules.perfect(aim);
    let unskilled = &rules.suggestions(aim).unskilled;
    Ok(match rules.players() {
        1 if rules.facts.direction(measure) > 0.0 => less(figure(perfect, None)?, figure(unskilled, None)?),
        1 => less(figure(unskilled, None)?, figure(perfect, None)?),
        players => less(figure(perfect, Some(unskilled))?, Figure::exactly(1.0 / players as f64)),
    })
}

/// After a toss, the strategy moves first in half of the games and its opponent in the others.
fn first_wins(figures: &Figures<Figure>, first: Option<Value>) -> Option<Figure> {
    let own = figures.get(&Measure::WinRateFirst).copied();
    let opponents = figures.get(&Measure::WinRateSecond).map(|&second| less(Figure::exactly(1.0), second));
    match first {
        Some(Value::Word("player")) => own,
        Some(Value::Word("opponent")) => opponents,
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
    let estimate = value
        .filter(|_| parts.iter().any(|(_, figure)| figure.estimate.is_some()))
        .map(|value| Estimate::new(value, margin.map(|margin| Interval { low: value - margin, high: value + margin })));
    Figure { estimate, exact }
}
