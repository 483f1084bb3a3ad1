//! Several strategies on the same dice.

use std::path::PathBuf;

use super::forecast::{self, Match, forecast};
use super::trials::Schedule;
use super::{Ranking, Setup, Trials, field, reliability, setup};
use crate::jeopardy::{self, Field};
use crate::load::{
    Contender, Entry, Family, Game, JeopardyName, Loader, Name, Options, Rules, TileName, check_opponent,
};
use crate::run::try_map;
use crate::tiles::{self, Aim};
use crate::{Error, Measure, Result, Watcher};

/// Asks which of several strategies is best, and whether the gaps are more than noise.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compare {
    /// The game.
    pub game: Game,
    /// The strategies, and folders of them. With none, a field is picked to suit the rules.
    pub strategies: Vec<Contender>,
    /// Whom they all play, in place of a round robin.
    pub opponent: Option<Contender>,
    /// What is best in a tile game, in place of the least mean score.
    pub rank_by: Option<Aim>,
    /// Whether to give the exact values alone, and play no games.
    pub exact: bool,
    /// Whether to rank by the exact mean gain of the opening turn, in place of the whole game.
    pub turn: bool,
    /// Whether each row also gets its result against perfect play. A folder's ranking has that anyway.
    pub against_optimal: bool,
    /// The games of each pairing.
    pub trials: Trials,
    /// How strategy files are read.
    pub options: Options,
}

/// A comparison with everything checked and loaded, and only the games left to play.
pub(crate) struct PreparedComparison {
    ranking: Ranking,
    lineup: Lineup,
    /// An exact comparison has none.
    schedule: Option<Schedule>,
}

enum Lineup {
    Tiles(Vec<tiles::Policy>, Aim),
    /// Any common opponent comes last.
    Jeopardy(Vec<jeopardy::Policy>),
}

impl Compare {
    /// The usual field, with a million games of seed 1 for each pairing.
    pub fn new(game: Game) -> Self {
        let (strategies, opponent, rank_by, trials, options) = Default::default();
        Self { game, strategies, opponent, rank_by, exact: false, turn: false, against_optimal: false, trials, options }
    }

    /// The files that it will read.
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategies.iter().chain(&self.opponent).chain(&self.options.fallback))
    }

    /// Ranks the strategies. If the watcher stops the games, the result is that of a shorter run.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Ranking> {
        self.prepare(watcher)?.play(watcher)
    }

    /// Does all that comes before the games, and so all that is likely to fail.
    pub(crate) fn prepare(&self, watcher: &dyn Watcher) -> Result<PreparedComparison> {
        let ((rules, setup), schedule) = (Setup::of(&self.game)?, Schedule::new(&self.game, self.trials)?);
        self.game.check_family(Family::Tiles, &[("rank_by", self.rank_by.is_some())])?;
        self.game.check_family(Family::Jeopardy, &[("opponent", self.opponent.is_some()), ("turn", self.turn)])?;
        let loader = Loader::new(&self.options, watcher);
        let (mut ranking, lineup) = match rules {
            Rules::Tiles(rules) => self.tiles(&rules, setup, &loader)?,
            Rules::Jeopardy(rules) if self.turn => self.turns(&rules, setup, &loader)?,
            Rules::Jeopardy(rules) => self.jeopardy(&rules, setup, &loader)?,
        };
        ranking.notices = loader.finish(&self.game)?;
        Ok(PreparedComparison { ranking, lineup, schedule: (!self.exact && !self.turn).then_some(schedule) })
    }

    fn tiles(&self, rules: &tiles::Rules, setup: Setup, loader: &Loader) -> Result<(Ranking, Lineup)> {
        let field::Lineup { entries, policies, skipped } =
            field::of_tiles(&self.strategies, loader)?.load(rules, 1, loader)?;
        let aim = self.rank_by.unwrap_or(Aim::Mean);
        let mut ranking = Ranking::new(setup, aim.measure(), entries.into_iter(), &policies, skipped);
        ranking.add_exact_tiles(try_map(&policies, |policy| Ok(tiles::evaluate(policy)))?);
        if self.against_optimal || ranking.skipped.is_some() {
            let perfect = loader.tiles(rules, &Name::BuiltIn(TileName::Optimal(aim)))?.policy;
            ranking.add_gaps_to_optimal(tiles::evaluate(&perfect).figures()[&aim.measure()]);
        }
        Ok((ranking, Lineup::Tiles(policies, aim)))
    }

    fn turns(&self, rules: &jeopardy::Rules, setup: Setup, loader: &Loader) -> Result<(Ranking, Lineup)> {
        if self.opponent.is_some() {
            return Err(Error::Setting("no `opponent` bears on the opening `turn`: leave one of them out".into()));
        }
        let field::Lineup { entries, policies, skipped } =
            field::of_jeopardy(rules, &self.strategies, false, loader)?.load(rules, 1, loader)?;
        let mut ranking = Ranking::new(setup.of_turn(), Measure::MeanGain, entries.into_iter(), &policies, skipped);
        ranking.add_turns(try_map(&policies, |policy| Ok(jeopardy::opening_turn(policy)))?);
        if self.against_optimal {
            let best = loader.jeopardy(rules, &Name::BuiltIn(JeopardyName::BestTurn), None)?;
            ranking.add_gaps_to_optimal(jeopardy::opening_turn(&best.policy).0.mean());
        }
        Ok((ranking, Lineup::Jeopardy(policies)))
    }

    fn jeopardy(&self, rules: &jeopardy::Rules, setup: Setup, loader: &Loader) -> Result<(Ranking, Lineup)> {
        check_opponent(rules, self.opponent.is_some())?;
        let is_round_robin = self.opponent.is_none() && rules.players() > 1;
        let opponent = self.opponent.as_ref().map(|it| Name::opponent(Some(it), JeopardyName::Optimal)).transpose()?;
        let entrants = field::of_jeopardy(rules, &self.strategies, is_round_robin, loader)?;
        let opponent =
            opponent.map(|name| loader.jeopardy(rules, &name, None).map(|it| (it.entry, it.policy))).transpose()?;
        let field::Lineup { mut entries, mut policies, skipped } =
            entrants.load(rules, if is_round_robin { 2 } else { 1 }, loader)?;
        let strategies = entries.len();
        let (entry, policy) = opponent.unzip();
        entries.extend(entry);
        policies.extend(policy);

        let field = pair_up(&policies, strategies)?;
        let matches = field.pairings();
        let matches: Vec<Match> =
            matches.map(|(it, policies)| Match { entries: it.seats.map(|place| &entries[place]), policies }).collect();
        let exact = match self.exact {
            true => Ok(forecast::solve(&matches, loader.watcher)?),
            false => forecast(&matches, self.trials.max_turns, loader.watcher)?,
        };
        let measure = if rules.players() == 1 { Measure::MeanTurns } else { Measure::WinRate };
        let mut ranking = Ranking::new(setup, measure, entries[..strategies].iter().cloned(), &policies, skipped);
        ranking.add_field(&field, entries.get(strategies).cloned(), exact);
        if self.against_optimal || ranking.skipped.is_some() && self.opponent.is_none() {
            match against_optimal(rules, &entries[..strategies], &policies, loader) {
                // It was not asked for, and is not worth failing for.
                Err(error) if !self.against_optimal && !matches!(error.root(), Error::Stopped) => {}
                turns if rules.players() == 1 => ranking.add_gaps_to_optimal(turns?[0]),
                rates => ranking.rows.iter_mut().zip(rates?).for_each(|(row, rate)| row.against_optimal = Some(rate)),
            }
        }
        Ok((ranking, Lineup::Jeopardy(policies)))
    }
}

impl PreparedComparison {
    /// The result so far: the exact values, and what loading had to say.
    #[cfg(feature = "cli")]
    pub fn so_far(&self) -> &Ranking {
        &self.ranking
    }

    /// What [`Ranking::file_name`] will be if every game is played.
    #[cfg(feature = "cli")]
    pub fn file_name(&self) -> String {
        self.ranking.file_name_with(self.schedule.map(|schedule| schedule.planned))
    }

    /// Plays the games, if there are any.
    pub fn play(self, watcher: &dyn Watcher) -> Result<Ranking> {
        let Self { mut ranking, lineup, schedule } = self;
        let Some(schedule) = schedule else { return Ok(ranking) };
        match lineup {
            Lineup::Tiles(policies, aim) => {
                let run = schedule.begin(policies.len(), watcher);
                let played = tiles::compare(&policies.iter().collect::<Vec<_>>(), aim, &run)?;
                let sampling = schedule.end(played.games, 0, &mut ranking.notices)?;
                ranking.add_tile_games(sampling, played);
            }
            Lineup::Jeopardy(policies) => {
                let field = pair_up(&policies, ranking.rows.len())?;
                let played = jeopardy::compare(&field, &schedule.begin(field.pairings().len(), watcher))?;
                let sampling = schedule.end(played.games, played.unfinished, &mut ranking.notices)?;
                ranking.add_jeopardy_games(sampling, played);
            }
        }
        let evidence = ranking.rows.iter().map(|row| (&row.figures, row.exact_scores.as_ref()));
        ranking.notices.extend(ranking.sampling.and_then(|sampling| reliability::doubt(sampling, evidence)));
        Ok(ranking)
    }
}

/// Each strategy's exact win rate against perfect play, or in a game for one just the mean turns of perfect play.
fn against_optimal(
    rules: &jeopardy::Rules,
    entries: &[Entry],
    policies: &[jeopardy::Policy],
    loader: &Loader,
) -> Result<Vec<f64>> {
    let perfect = loader.jeopardy(rules, &Name::BuiltIn(JeopardyName::Optimal), None)?;
    if rules.players() == 1 {
        return Ok(vec![jeopardy::evaluate([&perfect.policy; 2], loader.watcher)?.figures()[&Measure::MeanTurns]]);
    }
    let against = |(entry, policy)| Match { entries: [entry, &perfect.entry], policies: [policy, &perfect.policy] };
    let solved = forecast::solve(&entries.iter().zip(policies).map(against).collect::<Vec<_>>(), loader.watcher)?;
    Ok(solved.iter().map(|exact| exact.figures()[&Measure::WinRate]).collect())
}

/// The first `strategies` play the policy after them, or else each other, or alone in a game for one.
fn pair_up(policies: &[jeopardy::Policy], strategies: usize) -> Result<Field<'_>> {
    match policies.iter().collect::<Vec<_>>().split_at(strategies) {
        (strategies, [opponent]) => Field::against(strategies, opponent),
        (strategies, _) if policies[0].rules().players() == 1 => Field::alone(strategies),
        (strategies, _) => Field::round_robin(strategies),
    }
}
