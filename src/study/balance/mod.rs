//! Whether a game is any good: its fairness, its length, its suspense, and what skill is worth in it.

mod alone;
mod balanced;
mod ladder;

pub use self::balanced::Balanced;
use self::ladder::Ladder;

use super::matches::Match;
use super::shortfall::if_possible;
use super::trials::Schedule;
use super::{Trials, reliability};
use crate::family::{OPTIMAL, Player, Rules};
use crate::load::{Contender, Game, Loader, Name, Options, Setup};
use crate::model::Figure;
use crate::{Aim, Error, Key, Measure, Notice, Result, Task, Value, Watcher, message};

/// In nanoseconds. A longer solve has to be asked for.
const SOLVABLE: u64 = 40_000_000_000;
/// The turns of all the games together, where their number is not given.
const USUAL_TURNS: f64 = 2_500_000.0;
/// A game that costs more than this to solve is slow to play as well, and gets a third of those turns.
const HEAVY: u64 = 2_000_000_000;
const USUAL_GAMES: u64 = 100_000;
/// On one thread, for games that are slow to play.
const OWN_SECONDS: f64 = 5.0;
const PILOT_GAMES: u64 = 64;
const KNOWN_GAMES: u64 = 20_000;
/// Two solvers can differ by this much on the same head starts, which must not count as an improvement.
const ROUNDING: f64 = 1e-6;

/// Asks how a game plays when every seat has the same strategy.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
#[command(mut_arg("games", |arg| arg.help("Games to play [default: 100000, or fewer if they are long]")))]
pub struct Balance {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// What every seat plays [default: optimal, or a simpler strategy in a game that is too large to solve]
    #[arg(short, long, value_name = "NAME")]
    pub strategy: Option<Contender>,

    /// The games to play.
    #[command(flatten)]
    pub trials: Trials,

    /// How strategy files are read.
    #[command(flatten)]
    pub options: Options,
}

/// How much of a report is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Whole,
    /// Enough to stand beside another game's.
    ForScale,
}

impl Balance {
    /// Perfect play, in as many games of seed 1 as take a moment.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Measures the game, and a well-known one for scale.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Balanced> {
        if self.game.changes().iter().any(|&(setting, value)| setting.key == "first" && value != Value::Word("random"))
        {
            let reason =
                message!("a balance gives every strategy its share of each seat, so leave out ", Key::Rule("first"));
            return Err(Error::setting(reason));
        }
        let trials = self.trials.or_games(Trials::usual_games(&self.game, &self.strategy).min(USUAL_GAMES));
        let mut balanced = self.measure(trials, Depth::Whole, watcher)?;
        if let Some(game) = self.for_scale() {
            let trials = Trials { games: trials.games.min(KNOWN_GAMES), max_turns: None, ..trials };
            balanced.known = if_possible(Self::new(game).measure(trials, Depth::ForScale, watcher))?.map(Box::new);
        }
        Ok(balanced)
    }

    /// A well-known game with as many players.
    fn for_scale(&self) -> Option<Game> {
        let rules = self.game.rules().ok()?;
        let [usual, other] = rules.suggestions(Aim::Mean).for_scale;
        let mut game = Game::find(&usual).ok()?;
        if game.rules().ok()?.players() != rules.players() {
            game = game.with_value("players", Value::Number(rules.players() as i64)).ok()?;
        }
        if game.rules().ok()?.facts.rules == rules.facts.rules {
            game = Game::find(&other).ok()?;
        }
        (game.rules().ok()?.players() == rules.players()).then_some(game)
    }

    /// It plays fewer than the games of `trials` if they are long, unless the request names their number.
    fn measure(&self, trials: Trials, depth: Depth, watcher: &dyn Watcher) -> Result<Balanced> {
        // Every strategy of the ladder must get its share of each seat.
        let random = Value::Word("random");
        let game = match self.game.rules()?.facts.value("first") {
            Some(first) if first != random => self.game.clone().with_value("first", random)?,
            _ => self.game.clone(),
        };
        let loader = Loader::new(&self.game, &self.options, watcher);
        let mut balanced = self.measure_with(&game, trials, depth, &loader)?;
        balanced.notices.splice(..0, loader.finish(&game)?);
        if watcher.should_stop() { Err(Error::Stopped) } else { Ok(balanced) }
    }

    fn measure_with(&self, game: &Game, trials: Trials, depth: Depth, loader: &Loader) -> Result<Balanced> {
        let rules = game.rules()?;
        let mut schedule = Schedule::new(game, trials)?;
        let [_, stand_in] = rules.suggestions(Aim::Mean).stand_ins;
        let may_be_quick = rules.solving_cost().is_some_and(|cost| cost <= SOLVABLE);
        let usual = if may_be_quick { loader.optimal_or(rules, &stand_in)? } else { &stand_in };
        let is_quick = usual == OPTIMAL;
        let player =
            loader.load(rules, &Name::of_key(rules.family, "strategy", self.strategy.as_ref(), usual)?, None)?;
        let is_perfect = player.entry.is(OPTIMAL);
        let best = (is_quick || is_perfect).then(|| loader.perfect(rules, rules.facts.aim())).transpose()?;
        if best.is_none() && !may_be_quick && rules.solving_cost().is_some() {
            let fact = "optimal play is left out, since it would take a while to work out";
            loader.notify(Notice::Caution(message!(
                "{fact}. To wait for it, set ",
                Key::Option("strategy"),
                " optimal"
            )));
        }
        if self.trials.max_turns.is_none() {
            Match { rules, entries: [&player.entry; 2], policies: [&player.policy; 2] }
                .check_by_pilot(loader.watcher)?;
        }
        if !self.trials.names_the_games() {
            schedule = schedule.within(OWN_SECONDS, rules, &[[&player.policy; 2]], loader.watcher)?;
            schedule = schedule.first(affordable_games(rules, &player, schedule)?);
        }

        let run = schedule.begin(1, loader.watcher);
        let mut statistics = match rules.census() {
            Some(census) => census.statistics(&player.policy, best.as_deref(), &run)?,
            None => alone::statistics(rules, &player.policy, &run)?,
        };
        let mut notices = Vec::new();
        let sampling = schedule.end(statistics.games, statistics.unfinished, &mut notices)?;
        if statistics.unfinished == statistics.games {
            return Err(Error::setting(message!("no game was finished: raise ", Key::Option("max_turns"))));
        }
        let ladder = Ladder { rules, player: &player, best: best.as_deref(), schedule, loader };
        let own = ladder.seat(&player)?;
        let mut scores = None;
        match (&mut statistics.seats[..], ladder.measure()) {
            ([first, second], _) => {
                first.exact = first.exact.or(own.exact(Measure::WinRateFirst));
                second.exact = second.exact.or(own.exact(Measure::WinRateSecond));
            }
            (_, Measure::MeanScore | Measure::TargetRate) => {
                statistics.figures.extend(own.figures.clone());
                scores = Some(own.scores.frequencies());
            }
            _ => {}
        }

        let mut steps = rules.suggestions(Aim::Mean).ladder;
        steps.retain(|step| !step.is_empty() && (best.is_some() || step[0] != OPTIMAL));
        if depth == Depth::ForScale {
            steps.truncate(1);
        }
        let (rungs, seated): (Vec<_>, Vec<_>) = ladder.rungs(&steps, &own)?.into_iter().unzip();
        // A race shows no mean score, so the skew of its scores is no reason for doubt.
        let has_scores = rules.facts.is_for_a_score();
        let evidence = seated.iter().chain([&own]).map(|it| (&it.figures, has_scores.then_some(&it.likely_scores)));
        notices.extend(reliability::doubt(sampling, evidence.chain([(&statistics.figures, None)])));
        let mut balanced = Balanced {
            setup: Setup::new(game)?,
            strategy: player.entry.clone(),
            sampling,
            seats: statistics.seats,
            figures: statistics.figures,
            rounds: statistics.rounds,
            scores,
            measure: ladder.measure(),
            ladder: rungs,
            head_starts: None,
            known: None,
            notices,
        };
        if let Some(race) = rules.race().filter(|_| depth == Depth::Whole && balanced.is_uneven()) {
            loader.watcher.begin(Task::Working("Trying head starts"));
            let quiet = sim_engine::Quiet(loader.watcher);
            let solution = best.as_deref().filter(|_| is_perfect);
            let found = if_possible(race.even_seats(&player, solution, &schedule.begin(1, &quiet)))?;
            let to_beat = Figure::range(&balanced.seats) - ROUNDING;
            balanced.head_starts = found.filter(|found| Figure::range(&found.seats) < to_beat);
        }
        Ok(balanced)
    }
}

/// A round number of games, judged from the length of a few.
fn affordable_games(rules: &Rules, player: &Player, schedule: Schedule) -> Result<u64> {
    if rules.facts.turns.is_none() {
        return Ok(schedule.planned.games);
    }
    let pilot = rules.simulate([&player.policy; 2], &schedule.first(PILOT_GAMES).begin(1, &()), None)?;
    let turns = pilot.figures.get(&Measure::MeanTurns).map_or(1.0, |turns| turns.value);
    let is_heavy = rules.solving_cost().is_some_and(|cost| cost > HEAVY);
    let budget = if is_heavy { USUAL_TURNS / 3.0 } else { USUAL_TURNS };
    let games = ((budget / turns) as u64).max(PILOT_GAMES);
    let round = 10_u64.pow(games.ilog10());
    Ok((games / round * round).min(schedule.planned.games))
}
