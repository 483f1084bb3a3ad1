//! Whether a game is any good: its fairness, its length, its suspense, and what skill is worth in it.

mod balanced;
mod bench;

use std::path::PathBuf;

pub use self::balanced::{Balanced, HeadStarts, Rung};
use self::bench::Bench;
use super::matches::Match;
use super::shortfall::if_possible;
use super::trials::Schedule;
use super::{Figure, Setup, Study, Trials, setup};
use crate::family::{Aim, BEST_TURN, Family, OPTIMAL, with_rules};
use crate::load::{Contender, Game, Loaded, Loader, Name, Options};
use crate::{Error, Fault, Key, Measure, Notice, Task, Value, Watcher, message};

/// In the units of [`Family::solving_cost`]. A longer solve has to be asked for.
const SOLVABLE: u64 = 40_000_000_000;
/// The turns of all the games together, where their number is not given.
const USUAL_TURNS: f64 = 2_500_000.0;
/// A game that costs more than this to solve is slow to play as well, and gets a third of those turns.
const HEAVY: u64 = 2_000_000_000;
const USUAL_GAMES: u64 = 100_000;
const PILOT_GAMES: u64 = 64;
const KNOWN_GAMES: u64 = 20_000;
/// Two solvers can differ by this much on the same head starts, which must not count as an improvement.
const ROUNDING: f64 = 1e-6;

/// Asks how a game plays when every seat has the same strategy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Balance {
    /// The game.
    pub game: Game,
    /// What every seat plays, in place of `optimal`, or of `best-turn` in a game that is too large to solve.
    pub strategy: Option<Contender>,
    /// The games to play.
    pub trials: Trials,
    /// Whether to play fewer than those where the games are long.
    pub fewer_if_long: bool,
    /// How strategy files are read.
    pub options: Options,
}

/// How much of a report is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    Whole,
    /// Enough to stand beside another game's.
    ForScale,
}

impl Study for Balance {
    type Answer = Balanced;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Balanced, Fault> {
        let mut balanced = self.measure(Depth::Whole, watcher)?;
        let known = self.for_scale(balanced.setup.players).and_then(|known| known.measure(Depth::ForScale, watcher));
        balanced.known = if_possible(known)?.map(Box::new);
        Ok(balanced)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategy.iter().chain(&self.options.fallback))
    }
}

impl Balance {
    /// Perfect play, in as many games of seed 1 as take a moment.
    pub fn new(game: Game) -> Self {
        let trials = Trials { games: USUAL_GAMES, ..Trials::default() };
        Self { game, strategy: None, trials, fewer_if_long: true, options: Options::default() }
    }

    /// The most games to play with its strategy, where the user has not said.
    pub fn usual_games(&self) -> u64 {
        self.game.usual_games(&self.strategy).min(USUAL_GAMES)
    }

    /// The same request for a well-known game with as many players.
    fn for_scale(&self, players: usize) -> Result<Self, Fault> {
        let [usual, other] = self.game.kind().known;
        let mut game = Game::find(usual)?;
        if game.checked()?.players() != players {
            game = game.try_with("players", Value::Number(players as i64))?;
        }
        if game.checked()?.to_string() == self.game.checked()?.to_string() {
            game = Game::find(other)?;
        }
        if game.checked()?.players() != players {
            return Err(Fault::setting("no known game has as many players"));
        }
        let trials = Trials { games: self.trials.games.min(KNOWN_GAMES), max_turns: None, ..self.trials };
        Ok(Self { trials, ..Self::new(game) })
    }

    fn measure(&self, depth: Depth, watcher: &dyn Watcher) -> Result<Balanced, Fault> {
        // Every strategy of the ladder must get its share of each seat.
        let random = Value::Word("random");
        let game = match self.game.checked()?.get("first") {
            Some(first) if first != random => self.game.clone().try_with("first", random)?,
            _ => self.game.clone(),
        };
        let loader = Loader::new(&self.options, watcher);
        let mut balanced = with_rules!(game.checked()?, |rules| self.measure_under(&game, rules, depth, &loader))?;
        balanced.notices.splice(..0, loader.finish(&game)?);
        if watcher.should_stop() { Err(Error::Stopped.into()) } else { Ok(balanced) }
    }

    fn measure_under<F: Family>(
        &self,
        game: &Game,
        rules: &F,
        depth: Depth,
        loader: &Loader,
    ) -> Result<Balanced, Fault> {
        let mut schedule = Schedule::new(game, self.trials)?;
        let is_quick = rules.solving_cost().is_some_and(|cost| cost <= SOLVABLE);
        let usual = if is_quick { OPTIMAL } else { BEST_TURN };
        let player = loader.load(rules, &Name::of_key(F::KIND, "strategy", self.strategy.as_ref(), usual)?, None)?;
        let is_perfect = player.entry.is(OPTIMAL);
        let best = (is_quick || is_perfect).then(|| loader.perfect(rules, Aim::Mean)).transpose()?;
        if best.is_none() && rules.solving_cost().is_some() {
            let fact = "perfect play is left out, since it would take a while to work out";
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
        if self.fewer_if_long {
            schedule = schedule.first(affordable_games(rules, &player, schedule)?);
        }

        let run = schedule.begin(1, loader.watcher);
        let mut course = rules.course(&player.policy, best.as_deref(), &run)?;
        let mut notices = Vec::new();
        let sampling = schedule.end(course.games, course.unfinished, &mut notices)?;
        if course.unfinished == course.games {
            return Err(Fault::setting(message!("no game was finished: raise ", Key::Option("max_turns"))));
        }
        let bench = Bench { rules, player: &player, best: best.as_deref(), schedule, loader };
        let own = bench.seat(&player)?;
        let mut scores = None;
        match (&mut course.seats[..], bench.measure()) {
            ([first, second], _) => {
                first.exact = first.exact.or(own.exact(Measure::WinRateFirst));
                second.exact = second.exact.or(own.exact(Measure::WinRateSecond));
            }
            (_, Measure::MeanScore) => {
                course.figures.extend(own.figures.clone());
                scores = Some(own.scores.frequencies());
            }
            _ => {}
        }

        let mut steps = rules.ladder();
        steps.retain(|step| !step.is_empty() && (best.is_some() || step[0] != OPTIMAL));
        if depth == Depth::ForScale {
            steps.truncate(1);
        }
        let mut balanced = Balanced {
            setup: Setup::new(game, rules),
            strategy: player.entry.clone(),
            sampling,
            seats: course.seats,
            figures: course.figures,
            rounds: course.rounds,
            scores,
            measure: bench.measure(),
            ladder: bench.ladder(&steps, &own)?,
            head_starts: None,
            known: None,
            notices,
        };
        if depth == Depth::Whole && balanced.is_uneven() {
            loader.watcher.begin(Task::Working("Trying head starts"));
            let quiet = sim_engine::Quiet(loader.watcher);
            let solution = best.as_deref().filter(|_| is_perfect);
            let found = if_possible(rules.even_seats(&player, solution, &schedule.begin(1, &quiet)))?;
            let to_beat = Figure::range(&balanced.seats) - ROUNDING;
            balanced.head_starts = found.filter(|found| Figure::range(&found.seats) < to_beat);
        }
        Ok(balanced)
    }
}

/// A round number of games, judged from the length of a few.
fn affordable_games<F: Family>(rules: &F, player: &Loaded<F>, schedule: Schedule) -> Result<u64, Fault> {
    let pilot = rules.simulate([&player.policy; 2], &schedule.first(PILOT_GAMES).begin(1, &()), None)?;
    let turns = pilot.figures.get(&Measure::MeanTurns).map_or(1.0, |turns| turns.value);
    let is_heavy = rules.solving_cost().is_some_and(|cost| cost > HEAVY);
    let budget = if is_heavy { USUAL_TURNS / 3.0 } else { USUAL_TURNS };
    let games = ((budget / turns) as u64).max(PILOT_GAMES);
    let round = 10_u64.pow(games.ilog10());
    Ok((games / round * round).min(schedule.planned.games))
}
