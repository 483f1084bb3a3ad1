//! Several strategies on the same dice.

use std::path::{Path, PathBuf};

use sim_engine::{Quiet, map};

use super::entrants::{Entrants, Lineup};
use super::matches::{self, Forecast, Match, check_exact};
use super::shortfall::{if_possible, yardstick};
use super::trials::Schedule;
use super::{Ranking, Skipped, Trials, flags, reliability};
use crate::family::{AnyPolicy, BEST_TURN, OPTIMAL, Race, Rules, Seats};
use crate::load::{Contender, Game, Loader, Name, Options, Setup, check_opponent};
use crate::model::{Compared, Entry, Exact, NoExact};
use crate::words::printable;
use crate::{Aim, Error, Key, Measure, Notice, Result, Run, Task, Watcher, message};

/// Asks which of several strategies is best, and whether the gaps are more than noise.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct Compare {
    /// The game.
    #[arg(skip)]
    pub game: Game,

    /// Names, files, folders, or ranges such as hold-at-10..40:5 and roll-3..8 [default: a field that suits the game]
    pub strategies: Vec<Contender>,

    /// Give the exact values alone, with no simulation
    #[arg(long)]
    pub exact: bool,

    /// Show each strategy's exact result against perfect play too, as a folder's ranking does
    #[arg(long)]
    pub against_optimal: bool,

    /// The games of each pairing.
    #[command(flatten)]
    pub trials: Trials,

    /// What is best: the least mean score, or the best chance of clearing or of the target [default: any target, or else mean]
    #[arg(long, value_name = "AIM", value_parser = flags::aim(), ignore_case = true)]
    pub rank_by: Option<Aim>,

    /// Have everyone play this strategy, in place of a round robin
    #[arg(long, value_name = "NAME")]
    pub opponent: Option<Contender>,

    /// Rank by the exact mean gain of the opening turn, in place of the whole game. All hold at the goal, and
    /// best-turn plans as if there were none, so another may gain more
    #[arg(long)]
    pub turn: bool,

    /// Whether to give each row what a gradebook needs: its result against perfect play where that can be had, and
    /// the costliest finding of its review.
    #[arg(skip)]
    pub findings: bool,

    /// How strategy files are read.
    #[command(flatten)]
    pub options: Options,
}

/// A comparison with everything checked and loaded, and only the games left to play.
pub struct PreparedComparison {
    /// The exact values, and what loading had to say.
    pub so_far: Ranking,
    /// An exact comparison has none.
    games: Option<Games>,
}

struct Games {
    rules: Rules,
    aim: Aim,
    schedule: Schedule,
    matches: usize,
    /// The mean turns of each match, if they are known.
    lengths: Vec<f64>,
    /// Each strategy's, and then that of any common opponent.
    policies: Vec<AnyPolicy>,
    /// Each strategy's file, if it came from a folder and so may fail without failing the run.
    files: Vec<Option<PathBuf>>,
}

impl Games {
    fn play(&self, run: &Run) -> Result<Compared> {
        self.rules.compare(&self.policies, self.files.len(), self.aim, run)
    }
}

impl Compare {
    /// The game's usual strategies, with a million games of seed 1 for each pairing.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }

    /// Ranks the strategies. If the watcher stops the games, the result is that of a shorter run.
    pub fn run(&self, watcher: &dyn Watcher) -> Result<Ranking> {
        self.prepare(watcher)?.play(watcher)
    }

    /// Does all that comes before the games, and so all that is likely to fail.
    pub(crate) fn prepare(&self, watcher: &dyn Watcher) -> Result<PreparedComparison> {
        let rules = self.game.rules()?;
        self.game.aim(self.rank_by)?;
        let schedule =
            Schedule::new(&self.game, self.trials.or_games(Trials::usual_games(&self.game, &self.strategies)))?;
        self.game.check_options([("opponent", self.opponent.is_some()), ("turn", self.turn)])?;
        let loader = Loader::new(&self.game, &self.options, watcher);
        let mut prepared = match rules.race().filter(|_| self.turn) {
            Some(race) => PreparedComparison { so_far: self.rank_turns(rules, race, &loader)?, games: None },
            None => self.rank_games(rules, schedule, &loader)?,
        };
        prepared.so_far.notices.extend(loader.finish(&self.game)?);
        Ok(prepared)
    }

    fn entrants(&self, rules: &Rules, is_round_robin: bool, loader: &Loader) -> Result<Entrants> {
        if !self.strategies.is_empty() {
            return Entrants::find(rules.family, &self.strategies, is_round_robin, loader);
        }
        let mut usual = rules.suggestions(Aim::Mean).compared;
        if loader.usual(rules)? != rules.facts.usual_strategy {
            usual.retain(|name| name != OPTIMAL);
        }
        let usual: Vec<Contender> = usual.into_iter().map(Contender::Named).collect();
        Entrants::find(rules.family, &usual, is_round_robin, loader)
    }

    fn rank_turns(&self, rules: &Rules, race: &dyn Race, loader: &Loader) -> Result<Ranking> {
        if self.opponent.is_some() {
            let clash = message!("no ", Key::Option("opponent"), " bears on the opening ", Key::Option("turn"));
            return Err(Error::setting(clash.and(": leave one of them out")));
        }
        let entrants = self.entrants(rules, false, loader)?;
        loader.admit(entrants.names())?;
        let lineup = entrants.load(rules, 1, 0, loader)?;
        let mut ranking = Ranking::new(Setup::new(&self.game)?.of_turn(), Measure::MeanGain, &lineup);
        ranking.add_turns(map(&lineup.policies, |policy| race.opening_turn(policy)));
        if self.against_optimal {
            let best = loader.built_in(rules, BEST_TURN)?.policy;
            ranking.add_gaps_to_optimal(race.opening_turn(&best).figures[0][&Measure::MeanGain]);
        }
        Ok(ranking)
    }

    fn rank_games(&self, rules: &Rules, mut schedule: Schedule, loader: &Loader) -> Result<PreparedComparison> {
        check_opponent(rules, self.opponent.is_some())?;
        if self.exact {
            check_exact(rules)?;
        }
        let aim = self.game.aim(self.rank_by)?;
        let is_round_robin = self.opponent.is_none() && rules.players() > 1;
        let opponent = self.opponent.as_ref().map(|it| Name::opponent(rules.family, Some(it), OPTIMAL)).transpose()?;
        let entrants = self.entrants(rules, is_round_robin, loader)?;
        loader.admit(entrants.names().iter().chain(&opponent))?;
        let lineup = entrants.load(rules, if is_round_robin { 2 } else { 1 }, schedule.planned.games, loader)?;
        let opponent =
            opponent.map(|name| loader.load_opponent(rules, &name).map(|it| (it.entry, it.policy))).transpose()?;
        let mut ranking = Ranking::new(Setup::new(&self.game)?, rules.facts.measure_for(aim), &lineup);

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
        let matches: Vec<Match> = pairings.iter().map(|pairing| at(pairing.seats)).collect();
        let solve_all = || Ok::<_, Error>(matches::solve(&matches, loader.watcher)?.into_iter().map(Some).collect());
        let Forecast { exact, too_long } = match self.exact {
            true => Forecast { exact: Ok(solve_all()?), too_long: None },
            false => Forecast::of(&matches, self.trials.max_turns, loader.watcher)?,
        };
        let plays = !self.exact && too_long.is_none();
        // One pairing that cannot be played out must not cost the others their ranks.
        let exact = match (exact, too_long) {
            (Err(NoExact::Slow), Some(_)) if matches.len() > 1 => Ok(solve_all()?),
            (Err(_), Some(refusal)) => return Err(refusal),
            (_, Some(refusal)) if matches.len() == 1 && lineup.skipped.is_none() => return Err(refusal),
            (exact, _) => exact,
        };
        let solved = exact.as_deref().unwrap_or_default();
        for doubt in matches.iter().zip(solved).filter_map(|(it, exact)| it.doubt(exact.as_ref()?)) {
            loader.notify(doubt);
        }
        if !self.exact && !plays {
            let fact = "no games are played, since some would practically never end, and so all the figures are exact";
            loader.notify(Notice::Caution(message!("{fact}. Set ", Key::Option("max_turns"), " to play them")));
        }
        let length = |exact: &Exact| exact.figures[0].get(&Measure::MeanTurns).copied().unwrap_or(f64::INFINITY);
        let lengths = solved.iter().flatten().filter(|_| rules.facts.turns.is_some()).map(length).collect();
        ranking.add_matches(&pairings, exact);
        if self.exact && rules.facts.is_for_a_score() {
            add_scores(&mut ranking, rules, &policies, loader.watcher)?;
        }

        let mut measure = || against_optimal(&mut ranking, rules, aim, &entries, &policies, loader);
        if self.against_optimal {
            measure()?;
        } else if self.findings || lineup.skipped.is_some() && self.opponent.is_none() {
            if_possible(measure())?;
        }
        if self.findings && !rules.facts.is_solved_for_two() {
            let opponent = entries.get(strategies).zip(policies.get(strategies));
            let run = schedule.first(schedule.planned.games.min(Trials::FEW_GAMES));
            if_possible(add_findings(&mut ranking, rules, &policies, opponent, aim, run, loader))?;
        }
        if plays && !self.trials.names_the_games() {
            let seats: Vec<Seats> = matches.iter().map(|it| it.policies).collect();
            schedule = schedule.within(Trials::USUAL_SECONDS, rules, &seats, loader.watcher)?;
        }
        let games = Games { rules: rules.clone(), aim, schedule, matches: pairings.len(), lengths, policies, files };
        Ok(PreparedComparison { so_far: ranking, games: plays.then_some(games) })
    }
}

/// The one of these `files` that an error is about, with its place.
fn culprit<'a>(files: &'a [Option<PathBuf>], error: &Error) -> Option<(usize, &'a Path)> {
    let Error::About { subject, .. } = error else { return None };
    let mut paths = files.iter().enumerate().filter_map(|(place, path)| Some((place, path.as_deref()?)));
    paths.find(|(_, path)| printable(&path.to_string_lossy()) == subject.to_string())
}

/// Gives each row its exact scores, where they are within reach and were left out.
fn add_scores(ranking: &mut Ranking, rules: &Rules, policies: &[AnyPolicy], watcher: &dyn Watcher) -> Result<()> {
    watcher.begin(Task::Working("Working out the distributions"));
    for (row, policy) in ranking.rows.iter_mut().zip(policies).filter(|(row, _)| row.exact_scores.is_none()) {
        row.exact_scores = if_possible(rules.distribution([policy; 2], watcher))?;
    }
    Ok(())
}

/// Gives each row its exact win rate against perfect play, or in a game for one its gap to that.
fn against_optimal(
    ranking: &mut Ranking,
    rules: &Rules,
    aim: Aim,
    entries: &[Entry],
    policies: &[AnyPolicy],
    loader: &Loader,
) -> Result<()> {
    check_exact(rules)?;
    let perfect = loader.built_in(rules, rules.perfect(aim))?;
    if rules.players() == 1 {
        let exact = rules.evaluate([&perfect.policy; 2], loader.watcher)?.ending()?;
        ranking.add_gaps_to_optimal(exact.figures[0][&ranking.measure]);
        return Ok(());
    }
    let against =
        |(entry, policy)| Match { rules, entries: [entry, &perfect.entry], policies: [policy, &perfect.policy] };
    let matches: Vec<_> = entries.iter().zip(policies).take(ranking.rows.len()).map(against).collect();
    for (row, exact) in ranking.rows.iter_mut().zip(matches::solve(&matches, loader.watcher)?) {
        row.against_optimal = exact.figures[0].get(&Measure::WinRate).copied();
    }
    Ok(())
}

/// Reviews each row against the common opponent, or else against perfect play.
fn add_findings(
    ranking: &mut Ranking,
    rules: &Rules,
    policies: &[AnyPolicy],
    opponent: Option<(&Entry, &AnyPolicy)>,
    aim: Aim,
    schedule: Schedule,
    loader: &Loader,
) -> Result<()> {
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
            false => if_possible(best.losses(seats, &schedule.begin(1, &quiet)))?
                .and_then(|losses| Some(losses.findings.into_iter().next()?.words)),
        };
        loader.watcher.progress(place as u64 + 1, ranking.rows.len() as u64);
    }
    Ok(())
}

impl PreparedComparison {
    /// What the result's CSV will be called if every game is played.
    pub fn file_name(&self) -> String {
        self.so_far.file_name_with(self.games.as_ref().map(|games| games.schedule.planned))
    }

    /// As [`PreparedSimulation::rehearse`](super::PreparedSimulation::rehearse).
    pub fn rehearse(&self) -> Option<f64> {
        let games = self.games.as_ref()?;
        games.schedule.rehearse(&games.lengths, &|run| games.play(run).map(drop))
    }

    /// Plays the games, if there are any.
    pub fn play(self, watcher: &dyn Watcher) -> Result<Ranking> {
        let mut ranking = self.so_far;
        let Some(mut games) = self.games else { return Ok(ranking) };
        // A file that is asked as the games go can fail at any time, and the others then start again without it.
        let played = loop {
            let error = match games.play(&games.schedule.begin(games.matches, watcher)) {
                Ok(played) => break played,
                Err(error) => error,
            };
            let Some((place, path)) = culprit(&games.files, &error).filter(|_| games.files.len() > 1) else {
                return Err(error);
            };
            ranking.skip(place, Skipped::new(path, error));
            games.policies.remove(place);
            games.files.remove(place);
        };
        let sampling = games.schedule.end(played.games, played.unfinished, &mut ranking.notices)?;
        ranking.add_games(sampling, played);
        let scores: Vec<_> = ranking
            .rows
            .iter()
            .map(|row| row.exact_scores.clone().or(row.counts.as_ref().map(|it| it.frequencies())))
            .collect();
        let evidence = ranking.rows.iter().zip(&scores).map(|(row, scores)| (&row.figures, scores.as_ref()));
        ranking.notices.extend(reliability::doubt(sampling, evidence));
        Ok(ranking)
    }
}
