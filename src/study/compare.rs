//! Several strategies on the same dice.

use std::path::{Path, PathBuf};

use sim_engine::{Quiet, try_map};

use super::field::{Entrants, Lineup};
use super::matches::{self, Forecast, Match, forecast};
use super::shortfall::{if_possible, yardstick};
use super::trials::Schedule;
use super::{NoExact, Ranking, Setup, Skipped, Study, Trials, reliability, setup};
use crate::family::{Aim, BEST_TURN, Compared, Exact, Family, OPTIMAL, with_rules};
use crate::load::{Contender, Entry, Game, Loader, Name, Options, check_opponent};
use crate::words::printable;
use crate::{Error, Fault, Key, Measure, Notice, Result, Run, Task, Watcher, message};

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
    /// Whether to give each row what a gradebook needs: its result against perfect play where that can be had, and
    /// the costliest finding of its review.
    pub findings: bool,
    /// The games of each pairing.
    pub trials: Trials,
    /// How strategy files are read.
    pub options: Options,
}

/// A comparison with everything checked and loaded, and only the games left to play.
pub struct PreparedComparison {
    ranking: Ranking,
    /// An exact comparison has none.
    games: Option<Games>,
}

struct Games {
    schedule: Schedule,
    matches: usize,
    /// The mean turns of each match, if they are known.
    lengths: Vec<f64>,
    /// The file of each strategy that came from a folder, and so may fail without failing the run.
    files: Vec<Option<PathBuf>>,
    field: Box<dyn Field>,
}

/// The policies of a comparison, of any family.
trait Field: Send {
    fn play(&self, run: &Run) -> Result<Compared>;
    fn remove(&mut self, place: usize);
}

struct Policies<F: Family> {
    rules: F,
    /// Any common opponent comes after the `strategies`.
    all: Vec<F::Policy>,
    strategies: usize,
    aim: Aim,
}

impl<F: Family> Field for Policies<F> {
    fn play(&self, run: &Run) -> Result<Compared> {
        self.rules.compare(&self.all, self.strategies, self.aim, run)
    }

    fn remove(&mut self, place: usize) {
        self.all.remove(place);
        self.strategies -= 1;
    }
}

impl Study for Compare {
    type Answer = Ranking;

    fn answer(&self, watcher: &dyn Watcher) -> Result<Ranking, Fault> {
        Ok(self.try_prepare(watcher)?.play(watcher)?)
    }

    fn inputs(&self) -> Vec<PathBuf> {
        setup::inputs(&self.game, self.strategies.iter().chain(&self.opponent).chain(&self.options.fallback))
    }
}

impl Compare {
    /// The usual field, with a million games of seed 1 for each pairing.
    pub fn new(game: Game) -> Self {
        let (strategies, opponent, rank_by, trials, options) = Default::default();
        Self {
            game,
            strategies,
            opponent,
            rank_by,
            exact: false,
            turn: false,
            against_optimal: false,
            findings: false,
            trials,
            options,
        }
    }

    /// Does all that comes before the games, and so all that is likely to fail.
    pub fn try_prepare(&self, watcher: &dyn Watcher) -> Result<PreparedComparison, Fault> {
        let rules = self.game.checked()?;
        let schedule = Schedule::new(&self.game, self.trials)?;
        let has_opponent = self.opponent.is_some();
        self.game.check_options(&[
            ("rank_by", self.rank_by.is_some()),
            ("opponent", has_opponent),
            ("turn", self.turn),
        ])?;
        let loader = Loader::new(&self.options, watcher);
        let mut prepared = with_rules!(rules, |rules| match self.turn {
            true => PreparedComparison { ranking: self.rank_turns(rules, &loader)?, games: None },
            false => self.rank_games(rules, schedule, &loader)?,
        });
        prepared.ranking.notices.extend(loader.finish(&self.game)?);
        Ok(prepared)
    }

    fn entrants<F: Family>(&self, rules: &F, is_round_robin: bool, loader: &Loader) -> Result<Entrants, Fault> {
        let usual: Vec<Contender> = rules.field().into_iter().map(Contender::Named).collect();
        Entrants::find(
            F::KIND,
            if self.strategies.is_empty() { &usual } else { &self.strategies },
            is_round_robin,
            loader,
        )
    }

    fn rank_turns<F: Family>(&self, rules: &F, loader: &Loader) -> Result<Ranking, Fault> {
        if self.opponent.is_some() {
            let clash = message!("no ", Key::Option("opponent"), " bears on the opening ", Key::Option("turn"));
            return Err(Fault::setting(clash.and(": leave one of them out")));
        }
        let lineup = self.entrants(rules, false, loader)?.load(rules, 1, loader)?;
        let mut ranking = Ranking::new(Setup::new(&self.game, rules).of_turn(), Measure::MeanGain, &lineup);
        ranking.add_turns(try_map(&lineup.policies, |policy| rules.opening_turn(policy))?);
        if self.against_optimal {
            let best = loader.built_in(rules, BEST_TURN)?.policy;
            ranking.add_gaps_to_optimal(rules.opening_turn(&best)?.figures[0][&Measure::MeanGain]);
        }
        Ok(ranking)
    }

    fn rank_games<F: Family>(
        &self,
        rules: &F,
        schedule: Schedule,
        loader: &Loader,
    ) -> Result<PreparedComparison, Fault> {
        check_opponent(rules.players(), self.opponent.is_some())?;
        if self.exact {
            rules.check_exact()?;
        }
        let aim = self.rank_by.unwrap_or(Aim::Mean);
        let is_round_robin = self.opponent.is_none() && rules.players() > 1;
        let opponent = self.opponent.as_ref().map(|it| Name::opponent(F::KIND, Some(it), OPTIMAL)).transpose()?;
        let entrants = self.entrants(rules, is_round_robin, loader)?;
        let opponent =
            opponent.map(|name| loader.load(rules, &name, None).map(|it| (it.entry, it.policy))).transpose()?;
        let lineup = entrants.load(rules, if is_round_robin { 2 } else { 1 }, loader)?;
        let mut ranking = Ranking::new(Setup::new(&self.game, rules), rules.measure(aim), &lineup);

        let Lineup { mut entries, mut policies, files, .. } = lineup;
        let strategies = entries.len();
        if let Some((mut entry, policy)) = opponent {
            Entry::tell_apart(ranking.rows.iter_mut().map(|row| &mut row.entry).chain([&mut entry]));
            ranking.opponent = Some(entry.clone());
            entries.push(entry);
            policies.push(policy);
        }
        let pairings = rules.pairings(&policies, strategies)?;
        let at = |seats: [usize; 2]| Match {
            rules,
            entries: seats.map(|place| &entries[place]),
            policies: seats.map(|place| &policies[place]),
        };
        let matches: Vec<Match<F>> = pairings.iter().map(|pairing| at(pairing.seats)).collect();
        let Forecast { exact, too_long } = match self.exact {
            true => Forecast { exact: Ok(matches::solve(&matches, loader.watcher)?), too_long: None },
            false => forecast(&matches, self.trials.max_turns, loader.watcher)?,
        };
        let plays = !self.exact && too_long.is_none();
        // One pairing that cannot be played out must not cost the others their ranks.
        let exact = match (exact, too_long) {
            (Err(NoExact::Slow), Some(_)) if matches.len() > 1 => Ok(matches::solve(&matches, loader.watcher)?),
            (Err(_), Some(refusal)) => return Err(refusal),
            (_, Some(refusal)) if matches.len() == 1 && lineup.skipped.is_none() => return Err(refusal),
            (exact, _) => exact,
        };
        let solved = exact.as_deref().unwrap_or_default();
        matches.iter().zip(solved).filter_map(|(it, exact)| it.doubt(exact)).for_each(|doubt| loader.notify(doubt));
        if !self.exact && !plays {
            let fact = "no games are played, since some would practically never end, and so all the figures are exact";
            loader.notify(Notice::Caution(message!("{fact}. Set ", Key::Option("max_turns"), " to play them")));
        }
        let length = |exact: &Exact| exact.figures[0].get(&Measure::MeanTurns).copied().unwrap_or(f64::INFINITY);
        let lengths = solved.iter().map(length).collect();
        ranking.add_matches(&pairings, exact);

        let mut measure = || against_optimal(&mut ranking, rules, aim, &entries, &policies, loader);
        if self.against_optimal {
            measure()?;
        } else if self.findings || lineup.skipped.is_some() && self.opponent.is_none() {
            if_possible(measure())?;
        }
        if self.findings && rules.players() <= 2 {
            let opponent = entries.get(strategies).zip(policies.get(strategies));
            let run = schedule.first(self.trials.games.min(Trials::FEW_GAMES));
            if_possible(add_findings(&mut ranking, rules, &policies, opponent, aim, run, loader))?;
        }
        let field = Box::new(Policies { rules: rules.clone(), all: policies, strategies, aim });
        let games = plays.then_some(Games { schedule, matches: pairings.len(), lengths, files, field });
        Ok(PreparedComparison { ranking, games })
    }
}

/// The one of these `files` that an error is about, with its place.
fn culprit<'a>(files: &'a [Option<PathBuf>], error: &Error) -> Option<(usize, &'a Path)> {
    let Error::About { subject, .. } = error else { return None };
    let mut paths = files.iter().enumerate().filter_map(|(place, path)| Some((place, path.as_deref()?)));
    paths.find(|(_, path)| printable(&path.to_string_lossy()) == *subject)
}

/// Gives each row its exact win rate against perfect play, or in a game for one its gap to that.
fn against_optimal<F: Family>(
    ranking: &mut Ranking,
    rules: &F,
    aim: Aim,
    entries: &[Entry],
    policies: &[F::Policy],
    loader: &Loader,
) -> Result<(), Fault> {
    rules.check_exact()?;
    let perfect = loader.built_in(rules, rules.extremes(aim)[0])?;
    if rules.players() == 1 {
        ranking.add_gaps_to_optimal(rules.evaluate([&perfect.policy; 2], loader.watcher)?.figures[0][&ranking.measure]);
        return Ok(());
    }
    let against =
        |(entry, policy)| Match { rules, entries: [entry, &perfect.entry], policies: [policy, &perfect.policy] };
    let matches: Vec<_> = entries.iter().zip(policies).take(ranking.rows.len()).map(against).collect();
    for (row, exact) in ranking.rows.iter_mut().zip(matches::solve(&matches, loader.watcher)?) {
        row.against_optimal = Some(exact.figures[0][&Measure::WinRate]);
    }
    Ok(())
}

/// Reviews each row against the common opponent, or else against perfect play.
fn add_findings<F: Family>(
    ranking: &mut Ranking,
    rules: &F,
    policies: &[F::Policy],
    opponent: Option<(&Entry, &F::Policy)>,
    aim: Aim,
    schedule: Schedule,
    loader: &Loader,
) -> Result<(), Fault> {
    let perfect = loader.built_in(rules, OPTIMAL)?;
    let (entry, opponent) = opponent.unwrap_or((&perfect.entry, &perfect.policy));
    let best = yardstick(rules, entry, opponent, aim, loader)?;
    loader.watcher.begin(Task::Working("Reviewing"));
    let quiet = Quiet(loader.watcher);
    for (place, policy) in policies.iter().enumerate().take(ranking.rows.len()) {
        let twin = ranking.rows[place].twin;
        let seats = [policy, if rules.players() == 1 { policy } else { opponent }];
        ranking.rows[place].finding = match twin < place {
            true => ranking.rows[twin].finding.clone(),
            false => if_possible(rules.losses(&best, seats, &schedule.begin(1, &quiet)).map_err(Fault::from))?
                .and_then(|losses| Some(losses.findings.into_iter().next()?.words)),
        };
        loader.watcher.progress(place as u64 + 1, ranking.rows.len() as u64);
    }
    Ok(())
}

impl PreparedComparison {
    /// The result so far: the exact values, and what loading had to say.
    pub fn so_far(&self) -> &Ranking {
        &self.ranking
    }

    /// What [`Ranking::file_name`] will be if every game is played.
    pub fn file_name(&self) -> String {
        self.ranking.file_name_with(self.games.as_ref().map(|games| games.schedule.planned))
    }

    /// As [`PreparedSimulation::rehearse`](super::PreparedSimulation::rehearse).
    pub fn rehearse(&self) -> Option<f64> {
        let Games { schedule, lengths, field, .. } = self.games.as_ref()?;
        schedule.rehearse(lengths, &|run| field.play(run).map(drop))
    }

    /// Plays the games, if there are any.
    pub fn play(self, watcher: &dyn Watcher) -> Result<Ranking> {
        let Self { mut ranking, games } = self;
        let Some(Games { schedule, matches, mut files, mut field, .. }) = games else { return Ok(ranking) };
        // A file that is asked as the games go can fail at any time, and the others then start again without it.
        let played = loop {
            let error = match field.play(&schedule.begin(matches, watcher)) {
                Ok(played) => break played,
                Err(error) => error,
            };
            let Some((place, path)) = culprit(&files, &error).filter(|_| files.len() > 1) else { return Err(error) };
            ranking.skip(place, Skipped::new(path, error.into()));
            field.remove(place);
            files.remove(place);
        };
        let sampling = schedule.end(played.games, played.unfinished, &mut ranking.notices)?;
        ranking.add_games(sampling, played);
        let evidence = ranking.rows.iter().map(|row| (&row.figures, row.exact_scores.as_ref()));
        ranking.notices.extend(reliability::doubt(sampling, evidence));
        Ok(ranking)
    }
}
