//! Where a strategy loses, and how much.
//!
//! Let the strategy play up to some choice and the yardstick from then on. Moving that point past one
//! more choice lowers the result by just what that choice costs. So the gap between the two is the sum,
//! over all positions, of how often the strategy comes there times the cost of its choice.

use super::matches::{Forecast, Players};
use super::shortfall::{check_yardstick, yardstick};
use super::trials::Schedule;
use super::{Shortfall, Trials, flags, reliability};
use crate::family::{OPTIMAL, RANDOM};
use crate::load::{Contender, Game, Loader, Options, Setup};
use crate::model::{Asking, Entry, Figure, Losses, SampledLosses, Sampling};
use crate::{Aim, Error, Key, Measure, Notice, Result, Task, Watcher, message, typed};

/// The losses must add up to the difference of the results, to within this share of a result.
const AGREEMENT: f64 = 1e-8;

/// The games that are reviewed by playing some, as the help names them.
const SAMPLED: &str = "Scorecard games";

/// Asks where a strategy loses to the best response to its opponent, or in a game for one to perfect play.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// The strategy to review, in place of the game's usual one.
    #[arg(short, long, value_name = "NAME", help = flags::STRATEGY)]
    pub strategy: Option<Contender>,

    /// The other player's strategy [default: optimal]
    #[arg(long, value_name = "NAME")]
    pub opponent: Option<Contender>,

    /// What is best: the least mean score, or the best chance of clearing or of the target [default: any target, or else mean]
    #[arg(long, value_name = "AIM", value_parser = flags::aim(), ignore_case = true)]
    pub rank_by: Option<Aim>,

    /// Games to review [default: 10000]
    #[arg(short = 'n', long, value_name = "N", value_parser = typed::games, help_heading = SAMPLED)]
    pub games: Option<u64>,

    /// A number that fixes their dice, or `random` [default: 1]
    #[arg(long, value_name = "N", value_parser = typed::seed, help_heading = SAMPLED)]
    pub seed: Option<u64>,

    /// How strategy files are read.
    #[command(flatten)]
    pub options: Options,
}

/// The result of a [`Review`]. Its figures are exact, unless it has a `sample`.
#[derive(Clone)]
pub struct Reviewed {
    /// The game.
    pub setup: Setup,
    /// The strategy reviewed.
    pub strategy: Entry,
    /// The other player's strategy.
    pub opponent: Option<Entry>,
    /// What the results and losses are measured in.
    pub measure: Measure,
    /// The strategy's result.
    pub result: f64,
    /// The yardstick's result.
    pub yardstick: f64,
    /// How much worse the first is than the second: the sum of the losses.
    pub gap: f64,
    /// One half, less the strategy's win rate against the best response to it, with a toss for the first move.
    pub exploitability: Option<f64>,
    /// The games that were reviewed, where the positions are too many to review them all.
    pub sample: Option<ReviewSample>,
    /// Every position with a loss, or with a sample the thousand costliest choices, the costliest first.
    pub losses: Losses,
    /// Its warnings and notes.
    pub notices: Vec<Notice>,
}

/// The games behind a review.
#[derive(Clone, Debug)]
pub struct ReviewSample {
    /// Which they were.
    pub sampling: Sampling,
    /// The strategy's result.
    pub result: Figure,
    /// The mean of what a game's choices cost.
    pub gap: Figure,
}

impl Review {
    /// The game's usual strategy, against perfect play.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Finds the losses.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Reviewed> {
        self.game.check_options([("opponent", self.opponent.is_some())])?;
        let rules = self.game.rules()?;
        let loader = &Loader::new(&self.game, &self.options, watcher);
        check_yardstick(rules)?;
        let aim = self.game.aim(self.rank_by)?;
        let measure = rules.facts.measure_for(aim);
        let (games, seed) = (self.games.unwrap_or(Trials::FEW_GAMES), self.seed.unwrap_or(Trials::SEED));
        let schedule = Schedule::new(&self.game, Trials { games, seed, ..Trials::default() })?;
        let names = Players::names(
            &self.game,
            [&self.strategy, &self.opponent],
            [if rules.facts.usual_strategy == OPTIMAL { RANDOM } else { &rules.facts.usual_strategy }, OPTIMAL],
        )?;
        let players = Players::load(rules, &names, loader)?;
        let [player, opponent] = &players.seats;
        let exact = match rules.facts.asking {
            Asking::InPlay => Forecast::of(&[players.only_match()], None, watcher)?.only().ok(),
            Asking::Beforehand => Some(players.solve(watcher)?),
        };
        let exact_scores = exact.as_ref().and_then(|exact| exact.scores.clone().ok());
        let exact = exact.and_then(|exact| exact.figures[0].get(&measure).copied());
        let best = yardstick(rules, &opponent.entry, &opponent.policy, aim, loader)?;
        let yardstick_result = best.opening_figures()?[&measure];

        let run = schedule.begin(1, &()).watcher(watcher);
        watcher.begin(Task::Working("Reviewing"));
        let losses = best.losses(players.policies(), &run)?;
        let mut notices = Vec::new();
        let sample = |SampledLosses { games, scores, result, gap }| -> Result<_> {
            let sampling = schedule.end(games, 0, &mut notices)?;
            let result = Figure { estimate: Some(result), exact };
            let gap = Figure {
                estimate: Some(gap),
                exact: exact.map(|own| Shortfall::new(measure, own, yardstick_result).gap),
            };
            let figures = [result, gap].map(|figure| [(measure, figure)].into());
            let scores = exact_scores.unwrap_or_else(|| scores.frequencies());
            notices.extend(reliability::doubt(sampling, figures.iter().map(|figures| (figures, Some(&scores)))));
            Ok(ReviewSample { sampling, result, gap })
        };
        let sample = losses.sampled.clone().map(sample).transpose()?;
        for (key, given) in [("games", self.games), ("seed", self.seed)] {
            if given.is_some() && sample.is_none() {
                let caution =
                    message!(Key::Option(key), " changes nothing, since this review is exact and plays no games");
                notices.push(Notice::Caution(caution));
            }
        }
        let result = exact.or(sample.as_ref().and_then(|it| it.result.best())).unwrap_or_default();
        let gap = match sample.as_ref().and_then(|it| it.gap.estimate) {
            Some(gap) => gap.value,
            None => exact_gap(&losses, result, yardstick_result)?,
        };
        let exploitability = || -> Result<f64> {
            let response = yardstick(rules, &player.entry, &player.policy, aim, loader)?.opening_figures()?;
            let with_a_toss = response[&Measure::WinRateFirst].midpoint(response[&Measure::WinRateSecond]);
            Ok(Shortfall::new(measure, 0.5, with_a_toss).gap)
        };
        Ok(Reviewed {
            setup: Setup::new(&self.game)?,
            strategy: players.strategy(),
            opponent: players.opponent(),
            measure,
            result,
            yardstick: yardstick_result,
            gap,
            exploitability: (rules.players() == 2).then(exploitability).transpose()?,
            sample,
            losses,
            notices: [loader.finish(&self.game)?, notices].concat(),
        })
    }
}

/// Unlike the difference of the results, the sum of the losses keeps its digits however small it is.
fn exact_gap(losses: &Losses, result: f64, yardstick: f64) -> Result<f64> {
    let gap = losses.map.points.iter().rev().fold(0.0, |sum, point| sum + point.loss);
    if (gap - (yardstick - result).abs()).abs() > AGREEMENT * result.abs().max(1.0) {
        let fact = "these games are so long that their losses add up from amounts too small to compute with";
        return Err(Error::too_large(message!("{fact}: lower ", Key::Rule("goal"))));
    }
    Ok(gap)
}
