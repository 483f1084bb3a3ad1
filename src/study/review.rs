//! Where a strategy loses, and how much.
//!
//! Let the strategy play up to some choice and the yardstick from then on. Moving that point past one
//! more choice lowers the result by just what that choice costs. So the gap between the two is the sum,
//! over all positions, of how often the strategy comes there times the cost of its choice.

use std::fmt::Display;
use std::hash::Hash;
use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::matches::{Players, forecast};
use super::shortfall::{check_yardstick, yardstick};
use super::trials::Schedule;
use super::{Action, Figure, Place, Sampling, Setup, Shortfall, Study, Trials, setup};
use crate::family::{Aim, AnyRules, Family, Losses, OPTIMAL, SampledLosses, with_rules};
use crate::load::{Contender, Entry, Game, Loader, Options};
use crate::{Fault, Key, Measure, Notice, Task, Watcher, message};

/// The losses must add up to the difference of the results, to within this share of a result.
const AGREEMENT: f64 = 1e-8;

/// Asks where a strategy loses to the best response to its opponent, or in a game for one to perfect play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub game: Game,
    /// The strategy to review, in place of the game's usual one.
    pub strategy: Option<Contender>,
    /// The other player's strategy, in place of `optimal`.
    pub opponent: Option<Contender>,
    /// What is best in a tile game, in place of the least mean score.
    pub rank_by: Option<Aim>,
    /// How many games of a scorecard game to review, in place of 10,000.
    pub games: Option<u64>,
    /// What fixes their dice, in place of 1.
    pub seed: Option<u64>,
    /// How strategy files are read.
    pub options: Options,
}

/// The result of a [`Review`]. Its figures are exact, unless it has a `sample`.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    pub losses: Vec<Loss>,
    /// The same losses in plain words, the costliest first.
    pub findings: Vec<Finding>,
    /// Its warnings and notes.
    pub notices: Vec<Notice>,
    pub(crate) rules: AnyRules,
}

/// The games behind a review.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewSample {
    /// Which they were.
    pub sampling: Sampling,
    /// The strategy's result.
    pub result: Figure,
    /// The mean of what a game's choices cost.
    pub gap: Figure,
    /// All their losses, with like ones taken together.
    #[cfg_attr(not(feature = "plot"), expect(dead_code))]
    pub(crate) groups: Vec<Loss>,
}

/// One wrong choice in one position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loss {
    /// The position.
    pub place: Place,
    /// What the strategy does there.
    pub choice: Action,
    /// What the yardstick does.
    pub best: Action,
    /// The mean number of times in a game that the strategy comes here and makes this choice.
    pub visits: f64,
    /// What doing so once costs, with the yardstick playing on.
    pub cost: f64,
    pub(crate) habit: Habit,
}

impl Loss {
    /// What it costs in the average game.
    pub fn loss(&self) -> f64 {
        self.visits * self.cost
    }
}

/// The kind of a wrong choice, as what the strategy does: "holds too early".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Habit(pub &'static str);

/// A kind of mistake, and what it costs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What the strategy does wrong and when, as in "holds too early once the opponent has 80 or more".
    pub words: String,
    /// What that costs in the average game.
    pub loss: f64,
    /// The costliest case of it.
    pub worst: Loss,
}

impl Study for Review {
    type Answer = Reviewed;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Reviewed, Fault> {
        self.game.check_options(&[("rank_by", self.rank_by.is_some()), ("opponent", self.opponent.is_some())])?;
        with_rules!(self.game.checked()?, |rules| self.review_under(rules, &Loader::new(&self.options, watcher)))
    }

    fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategy.iter().chain(&self.opponent).chain(&self.options.fallback))
    }
}

impl Review {
    /// The game's usual strategy, against perfect play.
    pub fn new(game: Game) -> Self {
        Self {
            game,
            strategy: None,
            opponent: None,
            rank_by: None,
            games: None,
            seed: None,
            options: Options::default(),
        }
    }

    fn review_under<F: Family>(&self, rules: &F, loader: &Loader) -> Result<Reviewed, Fault> {
        check_yardstick(rules.players())?;
        let aim = self.rank_by.unwrap_or(Aim::Mean);
        let measure = rules.measure(aim);
        let usual = Trials::default();
        let trials =
            Trials { games: self.games.unwrap_or(Trials::FEW_GAMES), seed: self.seed.unwrap_or(usual.seed), ..usual };
        let schedule = Schedule::new(&self.game, trials)?;
        let names = Players::names(rules, [&self.strategy, &self.opponent], [rules.usual(), OPTIMAL])?;
        let players = Players::load(rules, &names, loader)?;
        let [player, opponent] = &players.seats;
        let exact = match F::KIND.asks_as_it_plays {
            true => forecast(&[players.only_match()], None, loader.watcher)?.exact.ok().and_then(|mut all| all.pop()),
            false => Some(players.solve(loader.watcher)?),
        };
        let exact = exact.and_then(|exact| exact.figures[0].get(&measure).copied());
        let best = yardstick(rules, &opponent.entry, &opponent.policy, aim, loader)?;
        let yardstick_result = rules.value(&best)?[&measure];

        let run = schedule.begin(1, &()).watcher(loader.watcher);
        loader.watcher.begin(Task::Working("Reviewing"));
        let Losses { positions: losses, findings, sampled } = rules.losses(&best, players.policies(), &run)?;
        let mut notices = Vec::new();
        let sample = |SampledLosses { games, result, gap, groups }| -> Result<_, Fault> {
            let exact_gap = exact.map(|own| Shortfall::new(measure, own, yardstick_result).gap);
            Ok(ReviewSample {
                sampling: schedule.end(games, 0, &mut notices)?,
                result: Figure { estimate: Some(result), exact },
                gap: Figure { estimate: Some(gap), exact: exact_gap },
                groups,
            })
        };
        let sample = sampled.map(sample).transpose()?;
        for (key, given) in [("games", self.games), ("seed", self.seed)] {
            let caution = message!(Key::Option(key), " changes nothing, since this review is exact and plays no games");
            notices.extend(given.filter(|_| sample.is_none()).map(|_| Notice::Caution(caution)));
        }
        let result = exact.or(sample.as_ref().and_then(|it| it.result.best())).unwrap_or_default();
        let gap = match sample.as_ref().and_then(|it| it.gap.estimate) {
            Some(gap) => gap.value,
            None => exact_gap(&losses, result, yardstick_result)?,
        };
        let exploitability = || -> Result<f64, Fault> {
            let response = rules.value(&*yardstick(rules, &player.entry, &player.policy, aim, loader)?)?;
            let with_a_toss = response[&Measure::WinRateFirst].midpoint(response[&Measure::WinRateSecond]);
            Ok(Shortfall::new(measure, 0.5, with_a_toss).gap)
        };
        Ok(Reviewed {
            setup: Setup::new(&self.game, rules),
            strategy: players.strategy(),
            opponent: players.opponent(),
            measure,
            result,
            yardstick: yardstick_result,
            gap,
            exploitability: (rules.players() == 2).then(exploitability).transpose()?,
            sample,
            findings,
            losses,
            notices: [loader.finish(&self.game)?, notices].concat(),
            rules: self.game.checked()?,
        })
    }
}

/// Unlike the difference of the results, the sum of the losses keeps its digits however small it is.
fn exact_gap(losses: &[Loss], result: f64, yardstick: f64) -> Result<f64, Fault> {
    let gap = losses.iter().rev().fold(0.0, |sum, it| sum + it.loss());
    if (gap - (yardstick - result).abs()).abs() > AGREEMENT * result.abs().max(1.0) {
        let fact = "these games are so long that their losses add up from amounts too small to compute with";
        return Err(Fault::too_large(message!("{fact}: lower ", Key::Rule("goal"))));
    }
    Ok(gap)
}

/// Gathers thousands of losses, the costliest first, into a few plain statements in the same order.
///
/// The positions are cut into zones that do not overlap, and a finding is one habit in one zone. So every loss is in
/// just one finding, and the findings too add up to the gap. A zone displays with its own space in front.
pub(crate) fn gather<Z: Copy + Display + Eq + Hash>(losses: &[Loss], zone: impl Fn(Place) -> Z) -> Vec<Finding> {
    let mut places = FxHashMap::default();
    let mut findings = Vec::new();
    for loss in losses {
        let zone = zone(loss.place);
        let place = *places.entry((loss.habit, zone)).or_insert_with(|| {
            findings.push(Finding { words: format!("{}{zone}", loss.habit.0), loss: 0.0, worst: *loss });
            findings.len() - 1
        });
        findings[place].loss += loss.loss();
    }
    findings.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    findings
}
